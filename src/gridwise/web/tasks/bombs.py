"""Bomb placement."""

from collections.abc import Sequence

import numpy as np
from typing_extensions import TypedDict

from gridwise import bombs
from gridwise.bombs.grid import blast_mask
from gridwise.bombs.json_types import PlacementJson, PlanJson
from gridwise.bombs.pictures import blast_picture, kill_map_picture
from gridwise.bombs.single import NoPlacement
from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell, json_cells
from gridwise.core.checks import check_cell
from gridwise.core.grids import ascii_rows
from gridwise.core.types import JsonCell, JsonObject
from gridwise.formats.source import Document
from gridwise.picture import browser
from gridwise.web.errors import errors_about
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import GridInput, check_has_cells, check_sides, typed


class Blast(TypedDict):
    summary: str
    blast: list[JsonCell]
    picture: JsonObject


class BestAnswer(PlacementJson, Blast):
    """`blast` has the cells that are reached. `cell` is null if no cell is empty."""

    kill_map: list[list[int]]


class PlanAnswer(PlanJson, Blast):
    """`blast` has the cells that are reached. With no `count`, it lists the `unreachable`."""


def map_in(document: Document) -> Codes:
    from gridwise.bombs.formats import read_bomb_file

    with errors_about("grid"):
        codes = read_bomb_file(document).codes
        check_sides(*codes.shape)
    return codes


def read_map(document: Document) -> dict[str, list[str]]:
    rows = ascii_rows(map_in(document))
    check_has_cells(rows)
    return {"grid": rows}


def best_bomb(grid: GridInput, radius: int | None) -> BestAnswer:
    codes = map_in(typed(grid))
    found = bombs.best(codes, radius=radius)
    result = found or NoPlacement()
    return {
        **result.to_dict(),
        "summary": result.summary(),
        "blast": _blast(codes, [found.cell] if found else [], radius),
        "kill_map": bombs.kill_map(codes, radius=radius).tolist(),
        "picture": browser.to_dict(kill_map_picture(codes, found.cell if found else None, radius)),
    }


def plan_bombs(
    grid: GridInput, radius: int | None, count: int | None, timeout: float
) -> PlanAnswer:
    def report(so_far: bombs.Plan | bombs.Clearing) -> None:
        """A page keeps this plan if the search is cancelled. A picture would slow the search."""
        summary = so_far.summary()
        shown = {"cells": json_cells(so_far.cells), "kills": so_far.kills, "summary": summary}
        progress.report(f"So far, {summary}", so_far=shown)

    codes = map_in(typed(grid))
    found = (
        bombs.plan_all(codes, radius=radius, timeout=timeout, progress=report)
        if count is None
        else bombs.plan(codes, count, radius=radius, timeout=timeout, progress=report)
    )
    return {
        **found.to_dict(),
        "summary": found.summary(),
        "blast": _blast(codes, found.cells, radius),
        "picture": browser.to_dict(blast_picture(codes, found.cells, radius)),
    }


def draw_plan(grid: GridInput, radius: int | None, cells: list[Cell]) -> JsonObject:
    codes = map_in(typed(grid))
    rows, cols = codes.shape
    with errors_about("cells"):
        placed = [check_cell(cell, (rows, cols)) for cell in cells]
    return {"picture": browser.to_dict(blast_picture(codes, placed, radius))}


def _blast(codes: Codes, cells: Sequence[Cell], radius: int | None) -> list[JsonCell]:
    reached: list[JsonCell] = np.argwhere(blast_mask(codes, cells, radius)).tolist()
    return reached
