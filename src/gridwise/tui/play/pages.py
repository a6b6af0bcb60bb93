"""The pages that cover the board and stop the clock: help, pause, levels and saved games."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, OptionList, Static

from gridwise.core.errors import GridError
from gridwise.mines.field import PRESETS
from gridwise.mines.play.round import Setup
from gridwise.mines.play.saves import Unfinished
from gridwise.mines.play.store import Store
from gridwise.tui.frame import KeyBar

HELP = """\
[b]Open every cell that holds no mine.[/] A number counts the mines around it.

[b]Mouse[/]         [b]Keys[/]
click         space, enter  open; on a number that has all its flags,
                            open the rest around it (a chord)
right-click   f             flag; so does a click with Ctrl or Alt
              m             flag mode: a click flags, a right-click opens
point         arrows, wasd  move; further with Shift, PgUp, PgDn, Home, End
wheel                       scroll a large board; sideways with Ctrl

[b]h[/]  hint: where, why, then the cell  [b]n[/]  new board
[b]o[/]  odds of a mine, over the board   [b]r[/]  restart this board
[b]b[/]  the bot plays on, or stops       [b]l[/]  levels and best times
[b]u[/]  undo, even a loss                [b]c[/]  copy the game ID
[b]p[/]  pause                            [b]v[/]  review a finished game
[b]q[/]  quit; it resumes next time       [b]g[/]  go back to an unfinished game

On a no-guess board there is always a cell that logic proves safe.
A best time needs a fresh preset board, and no hint, odds, bot or undo.
A cell is row,column, from 0; the top line shows where the cursor is."""
PAUSED = "[b]Paused.[/] The clock is stopped."
_KINDS = {
    "no-guess": "which logic alone wins",
    "classic": "which may need luck",
    "easy": "won with one number at a time",
    "medium": "won with two numbers at a time",
    "hard": "with one or two spots that need more than two numbers",
    "evil": "with three or more spots that need more than two numbers",
}
_PAGE_CSS = """
VerticalScroll { align: center middle; }
VerticalScroll > * { width: 76; max-width: 100%; }
"""


class Page(ModalScreen[None]):
    """Text to read."""

    CSS = _PAGE_CSS + "#text { width: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,space,enter,q,p,question_mark,f1", "dismiss")
    ]

    def __init__(self, markup: str, *, back: str = "Back to the game") -> None:
        super().__init__()
        self._markup, self._back = markup, back

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._markup, id="text"))
        yield KeyBar({"escape": self._back})


class SavedGames(ModalScreen[str | None]):
    """Gives the name of the game that the player chooses."""

    CSS = (
        _PAGE_CSS
        + """
    OptionList { height: auto; max-height: 80%; margin-top: 1; }
    OptionList > .option-list--option-highlighted,
    OptionList:focus > .option-list--option-highlighted {
        color: ansi_default;
        background: ansi_default;
        text-style: reverse;
    }
    """
    )
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,g", "dismiss")]

    def __init__(self, games: list[Unfinished]) -> None:
        super().__init__()
        self._games = games

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            yield Static("[b]Unfinished games[/], the latest first")
            yield OptionList(*map(str, self._games), markup=False, compact=True)
        yield KeyBar({"enter": "Resume", "escape": "Back"})

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._games[event.option_index].name)


class Number(Input):
    """Takes digits, and leaves letters to the page's own keys."""

    def __init__(self, value: int) -> None:
        super().__init__(str(value), restrict="[0-9]*", max_length=7, compact=True)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key.isdigit()


class Levels(ModalScreen[Setup | None]):
    """Gives the level that the player chooses."""

    CSS = (
        _PAGE_CSS
        + """
    Horizontal { height: auto; margin-bottom: 1; }
    .preset { width: 1fr; }
    Input { width: 9; margin: 0 2 0 1; text-style: underline; }
    Input > .input--selection, Input > .input--cursor {
        color: ansi_default;
        background: ansi_default;
        text-style: reverse;
    }
    """
    )
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,l", "dismiss"),
        *(Binding(name[0], f"preset('{name}')", priority=True) for name in PRESETS),
        Binding("c", "custom"),
        Binding("g", "guesses", priority=True),
        Binding("enter", "submit"),
        Binding("tab", "app.focus_next", priority=True),
    ]

    def __init__(self, setup: Setup, store: Store) -> None:
        super().__init__()
        self._setup = setup
        self._store = store

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            with Horizontal():
                yield Static(id="guesses")
            with Horizontal():
                for name in PRESETS:
                    yield Static(id=name, classes="preset")
            with Horizontal():
                yield Label("[b]c[/] Custom:  ")
                for name, value in zip(("rows", "columns", "mines"), self._setup[:3], strict=True):
                    yield Label(name)
                    yield Number(value)
            yield Static(id="fault", markup=False)
        keys = {name[0]: name.capitalize() for name in PRESETS}
        yield KeyBar(keys | {"enter": "Play custom", "escape": "Back"})

    def on_mount(self) -> None:
        self._show()

    def on_click(self, event: events.Click) -> None:
        clicked = event.widget and event.widget.id
        if clicked == "guesses":
            self.action_guesses()
        elif clicked in PRESETS:
            self.action_preset(str(clicked))

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_preset(self, name: str) -> None:
        self.dismiss(Setup(*PRESETS[name], *self._setup[3:]))

    def action_custom(self) -> None:
        self.set_focus(self.query(Input).first())

    def action_guesses(self) -> None:
        self._setup = self._setup.next_kind()
        self._show()

    def action_submit(self) -> None:
        rows, cols, mines = (int(field.value or 0) for field in self.query(Input))
        try:
            self.dismiss(Setup(rows, cols, mines, *self._setup[3:]).checked())
        except GridError as error:
            self.query_one("#fault", Static).update(f"That will not do: {error}.")

    def _show(self) -> None:
        kind = self._setup.kind
        self.query_one("#guesses", Static).update(f"[b]g[/] Boards: [b]{kind}[/], {_KINDS[kind]}")
        for name, (rows, cols, mines) in PRESETS.items():
            text = Text.assemble((f"{name[0]} {name.capitalize()}", "bold"))
            text.append(f"\n{rows}x{cols}, {mines} mines\n\nBest times")
            records = self._store.records(Setup(rows, cols, mines, *self._setup[3:]))
            lines = [f"{record.seconds:6.2f} s  {record.day}" for record in records] or ["none yet"]
            text.append("".join(f"\n{line}" for line in lines))
            self.query_one(f"#{name}", Static).update(text)
        self.query_one("#fault", Static).update(self._store.take_notices())
