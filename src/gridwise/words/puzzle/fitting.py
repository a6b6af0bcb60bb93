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
from gridwise.words.puzzle.arrange import Arrangement, Brief, arrangements
from gridwise.words.puzzle.languages import kindred_letters
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.shapes import Outline, outline
from gridwise.words.puzzle.sizes import Size, larger_sizes, snug_sizes, tiled_size
from gridwise.words.puzzle.spelling import Letters
from gridwise.words.puzzle.strays import fill, loose
from gridwise.words.puzzle.traces import Tracer
from gridwise.words.puzzle.winding import Winder
from gridwise.words.trie.lines import find_lines


def fit(blank: Puzzle, brief: Brief, shape: Outline, rows: int | None, cols: int | None) -> Puzzle:
    def first_fit(sizes: Iterable[Size], *, quick: bool, even: bool = True) -> Puzzle | None:
        made: Iterable[Puzzle | None]
        for size in sizes:
            mask, rng = outline(shape, *size), random.Random(seed_bits(blank.seed))
            if tracer:
                made = [_wound(blank, Winder(brief, tracer, mask, rng), quick)]
            else:
                found = arrangements(brief, mask, rng, quick=quick, even=even)
                made = (_filled(blank, brief, arranged) for arranged in found)
            if puzzle := next(filter(None, made), None):
                return puzzle
        return None

    listed = (tuple(map(loose, entry.letters)) for entry in brief.entries)
    tracer = Tracer([*listed, *brief.avoided]) if brief.winding else None
    if not brief.pool:
        rows, cols = tiled_size(brief, shape, rows, cols)
        if puzzle := first_fit([(rows, cols)], quick=False):
            return puzzle
        raise GridError(
            f"found no way to tile {rows}x{cols} with the words: try another seed or size"
        )
    if rows and cols:
        puzzle, wanted = first_fit([(rows, cols)], quick=False), f"{rows}x{cols}"
    else:
        puzzle = first_fit(snug_sizes(brief, shape, rows, cols), quick=True)
        wanted = f"a height of {rows}" if rows else f"a width of {cols}" if cols else "any size"
    if puzzle:
        return puzzle
    what = "the words and the message" if brief.message else "the words"
    refusal = f"found no way to fit {what} in {wanted}"
    longest = max(brief.entries, key=lambda entry: len(entry.letters))
    if not brief.winding and len(longest.letters) > max(rows or 0, cols or 0) > 0:
        refusal += f" ({quote(longest.label)} has {len(longest.letters)} letters)"
    if side := rows or cols:
        larger = larger_sizes(brief, shape, rows or side, cols or side)
        if puzzle := first_fit(larger, quick=True, even=False):
            raise GridError(f"{refusal}: {len(puzzle.grid)}x{len(puzzle.grid[0])} works")
        refusal += ", or in a larger size"
    advice = "use fewer words" + ", or more directions" * (not brief.winding)
    raise GridError(f"{refusal} up to {MAX_PUZZLE_SIDE}x{MAX_PUZZLE_SIDE}: {advice}")


def _wound(blank: Puzzle, winder: Winder, quick: bool) -> Puzzle | None:
    if not winder.run(quick=quick):
        return None
    filler = set(winder.free)
    if filler and not winder.fill():
        return None
    has_others = not {winder.grid[cell] for cell in filler}.issubset(winder.brief.pool)
    return _finished(blank, winder.brief, winder.grid, winder.width, winder.paths, has_others)


def _filled(blank: Puzzle, brief: Brief, arranged: Arrangement) -> Puzzle | None:
    rng = random.Random(f"filler {seed_bits(blank.seed)}")
    letters, width, lines, free = arranged
    has_others = not fill(letters, width, free, brief.pool, brief.watchlist, rng)
    if has_others:
        pool = [*brief.pool, *kindred_letters(brief.pool)]
        if not fill(letters, width, free, pool, brief.watchlist, rng):
            return None
    puzzle = _finished(blank, brief, letters, width, lines, has_others)
    return puzzle if _is_sound(puzzle, brief.avoided) else None


def _finished(
    blank: Puzzle,
    brief: Brief,
    letters: list[str],
    width: int,
    places: Sequence[Sequence[int]],
    has_others: bool,
) -> Puzzle:
    """The puzzle of a flat grid with a border."""
    grid = [letters[start + 1 : start + width - 1] for start in range(0, len(letters), width)][1:-1]
    answers = [
        Match(entry.word, [(cell // width - 1, cell % width - 1) for cell in place])
        for entry, place in zip(brief.entries, places, strict=True)
    ]
    others = ["the words have too few different letters, so the filler has others"] * has_others
    return replace(blank, grid=grid, answers=answers, notices=[*blank.notices, *others])


def _is_sound(puzzle: Puzzle, avoided: Sequence[Letters]) -> bool:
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
    bare = [[letter and loose(letter) for letter in row] for row in puzzle.grid]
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
