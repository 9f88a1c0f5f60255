"""Compiles each module that has a .pxd file beside it. All else is in pyproject.toml.

The compiled modules are optional: without a C compiler, or with STONECLI_PURE=1, the same
.py files run as they are.
"""

import os
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; the C types are in the .pxd files
    "infer_types": True,
    "boundscheck": False,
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
                extension.extra_compile_args = ["-O3", "-g0"]
        super().build_extensions()


def extensions() -> list[Extension]:
    if os.environ.get("STONECLI_PURE") == "1":
        return []
    from Cython.Build import cythonize

    sources = [path.with_suffix(".py").as_posix() for path in Path("stonecli").rglob("*.pxd")]
    return cythonize(sorted(sources), compiler_directives=DIRECTIVES, build_dir="build/cython")


setup(
    # The sample games are installed too, for `stones replay --sample`.
    packages=[*find_packages(include=["stonecli*"]), "stonecli.samples"],
    package_dir={"stonecli.samples": "games"},
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildAllOrNothing},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
