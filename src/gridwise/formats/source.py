"""A user's file: its bytes, its name, and how they asked for it to be read."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import IO, AnyStr, TypeAlias

from gridwise.core.errors import GridError, Message, quote
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.core.notices import FormatWarning, collect_notices, notify
from gridwise.core.overwrites import check_input
from gridwise.core.text import printable
from gridwise.core.types import FilePath, JsonObject
from gridwise.formats.options import DETECT, ReadOptions

Source: TypeAlias = FilePath | bytes | IO[str] | IO[bytes] | JsonObject
"""A path, an open file, bytes, what `to_dict` gives, or text that is JSON or has a line break."""

_CHUNK = 2**22


@dataclass(frozen=True)
class Document:
    """What every reader takes."""

    data: bytes
    name: str = ""
    options: ReadOptions = DETECT

    @classmethod
    def open(cls, source: Source, options: ReadOptions = DETECT, name: str = "") -> "Document":
        content: object = source
        if isinstance(source, os.PathLike) or (isinstance(source, str) and not _is_text(source)):
            name = os.fsdecode(source)
            check_input(source)
            with cls(b"", name).naming_messages(), _open_path(name) as stream:
                content = _read_stream(stream)
        elif isinstance(source, dict):
            content = _as_json(source)
        elif not isinstance(source, str | bytes) and hasattr(source, "read"):
            own_name = getattr(source, "name", "")
            name = name or (own_name if isinstance(own_name, str) else "")
            check_input(source)
            with cls(b"", name).naming_messages():
                content = _read_stream(source)  # type: ignore[misc]
        if not isinstance(content, str | bytes | bytearray):
            raise GridError(f"expected a path, an open file, text or bytes, not {quote(source)}")
        _check_size(len(content))
        if isinstance(content, str):
            return cls.of_text(content, options, name)
        return cls(bytes(content), name, options)

    @classmethod
    def of_text(cls, text: str, options: ReadOptions = DETECT, name: str = "") -> "Document":
        """Text that is never taken for a path."""
        return cls(text.encode(errors="surrogatepass"), name, replace(options, encoding="utf-8"))

    @property
    def suffix(self) -> str:
        return "." + self.name.rpartition(".")[2].lower() if "." in self.name else ""

    @contextmanager
    def naming_messages(self) -> Iterator[None]:
        """Begin each GridError and each notice of the block with the name of the file."""
        start = f"{printable(self.name)}: " if self.name else ""

        def named(message: str) -> str:
            return message if message.startswith(start) else Message(start, message)

        try:
            with collect_notices() as notices:
                yield
        except GridError as error:
            error.args = (named(error.message),)
            raise
        for notice in notices:
            notify(named(notice), FormatWarning)


def _is_text(source: str) -> bool:
    is_json = re.match(r'\s*[\[{]\s*[\[\]{}"]', source) and not os.path.lexists(source)
    return bool(is_json) or "\n" in source or "\r" in source


def _as_json(data: JsonObject) -> str:
    import json

    try:
        return json.dumps(data)
    except (TypeError, ValueError, RecursionError) as error:
        raise GridError(f"this dict is not what to_dict gives: {error}") from None


def _open_path(path: str) -> IO[bytes]:
    try:
        return open(path, "rb")  # noqa: PTH123 (pathlib is slow to import)
    except ValueError:
        raise GridError("no file can have this name") from None


def _read_stream(stream: IO[AnyStr]) -> AnyStr:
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
