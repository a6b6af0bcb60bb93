"""Finds a size at which the words fit, fills the other cells, and checks the result."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_PUZZLE_SIDE
from gridwise.core.seeds import seed_bits
from gridwise.words.match import Match
from gridwise.words.phrases import run_together
from gridwise.words.puzzle.languages import kindred_letters
from gridwise.words.puzzle.placing.problem import Problem
from gridwise.words.puzzle.placing.sizes import Size, larger_sizes, snug_sizes, tiled_size
from gridwise.words.puzzle.placing.straight import Arrangement, arrangements
from gridwise.words.puzzle.placing.traces import Tracer
from gridwise.words.puzzle.placing.watchlist import fill, folded
from gridwise.words.puzzle.placing.winding import Winder
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.shapes import Outline, outline
from gridwise.words.puzzle.spelling import Letters
from gridwise.words.trie.lines import find_lines


def fit(
    blank: Puzzle, problem: Problem, shape: Outline, rows: int | None, cols: int | None
) -> Puzzle:
    """Give `blank` its grid and answers. The error names a size that works, if one is found."""

    def first_fit(sizes: Iterable[Size], *, quick: bool, even: bool = True) -> Puzzle | None:
        made: Iterable[Puzzle | None]
        for size in sizes:
            mask, rng = outline(shape, *size), random.Random(seed_bits(blank.seed))
            if tracer:
                made = [_winding_puzzle(blank, Winder(problem, tracer, mask, rng), quick)]
            else:
                found = arrangements(problem, mask, rng, quick=quick, even=even)
                made = (_straight_puzzle(blank, problem, arranged) for arranged in found)
            if puzzle := next(filter(None, made), None):
                return puzzle
        return None

    listed = (tuple(map(folded, entry.letters)) for entry in problem.entries)
    tracer = Tracer([*listed, *problem.avoided]) if problem.winding else None
    if not problem.pool:
        rows, cols = tiled_size(problem, shape, rows, cols)
        if puzzle := first_fit([(rows, cols)], quick=False):
            return puzzle
        raise GridError(
            f"found no way to tile {rows}x{cols} with the words: try another seed or size"
        )
    if rows and cols:
        puzzle, where = first_fit([(rows, cols)], quick=False), f"{rows}x{cols}"
    else:
        puzzle = first_fit(snug_sizes(problem, shape, rows, cols), quick=True)
        where = f"a height of {rows}" if rows else f"a width of {cols}" if cols else "any size"
    if puzzle:
        return puzzle
    what = "the words and the message" if problem.message else "the words"
    failure = f"found no way to fit {what} in {where}"
    longest = max(problem.entries, key=lambda entry: len(entry.letters))
    if not problem.winding and len(longest.letters) > max(rows or 0, cols or 0) > 0:
        failure += f" ({quote(longest.label)} has {len(longest.letters)} letters)"
    if side := rows or cols:
        larger = larger_sizes(problem, shape, rows or side, cols or side)
        if puzzle := first_fit(larger, quick=True, even=False):
            raise GridError(f"{failure}: {len(puzzle.grid)}x{len(puzzle.grid[0])} works")
        failure += ", or in a larger size"
    advice = "use fewer words" if problem.winding else "use fewer words, or more directions"
    raise GridError(f"{failure} up to {MAX_PUZZLE_SIDE}x{MAX_PUZZLE_SIDE}: {advice}")


def _winding_puzzle(blank: Puzzle, winder: Winder, quick: bool) -> Puzzle | None:
    if not winder.run(quick=quick):
        return None
    filler = set(winder.free)
    if filler and not winder.fill():
        return None
    has_others = not {winder.grid[cell] for cell in filler}.issubset(winder.problem.pool)
    return _finished(blank, winder.problem, winder.grid, winder.width, winder.paths, has_others)


def _straight_puzzle(blank: Puzzle, problem: Problem, arranged: Arrangement) -> Puzzle | None:
    rng = random.Random(f"filler {seed_bits(blank.seed)}")
    letters, width, lines, free = arranged
    has_others = not fill(letters, width, free, problem.pool, problem.watchlist, rng)
    if has_others:
        pool = [*problem.pool, *kindred_letters(problem.pool)]
        if not fill(letters, width, free, pool, problem.watchlist, rng):
            return None
    puzzle = _finished(blank, problem, letters, width, lines, has_others)
    return puzzle if _keeps_guarantees(puzzle, problem.avoided) else None


def _finished(
    blank: Puzzle,
    problem: Problem,
    letters: list[str],
    width: int,
    places: Sequence[Sequence[int]],
    has_others: bool,
) -> Puzzle:
    """The puzzle of a flat grid with a border."""
    grid = [letters[start + 1 : start + width - 1] for start in range(0, len(letters), width)][1:-1]
    answers = [
        Match(entry.word, [(cell // width - 1, cell % width - 1) for cell in place])
        for entry, place in zip(problem.entries, places, strict=True)
    ]
    notices = list(blank.notices)
    if has_others:
        notices.append("the words have too few different letters, so the filler has others")
    return replace(blank, grid=grid, answers=answers, notices=notices)


def _keeps_guarantees(puzzle: Puzzle, avoided: Sequence[Letters]) -> bool:
    """The guarantees, checked by the solver: each word is at its place, and whatever else can be
    read lies within one word, or is the message's own."""
    places = [frozenset(answer.cells) for answer in puzzle.answers]
    through = defaultdict(list)
    for place in places:
        for cell in place:
            through[cell].append(place)

    def within_a_word(match: Match) -> bool:
        return any(place.issuperset(match.cells) for place in through[match.cells[0]])

    listed = [run_together(answer.word) for answer in puzzle.answers]
    found = find_lines(puzzle.grid, listed)
    bare = [[letter and folded(letter) for letter in row] for row in puzzle.grid]
    message = set(puzzle.message_cells)
    return (
        {(match.word, frozenset(match.cells)) for match in found}.issuperset(
            zip(listed, places, strict=True)
        )
        and all(map(within_a_word, found))
        and all(
            within_a_word(match) or message.issuperset(match.cells)
            for match in find_lines(bare, list(map("".join, avoided)))
        )
    )
