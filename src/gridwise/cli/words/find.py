"""gridwise words find"""

from typing import Annotated

import typer

from gridwise.cli import NOT_FOUND, inputs, options, output, tiles
from gridwise.cli.progress import progress
from gridwise.cli.words import searching
from gridwise.core.cells import cell_names
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GridError
from gridwise.core.types import Progress
from gridwise.words.grid import check_word
from gridwise.words.match import Finding

TIME_LIMIT = 10.0

Word = Annotated[
    str | None,
    typer.Argument(metavar="WORD", help="The word, unless the file is a pasted problem with one."),
]


def command(
    file: inputs.GridFile,
    word: Word = None,
    paths: searching.Paths = False,
    diagonal: searching.Diagonal = False,
    lines: searching.Lines = False,
    match_case: searching.MatchCase = False,
    ignore_accents: searching.IgnoreAccents = False,
    wildcard: searching.Wildcard = None,
    every: Annotated[bool, typer.Option("--all", help="List every path, one per line.")] = False,
    timeout: options.TimeoutIfGiven = None,
    *,
    reading: inputs.LettersReading,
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
    rules = searching.given_rules({"paths": paths, "lines": lines, "diagonal": diagonal})
    seconds = TIME_LIMIT if timeout is None else check_timeout(timeout)
    matching = searching.matching_of(match_case, ignore_accents, wildcard)
    word = word and options.typed_text(word)

    def in_tiles(report: Progress) -> Finding:
        from gridwise import large

        if word is None:
            raise GridError("no word to find: give one after the grid")
        limit = tiles.time_limit(file, timeout, TIME_LIMIT)
        if lines:
            words = [check_word(word)]
            matches = large.find_lines(file, words, timeout=limit, progress=report, **matching)
            return Finding(word, "lines", (match.cells for match in matches))
        path = large.find_path(
            file, word, diagonal=diagonal, timeout=limit, progress=report, **matching
        )
        return Finding(word, rules or "paths", [path] if path else [])

    def in_memory() -> Finding:
        question = inputs.load_letters(file, reading)
        with progress("Searching"):
            finding = question.find(word, rules=rules, timeout=seconds, **matching)
        if question.asks_for(word) and finding.rules == "paths":
            inputs.compare(question.example, bool(finding.path))
        return finding

    with searching.timeout_advice():
        finding = tiles.GridArguments(file, reading, scheduler, out).search(
            in_tiles, in_memory, obstacle="--all needs --lines" if every and not lines else ""
        )
        output.show(_result(finding, every), as_json=as_json, out=out)
    return 0 if finding.path else NOT_FOUND


def _result(finding: Finding, every: bool) -> output.Result:
    result = output.Result.of(finding, finding.grid, lambda: [finding.summary()])
    if every:
        result = result._replace(data=lambda: finding.to_dict(all_paths=True))
    if not (every and finding.path):
        return result
    return result._replace(
        lines=lambda: map(cell_names, finding.all_paths()),
        details=lambda: map(cell_names, finding.other_paths),
    )
