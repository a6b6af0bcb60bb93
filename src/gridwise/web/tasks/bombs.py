"""Bomb placement."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gridwise import bombs
from gridwise.bombs.grid import blast_mask
from gridwise.bombs.pictures import blast_picture, kill_map_picture
from gridwise.bombs.single import NoPlacement
from gridwise.core.cells import Cell
from gridwise.core.grids import Codes
from gridwise.picture import browser
from gridwise.reading.source import Document
from gridwise.web.errors import errors_about, sentences
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import check_sides, typed, uploaded


def map_in(document: Document) -> Codes:
    from gridwise.bombs.formats import codes_with_extras

    with errors_about("grid"):
        codes, _ = codes_with_extras(document)
        check_sides(*codes.shape)
    return codes


def read_map(**file: Any) -> dict[str, Any]:
    codes = map_in(document := uploaded(**file))
    rows = [row.tobytes().decode() for row in codes]
    return {"grid": rows, "notices": sentences(document.notices)}


def best_bomb(grid: Any, radius: int | None) -> dict[str, Any]:
    codes = map_in(typed(grid))
    found = bombs.best(codes, radius=radius)
    data = _described(found or NoPlacement(), codes, [found.cell] if found else [], radius)
    return data | {
        "kill_map": bombs.kill_map(codes, radius=radius).tolist(),
        "picture": browser.to_dict(kill_map_picture(codes, found.cell if found else None, radius)),
    }


def plan_bombs(grid: Any, radius: int | None, count: int | None, timeout: float) -> dict[str, Any]:
    codes = map_in(typed(grid))
    how: dict[str, Any] = {"radius": radius, "timeout": timeout}
    how["progress"] = lambda so_far: progress.report(f"So far, {so_far.summary()}")
    found = bombs.plan_all(codes, **how) if count is None else bombs.plan(codes, count, **how)
    picture = browser.to_dict(blast_picture(codes, found.cells, radius))
    return _described(found, codes, found.cells, radius) | {"picture": picture}


def _described(
    found: Any, codes: Codes, cells: Sequence[Cell], radius: int | None
) -> dict[str, Any]:
    blast = np.argwhere(blast_mask(codes, cells, radius)).tolist()
    return {**found.to_dict(), "summary": found.summary(), "blast": blast}
