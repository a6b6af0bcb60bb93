"""How new, reveal and convert hand over a board."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

from gridwise.cli import options, output, streams
from gridwise.core import overwrites
from gridwise.core.arrays import Mask
from gridwise.core.errors import GridError
from gridwise.core.notices import notify
from gridwise.mines.board import Board
from gridwise.mines.formats import writing

if TYPE_CHECKING:
    from gridwise.picture.description import Picture

_KINDS = (".txt", *writing.SUFFIXES, *output.PICTURE_KINDS)
FORMAT_HELP = f"The format to write: {', '.join(writing.WRITTEN_FORMATS)}."

Out = Annotated[
    Path | None,
    options.out_option(f"Write a file of the kind that its extension names: {', '.join(_KINDS)}."),
]


def check_output(format: str | None, as_json: bool, out: Path | None) -> str | None:
    """Refuse options that clash, before any work. Returns the format's name as it is spelled."""
    format = format and format.lower()
    output.check_name(out, _KINDS)
    writing.check_format(format, out.suffix if out else "")
    if out is None and as_json and format not in (None, "json"):
        raise GridError(f"standard output cannot be both JSON and {format}: add -o FILE")
    if out is None and format in writing.BINARY_FORMATS and sys.stdout.isatty():
        raise GridError(f"the {format} format is not text: write it with -o board.{format}")
    if out is not None and format and out.suffix.lower() in output.PICTURE_KINDS:
        raise GridError(f"a {out.suffix} file is a picture, and cannot be in the {format} format")
    return format


def show_board(
    board: Board,
    caption: str,
    *,
    format: str | None,
    as_json: bool,
    out: Path | None,
    marked: Mask | None = None,
    before: Board | None = None,
) -> None:
    """Where no picture shows the caption, it goes to standard error.

    `before` is the board as it was read, if it has changed. Its file may be the output.
    """
    suffix = out.suffix.lower() if out else ""
    on_screen = output.fits_terminal(board.view.size) and not (format or as_json or out)
    is_picture = on_screen or suffix in output.PICTURE_KINDS
    chosen = "json" if as_json and not out else writing.choose_format(board, format, suffix)
    lost = None if is_picture else writing.losses(board, chosen)
    if out is not None and overwrites.is_input(out):
        if not is_picture and not lost and writing.holds_only(out.read_bytes(), before or board):
            overwrites.allow_update(out)
        overwrites.check_output(out)
    if caption and not on_screen:
        streams.note(caption)
    if lost:
        notify(lost)
    if out is None and chosen in writing.BINARY_FORMATS:
        streams.write_bytes(b"".join(writing.board_chunks(board, chosen)))
        return

    def write(stream: BinaryIO) -> None:
        stream.writelines(writing.board_chunks(board, chosen))

    result = output.Result(lambda: writing.board_lines(board, chosen), board.to_dict)
    if is_picture:
        result = result._replace(picture=lambda: _picture(board, caption, marked))
    else:
        result = result._replace(writers={suffix: write})
    output.show(result, as_json=as_json, out=out)


def _picture(board: Board, caption: str, marked: Mask | None) -> "Picture":
    from gridwise.mines.pictures import board_picture

    return board_picture(board, marked=marked, caption=caption or board.summary())
