"""gridwise words solve"""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

import typer

from gridwise.cli import NOT_FOUND, inputs, options, output, streams, tiles
from gridwise.cli.progress import progress
from gridwise.cli.words import searching
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GridError
from gridwise.core.grids import Grid
from gridwise.core.types import Progress
from gridwise.words.solution import Solution

TIME_LIMIT = 60.0

WordsFile = Annotated[
    str | None,
    typer.Option(
        "--words",
        metavar="FILE",
        help="A list, or words typed as cat,dog. Without it: the grid's own, or else English.",
    ),
]
Boggle = Annotated[
    bool, searching.rule_option("--boggle", "Boggle: 8 neighbours, Q is Qu, and words earn points.")
]
MinLength = Annotated[
    int, typer.Option("--min-length", metavar="N", help="Skip words of fewer than N letters.")
]


def command(
    file: inputs.GridFile,
    words_file: WordsFile = None,
    paths: searching.Paths = False,
    lines: searching.Lines = False,
    diagonal: searching.Diagonal = False,
    boggle: Boggle = False,
    min_length: MinLength = 1,
    match_case: searching.MatchCase = False,
    ignore_accents: searching.IgnoreAccents = False,
    wildcard: searching.Wildcard = None,
    show: Annotated[
        str | None, typer.Option("--show", metavar="WORD", help="Draw the path of this word.")
    ] = None,
    timeout: options.TimeoutIfGiven = None,
    *,
    reading: inputs.LettersReading,
    list_reading: inputs.ListReading,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    out: options.Out = None,
) -> int:
    """List every word of a list that a grid holds, with its cells.

    FILE may be a PDF, a screenshot, a scan or a photo; -o solved.png then draws on it.
    Unless --paths, --lines, --diagonal or --boggle sets the rule, a saved puzzle is solved by its
    own, a list that runs in straight lines by lines, and anything else by paths.
    Exits with 1 if no word is found, and with 3 at the time limit, by default 60 seconds.
    With --lines, a large text, .npy or Zarr grid is read a tile at a time, and gets that for each
    100 million cells.

    \b
    Examples:
      gridwise words solve pers/late/sind --boggle
      gridwise words solve puzzle.txt --words list.txt
      gridwise words solve photo.jpg -o solved.png
    """
    output.check_target(out)
    seconds = TIME_LIMIT if timeout is None else check_timeout(timeout)
    rules = searching.given_rules(
        {"paths": paths, "lines": lines, "diagonal": diagonal, "boggle": boggle}
    )
    if file == words_file == "-":
        raise GridError("standard input can hold the grid or the words, not both")
    matching = searching.matching_of(match_case, ignore_accents, wildcard)
    listed = None
    if words_file is not None:
        listed = inputs.load_words_beside(words_file, list_reading, reading)

    def in_tiles(report: Progress) -> tuple[Solution, Grid | None]:
        from gridwise import large

        limit = tiles.time_limit(file, timeout, TIME_LIMIT)
        solution = large.solve_lines(
            file, listed, min_length=min_length, timeout=limit, progress=report, **matching
        )
        return solution, None

    def in_memory() -> tuple[Solution, Grid | None]:
        question = inputs.load_letters(file, reading, boggle=boggle)
        with progress("Searching"):
            solution = question.solve(
                listed, rules=rules, min_length=min_length, timeout=seconds, **matching
            )
        if question.is_problem(listed, rules):
            inputs.compare(question.example, {match.word for match in solution.matches})
        return solution, question.grid

    with searching.timeout_advice():
        solution, grid = tiles.GridArguments(file, reading, scheduler, out).search(
            in_tiles, in_memory, obstacle="" if lines else "only --lines can search it"
        )
    if show is not None:
        solution = solution.showing(options.typed_text(show))
    result = output.Result.of(solution, grid, solution.lines, lambda: _on_screen(solution))
    if scan := solution._scan:
        result = result._replace(writers={".png": partial(scan.save_solved, solution)})
        if not as_json and (out or not result.suits_terminal()):
            for line in ["The grid that was read:", *scan.lines()]:
                streams.note(line)
    output.show(result, as_json=as_json, out=out)
    if rules is None and not as_json and (out or not result.suits_terminal()):
        streams.note(solution.summary())  # it names the rule; a drawn result ends with it already
    return 0 if solution.matches else NOT_FOUND


def _on_screen(solution: Solution) -> Iterable[str]:
    if solution.rules == "boggle":
        return output.wrapped([*solution.by_length(), solution.summary()])
    return solution.lines(aligned=True)
