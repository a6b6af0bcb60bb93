"""The one description of a picture, which every renderer draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from gridwise.core.cells import Cell

Icon: TypeAlias = Literal["mine", "flag", "bomb", "enemy", "cross"]

PAPER = "#ffffff"
INK = "#1b2430"
FAINT = "#667085"
RING = "#d55e00"
# Okabe and Ito's colours, which stay apart for colour-blind readers.
PATH_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#f0e442", "#d55e00", "#0072b2")


def light_colour(number: int) -> str:
    """A path's colour where it lies under INK: the last two are too dark for that."""
    return PATH_COLOURS[number % 5]


class Look(NamedTuple):
    """How one kind of cell is drawn. It sets both colours, so it reads on any terminal theme."""

    fill: str
    ink: str = INK
    text: str | None = None
    """None leaves the text to `Picture.label`."""
    icon: Icon | None = None
    """Drawn instead of the text, where a renderer has shapes."""
    marked: bool = False
    """The colour matters: without colour, the cell is put in brackets."""


class Scale(NamedTuple):
    """The legend of a heat map."""

    title: str
    low: str
    high: str
    fills: Sequence[str]


@dataclass(frozen=True)
class Picture:
    kinds: np.ndarray[Any, np.dtype[np.integer[Any]]]
    """For each cell, an index into `looks`."""
    looks: Sequence[Look]
    label: Callable[[int, int], str] = lambda row, col: ""
    """A cell's text. It is only asked for the cells that are drawn large enough to read."""
    paths: Sequence[Sequence[Cell]] = ()
    """Runs of cells to join with a line, such as words."""
    rings: Sequence[Cell] = ()
    """Cells to point out. A few hundred stay visible however far a picture is shrunk."""
    keys: Sequence[tuple[Look, str]] = ()
    """The legend: what a look means."""
    scale: Scale | None = None
    caption: str = ""
    notes: Sequence[str] = ()
    """Paragraphs under the caption of a picture file. A terminal leaves them to the command."""
    origin: Cell = (0, 0)
    """Added to the numbers on the rulers, when this is a window on a larger grid."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.kinds.shape[0], self.kinds.shape[1]

    def cell(self, row: int, col: int) -> tuple[Look, str]:
        """A cell's look and its text."""
        look = self.looks[self.kinds.item(row, col)]
        return look, self.label(row, col) if look.text is None else look.text


def darker(fill: str) -> str:
    """A terminal has no room for lines between cells, so every other one is a little darker."""
    return "#" + bytes(round(value * 0.93) for value in bytes.fromhex(fill[1:])).hex()


def ruler_step(room: float, needed: float) -> int:
    """The least of 1, 2, 5, 10, 20... cells of width `room` that make up `needed`."""
    power = 1
    while True:
        for step in (power, 2 * power, 5 * power):
            if step * room >= needed:
                return step
        power *= 10
