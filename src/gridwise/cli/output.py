"""Sends a result where it was asked for: a terminal, a pipe, JSON or a file."""

import errno
import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, Protocol

from gridwise.cli import streams
from gridwise.core.atomic import replacing
from gridwise.core.errors import GridError
from gridwise.core.grids import Grid
from gridwise.core.overwrites import check_output, check_writable

if TYPE_CHECKING:
    from rich.segment import Segment

    from gridwise.picture.description import Picture

MAX_CELLS_ON_SCREEN = 4_000_000
PICTURE_KINDS = (".png", ".svg")
FILE_KINDS = (".txt", ".json", *PICTURE_KINDS)


class Answer(Protocol):
    """One of the library's results."""

    def to_dict(self) -> object: ...

    def _picture(self) -> "Picture | None": ...


class Result(NamedTuple):
    """A command's answer in each of its forms. Only the form that is asked for is computed."""

    lines: Callable[[], Iterable[str]]
    """Plain text, for a pipe or a .txt file."""
    data: Callable[[], object]
    """For --json or a .json file."""
    picture: "Callable[[], Picture] | None" = None
    """For a terminal, which prints its caption under it, or for a .png or .svg file."""
    cells: int = 0
    """The size of the grid: a terminal gets the plain text of one that is too large to draw."""
    details: Callable[[], Iterable[str]] = tuple
    """More lines for a terminal, after the picture."""
    writers: Mapping[str, Callable[[BinaryIO], object]] = {}
    """Other kinds of file by extension, or another way to write one of the usual kinds."""

    @classmethod
    def of(
        cls,
        answer: Answer,
        grid: Grid | None,
        lines: Callable[[], Iterable[str]],
        details: Callable[[], Iterable[str]] = tuple,
    ) -> "Result":
        """An answer's JSON and picture. It has no picture if its grid was read a tile at a time."""
        if grid is None:
            return cls(lines, answer.to_dict)

        def picture() -> "Picture":
            found = answer._picture()
            assert found is not None
            return found

        cells = len(grid) * len(grid[0]) if len(grid) else 0
        return cls(lines, answer.to_dict, picture, cells, details)

    def suits_terminal(self) -> bool:
        """Is standard output a terminal, and this a result that can be drawn in it?"""
        return self.picture is not None and fits_terminal(self.cells)


def fits_terminal(cells: int) -> bool:
    return sys.stdout.isatty() and cells <= MAX_CELLS_ON_SCREEN


def check_target(out: Path | None, kinds: Collection[str] = FILE_KINDS, flag: str = "-o") -> None:
    """Refuse an -o that cannot work, and from here on any input that it would replace. Call it
    before long work, so that none is lost."""
    check_name(out, kinds, flag)
    if out is not None:
        check_output(out)


def check_name(out: Path | None, kinds: Collection[str], flag: str = "-o") -> None:
    """The part of `check_target` for a command that may update its input."""
    if out is None:
        return
    if out.suffix.lower() not in kinds:
        raise GridError(f"{out}: the name after {flag} must end in one of {', '.join(kinds)}")
    if not out.parent.is_dir():
        raise OSError(errno.ENOENT, "No such folder", str(out.parent))
    if out.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(out))
    check_writable(out)


def show(result: Result, *, as_json: bool = False, out: Path | None = None) -> None:
    if out is not None:
        save(result, out)
    if as_json:
        streams.write([json_text(result.data())])
    elif out is not None:
        return
    elif result.picture and fits_terminal(result.cells):
        print_picture(result.picture())
        streams.write(result.details())
    else:
        streams.write(result.lines())


def save(result: Result, out: Path) -> None:
    """Write the kind of file that the extension names, atomically."""
    usual: Sequence[str] = FILE_KINDS if result.picture else (".txt", ".json")
    check_target(out, dict.fromkeys([*usual, *result.writers]))
    kind = out.suffix.lower()
    with replacing(out) as stream:
        if kind in result.writers:
            result.writers[kind](stream)
        elif result.picture and kind in PICTURE_KINDS:
            from gridwise.picture.files import picture_file

            stream.write(picture_file(result.picture(), kind))
        else:
            lines = [json_text(result.data())] if kind == ".json" else result.lines()
            streams.write_file(stream, lines)
    streams.note(f"Wrote {out}")


def json_text(data: object) -> str:
    """One line of ASCII, so it is safe in any terminal and locale."""
    import json

    return json.dumps(data)


def print_picture(picture: "Picture") -> None:
    """Draw on standard output, in colour if it is a terminal that wants it."""
    import shutil

    from gridwise.picture.terminal import picture_lines

    on_screen = sys.stdout.isatty()
    colour = on_screen and streams.wants_colour()
    screen = shutil.get_terminal_size().columns if on_screen else 100
    lines = picture_lines(picture, screen, colour=colour) if picture.kinds.size else ()
    print_segments(lines, colour=colour)
    if picture.caption:
        streams.write([picture.caption])


def print_segments(lines: "Iterable[Iterable[Segment]]", *, colour: bool) -> None:
    if colour:
        from rich.color import ColorSystem

        exact = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        system = ColorSystem.TRUECOLOR if exact else ColorSystem.EIGHT_BIT
    with streams.guarded(sys.stdout):
        for line in lines:
            for text, style, _ in line:
                sys.stdout.write(
                    style.render(text, color_system=system) if colour and style else text
                )
            sys.stdout.write("\n")


def wrapped(lines: Iterable[str]) -> Iterator[str]:
    """Sentences for a terminal, broken between words and indented under a step's number."""
    import shutil
    import textwrap

    width = max(min(shutil.get_terminal_size().columns, 100), 40)
    for line in lines:
        label = re.match(r" +\d+\. +", line)
        indent = label.end() if label else 0
        yield from textwrap.wrap(
            line, width, subsequent_indent=" " * indent, break_on_hyphens=False
        ) or [""]
