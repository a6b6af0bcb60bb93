"""What a confined program sees of the file system: the system, its toolchain, and nothing else."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
_WORKER_PARTS = "__init__.py", "__init__.pyi", "check", "core"
"""Of gridwise. The rest holds the answers."""
_SYSTEM = "usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store"
_SETTINGS = "alternatives", "ld.so.cache", "java*", "crypto-policies", "ssl/openssl.cnf"
_TOOLCHAIN_PARTS = "lib", "lib64", "libexec", "include", "conf", "*-linux-*"
_GO_PARTS = "src", "pkg", "go.env", "VERSION"
# The program on the PATH may be a version manager's stand-in. How to ask it for its real home.
_HOMES = {
    "rustc": (["--print", "sysroot"], "(.+)"),
    "go": (["env", "GOROOT"], "(.+)"),
    "node": (["-p", "path.resolve(process.execPath, '../..')"], "(.+)"),
    "java": (["-XshowSettings:properties", "-version"], "java.home = (.+)"),
    "javac": (["-J-XshowSettings:properties", "-version"], "java.home = (.+)"),
}


def mounts(program: Path | None, own: Iterable[Path], hidden: Iterable[Path]) -> list[str]:
    """Options of bwrap that show `own`, and what `program` needs. All is read-only."""
    system = [Path("/", name) for name in _SYSTEM]
    settings = [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    needed = _needs(program) if program else ()
    shown = {path for path in (*system, *settings, *own, *needed) if path.exists()}
    secret = {path.resolve() for path in (*hidden, Path.home(), *_copies_of_gridwise())}
    options: dict[Path, list[str]] = {}
    for path in shown:
        options[path] = ["--ro-bind", str(path), str(path)]
    # A secret inside something that is shown gets covered, under each name that it has there.
    for path, real in ((path, path.resolve()) for path in shown):
        for inner in secret:
            if inner.is_relative_to(real) and inner.exists():
                place = path / inner.relative_to(real)
                options.setdefault(place, _cover(place, is_folder=inner.is_dir()))
    if program and not any(program.is_relative_to(path) for path in shown):
        options[program] = ["--symlink", str(program.resolve()), str(program)]
    covers = [str(path) for path, option in options.items() if option[0] == "--tmpfs"]
    # Left to itself, bwrap makes the folders on the way for their owner alone.
    for folder in {folder for path in options for folder in path.parents[:-1]}:
        options.setdefault(folder, ["--dir", str(folder)])
    outermost_first = [part for path in sorted(options) for part in options[path]]
    return [*outermost_first, *(part for cover in covers for part in ("--remount-ro", cover))]


def runnable(program: Path) -> Path:
    """The name to start it by. A link keeps its own, which may tell a compiler its language."""
    real = _real_program(program)
    return program if real == program.resolve() else real


def site_folders() -> list[Path]:
    return [path for path in map(Path, sys.path) if path.name in ("site-packages", "dist-packages")]


def _cover(place: Path, *, is_folder: bool) -> list[str]:
    return ["--tmpfs", str(place)] if is_folder else ["--ro-bind", os.devnull, str(place)]


def _copies_of_gridwise() -> list[Path]:
    return [_PACKAGE, *(folder / _PACKAGE.name for folder in site_folders())]


def _needs(program: Path) -> Iterator[Path]:
    real = _real_program(program)
    yield real
    if program == Path(sys.executable):
        yield from (Path(sys.prefix, "pyvenv.cfg"), *site_folders())
        yield from _parts(Path(sys.base_prefix), _TOOLCHAIN_PARTS)
        yield from (_PACKAGE / part for part in _WORKER_PARTS)
    elif folders := [folder for folder in site_folders() if real.is_relative_to(folder)]:
        yield from folders
    elif real.parent.name == "bin":
        prefix = real.parents[1]
        yield from _parts(prefix, _TOOLCHAIN_PARTS + (_GO_PARTS if real.name == "go" else ()))
        if prefix not in (Path.home(), Path.home() / ".local"):  # those hold a user's own scripts
            yield real.parent


def _parts(prefix: Path, patterns: Iterable[str]) -> Iterator[Path]:
    """Never all of it, since a toolchain may be installed straight into the home folder."""
    if not prefix.resolve().is_relative_to("/usr"):
        yield from (path for pattern in patterns for path in prefix.glob(pattern))


@cache
def _real_program(program: Path) -> Path:
    real = program.resolve()
    if program.name not in _HOMES or (real.is_relative_to("/usr") and real.name == program.name):
        return real
    arguments, pattern = _HOMES[program.name]
    asked = subprocess.run(
        [program, *arguments], capture_output=True, text=True, cwd=Path.home(), check=False
    )
    found = re.search(pattern, asked.stdout + asked.stderr)
    named = Path(found[1], "bin", program.name) if found else real
    return named.resolve() if named.is_file() else real
