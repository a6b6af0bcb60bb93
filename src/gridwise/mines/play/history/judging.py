"""Judges a finished game once, for its summary. docs/internals/history.md has the method."""

from collections import defaultdict
from itertools import pairwise
from time import monotonic

from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp, GridError
from gridwise.core.stopwatch import seconds_until
from gridwise.core.types import JsonObject
from gridwise.mines.clicks import solved_three_bv, three_bv
from gridwise.mines.coach.judge_moves import as_recording, judge_move, review
from gridwise.mines.coach.review import MoveKind
from gridwise.mines.field import MINE, Field
from gridwise.mines.formats.games import check_seconds, move_rows, saved_recording
from gridwise.mines.formats.replays import Replay
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.game import Game, Move, State
from gridwise.mines.play import saves
from gridwise.mines.play.folder import check_type
from gridwise.mines.play.history.patterns import pattern_of, pattern_used, proof_missed

SECONDS_TO_JUDGE = 10
LONGEST_PAUSE = 20.0
"""A longer wait for a move counts as this many seconds, since the player may have been away."""


def replay_data(played: object) -> JsonObject:
    """A game that was played elsewhere, as the history stores it."""
    recording = as_recording(played)
    game = recording.game
    if game.state is State.PLAYING or not game.moves:
        raise GridError("this game has not ended, and the history is of finished games")
    first = next(cell for action, cell in game.moves if action == "reveal")
    start = None if game.field.cells[first] == MINE else first
    return {
        "replay": True,
        "board": game_id(Field.from_mask(game.field.mask, start=start)),
        "assisted": False,
        "seconds": recording.seconds,
        "clicks": recording.clicks,
        "moves": move_rows(game.moves),
    } | ({"times": list(recording.times)} if recording.times else {})


def summarise(data: JsonObject, seconds: float = SECONDS_TO_JUDGE) -> JsonObject:
    """The figures of a stored game. Its moves are `judged` only if that takes under `seconds`."""
    recording = saved_recording(data)
    game = recording.game
    if game.state is State.PLAYING:
        raise ValueError("this game has not ended")
    kind = "replay" if data.get("replay") else saves.level_from(data).kind
    summary: JsonObject = {
        "ended": check_seconds(data["ended"]),
        "level": [*game.shape, game.count, kind],
        "state": str(game.state),
        "assisted": check_type(data["assisted"], bool),
        "board": data["board"],
        "seconds": float(recording.seconds),
        "three_bv": three_bv(game.field),
        "solved_three_bv": solved_three_bv(game),
        "clicks": recording.clicks,
        "judged": False,
        "loss": None,
        "uses": [],
        "misses": [],
    }
    deadline = monotonic() + seconds
    try:
        summary["loss"] = _cause_of_loss(game, deadline)
        summary |= _patterns(recording, saves.helped_at(data), deadline)
    except GaveUp:
        return summary
    # Near its deadline, the search for a proof settles for less.
    return summary | {"judged": monotonic() < deadline}


def _after(game: Game, moves: tuple[Move, ...]) -> Game:
    played = game.restarted()
    for move in moves:
        played.play(move)
    return played


def _cause_of_loss(game: Game, deadline: float) -> str | None:
    if game.state is not State.LOST:
        return None
    moves = game.moves
    last = judge_move(_after(game, moves[:-1]), moves[-1], seconds_until(deadline))
    return "mistake" if last.is_mistake else "luck"


def _patterns(recording: Replay, own_moves: int | None, deadline: float) -> JsonObject:
    """The patterns that the player's own moves used, and those that they missed."""
    own = _after(recording.game, recording.game.moves[:own_moves])
    pauses: dict[str, list[float | None]] = defaultdict(list)
    misses: dict[Cell, tuple[int, str]] = {}  # by cell, so that one spot is missed only once
    game, waits, has_begun = own.restarted(), _waits(recording), False
    for index, judged in enumerate(review(own, timeout=seconds_until(deadline))):
        if monotonic() > deadline:
            raise GaveUp
        move = judged.move
        if has_begun and not judged.removes_flag:
            if judged.kind in (MoveKind.SAFE, MoveKind.RIGHT_FLAG):
                pauses[pattern_used(game, move, deadline)].append(waits[index])
            elif move.action != "chord":  # what a chord missed, its flags missed first
                is_wrong = judged.is_mistake or judged.kind is MoveKind.WRONG_FLAG
                if is_wrong and (proof := proof_missed(game.view, game.count, move.cell, deadline)):
                    misses.setdefault(proof.cell, (index, pattern_of(proof)))
        game.play(move)
        has_begun |= move.action == "reveal"
    uses = []
    for pattern, seconds in pauses.items():
        timed = [each for each in seconds if each]
        uses.append([pattern, len(seconds), len(timed), round(sum(timed, 0.0), 3)])
    return {"uses": uses, "misses": [*map(list, misses.values())]}


def _waits(recording: Replay) -> list[float | None]:
    """The seconds before each move, where the clock shows any."""
    return [
        None if before is None or now is None or now <= before else min(now - before, LONGEST_PAUSE)
        for before, now in pairwise([None, *recording.times])
    ]
