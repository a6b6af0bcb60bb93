"""The cell to open next, and why."""

from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from gridwise.core.cells import Cell, json_cells
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GridError
from gridwise.core.grids import argmax_cell, mask_of
from gridwise.mines.coach.estimates import known_risks, rough_risks
from gridwise.mines.coach.proofs import HintKind, prove
from gridwise.mines.coach.proofs.frontier import Frontier
from gridwise.mines.coach.proofs.steps import ProofStep, cited
from gridwise.mines.field import FLAG, HIDDEN, View
from gridwise.mines.solver.bot.guesses import best_guess, choose_guess
from gridwise.mines.solver.phrases import named, percent, place
from gridwise.mines.solver.views import Position, Risks, check_position
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from gridwise.mines.coach.json_types import HintJson, StageJson


class Stage(NamedTuple):
    """One part of a hint that is given bit by bit: its words, and the cells to mark."""

    text: str
    """What to tell the player."""
    numbers: tuple[Cell, ...] = ()
    """The opened cells to mark."""
    mines: tuple[Cell, ...] = ()
    """The certain mines to mark."""
    cell: Cell | None = None
    """The cell to open, in the last stage only."""

    def to_dict(self) -> "StageJson":
        """The stage in plain JSON types."""
        return {
            "text": self.text,
            "numbers": json_cells(self.numbers),
            "mines": json_cells(self.mines),
            "cell": list(self.cell) if self.cell else None,
        }


