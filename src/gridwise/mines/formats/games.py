"""A game with its moves: written as JSON, and read from that, a saved game or a replay."""

import json

from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.types import JsonObject
from gridwise.formats.source import Document, Source
from gridwise.mines.board import Board
from gridwise.mines.dealing import Deal
from gridwise.mines.formats.reading import BoardFile, read_board, read_board_file
from gridwise.mines.formats.replays import Replay, is_replay, read_replay
from gridwise.mines.formats.tatham import is_game_id, parse_game_id
from gridwise.mines.game import Game, Move
from gridwise.mines.screenshots import NO_SIZE, Size

SAVED_GAME = "gridwise-game"
"""The "format" of what `mines play` saves."""
VERSION = 1
_DEALT_BY = ("seed", "no_guess", "difficulty")


def game_data(game: Game) -> JsonObject:
    data = Board.of(game).to_dict()
    if game._deal:
        data["deal"] = {name: getattr(game._deal, name) for name in _DEALT_BY}
    return data | {"moves": move_rows(game.moves)}


def move_rows(moves: tuple[Move, ...]) -> list[list[str | int]]:
    return [[action, *cell] for action, cell in moves]


def read_game(source: Source) -> Game:
    """Read a game with its moves.

    Args:
        source: What `Game.to_dict` or `Game.to_json` gives; or the path, open file or bytes of that
            JSON, of a saved game of `mines play` or of a replay. A layout in any format that
            `read_board` takes gives a game with no moves.
    """
    return read_recording(source).game


def read_recording(source: Source) -> Replay:
    """Read a game as `read_game` does, with the time and the clicks that it took."""
    if isinstance(source, str) and is_game_id(source):
        source += "\n"
    document = Document.open(source)
    with document.naming_messages():
        return recording_in(document)


def read_position(document: Document, size: Size = NO_SIZE) -> BoardFile:
    """A board of any format, or the last position of a game that can then be reviewed."""
    if has_moves(document):
        game = recording_in(document).game
        return BoardFile(Board.of(game), has_moves=bool(game.moves))
    return read_board_file(document, size)


def has_moves(document: Document) -> bool:
    return is_replay(document.data, document.name) or b'"moves"' in document.data


def recording_in(document: Document) -> Replay:
    if is_replay(document.data, document.name):
        return read_replay(document.data, document.name)
    data = json_object(document.data)
    if "moves" not in data:
        board = read_board(document.data)
        if board.field is None or board != Board.of(board.field):
            raise GridError("this board has no moves: expected a saved game, a replay or a layout")
        return Replay(Game(board.field), 0, 0)
    if check_int(data.get("version"), "the version", least=1) > VERSION:
        raise GridError("this game is from a newer gridwise: upgrade to open it")
    if data.get("format") == SAVED_GAME:
        return saved_recording(data)
    game = _whole_game(data)
    return Replay(game, 0, len(game.moves))


def saved_recording(data: JsonObject) -> Replay:
    """The game of a file that `mines play` saved. Unless it is a replay that was added to the
    history, its first move is its board's start, and is not listed."""
    if not isinstance(data.get("board"), str):
        raise GridError(f'"board" must be a game ID, not {quote(data.get("board"))}')
    game = Game(parse_game_id(data["board"]))
    times: list[float | None] = []
    if not data.get("replay"):
        if game.field.start is None:
            raise GridError("the board of a saved game must have a start")
        game.reveal(game.field.start)
        times.append(0.0)
    _play(game, data["moves"])
    listed = data.get("times", [None] * len(data["moves"]))
    if not isinstance(listed, list) or len(listed) != len(data["moves"]):
        raise GridError('"times" must be a list with an entry for each move')
    times += [None if time is None else check_seconds(time) for time in listed]
    clicks = check_int(data.get("clicks", len(game.moves)), "the count of clicks")
    return Replay(game, check_seconds(data.get("seconds")), clicks)._timed(times)


def check_seconds(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e300:
        raise GridError(f'"seconds" must be a time, not {quote(value)}')
    return float(value)


def json_object(text: bytes) -> JsonObject:
    if b"{" not in text[:100]:
        return {}
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        if b'"version"' in text[:100]:
            raise GridError(f"this JSON is damaged or cut off: {error}") from None
        return {}
    return data if isinstance(data, dict) else {}


def _whole_game(data: JsonObject) -> Game:
    board = read_board(
        json.dumps({key: data[key] for key in data.keys() - {"moves", "deal"}}).encode()
    )
    if isinstance(dealt := data.get("deal"), dict):
        (rows, cols), how = board.view.shape, {name: dealt.get(name) for name in _DEALT_BY}
        deal = Deal.checked(rows, cols, board.count, timeout=None, **how)
        game = Game._dealt(deal, board.field)
    elif board.field is None:
        raise GridError("this game does not say where its mines are")
    else:
        game = Game(board.field)
    _play(game, data["moves"])
    if Board.of(game) != board:
        raise GridError("the moves do not lead to the board that is saved with them")
    return game


def _play(game: Game, rows: object) -> None:
    if not isinstance(rows, list):
        raise GridError(f'"moves" must be a list, not {quote(rows)}')
    for number, row in enumerate(rows):
        made = len(game._history)
        try:
            if not isinstance(row, list) or len(row) != 3:
                raise GridError(f"expected [action, row, col], not {quote(row)}")
            game.play(Move(row[0], (row[1], row[2])))
        except GridError as error:
            raise GridError(f"move {number}: {error}") from None
        if len(game._history) == made:
            raise GridError(f"move {number}, {quote(row)}, cannot be made on this board")
