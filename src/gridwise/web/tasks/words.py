"""Words in a grid of letters."""

from typing import Any

from gridwise import words as library
from gridwise.core.limits import MAX_WEB_MATCHES
from gridwise.reading.source import Document
from gridwise.web.problems import blaming, sentences
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import SECONDS, check_sides, listed, typed, uploaded


def letters_in(
    document: Document, rules: str = "paths"
) -> tuple[list[list[str]], list[str] | None]:
    """The grid, and the words that came with it."""
    from gridwise.reading.grids import read_boggle, read_table
    from gridwise.reading.wordlists import distinct, listed_entries

    with blaming("grid"):
        table = (read_boggle if rules == "boggle" else read_table)(document)
        check_sides(len(table.cells), len(table.cells[0]) if len(table.cells) else 0)
        if (own := table.extras.get("words")) is not None:
            own = distinct(entry.word for entry in listed_entries(own))
        return table.rows(), own


def read_letters(**file: Any) -> dict[str, Any]:
    grid, own = letters_in(document := uploaded(**file))
    return {"grid": grid, "words": own, "notices": sentences(document.notices)}


def find_word(grid: Any, word: str, rules: Any, **folding: Any) -> dict[str, Any]:
    rows, _ = letters_in(typed(grid), rules)
    with blaming("word"):
        if rules in ("paths", "diagonal"):
            diagonal = rules == "diagonal"
            path = library.find_path(rows, word, diagonal=diagonal, timeout=SECONDS, **folding)
        else:
            found = library.solve(rows, [word], rules=rules, timeout=SECONDS, **folding).matches
            path = library.WordPath(found[0].cells) if found else None
    return (path or library.WordPath()).to_dict() | {"grid": rows}


def solve_grid(grid: Any, words: Any, rules: Any, **how: Any) -> dict[str, Any]:
    rows, own = letters_in(document := typed(grid), rules)
    sought = own if words is None else listed(words, "words")
    with blaming("grid"):
        is_own = words is None and own is not None
        found = library.solve(rows, sought, rules=rules, all_present=is_own, timeout=SECONDS, **how)
    data = found.to_dict()
    if len(data["words"]) > MAX_WEB_MATCHES:
        data["words"] = sorted(data["words"], key=lambda match: -len(match["path"]))[
            :MAX_WEB_MATCHES
        ]
        document.tell(f"only the longest {MAX_WEB_MATCHES:,} are listed")
    return data | {"grid": rows, "summary": found.summary(), "notices": sentences(document.notices)}


def roll_board(rows: int, cols: int, **wishes: Any) -> dict[str, Any]:
    with blaming("containing" if wishes["containing"] else "min_score"):
        progress.report("Rolling")
        return {"grid": library.make_board(rows, cols, timeout=SECONDS, **wishes)}
