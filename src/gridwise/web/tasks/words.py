"""Words in a grid of letters."""

from typing import Any

from gridwise.core.notices import collect_notices
from gridwise.picture import browser
from gridwise.reading.source import Document
from gridwise.web.errors import errors_about, sentences
from gridwise.web.limits import MAX_WEB_MATCHES
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import SECONDS, check_sides, listed, typed, uploaded
from gridwise.words.boards.make import scored_board
from gridwise.words.pictures import words_picture
from gridwise.words.questions import Question, read_question
from gridwise.words.rules import Rules

BOGGLE_SIDE = 6
"""The largest board that is sold."""
SHORTEST_ENGLISH = 3


def question_in(document: Document, rules: Rules | None = None) -> Question:
    with errors_about("grid"):
        question = read_question(document, boggle=rules == "boggle")
        grid = question.grid
        check_sides(len(grid), len(grid[0]) if len(grid) else 0)
        return question


def letters_in(document: Document) -> tuple[list[list[str]], list[str] | None]:
    """The grid, and the words that came with it."""
    question = question_in(document)
    return question.rows(), question.words


def read_letters(**file: Any) -> dict[str, Any]:
    question = question_in(document := uploaded(**file))
    data = {"grid": question.rows(), "words": question.words, "rules": question.rules}
    return data | {"notices": sentences(document.notices)}


def find_word(grid: Any, word: str, rules: Rules | None, **folding: Any) -> dict[str, Any]:
    question = question_in(typed(grid), rules)
    with errors_about("word"):
        finding = question.find(word, rules=rules, timeout=SECONDS, **folding)
    return finding.to_dict() | {"grid": question.rows()}


def solve_grid(
    grid: Any, words: Any, rules: Rules | None, by_size: bool, min_length: int | None, **how: Any
) -> dict[str, Any]:
    question = question_in(document := typed(grid), rules)
    sought = None if words is None else listed(words, "words")
    has_list = sought is not None or question.words is not None
    if min_length is None:
        min_length = 1 if has_list else SHORTEST_ENGLISH
    if by_size and not (rules or has_list or question.rules):
        question = question_in(document := typed(grid), "boggle")
        rows = question.rows()
        rules = "boggle" if max(len(rows), *map(len, rows), 0) <= BOGGLE_SIDE else "lines"
    with errors_about("grid"), collect_notices() as skipped:
        found = question.solve(sought, rules=rules, min_length=min_length, timeout=SECONDS, **how)
    data = found.to_dict()
    if len(data["words"]) > MAX_WEB_MATCHES:
        data["words"] = sorted(data["words"], key=lambda match: -len(match["path"]))[
            :MAX_WEB_MATCHES
        ]
        document.tell(f"only the longest {MAX_WEB_MATCHES:,} are listed")
    notices = sentences([*document.notices, *skipped])
    data |= {"grid": question.rows(), "picture": browser.to_dict(words_picture(question.rows()))}
    return data | {"summary": found.summary(), "notices": notices}


def roll_board(rows: int, cols: int, **wishes: Any) -> dict[str, Any]:
    with errors_about("containing" if wishes["containing"] else "min_score"):
        progress.report("Rolling")
        return scored_board(rows, cols, timeout=SECONDS, **wishes).to_dict()
