"""Finds out whether this computer's own C compiler works, and runs Zig's where it does not."""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError, CompileError

_ZIG_PROCESSORS = {"amd64": "x86_64", "x86_64": "x86_64", "arm64": "aarch64", "aarch64": "aarch64"}


def is_plain_asked_for() -> bool:
    return os.environ.get("CODE9_PLAIN") == "1"


def has_python_headers() -> bool:
    return Path(sysconfig.get_path("include"), "Python.h").exists()


def has_compiler() -> bool:
    """Whether setuptools can compile and link the smallest of extensions."""
    # Without Apple's developer tools, `clang` is a stub that opens a window and offers to install them.
    is_stub = (
        sys.platform == "darwin" and subprocess.run(["xcode-select", "-p"], capture_output=True).returncode
    )
    if is_stub and "CC" not in os.environ:
        return False
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return PyDict_New(); }\n")
        command = Distribution({"ext_modules": [Extension("probe", [str(source)])]}).get_command_obj(
            "build_ext"
        )
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def zig_target() -> str | None:
    """Zig's name for this Python's platform, or None if PyPI has no Zig for it.

    Given a target, Zig uses the C headers that it carries, and makes code for any processor of the kind.
    """
    # On Windows for Arm, platform.machine() names the processor, even in a Python made for x86.
    machine = sysconfig.get_platform().removeprefix("win-") if sys.platform == "win32" else platform.machine()
    linux = "linux-gnu.2.17" if platform.libc_ver()[0] == "glibc" else "linux-musl"
    system = {"win32": "windows-gnu", "darwin": "macos.11.0", "linux": linux}.get(sys.platform)
    processor = _ZIG_PROCESSORS.get(machine.lower())
    return f"{processor}-{system}" if processor and system and sys.maxsize > 2**32 else None


def compile_with_zig(extension: Extension, output: str, flags: list[str], cache: str) -> None:
    """Compiles and links in one call, in which Zig compiles the sources side by side."""
    headers = [*extension.include_dirs, sysconfig.get_path("include"), sysconfig.get_path("platinclude")]
    command = [sys.executable, "-m", "ziglang", "cc", "-target", str(zig_target()), "-shared", "-s", *flags]
    command += [*(f"-I{folder}" for folder in headers), *extension.sources, "-o", output, *_platform_flags()]
    Path(output).parent.mkdir(parents=True, exist_ok=True)
    caches = {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache}
    if status := subprocess.run(command, env=caches | dict(os.environ)).returncode:
        raise CompileError(f"Zig failed with exit code {status}")
    for import_library in Path(output).parent.glob(f"{Path(extension.sources[0]).stem}.lib"):
        import_library.unlink()


def _platform_flags() -> list[str]:
    if sys.platform == "win32":
        version = f"{sys.version_info.major}{sys.version_info.minor}"
        return [str(Path(sys.base_prefix, "libs", f"python{version}.lib"))]
    if sys.platform == "darwin":
        return ["-undefined", "dynamic_lookup"]
    return ["-idirafter", "/usr/include"]  # Debian keeps the real pyconfig.h there
