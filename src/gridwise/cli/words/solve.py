"""gridwise words solve"""

import math
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from gridwise.cli import NOT_FOUND, inputs, options, output, streaming
from gridwise.cli.words import find
from gridwise.core.cells import cell_names
from gridwise.core.checks import check_int, check_timeout
from gridwise.core.errors import GridError
from gridwise.core.grids import Grid
from gridwise.core.limits import MAX_PATHS_DRAWN
from gridwise.core.text import composed, letters
from gridwise.words.english import english_words
from gridwise.words.folding import Folding
from gridwise.words.grid import check_letters
from gridwise.words.match import Match
from gridwise.words.trie.boggle import scoring_matches
from gridwise.words.trie.index import Index
from gridwise.words.trie.lines import lines_of, run_together
from gridwise.words.trie.solve import matches_of

if TYPE_CHECKING:
    from gridwise.draw.picture import Picture

TIME_LIMIT = 60.0

WordsFile = Annotated[
    str | None,
    typer.Option(
        "--words",
        metavar="FILE",
        help="The words to look for. Without it: those saved with the grid, or else English.",
    ),
]
Lines = Annotated[
    bool, typer.Option("--lines", help="Straight lines in 8 directions, as in a printed puzzle.")
]
Boggle = Annotated[
    bool, typer.Option("--boggle", help="Boggle: 8 neighbours, Q is Qu, and words earn points.")
]
MinLength = Annotated[
    int, typer.Option("--min-length", metavar="N", help="Skip words of fewer than N letters.")
]


class Solution(NamedTuple):
    matches: list[Match]
    points: list[int] | None = None
    """For each match, in Boggle."""
    missing: list[str] | None = None
    """The words of a puzzle's own list that it does not hold."""

    def summary(self) -> str:
        words = options.counted(len({match.word for match in self.matches}), "word")
        if self.points is not None:
            return f"{options.counted(sum(self.points), 'point')} in {words}."
        return f"Found {words}" + (f"; {len(self.missing):,} not found." if self.missing else ".")

    def lines(self, *, aligned: bool = False) -> Iterator[str]:
        """A word a line, then the total. Tabs part the fields, unless they are for the eye."""
        width = min(
            30, max(map(len, [m.word for m in self.matches] + (self.missing or [])), default=0)
        )
        for number, (word, cells) in enumerate(self.matches):
            points = [f"{self.points[number]:>{2 * aligned}}"] if self.points else []
            fields = [word.ljust(width * aligned), *points, cell_names(cells)]
            yield ("  " if aligned else "\t").join(fields)
        for word in self.missing or ():
            yield f"{word:<{width}}  not found" if aligned else f"{word}\tnot found"
        if aligned or self.points is not None:
            yield self.summary()

    def data(self) -> dict[str, object]:
        found = [{"word": word, "path": cells} for word, cells in self.matches]
        if self.points is not None:
            scored = [one | {"points": n} for one, n in zip(found, self.points, strict=True)]
            return {"score": sum(self.points), "count": len(found), "words": scored}
        data = {"count": len(found), "words": found}
        return data if self.missing is None else data | {"missing": self.missing}


