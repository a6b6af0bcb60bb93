"""The board on screen: it draws the lines in view, and turns the mouse into cells."""

from dataclasses import dataclass, replace
from functools import cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region, Size, Spacing
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gridwise.core.cells import Cell
from gridwise.mines.play.pictures import for_terminal
from gridwise.picture.description import Picture
from gridwise.picture.terminal import (
    column_ruler,
    highlights,
    plain_segments,
    row_segments,
    whole_numbers,
)

_LEFT, _MIDDLE, _RIGHT = 1, 2, 3
_DIM = Style(dim=True)
_PALE_CURSOR = "#ffb02e"
"""Under the cursor, an opened cell must still look paler than a hidden one."""


class BoardView(ScrollView, can_focus=False):
    """A character is about twice as tall as it is wide, so a cell is 2x1 of them, or 4x2."""

    DEFAULT_CSS = """
    BoardView {
        height: 1fr;
        scrollbar-size: 1 1;
        scrollbar-color: ansi_blue;
        scrollbar-background: ansi_default;
        scrollbar-corner-color: ansi_default;
    }
    """

    @dataclass
    class Clicked(Message):
        cell: Cell
        is_secondary: bool
        """With the right button, or with a modifier key."""

    class Moved(Message):
        """The cursor is on another cell."""

    def __init__(self, picture: Picture, *, colour: bool, takes_mouse: bool = True) -> None:
        super().__init__()
        self.picture = for_terminal(picture, colour=colour)
        self.cursor: Cell = (0, 0)
        self.unlit: tuple[Cell, ...] = ()
        """Cells whose own colour matters more than the cursor's."""
        self.zoom = 1
        self._colour = colour
        # Coloured cells need a space after the row's number; plain ones, room for a last bracket.
        self._gap, self._tail = (1, 0) if colour else (0, 1)
        self._takes_mouse = takes_mouse
        self._pressed = False

    @property
    def rulers(self) -> Offset:
        """The room that they take at the left and the top, where they stay in view."""
        return Offset(len(str(self.picture.shape[0] - 1)) + self._gap, 1)

    def fit(self, room: Size) -> Size:
        """Choose the size of a cell. Returns the size that the board would like."""
        rows, cols = self.picture.shape
        left, top = self.rulers
        large = self._colour and 4 * cols + left < room.width and 2 * rows + 1 + top <= room.height
        self.zoom = 2 if large else 1
        # Large cells begin and end half way down a line, which puts their text in the middle.
        half_lines = 1 if large else 0
        size = Size(left + 2 * self.zoom * cols + self._tail, top + self.zoom * rows + half_lines)
        self.virtual_size = size
        bottom_bar = 1 if size.width >= room.width else 0
        wanted = Size(size.width + 1, size.height + bottom_bar)  # with scroll bars
        self.styles.width = min(wanted.width, room.width)
        self.styles.max_height = wanted.height
        self.call_after_refresh(self.scroll_to_cursor)
        return wanted

    def show(self, picture: Picture) -> None:
        self.picture = for_terminal(picture, colour=self._colour)
        self.refresh()

    def move_cursor(self, cell: Cell, *, scroll: bool = True) -> None:
        """To the nearest cell on the board."""
        rows, cols = self.picture.shape
        cell = min(max(cell[0], 0), rows - 1), min(max(cell[1], 0), cols - 1)
        if cell != self.cursor:
            for row, _ in (self.cursor, cell):
                self.refresh_lines(self.rulers.y + self.zoom * row, 2 * self.zoom - 1)
            self.cursor = cell
            self.post_message(self.Moved())
        if scroll:
            self.scroll_to_cursor()

    def scroll_to_cursor(self) -> None:
        around = self.region_of(self.cursor).grow(
            Spacing(2 + self.rulers.y, 4 + self.rulers.x, 2, 4)
        )
        on_board = around.intersection(self.virtual_size.region)
        far = not self.window_region.overlaps(around)
        self.scroll_to_region(on_board, center=far, animate=False, immediate=True)

    def region_of(self, cell: Cell) -> Region:
        """Where a cell's text lies, before scrolling."""
        zoom = self.zoom
        return Region(2 * zoom * cell[1], zoom * cell[0] + zoom - 1, 2 * zoom, 1) + self.rulers

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        width, line = 2 * self.zoom, top + y - self.rulers.y
        first = left // width
        cols = range(first, min(first + self.size.width // width + 2, self.picture.shape[1]))
        number, room = "", self.size.width - self.rulers.x
        if y == 0:
            indent = " " * (self.zoom - 1 + self._tail)
            marks = whole_numbers(indent + column_ruler(cols, width), room + left % width)
            segments = [Segment(marks, _DIM)]
        elif self.zoom == 1 or line % 2:
            segments = self._row(line // self.zoom, cols)
            number = str(line // self.zoom) + " " * self._gap if segments else ""
        else:
            segments = self._between(line // 2 - 1, line // 2, cols)
        cells = Strip(segments).crop_extend(left % width, left % width + room, None)
        ruler = Strip([Segment(number.rjust(self.rulers.x), _DIM)])
        return Strip.join([ruler, cells]).apply_style(self.rich_style)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if cell := self._cell_at(event):
            self.move_cursor(cell, scroll=False)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """As on a desktop, a flag goes on at the press, and a cell opens at the release."""
        if cell := self._cell_at(event):
            self.move_cursor(cell, scroll=False)
            if event.button == _RIGHT or event.ctrl or event.meta or event.shift:
                self.post_message(self.Clicked(cell, is_secondary=True))
            else:
                self._pressed = event.button in (_LEFT, _MIDDLE)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._pressed and (cell := self._cell_at(event)):
            self.post_message(self.Clicked(cell, is_secondary=False))
        self._pressed = False

    def on_leave(self) -> None:
        self._pressed = False

    def _cell_at(self, event: events.MouseEvent) -> Cell | None:
        cells = self.scrollable_content_region.shrink((self.rulers.y, 0, 0, self.rulers.x))
        if not (self._takes_mouse and cells.contains_point(event.screen_offset)):
            return None
        x, y = event.screen_offset - cells.offset + self.scroll_offset
        rows, cols = self.picture.shape
        row, col = y // self.zoom, x // (2 * self.zoom)
        if self.zoom == 2 and y == 2 * rows:
            row -= 1
        return (row, col) if row < rows and col < cols else None

    def _row(self, row: int, cols: range) -> list[Segment]:
        if not 0 <= row < self.picture.shape[0]:
            return []
        picture = replace(self.picture, rings=[self.cursor])
        lit = highlights(picture)
        if not self._colour:
            return plain_segments(picture, row, cols, 2 * self.zoom, lit)
        look, _ = picture.cell(*self.cursor)
        if Color.parse(look.fill).get_truecolor().red > 200 and look.icon is None:
            lit[self.cursor] = Style(color=look.ink, bgcolor=_PALE_CURSOR, bold=True)
        return row_segments(
            picture, row, cols, 2 * self.zoom, {} if self.cursor in self.unlit else lit
        )

    def _between(self, upper: int, lower: int, cols: range) -> list[Segment]:
        """The line that holds the lower half of one row and the upper half of the next."""
        above, below = (
            [style and style.bgcolor for _, style, _ in self._row(row, cols)] or [None] * len(cols)
            for row in (upper, lower)
        )
        return [*map(_halves, above, below)]


@cache
def _halves(above: Color | None, below: Color | None) -> Segment:
    if above is None:
        return Segment(("▄" if below else " ") * 4, Style(color=below))
    return Segment("▀" * 4, Style(color=above, bgcolor=below))
