"""The screen of drills: mark what is certain, and see the proof of what was wrong."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, VerticalScroll
from textual.geometry import Size
from textual.widgets import Static

from gridwise.core.cells import Cell
from gridwise.core.notices import collect_notices
from gridwise.mines.play.history.drills import Correction
from gridwise.mines.play.history.practice import Drills
from gridwise.mines.play.pictures import Marks
from gridwise.tui.frame import KeyBar, TerminalApp
from gridwise.tui.play.board import BoardView

_OTHER_LINES = 7
_KEYS = {"space": "Safe", "f": "Mine", "tab": "Next cell", "enter": "Check, go on", "q": "Quit"}

T = TypeVar("T")


class DrillApp(TerminalApp):
    CSS = """
    #score { height: 1; text-align: center; text-style: bold; }
    #position { height: auto; }
    #text { height: 1fr; scrollbar-size: 1 1; align-horizontal: center; }
    #text Static { width: 78; max-width: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,w", "move(-1, 0)", priority=True),
        Binding("down,s", "move(1, 0)", priority=True),
        Binding("left,a", "move(0, -1)", priority=True),
        Binding("right,d", "move(0, 1)", priority=True),
        Binding("tab", "next_cell", priority=True),
        Binding("space", "mark('safe')"),
        Binding("f", "mark('mines')"),
        Binding("enter", "go_on"),
        Binding("q", "quit"),
    ]

    def __init__(self, practice: Drills, pattern: str | None) -> None:
        super().__init__()
        self.notices: list[str] = []
        self._practice, self._pattern = practice, pattern
        self.drill = self._noting(lambda: practice.next(pattern))
        self.marks: dict[Cell, str] = {}
        self.corrections: list[Correction] | None = None
        """Those still to show, once the drill is answered."""
        self._results: list[bool] = []
        self.board = BoardView(self.drill._picture(), colour=self.colour)
        self._score, self._text = Static(id="score"), Static(markup=False)

    def compose(self) -> ComposeResult:
        yield self._score
        yield Center(self.board, id="position")
        yield VerticalScroll(self._text, id="text")
        yield KeyBar(_KEYS)

    def on_mount(self) -> None:
        self.board.move_cursor(self.drill.cells[0])

    def on_resize(self, event: events.Resize) -> None:
        self._show(event.size)

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self._mark(event.cell, "mines" if event.is_secondary else "safe")

    def action_move(self, down: int, right: int) -> None:
        row, col = self.board.cursor
        self.board.move_cursor((row + down, col + right))

    def action_next_cell(self) -> None:
        cells = self.drill.cells
        self.board.move_cursor(next((at for at in cells if at > self.board.cursor), cells[0]))

    def action_mark(self, mark: str) -> None:
        self._mark(self.board.cursor, mark)

    def action_go_on(self) -> None:
        if self.corrections is None:
            safe, mines = self._marked("safe"), self._marked("mines")
            answer = self._practice.answer
            self.corrections = self._noting(lambda: answer(self.drill, safe=safe, mines=mines))
            self._results.append(not self.corrections)
        elif len(self.corrections) > 1:
            del self.corrections[0]
        else:
            self.drill = self._noting(lambda: self._practice.next(self._pattern))
            self.marks, self.corrections = {}, None
        self._show(self.size)
        wrong = self.corrections[0].explanation.cell if self.corrections else None
        self.board.move_cursor(wrong or self.drill.cells[0])

    def _mark(self, cell: Cell, mark: str) -> None:
        if self.corrections is None and cell in self.drill.cells:
            if self.marks.pop(cell, None) != mark:
                self.marks[cell] = mark
            self._show(self.size)

    def _marked(self, mark: str) -> list[Cell]:
        return [cell for cell in self.marks if self.marks[cell] == mark]

    def _noting(self, call: Callable[[], T]) -> T:
        """A notice must wait until the screen has closed."""
        with collect_notices(self.notices.append):
            return call()

    def _show(self, screen: Size) -> None:
        marks, text = Marks(self._marked("safe"), mines=self._marked("mines")), self.drill.question
        if self.corrections:
            more = len(self.corrections) - 1
            marks = self.corrections[0]._marks
            text = self.corrections[0].text + (f" (enter: {more} more)" if more else "")
        elif self.corrections is not None:
            text = f"Right. The pattern: {self.drill.pattern}."
        self.board.show(self.drill._picture(marks))
        room = Size(screen.width, max(screen.height - _OTHER_LINES, 3))
        self.board.styles.height = min(self.board.fit(room).height, room.height)
        score = f"   {sum(self._results)} of {len(self._results)} right" if self._results else ""
        self._score.update(f"Drill: {self._pattern or 'what you miss'}{score}")
        self._text.update(text)
