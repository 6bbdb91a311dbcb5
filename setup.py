"""Compiles the hot modules with mypyc, and the engine's kernel.

With no C compiler, or CODE9_PLAIN=1, the package stays plain Python.
"""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

MARKER = "# mypyc: compile"
MAKES_A_WHEEL = "bdist_wheel" in sys.argv


class AllOrNothing(build_ext):
    """The compiled modules share one library, so a partly compiled package would not import."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.warn(f"installing the plain Python build, which is slower: {error}")


def compiled_extensions(scratch: str) -> list:
    if not MAKES_A_WHEEL or os.environ.get("CODE9_PLAIN") == "1":
        return []
    from mypyc.build import mypycify

    sources = sorted(Path("code9cli").rglob("*.py"))
    marked = [str(path) for path in sources if MARKER in path.read_text(encoding="utf-8").splitlines()]
    # Typer and rich are absent while building, and no compiled module uses them.
    flags = ["--config-file=", "--follow-imports=silent", f"--cache-dir={scratch}/cache"]
    extensions = mypycify(
        [*flags, *marked], debug_level="0", group_name="code9cli.native", target_dir=f"{scratch}/c"
    )
    for extension in extensions:
        # mypyc makes every warning an error, so a newer compiler would cost the user the compiled build.
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        if sys.platform == "linux":
            # Without it, GCC would not inline even the smallest function.
            extension.extra_compile_args.append("-fno-semantic-interposition")
    kernel = Extension(
        "code9cli.engine.kernel", ["code9cli/engine/kernel.c"], depends=["code9cli/engine/vectors.h"]
    )
    return [*extensions, kernel]


# A fresh build folder each time: a stale one would ship stale code.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        ext_modules=compiled_extensions(scratch),
        cmdclass={"build_ext": AllOrNothing},
        options={"build": {"build_base": scratch}},
    )
