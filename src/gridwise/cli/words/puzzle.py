"""gridwise words puzzle"""

import dataclasses
import sys
import textwrap
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from gridwise.cli import inputs, options, output, streams
from gridwise.cli.progress import progress
from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_NOTICES
from gridwise.draw.worksheet.files import KINDS, check_kind, save_puzzles
from gridwise.reading.wordlists import word_list
from gridwise.words.puzzle import Puzzle, make_puzzles
from gridwise.words.puzzle.formats import json_text, saved_puzzles, text_lines
from gridwise.words.puzzle.spelling import Case, check_text


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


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
    title: Annotated[str | None, _option("--title", "TEXT", "The heading of the page.")] = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    difficulty: Annotated[
        str | None,
        _option(
            "--difficulty", "LEVEL", "easy (right and down), medium, or hard (all 8; default)."
        ),
    ] = None,
    directions: Annotated[
        str | None, _option("--directions", "LIST", "Your own choice, such as right,down,up-left.")
    ] = None,
    shape: Annotated[
        str | None, _option("--shape", "NAME", "circle, diamond, heart, star or triangle.")
    ] = None,
    mask: Annotated[
        Path | None, _option("--mask", "FILE", "Your own shape: a picture, or text of # and dots.")
    ] = None,
    message: Annotated[
        str | None, _option("--message", "TEXT", "Hide it in the first unused cells.")
    ] = None,
    lowercase: Annotated[bool, typer.Option("--lowercase", help="Use small letters.")] = False,
    language: Annotated[
        str | None, _option("--language", "CODE", "Such as tr: for capitals, and for the headings.")
    ] = None,
    avoid: Annotated[
        list[str] | None, _option("--avoid", "FILE", "More words that the filler must not spell.")
    ] = None,
    copies: Annotated[
        int | None, _option("--copies", "N", "Make N different puzzles of the same words.")
    ] = None,
    seed: options.Seed = None,
    paper: Annotated[
        Paper, typer.Option("--paper", case_sensitive=False, help="The size of a page.")
    ] = Paper.A4,
    large_print: Annotated[bool, typer.Option("--large-print", help="Use large type.")] = False,
    answers: Annotated[
        bool | None,
        typer.Option(
            "--answers/--no-answers",
            help="Ring the words. By default only a PDF does, on its last pages.",
            show_default=False,
        ),
    ] = None,
    font: Annotated[
        Path | None, _option("--font", "FILE", "A .ttf, .otf or .ttc font to use first.")
    ] = None,
    as_json: options.Json = False,
    *,
    reading: inputs.WordsReading,
) -> None:
    """Make a word-search puzzle to print or to play in a browser.

    Every word is placed and can be found just once, and the filler spells nothing rude. Without
    --rows and --cols the grid is a snug fit. A puzzle saved as .json can be given in place of the
    words, to print it again.

    \b
    Example:
      gridwise words puzzle words.txt --title Animals -o sheet.pdf
    """
    output.check_target(out, KINDS)
    kind = out.suffix.lower() if out else ".json" if as_json or sys.stdout.isatty() else ".txt"
    check_kind(kind, 1 if copies is None else copies, answers)
    recipe: dict[str, Any] = {
        "rows": rows,
        "cols": cols,
        "difficulty": difficulty,
        "directions": directions,
        "shape": shape,
        "mask": mask,
        "message": message and options.typed_text(message),
        "lowercase": lowercase or None,
        "language": language,
        "avoid": avoid or None,
        "copies": copies,
        "seed": seed,
    }
    given = {name: value for name, value in recipe.items() if value is not None}
    if title is not None:
        title = check_text(options.typed_text(title), "the title")
    with inputs.open_document(file, reading, typed=False) as document:
        puzzles = saved_puzzles(document)
        words = [] if puzzles else word_list(document)
    if puzzles and given:
        raise GridError(f"a saved puzzle is printed as it is, so --{min(given)} cannot apply to it")
    puzzles = puzzles or _make(words, **given)
    if title is not None:
        puzzles = [dataclasses.replace(puzzle, title=title) for puzzle in puzzles]

    if out is not None:
        _save(puzzles, out, paper=paper, large_print=large_print, answers=answers, font=font)
    if as_json:
        streams.write([json_text(puzzles)])
    elif out is None and sys.stdout.isatty():
        for puzzle in puzzles:
            _print(puzzle, solved=bool(answers))
    elif out is None:
        streams.write(text_lines(puzzles))


def _make(
    words: list[str],
    *,
    copies: int = 1,
    lowercase: bool = False,
    avoid: Sequence[str] = (),
    **rest: Any,
) -> list[Puzzle]:
    unwanted = [word for file in avoid for word in inputs.load_words(file)]
    case: Case = "lower" if lowercase else "upper"
    with progress("Placing words") as report:
        puzzles = make_puzzles(words, copies, case=case, avoid=unwanted, progress=report, **rest)
    notices = list(dict.fromkeys(notice for puzzle in puzzles for notice in puzzle.notices))
    if len(notices) > MAX_NOTICES:
        notices[MAX_NOTICES - 1 :] = [f"and {len(notices) - MAX_NOTICES + 1:,} more such notes"]
    for notice in notices:
        streams.notice(notice)
    if "seed" not in rest:
        streams.note(f"Seed {puzzles[0].seed}.")
    return puzzles


def _save(puzzles: list[Puzzle], out: Path, **look: Any) -> None:
    with progress("Drawing pages") as report:
        notices = save_puzzles(puzzles, out, progress=report, **look)
    for notice in notices:
        streams.notice(notice)
    streams.note(f"Wrote {out}")


def _print(puzzle: Puzzle, *, solved: bool) -> None:
    from gridwise.draw.words import words_picture

    paths = [answer.cells for answer in puzzle.answers if solved]
    streams.write([puzzle.title] if puzzle.title else [])
    output.print_picture(words_picture(puzzle.grid, paths))
    streams.write(textwrap.wrap("Words: " + ", ".join(puzzle.words), 78, break_on_hyphens=False))
    if puzzle.message:
        count = options.counted(len(puzzle.message_cells), "unused letter")
        streams.write([f"Message: {puzzle.message if solved else f'the first {count}'}"])
