"""gridwise words find"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from types import ModuleType
from typing import Annotated, Any, NamedTuple

import typer

from gridwise import words
from gridwise.cli import NOT_FOUND, inputs, options, output, streaming
from gridwise.cli.progress import progress
from gridwise.core.cells import Cell, cell_names
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.grids import Grid
from gridwise.words.grid import check_word
from gridwise.words.match import WordPath, paths_data
from gridwise.words.rules import Rules

TIME_LIMIT = 10.0

Paths = Annotated[
    bool, typer.Option("--paths", help="Paths of side-by-side cells, which may bend.")
]
Diagonal = Annotated[bool, typer.Option("--diagonal", help="A path may move diagonally too.")]
Lines = Annotated[
    bool, typer.Option("--lines", help="Straight lines in 8 directions, as in a printed puzzle.")
]
MatchCase = Annotated[bool, typer.Option("--match-case", help="Tell capitals from small letters.")]
IgnoreAccents = Annotated[
    bool, typer.Option("--ignore-accents", help="Let a letter match with or without its accents.")
]
Wildcard = Annotated[
    str | None,
    typer.Option("--wildcard", metavar="CELL", help="This cell, such as ?, matches any letter."),
]
Word = Annotated[
    str | None,
    typer.Argument(metavar="WORD", help="The word, unless the file is a pasted problem with one."),
]


class Answer(NamedTuple):
    word: str
    rules: Rules
    path: WordPath | None
    grid: Grid | None = None
    """If it was read whole."""
    others: Iterable[list[Cell]] = ()
    """With --all, the paths after the first."""


def command(
    file: inputs.GridFile,
    word: Word = None,
    along_paths: Paths = False,
    diagonal: Diagonal = False,
    lines: Lines = False,
    match_case: MatchCase = False,
    ignore_accents: IgnoreAccents = False,
    wildcard: Wildcard = None,
    every: Annotated[bool, typer.Option("--all", help="List every path, one per line.")] = False,
    timeout: options.TimeoutIfGiven = None,
    *,
    reading: inputs.Reading,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    out: options.Out = None,
) -> int:
    """Trace a word along a path of side-by-side cells, none used twice, or in a line.

    A puzzle that comes with its list is searched by its own rule, as in `words solve`.
    Exits with 1 if there is no such path, and with 3 if the time runs out before that is known.
    The default is 10 seconds. A large text, .npy or Zarr grid is read a tile at a time, and gets
    that for each 100 million cells.

    \b
    Example:
      gridwise words find ABC/DEF abed
    """
    output.check_target(out)
    given = given_rules({"paths": along_paths, "lines": lines, "diagonal": diagonal})
    seconds = TIME_LIMIT if timeout is None else check_timeout(timeout)
    how: dict[str, Any] = {
        "ignore_case": not match_case,
        "ignore_accents": ignore_accents,
        "wildcard": wildcard and options.typed_text(wildcard),
    }

    def sought(pasted: str | None) -> str:
        text = pasted if word is None else options.typed_text(word)
        if text is None:
            raise GridError("no word to find: give one after the grid")
        return text

    def search(engine: ModuleType, grid: Any, text: str, rules: Rules, **more: Any) -> Answer:
        if rules == "lines":
            found = engine.find_lines(grid, [check_word(text)], **how, **more)
            paths = (match.cells for match in found)
        elif every:
            paths = engine.find_paths(grid, text, diagonal=diagonal, **how, **more)
        else:
            path = engine.find_path(grid, text, diagonal=diagonal, **how, **more)
            return Answer(text, rules, path)
        return Answer(text, rules, WordPath(next(paths, ())), others=paths)

    def in_tiles(report: streaming.Report) -> Answer:
        from gridwise import large

        allowed = streaming.time_limit(file, timeout, TIME_LIMIT)
        return search(large, file, sought(None), given or "paths", timeout=allowed, progress=report)

    def in_memory() -> Answer:
        question = inputs.load_letters(file, reading)
        text = sought(question.word)
        is_problem = question.example.is_exact and word in (None, question.word)
        how["ignore_case"] &= not is_problem
        with progress("Searching"):
            rules = given or question.rules_for_one_word(seconds)
            printed = question.as_printed(text, rules, seconds)
            answer = search(words, question.grid, printed, rules, timeout=seconds)
        if is_problem and rules == "paths":
            inputs.compare(question.example, bool(answer.path))
        return answer._replace(word=text, grid=question.grid)

    with timeout_advice():
        request = streaming.Request(file, reading, scheduler, out)
        obstacle = "--all needs --lines" if every and not lines else ""
        text, rules, found, grid, others = request.answer(in_tiles, in_memory, obstacle=obstacle)
    path, name = WordPath(found or ()), quote(text)
    absent = f"No {'line' if rules == 'lines' else 'path'} spells {name}."
    summary = f"Found {name} at {cell_names(path)}" if path else absent
    result = output.Result(lambda: [summary], path.to_dict)
    if every:
        paths = chain([path] if path else [], others)
        listed = (lambda: map(cell_names, paths)) if path else result.lines
        result = output.Result(
            listed, lambda: paths_data(paths), details=lambda: map(cell_names, others)
        )
    if grid is not None:
        picture = output.drawn(path.on(grid), caption=summary)
        result = result._replace(picture=picture, cells=cells_in(grid))
    with timeout_advice():
        output.show(result, as_json=as_json, out=out)
    return 0 if path else NOT_FOUND


def given_rules(flags: Mapping[Rules, bool]) -> Rules | None:
    given = [rules for rules, is_set in flags.items() if is_set]
    if len(given) > 1:
        raise GridError(f"give only one of --{given[0]} and --{given[1]}")
    return given[0] if given else None


@contextmanager
def timeout_advice() -> Iterator[None]:
    try:
        yield
    except GaveUp as error:
        raise GaveUp(f"{error}; --timeout gives it longer") from None


def cells_in(grid: Grid) -> int:
    return len(grid) and len(grid) * len(grid[0])
