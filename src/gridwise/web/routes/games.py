"""Minesweeper games."""

import asyncio
import time
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from gridwise.core.types import JsonObject
from gridwise.mines.field import PRESETS
from gridwise.mines.grades import Difficulty
from gridwise.mines.play.round import Setup
from gridwise.web.errors import RequestError
from gridwise.web.games import OpenGame, Player, Players
from gridwise.web.replies import reply, run
from gridwise.web.routes.shapes import INTERNAL, Cell, Count, RequestBody, Seed, Side, Text
from gridwise.web.tasks import mines

router = APIRouter(**INTERNAL)

LONGEST_WAIT = 0.5
"""Seconds for which a request for the next change is held."""


class Level(RequestBody):
    rows: Side
    cols: Side
    mines: Count
    no_guess: bool = True
    difficulty: Difficulty | None = None


class GameChoice(RequestBody):
    setup: Level | None = Field(None, description="By default, that of the last game.")
    new: bool = Field(False, description="Do not resume a saved game.")
    seed: Seed | None = None


class BoardChoice(RequestBody):
    board: Text = Field(description="A game ID, or a link that ends in one.")


class Move(RequestBody):
    action: Literal["open", "flag", "undo", "hint", "odds", "accept"]
    cell: Cell | None = Field(None, description="To open or flag. Opening a number chords.")


def player_of(request: Request) -> Player:
    players: Players = request.app.state.players
    return players.named(request.state.player)


async def _game(request: Request, name: str) -> OpenGame:
    return await run_in_threadpool(player_of(request).find, name)


@router.post("/games")
def begin_game(request: Request, choice: GameChoice) -> Response:
    """Resume the latest saved game of this kind, or begin one."""
    setup = None if choice.setup is None else Setup(**choice.setup.model_dump())
    game = player_of(request).begin(setup, new=choice.new, seed=choice.seed)
    return reply(game.state())


@router.post("/games/given")
def begin_game_on_board(request: Request, choice: BoardChoice) -> Response:
    """Resume the saved game on this board, or begin one."""
    return reply(player_of(request).begin_on(choice.board).state())


@router.get("/games")
def unfinished_games(request: Request) -> Response:
    """The saved games, latest first. Asking for one by its name resumes it."""
    games = player_of(request).store().unfinished()
    return reply({"games": [{"id": game.name, "text": str(game)} for game in games]})


@router.get("/games/{name}")
async def show_game(request: Request, name: str, after: int | None = None) -> Response:
    """What the player sees. With `after`, a revision, it waits a little for the next one."""
    game, end = await _game(request, name), time.monotonic() + LONGEST_WAIT
    while game.revision == after and game.session.busy and time.monotonic() < end:
        await asyncio.sleep(0.005)
    return reply(await run_in_threadpool(game.state))


@router.post("/games/{name}/moves")
async def make_move(request: Request, name: str, move: Move) -> Response:
    """While the mines are being laid, a move is ignored. `accept` takes the offer of another
    kind of board."""

    def attempt() -> JsonObject | None:
        return player_of(request).find(name).act(move.action, move.cell)

    while (state := await run_in_threadpool(attempt)) is None:
        if request.app.state.stopping:
            raise RequestError(409, "gridwise is stopping.")
        await asyncio.sleep(0.01)
    return reply(state)


@router.post("/games/{name}/again")
def play_again(request: Request, name: str) -> Response:
    """The same board from its start, as a new game."""
    return reply(player_of(request).again(name).state())


@router.post("/games/{name}/leave")
def leave_game(request: Request, name: str) -> Response:
    """Stop the clock and unlock the saved game, until it is next asked for."""
    player_of(request).leave(name)
    return reply({})


@router.post("/games/{name}/abandon")
def abandon_game(request: Request, name: str) -> Response:
    """Close a game. If it is under way it stays saved, but is resumed only by its name."""
    player_of(request).abandon(name)
    return reply({})


@router.post("/games/{name}/review")
async def review_game(request: Request, name: str) -> Response:
    """Judge each move of a game that has ended."""
    recording = await run_in_threadpool((await _game(request, name)).recording)
    return await run(request, mines.review_recording, {"recording": recording})


@router.get("/records")
def best_times(request: Request) -> Response:
    """The presets, each with its best times by the kind of board."""
    store, presets = player_of(request).store(), {}
    for name, size in PRESETS.items():
        setup = Setup(*size)
        times: JsonObject = {}
        while setup.kind not in times:
            times[setup.kind] = [record._asdict() for record in store.records(setup)]
            setup = setup.next_kind()
        presets[name] = {"size": size, "times": times}
    return reply(presets)
