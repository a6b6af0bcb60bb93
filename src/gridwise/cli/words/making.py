"""How `words puzzle` and `words book` spell the options that they share."""

from typing import Annotated

from gridwise.cli import inputs
from gridwise.cli.groups import Flag, Group
from gridwise.words.puzzle.options import PuzzleOptions


def _words_in(files: list[str]) -> list[str]:
    return [word for file in files for word in inputs.load_words(file)]


PuzzleFlags = Annotated[
    PuzzleOptions,
    Group(
        title="The puzzle",
        flags={
            "rows": Flag(metavar="R"),
            "cols": Flag(metavar="C"),
            "pick": Flag(metavar="N"),
            "difficulty": Flag(metavar="LEVEL"),
            "directions": Flag(metavar="LIST", type=str),
            "overlap": Flag(help="Words never cross."),
            "filler": Flag(metavar="FROM"),
            "shape": Flag(metavar="NAME", type=str),
            "case": Flag("--lowercase", value="lower", help="Use small letters."),
            "accents": Flag(help="Leave accents out of the grid; the list keeps them."),
            "language": Flag(metavar="CODE"),
            "avoid": Flag(metavar="FILE", type=list[str], parse=_words_in),
            "seed": Flag(metavar="S"),
        },
    ),
]
LIST_FLAG = Flag("--list", metavar="KIND")
