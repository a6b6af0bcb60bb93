"""Words in a grid of letters."""

from base64 import b64encode
from typing import Unpack

from typing_extensions import TypedDict

from gridwise.core.notices import collect_notices, notify
from gridwise.core.types import JsonCell, JsonObject
from gridwise.formats.source import Document
from gridwise.picture import browser
from gridwise.web.errors import errors_about
from gridwise.web.limits import MAX_WEB_MATCHES
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import (
    SECONDS,
    GridInput,
    check_has_cells,
    check_sides,
    listed,
    typed,
)
from gridwise.words.boards.make import board_size, scored_board
from gridwise.words.folding import Matching
from gridwise.words.json_types import ScoredBoardJson, SolutionJson, WordPathJson
from gridwise.words.pictures import words_picture
from gridwise.words.questions import Question, read_question
from gridwise.words.rules import Rules, rules_by_size

SHORTEST_ENGLISH = 3


class Doubt(TypedDict):
    cell: JsonCell
    letter: str
    picture: str
    """The cell as the user's picture shows it, as a data URL."""


class LettersAnswer(TypedDict):
    grid: list[list[str]]
    words: list[str] | None
    rules: Rules | None
    doubts: list[Doubt]


class FindAnswer(WordPathJson):
    grid: list[list[str]]


class SolveAnswer(SolutionJson):
    grid: list[list[str]]
    summary: str
    picture: JsonObject


def question_in(document: Document, rules: Rules | None = None) -> Question:
    with errors_about("grid"):
        question = read_question(document, boggle=rules == "boggle")
        grid = question.grid
        check_sides(len(grid), len(grid[0]) if len(grid) else 0)
    return question


def read_letters(document: Document) -> LettersAnswer:
    question = question_in(document)
    check_has_cells(question.rows())
    rows, close_ups = question.rows(), question.scan._close_ups() if question.scan else {}
    doubts: list[Doubt] = [
        {
            "cell": [row, col],
            "letter": rows[row][col],
            "picture": "data:image/jpeg;base64," + b64encode(jpeg).decode(),
        }
        for (row, col), jpeg in close_ups.items()
    ]
    return {"grid": rows, "words": question.words, "rules": question.rules, "doubts": doubts}


def find_word(
    grid: GridInput, word: str, rules: Rules | None, **matching: Unpack[Matching]
) -> FindAnswer:
    question = question_in(typed(grid), rules)
    with errors_about("word"):
        finding = question.find(word, rules=rules, timeout=SECONDS, **matching)
    return {**finding.path.to_dict(), "grid": question.rows()}


def solve_grid(
    grid: GridInput,
    words: str | list[str] | None,
    rules: Rules | None,
    by_size: bool,
    min_length: int | None,
    all_present: bool,
    **matching: Unpack[Matching],
) -> SolveAnswer:
    by_size = by_size and rules is None and words is None and _is_only_letters(grid)
    question = question_in(typed(grid), "boggle" if by_size else rules)
    rows = question.rows()
    if by_size:
        rules = rules_by_size(len(rows), max(map(len, rows), default=0))
    if min_length is None:
        min_length = SHORTEST_ENGLISH if words is None and question.words is None else 1
    with errors_about("grid"):
        found = question.solve(
            None if words is None else listed(words, "words"),
            rules=rules,
            min_length=min_length,
            all_present=all_present,
            timeout=SECONDS,
            **matching,
        )
    data = found.to_dict()
    if len(data["words"]) > MAX_WEB_MATCHES:
        data["words"].sort(key=lambda match: -len(match["path"]))
        del data["words"][MAX_WEB_MATCHES:]
        notify(f"only the longest {MAX_WEB_MATCHES:,} are listed")
    picture = browser.to_dict(words_picture(rows))
    return {**data, "grid": rows, "summary": found.summary(), "picture": picture}


def _is_only_letters(grid: GridInput) -> bool:
    """Did neither words nor rules come with it?"""
    with collect_notices():  # it is read again, perhaps in another way
        question = question_in(typed(grid))
    return question.words is None and question.rules is None


def roll_board(
    rows: int | None,
    cols: int | None,
    seed: int | None,
    min_score: int | None,
    containing: list[str],
) -> ScoredBoardJson:
    progress.report("Rolling")
    size = board_size(rows, cols)
    with errors_about("containing" if containing else "min_score"):
        return scored_board(
            *size, seed=seed, min_score=min_score, containing=containing, timeout=SECONDS
        ).to_dict()
