"""Compiles with Zig's Clang, which pip can install, and which brings its own C library headers."""

import os
import platform
import shlex
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError
from setuptools.modified import newer_group

REQUIREMENT = "ziglang>=0.17.1,<0.18"
"""Zig's minor releases change its command line, so try each before allowing it."""
OLDEST_MACOS = 15
"""On which that release of Zig runs. What it builds runs on older ones."""


def is_installed() -> bool:
    return find_spec("ziglang") is not None


def target() -> str:
    """Zig's name for this Python's platform.

    Left to itself, Zig would want the system's headers, and compile for this very processor.
    """
    if other_platform := os.environ.get("GRIDWISE_ZIG_TARGET"):
        return other_platform
    if sys.platform == "win32":
        # Not platform.machine(): an x86-64 Python may be running on ARM.
        return f"{'aarch64' if 'arm64' in sysconfig.get_platform() else 'x86_64'}-windows-gnu"
    machine = {"arm64": "aarch64"}.get(platform.machine(), platform.machine())
    if sys.platform == "darwin":
        return f"{machine}-macos.11.0"
    return f"{machine}-linux-{'gnu.2.17' if platform.libc_ver()[0] == 'glibc' else 'musl'}"


def build(command: build_ext, kernel: Extension, flags: list[str]) -> None:
    """Compile and link one kernel, unless it is up to date."""
    output = Path(command.get_ext_fullpath(kernel.name))
    if not command.force and not newer_group([*kernel.sources, *kernel.depends], output, "newer"):
        return
    output.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(command.build_temp).resolve()
    scratch.mkdir(parents=True, exist_ok=True)
    # Zig writes other files beside its output, which must stay out of the wheel.
    draft = scratch / f"{kernel.name}{output.suffix}"
    arguments = [
        *(sys.executable, "-m", "ziglang", "cc", "-target", target(), "-shared"),
        # Python's own build gives these to every extension.
        *("-DNDEBUG", "-fwrapv", "-fPIC"),
        # Zig turns -O3 into -O2, and keeps a register for the frame pointer.
        *("-Xclang", "-O3", "-Xclang", "-mframe-pointer=none"),
        f'-DGRIDWISE_ZIG="{version("ziglang")}"',
        *flags,
        *(f"-I{folder}" for folder in command.include_dirs),
        *kernel.sources,
        *_system_arguments(command.library_dirs),
        *shlex.split(os.environ.get("LDFLAGS", "")),
        *("-o", str(draft)),
    ]
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(scratch / "zig"))
    if subprocess.run(arguments, env=caches | dict(os.environ), check=False).returncode:
        raise CompileError(f"Zig could not build {kernel.name}")
    draft.replace(output)


def _system_arguments(library_dirs: list[str]) -> list[str]:
    if "windows" in target():
        free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
        return [
            *(f"-L{folder}" for folder in library_dirs if Path(folder).is_dir()),
            f"-lpython{sys.version_info.major}{sys.version_info.minor}{'t' * bool(free_threaded)}",
            *(["-DPy_GIL_DISABLED=1"] if free_threaded else []),
        ]
    if "macos" in target():
        return ["-undefined", "dynamic_lookup"]
    # Debian's pyconfig.h includes another, by its path from the folder above.
    return ["-idirafter", str(Path(sysconfig.get_path("include")).parent)]