@dataclass(frozen=True, slots=True)
class Hint(Drawable):
    """A cell to open and the reason for it, from `hint`."""

    cell: Cell
    """The cell to open."""
    risk: float
    """Its chance of a mine: 0 only if it is provably safe."""
    reason: str
    """Why, in plain words."""
    kind: HintKind
    """What the proof takes."""
    numbers: tuple[Cell, ...] = ()
    """The opened cells that the reason rests on."""
    mines: tuple[Cell, ...] = ()
    """The certain mines that the reason takes as given."""
    flagged: bool = False
    """The cell has a flag, which must come off first. Only when no unflagged cell is as good."""
    exact: bool = True
    """False if the layouts could not be counted, so that a risk above 0 is an estimate."""
    _view: View | None = field(default=None, repr=False, compare=False)
    steps: tuple[ProofStep, ...] = field(default=(), repr=False)
    """The proof that `reason` tells, which ends in the cell. A guess has none."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        """All the cells that the reason rests on: `numbers` and `mines`."""
        return self.numbers + self.mines

    @property
    def stages(self) -> tuple[Stage, Stage, Stage]:
        """The hint in three parts: where to look, then why, then the cell."""
        if self.steps:
            *earlier, last = self.steps
            why = " ".join([*map(str, earlier), f"{last.why}."])
            answer = f"So {place(self.cell)} is safe." + _flag_advice(self.cell, self.flagged)
        elif self.risk:
            roughly = "" if self.exact else "roughly "
            why = f"The best guess has a risk of {roughly}{percent(self.risk)}."
            answer = self.reason
        else:
            why, answer = "One of the hidden cells there is provably safe.", self.reason
        numbers = self._cited
        return (
            Stage(self._where(), self.numbers),
            Stage(why, numbers, self.mines),
            Stage(answer, numbers, self.mines, self.cell),
        )

    @property
    def _cited(self) -> tuple[Cell, ...]:
        return cited(self.numbers, self.steps)

    def _where(self) -> str:
        if self._view is None:
            return "Look at the marked numbers." if self.numbers else "Look at the whole board."
        if self.kind is HintKind.GUESS:
            found = "No cell is safe" if self.exact else "No cell was found safe"
            return f"{found}, so look for a guess {_region(self.cell, self._view.shape)}."
        numbers = self.numbers and named(self._view, self.numbers)
        if self.kind is HintKind.MINE_COUNT:
            return "Count the mines that are left" + (
                f", and look at {numbers}." if numbers else "."
            )
        return f"Look at {numbers}." if numbers else f"Look {_region(self.cell, self._view.shape)}."

    def to_dict(self) -> "HintJson":
        """The hint in plain JSON types."""
        return {
            "cell": list(self.cell),
            "risk": self.risk,
            "reason": self.reason,
            "kind": str(self.kind),
            "numbers": json_cells(self.numbers),
            "mines": json_cells(self.mines),
            "flagged": self.flagged,
            "exact": self.exact,
            "steps": [step.to_dict() for step in self.steps],
            "stages": [stage.to_dict() for stage in self.stages],
        }

    def _picture(self) -> Picture | None:
        from gridwise.mines.pictures import position_picture

        if self._view is None:
            return None
        marked = mask_of(self._cited, self._view.shape)
        return position_picture(self._view, marked=marked, rings=[self.cell], caption=self.reason)


def hint(
    view: Position,
    count: int | None = None,
    *,
    risks: Risks | None = None,
    timeout: float | None = None,
) -> Hint:
    """Choose the cell to open next: the safe one with the simplest proof, or else the bot's guess.

    It never raises `GaveUp`. A position that is too tangled to count gets a hint from nearby
    numbers alone, whose `exact` is false.

    Args:
        view: What a player sees: a `Game`, a `Board`, or a 2-D array of 0 to 8, `HIDDEN` and
            `FLAG`, with `MINE` for a mine that is showing. A game's hidden mines are never looked
            at.
        count: The total of mines. By default it is that of the game or board.
        risks: The `probabilities` of this position, to save counting them again.
        timeout: Seconds after which it settles for nearby numbers.

    Raises:
        GridError: If no layout fits, or nothing is left to open.
    """
    deadline = monotonic() + check_timeout(timeout)
    view, count = check_position(view, count)
    return hint_from(view, count, known_risks(view, count, risks, deadline), deadline)


def hint_from(view: View, count: int, risks: Risks | None, deadline: float) -> Hint:
    """`hint` for a checked position, with its exact risks if they could be counted."""
    exact = risks is not None
    if risks is None:
        risks = rough_risks(view, count)
    _check_playable(view, risks)
    if not ((view < 0) & (risks == 0)).any():
        cell, reason = best_guess(view, count, risks, exact, deadline)
        flagged = bool(view[cell] == FLAG)
        reason += _flag_advice(cell, flagged)
        risk = float(risks[cell])
        return Hint(cell, risk, reason, HintKind.GUESS, (), (), flagged, exact, view.copy())
    return safe_hint(view, count, risks, deadline, exact=exact)


def safe_hint(
    view: View, count: int | None, risks: Risks, deadline: float, *, exact: bool = True
) -> Hint:
    """The safe cell with the simplest proof, in a position that has one."""
    safe = (view < 0) & (risks == 0)
    unflagged = safe & (view == HIDDEN)
    flagged = not unflagged.any()
    frontier = Frontier(view, count, (view == FLAG) & (risks == 1))
    proof = prove(frontier, safe if flagged else unflagged, False, deadline)
    reason = proof.text + _flag_advice(proof.cell, flagged)
    grounds = proof.kind, proof.numbers, proof.mines
    return Hint(proof.cell, 0.0, reason, *grounds, flagged, exact, view.copy(), proof.steps)


def best_move(view: Position, count: int | None = None, *, timeout: float | None = None) -> Cell:
    """Choose the bot's next cell: the first that is safe, or else the guess of `hint`.

    It skips the proof, so it is much faster than `hint`, whose arguments and errors it shares.
    """
    deadline = monotonic() + check_timeout(timeout)
    view, count = check_position(view, count)
    known = known_risks(view, count, None, deadline)
    risks = rough_risks(view, count) if known is None else known
    for state in (HIDDEN, FLAG):
        safe = (view == state) & (risks == 0)
        if safe[first := argmax_cell(safe)]:
            return first
    _check_playable(view, risks)
    return choose_guess(view, count, risks, known is not None, deadline)[0]


def _check_playable(view: View, risks: Risks) -> None:
    if not ((view < 0) & (risks < 1)).any():
        raise GridError("there is no move to make: every safe cell is open")


def _flag_advice(cell: Cell, flagged: bool) -> str:
    return f" Take the flag off {place(cell)} first." if flagged else ""


def _region(cell: Cell, shape: tuple[int, ...]) -> str:
    """Where a cell lies, such as "at the top left" or "in the middle"."""
    height = ("top", "", "bottom")[(6 * cell[0] + 3) // (2 * shape[0])]
    side = ("left", "", "right")[(6 * cell[1] + 3) // (2 * shape[1])]
    return f"at the {f'{height} {side}'.strip()}" if height or side else "in the middle"
