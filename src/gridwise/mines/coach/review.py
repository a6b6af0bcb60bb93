"""The judgements of a game's moves, and what they add up to."""

import copy
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Self

from gridwise.core.cells import Cell, cell_name, json_cells
from gridwise.core.checks import argument_error, check_int
from gridwise.core.text import counted
from gridwise.mines.clicks import solved_three_bv, three_bv
from gridwise.mines.formats.replays import Replay
from gridwise.mines.game import Game, Move, State
from gridwise.mines.solver.phrases import percent
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from gridwise.mines.coach.json_types import JudgementJson, ReviewJson

POOR_GUESS_MARGIN = 0.05
"""A forced guess is a mistake if it took this much more risk than it had to, or over twice the
risk. A little more can be worth taking, for what the cell may show."""


class MoveKind(StrEnum):
    """The verdict on a move in a review."""

    SAFE = "safe"
    FORCED_GUESS = "forced guess"
    """No cell was provably safe."""
    NEEDLESS_GUESS = "needless guess"
    """Another cell was provably safe."""
    BLUNDER = "blunder"
    """It provably opened a mine."""
    RIGHT_FLAG = "right flag"
    UNPROVEN_FLAG = "unproven flag"
    WRONG_FLAG = "wrong flag"
    """On a provably safe cell."""


def is_far_riskier(risk: float, other: float) -> bool:
    return risk - other > min(POOR_GUESS_MARGIN, other) + 1e-9


class Judgement(NamedTuple):
    """What a move was worth when it was made."""

    move: Move
    """The move that is judged."""
    kind: MoveKind
    """The verdict."""
    risk: float
    """The chance that the move opened a mine; for a flag, that its cell was one."""
    better: Cell | None
    """The cell to open instead, if there was a better one."""
    reason: str
    """Why, in plain words."""
    better_risk: float | None = None
    """The chance of a mine in the better cell."""
    removes_flag: bool = False
    """The move took a flag off. `kind` is then that of the flag."""
    flags: tuple[Cell, ...] = ()
    """For a chord that took a risk, the wrong or unproven flags that it relied on."""
    misled: bool = False
    """This flag led to a chord that was a mistake."""
    numbers: tuple[Cell, ...] = ()
    """The opened cells that the reason rests on."""
    mines: tuple[Cell, ...] = ()
    """The certain mines that the reason takes as given."""

    @property
    def is_poor_guess(self) -> bool:
        """No cell was safe, but another was far safer."""
        if self.kind is not MoveKind.FORCED_GUESS or self.better_risk is None:
            return False
        return is_far_riskier(self.risk, self.better_risk)

    @property
    def is_mistake(self) -> bool:
        """Whether it was a needless or poor guess, a blunder, or a flag that misled a chord."""
        is_avoidable = self.kind in (MoveKind.NEEDLESS_GUESS, MoveKind.BLUNDER)
        return is_avoidable or self.is_poor_guess or self.misled

    @property
    def is_notable(self) -> bool:
        """A guess, a blunder, or a flag that was put on without proof."""
        return self.kind not in (MoveKind.SAFE, MoveKind.RIGHT_FLAG) and not self.removes_flag

    def to_dict(self) -> "JudgementJson":
        """The judgement in plain JSON types."""
        return {
            "move": {"action": self.move.action, "cell": list(self.move.cell)},
            "kind": str(self.kind),
            "risk": self.risk,
            "better": list(self.better) if self.better else None,
            "reason": self.reason,
            "better_risk": self.better_risk,
            "removes_flag": self.removes_flag,
            "flags": json_cells(self.flags),
            "misled": self.misled,
            "numbers": json_cells(self.numbers),
            "mines": json_cells(self.mines),
            "is_mistake": self.is_mistake,
        }

    def __str__(self) -> str:
        return f"{self.move.action} {cell_name(self.move.cell)}: {self.kind}. {self.reason}"


