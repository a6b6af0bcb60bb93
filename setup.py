"""Compiles every .pyx kernel under src/; the rest of the build is in pyproject.toml."""

import gc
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
# It is the largest module, and has no loop that a kernel runs.
shared = Extension(SHARED, ["build/_cyutility.c"], extra_compile_args=["-O1"])
Path("build").mkdir(exist_ok=True)
# A worker that is not forked would run this file again.
workers = (os.cpu_count() or 1) if multiprocessing.get_start_method() == "fork" else 0
# A quarter of Cython's time would go to looking for garbage among its syntax trees.
gc.disable()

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
            # Each of these adds glue to compile, for what no caller uses.
            "binding": False,
            "auto_pickle": False,
            "optimize.unpack_method_calls": False,
        },
    ),
    cmdclass={"build_ext": BuildKernels},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
