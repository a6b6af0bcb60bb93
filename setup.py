"""Compiles every .pyx kernel under src/; the rest of the build is in pyproject.toml."""

import multiprocessing
import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

from building.compiler import BuildKernels

# Cython's memoryview support is compiled once, here, not once for each kernel.
SHARED = "gridwise.core._cyutility"

kernels = [
    Extension(".".join(path.with_suffix("").parts[1:]), [path.as_posix()])
    for path in sorted(Path("src").rglob("*.pyx"))
]
shared = Extension(SHARED, ["build/_cyutility.c"])
Path("build").mkdir(exist_ok=True)
# A worker that is not forked would run this file again.
workers = (os.cpu_count() or 1) if multiprocessing.get_start_method() == "fork" else 0

setup(
    ext_modules=cythonize(
        [shared, *kernels],
        build_dir="build",
        include_path=["src"],
        nthreads=workers,
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
        },
    ),
    cmdclass={"build_ext": BuildKernels},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
