"""A user's file: its bytes, how they asked for it to be read, and what they should be told."""

import os
import stat
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from gridwise.core.errors import GridError, Message, quote
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.core.text import printable

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[str] | IO[bytes]
"""A path, an open file, a file's bytes, or its text if that has a line break in it."""

_CHUNK = 2**22


class FormatWarning(UserWarning):
    """Something was skipped, assumed or dropped in reading or writing a file."""

    __module__ = "gridwise"


class Document:
    """One input on its way through the readers."""

    def __init__(
        self,
        data: bytes,
        *,
        name: str = "",
        format: str | None = None,
        encoding: str | None = None,
        sheet: str | int | None = None,
    ) -> None:
        self.data = data
        self.name = name
        self.format = format
        self.encoding = encoding
        self.sheet = sheet
        self.notices: list[str] = []

    @classmethod
    def open(
        cls,
        source: Source,
        *,
        name: str = "",
        format: str | None = None,
        encoding: str | None = None,
        sheet: str | int | None = None,
    ) -> "Document":
        document = cls(b"", name=name, format=format, encoding=encoding, sheet=sheet)
        content: Any = source
        is_text = isinstance(source, str) and ("\n" in source or "\r" in source)
        if isinstance(source, str | os.PathLike) and not is_text:
            document.name = os.fsdecode(source)
            with document.naming_errors(), _open_path(document.name) as stream:
                content = _read_stream(stream)
        elif hasattr(source, "read"):
            document.name = name or _stream_name(source)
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

    def tell(self, notice: str) -> None:
        self.notices.append(self._named(notice))

    def warn(self) -> None:
        """Hand the notices to whoever called the public function that calls this."""
        for notice in self.notices:
            warnings.warn(notice, FormatWarning, stacklevel=3)

    def check_format(self, known: Collection[str]) -> None:
        if self.format is not None and (
            not isinstance(self.format, str) or self.format not in known
        ):
            raise GridError(
                f"unknown format {quote(self.format)}: expected one of {', '.join(known)}"
            )

    @contextmanager
    def naming_errors(self) -> Iterator[None]:
        """Begin each GridError with the name of the file."""
        try:
            yield
        except GridError as error:
            raise GridError(self._named(error.message)) from None

    def _named(self, message: str) -> str:
        return Message(f"{printable(self.name)}: ", message) if self.name else message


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
