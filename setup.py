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
GENERATED = Path("build", "constants")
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
        if self.compiler.compiler_type == "unix":
            for extension in self.extensions:
                extension.extra_compile_args = ["-O1", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
                extension.extra_link_args = SANITIZERS if CHECKED else []
        super().build_extensions()


def declare_constants(declarations: list[Path]) -> None:
    """Writes a .pxd for each module that is cimported but has none: its integers, as a C enum.

    So a .pxd can size an array by the very constant that guards it in the .py.
    """
    sys.path.insert(0, str(Path(__file__).parent))
    text = "".join(path.read_text(encoding="utf-8") for path in declarations)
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
    from Cython.Build import cythonize

    declarations = sorted(Path("stonecli").rglob("*.pxd"))
    declare_constants(declarations)
    return cythonize(
        [path.with_suffix(".py").as_posix() for path in declarations],
        compiler_directives=DIRECTIVES,
        include_path=[".", str(GENERATED)],
        build_dir="build/cython",
    )


setup(
    # The sample games are installed too, for `stones replay --sample`.
    packages=[*find_packages(include=["stonecli*"]), "stonecli.samples"],
    package_dir={"stonecli.samples": "games"},
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildAllOrNothing},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
