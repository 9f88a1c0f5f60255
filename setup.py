"""Compiles each module that has a .pxd file beside it. All else is in pyproject.toml.

The compiled modules are optional: without a C compiler, or with STONECLI_PURE=1, the same
.py files run as they are. STONECLI_CHECKED=1 makes a slow build that stops at any index out of
bounds; .ci/run shows how to use it.
"""

import os
import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CHECKED = os.environ.get("STONECLI_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,bounds", "-fno-sanitize-recover=all"]  # for C arrays and pointers
DECLARATIONS = sorted(Path("stonecli").rglob("*.pxd"))
GENERATED = Path("build", "constants")
RUNTIME = "stonecli._cython"  # Cython's helpers, which each module would otherwise compile again
JOBS = min(os.cpu_count() or 1, 16)  # each takes some 300 MB
# Only these gain from -O3, and batches lose a seventh at -O2. The rest mostly call into Python.
WORK_ON_C_VALUES = (
    "stonecli.batch",
    "stonecli.collection",
    "stonecli.engine",
    "stonecli.rules",
)
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; the C types are in the .pxd files
    "infer_types": True,
    "boundscheck": CHECKED,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "binding": False,
}


class BuildAllOrNothing(build_ext):
    """Compiled modules share C structures, so a partly compiled package could not run."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []
            self.warn(f"installing uncompiled, with the same answers but slower: {error}")

    def build_extensions(self) -> None:
        self.try_the_compiler()
        sources = translate_to_c(self.extensions)
        for extension in self.extensions:
            extension.sources = sources[extension.name]
            if self.compiler.compiler_type == "unix":
                level = "-O3" if extension.name.startswith(WORK_ON_C_VALUES) else "-O1"
                extension.extra_compile_args = ["-O1", *SANITIZERS] if CHECKED else [level, "-g0"]
                extension.extra_link_args = SANITIZERS if CHECKED else []
        super().build_extensions()

    def try_the_compiler(self) -> None:
        """Fails at once without a compiler or Python's headers, before Cython's work is wasted."""
        trial = Path(self.build_temp, "trial.c")
        trial.parent.mkdir(parents=True, exist_ok=True)
        trial.write_text("#include <Python.h>\n")
        self.compiler.compile([str(trial)], output_dir=self.build_temp)


def translate_to_c(extensions: list[Extension]) -> dict[str, list[str]]:
    from Cython.Build import cythonize

    declare_constants()
    translated = cythonize(
        extensions,
        compiler_directives=DIRECTIVES,
        include_path=[".", str(GENERATED)],
        build_dir="build/cython",
        shared_utility_qualified_name=RUNTIME,
        nthreads=JOBS,
    )
    return {extension.name: extension.sources for extension in translated}


def declare_constants() -> None:
    """Writes a .pxd for each module that is cimported but has none: its integers, as a C enum.

    So a .pxd can size an array by the very constant that guards it in the .py.
    """
    sys.path.insert(0, str(Path(__file__).parent))
    text = "".join(path.read_text(encoding="utf-8") for path in DECLARATIONS)
    for module in set(re.findall(r"(?m)^cimport (stonecli\S+)", text)):
        path = Path(*module.split(".")).with_suffix(".pxd")
        if not path.exists():
            values = vars(import_module(module)).items()
            enum = "".join(
                f"    {name} = {value}\n" for name, value in values if type(value) is int
            )
            (GENERATED / path).parent.mkdir(parents=True, exist_ok=True)
            (GENERATED / path).write_text(f"cdef enum:\n{enum}")
            shutil.copystat(path.with_suffix(".py"), GENERATED / path)  # or all would be rebuilt


def extensions() -> list[Extension]:
    if os.environ.get("STONECLI_PURE") == "1":
        return []
    sources = [path.with_suffix(".py") for path in DECLARATIONS]
    return [
        Extension(RUNTIME, []),
        *(Extension(".".join(path.with_suffix("").parts), [path.as_posix()]) for path in sources),
    ]


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        # The sample games are installed too, for `stones replay --sample`.
        packages=[*find_packages(include=["stonecli*"]), "stonecli.samples"],
        package_dir={"stonecli.samples": "games"},
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildAllOrNothing},
        options={"build_ext": {"parallel": JOBS}},
    )
