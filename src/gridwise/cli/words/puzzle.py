"""gridwise words puzzle"""

import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from gridwise.cli import inputs, options, output, streams
from gridwise.cli.groups import Group
from gridwise.cli.progress import progress
from gridwise.cli.words.making import LIST_FLAG, PuzzleFlags
from gridwise.core import overwrites
from gridwise.core.text import counted
from gridwise.words.puzzle.collection import sheet_parts, sheet_puzzles
from gridwise.words.puzzle.formats import holds_only, json_text, text_lines
from gridwise.words.puzzle.listing import check_listing, item_lines, wants_clues
from gridwise.words.puzzle.options import Listing, SheetOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.saving import KINDS, check_kind, write_puzzles


def command(
    file: Annotated[
        str,
        typer.Argument(
            metavar="WORDS_FILE", help="A word list, - for standard input, or a saved puzzle."
        ),
    ],
    out: Annotated[
        Path | None,
        options.out_option("Write a .pdf, .html, .png, .svg, .txt, .csv or .json file."),
    ] = None,
    title: Annotated[
        str | None, typer.Option("--title", metavar="TEXT", help="The heading of the page.")
    ] = None,
    copies: Annotated[
        int, typer.Option("--copies", metavar="N", help="Make N different puzzles of the words.")
    ] = 1,
    as_json: options.Json = False,
    *,
    making: PuzzleFlags,
    sheet: Annotated[SheetOptions, Group(title="The page", flags={"listing": LIST_FLAG})],
    reading: inputs.ThemesReading,
) -> None:
    """Make a word-search puzzle to print or to play in a browser.

    Every word is placed and can be found just once, and the filler spells nothing rude. Clues come
    from a second column, or from lines such as "cat: It purrs". Without --rows and --cols the grid
    is a snug fit. A puzzle saved as .json can be given in place of the words, to print it again.

    \b
    Example:
      gridwise words puzzle words.txt --title Animals -o sheet.pdf
    """
    output.check_name(out, KINDS)
    printed = ".pdf" if sys.stdout.isatty() else ".txt"  # a terminal shows all that a PDF does
    kind = out.suffix.lower() if out else ".json" if as_json else printed
    check_kind(kind, copies, sheet)
    with inputs.open_document(file, reading, typed=False) as document:
        parts = sheet_parts(document, clues=wants_clues(sheet.listing))
    saved = [part for part in parts if isinstance(part, Puzzle)]
    if out is not None:
        if kind == ".json" and saved and holds_only(document.data, saved):
            overwrites.allow_update(out)
        overwrites.check_output(out)
    title = title and options.typed_text(title)
    with progress("Placing words") as report:
        puzzles = sheet_puzzles(parts, making, title=title, copies=copies, progress=report)
    if not saved and making.seed is None:
        streams.note(f"Seed {puzzles[0].seed}.")
    check_listing(sheet.listing, puzzles)

    if out is not None:
        with progress("Drawing pages") as report:
            write_puzzles(puzzles, out, sheet, progress=report)
        streams.note(f"Wrote {out}")
    if as_json:
        streams.write([json_text(puzzles)])
    elif out is None and sys.stdout.isatty():
        for puzzle in puzzles:
            _print(puzzle, sheet.listing, solved=bool(sheet.answers))
    elif out is None:
        streams.write(text_lines(puzzles, listing=sheet.listing, answers=sheet.answers))


def _print(puzzle: Puzzle, listing: Listing | None, *, solved: bool) -> None:
    from gridwise.words.pictures import words_picture

    paths = [answer.cells for answer in puzzle.answers if solved]
    streams.write(filter(None, (puzzle.title, puzzle.instructions)))
    output.print_picture(words_picture(puzzle.grid, paths))
    lines = item_lines(puzzle, listing, solved=solved)
    if lines == puzzle.words or not lines:
        words = ", ".join(lines) or len(puzzle.words)
        lines = textwrap.wrap(f"Words: {words}", 78, break_on_hyphens=False)
    streams.write(lines)
    if puzzle.message:
        count = counted(len(puzzle.message_cells), "unused letter")
        streams.write([f"Message: {puzzle.message if solved else f'the first {count}'}"])
