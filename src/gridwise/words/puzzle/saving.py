"""Puzzles as a file of any kind."""

import os
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from gridwise.core.atomic import replacing
from gridwise.core.checks import check_callback
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_COPIES
from gridwise.core.overwrites import check_output, protecting_inputs
from gridwise.words import Puzzle
from gridwise.words.puzzle.formats import json_text, text_lines
from gridwise.words.puzzle.listing import Listing, check_listing

KINDS = (".pdf", ".html", ".png", ".svg", ".txt", ".csv", ".json")


@protecting_inputs()
def save_puzzles(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    large_print: bool = False,
    answers: bool | None = None,
    font: str | os.PathLike[str] | None = None,
    progress: Callable[[float, float], object] | None = None,
    listing: Listing | None = None,
    grid_lines: bool = False,
    grid_only: bool = False,
) -> list[str]:
    """Write one puzzle or several, atomically, as the kind of file that `path` ends in:
    .pdf, .html, .png, .svg, .txt, .csv or .json. Returns notices for the user, if there are any.

    paper: "a4" or "letter".
    answers: a PDF has answer pages unless it is False; a picture is the answer page if it is True.
        If it is False, no file has them: a .html or .json file, which must, is refused.
    font: a .ttf, .otf or .ttc file to use for all the letters that it has.
    listing: what the pupil sees: "words", "clues", "first-letters" or "none". By default, a word
        that has a clue is shown as that. A .txt or .csv file has the words beside their clues,
        unless there is a `listing` or `answers` is False.
    grid_lines: lines between the cells.
    grid_only: a picture of just the grid, in black and grey; a PNG has 300 dots an inch.
    """
    listed = list(islice(puzzles, MAX_COPIES + 1)) if isinstance(puzzles, Iterable) else [puzzles]
    if not all(isinstance(puzzle, Puzzle) for puzzle in listed):
        raise GridError(f"expected a Puzzle or a list of them, not {quote(puzzles)}")
    kind = Path(path).suffix.lower()
    check_kind(kind, len(listed), answers, grid_only)
    if not isinstance(paper, str) or paper.lower() not in ("a4", "letter"):
        raise GridError(f"paper must be a4 or letter, not {quote(paper)}")
    check_callback(progress)
    listing = check_listing(listing, listed)
    check_output(path)
    notices: list[str] = []
    if kind == ".json":
        if listing not in (None, "words"):
            notices.append("a .json file holds the words too, so that it can be read again")
        data = f"{json_text(listed)}\n".encode()
    elif kind in (".txt", ".csv"):
        lines = text_lines(listed, csv=kind == ".csv", listing=listing, answers=answers)
        text = "".join(f"{line}\n" for line in lines)
        # Without the mark, Excel takes a CSV file to be in the system's own encoding.
        data = text.encode("utf-8-sig" if kind == ".csv" and not text.isascii() else "utf-8")
    else:
        from gridwise.picture.fonts import Fonts
        from gridwise.words.puzzle.playable import page
        from gridwise.words.puzzle.worksheet import printing
        from gridwise.words.puzzle.worksheet.grid import Style

        fonts, style = Fonts(font, embedded=kind != ".png"), Style(listing, grid_lines)
        if kind == ".html":
            data = page.to_html(listed, fonts, style, large_print=large_print).encode()
        elif grid_only:
            data = printing.grid_picture(listed[0], kind, fonts, style, solved=bool(answers))
        else:
            data, notices = printing.printed(
                listed,
                kind,
                fonts,
                style,
                paper=paper.lower(),
                large_print=large_print,
                answers=answers,
                progress=progress,
            )
    with replacing(path) as stream:
        stream.write(data)
    return notices


def check_kind(kind: str, count: int, answers: bool | None, grid_only: bool) -> None:
    """Can this kind of file hold so many puzzles, and their answers if they are asked for?"""
    if kind not in KINDS:
        raise GridError(f"the file's name must end in one of {', '.join(KINDS)}")
    if not 1 <= count <= MAX_COPIES:
        raise GridError(f"a file holds from 1 to {MAX_COPIES} puzzles, not {count and 'more'}")
    if grid_only and kind not in (".png", ".svg"):
        raise GridError(Message(Option("grid_only"), " needs a .png or .svg file"))
    if count > 1 and kind in (".png", ".svg"):
        raise GridError(f"a picture holds one puzzle, not {count}: write several as .pdf")
    if answers and kind in (".txt", ".csv", ".html"):
        raise GridError("only a terminal and .pdf, .png, .svg and .json files can show the answers")
    if answers is False and kind in (".html", ".json"):
        raise GridError(
            f"a {kind} file always holds the answers: "
            "for a copy without them, write a .pdf, .png, .svg, .txt or .csv file"
        )
