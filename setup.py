"""Compiles the hot modules with mypyc, and the engine's kernel. docs/development.md says more."""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, PlatformError

sys.path.insert(0, str(Path(__file__).parent / "tools" / "building"))

from compilers import compile_with_zig, has_compiler, has_python_headers, is_plain_asked_for

MARKER = "# mypyc: compile"
IS_COMPILING = "bdist_wheel" in sys.argv and not is_plain_asked_for()
# For GCC, Clang and Zig. mypyc's own make every warning an error, which a newer compiler could trip over.
FLAGS = ["-O3", "-g0", "-DNDEBUG", "-fwrapv", "-fvisibility=hidden", "-w"]
KERNEL = Extension(
    "code9cli.engine.kernel", ["code9cli/engine/kernel.c"], depends=["code9cli/engine/vectors.h"]
)


def generated_extensions(folder: str) -> list[Extension]:
    """Has mypyc write C: one library with all the code, and then a stub for each module, which loads it."""
    from mypyc.build import mypycify

    sources = sorted(Path("code9cli").rglob("*.py"))
    marked = [str(path) for path in sources if MARKER in path.read_text(encoding="utf-8").splitlines()]
    # Typer and rich are absent while building, and no compiled module uses them.
    flags = ["--config-file=", "--follow-imports=silent", f"--cache-dir={os.devnull}"]
    flags.append("--no-native-parser")  # which is no quicker here, and doesn't load under Wine 8
    library, *stubs = mypycify(
        [*flags, *marked], debug_level="0", group_name="code9cli.native", target_dir=folder, multi_file=True
    )
    library.sources = joined_in_two(library.sources, folder)
    library.include_dirs.append(os.path.join(folder, "code9cli"))  # where mypyc puts their headers
    return [library, *stubs]


def joined_in_two(sources: list[str], folder: str) -> list[str]:
    """Two files compile side by side. With one for each module, the hot calls could not be inlined."""
    halves = {"search.c": "", "records.c": ""}
    for source in sources:
        is_search = "___game___" in source or "___engine___" in source
        name = Path(source).relative_to(folder).as_posix()
        halves["search.c" if is_search else "records.c"] += f'#include "{name}"\n'
    for name, text in halves.items():
        Path(folder, name).write_text(text)
    return [os.path.join(folder, name) for name in halves]


class AllOrNothing(build_ext):
    """The compiled modules share one library, so a partly compiled package would not import."""

    def run(self) -> None:
        try:
            if not has_python_headers():
                raise PlatformError("Python.h is missing; it comes in a package such as python3-dev")
            super().run()
        except (BaseError, CCompilerError) as error:
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.warn(
                f"compiling failed, so code9 is installed as plain Python, which is far slower: {error}"
            )
            cause = "the C compiler reported an error" if isinstance(error, CCompilerError) else str(error)
            # pip hides that warning, so the command repeats the cause when it matters.
            Path(self.build_lib, "code9cli", "compile_error.txt").write_text(cause, encoding="utf-8")

    def build_extensions(self) -> None:
        uses_zig = find_spec("ziglang") and not has_compiler()
        if self.compiler.compiler_type == "msvc" and not uses_zig:
            self.compiler.initialize()  # which two threads must not do at once
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(self.build_with_zig if uses_zig else self.build_extension, self.extensions))

    def build_with_zig(self, extension: Extension) -> None:
        output = self.get_ext_fullpath(extension.name)
        compile_with_zig(extension, output, FLAGS, cache=os.path.join(self.build_temp, "zig"))

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = FLAGS

        def compiled(source: str) -> str:
            headers, flags = extension.include_dirs, extension.extra_compile_args
            return self.compiler.compile(
                [source], self.build_temp, include_dirs=headers, extra_postargs=flags
            )[0]

        # setuptools would compile an extension's sources one after another.
        with ThreadPoolExecutor() as threads:
            extension.extra_objects = list(threads.map(compiled, extension.sources))
        extension.sources = []
        super().build_extension(extension)


def extensions(folder: str) -> list[Extension]:
    if not IS_COMPILING:
        return []
    return [*generated_extensions(folder), KERNEL] if has_python_headers() else [KERNEL]


# A fresh build folder each time: a stale one would ship stale code.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        ext_modules=extensions(os.path.join(scratch, "c")),
        cmdclass={"build_ext": AllOrNothing},
        options={"build": {"build_base": scratch}},
    )
