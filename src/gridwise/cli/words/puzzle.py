"""gridwise words puzzle"""

import sys
import textwrap
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gridwise.cli import inputs, options, output, streams
from gridwise.cli.progress import progress
from gridwise.cli.words.making import Instructions, Look, Recipe, option, show_notices, switch
from gridwise.core import overwrites
from gridwise.core.errors import GridError
from gridwise.core.text import counted
from gridwise.reading.wordlists import WordList, clued_list
from gridwise.words.puzzle import Puzzle, make_puzzles
from gridwise.words.puzzle.formats import holds_only, json_text, saved_puzzles, text_lines
from gridwise.words.puzzle.listing import Listing, check_listing, item_lines, wants_clues
from gridwise.words.puzzle.saving import KINDS, check_kind, save_puzzles
from gridwise.words.puzzle.spelling import check_text


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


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
    title: Annotated[str | None, option("--title", "TEXT", "The heading of the page.")] = None,
    instructions: Instructions = None,
    *,
    recipe: Recipe,
    copies: Annotated[
        int | None, option("--copies", "N", "Make N different puzzles of the same words.")
    ] = None,
    look: Look,
    paper: Annotated[
        Paper, typer.Option("--paper", case_sensitive=False, help="The size of a page.")
    ] = Paper.A4,
    answers: Annotated[
        bool | None,
        typer.Option(
            "--answers/--no-answers",
            help="Mark the words, or give none away. By default a PDF has answer pages, "
            "and text has the words beside their clues.",
            show_default=False,
        ),
    ] = None,
    grid_only: Annotated[
        bool, switch("--grid-only", "Just the grid, as .svg or a .png of 300 dpi.")
    ] = False,
    as_json: options.Json = False,
    reading: inputs.WordsReading,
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
    check_kind(kind, 1 if copies is None else copies, answers, grid_only)
    texts = {
        name: check_text(options.typed_text(text), f"the {name}")
        for name, text in (("title", title), ("instructions", instructions))
        if text is not None
    }
    with inputs.open_document(file, reading, typed=False) as document:
        found = saved_puzzles(document) or clued_list(document, clues=wants_clues(look.listing))
    if out is not None:
        if kind == ".json" and isinstance(found, list) and holds_only(document.data, found):
            overwrites.allow_update(out)
        overwrites.check_output(out)
    if isinstance(found, WordList):
        found = _make(found, copies or 1, recipe)
    elif given := recipe.given() + ["--copies"] * (copies is not None):
        raise GridError(f"a saved puzzle is printed as it is, so {min(given)} cannot apply to it")
    puzzles = [replace(puzzle, **texts) for puzzle in found]  # type: ignore[arg-type]
    listing = check_listing(look.listing, puzzles)

    if out is not None:
        with progress("Drawing pages") as report:
            notices = save_puzzles(
                puzzles,
                out,
                paper=paper,
                answers=answers,
                grid_only=grid_only,
                progress=report,
                **vars(look),
            )
        show_notices(notices)
        streams.note(f"Wrote {out}")
    if as_json:
        streams.write([json_text(puzzles)])
    elif out is None and sys.stdout.isatty():
        for puzzle in puzzles:
            _print(puzzle, listing, solved=bool(answers))
    elif out is None:
        streams.write(text_lines(puzzles, listing=listing, answers=answers))


def _make(found: WordList, copies: int, recipe: Recipe) -> list[Puzzle]:
    keywords = recipe.keywords()
    with progress("Placing words") as report:
        puzzles = make_puzzles(
            found.words, copies, title=found.name, clues=found.clues, progress=report, **keywords
        )
    show_notices(notice for puzzle in puzzles for notice in puzzle.notices)
    if recipe.seed is None:
        streams.note(f"Seed {puzzles[0].seed}.")
    return puzzles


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
