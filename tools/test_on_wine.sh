#!/usr/bin/env bash
# Installs the package into CPython for Windows, under Wine, as on a computer with no C compiler, and tests it.
# It needs Debian's wine, and micromamba. Arguments go to pytest.
# Set WINE_WORK to a folder to keep the set-up between runs, and WINE_REUSE=1 to keep the installed package too.
set -euo pipefail
cd "$(dirname "$0")/.."
work=${WINE_WORK:-$(mktemp -d)}
packages=$work/python/Lib/site-packages
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEPATH="Z:$work/python/Scripts;Z:$work/python/Library/bin"
export ZIG_GLOBAL_CACHE_DIR=$work/zig-cache LINUX_ZIG=$work/zig/ziglang/zig
unset PYTHONDONTWRITEBYTECODE
trap 'wineserver --kill && wineserver --wait; [[ ${WINE_WORK:-} ]] || rm -rf "$work"' EXIT

# A copy, so that nothing that Windows writes lands in the checkout.
rm -rf "$work/source"
mkdir -p "$work/source"
git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -cT - | tar -xC "$work/source"
cd "$work/source"

# Under Wine, Python needs pipes for its standard streams.
windows_python() { true | wine "$work/python/python.exe" -P "$@" 2>&1 | cat; }
from_backend() { PYTHONPATH=tools/building "$work/tools/bin/python" -c "import backend; print($1, sep='\n')"; }

if [[ ! -d $work/zig ]]; then
    micromamba create -q -y -p "$work/python" --platform win-64 -c conda-forge python=3.11
    ln -s include "$work/python/Include" # as Python spells it, for the Linux Zig
    python3 -m venv "$work/tools"
    "$work/tools/bin/pip" install -q --upgrade uv setuptools
    # Later builds of numpy and rpds call functions that Wine 8 lacks.
    from_backend '*backend.MYPYC, "pip", "numpy<2", "rpds-py==0.18.0"' > "$work/more.txt"
    "$work/tools/bin/uv" pip install -q --target "$packages" --python-platform windows --python-version 3.11 \
        -r pyproject.toml --extra test -r "$work/more.txt"
    "$work/tools/bin/uv" pip install -q --target "$work/zig" "$(from_backend backend.ZIG)"
fi
if [[ ! ${WINE_REUSE:-} ]]; then
    cp tools/wine/ziglang.py "$packages"
    windows_python -m pip install -q --no-index --no-deps --no-build-isolation --no-compile --force-reinstall .
fi
# Without CI, a test that needs a program which this Windows lacks is skipped.
CI='' CODE9_EXPECTED_BUILD=compiled windows_python -m pytest -q "$@"
