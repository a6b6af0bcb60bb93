"""Writes a board in any format, and says what that format leaves out."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.notices import FormatWarning, notify
from gridwise.core.types import Target
from gridwise.mines.board import (
    KIND_NAMED,
    WON,
    Board,
    guess_kind,
    natural_kind,
    no_layout,
    to_symbols,
)
from gridwise.mines.field import FLAG, Field
from gridwise.mines.formats.mbf import check_fits, mbf_bytes
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.game import Game

WRITTEN_FORMATS = ("counts", "letters", "stars", "mine", "mbf", "id", "json", "csv", "npy")
BINARY_FORMATS = ("mbf", "npy")
SUFFIXES = {".mine": "mine", ".mbf": "mbf", ".json": "json", ".csv": "csv", ".npy": "npy"}
"""Any other format is plain text, in a .txt file."""


def write_board(board: Board | Field | Game, target: Target, *, format: str | None = None) -> None:
    """Save a board, a field or a game's board in any format.

    Whatever the format cannot keep, such as the start cell, is reported as a `FormatWarning`.

    Args:
        board: What to save. For a game with its moves, use `Game.to_json`.
        target: A path, which is replaced atomically, or a binary file that is open for writing.
        format: One of counts, letters, stars, mine, mbf, id, json, csv and npy. By default the
            name's extension says which, and otherwise it is the plain text that shows the most.
    """
    from gridwise.core.atomic import check_target, suffix_of, writing_to

    board = Board.of(board)
    check_target(target)
    format = choose_format(board, format, suffix_of(target))
    if notice := losses(board, format):
        notify(notice, FormatWarning)
    with writing_to(target) as stream:
        for chunk in board_chunks(board, format):
            stream.write(chunk)


def check_format(format: str | None, suffix: str) -> str | None:
    """The format that was asked for, by name or by extension. The two must agree."""
    if format is not None and format not in WRITTEN_FORMATS:
        raise GridError(
            f"unknown format {quote(format)}: expected one of {', '.join(WRITTEN_FORMATS)}"
        )
    named = SUFFIXES.get(suffix.lower())
    if format and named and format != named:
        raise GridError(f"a {suffix} file cannot be in the {format} format: name it .txt")
    return format or named


def choose_format(board: Board, format: str | None, suffix: str = "") -> str:
    if chosen := check_format(format, suffix):
        return chosen
    return "plain" if board.count is None else natural_kind(board)


def losses(board: Board, format: str) -> str:
    """A sentence on what the format drops, if anything; a GridError if it cannot hold it."""
    if format == "json":
        return ""
    kind = KIND_NAMED.get(format, "stars" if format in ("mbf", "id") else natural_kind(board))
    if kind != "mine" and board.field is None:
        raise no_layout(f"the {format} format")
    if format == "mbf":
        check_fits(*board.view.shape)
    if format == "mine" and board.count is None:
        lack = "the mine format needs the total of mines, which this position lacks: read it with "
        raise GridError(Message(lack, Option("mines", ...)))
    dropped = {
        "where the mines are": kind == "mine" and board.field is not None,
        "the total of mines": kind == "mine" and format != "mine" and board.count is not None,
        "which cells are opened": kind in ("counts", "stars") and natural_kind(board) == "letters",
        "the flags": kind != "mine" and board.view.min() == FLAG,
        "the start cell": format != "id" and board.start is not None,
    }
    notices = []
    if lost := [what for what, is_lost in dropped.items() if is_lost]:
        notices.append(f"the {format} format drops {' and '.join(lost)}, which json keeps")
    if format == "npy" and kind == "letters" and guess_kind(to_symbols(board, kind)) is None:
        again = "these letters look like counts: read them back with ", Option("format", "letters")
        return Message(*(f"{notice}; " for notice in notices), *again)
    return "".join(notices)


def holds_only(data: bytes, board: Board) -> bool:
    """Is this file the board and nothing more, such as a title, a game's moves or a second case?"""
    import json

    cells = _bare(data)
    if cells.startswith(b"{"):
        with suppress(ValueError):
            return bool(json.loads(data).items() <= board.to_dict().items())
    for format in ("letters", "counts", "stars", "plain", "mine", "id", "mbf", "npy"):
        with suppress(GridError):
            losses(board, format)
            if cells == _bare(b"".join(board_chunks(board, format))):
                return True
    return False


def _bare(data: bytes) -> bytes:
    """Without what only separates the cells, and with one symbol for a mine."""
    text = data.removeprefix(codecs.BOM_UTF8).upper()
    return text.translate(bytes.maketrans(b"*.", b"M0"), b" \t\r\n,;|[]'\"")


def board_chunks(board: Board, format: str) -> Iterator[bytes]:
    """The file, piece by piece, for a board that `losses` has let through."""
    if board.field is not None and format == "mbf":
        yield mbf_bytes(board.field)
    elif format == "npy":
        buffer = io.BytesIO()
        np.save(buffer, to_symbols(board, natural_kind(board)), allow_pickle=False)
        yield buffer.getvalue()
    else:
        yield from (line.encode() + b"\n" for line in board_lines(board, format))


def board_lines(board: Board, format: str) -> Iterator[str]:
    if board.field is not None and format == "id":
        yield game_id(board.field)
    elif format == "json":
        import json

        yield json.dumps(board.to_dict())
    else:
        if format == "mine":
            yield f"{board.view.shape[1]}x{len(board.view)}x{board.count}"
        kind = KIND_NAMED.get(format) or natural_kind(board)
        symbols = to_symbols(board, kind)
        if kind == "letters" and board.state == "won" and guess_kind(symbols) is None:
            yield WON
        for row in symbols:
            cells = row.tobytes().decode()
            yield ",".join(cells) if format == "csv" else cells
