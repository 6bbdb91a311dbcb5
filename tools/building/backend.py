"""The build backend: that of setuptools, but it asks for only the tools that this computer needs.

An editable or plain install needs no mypy. Zig, a download of 100 MB, is needed only without a C compiler.
"""

from compilers import has_compiler, has_python_headers, is_plain_asked_for, zig_target
from setuptools.build_meta import *  # noqa: F403

# mypyc reads the types of librt and msgspec. librt must be the version that pyproject.toml asks for.
MYPYC = ["mypy==2.5.0", "librt>=0.17,<0.18", "msgspec>=0.21"]
ZIG = "ziglang==0.17.1"


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    if is_plain_asked_for() or not has_python_headers():
        return []
    return [*MYPYC, ZIG] if zig_target() and not has_compiler() else MYPYC
