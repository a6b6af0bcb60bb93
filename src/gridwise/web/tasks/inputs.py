"""A request's values as documents. None of them is ever taken for a path."""

import json
from collections.abc import Sequence, Sized
from dataclasses import replace
from typing import TypeAlias

from gridwise.core.errors import GridError
from gridwise.formats.options import DETECT, ReadOptions
from gridwise.formats.questions import Ambiguous
from gridwise.formats.source import Document
from gridwise.web.errors import RequestError, errors_about
from gridwise.web.limits import MAX_WEB_SECONDS, MAX_WEB_SIDE

GridInput: TypeAlias = str | list[list[str]]
"""Text in any format that gridwise reads, or rows of cells."""

SECONDS = MAX_WEB_SECONDS * 2 / 3
"""For a search, so that it gives up in its own words before its process is stopped."""

_EVERY_CELL = ReadOptions(header=False, column="all")


def typed(value: GridInput | list[str], options: ReadOptions = DETECT) -> Document:
    if isinstance(value, str):
        return Document.of_text(value.encode(errors="replace").decode() + "\n", options)
    return Document.of_text(json.dumps(value), replace(options, format="json"))


def listed(value: str | list[str], field: str) -> list[str]:
    """Words to look for or to avoid. There, whatever may be a word can safely count as one."""
    from gridwise.formats.lists.reading import read_lists

    with errors_about(field):
        try:
            return read_lists(typed(value), clues=False)[0].words
        except Ambiguous as question:
            if not question.choices[0].options.keys() & {"header", "column"}:
                raise
            return read_lists(typed(value, _EVERY_CELL), clues=False)[0].words


def check_has_cells(rows: Sequence[Sized]) -> None:
    """A file with no cells must not take the place of the grid on a screen."""
    if not any(map(len, rows)):
        raise RequestError(422, "This grid has no cells.", "file")


def check_sides(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_WEB_SIDE:
        raise GridError(
            f"this grid is {rows:,}x{cols:,}, and the web app takes {MAX_WEB_SIDE} cells a side: "
            "the gridwise command takes far more"
        )
