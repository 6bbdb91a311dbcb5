"""What an install asks for and does on computers that lack something. `.ci/run` makes the real builds."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from support import ROOT, environment

pytest.importorskip("setuptools", minversion="77")
posix_only = pytest.mark.skipif(os.name != "posix", reason="only there does CC name the compiler")
NO_HEADERS = "import compilers; compilers.has_python_headers = lambda: False"


def run_backend(code, folder=ROOT, **settings):
    settings = {"PYTHONPATH": str(folder / "tools/building"), "CODE9_PLAIN": ""} | settings
    command = [sys.executable, "-B", "-c", code]
    return subprocess.run(command, cwd=folder, env=environment(**settings), capture_output=True, text=True)


def requirements(before="", **settings):
    code = f"{before}\nimport backend; print(*backend.get_requires_for_build_wheel())"
    done = run_backend(code, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]


@posix_only
@pytest.mark.parametrize("compiler", ["/no/compiler", "false"])
def test_zig_is_asked_for_where_no_compiler_works(compiler):
    assert "ziglang" in requirements(CC=compiler)


@posix_only
@pytest.mark.skipif(not shutil.which("gcc"), reason="needs a compiler")
def test_zig_is_not_asked_for_beside_a_compiler():
    assert "mypy" in requirements() and "ziglang" not in requirements()


def test_nothing_is_downloaded_for_a_build_that_will_be_plain():
    assert requirements(CODE9_PLAIN="1", CC="false") == requirements(NO_HEADERS) == ""


def test_the_build_and_the_package_ask_for_the_same_librt():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert next(each for each in dependencies if each.startswith("librt")) in requirements().split()


def test_a_failed_compile_gives_the_plain_build_which_says_why(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in ("code9cli", "tools/building"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("*.so", "*.pyc"))
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    built = run_backend(f"{NO_HEADERS}\nimport backend; backend.build_wheel('dist')", source)
    assert "compiling failed" in built.stderr
    with zipfile.ZipFile(next((source / "dist").iterdir())) as wheel:
        wheel.extractall(installed)
    command = [sys.executable, "-m", "code9cli", "--version"]
    version = subprocess.run(command, cwd=installed, env=environment(), capture_output=True, text=True)
    assert "plain Python" in version.stdout
    assert "could not be compiled" in version.stderr and "python3-dev" in version.stderr
