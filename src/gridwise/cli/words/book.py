"""gridwise words book"""

import json
from pathlib import Path
from typing import Annotated

import typer

from gridwise.cli import inputs, options, output, streams
from gridwise.cli.progress import progress
from gridwise.cli.words.making import Instructions, Look, Recipe, option, show_notices, switch
from gridwise.core.errors import GridError
from gridwise.core.text import counted
from gridwise.words.puzzle.collection import Part, check_count, files_of, parts_of
from gridwise.words.puzzle.listing import wants_clues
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
    trim: Annotated[
        str, option("--trim", "SIZE", "7x10, 8.5x11 or any WxH in inches; 152x229mm; A4 or A5.")
    ] = "6x9",
    title: Annotated[str, option("--title", "TEXT", "For the title page.")] = "",
    subtitle: Annotated[str, option("--subtitle", "TEXT", "For the title page.")] = "",
    author: Annotated[str, option("--author", "TEXT", "For the title page.")] = "",
    copyright: Annotated[str, option("--copyright", "TEXT", "For the foot of page 2.")] = "",
    contents: Annotated[bool, switch("--contents", "Add a table of contents.")] = False,
    solutions: Annotated[
        int | None,
        option("--solutions", "N", "To a page: 6 (default), 4 (in large print), 2 or 1; or 0."),
    ] = None,
    grids: Annotated[
        Path | None, option("--grids", "FOLDER", "Also write each grid alone, as SVG and PNG.")
    ] = None,
    instructions: Instructions = None,
    *,
    look: Look,
    recipe: Recipe,
    as_json: options.Json = False,
    reading: inputs.WordsReading,
) -> None:
    """Make a book of word searches: one PDF, ready for print on demand.

    Each file, each sheet of a workbook and each theme in a column becomes a puzzle with that title.
    If any list won't fit, all such lists are named and nothing is written. What --json prints
    can be given in place of the lists, to print the same puzzles again.

    \b
    Example:
      gridwise words book lists --title "Garden Words" --contents -o book.pdf
    """
    from gridwise.words.puzzle.book.files import Misfits, save_book

    output.check_target(out, (".pdf",))
    notices: list[str] = []
    parts: list[Part] = []
    for file in (file for source in sources for file in files_of(source, notices)):
        with inputs.open_document(file, reading, typed=False) as document:
            parts += parts_of(document, clues=wants_clues(look.listing))
        check_count(len(parts))
    has_lists = not all(isinstance(part, Puzzle) for part in parts)
    if not has_lists and (given := recipe.given()):
        raise GridError(f"saved puzzles are printed as they are, so {min(given)} cannot apply")
    texts = {"title": title, "subtitle": subtitle, "author": author, "copyright": copyright}
    texts["instructions"] = instructions or ""
    keywords = recipe.keywords() | vars(look)
    keywords |= {name: options.typed_text(text) for name, text in texts.items()}
    keywords |= {"trim": trim, "contents": contents, "solutions": solutions, "grids": grids}
    try:
        with progress("Making the book") as report:
            book = save_book(parts, out, progress=report, **keywords)
    except Misfits as misfits:
        for line in misfits.lines:
            streams.note(f"gridwise: {line}")
        raise GridError(misfits.summary) from None
    show_notices([*notices, *book.notices])
    if has_lists and recipe.seed is None:
        streams.note(f"Seed {book.seed}.")
    streams.note(f"Wrote {out}: {counted(len(parts), 'puzzle')} on {book.pages} pages")
    if as_json:
        streams.write([json.dumps(book.to_dict())])
