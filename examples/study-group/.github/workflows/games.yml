# Runs check.sh on each pull request, and posts its report on the run's summary page.
# Set CODE9_SOURCE below to where pip can find code9: a path in your repository, or git+URL@COMMIT.
name: Games

on: pull_request

permissions:
  contents: read

jobs:
  games:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # check.sh compares with the base branch
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install code9
        env:
          CODE9_SOURCE: ./vendor/code9cli
        run: python -m pip install "$CODE9_SOURCE"

      - name: Check the games, and post the worst moves
        shell: bash
        # Indented, the report is a block of code, in which a player's name can't act as Markdown.
        run: ./check.sh "origin/$GITHUB_BASE_REF" | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
