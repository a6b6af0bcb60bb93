"""Lists and saved puzzles, from files and folders, made into the puzzles of a sheet or a book."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_BOOK_PUZZLES
from gridwise.core.notices import notify
from gridwise.core.text import capitalised, printable
from gridwise.core.types import FilePath, Progress
from gridwise.formats.lists.reading import WordList, read_lists
from gridwise.formats.source import Document
from gridwise.words.puzzle.building import build_puzzle, first_of, reusable, with_headings
from gridwise.words.puzzle.entries import check_labels
from gridwise.words.puzzle.formats import saved_puzzles
from gridwise.words.puzzle.make import build_copies
from gridwise.words.puzzle.options import PuzzleOptions
from gridwise.words.puzzle.puzzle import Puzzle

Part: TypeAlias = Puzzle | WordList
Contents: TypeAlias = FilePath | Puzzle | Mapping[str, Iterable[str]] | Iterable[Part | FilePath]

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".ods", ".docx", ".json", ".md")
GROWTH = 3
"""How many rows and columns a grid may gain to be the size of the others."""


def gather(contents: Contents, *, clues: bool | None) -> list[Part]:
    """The puzzles and lists of a book, in order."""
    parts = list(islice(_parts(contents, clues), MAX_BOOK_PUZZLES + 1))
    check_count(len(parts))
    return parts


def check_count(puzzles: int) -> None:
    if not 1 <= puzzles <= MAX_BOOK_PUZZLES:
        found = "more" if puzzles else "none"
        raise GridError(f"a book holds from 1 to {MAX_BOOK_PUZZLES} puzzles, and there are {found}")


def _parts(contents: object, clues: bool | None) -> Iterator[Part]:
    if isinstance(contents, Mapping):
        for title, words in contents.items():
            yield WordList(title, words, dict(words) if isinstance(words, Mapping) else {})
        return
    is_one = isinstance(contents, str | bytes | WordList)
    for part in contents if isinstance(contents, Iterable) and not is_one else [contents]:
        if isinstance(part, Puzzle | WordList):
            yield part
        elif isinstance(part, str | os.PathLike):
            for file in files_of(part):
                document = Document.open(Path(file))
                with document.naming_messages():
                    parts = parts_of(document, clues=clues)
                yield from parts
        else:
            raise GridError(f"expected a Puzzle, a file or a folder, not {quote(part)}")


def files_of(path: FilePath) -> list[str]:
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
        notify(f"{printable(name)}: skipped {first_of(skipped)}: not a word list")
    return sorted(map(str, lists), key=_natural)


def _natural(name: str) -> tuple[str, str]:
    """2 comes before 10, and Sea.txt before Sea birds.txt."""
    bare = name.removesuffix(Path(name).suffix).casefold()
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), bare), name


def parts_of(document: Document, *, clues: bool | None) -> Sequence[Part]:
    """A file's saved puzzles, or its lists. A list with no name takes that of the file."""
    if puzzles := saved_puzzles(document):
        return puzzles
    lists, title = read_lists(document, themes=True, clues=clues), title_of(document)
    return [one._replace(name=one.name or title) for one in lists]


def title_of(document: Document) -> str:
    """What the name of a file says of its words."""
    stem = Path(document.name).stem if document.suffix else ""
    stem = re.sub(r"^\d{1,3}\s*[-_.]\s*(?=\D)|^0\d+\s+", "", stem)  # a number that sets the order
    stem = " ".join(re.sub("_" if " " in stem or "_" in stem else "-", " ", stem).split())
    return printable(capitalised(stem))


def sheet_parts(document: Document, *, clues: bool | None) -> Sequence[Part]:
    """What a file holds for a worksheet: its saved puzzles, or else one list."""
    return saved_puzzles(document) or read_lists(document, clues=clues)


def check_options_apply(parts: Sequence[Part], options: PuzzleOptions, copies: int = 1) -> None:
    """Refuse an option that shapes a grid, if there are only saved puzzles."""
    if not all(isinstance(part, Puzzle) for part in parts):
        return
    given = [
        field.name
        for field in fields(options)
        if field.name != "instructions"
        and not _is_default(getattr(options, field.name), field.default)
    ]
    if copies != 1:
        given.append("copies")
    if given:
        reason = "saved puzzles are printed as they are, so "
        raise GridError(Message(reason, Option(given[0]), " cannot apply"))


def _is_default(value: object, default: object) -> bool:
    """A mask is an array, which `==` would compare cell by cell."""
    return value is None if default is None else value == default


def sheet_puzzles(
    parts: Sequence[Part],
    options: PuzzleOptions,
    *,
    title: str | None = None,
    copies: int = 1,
    progress: Progress | None = None,
) -> list[Puzzle]:
    """The puzzles of what `sheet_parts` found. Without a `title`, they have that of the file."""
    check_options_apply(parts, options, copies)
    if isinstance(first := parts[0], WordList):
        title = first.name if title is None else title
        return build_copies(first.words, copies, options, title, first.clues, progress)
    saved = (part for part in parts if isinstance(part, Puzzle))
    return [with_headings(puzzle, title, options.instructions) for puzzle in saved]


def puzzle_of(part: Part, options: PuzzleOptions) -> Puzzle:
    """The puzzle that a part of a book stands for. The options must be `reusable`."""
    if isinstance(part, Puzzle):
        return with_headings(part, None, options.instructions or None)
    return build_puzzle(part.words, options, part.name, part.clues)


def book_puzzles(
    parts: Sequence[Part], seed: int, options: PuzzleOptions, *, same_size: bool, progress: Progress
) -> list[Puzzle | GridError]:
    """Each part's puzzle, or why it has none. The lists take their seeds in turn from `seed` on."""
    options = reusable(options)
    # A word that fits any grid, so that a bad option is not reported for every list.
    is_tiled = options.winding and options.filler == "none"
    build_puzzle(
        ["0"], replace(options, message="", filler="words" if is_tiled else options.filler)
    )

    lists: dict[int, WordList] = {}
    made: list[Puzzle | GridError] = []
    for number, part in enumerate(parts):
        try:
            if isinstance(part, WordList):  # its words may be an iterator, and be needed again
                part = lists[number] = part._replace(words=check_labels(part.words))
            made.append(puzzle_of(part, replace(options, seed=seed + number)))
        except GridError as error:
            made.append(error)
        progress(number + 1, len(parts))
    sizing = options.rows, options.cols, options.shape, options.mask
    if same_size and not is_tiled and all(value is None for value in sizing):
        sides = {n: len(one.grid) for n in lists if isinstance(one := made[n], Puzzle)}
        usual = sorted(sides.values())[len(sides) * 9 // 10] if sides else 0
        for number, side in sides.items():
            if 0 < usual - side <= GROWTH:
                with suppress(GridError):
                    larger = replace(options, rows=usual, cols=usual, seed=seed + number)
                    made[number] = puzzle_of(lists[number], larger)
    return made
