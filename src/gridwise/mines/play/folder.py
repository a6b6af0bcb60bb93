"""The user's data folder: files of JSON, of which a damaged one costs only itself."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from gridwise.core.atomic import replacing
from gridwise.core.limits import MAX_SAVE_SIZE
from gridwise.core.private import close_folder
from gridwise.core.text import printable
from gridwise.core.types import JsonObject

VERSION = 1
DAMAGE = (ValueError, TypeError, LookupError, OverflowError, RecursionError)
"""What parsing raises on damaged data."""

T = TypeVar("T")


def data_folder() -> Path:
    """The system's place for a user's data, unless XDG_DATA_HOME names another."""
    from platformdirs import user_data_path

    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen / "gridwise" if chosen.is_absolute() else user_data_path("gridwise", False)


class DataFolder:
    """Trouble in reading is a notice. Writing raises OSError."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self._told = 0

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def take_notices(self) -> str:
        """The notices that have not been shown yet."""
        new, self._told = self.notices[self._told :], len(self.notices)
        return printable(" ".join(new))

    def files(self, folder: str, pattern: str = "*.json") -> Iterator[Path]:
        with suppress(OSError):
            yield from (self.folder / folder).glob(pattern)

    def read(self, path: Path, kind: str, parse: Callable[[JsonObject], T]) -> T | None:
        """None for a file that is missing, unreadable, newer or damaged."""
        try:
            with path.open("rb") as stream:
                data = json.loads(stream.read(MAX_SAVE_SIZE))
            if check_type(data["version"], int) > VERSION:
                self.notice(f"{path} is from a newer gridwise, and is left as it is.")
                return None
            return parse(_check_kind(data, kind))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self.notice(f"Cannot read {path}: {error.strerror}.")
        except DAMAGE:
            self._set_aside(path)
        return None

    def write(self, path: Path, kind: str, data: JsonObject) -> int:
        """Returns the file's size."""
        close_folder(self.folder)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            return stream.write(_encoded(kind, data) + b"\n")

    def read_log(self, name: str, kind: str, parse: Callable[[JsonObject], T]) -> list[T]:
        """The lines of a log, without those that are damaged or newer."""
        entries = []
        with suppress(OSError), (self.folder / name).open("rb") as stream:
            for line in stream:
                with suppress(*DAMAGE):
                    entries.append(parse(_check_kind(json.loads(line.decode()), kind)))
        return entries

    def append(self, name: str, kind: str, data: JsonObject) -> None:
        """Add a line to a log. Its line break comes first, to end any line that was cut off."""
        close_folder(self.folder)
        with (self.folder / name).open("ab", buffering=0) as stream:
            stream.write(b"\n" + _encoded(kind, data))

    def _set_aside(self, path: Path) -> None:
        aside = path.with_name(f"{path.stem}-{os.urandom(2).hex()}.damaged")
        try:
            path.rename(aside)
            self.notice(f"A damaged file was set aside as {aside}.")
        except OSError as error:
            self.notice(f"{path} is damaged, and cannot be set aside: {error.strerror}.")


def check_type(value: object, kind: type[T]) -> T:
    """Unlike `isinstance`, it takes no bool for an int."""
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value


def _check_kind(data: JsonObject, kind: str) -> JsonObject:
    if (data["format"], data["version"]) != (f"gridwise-{kind}", VERSION):
        raise ValueError("not this format")
    return data


def _encoded(kind: str, data: JsonObject) -> bytes:
    return json.dumps({"format": f"gridwise-{kind}", "version": VERSION, **data}).encode()
