"""Makes a puzzle: chooses a size, arranges the words, fills the rest and checks the result."""

import os
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_AVOIDED_LETTERS, MAX_PUZZLE_SIDE
from gridwise.core.seeds import choose_seed, seed_bits
from gridwise.words.match import Match
from gridwise.words.phrases import run_together
from gridwise.words.puzzle.arrange import Arrangement, Brief, arrangements
from gridwise.words.puzzle.directions import STEPS, choose_directions, is_right_to_left
from gridwise.words.puzzle.entries import check_labels, make_entries
from gridwise.words.puzzle.masks import read_mask
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.shapes import Outline, check_mask, check_outline, outline
from gridwise.words.puzzle.sizes import Size, larger_sizes, snug_sizes
from gridwise.words.puzzle.spelling import (
    Case,
    Spelling,
    cells_of,
    check_list,
    check_text,
    choose_spelling,
)
from gridwise.words.puzzle.strays import Watchlist, fill, kindred_letters, offensive_words
from gridwise.words.trie.lines import find_lines


def make_puzzle(
    words: Iterable[str],
    rows: int | None = None,
    cols: int | None = None,
    *,
    seed: int | None = None,
    difficulty: str | None = None,
    directions: Iterable[str] | None = None,
    shape: Any = None,
    mask: Any = None,
    message: str = "",
    title: str = "",
    case: Case | None = None,
    language: str | None = None,
    avoid: Iterable[str] = (),
) -> Puzzle:
    """A word search in which every word is placed and can be found just once.

    A size that is left out is chosen to be snug. If the words don't fit a given size, the
    `GridError` names one that they do fit.

    difficulty: "easy" (right and down), "medium" (and the diagonals to the right) or "hard" (all
        8, the default). For a script that is read from the right, left takes the place of right.
    directions: instead of a difficulty, names such as "right", "up" and "down-left".
    shape: "circle", "diamond", "heart", "star", "triangle", or a mask to stretch over the grid.
    mask: rows of true and false, or of text with "." for no cell. It sets the size, if none
        is given. Or the path of a file with such a drawing, or with a picture to scale to fit.
    message: hidden in the first cells that no word uses.
    case: "upper" or "lower". By default, words that are all in small letters stay so, and any
        other list is written in capitals. Each answer's `word` is spelled as the grid holds it.
    language: a code such as "tr", for its capitals and for the headings of a worksheet.
    avoid: words that the filler must not spell, besides a built-in English list.
    """
    labels = check_labels(words)
    rows, cols = _check_side(rows, "rows"), _check_side(cols, "cols")
    if shape is not None and mask is not None:
        raise GridError(
            Message("give either ", Option("shape"), " or ", Option("mask"), ", not both")
        )
    if isinstance(mask, str | os.PathLike):
        shape, mask = read_mask(mask)
    if mask is None:
        shape = check_outline(shape)
    else:
        shape = check_mask(mask)
        if rows is None and cols is None:
            rows, cols = (_check_side(side, "a mask's side") for side in shape.shape)
    spelling = choose_spelling(labels, case, language)
    mirrored = is_right_to_left(labels)
    names = choose_directions(difficulty, directions, right_to_left=mirrored)
    entries, notices = make_entries(labels, spelling, names)
    hidden = spelling.word(check_text(message, "the message"))
    if message.strip() and not cells_of(hidden):
        raise GridError(f"the message, {quote(message)}, has no letters")
    for entry in entries:
        if len(entry.letters) > MAX_PUZZLE_SIDE:
            raise GridError(
                f"{quote(entry.label)} is longer than the limit of {MAX_PUZZLE_SIDE} letters"
            )
        if len(entry.letters) == 1 and entry.letters[0] in cells_of(hidden):
            raise GridError(f"the word {quote(entry.label)} would be found in the message too")

    avoided = _avoided(avoid, spelling)
    watchlist = Watchlist([entry.letters for entry in entries], map(cells_of, avoided))
    steps = [STEPS[name] for name in names]
    brief = Brief(entries, steps, cells_of(hidden), mirrored, avoided, watchlist)
    blank = Puzzle(
        [],
        [],
        [entry.label for entry in entries],
        names,
        choose_seed(seed),
        check_text(title, "the title"),
        hidden,
        spelling.language,
        notices,
    )
    return _at_some_size(blank, brief, shape, rows, cols)


def _check_side(side: Any, name: str) -> int | None:
    if side is None:
        return None
    if (length := check_int(side, name, least=1)) > MAX_PUZZLE_SIDE:
        raise GridError(f"{name} is {quote(length)}, past a puzzle's limit of {MAX_PUZZLE_SIDE}")
    return length


def _avoided(avoid: Any, spelling: Spelling) -> list[str]:
    own = check_list(avoid, "the words to avoid", MAX_AVOIDED_LETTERS)
    if sum(len(word) for word in own if isinstance(word, str)) > MAX_AVOIDED_LETTERS:
        raise GridError(f"the words to avoid are past the limit of {MAX_AVOIDED_LETTERS:,} letters")
    own = [check_text(word, "a word to avoid") for word in own]
    # In a Turkish grid, an English word is as plain to see with a dotted I as without.
    spellings = dict.fromkeys([spelling, spelling._replace(language=None)])
    spelled = (way.word(word) for word in [*offensive_words(), *own] for way in spellings)
    return list(filter(cells_of, dict.fromkeys(spelled)))


def _at_some_size(
    blank: Puzzle, brief: Brief, shape: Outline, rows: int | None, cols: int | None
) -> Puzzle:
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
    pool = [letter for entry in brief.entries for letter in entry.letters]
    notices = blank.notices
    if not fill(letters, width, free, pool, brief.watchlist, rng):
        pool += kindred_letters(pool, lower="".join(pool).islower())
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


def _is_sound(puzzle: Puzzle, avoided: Sequence[str]) -> bool:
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
    message = set(puzzle.message_cells)
    return (
        {(match.word, frozenset(match.cells)) for match in found}.issuperset(
            zip(listed, places, strict=True)
        )
        and all(map(within_a_word, found))
        and all(
            within_a_word(match) or message.issuperset(match.cells)
            for match in find_lines(puzzle.grid, avoided)
        )
    )
