"""Chooses the C compiler, and gives it its flags."""

import os
import platform
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext

from building import zig

# A fused multiply-add rounds differently, so a seed would give other games on ARM.
# MSVC needs no flags: setuptools has it optimise, and it does not fuse unless asked.
FLAGS = ["-O3", "-g0", "-ffp-contract=off"]
# Cython's own copy of CPython's error handling takes longer to compile than it ever saves.
FLAGS += ["-DCYTHON_FAST_THREAD_STATE=0"]
# MinGW's GCC stores AVX2's vectors on the stack as if that were aligned for them (GCC's bug 54412),
# so its assembler is told to allow for any address.
MINGW_FLAGS = ["-Wa,-muse-unaligned-vector-move", "-DGRIDWISE_UNALIGNED_MOVES"]

_COMMON_HEADERS = """
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <math.h>
#include <stdatomic.h>
"""

_PROBE = """
from setuptools import Extension, setup
setup(name="probe", ext_modules=[Extension("probe", ["probe.c"])], script_args=["build_ext"])
"""


class BuildKernels(build_ext):
    # An editable install sets a command up twice, and finds its options by this name.
    command_name = "build_ext"

    def build_extensions(self) -> None:
        self.with_zig = _zig_is_forced() or (zig.is_installed() and not _system_compiler_works())
        if self.with_zig and not _zig_is_forced():
            self.warn("the system's C compiler is missing or does not work, so Zig is used")
        self.system_flags = [] if self.with_zig else self._system_flags()
        # The largest go first, so that no core is left to finish one alone.
        self.extensions.sort(key=lambda kernel: -Path(kernel.sources[0]).stat().st_size)
        super().build_extensions()

    def _system_flags(self) -> list[str]:
        if self.compiler.compiler_type == "mingw32" and _is_gcc_for_x86_64(self.compiler.cc):
            return MINGW_FLAGS
        # Apple's compiler cannot precompile for two processors at once.
        return self._precompile_headers() if sys.platform == "linux" else []

    def _precompile_headers(self) -> list[str]:
        """Parse Python's headers once, not for each kernel. Returns the flags that use them."""
        header = Path(self.build_temp, "common.h")
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text(_COMMON_HEADERS, encoding="ascii")
        includes = [f"-I{folder}" for folder in self.include_dirs]
        command = [*self.compiler.compiler_so, *includes, *_flags([])]
        self.spawn([*command, "-x", "c-header", str(header), "-o", f"{header}.gch"])
        return ["-include", str(header)]

    def build_extension(self, ext: Extension) -> None:
        flags = [*_flags(ext.extra_compile_args), *self.system_flags]
        if self.with_zig:
            zig.build(self, ext, flags)
            return
        ext.extra_compile_args = [] if self.compiler.compiler_type == "msvc" else flags
        super().build_extension(ext)


def _flags(own: list[str]) -> list[str]:
    # Of two flags that disagree the later one counts, so the user's go last.
    return [*FLAGS, *own, *shlex.split(os.environ.get("CFLAGS", ""))]


def _is_gcc_for_x86_64(command: str) -> bool:
    arguments = [*shlex.split(command, posix=False), "-dM", "-E", "-x", "c", "-"]
    macros = subprocess.run(arguments, input=b"", capture_output=True, check=False).stdout
    return b"__x86_64__" in macros and b"__clang__" not in macros


def check_python() -> None:
    """Stop with advice, before any download, if no compiler could build for this Python."""
    if sysconfig.get_platform() == "win32":
        sys.exit("gridwise needs a 64-bit Python on Windows, and this one is 32-bit.")
    header = Path(sysconfig.get_path("include"), "Python.h")
    if not header.exists() and not _system_compiler_works():
        sys.exit(
            f"gridwise needs Python's own header files, and {header} is missing. Install the "
            "package python3-dev (Debian, Ubuntu) or python3-devel (Fedora), and try again."
        )


def check_zig() -> None:
    """Stop with advice, before the download, if Zig's own program would not start here."""
    if sys.platform == "darwin" and _macos_version() < zig.OLDEST_MACOS:
        sys.exit(
            f"gridwise needs a C compiler, and the one that it can fetch needs macOS "
            f"{zig.OLDEST_MACOS}. Run 'xcode-select --install' to get Apple's, and try again."
        )


def _macos_version() -> int:
    # platform.mac_ver() says 10.16 in a Python that was built with an old SDK. Darwin 24 is
    # macOS 15; from macOS 26 on this gives too low a number, but still more than 15.
    return int(platform.release().partition(".")[0]) - 9


def needs_zig() -> bool:
    return _zig_is_forced() or not _system_compiler_works()


def _zig_is_forced() -> bool:
    return os.environ.get("GRIDWISE_COMPILER") == "zig"


def _system_compiler_works() -> bool:
    """Can setuptools build an empty extension? A compiler may lack its headers or its linker."""
    # Without Apple's tools, `cc` is a stub that opens a dialog about installing them.
    is_apples = sys.platform == "darwin" and "CC" not in os.environ
    if is_apples and not _succeeds(["/usr/bin/xcode-select", "--print-path"]):
        return False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n"
        Path(folder, "probe.c").write_text(source, encoding="ascii")
        return _succeeds([sys.executable, "-c", _PROBE], folder)


def _succeeds(command: list[str], folder: str | None = None) -> bool:
    return subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode == 0
