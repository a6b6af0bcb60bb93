"""Decides whether a grid is read whole or a tile at a time, and runs the search that way."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gridwise.cli import groups, output
from gridwise.cli.progress import progress
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.core.types import Progress
from gridwise.formats.options import ReadOptions

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

STREAM_FROM = 32 * 2**20
"""Bytes of a file from which tiles are about as quick as one read, and take less memory."""


class GridArguments(NamedTuple):
    """The arguments of a command that bear on how its grid is read."""

    file: str
    reading: ReadOptions
    scheduler: str | None
    out: Path | None

    def search(
        self, in_tiles: Callable[[Progress], T], in_memory: Callable[[], T], *, obstacle: str = ""
    ) -> T:
        """`obstacle` says why the command can't use tiles this time, if it can't."""
        path = Path(self.file)
        size = _size(path) if self.file != "-" else None
        if self.scheduler is not None and size is None and not _is_zarr(path):
            raise GridError(
                f"--scheduler needs a file that every worker can read, not {quote(self.file, 100)}"
            )
        needs_tiles = self.scheduler is not None or _is_zarr(path) or (size or 0) > MAX_FILE_BYTES
        obstacle = obstacle or self._obstacle()
        if needs_tiles and obstacle:
            raise GridError(f"{self.file}: this grid is read a tile at a time, so {obstacle}")
        if needs_tiles or ((size or 0) > STREAM_FROM and not obstacle):
            try:
                with cluster(self.scheduler), progress("Searching") as report:
                    return in_tiles(report)
            except GridError:
                # Dask may be missing, or the layout one that only the ordinary reader knows.
                if needs_tiles:
                    raise
        return in_memory()

    def _obstacle(self) -> str:
        if self.out is not None and self.out.suffix.lower() in output.PICTURE_KINDS:
            return "it can't be drawn: write a .txt or .json file"
        format, encoding = self.reading.format or "plain", self.reading.encoding
        others = set(groups.given(self.reading)) - {"--format", "--encoding"}
        if format.lower() not in ("plain", "npy") or others:
            return "it must be plain text of one byte per cell, .npy or Zarr"
        if encoding is not None and not _extends_ascii(encoding):
            return f"it must be ASCII text, not {quote(encoding)}"
        return ""


def time_limit(file: str, typed: float | None, default: float) -> float:
    """--timeout, or else the default for each 100 million cells of a grid of letters."""
    from gridwise.large.words import open_letters

    rows, cols = open_letters(file, False).shape
    return default * max(1, round(rows * cols / 100_000_000)) if typed is None else typed


def cluster(scheduler: str | None) -> "AbstractContextManager[Client | None]":
    """Yields the `Client` of --scheduler, which is the current one in the block, or None."""
    if scheduler is None:
        return nullcontext()
    from gridwise.large.engine import connect

    return connect(scheduler)


def _size(path: Path) -> int | None:
    """None for anything but a file: typed rows may be no path at all."""
    try:
        return path.stat().st_size if path.is_file() else None
    except OSError:
        return None


def _is_zarr(path: Path) -> bool:
    try:
        marked = any((path / name).is_file() for name in ("zarr.json", ".zarray", ".zgroup"))
        return marked or (path.suffix.lower() == ".zarr" and path.is_dir())
    except OSError:
        return False


def _extends_ascii(encoding: str) -> bool:
    codes = bytes(range(128))
    try:
        return codes.decode(encoding) == codes.decode()
    except (LookupError, ValueError):
        return False
