"""Writes a whole LazyField to Zarr, one task for each chunk."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from gridwise.core.atomic import draft_beside, move
from gridwise.core.checks import check_area
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_CHUNKS, MAX_WRITTEN_CELLS
from gridwise.core.overwrites import check_output
from gridwise.core.types import FilePath, Progress
from gridwise.large.engine import require
from gridwise.large.running import Job, Run
from gridwise.large.tiles import Shape, Tiling, Window, check_tile, wide_tile
from gridwise.mines.lazy import LazyField

FORMAT = "gridwise-minefield"
VERSION = 1
UNWRITTEN = 255
"""What a chunk that has gone missing reads as: never a number or a mine."""
CHUNK_SIDE = 2048


def write_zarr(
    field: LazyField,
    path: FilePath,
    *,
    tile: int | Shape | None = None,
    progress: Progress | None = None,
) -> None:
    """Write every cell of a `LazyField`, as in `Field.cells`, to a Zarr array.

    The folder appears atomically. It replaces a field that was written there before, but nothing
    else. On a cluster, all workers must see it at the same path.

    Args:
        field: The field to write.
        path: The folder of the array.
        tile: The size of a chunk, which one task writes: a side, or (rows, cols).
        progress: A function that gets the chunks done and their total.
    """
    if not isinstance(field, LazyField):
        raise GridError(f"expected a LazyField, not {quote(field)}")
    rows, cols = field.shape
    check_area(rows, cols, MAX_WRITTEN_CELLS)
    if tile is None:
        tile = wide_tile(field.shape, CHUNK_SIDE, CHUNK_SIDE**2)
    tiling = Tiling(field.shape, check_tile(tile, field.shape))
    if tiling.total > MAX_CHUNKS:
        raise GridError(f"{tiling.total:,} chunks are past the limit of {MAX_CHUNKS:,}")
    zarr = require("zarr")
    with _replacing_folder(Path(path)) as draft:
        array = zarr.create_array(
            draft, shape=field.shape, chunks=tiling.tile, dtype="uint8", fill_value=UNWRITTEN
        )
        # Until the metadata is put back, even the draft of a killed run opens as nothing.
        (draft / "zarr.json").unlink()
        with Run() as run:
            jobs = (Job(partial(_write, field, array, draft, core)) for core in tiling.windows())
            for done, _ in enumerate(run.results(jobs), 1):
                if progress is not None:
                    progress(done, tiling.total)
        array.update_attributes(
            {"format": FORMAT, "version": VERSION, "mines": field.count, "seed": field.seed}
        )


def _write(field: LazyField, array: Any, draft: Path, core: Window) -> None:
    """A tile is exactly one chunk, so no two tasks share a file, and a task may be run again."""
    cells = field.window(core.top, core.left, *core.shape)
    if not draft.is_dir():
        raise GridError(f"a worker can't find {draft.parent}: all must see it at that path")
    array[core.slices] = cells


@contextmanager
def _replacing_folder(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, "No such folder", str(path.parent))
    _check_replaceable(path)
    draft = draft_beside(target)
    old = draft.with_suffix(".old")
    try:
        draft.mkdir()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        yield draft
        _check_replaceable(path)
        if target.exists():
            move(target, old)
        move(draft, target)
    finally:
        if old.exists() and not target.exists():
            move(old, target)
        for leftover in (draft, old):
            shutil.rmtree(leftover, ignore_errors=True)


def _check_replaceable(path: Path) -> None:
    import json

    check_output(path)
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    try:
        ours = json.loads((path / "zarr.json").read_bytes())["attributes"]["format"] == FORMAT
    except (OSError, ValueError, LookupError, TypeError):
        ours = False
    if not ours or not {entry.name for entry in path.iterdir()} <= {"zarr.json", "c", ".DS_Store"}:
        raise GridError(f"{path} is not just a field that gridwise wrote, so it is left alone")
