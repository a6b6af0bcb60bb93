"""All that the solver can say of a position: the odds, what is certain, and the move to make."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell, check_int, check_timeout
from gridwise.core.grids import cells_where
from gridwise.core.notebook import Drawable
from gridwise.core.text import counted
from gridwise.mines.field import FLAG, HIDDEN, MINE, Field, View
from gridwise.mines.formats.board import Board
from gridwise.mines.game import Game
from gridwise.mines.solver.clues import place, seconds_until
from gridwise.mines.solver.explanations import Explanation, explain_cell, explain_without_total
from gridwise.mines.solver.hints import Hint, hint_from, safe_hint
from gridwise.mines.solver.odds import certain_risks, exact_risks
from gridwise.mines.solver.proofs.frontier import first_cells
from gridwise.mines.solver.views import Risks, check_view
from gridwise.mines.usual import usual_total


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Drawable):
    """What `analyze` finds."""

    view: View
    count: int | None
    probabilities: Risks | None
    """None if the total of mines is not known."""
    hint: Hint | None
    """None once every safe cell is open; without a total, also if no cell is safe."""
    start: Cell | None = None
    """The board's own start, while it is still hidden."""
    explanation: Explanation | None = None
    """Of the cell that was asked about; or, with no total and no hint, of a certain mine."""
    _certain: Risks | None = None

    @property
    def risks(self) -> Risks:
        """The probabilities. Without a total: 0 or 1 for a certain cell, and NaN for any other."""
        risks = self._certain if self.probabilities is None else self.probabilities
        assert risks is not None
        return risks

    @property
    def usual_count(self) -> int | None:
        """Without a total: the one that is usual at this size, for a user to confirm."""
        return usual_total(self.view) if self.count is None else None

    @property
    def position(self) -> list[str]:
        """The view as rows of the .mine format: H is hidden, F a flag, ? a mine that is showing."""
        return [
            row.tobytes().decode() for row in np.frombuffer(b"012345678?FH", np.uint8)[self.view]
        ]

    @property
    def safe(self) -> list[Cell]:
        """The hidden cells that are provably safe."""
        return cells_where((self.view < 0) & (self.risks == 0))

    @property
    def mines(self) -> list[Cell]:
        """The hidden cells that are provably mines."""
        return cells_where((self.view < 0) & (self.risks == 1))

    @property
    def wrong_flags(self) -> list[Cell]:
        return cells_where((self.view == FLAG) & (self.risks == 0))

    def summary(self) -> str:
        safe, mines = counted(len(self.safe), "safe cell"), counted(len(self.mines), "certain mine")
        if self.count is None:
            return f"{safe} and {mines}, whatever the total of mines."
        return f"{safe}, {mines} of {self.count:,}."

    def advice(self) -> Iterator[str]:
        about = self.explanation or self.hint
        if about is not None:
            yield from _reasoning(about)
        elif np.isnan(self.risks).any():
            yield "The numbers alone prove no cell safe."
        else:
            yield "Every safe cell is open."
        if self.start is not None:
            yield f"The board names {place(self.start)} as its start, which is safe."
        if wrong := self.wrong_flags:
            yield f"Wrong flag{'s' * (len(wrong) > 1)}, with no mine: {place(*wrong)}."

    def table(self) -> Iterator[str]:
        """Opened cells as their counts, and hidden ones in percent: 0% or 100% only if certain.

        Without a total, a cell that is not certain is a question mark.
        """
        for seen, chances in zip(self.view, self.risks, strict=True):
            yield " ".join(
                f"{number if 0 <= number < MINE else _percent(chance):>5}"
                for number, chance in zip(seen.tolist(), chances.tolist(), strict=True)
            )

    def to_dict(self) -> dict[str, Any]:
        cells = {"safe": self.safe, "mines": self.mines, "wrong_flags": self.wrong_flags}
        return {
            "probabilities": None if self.probabilities is None else self.probabilities.tolist(),
            **{name: [*map(list, some)] for name, some in cells.items()},
            "hint": self.hint and self.hint.to_dict(),
            "position": self.position,
            "count": self.count,
            "usual_count": self.usual_count,
        } | ({"explanation": self.explanation.to_dict()} if self.explanation else {})

    def __repr__(self) -> str:
        return f"<Analysis: {self.summary()}>"


def analyze(
    position: Any,
    count: int | None = None,
    *,
    cell: Cell | None = None,
    timeout: float | None = None,
) -> Analysis:
    """The exact odds of a Board, a Game or a view, and a hint. Only what a player sees is used.

    `count` is the total of mines, where the position does not say it, and `cell` one to explain.
    With no total, the result has no odds, and what it calls certain is so for every total.
    Raises GaveUp as `probabilities` does.
    """
    seconds, start = check_timeout(timeout), None
    deadline = monotonic() + seconds
    if isinstance(position, Board | Field | Game):
        board = Board.of(position)
        position, start = board.view_with_mines, board.start
        count = board.count if count is None else count
    count = None if count is None else check_int(count, "the count of mines")
    view = check_view(position)
    cell = None if cell is None else check_cell(cell, view.shape)
    start = start if start and view[start] < 0 else None
    if count is None:
        return _without_total(view, start, cell, deadline)
    risks = exact_risks(view, count, seconds)
    hint = hint_from(view, count, risks, deadline) if ((view < 0) & (risks < 1)).any() else None
    about = cell and explain_cell(view, count, cell, risks=risks, timeout=seconds_until(deadline))
    return Analysis(view, count, risks, hint, start, about)


def _without_total(view: View, start: Cell | None, cell: Cell | None, deadline: float) -> Analysis:
    risks = certain_risks(view, seconds_until(deadline))
    hint = safe_hint(view, None, risks, deadline) if ((view < 0) & (risks == 0)).any() else None
    if cell is None and hint is None and np.isnan(risks).any():
        cell = next(iter(first_cells((view == HIDDEN) & (risks == 1), 1)), None)
    about = cell and explain_without_total(view, cell, risks, deadline)
    return Analysis(view, None, None, hint, start, about, risks)


def _reasoning(about: Hint | Explanation) -> Iterator[str]:
    if len(about.steps) < 2:
        yield about.reason
        return
    yield f"{place(about.cell)} is {'a mine' if about.risk else 'safe'}:"
    for number, step in enumerate(about.steps, 1):
        yield f"{number:>3}. {'  ' * step.depth}{step.text}"


def _percent(chance: float) -> str:
    if math.isnan(chance):
        return "?"
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.001), 0.999):.1%}"
