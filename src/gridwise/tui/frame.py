"""What the screens share: the terminal's own colours, and a bar of keys that takes clicks."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.widget import Widget

from gridwise.tui import signals
from gridwise.tui.signals import INTERRUPTED


class TerminalApp(App[None]):
    """Text keeps the terminal's own colours, so it reads on a light theme and on a dark one."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.animation_level = "none"
        has_blocks = ((sys.__stderr__ and sys.__stderr__.encoding) or "").lower().startswith("utf")
        self.colour = has_blocks and not self.no_color
        """False asks for boards in plain ASCII."""
        self._signal_handlers = ExitStack()

    def on_mount(self) -> None:
        if not self.is_headless:
            self._signal_handlers.enter_context(
                signals.handling(lambda status: self.exit(return_code=status), self.keep_work)
            )

    def on_unmount(self) -> None:
        with self._signal_handlers:
            self.keep_work()

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def keep_work(self) -> None:
        """Called before the app ends, however it ends."""


class KeyBar(Widget):
    """Keys and what they do. A click on one presses it."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: auto; text-align: center; }"
    _NAMES: ClassVar = {"left": "<", "right": ">", "question_mark": "?", "plus": "+", "minus": "-"}

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__()
        self._labels = labels
        self._lit: set[str] = set()

    def light(self, keys: Iterable[str]) -> None:
        """Show which keys' modes are on."""
        if (lit := set(keys)) != self._lit:
            self._lit = lit
            self.refresh()

    def render(self) -> Text:
        entries = []
        for key, label in self._labels.items():
            style = Style(reverse=key in self._lit, meta={"key": key})
            name = self._NAMES.get(key, key)
            entries.append(Text.assemble((name, "bold"), f" {label}", style=style))
        return Text("  ").join(entries)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
