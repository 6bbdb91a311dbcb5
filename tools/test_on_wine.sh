#!/usr/bin/env bash
# Installs the package into CPython for Windows, under Wine, as on a computer with no C compiler, and tests it.
# It needs Debian's wine, micromamba and uv. Arguments go to pytest.
# Set WINE_WORK to a folder to keep the set-up between runs, and WINE_REUSE=1 to keep the installed package too.
set -euo pipefail
cd "$(dirname "$0")/.."
work=${WINE_WORK:-$(mktemp -d)}
packages=$work/python/Lib/site-packages
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEPATH="Z:$work/python/Scripts;Z:$work/python/Library/bin"
trap 'wineserver --kill || true; [[ ${WINE_WORK:-} ]] || rm -rf "$work"' EXIT

# Under Wine, Python needs pipes for its standard streams.
windows_python() { true | wine "$work/python/python.exe" -P "$@" 2>&1 | cat; }
requirements() { PYTHONPATH=tools/building uv run -q --no-project --with setuptools python -B -c "import backend; print($1)"; }

if [[ ! -d $work/zig ]]; then
    micromamba create -q -y -p "$work/python" --platform win-64 -c conda-forge python=3.11 2> /dev/null
    # Later builds of numpy and rpds call functions that Wine 8 lacks.
    requirements '*backend.MYPYC, "pip", "setuptools", "numpy<2", "rpds-py==0.18.0", sep="\n"' > "$work/more.txt"
    uv pip install -q --target "$packages" --python-platform windows --python-version 3.11 \
        -r pyproject.toml --extra test -r "$work/more.txt"
    uv pip install -q --target "$work/zig" "$(requirements backend.ZIG)"
fi
if [[ ! ${WINE_REUSE:-} ]]; then
    cp tools/wine/ziglang.py "$packages"
    LINUX_ZIG=$work/zig/ziglang/zig windows_python -m pip install -q --no-index --no-deps --no-build-isolation \
        --no-compile --force-reinstall --no-warn-script-location .
fi
# Without CI, a test that needs a program which this Windows lacks is skipped.
CI= CODE9_EXPECTED_BUILD=compiled windows_python -m pytest -q -p no:cacheprovider "$@"