def command(
    file: inputs.GridFile,
    words_file: WordsFile = None,
    lines: Lines = False,
    diagonal: find.Diagonal = False,
    boggle: Boggle = False,
    min_length: MinLength = 1,
    match_case: find.MatchCase = False,
    ignore_accents: find.IgnoreAccents = False,
    timeout: options.TimeoutIfGiven = None,
    *,
    reading: inputs.Reading,
    list_reading: inputs.ListReading,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    out: options.Out = None,
) -> int:
    """List every word of a list that a grid holds, with its cells.

    Words run along paths of side-by-side cells, unless --lines, --diagonal or --boggle sets other
    rules. Exits with 1 if no word is found, and with 3 at the time limit, by default 60 seconds.
    With --lines, a large text, .npy or Zarr grid is read a tile at a time, and gets that for each
    100 million cells.

    \b
    Examples:
      gridwise words solve pers/late/sind --boggle
      gridwise words solve puzzle.txt --words list.txt --lines
    """
    output.check_target(out)
    seconds = TIME_LIMIT if timeout is None else check_timeout(timeout)
    check_int(min_length, "--min-length")
    if lines + diagonal + boggle > 1:
        raise GridError("give only one of --lines, --diagonal and --boggle")
    if file == words_file == "-":
        raise GridError("standard input can hold the grid or the words, not both")
    folding = Folding(not match_case, ignore_accents)
    listed = None
    if words_file is not None:
        encoding = list_reading.encoding or reading.encoding
        listed = inputs.load_words(words_file, replace(list_reading, encoding=encoding))

    def in_tiles(report: streaming.Report) -> tuple[Solution, Grid | None]:
        from gridwise.large.words import letters_among, lines_in, open_letters

        words = long_enough(listed, min_length)
        source = open_letters(file, folding.case)
        limit = find.tiled_limit(timeout, TIME_LIMIT, source.shape)
        marks = "".join(mark for mark in "'." if any(mark in word for word in words))
        index = Index(words, line_key(folding, letters_among(source, marks, limit)))
        matches = lines_in(source, index, limit, None, report)
        return Solution(matches, missing=None if listed is None else missing(words, matches)), None

    def in_memory() -> tuple[Solution, Grid | None]:
        given = inputs.load_letters(in_rows(file) if boggle else file, reading)
        own = given.words if listed is None else listed
        words, board = long_enough(own, min_length), check_letters(given.grid)
        suited = folding.suited_to(board)
        board = suited.board(board)
        with find.searching(seconds) as clock:
            if lines:
                matches = lines_of(board, Index(words, line_key(suited, board.letters())), clock)
                found = Solution(matches, missing=None if own is None else missing(words, matches))
            elif boggle:
                scored = scoring_matches(board, Index(words, suited.text), clock)
                found = Solution([match for match, _ in scored], [points for _, points in scored])
            else:
                found = Solution(matches_of(board, Index(words, suited.text), diagonal, clock))
        return found, given.grid

    with find.timeout_advice():
        solution, grid = streaming.Request(file, reading, scheduler, out).answer(
            in_tiles, in_memory, obstacle="" if lines else "only --lines can search it"
        )
    result = output.Result(
        solution.lines, solution.data, details=lambda: solution.lines(aligned=True)
    )
    if grid is not None:

        def picture() -> "Picture":
            from gridwise.draw.words import words_picture

            paths = [match.cells for match in solution.matches]
            if not lines:
                paths = sorted(paths, key=len, reverse=True)[:MAX_PATHS_DRAWN]
            return words_picture(grid, paths, ring_starts=not lines)

        result = result._replace(picture=picture, cells=find.cells_in(grid))
    output.show(result, as_json=as_json, out=out)
    return 0 if solution.matches else NOT_FOUND


def long_enough(own: list[str] | None, min_length: int) -> list[str]:
    """The user's words, or else English ones, of at least this many letters."""
    words = english_words() if own is None else own
    if min_length == 1:
        return words
    return [word for word in words if len(letters(run_together(word))) >= min_length]


def in_rows(argument: str) -> str:
    """A Boggle board may be typed as one string, as `boggle_scores` takes it."""
    side = math.isqrt(len(argument))
    if side < 3 or side**2 != len(argument) or not argument.isalpha() or os.path.lexists(argument):
        return argument
    return "/".join(argument[start : start + side] for start in range(0, len(argument), side))


def line_key(folding: Folding, in_grid: set[str]) -> Callable[[str], str]:
    """Printed puzzles leave out apostrophes and full stops too, unless their grid shows some."""
    marks = dict.fromkeys(ord(mark) for mark in "'’." if mark not in in_grid)
    return lambda text: folding.text(run_together(text).translate(marks))


def missing(words: list[str], matches: list[Match]) -> list[str]:
    found = {composed(match.word) for match in matches}
    return [word for word in words if composed(word) not in found]
