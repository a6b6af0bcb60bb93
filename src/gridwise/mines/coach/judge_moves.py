"""Judges each move of a game by what could be known when it was made."""

from itertools import pairwise
from math import isclose
from time import monotonic

from gridwise.core.cells import Cell, neighbours
from gridwise.core.checks import check_callback, check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.grids import cells_where
from gridwise.core.stopwatch import seconds_until
from gridwise.core.text import plural
from gridwise.core.types import Progress
from gridwise.mines.coach.explain_cell import Explanation, explain_cell
from gridwise.mines.coach.hints import Hint, hint_from
from gridwise.mines.coach.review import Judgement, MoveKind, Review, is_far_riskier
from gridwise.mines.field import FLAG, HIDDEN, MINE, View
from gridwise.mines.formats.replays import Replay
from gridwise.mines.game import Game, Move
from gridwise.mines.play.history.finished import FinishedGame
from gridwise.mines.solver.numbers import UNREAD
from gridwise.mines.solver.odds import exact_risks
from gridwise.mines.solver.phrases import percent, place
from gridwise.mines.solver.views import Risks, check_position


def review(
    game: Game | Replay | FinishedGame,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Review:
    """Judge each move of a game by what could be known when it was made.

    Only the view before a move is used, so luck plays no part. It raises `GaveUp` if a position is
    too tangled to count.

    Args:
        game: A `Game`; or a `Replay` from `read_recording`, which adds its time and clicks; or a
            game of the `history`.
        timeout: Seconds after which `GaveUp` is raised.
        progress: A function that gets the moves judged and the moves in all.
    """
    seconds = check_timeout(timeout)
    check_callback(progress)
    game = as_recording(game)
    judge, moves, judgements = _Judge(game.game.restarted(), seconds), game.game.moves, []
    for move in moves:
        try:
            judgements.append(judge.play(move))
        except GaveUp as error:
            is_late = monotonic() > judge.deadline
            cause = f"no answer within the time limit of {seconds:g} s" if is_late else error
            raise GaveUp(f"at move {len(judgements) + 1:,}, {cause}") from None
        if judgements[-1].is_mistake:
            _mark_misleading_flags(judgements)
        if progress is not None:
            progress(len(judgements), len(moves))
    return Review(judgements, game)


def as_recording(game: object) -> Replay:
    if isinstance(game, Game):
        return Replay(game, 0, len(game.moves))
    if isinstance(game, FinishedGame):
        return game.recording()
    if not isinstance(game, Replay):
        raise GridError(f"a review needs a Game, such as read_game returns, not {quote(game)}")
    return game


def judge_move(game: Game, move: Move, seconds: float) -> Judgement:
    """What `review` says of this move as the game's next. The game is not changed."""
    return _Judge(game, seconds).judge(move)


def _mark_misleading_flags(judgements: list[Judgement]) -> None:
    """The last move is a mistake. If it is a chord, so were the flags that it relied on."""
    for cell in judgements[-1].flags:
        at = max(at for at, each in enumerate(judgements) if each.move == ("flag", cell))
        reason = f"{judgements[at].reason} The chord of move {len(judgements):,} relied on it."
        judgements[at] = judgements[at]._replace(reason=reason, misled=True)


def _citing(judgement: Judgement, *proofs: Hint | Explanation) -> Judgement:
    numbers = {cell for proof in proofs for cell in proof._cited}
    mines = {cell for proof in proofs for cell in proof.mines}
    return judgement._replace(numbers=tuple(sorted(numbers)), mines=tuple(sorted(mines)))


class _Judge:
    """Plays the game again. What is certain stays so, and most moves need no new count."""

    def __init__(self, game: Game, seconds: float) -> None:
        self.game, self.deadline = game, monotonic() + seconds
        self.count = game.count
        check_position(game.view, self.count)
        self._risks: Risks | None = None
        self._is_current = False
        self._has_begun = bool((game.view >= 0).any())

    def judge(self, move: Move) -> Judgement:
        if monotonic() > self.deadline:
            raise GaveUp
        if move.action == "flag":
            return self._flag(move)
        judgement = self._opening(move)
        return (
            self._with_flags(judgement) if move.action == "chord" and judgement.risk else judgement
        )

    def play(self, move: Move) -> Judgement:
        judgement = self.judge(move)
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
            why = self._why(move.cell)
            return _citing(Judgement(move, kind, risk, None, f"{reason} {why.reason}"), why)
        return Judgement(move, kind, risk, None, reason)

    def _opening(self, move: Move) -> Judgement:
        if not self._has_begun:
            return self._first_click(move)
        view, cells = self.game.view, [move.cell]
        if move.action == "chord":
            cells = [near for near in neighbours(move.cell, view.shape) if view[near] == HIDDEN]
        risky = [cell for cell in cells if self._risk(cell)]
        if not risky:
            reason = f"{place(*cells)} {plural(len(cells), 'was', 'were')} provably safe."
            return Judgement(move, MoveKind.SAFE, 0.0, None, reason)

        risks = self._current_risks()
        risk = self._joint_risk(view, risky, risks)
        best = hint_from(view, self.count, risks, self.deadline)
        instead = f"{place(best.cell)} was safe. {best.reason}"
        if risk == 1:
            mine = next((cell for cell in risky if risks[cell] == 1), None)
            reason = f"One of {place(*risky)} had to be a mine."
            proofs: list[Hint | Explanation] = []
            if mine is not None:
                proofs.append(why := self._why(mine))
                reason = f"{place(mine)} was provably a mine. {why.reason}"
            if best.risk:
                instead = f"the best guess was {place(best.cell)}, at {percent(best.risk)}."
            else:
                proofs.append(best)
            reason = f"{reason} Instead, {instead}"
            blunder = Judgement(move, MoveKind.BLUNDER, 1.0, best.cell, reason, best.risk)
            return _citing(blunder, *proofs)
        taken = f"{place(*risky)} had a risk of {percent(risk)}"
        if best.risk == 0:
            reason = f"{taken}, but {instead}"
            guess = Judgement(move, MoveKind.NEEDLESS_GUESS, risk, best.cell, reason, best.risk)
            return _citing(guess, best)
        return self._forced_guess(move, risk, taken, best)

    def _first_click(self, move: Move) -> Judgement:
        """Most programs keep it safe. Only a mine there shows that this one did not."""
        if not self.game.laid or self.game.field.cells[move.cell] != MINE:
            return Judgement(move, MoveKind.SAFE, 0.0, None, "The first click is taken to be safe.")
        risk = self.count / self.game.view.size
        reason = f"This board did not keep the first click safe: it had a risk of {percent(risk)}."
        return Judgement(move, MoveKind.FORCED_GUESS, risk, None, reason)

    def _forced_guess(self, move: Move, risk: float, taken: str, best: Hint) -> Judgement:
        risks, better = self._current_risks(), best.cell
        # The bot may take more risk than it must, but its reason excuses no other cell.
        if not (isclose(risk, best.risk) or is_far_riskier(risk, best.risk)):
            hidden = self.game.view < 0
            safest = cells_where(hidden & (risks == risks[hidden].min()))[0]
            better = safest if is_far_riskier(risk, risks[safest]) else better
        better_risk, told = float(risks[better]), f"No cell was safe. {taken}"
        if better_risk > risk - 1e-9:
            return Judgement(move, MoveKind.FORCED_GUESS, risk, None, f"{told}: a sound guess.")
        if is_far_riskier(risk, better_risk):
            reason = f"{told}, but {place(better)} only {percent(better_risk)}: a poor guess."
        else:
            reason = f"{told}: a sound guess, though {place(better)} had {percent(better_risk)}."
        return Judgement(move, MoveKind.FORCED_GUESS, risk, better, reason, better_risk)

    def _with_flags(self, chord: Judgement) -> Judgement:
        """A chord is only as safe as its flags, so name those that were in doubt."""
        view, risks = self.game.view, self._current_risks()
        around = neighbours(chord.move.cell, view.shape)
        doubtful = [cell for cell in around if view[cell] == FLAG and risks[cell] < 1]
        # The field only picks which of them to name. It changes no verdict.
        flags = [cell for cell in doubtful if self.game.field.cells[cell] != MINE] or doubtful
        kind = "unproven" if any(risks[cell] for cell in flags) else "wrong"
        relied = f"The chord relied on the {kind} {plural(len(flags), 'flag')} at {place(*flags)}."
        return chord._replace(flags=tuple(flags), reason=f"{relied} {chord.reason}")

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

    def _why(self, cell: Cell) -> Explanation:
        risks, seconds = self._current_risks(), seconds_until(self.deadline)
        return explain_cell(self.game.view, self.count, cell, risks=risks, timeout=seconds)
