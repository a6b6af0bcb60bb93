"""gridwise words book"""

from pathlib import Path
from typing import Annotated

import typer

from gridwise.cli import inputs, options, output, streams
from gridwise.cli.groups import Flag, Group
from gridwise.cli.progress import progress
from gridwise.cli.words.making import LIST_FLAG, PuzzleFlags
from gridwise.core.errors import GridError
from gridwise.core.text import counted
from gridwise.words.puzzle.collection import (
    Part,
    check_count,
    check_options_apply,
    files_of,
    parts_of,
)
from gridwise.words.puzzle.listing import wants_clues
from gridwise.words.puzzle.options import BookOptions
from gridwise.words.puzzle.puzzle import Puzzle


def command(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE_OR_FOLDER...",
            help="Word lists, folders of them, or saved JSON.",
        ),
    ],
    out: Annotated[Path, options.out_option("The .pdf file to write.")],
    cover: Annotated[
        Path | None,
        typer.Option("--cover", metavar="FILE", help="Also write the cover, as another .pdf file."),
    ] = None,
    grids: Annotated[
        Path | None,
        typer.Option(
            "--grids", metavar="FOLDER", help="Also write each grid alone, as SVG and PNG."
        ),
    ] = None,
    as_json: options.Json = False,
    *,
    layout: Annotated[
        BookOptions,
        Group(title="The book", flags={"listing": LIST_FLAG, "trim": Flag(metavar="SIZE")}),
    ],
    making: PuzzleFlags,
    reading: inputs.ThemesReading,
) -> None:
    """Make a book of word searches: its pages and its cover, ready for print on demand.

    Each file, each sheet of a workbook and each theme in a column becomes a puzzle with that title.
    If any list won't fit, all such lists are named and nothing is written. What --json prints
    can be given in place of the lists, to print the same puzzles again.

    \b
    Example:
      gridwise words book lists --title Gardens -o book.pdf --cover cover.pdf
    """
    from gridwise.words.puzzle.book.files import write_book
    from gridwise.words.puzzle.book.fitting import FitError

    output.check_target(out, (".pdf",))
    output.check_target(cover, (".pdf",), "--cover")
    parts: list[Part] = []
    for file in (file for source in sources for file in files_of(source)):
        with inputs.open_document(file, reading, typed=False) as document:
            parts += parts_of(document, clues=wants_clues(layout.listing))
        check_count(len(parts))
    check_options_apply(parts, making)
    try:
        with progress("Making the book") as report:
            book = write_book(parts, out, making, layout, cover=cover, grids=grids, progress=report)
    except FitError as error:
        for line in error.lines:
            streams.note(f"gridwise: {line}")
        raise GridError(error.summary) from None
    if making.seed is None and not all(isinstance(part, Puzzle) for part in parts):
        streams.note(f"Seed {book.seed}.")
    width, height = book.cover_size
    streams.note(
        f"{f'Wrote {cover}:' if cover else 'A cover must be'} {width:.3f} x {height:.3f} in, with "
        f"0.125 in of bleed and a spine of {book.spine:.3f} in on {layout.paper_stock} paper"
    )
    streams.note(f"Wrote {out}: {counted(len(parts), 'puzzle')} on {book.pages} pages")
    if as_json:
        streams.write([output.json_text(book.to_dict())])
