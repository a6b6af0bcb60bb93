"""Vocabulary as teachers write it: the list keeps it, and the grid holds the word alone."""

import pytest

from gridwise import words

HIDDEN = {
    "l'eau (f)": "LEAU",
    "bonito(a)": "BONITO",
    "busy/business": "BUSY",
    "accident(ally)": "ACCIDENT",
    "(to) run": "RUN",
    "el/la estudiante": "ELESTUDIANTE",
    "to go / to walk": "TOGO",
    "bueno, -a": "BUENO",
    "cheval [m]": "CHEVAL",
    "AC/DC": "ACDC",
    "(sic)": "SIC",
}


def hidden(puzzle):
    return ["".join(puzzle.grid[r][c] for r, c in answer.cells) for answer in puzzle.answers]


def filler(puzzle):
    used = {cell for answer in puzzle.answers for cell in answer.cells}
    rows = enumerate(puzzle.grid)
    return {cell for r, row in rows for c, cell in enumerate(row) if (r, c) not in used}


def test_the_list_is_as_typed_and_the_grid_holds_the_word():
    puzzle = words.make_puzzle(list(HIDDEN), case="upper", seed=1)
    assert dict(zip(puzzle.words, hidden(puzzle), strict=True)) == HIDDEN


@pytest.mark.parametrize("source", ["words", "alphabet"])
def test_filler_holds_no_marks_and_digits_only_among_numbers(source):
    size = {"rows": 15, "cols": 15, "filler": source, "seed": 1}
    mixed = words.make_puzzle(["C++", "R2-D2", "24/7", "R&B", "Area 51", "python"], **size)
    assert all(cell.isalpha() for cell in filler(mixed))
    numbers = words.make_puzzle(["1/2", "314", "2718"], **size)
    assert all(cell.isdigit() for cell in filler(numbers))


def test_the_dutch_ij_is_one_cell():
    listed = ["ijsbeer", "Dijk", "rij"]
    puzzle = words.make_puzzle(listed, language="nl", filler="alphabet", rows=20, cols=20, seed=1)
    assert [len(answer.cells) for answer in puzzle.answers] == [6, 3, 2]
    assert {"I", "J", "Ĳ"} <= filler(puzzle)
    assert len(words.solve(puzzle.grid, listed, rules="lines", ignore_case=True).matches) == 3
    assert len(words.make_puzzle(listed, seed=1).answers[0].cells) == 7