class Review(list[Judgement], Drawable):
    """A list with a `Judgement` for each move, and the figures of the whole game."""

    def __init__(self, judgements: Iterable[Judgement], recording: Replay) -> None:
        super().__init__(judgements)
        game = recording.game
        self.state = game.state
        """How the game ended, if it has."""
        self.seconds = recording.seconds or None
        """The time that it took, if that was recorded."""
        self.clicks = recording.clicks
        """The clicks that it took, whether or not they had an effect."""
        self.three_bv = three_bv(game.field) if game.laid else 0
        """The fewest clicks that clear the board."""
        self.solved_three_bv = solved_three_bv(game) if game.laid else 0
        """The part of the 3BV that the player cleared."""
        self._start = game.restarted()

    def copy(self) -> Self:
        """A shallow copy, with the same figures and methods."""
        return copy.copy(self)

    @property
    def first_mistake(self) -> int | None:
        """The index of the first needless or poor guess, blunder, or flag that misled a chord."""
        return next((at for at, each in enumerate(self) if each.is_mistake), None)

    @property
    def survival(self) -> float:
        """The chance of coming through all the risks that were taken."""
        return math.prod((1 - each.risk for each in self if each.move.action != "flag"), start=1.0)

    @property
    def three_bv_per_second(self) -> float | None:
        """Solved 3BV per second, or None without a time."""
        return self.solved_three_bv / self.seconds if self.seconds else None

    @property
    def efficiency(self) -> float | None:
        """Solved 3BV for each click. Chords can take it past 1."""
        return self.solved_three_bv / self.clicks if self.clicks else None

    def before(self, index: int) -> Game:
        """The game as it stood before the move with this index."""
        if check_int(index, "index") > len(self):
            raise argument_error("index", f"must be at most {len(self):,}, not {index:,}")
        game = self._start.restarted()
        for each in self[:index]:
            game.play(each.move)
        return game

    def line(self, index: int) -> str:
        """One judgement in words. Moves are numbered from 1."""
        return f"Move {index + 1:,}, {self[index]}"

    def lines(self, index: int | None = None, *, every: bool = False) -> Iterator[str]:
        """The notable moves in words, or the one with this index, or `every` move; then the
        summary."""
        for at, judgement in enumerate(self):
            if every or at == index or (index is None and judgement.is_notable):
                yield self.line(at)
        yield from self.summary()

    def summary(self) -> list[str]:
        """Three lines of text: the figures, the risks taken and the first mistake."""
        ending = {State.WON: "Won in", State.LOST: "Lost after", State.PLAYING: "Unfinished after"}
        time = f" and {self.seconds:.2f} s" if self.seconds else ""
        solved = "" if self.state is State.WON else f"{self.solved_three_bv:,} of "
        figures = [f"3BV {solved}{self.three_bv:,}"]
        if self.three_bv_per_second is not None:
            figures.append(f"{self.three_bv_per_second:.2f} 3BV/s")
        if self.efficiency is not None:
            figures.append(f"efficiency {self.efficiency:.0%} in {counted(self.clicks, 'click')}")
        played = f"{ending[self.state]} {counted(len(self), 'move')}{time}."
        return [f"{played} {', '.join(figures)}.", self._risks_taken(), self._verdict()]

    def _risks_taken(self) -> str:
        kinds = Counter(each.kind for each in self if each.is_notable)
        tally = [
            counted(kinds[kind], kind, f"{kind}es" if kind.endswith("s") else None)
            for kind in MoveKind
            if kinds[kind]
        ]
        chance = f"The chance of surviving the risks taken was {percent(self.survival)}."
        return f"{', '.join(tally)}. {chance}" if tally else "No risk was taken."

    def _verdict(self) -> str:
        if (at := self.first_mistake) is not None:
            (action, cell), kind = self[at][:2]
            name = "poor guess" if self[at].is_poor_guess else kind
            fault = f"{'an' if kind is MoveKind.UNPROVEN_FLAG else 'a'} {name}"
            return f"The first mistake was move {at + 1:,}, {action} {cell_name(cell)}: {fault}."
        return "There was no mistake" + (
            ": the loss was bad luck." if self.state is State.LOST else "."
        )

    def to_dict(self) -> "ReviewJson":
        """The review as `mines review --json` prints it."""
        return {
            "state": str(self.state),
            "first_mistake": self.first_mistake,
            "survival": self.survival,
            "three_bv": self.three_bv,
            "solved_three_bv": self.solved_three_bv,
            "seconds": self.seconds,
            "three_bv_per_second": self.three_bv_per_second,
            "clicks": self.clicks,
            "efficiency": self.efficiency,
            "moves": [each.to_dict() for each in self],
        }

    def _picture(self) -> Picture:
        from gridwise.mines.pictures import review_picture

        return review_picture(self)
