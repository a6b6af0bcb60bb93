"""Puzzles as a file of any kind."""

import os
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Unpack, get_args

from gridwise.core.atomic import kind_of, writing_to
from gridwise.core.checks import check_callback
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_COPIES
from gridwise.core.notices import collect_notices, notify
from gridwise.core.options import lists_options
from gridwise.core.overwrites import check_output, protecting_inputs
from gridwise.core.types import Progress, Target
from gridwise.words.puzzle.formats import json_text, text_lines
from gridwise.words.puzzle.listing import check_listing
from gridwise.words.puzzle.options import Format, Paper, SheetKeywords, SheetOptions
from gridwise.words.puzzle.puzzle import Puzzle

KINDS = tuple(f".{name}" for name in get_args(Format))


@lists_options(SheetOptions)
def save_puzzles(
    puzzles: Puzzle | Iterable[Puzzle],
    path: Target,
    *,
    format: Format | None = None,
    progress: Progress | None = None,
    **options: Unpack[SheetKeywords],
) -> list[str]:
    """Write one puzzle or several: to print, to play in a browser, or to keep.

    Args:
        puzzles: A puzzle, or several for a class.
        path: A path that ends in .pdf, .html, .png, .svg, .txt, .csv or .json, which is replaced
            atomically; or a binary file that is open for writing.
        format: One of those extensions, without its dot. By default the name's extension says
            which, and an open file with neither gets PDF.
        progress: Called as `progress(done, total)` after each page of a PDF.
        **options

    Returns:
        The notices, such as that a list needs a page of its own. Each is also a `gridwise.Notice`
        warning.
    """
    listed = list(islice(puzzles, MAX_COPIES + 1)) if isinstance(puzzles, Iterable) else [puzzles]
    if not all(isinstance(puzzle, Puzzle) for puzzle in listed):
        raise GridError(f"expected a Puzzle or a list of them, not {quote(puzzles)}")
    return write_puzzles(listed, path, SheetOptions(**options), format=format, progress=progress)


@protecting_inputs()
def write_puzzles(
    puzzles: Sequence[Puzzle],
    target: Target,
    options: SheetOptions,
    *,
    format: Format | None = None,
    progress: Progress | None = None,
) -> list[str]:
    """`save_puzzles`, with its options in their group."""
    kind = kind_of(target, format, get_args(Format))
    check_kind(kind, len(puzzles), options)
    if not isinstance(options.paper, str) or options.paper.lower() not in get_args(Paper):
        raise GridError(f"paper must be a4 or letter, not {quote(options.paper)}")
    check_callback(progress)
    check_listing(options.listing, puzzles)
    if isinstance(target, str | os.PathLike):
        check_output(target)
    with collect_notices() as notices:
        data = _contents(puzzles, kind, options, progress)
    with writing_to(target) as stream:
        stream.write(data)
    for notice in notices:
        notify(notice)
    return notices


def _contents(
    puzzles: Sequence[Puzzle], kind: str, options: SheetOptions, progress: Progress | None
) -> bytes:
    if kind == ".json":
        if options.listing not in (None, "words"):
            notify("a .json file holds the words too, so that it can be read again")
        return f"{json_text(puzzles)}\n".encode()
    if kind in (".txt", ".csv"):
        is_csv = kind == ".csv"
        lines = text_lines(puzzles, csv=is_csv, listing=options.listing, answers=options.answers)
        text = "".join(f"{line}\n" for line in lines)
        # Without the mark, Excel takes a CSV file to be in the system's own encoding.
        return text.encode("utf-8-sig" if is_csv and not text.isascii() else "utf-8")
    if kind == ".html":
        from gridwise.words.puzzle.playable.page import to_html

        return to_html(puzzles, options).encode()
    from gridwise.words.puzzle.worksheet.printing import printed

    return printed(puzzles, kind, options, progress)


def check_kind(kind: str, count: int, options: SheetOptions) -> None:
    """Can this kind of file hold so many puzzles, and their answers if they are asked for?"""
    if not 1 <= count <= MAX_COPIES:
        raise GridError(f"a file holds from 1 to {MAX_COPIES} puzzles, not {count and 'more'}")
    if options.grid_only and kind not in (".png", ".svg"):
        raise GridError(Message(Option("grid_only"), " needs a .png or .svg file"))
    if count > 1 and kind in (".png", ".svg"):
        raise GridError(f"a picture holds one puzzle, not {count}: write several as .pdf")
    if options.answers and kind in (".txt", ".csv", ".html"):
        raise GridError("only a terminal and .pdf, .png, .svg and .json files can show the answers")
    if options.answers is False and kind in (".html", ".json"):
        raise GridError(
            f"a {kind} file always holds the answers: "
            "for a copy without them, write a .pdf, .png, .svg, .txt or .csv file"
        )
