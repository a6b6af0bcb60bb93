"""The screen that goes through the review of a finished game."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, VerticalScroll
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widgets import Static

from gridwise.mines.play.walkthrough import Walkthrough
from gridwise.tui.frame import KeyBar
from gridwise.tui.play.board import BoardView
from gridwise.tui.play.pages import Page

_OTHER_LINES = 7
_KEYS = {"left": "Back", "right": "Forward", "p": "Previous risk", "n": "Next risk", "s": "Summary"}


class ReviewScreen(ModalScreen[None]):
    CSS = """
    #verdict { height: 1; text-align: center; text-wrap: nowrap; text-style: bold; }
    #position { height: auto; }
    #reason { height: 1fr; scrollbar-size: 1 1; align-horizontal: center; }
    #reason Static { width: 78; max-width: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,a", "step(-1)", priority=True),
        Binding("right,d,space", "step(1)", priority=True),
        Binding("home", "step(-10000000)", priority=True),
        Binding("end", "step(10000000)", priority=True),
        Binding("p", "notable(-1)"),
        Binding("n", "notable(1)"),
        Binding("s", "summary"),
        Binding("escape,q,v", "dismiss"),
    ]

    def __init__(self, walk: Walkthrough, *, colour: bool) -> None:
        super().__init__()
        self.walk, self._colour = walk, colour
        self.board = BoardView(walk.picture(), colour=colour, takes_mouse=False)
        self._reason = Static(markup=False)

    def compose(self) -> ComposeResult:
        yield Static(self.walk.review.summary()[-1], id="verdict", markup=False)
        yield Center(self.board, id="position")
        yield VerticalScroll(self._reason, id="reason")
        yield KeyBar(_KEYS | {"q": "Close"})

    def on_resize(self, event: events.Resize) -> None:
        room = Size(event.size.width, max(event.size.height - _OTHER_LINES, 3))
        self.board.styles.height = min(self.board.fit(room).height, room.height)
        self._show()

    def action_step(self, moves: int) -> None:
        self.walk.go(self.walk.index + moves)
        self._show()

    def action_notable(self, way: int) -> None:
        self.walk.go_to_notable(way)
        self._show()

    def action_summary(self) -> None:
        self.app.push_screen(Page("\n".join(self.walk.review.summary()), back="Back to the review"))

    def _show(self) -> None:
        self.board.show(self.walk.picture())
        self.board.move_cursor(self.walk.cell)
        self._reason.update(self.walk.text)
