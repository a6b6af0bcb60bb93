"""The screen that steps through the textbook methods."""

import time
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from gridwise.core.cells import cell_name
from gridwise.core.text import printable
from gridwise.draw.terminal import grid_lines, visible_part
from gridwise.explain.lessons import Lesson
from gridwise.explain.replay import END, Replay, pending_text
from gridwise.tui.frame import KeyBar, TerminalApp

SPEEDS = (1, 2, 4, 8, 15, 30, 100, 300, 1000, 10_000, 100_000)
TICK = 1 / 30
"""Seconds between redraws, and the most that a method may run before keys are read again."""
_TEXT_LINES = 9


class Panel(Widget):
    """One method: its grid, its counts, its narration and its stack or queue."""

    DEFAULT_CSS = "Panel { width: 1fr; max-width: 100%; height: 1fr; padding: 0 0 0 1; }"

    def __init__(self, replay: Replay, *, colour: bool) -> None:
        super().__init__()
        self.replay = replay
        self._colour = colour
        self._centre = (0, 0)
        self._lines: list[Strip] = []

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        method, frame = self.replay.method, self.replay.frame
        self._lines = [
            *self._text(method.title, "bold", 1),
            *self._grid(),
            Strip([]),
            *self._text(frame.counts(), "bold", 1),
            *self._text(f"At {cell_name(frame.cell)}" if frame.cell else "", "", 1),
            *self._text(frame.note, "", 2),
            *self._text(pending_text(method, frame, 2 * self.size.width - 12), "", 2),
        ]
        self.refresh()

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else Strip([])
        return line.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def _grid(self) -> list[Strip]:
        picture, cell = self.replay.picture(), self.replay.frame.cell
        room = self.size.width, self.size.height - _TEXT_LINES
        rows, cols, width = visible_part(picture, *room, self._centre, colour=self._colour)
        # The view of a large grid holds still until the current cell leaves it.
        if cell and not (cell[0] in rows and cell[1] in cols):
            self._centre = cell
            rows, cols, width = visible_part(picture, *room, cell, colour=self._colour)
        return [*map(Strip, grid_lines(picture, rows, cols, width, colour=self._colour))]

    def _text(self, text: str, style: str, height: int) -> list[Strip]:
        console = self.app.console
        lines = Text(printable(text)).wrap(console, max(self.size.width - 1, 1))
        strips = [Strip(console.render(Text(line.plain, style, end=""))) for line in lines]
        return [*strips, *[Strip([])] * height][:height]


class ExplainApp(TerminalApp):
    CSS = "#title { height: 2; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,full_stop,greater_than_sign", "step(1)"),
        Binding("left,comma,less_than_sign", "step(-1)"),
        Binding("pagedown", "step(25)"),
        Binding("pageup", "step(-25)"),
        Binding("home", "jump(0)"),
        Binding("end", f"jump({END})"),
        Binding("space", "play"),
        Binding("plus,equals_sign,up", "speed(1)"),
        Binding("minus,down", "speed(-1)"),
        Binding("n", "next_lesson"),
        Binding("q,escape", "quit"),
    ]

    def __init__(self, lessons: Sequence[Lesson], *, speed: float) -> None:
        super().__init__()
        self._lessons = lessons
        self._index = 0
        self.speed = speed
        self.playing = False
        self.panels: list[Panel] = []
        self._target = 0
        """The step to show. A far one takes several ticks to reach."""
        self._arrived = True
        self._due = 0.0
        """When play takes its next step."""

    @property
    def step(self) -> int:
        return max(panel.replay.frame.number for panel in self.panels)

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Horizontal()
        keys = {"space": "Play", "left": "Back", "right": "Step", "minus": "Slow", "plus": "Fast"}
        keys |= {"home": "First", "end": "Last"}
        yield KeyBar(keys | ({"n": "Next"} if len(self._lessons) > 1 else {}) | {"q": "Quit"})

    async def on_mount(self) -> None:  # type: ignore[override]
        await self._open_lesson()
        self.set_interval(TICK, self._tick)

    def action_step(self, steps: int) -> None:
        self.action_jump(max(self.step + steps, 0))

    def action_jump(self, step: int) -> None:
        self.playing = False
        self._seek(step)

    def action_play(self) -> None:
        """Also stops a jump that is under way."""
        self.playing = self._arrived and not self.playing
        self._due = time.monotonic()
        self._seek(0 if self.playing and self._finished() else self.step)

    def action_speed(self, change: int) -> None:
        if change > 0:
            self.speed = next((speed for speed in SPEEDS if speed > self.speed), self.speed)
        else:
            self.speed = next((speed for speed in SPEEDS[::-1] if speed < self.speed), self.speed)
        self._due = min(self._due, time.monotonic() + 1 / self.speed)
        self._show()

    async def action_next_lesson(self) -> None:
        self._index = (self._index + 1) % len(self._lessons)
        await self._open_lesson()

    async def _open_lesson(self) -> None:
        methods = self._lessons[self._index].methods
        self.playing, self._arrived = False, True
        row = self.query_one(Horizontal)
        await row.remove_children()
        self.panels = [Panel(Replay(method), colour=self.colour) for method in methods]
        await row.mount_all(self.panels)
        self._seek(0)

    def _finished(self) -> bool:
        return all(panel.replay.finished for panel in self.panels)

    def _tick(self) -> None:
        now = time.monotonic()
        if not self.is_running:
            return
        if not self._arrived:
            self._seek(self._target)
        elif self.playing and now >= self._due:
            # Time lost to a slow method is not made up for.
            steps = 1 + int(min(now - self._due, 2 * TICK) * self.speed)
            self._due = max(self._due + steps / self.speed, now - TICK)
            self._seek(self.step + steps)

    def _seek(self, step: int) -> None:
        self._target = step
        arrivals = [panel.replay.seek(step, TICK) for panel in self.panels]
        self._arrived = all(arrivals)
        self.playing = self.playing and not self._finished()
        self._show()

    def _show(self) -> None:
        for panel in self.panels:
            panel.redraw()
        state = "finished" if self._finished() else "paused"
        if self.playing or not self._arrived:
            state = "playing" if self.playing else "seeking (space stops)"
        place = f"{self._index + 1}/{len(self._lessons)}  " if len(self._lessons) > 1 else ""
        title = printable(self._lessons[self._index].title)
        line = Text.assemble(place, (title, "bold"), f"   {self.speed:,g} steps/s, {state}")
        self.query_one("#title", Static).update(line, layout=False)
        self.query_one(KeyBar).light(["space"] * self.playing)
