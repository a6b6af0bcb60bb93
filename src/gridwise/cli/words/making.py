"""The options that `words puzzle` and `words book` share."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from gridwise.cli import inputs, options, streams
from gridwise.core.notices import MAX_NOTICES
from gridwise.words.puzzle.listing import Listing
from gridwise.words.puzzle.make import Filler


def option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


def switch(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


@dataclass(frozen=True)
class Recipe:
    """How a puzzle is made."""

    rows: options.Rows = None
    cols: options.Cols = None
    difficulty: Annotated[
        str | None,
        option("--difficulty", "LEVEL", "easy (right and down), medium, or hard (all 8; default)."),
    ] = None
    directions: Annotated[
        str | None, option("--directions", "LIST", "Your own choice, such as right,down,up-left.")
    ] = None
    winding: Annotated[bool, switch("--winding", "Words bend, along side-by-side cells.")] = False
    no_overlap: Annotated[bool, switch("--no-overlap", "Words never cross.")] = False
    filler: Annotated[
        Filler | None,
        option("--filler", "FROM", "words (their letters; default), alphabet, or none if winding."),
    ] = None
    shape: Annotated[
        str | None, option("--shape", "NAME", "circle, diamond, heart, star or triangle.")
    ] = None
    mask: Annotated[
        Path | None, option("--mask", "FILE", "Your own shape: a picture, or text of # and dots.")
    ] = None
    message: Annotated[
        str | None, option("--message", "TEXT", "Hide it in the first unused cells.")
    ] = None
    lowercase: Annotated[bool, switch("--lowercase", "Use small letters.")] = False
    no_accents: Annotated[
        bool, switch("--no-accents", "Leave accents out of the grid; the list keeps them.")
    ] = False
    language: Annotated[
        str | None,
        option("--language", "CODE", "Such as es: for headings, letters and rude words."),
    ] = None
    avoid: Annotated[
        list[str] | None, option("--avoid", "FILE", "More words that the filler must not spell.")
    ] = None
    seed: options.Seed = None

    def given(self) -> list[str]:
        """The flags that have a value."""
        return [
            f"--{name.replace('_', '-')}"
            for name, value in vars(self).items()
            if value is not None and value is not False and value != []
        ]

    def keywords(self) -> dict[str, Any]:
        """For `make_puzzle`."""
        same = ("rows", "cols", "difficulty", "directions", "shape", "mask", "language", "seed")
        return {name: getattr(self, name) for name in same} | {
            "winding": self.winding,
            "overlap": not self.no_overlap,
            "filler": self.filler or "words",
            "message": options.typed_text(self.message or ""),
            "case": "lower" if self.lowercase else "upper",
            "accents": not self.no_accents,
            "avoid": [word for file in self.avoid or () for word in inputs.load_words(file)],
        }


@dataclass(frozen=True)
class Look:
    """How a puzzle is shown. The fields are keywords of `save_puzzles` and `save_book`."""

    listing: Annotated[
        Listing | None,
        option(
            "--list", "KIND", "words, clues (default, if there are any), first-letters or none."
        ),
    ] = None
    grid_lines: Annotated[bool, switch("--grid-lines", "Draw lines between the cells.")] = False
    large_print: Annotated[bool, switch("--large-print", "Use large type.")] = False
    font: Annotated[
        Path | None, option("--font", "FILE", "A .ttf, .otf or .ttc font to use first.")
    ] = None


Instructions = Annotated[
    str | None, option("--instructions", "TEXT", "A line of your own under the title.")
]


def show_notices(notices: Iterable[str]) -> None:
    few = list(dict.fromkeys(notices))
    if len(few) > MAX_NOTICES:
        few[MAX_NOTICES - 1 :] = [f"and {len(few) - MAX_NOTICES + 1:,} more such notes"]
    for notice in few:
        streams.notice(notice)
