"""Many lists, from files, folders and workbooks, made into the puzzles of one book."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_BOOK_PUZZLES
from gridwise.core.text import printable
from gridwise.reading.source import Document
from gridwise.reading.wordlists import WordList, named_lists
from gridwise.words.puzzle.copies import Options, reusable
from gridwise.words.puzzle.entries import check_labels
from gridwise.words.puzzle.formats import saved_puzzles
from gridwise.words.puzzle.make import make_puzzle
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import check_text

Part: TypeAlias = Puzzle | WordList
Location: TypeAlias = str | os.PathLike[str]
Contents: TypeAlias = Location | Puzzle | Mapping[str, Iterable[str]] | Iterable[Part | Location]

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".json", ".md")
GROWTH = 3
"""How many rows and columns a grid may gain to be the size of the others."""


def gather(contents: Contents, notices: list[str], *, clues: bool | None) -> list[Part]:
    """The puzzles and lists of a book, in order."""
    parts = list(islice(_parts(contents, notices, clues), MAX_BOOK_PUZZLES + 1))
    check_count(len(parts))
    return parts


def check_count(puzzles: int) -> None:
    if not 1 <= puzzles <= MAX_BOOK_PUZZLES:
        found = "more" if puzzles else "none"
        raise GridError(f"a book holds from 1 to {MAX_BOOK_PUZZLES} puzzles, and there are {found}")


def _parts(contents: Any, notices: list[str], clues: bool | None) -> Iterator[Part]:
    if isinstance(contents, Mapping):
        for title, words in contents.items():
            yield WordList(title, words, dict(words) if isinstance(words, Mapping) else {})
        return
    is_one = isinstance(contents, str | bytes | WordList) or not isinstance(contents, Iterable)
    for part in [contents] if is_one else contents:
        if isinstance(part, Puzzle | WordList):
            yield part
        elif isinstance(part, str | os.PathLike):
            for file in files_of(part, notices):
                document = Document.open(Path(file))
                with document.naming_errors():
                    yield from parts_of(document, clues=clues)
                notices += document.notices
        else:
            raise GridError(f"expected a Puzzle, a file or a folder, not {quote(part)}")


def files_of(path: Location, notices: list[str]) -> list[str]:
    """A file, the lists in a folder, or the files that match a pattern, with 2 before 10."""
    name = os.fspath(path)
    if not Path(name).is_dir():
        # The shells of Windows leave a pattern to the program.
        matches = [] if os.path.lexists(name) else glob.glob(name)  # noqa: PTH207
        return sorted(matches, key=_natural) or [name]
    files = [file for file in Path(name).iterdir() if not file.name.startswith((".", "~$"))]
    lists = [file for file in files if file.suffix.lower() in SUFFIXES and file.is_file()]
    if not lists:
        raise GridError(f"{printable(name)}: no file here ends in {', '.join(SUFFIXES)}")
    if skipped := sorted(file.name for file in set(files) - set(lists)):
        more = f" and {len(skipped) - 1:,} more" * (len(skipped) > 1)
        notices.append(f"{printable(name)}: skipped {quote(skipped[0])}{more}: not a word list")
    return sorted(map(str, lists), key=_natural)


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def parts_of(document: Document, *, clues: bool | None) -> Sequence[Part]:
    """A file's saved puzzles, or its lists. A list with no name takes that of the file."""
    if puzzles := saved_puzzles(document):
        return puzzles
    stem = Path(document.name).stem if document.suffix else ""
    stem = re.sub(r"^\d{1,3}\s*[-_.]\s*(?=\D)|^0\d+\s+", "", stem)  # a number that sets the order
    stem = " ".join(re.sub("_" if " " in stem or "_" in stem else "-", " ", stem).split())
    title = printable(stem[:1].upper() + stem[1:])
    return [one._replace(name=one.name or title) for one in named_lists(document, clues=clues)]


def make_all(
    parts: Sequence[Part],
    seed: int,
    options: Options,
    *,
    same_size: bool,
    progress: Callable[[int], object],
) -> list[Puzzle | GridError]:
    """Each part's puzzle, or why it has none. The lists take their seeds in turn from `seed` on."""
    options = reusable(options)
    # A word that fits any grid, so that a bad option is not blamed on every list.
    is_tiled = options.get("winding") and options.get("filler") == "none"
    make_puzzle(["0"], **options | {"message": ""} | ({"filler": "words"} if is_tiled else {}))

    def make(number: int, side: int | None = None) -> Puzzle:
        part, own = parts[number], options | {"seed": seed + number}
        if isinstance(part, Puzzle):
            told = check_text(options.get("instructions", ""), "the instructions")
            return replace(part, instructions=told) if told else part
        if side:
            own |= {"rows": side, "cols": side}
        return make_puzzle(labels[number], title=part.name, clues=part.clues, **own)

    labels: dict[int, list[str]] = {}
    made: list[Puzzle | GridError] = []
    for number, part in enumerate(parts):
        try:
            if isinstance(part, WordList):
                labels[number] = check_labels(part.words)
            made.append(make(number))
        except GridError as error:
            made.append(error)
        progress(number + 1)
    if (
        same_size
        and not is_tiled
        and all(options.get(name) is None for name in ("rows", "cols", "shape", "mask"))
    ):
        sides = {n: len(one.grid) for n in labels if isinstance(one := made[n], Puzzle)}
        usual = sorted(sides.values())[len(sides) * 9 // 10] if sides else 0
        for number, side in sides.items():
            if 0 < usual - side <= GROWTH:
                with suppress(GridError):
                    made[number] = make(number, usual)
    return made
