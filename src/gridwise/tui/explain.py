"""The screen that steps through the textbook methods."""

import time
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from gridwise.core.text import printable
from gridwise.explain.frames import comparison
from gridwise.explain.method import Lesson
from gridwise.explain.replay import END, Replay
from gridwise.tui.explain_panel import WIDTH_WITH_CODE, Panel
from gridwise.tui.frame import KeyBar, TerminalApp

SPEEDS = (1, 2, 4, 8, 15, 30, 100, 300, 1000, 10_000, 100_000)
TICK = 1 / 30
"""Seconds between redraws, and the most that a method may run before keys are read again."""
_HEIGHT_OF_PANEL = 17


class ExplainApp(TerminalApp):
    CSS = """
    #title { height: 1; padding: 0 1; }
    #comparison { height: auto; padding: 0 1; text-style: bold; }
    """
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
        Binding("c", "single_out"),
        Binding("w", "wrong_write"),
        Binding("n", "next_lesson"),
        Binding("q,escape", "quit"),
    ]

    def __init__(self, lessons: Sequence[Lesson], *, speed: float) -> None:
        super().__init__()
        self._lessons = lessons
        self._is_tour = len(lessons) > 1
        self._index = 0
        self.speed = speed
        self.playing = False
        self.panels: list[Panel] = []
        self._alone: int | None = None
        """The panel that has the screen to itself."""
        self._target = 0
        """The step to show. A far one takes several ticks to reach."""
        self._arrived = True
        self._due = 0.0
        """When play takes its next step."""

    @property
    def step(self) -> int:
        return max(panel.replay.frame.number for panel in self.panels)

    @property
    def _wrong_step(self) -> int | None:
        wrong = self.panels[0].replay.method.wrong_write
        return wrong.step if wrong else None

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Horizontal()
        yield Static(id="comparison")
        keys = {"space": "Play", "left": "Back", "right": "Step", "minus": "Slow", "plus": "Fast"}
        # All of them would not fit 80 columns.
        keys |= {"end": "Last", "n": "Next"} if self._is_tour else {"home": "First", "end": "Last"}
        if any(len(lesson.methods) > 1 for lesson in self._lessons):
            keys["c"] = "Code"
        if not self._is_tour and self._lessons[0].methods[0].wrong_write:
            del keys["home"]
            keys["w"] = "Wrong"
        yield KeyBar(keys | {"q": "Quit"})

    async def on_mount(self) -> None:  # type: ignore[override]
        await self._open_lesson()
        self.set_interval(TICK, self._tick)

    def on_unmount(self) -> None:
        for panel in self.panels:
            panel.replay.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._arrange)

    def action_single_out(self) -> None:
        """Each method in turn alone, with room for its code, and then all again."""
        turns = [None, *range(len(self.panels)), None]
        self._alone = turns[turns.index(self._alone) + 1]
        self._arrange()

    def _arrange(self) -> None:
        """One above the other, where only that leaves room for the code beside each grid."""
        for number, panel in enumerate(self.panels):
            panel.display = self._alone in (None, number)
        width, height = self.size
        count = len(self.panels)
        stacked = WIDTH_WITH_CODE < width < 100 * count and height - 2 >= _HEIGHT_OF_PANEL * count
        for row in self.query(Horizontal):
            row.styles.layout = "vertical" if stacked else "horizontal"

    def action_step(self, steps: int) -> None:
        self.action_jump(max(self.step + steps, 0))

    def action_jump(self, step: int) -> None:
        self.playing = False
        self._seek(step)

    def action_wrong_write(self) -> None:
        if self._wrong_step:
            self.action_jump(self._wrong_step)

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
        self.playing, self._arrived, self._alone = False, True, None
        row = self.query_one(Horizontal)
        self.on_unmount()
        await row.remove_children()
        self.panels = [Panel(Replay(method), colour=self.colour) for method in methods]
        await row.mount_all(self.panels)
        self._arrange()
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
            if self._wrong_step and self.step < self._wrong_step <= self.step + steps:
                self.action_wrong_write()
            else:
                self._seek(self.step + steps)

    def _seek(self, step: int) -> None:
        self._target = step
        arrivals = [panel.replay.seek(step, TICK) for panel in self.panels]
        self._arrived = all(arrivals)
        self.playing = self.playing and not self._finished()
        self._show()

    def _show(self) -> None:
        for panel in self.panels:
            if panel.display:
                panel.redraw()
        sentence = comparison(self._lessons[self._index], [p.replay.frame for p in self.panels])
        told = self.query_one("#comparison", Static)
        if told.display != bool(sentence):
            told.update(Text(sentence))
            told.display = bool(sentence)
        state = "finished" if self._finished() else "paused"
        if self.playing or not self._arrived:
            state = "playing" if self.playing else "seeking (space stops)"
        place = f"{self._index + 1}/{len(self._lessons)}  " if self._is_tour else ""
        pace = f"   {self.speed:,g} steps/s, {state}"
        title = Text(printable(self._lessons[self._index].title), "bold")
        title.truncate(max(self.size.width - len(place + pace) - 2, 1))
        line = Text.assemble(place, title, pace)
        self.query_one("#title", Static).update(line, layout=False)
        self.query_one(KeyBar).light(["space"] if self.playing else [])
