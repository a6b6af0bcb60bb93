"""One method on the explain screen: its grid, narration and memory, and its code."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from gridwise.core.cells import cell_name
from gridwise.core.text import printable
from gridwise.explain.pictures import TABLE_INK, column_numbers, frontier_text, memory_lines
from gridwise.explain.replay import Replay
from gridwise.picture.colours import PAPER
from gridwise.picture.description import Look, Picture
from gridwise.picture.terminal import grid_lines, legend_lines, visible_part

WIDTH_WITH_CODE = 76
"""In a narrower panel the code goes under the grid."""
_LEAST_CODE_LINES = 5
_LEAST_GRID_LINES = 7
_MOST_NOTE_LINES = 4
_WRAPPED = 2
"""The lines that a wrapped line of code adds."""
_COUNT = Look(PAPER, TABLE_INK)


class Panel(Widget):
    DEFAULT_CSS = "Panel { width: 1fr; max-width: 100%; height: 1fr; padding: 0 0 0 1; }"

    def __init__(self, replay: Replay, *, colour: bool) -> None:
        super().__init__()
        self.replay = replay
        self._colour = colour
        self._source = replay.method.listing()
        self._centre = (0, 0)
        self._top = 0
        """The first line of the source that is shown."""
        self._memory_height, self._note_height = 1, 2
        """The most lines that each has needed, so that what follows it holds still."""
        self._lines: list[Strip] = []

    def on_resize(self) -> None:
        self._top, self._memory_height, self._note_height = 0, 1, 2
        self.redraw()

    def redraw(self) -> None:
        width, height = self.size
        if self.replay.frame.number == 0:
            self._top, self._memory_height, self._note_height = 0, 1, 2
        if width >= WIDTH_WITH_CODE:
            cols = self.replay.method.shape[1]
            left = min(max(2 * cols + 8, 2 * width // 5, 35), max(width // 2, width - 90))
            pairs = zip_longest(
                self._state(left - 1, height), self._code(width - left, height), fillvalue=Strip([])
            )
            self._lines = [state.adjust_cell_length(left) + code for state, code in pairs]
        else:
            self._lines = self._state(width - 1, height - _LEAST_CODE_LINES)
            self._lines += self._code(width - 1, height - len(self._lines))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else Strip([])
        return line.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def _state(self, width: int, height: int) -> list[Strip]:
        method, frame, picture = self.replay.method, self.replay.frame, self.replay.picture()
        cell = frame.step.cell
        note = f"At {cell_name(cell)}: {frame.note}" if cell and not frame.is_wrong else frame.note
        held = [frontier_text(frame, 2 * width - 12), *memory_lines(frame, width)]
        remembered = [strip for line in held if line for strip in self._wrapped(line, width)[:2]]
        self._memory_height = max(self._memory_height, len(remembered))
        told = self._wrapped(note, width, "bold red" if frame.is_wrong else "")
        self._note_height = max(self._note_height, min(len(told), _MOST_NOTE_LINES))
        under = [
            *map(Strip, legend_lines(picture, width + 2, colour=self._colour)),
            *self._wrapped(frame.counts(), width, "bold"),
            *_fitted(
                told, max(len(told), self._note_height) if frame.is_last else self._note_height
            ),
            *_fitted(remembered, self._memory_height),
        ]
        # The grid gives way to the lines under it only down to a size that still shows something.
        room = max(height - len(under) - 2, min(height // 2, _LEAST_GRID_LINES), 3)
        grid = self._grid(picture, column_numbers(frame.step), width, room)
        return [*self._wrapped(method.title, width, "bold")[:1], *grid, *under][: max(height, 1)]

    def _grid(
        self, picture: Picture, counts: Sequence[str], width: int, height: int
    ) -> list[Strip]:
        cell = self.replay.frame.step.cell
        room = width + 1, height - 1 if counts else height
        rows, cols, side = visible_part(picture, *room, self._centre, colour=self._colour)
        # The view of a large grid holds still until the current cell leaves it.
        if cell and not (cell[0] in rows and cell[1] in cols):
            self._centre = cell
            rows, cols, side = visible_part(picture, *room, cell, colour=self._colour)
        if counts:
            side = max(side, *(len(counts[col]) + 1 for col in cols))
        lines = [*grid_lines(picture, rows, cols, side, colour=self._colour)]
        if counts:
            kinds = np.broadcast_to(np.uint8(0), picture.shape)
            footer = Picture(kinds, [_COUNT], lambda row, col: counts[col])
            _, (number, *cells) = grid_lines(footer, range(1), cols, side, colour=self._colour)
            lines.append([number._replace(text=" " * len(number.text)), *cells])
        return [*map(Strip, lines)]

    def _code(self, width: int, height: int) -> list[Strip]:
        """The source around the current line, and then the variables."""
        step = self.replay.frame.step
        room = min(max(height // 3, 1), -(-120 // max(width, 1)))
        values = [f"{name}={value.replace(', ', ',')}" for name, value in step.variables.items()]
        # The short ones are the counters and coordinates, which tell the most.
        while len(variables := self._wrapped("  ".join(values), width, "cyan")) > room:
            values.remove(max(values, key=len))
        height = min(max(height - room, 1), len(self._source) + _WRAPPED)
        return [*_fitted(self._source_lines(step.line, width, height), height), *variables]

    def _source_lines(self, current: int | None, width: int, height: int) -> list[Strip]:
        """Long lines are cut short, but for the current one where there is room to wrap it."""
        wraps = height >= 4 * _WRAPPED
        at = next(
            (i for i, line in enumerate(self._source) if current and line[0] == current), None
        )
        # The lines before the current one have just run, so they matter most.
        last = height - 1 - (_WRAPPED if wraps else 0)
        if at is not None and not min(last, 4) <= at - self._top <= last:
            self._top = max(at - max(last * 3 // 4, min(last, 4)), 0)
        self._top = min(self._top, max(len(self._source) - 1 - last, 0))
        shown = self._source[self._top : self._top + height]
        indent = min((len(text) - len(text.lstrip()) for _, text in shown if text), default=0)
        lines: list[Strip] = []
        for index, (number, text) in enumerate(shown, self._top):
            gutter, text = f"{'>' if index == at else ' '}{number:>3} ", printable(text[indent:])
            if width < 60:  # half the indentation leaves room for the code itself
                text = text[(len(text) - len(text.lstrip())) // 2 :]
            if index == at and wraps:
                lines += self._marked(gutter, text, width)
                continue
            line = Text.assemble((gutter, "" if index == at else "dim"), text)
            if line.cell_len > width:
                line = line[: max(width - 2, 0)] + Text("..", "dim")
            line.style = "reverse" if index == at else ""
            lines.append(self._strip(line))
        return lines

    def _marked(self, gutter: str, text: str, width: int) -> list[Strip]:
        start = gutter + text[: len(text) - len(text.lstrip())]
        parts = Text(text.lstrip()).wrap(self.app.console, max(width - len(start), 9))
        starts = [start, *[" " * len(start)] * len(parts)]
        return [
            self._strip(Text((start + part.plain).ljust(width), "reverse"))
            for start, part in zip(starts, parts, strict=False)
        ]

    def _wrapped(self, text: str, width: int, style: str = "") -> list[Strip]:
        lines = Text(printable(text)).wrap(self.app.console, max(width, 1))
        return [self._strip(Text(line.plain, style)) for line in lines]

    def _strip(self, text: Text) -> Strip:
        return Strip(Text.assemble(text).render(self.app.console, end=""))


def _fitted(lines: list[Strip], height: int) -> list[Strip]:
    return [*lines, *[Strip([])] * height][:height]
