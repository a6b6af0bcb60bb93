"""Grids larger than memory, a tile at a time, on this machine's cores or on a Dask cluster."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gridwise.large.bombs import best
    from gridwise.large.fields import write_zarr
    from gridwise.large.words import find_lines, find_path, solve_lines
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {"best": "bombs", "write_zarr": "fields"}
        | dict.fromkeys(["find_lines", "find_path", "solve_lines"], "words"),
    )

__all__ = ["best", "find_lines", "find_path", "solve_lines", "write_zarr"]
