"""A user's file: its bytes, how they asked for it to be read, and what they should be told."""

import os
import re
import stat
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Any, TypeAlias

from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.core.notices import FormatWarning, notify
from gridwise.core.overwrites import check_input
from gridwise.core.text import printable

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[str] | IO[bytes]
"""A path, an open file, a file's bytes, or its text if that is JSON or has a line break in it."""
SymbolsGiven: TypeAlias = Mapping[str, str | Sequence[str]] | Sequence[str] | str
"""The symbols of each role: {"wall": "#*"}, or "wall=#*" as on the command line."""

_CHUNK = 2**22


@dataclass
class Document:
    """One input on its way through the readers, with the options of `read_grid`."""

    data: bytes
    name: str = ""
    format: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    symbols: SymbolsGiven | None = None
    column: str | int | None = None
    case: int | None = None
    lines: int = 0
    """Of its text, once that is read."""
    notices: list[str] = field(default_factory=list)

    @classmethod
    def open(cls, source: Source, name: str = "", *options: Any, **named: Any) -> "Document":
        document = cls(b"", name, *options, **named)
        content: Any = source
        if isinstance(source, os.PathLike) or (isinstance(source, str) and not _is_text(source)):
            document.name = os.fsdecode(source)
            check_input(source)
            with document.naming_errors(), _open_path(document.name) as stream:
                content = _read_stream(stream)
        elif hasattr(source, "read"):
            document.name = name or _stream_name(source)
            check_input(source)
            with document.naming_errors():
                content = _read_stream(source)
        if not isinstance(content, str | bytes | bytearray):
            raise GridError(f"expected a path, an open file, text or bytes, not {quote(source)}")
        _check_size(len(content))
        if isinstance(content, str):
            content, document.encoding = content.encode(errors="surrogatepass"), "utf-8"
        document.data = bytes(content)
        return document

    @property
    def suffix(self) -> str:
        return "." + self.name.rpartition(".")[2].lower() if "." in self.name else ""

    @property
    def is_guessed(self) -> bool:
        """No format says how the cells are laid out."""
        return self.format in (None, "xlsx")

    def tell(self, notice: str) -> None:
        self.notices.append(self.named(notice))

    def warn(self) -> None:
        """Hand the notices to whoever called the public function that calls this."""
        for notice in self.notices:
            notify(notice, FormatWarning)

    def check_format(self, known: Collection[str]) -> None:
        if self.format is not None and (
            not isinstance(self.format, str) or self.format not in known
        ):
            raise GridError(
                f"unknown format {quote(self.format)}: expected one of {', '.join(known)}"
            )

    def choose(self, count: int, what: str = "cases", *, ask: bool = False) -> int:
        """The index of the case to read: the one that was asked for, or else the first."""
        case, several = self.case, f"this file holds several {what} ({count:,})"
        if case is None and count > 1:
            if ask:
                advice = ": keep only one, or choose with "
                raise GridError(Message(several, advice, Option("case", ...)))
            self.tell(Message(several, ": read the first; the next is ", Option("case", 2)))
        elif case is not None and not 0 < check_int(case, "case") <= count:
            held = f" must be from 1 to {count:,}" if count > 1 else " must be 1"
            raise GridError(Message(Option("case"), f"{held} for this file, not {quote(case)}"))
        return int(case or 1) - 1

    @contextmanager
    def naming_errors(self) -> Iterator[None]:
        """Begin each GridError with the name of the file."""
        try:
            yield
        except GridError as error:
            raise GridError(self.named(error.message)) from None

    def named(self, message: str) -> str:
        return Message(f"{printable(self.name)}: ", message) if self.name else message


def _is_text(source: str) -> bool:
    is_json = re.match(r'\s*[\[{]\s*[\[\]{}"]', source) and not os.path.lexists(source)
    return bool(is_json) or "\n" in source or "\r" in source


def _open_path(path: str) -> IO[bytes]:
    try:
        return open(path, "rb")  # noqa: PTH123 (pathlib is slow to import)
    except ValueError:
        raise GridError("no file can have this name") from None


def _stream_name(stream: Any) -> str:
    name = getattr(stream, "name", "")
    return name if isinstance(name, str) else ""


def _read_stream(stream: Any) -> Any:
    """All of a stream. A file says its size first; a pipe is dropped as it passes the limit."""
    try:
        status = os.fstat(stream.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) else 0
    except (AttributeError, OSError):
        size = 0
    _check_size(size)
    try:
        chunks = [stream.read(size or _CHUNK)]
        size = len(chunks[0])
        while size and (chunk := stream.read(_CHUNK)):
            chunks.append(chunk)
            size += len(chunk)
            _check_size(size)
    except UnicodeError as error:
        raise GridError(f"{error}: open the file in binary mode, or pass its path") from None
    return chunks[0][:0].join(chunks)


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise GridError(f"the input is past the limit of {MAX_FILE_BYTES >> 20} MiB")
