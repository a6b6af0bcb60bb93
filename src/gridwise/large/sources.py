"""Opens a large grid of any kind, and says how a worker gets a window of it."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeAlias, cast

import numpy as np

from gridwise.core.arrays import Array, Codes
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Grid, symbol_codes
from gridwise.core.overwrites import check_input
from gridwise.core.text import printable
from gridwise.core.types import FilePath
from gridwise.large.engine import require
from gridwise.large.files import NPY_SIGNATURE, NpyFile, TextFile, check_array
from gridwise.large.running import Job
from gridwise.large.symbols import Symbols
from gridwise.large.tiles import Shape, Tiling, Window, check_tile, chunked_tile, wide_tile


class StoredArray(Protocol):
    """An array that gives a slice when it is asked for one, as those of Dask and Zarr do."""

    @property
    def shape(self) -> tuple[float, ...]: ...

    @property
    def dtype(self) -> object: ...

    def __getitem__(self, slices: tuple[slice, slice], /) -> object: ...


LargeGrid: TypeAlias = FilePath | StoredArray | Grid
"""The path of a text, .npy or Zarr grid; a Dask, Zarr or NumPy array; or a list of rows."""


class Source(Protocol):
    """An opened grid, from which workers read windows."""

    @property
    def shape(self) -> Shape: ...

    def tile(self, least_rows: int, cells: int) -> Shape:
        """A tile of about so many cells that is cheap to read."""

    def read(self, window: Window) -> Job[Codes]:
        """The job that gives a window's checked codes."""


def open_grid(grid: LargeGrid, symbols: Symbols) -> Source:
    if isinstance(grid, str | os.PathLike):
        return _open_path(os.fsdecode(grid), symbols)
    if not all(hasattr(grid, name) for name in ("shape", "dtype", "__getitem__")):
        grid = symbol_codes(cast(Grid, grid), symbols.expected)
    return _Array(grid, symbols, "")


def is_chunked(source: Source) -> bool:
    """Is a whole chunk decoded or computed for the sake of any cell in it?"""
    return isinstance(source, _Array) and source.chunk is not None


def tiling_of(source: Source, tile: object, least_rows: int, cells: int) -> Tiling:
    """The user's tiles, or else those that suit the source."""
    if tile is None:
        tile = source.tile(least_rows, cells) if all(source.shape) else 1
    return Tiling(source.shape, check_tile(tile, source.shape))


def _open_path(given: str, symbols: Symbols) -> Source:
    if "\n" in given or "\0" in given:
        raise GridError(f"expected a path, an array or a list of rows, not {quote(given)}")
    name = f"{printable(given)}: "
    path = Path(given).absolute()  # a worker has a folder of its own
    check_input(path)
    if path.is_dir():
        return _Array(_open_zarr(path, name), symbols, name)
    if path.exists() and not path.is_file():
        raise GridError(f"{name}a large grid must be a file, since its tiles are read in any order")
    with Path(given).open("rb") as stream:
        is_npy = stream.read(len(NPY_SIGNATURE)) == NPY_SIGNATURE
    return (NpyFile if is_npy else TextFile)(path, symbols, name)


def _open_zarr(path: Path, name: str) -> Any:
    zarr = require("zarr")
    try:
        with zarr.config.set({"array.rectilinear_chunks": True}):  # uneven chunks are opt-in
            found = zarr.open(path, mode="r")
    except PermissionError:
        raise
    except Exception:  # Zarr passes on whatever its parsers raise.
        raise GridError(f"{name}this folder is not a finished Zarr array") from None
    if isinstance(found, zarr.Group):
        inside = ", ".join(map(quote, sorted(found.array_keys())[:5])) or "none"
        raise GridError(
            f"{name}this is a Zarr group: give the path of one of its arrays ({inside})"
        )
    return found


@dataclass(frozen=True)
class _Array:
    """A Dask array, an array in memory, or one that reads a slice when asked, as Zarr's does."""

    array: Any
    symbols: Symbols
    name: str

    def __post_init__(self) -> None:
        check_array(self.array.shape, self.array.dtype, self.name)

    @property
    def shape(self) -> Shape:
        return int(self.array.shape[0]), int(self.array.shape[1])

    @property
    def chunk(self) -> Shape | None:
        """The shape of its largest chunk, or None if it has no chunks."""
        try:
            sizes = getattr(self.array, "chunks", None)
        except NotImplementedError:  # Zarr's answer for uneven chunks
            sizes = self.array.read_chunk_sizes
        if not sizes:
            return None
        rows, cols = (
            max(side, default=1) if isinstance(side, Iterable) else side for side in sizes
        )
        return rows, cols

    def tile(self, least_rows: int, cells: int) -> Shape:
        cells //= self.array.dtype.itemsize
        if self.chunk is None:
            return wide_tile(self.shape, least_rows, cells)
        return chunked_tile(self.shape, self.chunk, cells)

    def read(self, window: Window) -> Job[Codes]:
        get: Job[Array]
        if hasattr(self.array, "__dask_graph__"):
            get = Job(np.asarray, (self.array[window.slices],))
        elif isinstance(self.array, np.ndarray):
            get = Job(partial(np.asarray, self.array[window.slices]))
        else:
            get = Job(partial(_stored_slice, self.array.__getitem__, window, self.name))
        return get.then(self.symbols.checked, window.top, window.left, self.name)


def _stored_slice(get: Callable[[tuple[slice, slice]], object], window: Window, name: str) -> Array:
    try:
        return np.asarray(get(window.slices))
    except (OSError, MemoryError):
        raise
    except Exception as error:  # each codec has errors of its own
        raise GridError(
            f"{name}a chunk in rows {window.top} to {window.bottom - 1}, columns {window.left} to "
            f"{window.right - 1} is damaged: {quote(str(error), 80)}"
        ) from None
