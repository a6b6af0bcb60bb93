"""Judges each move of a game by what could be known when it was made."""

from collections.abc import Callable
from itertools import pairwise
from time import monotonic

from gridwise.core.cells import Cell, neighbours
from gridwise.core.checks import check_callback, check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.mines.field import FLAG, HIDDEN, View
from gridwise.mines.game import Game, Move
from gridwise.mines.replays import Replay
from gridwise.mines.reviews import Judgement, MoveKind, Review
from gridwise.mines.solver.clues import UNREAD, place, seconds_until
from gridwise.mines.solver.explanations import explain_cell
from gridwise.mines.solver.guesses import percent
from gridwise.mines.solver.hints import hint_from
from gridwise.mines.solver.odds import exact_risks
from gridwise.mines.solver.views import Risks, check_position


def review(
    game: Game | Replay,
    *,
    timeout: float | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """A judgement for each move. Only the view before the move is used, so luck plays no part.

    What `read_recording` returns can stand for the game, and adds its time and clicks. Raises
    GaveUp if a position is too tangled to count, or after `timeout` seconds.
    """
    seconds = check_timeout(timeout)
    check_callback(progress)
    if isinstance(game, Game):
        game = Replay(game, 0, len(game.moves))
    if not isinstance(game, Replay):
        raise GridError(f"a review needs a Game, such as read_game returns, not {quote(game)}")
    judge, moves, judgements = _Judge(game.game, monotonic() + seconds), game.game.moves, []
    for move in moves:
        try:
            judgements.append(judge.play(move))
        except GaveUp as error:
            is_late = monotonic() > judge.deadline
            cause = f"no answer within the time limit of {seconds:g} s" if is_late else error
            raise GaveUp(f"at move {len(judgements) + 1:,}, {cause}") from None
        if progress is not None:
            progress(len(judgements), len(moves))
    return Review(judgements, game)


class _Judge:
    """Plays the game again. What is certain stays so, and most moves need no new count."""

    def __init__(self, played: Game, deadline: float) -> None:
        self.game, self.deadline = played.restarted(), deadline
        self.count = played.count
        check_position(self.game.view, self.count)
        self._risks: Risks | None = None
        self._is_current = False
        self._has_begun = False

    def play(self, move: Move) -> Judgement:
        if monotonic() > self.deadline:
            raise GaveUp
        judgement = self._flag(move) if move.action == "flag" else self._opening(move)
        self.game.play(move)
        if move.action != "flag":
            self._is_current, self._has_begun = False, True
        return judgement

    def _current_risks(self) -> Risks:
        if self._risks is None or not self._is_current:
            self._risks = exact_risks(self.game.view, self.count, seconds_until(self.deadline))
            self._is_current = True
        return self._risks

    def _risk(self, cell: Cell) -> float:
        if self._risks is not None and self._risks[cell] in (0, 1):
            return float(self._risks[cell])
        return float(self._current_risks()[cell])

    def _flag(self, move: Move) -> Judgement:
        risk, name = self._risk(move.cell), place(move.cell)
        if risk == 1:
            kind, reason = MoveKind.RIGHT_FLAG, f"{name} was provably a mine."
        elif risk == 0:
            kind, reason = MoveKind.WRONG_FLAG, f"{name} was provably safe."
        else:
            kind = MoveKind.UNPROVEN_FLAG
            reason = f"{name} was a mine in only {percent(risk)} of the layouts that fit."
        if self.game.view[move.cell] == FLAG:
            return Judgement(
                move, kind, risk, None, f"The flag comes off. {reason}", removes_flag=True
            )
        if risk == 0:
            reason += f" {self._why(move.cell)}"
        return Judgement(move, kind, risk, None, reason)

    def _opening(self, move: Move) -> Judgement:
        if not self._has_begun:
            return Judgement(move, MoveKind.SAFE, 0.0, None, "The first click is taken to be safe.")
        view, cells = self.game.view, [move.cell]
        if move.action == "chord":
            cells = [near for near in neighbours(move.cell, view.shape) if view[near] == HIDDEN]
        risky = [cell for cell in cells if self._risk(cell)]
        if not risky:
            reason = f"{place(*cells)} {'were' if cells[1:] else 'was'} provably safe."
            return Judgement(move, MoveKind.SAFE, 0.0, None, reason)

        risks = self._current_risks()
        risk = self._joint_risk(view, risky, risks)
        best = hint_from(view, self.count, risks, self.deadline)
        instead = f"{place(best.cell)} was safe. {best.reason}"
        if risk == 1:
            mine = next((cell for cell in risky if risks[cell] == 1), None)
            reason = f"One of {place(*risky)} had to be a mine."
            if mine is not None:
                reason = f"{place(mine)} was provably a mine. {self._why(mine)}"
            if best.risk:
                instead = f"the best guess was {place(best.cell)}, at {percent(best.risk)}."
            return Judgement(
                move, MoveKind.BLUNDER, 1.0, best.cell, f"{reason} Instead, {instead}", best.risk
            )
        taken = f"{place(*risky)} had a risk of {percent(risk)}"
        if best.risk == 0:
            reason = f"{taken}, but {instead}"
            return Judgement(move, MoveKind.NEEDLESS_GUESS, risk, best.cell, reason, best.risk)
        if best.risk > risk - 1e-9:
            reason = f"No cell was safe. {taken}: a sound guess."
            return Judgement(move, MoveKind.FORCED_GUESS, risk, None, reason)
        reason = f"No cell was safe. {taken}, but {place(best.cell)} only {percent(best.risk)}."
        return Judgement(move, MoveKind.FORCED_GUESS, risk, best.cell, reason, best.risk)

    def _joint_risk(self, view: View, cells: list[Cell], risks: Risks) -> float:
        """The chance that any of them is a mine."""
        risk, supposed = float(risks[cells[0]]), view.copy()
        for before, cell in pairwise(cells):
            if risk == 1:
                break
            supposed[before] = UNREAD
            own = float(exact_risks(supposed, self.count, seconds_until(self.deadline))[cell])
            risk = 1.0 if own == 1 else risk + (1 - risk) * own
        return risk

    def _why(self, cell: Cell) -> str:
        risks, seconds = self._current_risks(), seconds_until(self.deadline)
        return explain_cell(self.game.view, self.count, cell, risks=risks, timeout=seconds).reason
