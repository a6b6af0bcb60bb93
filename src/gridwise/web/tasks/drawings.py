"""Still pictures of an input and its answers. case-drawing.js shows them."""

import reprlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gridwise.core.cells import Cell, cell_name
from gridwise.core.grids import mask_of
from gridwise.core.text import counted, printable
from gridwise.core.types import JsonObject
from gridwise.picture import browser
from gridwise.picture.colours import GREEN, INK, PAPER, RED, RING
from gridwise.picture.description import Look, Picture
from gridwise.problems import Problem
from gridwise.problems.grids import Board, cells_of, shape_of
from gridwise.problems.inputs import Case
from gridwise.problems.signature import Type

_SHORT = reprlib.Repr()
_SHORT.maxlist, _SHORT.maxdict, _SHORT.maxstring = 40, 40, 120


def drawn_example(problem: Problem, case: Case) -> JsonObject:
    """The input, and its right answer."""
    title = "One answer" if problem.draws else "Answer"
    return _drawing(problem, case, {title: problem.expected(case)})


def drawn_result(
    problem: Problem, case: Case, expected: object, got: object, *, has_answer: bool = True
) -> JsonObject:
    """The input, and what was expected beside what a solution gave, if it gave anything."""
    answers = {"Expected": expected, "Got": got} if has_answer else {"Expected": expected}
    return _drawing(problem, case, answers)


def _drawing(problem: Problem, case: Case, answers: dict[str, object]) -> JsonObject:
    grid, boards = problem.grid(case), []
    if grid:
        cells, meaning = problem.marked(case)
        picture = replace(problem.picture(grid), rings=cells)
        if cells:
            ring = Look(PAPER, text=" ", outline=RING)
            picture = replace(
                picture, looks=[*picture.looks, ring], keys=[*picture.keys, (ring, meaning)]
            )
        boards.append(_board("Input", picture, cells))
    grids = {
        title: rows for title, each in answers.items() if (rows := problem.answer_grid(case, each))
    }
    differing, note = _differences(*grids.values()) if len(grids) == 2 else ([], "")
    for title, rows in grids.items():
        mark = partial(_differing, RED if title == "Got" else GREEN)
        picture = problem.picture(rows).restyled(mask_of(differing, shape_of(rows)), mark)
        boards.append(_board(title, picture, differing))
    return {
        "values": [[name, _text(value)] for name, value in case.items() if value is not grid],
        "boards": boards,
        "answers": [
            [title, _text(_as_python(problem, answer))]
            for title, answer in answers.items()
            if title not in grids or not problem.signature.returns.is_grid
        ],
        "note": note,
    }


def _differences(expected: Board, got: Board) -> tuple[list[Cell], str]:
    if shape_of(expected) != shape_of(got):
        return [], "Expected is {}x{}, and got is {}x{}.".format(
            *shape_of(expected), *shape_of(got)
        )
    cells = [(row, col) for row, col in cells_of(got) if got[row][col] != expected[row][col]]
    if not cells:
        return [], ""
    row, col = cells[0]
    first = f"{cell_name(cells[0])} should be {_text(expected[row][col])}"
    marked = f"In red: {counted(len(cells), 'wrong cell')}"
    return cells, f"{marked}. {first}, not {_text(got[row][col])}."


def _differing(fill: str, look: Look) -> Look:
    return look._replace(
        fill=fill, ink=PAPER, icon=None, raised=False, description=f"{look.description}, differs"
    )


def _board(title: str, picture: Picture, marked: Sequence[Cell]) -> JsonObject:
    focus = list(marked[0]) if marked else None
    looks = [_lettered(look) for look in picture.looks]
    keys = [(_lettered(look), meaning) for look, meaning in picture.keys if look in picture.looks]
    drawn = browser.to_dict(replace(picture, looks=looks, keys=keys))
    return {"title": title, "picture": drawn, "focus": focus}


def _lettered(look: Look) -> Look:
    """A statement speaks of the symbols, so no icon stands in for one."""
    return look._replace(icon=None, ink=INK) if look.icon else look


def _as_python(problem: Problem, answer: object) -> object:
    """JSON has no tuples, so a dict by cell has become a list."""
    if problem.signature.returns is not Type.CELL_MAP or not isinstance(answer, list):
        return answer
    try:
        return {(row, col): value for row, col, value in answer}
    except (TypeError, ValueError):
        return answer


def _text(value: object) -> str:
    return printable(_SHORT.repr(value))
