#!/usr/bin/env bash
# Runs the tests on CPython for Windows, as the plain build. It needs Debian's wine, and micromamba.
# Arguments go to pytest. Set WINE_WORK to a folder to keep the set-up between runs.
set -euo pipefail
cd "$(dirname "$0")/.."
work=${WINE_WORK:-$(mktemp -d)}
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEPATH="Z:$work/python/Library/bin"
packages=$work/python/Lib/site-packages

if [[ ! -d $packages/pytest ]]; then
    micromamba create -q -y -p "$work/python" --platform win-64 -c conda-forge python=3.11
    # pip reads markers for this machine, so what only Windows needs is named here.
    # Later builds of numpy and rpds call functions that Wine 8 lacks.
    python3 - > "$work/requirements.txt" << 'END'
import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
tests = [each for each in project["optional-dependencies"]["test"] if "win32" not in each]
print(*project["dependencies"], *tests, "colorama", "tzdata", "numpy<2", "rpds-py==0.18.0", sep="\n")
END
    python3 -m pip install -q --upgrade --target "$packages" --platform win_amd64 --python-version 3.11 \
        --only-binary=:all: -r "$work/requirements.txt"
fi
rm -rf "$packages/code9cli"
cp -r code9cli "$packages"

# Under Wine, Python needs pipes for its standard streams.
true | wine "$work/python/python.exe" -P -m pytest -q -p no:cacheprovider "$@" 2>&1 | cat
