"""A learner's own solutions, and which of them have passed. See docs/internals/stored-files.md."""

import codecs
import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

from filelock import FileLock

from gridwise.check import languages
from gridwise.check.report import Report
from gridwise.check.solutions import check_solution
from gridwise.check.templates import template
from gridwise.core.atomic import replacing
from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_SOLUTION_BYTES
from gridwise.core.notices import notify
from gridwise.core.private import close_folder
from gridwise.core.types import FilePath, Progress
from gridwise.formats.source import Document
from gridwise.formats.text import read_text
from gridwise.mines.play.folder import data_folder
from gridwise.problems import all_problems, find_problem

_FORMAT, _VERSION = "gridwise-solved", 1
_TOO_LARGE = f"the code is past the limit of {MAX_SOLUTION_BYTES >> 20} MiB"


@dataclass(frozen=True)
class SavedCode:
    """A solution's file, as it was at one moment."""

    text: str
    """Its lines end in \\n. With no file yet, it is the template."""
    revision: str
    """It differs whenever the file does, and is "" if there is none."""


class FileChanged(GridError):
    """The file is no longer the one that was read, so it was not replaced."""


class Practice:
    """Your solutions, as ordinary files in the data folder, and the problems that you have solved.

    `gridwise web` keeps them here. Any other program may edit the files meanwhile.
    """

    def __init__(self, folder: FilePath | None = None) -> None:
        self.folder = data_folder() if folder is None else Path(folder)

    def path(self, problem: str | int, language: str = "python") -> Path:
        """Of the file that holds this solution, whether or not it is there yet."""
        return self.folder / "solutions" / languages.file_name(find_problem(problem), language)

    def read(self, problem: str | int, language: str = "python") -> SavedCode:
        """What the file holds now."""
        path = self.path(problem, language)
        if (data := _bytes_of(path)) is None:
            return SavedCode(template(problem, language=language, statement=False), "")
        try:
            text = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeError:
            text = read_text(Document(data))
        return SavedCode(text, _revision(data))

    def save(self, problem: str | int, language: str, text: str, *, revision: str) -> SavedCode:
        """Replace the file if it is still at `revision`, or else raise FileChanged.

        It is written in UTF-8, and keeps its kind of line end.
        """
        path = self.path(problem, language)
        self._make(path.parent)
        with FileLock(self.folder / "solutions.lock"), replacing(path) as stream:
            data = _encoded(text, like=_bytes_of(path) or b"")
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
            # Other editors take no lock, so this comes after all that is slow.
            if _revision(_bytes_of(path)) != revision:
                raise FileChanged(f"{path} has changed since it was read")
        return SavedCode(text, _revision(data))

    def set_aside(self, problem: str | int, language: str, text: str) -> Path:
        """Keep a version that another is about to replace, in a new file. Returns its path."""
        path, data = self.path(problem, language), _encoded(text)
        self._make(folder := self.folder / "replaced")
        names = (folder / f"{path.stem}_{number}{path.suffix}" for number in count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        with copy.open("xb") as stream:
            stream.write(data)
        return copy

    def check(
        self,
        problem: str | int,
        language: str = "python",
        text: str | None = None,
        *,
        input: str | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """`check_solution` on the file, or on `text` in its place. A full pass is recorded."""
        path = self.path(problem, language)
        text = self.read(problem, language).text if text is None else text
        document = Document.of_text(text, name=str(path))
        report = check_solution(document, problem=problem, input=input, progress=progress)
        if report.passed and input is None:
            try:
                self._record(find_problem(problem).name, languages.own_name(language))
            except OSError as error:
                notify(f"cannot record the pass in {self.folder}: {error.strerror}")
        return report

    def run_examples(
        self, problem: str | int, language: str = "python", text: str | None = None
    ) -> Iterator[Report]:
        """A report on each of the problem's examples. Code that cannot be loaded gets only one."""
        for example in find_problem(problem).text.examples:
            yield (report := self.check(problem, language, text, input=example.input))
            if report.input is None:
                return

    def solved(self) -> dict[str, list[str]]:
        """The languages in which each problem has passed a check, in teaching order."""
        return self._languages_with(self._record_path)

    def started(self) -> dict[str, list[str]]:
        """The languages in which each problem has a file, in teaching order."""
        return self._languages_with(self.path)

    def _languages_with(self, path_of: Callable[[str, str], Path]) -> dict[str, list[str]]:
        found = {
            problem: [name for name in languages.TITLES if os.path.isfile(path_of(problem, name))]  # noqa: PTH113
            for problem in all_problems()
        }
        return {problem: names for problem, names in found.items() if names}

    def _record_path(self, problem: str, language: str) -> Path:
        return self.folder / "solved" / f"{problem}.{language}.json"

    def _record(self, problem: str, language: str) -> None:
        """Only the first pass: so no record is ever replaced, of this version or a later one."""
        path = self._record_path(problem, language)
        if not path.exists():
            record = {"format": _FORMAT, "version": _VERSION, "day": date.today().isoformat()}
            self._make(path.parent)
            with replacing(path) as stream:
                stream.write(f"{json.dumps(record)}\n".encode())

    def _make(self, folder: Path) -> None:
        close_folder(self.folder)
        folder.mkdir(exist_ok=True)


def _bytes_of(path: Path) -> bytes | None:
    with suppress(FileNotFoundError, NotADirectoryError), path.open("rb") as stream:
        if len(data := stream.read(MAX_SOLUTION_BYTES + 1)) > MAX_SOLUTION_BYTES:
            raise GridError(f"{path}: {_TOO_LARGE}")
        return data
    return None


def _revision(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()


def _encoded(text: str, like: bytes = b"") -> bytes:
    """With the line ends and the byte order mark of the file that it replaces."""
    if b"\r\n" in like:
        text = text.replace("\r\n", "\n").replace("\n", "\r\n")
    data = text.encode("utf-8-sig" if like.startswith(codecs.BOM_UTF8) else "utf-8", "replace")
    if len(data) > MAX_SOLUTION_BYTES:
        raise GridError(_TOO_LARGE)
    return data
