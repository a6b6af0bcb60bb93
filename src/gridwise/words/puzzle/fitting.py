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
from gridwise.words.puzzle.sizes import Size, larger_sizes, snug_sizes
from gridwise.words.puzzle.spelling import Letters
from gridwise.words.puzzle.strays import fill, loose
from gridwise.words.trie.lines import find_lines


def fit(blank: Puzzle, brief: Brief, shape: Outline, rows: int | None, cols: int | None) -> Puzzle:
    def first_fit(sizes: Iterable[Size], *, quick: bool, even: bool = True) -> Puzzle | None:
        for size in sizes:
            rng = random.Random(seed_bits(blank.seed))
            for arranged in arrangements(brief, outline(shape, *size), rng, quick=quick, even=even):
                if puzzle := _filled(blank, brief, arranged):
                    return puzzle
        return None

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
    if len(longest.letters) > max(rows or 0, cols or 0) > 0:
        refusal += f" ({quote(longest.label)} has {len(longest.letters)} letters)"
    if side := rows or cols:
        larger = larger_sizes(brief, shape, rows or side, cols or side)
        if puzzle := first_fit(larger, quick=True, even=False):
            raise GridError(f"{refusal}: {len(puzzle.grid)}x{len(puzzle.grid[0])} works")
        refusal += ", or in a larger size"
    raise GridError(
        f"{refusal} up to {MAX_PUZZLE_SIDE}x{MAX_PUZZLE_SIDE}: use fewer words, or more directions"
    )


def _filled(blank: Puzzle, brief: Brief, arranged: Arrangement) -> Puzzle | None:
    rng = random.Random(f"filler {seed_bits(blank.seed)}")
    letters, width, lines, free = arranged
    pool, notices = brief.pool, blank.notices
    if not fill(letters, width, free, pool, brief.watchlist, rng):
        pool = [*pool, *kindred_letters(pool)]
        notices = [*notices, "the words have too few different letters, so the filler has others"]
        if not fill(letters, width, free, pool, brief.watchlist, rng):
            return None
    grid = [letters[start + 1 : start + width - 1] for start in range(0, len(letters), width)][1:-1]
    answers = [
        Match(entry.word, [(cell // width - 1, cell % width - 1) for cell in line])
        for entry, line in zip(brief.entries, lines, strict=True)
    ]
    puzzle = replace(blank, grid=grid, answers=answers, notices=notices)
    return puzzle if _is_sound(puzzle, brief.avoided) else None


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
