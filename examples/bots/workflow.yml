# A GitHub Actions job. Copy it to .github/workflows/, beside your bot and check.sh.
name: bot
on: pull_request
jobs:
  strength:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.base_ref }}
          path: base
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # code9 is not on PyPI. Give a path in your repository, or git+URL@COMMIT.
      - run: pip install ./vendor/code9cli
      - run: sh check.sh racer.py base/racer.py
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: games
          path: |
            games.c9n
            summary.json
