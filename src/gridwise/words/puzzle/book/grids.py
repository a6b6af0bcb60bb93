"""The folder that holds each of a book's grids alone.

Each picture carries a checksum of itself. That tells the grids of an earlier book, which may be
replaced, from a user's own pictures and from grids that they have edited.
"""

import hashlib
import os
import re
import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridwise.core.atomic import draft_beside, move
from gridwise.core.errors import GridError, Message, Option
from gridwise.core.overwrites import check_output
from gridwise.core.text import printable
from gridwise.core.types import Progress
from gridwise.picture.fonts import Fonts
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.grid import Style
from gridwise.words.puzzle.worksheet.printing import grid_picture

_NAME = re.compile(r"[0-9]{3}(-solution)?\.(svg|png)", re.IGNORECASE)
_PNG_END = 12
"""The bytes of the chunk that ends every PNG."""


def earlier_grids(folder: Path) -> list[Path]:
    """The files that new grids replace. Any other file with the name of a grid is refused."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise GridError(f"{printable(str(nearest))} is not a folder, so it cannot hold the grids")
    check_output(nearest)
    if nearest != folder:
        return []
    files = sorted(file for file in folder.iterdir() if _NAME.fullmatch(file.name))
    for file in files:
        if not _is_signed(file):
            cause = f"{printable(str(file))} is named like a grid, but may be your own work"
            advice = ": move it away, or give another folder as ", Option("grids")
            raise GridError(Message(cause, *advice))
        check_output(file)
    return files


@contextmanager
def replacing_grids(
    folder: Path,
    puzzles: Sequence[Puzzle],
    fonts: Fonts,
    style: Style,
    progress: Progress,
) -> Iterator[None]:
    """Draw the grids. They replace the earlier ones only if the block ends without an error."""
    drafts = draft_beside(folder / "grids")
    drafts.mkdir(parents=True)
    try:
        for number, puzzle in enumerate(puzzles, 1):
            for name, solved in ((f"{number:03}", False), (f"{number:03}-solution", True)):
                for kind in (".svg", ".png"):
                    picture = grid_picture(puzzle, kind, fonts, style, solved=solved)
                    (drafts / f"{name}{kind}").write_bytes(_signed(picture, kind))
            progress(number, len(puzzles))
        earlier = earlier_grids(folder)
        yield
        for file in earlier:
            file.unlink()
        for draft in sorted(drafts.iterdir()):
            move(draft, folder / draft.name)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def _signed(picture: bytes, kind: str) -> bytes:
    """With its checksum as a comment. Every later release must write this one, or know it."""
    comment = b"gridwise-grid 1 " + hashlib.sha256(picture).hexdigest().encode()
    if kind == ".svg":
        return picture + b"<!-- " + comment + b" -->\n"
    text = b"Comment\0" + comment
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return picture[:-_PNG_END] + chunk + picture[-_PNG_END:]


def _is_signed(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    data, kind = file.read_bytes(), file.suffix.lower()
    end = len(data) - (_PNG_END if kind == ".png" else 0)
    start = end - len(_signed(b"", kind))
    return data == _signed(data[:start] + data[end:], kind)
