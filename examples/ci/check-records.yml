# Checks every record under games/, and marks the faulty lines in the pull request.
# Copy this file to .github/workflows/, and set CODE9_SOURCE below to
# where pip can find code9: a path in your repository, or git+URL@COMMIT.
name: Check records

on: [push, pull_request]

permissions:
  contents: read

jobs:
  records:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install code9
        env:
          CODE9_SOURCE: ./vendor/code9cli
        run: |
          # pip would take a bare name to a package index, where code9 is not published.
          if [[ "$CODE9_SOURCE" != */* ]]; then
            echo "::error::Set CODE9_SOURCE to a path, such as ./vendor/code9cli, or a URL."
            exit 2
          fi
          python -m pip install "$CODE9_SOURCE"

      - name: Check the records
        run: code9 validate games/ --strict --format github

      - name: Check that they are in the standard written form
        run: code9 fmt games/ --diff
