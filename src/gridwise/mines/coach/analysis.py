"""All that the solver can say of a position: the odds, what is certain, and the move to make."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

import numpy as np

from gridwise.core.cells import Cell, json_cells
from gridwise.core.checks import check_cell, check_timeout
from gridwise.core.grids import cells_where
from gridwise.core.stopwatch import seconds_until
from gridwise.core.text import counted, plural
from gridwise.mines.board import Board
from gridwise.mines.coach.explain_cell import Explanation, explain_cell, explain_without_total
from gridwise.mines.coach.hints import Hint, hint_from, safe_hint
from gridwise.mines.coach.proofs.frontier import first_cells
from gridwise.mines.field import FLAG, HIDDEN, MINE, Field, View
from gridwise.mines.game import Game
from gridwise.mines.solver.odds import certain_risks, exact_risks
from gridwise.mines.solver.phrases import place
from gridwise.mines.solver.views import Position, Risks, view_and_total
from gridwise.mines.symbols import POSITION, text_rows
from gridwise.mines.usual import usual_total
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from gridwise.mines.coach.json_types import AnalysisJson


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Drawable):
    """All that `analyze` finds in a position."""

    view: View
    """The position, with `MINE` for a mine that is showing."""
    count: int | None
    """The total of mines, if it is known."""
    probabilities: Risks | None
    """Each cell's chance of a mine. None if the total of mines is not known."""
    hint: Hint | None
    """The move to make. None if all safe cells are open, or with no total and no safe cell."""
    start: Cell | None = None
    """The board's own start, while it is still hidden."""
    explanation: Explanation | None = None
    """It explains the cell asked about; or, with no total and no hint, a certain mine."""
    _certain: Risks | None = None

    @property
    def risks(self) -> Risks:
        """The probabilities. Without a total: 0 or 1 for a certain cell, and NaN for any other."""
        risks = self._certain if self.probabilities is None else self.probabilities
        assert risks is not None
        return risks

    @property
    def usual_count(self) -> int | None:
        """If the total is not known, the one that is usual at this size, for a user to confirm."""
        return usual_total(self.view) if self.count is None else None

    @property
    def position(self) -> list[str]:
        """The view as rows of the .mine format: H is hidden, F a flag, ? a mine that is showing."""
        return list(text_rows(self.view, POSITION))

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
        """The flags that stand on provably safe cells."""
        return cells_where((self.view == FLAG) & (self.risks == 0))

    def summary(self) -> str:
        """How many cells are certain, as one sentence."""
        safe, mines = counted(len(self.safe), "safe cell"), counted(len(self.mines), "certain mine")
        if self.count is None:
            return f"{safe} and {mines}, whatever the total of mines."
        return f"{safe}, {mines} of {self.count:,}."

    def advice(self) -> Iterator[str]:
        """Lines of text that give the hint or the explanation, and any wrong flags."""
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
            yield f"Wrong {plural(len(wrong), 'flag')}, with no mine: {place(*wrong)}."

    def table(self) -> Iterator[str]:
        """Opened cells as their counts, and hidden ones in percent: 0% or 100% only if certain.

        Without a total, a cell that is not certain is a question mark.
        """
        for seen, chances in zip(self.view, self.risks, strict=True):
            yield " ".join(
                f"{number if 0 <= number < MINE else _percent(chance):>5}"
                for number, chance in zip(seen.tolist(), chances.tolist(), strict=True)
            )

    def to_dict(self) -> "AnalysisJson":
        """The analysis as `mines analyze --json` prints it."""
        data: AnalysisJson = {
            "probabilities": None if self.probabilities is None else self.probabilities.tolist(),
            "safe": json_cells(self.safe),
            "mines": json_cells(self.mines),
            "wrong_flags": json_cells(self.wrong_flags),
            "hint": self.hint.to_dict() if self.hint else None,
            "position": self.position,
            "count": self.count,
            "usual_count": self.usual_count,
        }
        if self.explanation:
            data["explanation"] = self.explanation.to_dict()
        return data

    def __repr__(self) -> str:
        return f"<Analysis: {self.summary()}>"

    def _picture(self) -> Picture:
        from gridwise.mines.pictures import analysis_picture

        return analysis_picture(self)


def analyze(
    position: Position,
    count: int | None = None,
    *,
    cell: Cell | None = None,
    timeout: float | None = None,
) -> Analysis:
    """Find the exact odds of a position, its certain cells, its wrong flags and a hint.

    Only what a player sees is used. It raises the errors of `probabilities`.

    Args:
        position: A `Game`, a `Board`, or a view as `probabilities` takes it.
        count: The total of mines. By default it is that of the game or board. With no total the
            result has no odds, and what it calls certain is so for every total.
        cell: A cell to explain.
        timeout: Seconds after which `GaveUp` is raised.
    """
    seconds, start = check_timeout(timeout), None
    deadline = monotonic() + seconds
    view, count = view_and_total(position, count)
    if isinstance(position, Board | Field | Game):
        start = Board.of(position).start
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
