"""The one description of a picture, which every renderer draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from gridwise.core.arrays import Codes, Floats, Ints, Mask
from gridwise.core.cells import Cell
from gridwise.picture.colours import COOL, HOT, INK, mixed

Icon: TypeAlias = Literal["blank", "mine", "flag", "bomb", "enemy", "cross", "tick"]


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
    description: str = "{}"
    """For a screen reader. The text takes the place of the braces."""
    outline: str | None = None
    raised: bool = False
    """In a browser, it looks like something to press."""
    small: bool = False
    """In a browser, its text is a light figure, so as not to be taken for the cell's own."""


class Scale(NamedTuple):
    """The legend of a heat map, whose colours are those of HEAT_LOOKS."""

    title: str
    low: str
    high: str


@dataclass(frozen=True)
class Picture:
    kinds: Ints
    """For each cell, an index into `looks`."""
    looks: Sequence[Look]
    label: Callable[[int, int], str] = lambda row, col: ""
    """A cell's text. It is only called for the cells that are drawn large enough to read."""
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

    def restyled(self, where: Mask, restyle: Callable[[Look], Look]) -> "Picture":
        """A copy in which these cells have `restyle` of their looks."""
        if not where.any():
            return self
        old, which = np.unique(self.kinds[where], return_inverse=True)
        looks = [*self.looks, *(restyle(self.looks[kind]) for kind in old)]
        kinds = self.kinds.astype(np.min_scalar_type(len(looks)))
        kinds[where] = len(self.looks) + which
        return replace(self, kinds=kinds, looks=looks)


HEAT_LOOKS = tuple(Look(mixed(COOL, HOT, level / 31), small=True) for level in range(32))


def heat_levels(values: Ints | Floats, top: float) -> Codes:
    """Values from 0 to `top` as indexes into HEAT_LOOKS."""
    scaled = np.multiply(values, (len(HEAT_LOOKS) - 1) / (top or 1), dtype=np.float32)
    levels: Codes = np.rint(scaled, out=scaled).astype(np.uint8)
    return levels


def ruler_step(room: float, needed: float) -> int:
    """The least of 1, 2, 5, 10, 20... cells of width `room` that make up `needed`."""
    power = 1
    while True:
        for step in (power, 2 * power, 5 * power):
            if step * room >= needed:
                return step
        power *= 10
