"""Builds one puzzle: checks the words and the options, and hands them to `fit`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from gridwise.core.checks import check_choice, check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_AVOIDED_LETTERS, MAX_PUZZLE_SIDE
from gridwise.core.seeds import choose_seed
from gridwise.core.text import counted
from gridwise.words.puzzle.directions import (
    STEPS,
    check_directions,
    choose_directions,
    is_right_to_left,
    winding_directions,
)
from gridwise.words.puzzle.entries import Entry, check_clues, check_labels, make_entries
from gridwise.words.puzzle.languages import (
    alphabet,
    filler_letters,
    kindred_letters,
    languages,
    offensive_words,
)
from gridwise.words.puzzle.masks import with_mask_file
from gridwise.words.puzzle.options import Filler, PuzzleOptions
from gridwise.words.puzzle.picking import picked
from gridwise.words.puzzle.placing.fitting import fit
from gridwise.words.puzzle.placing.problem import Problem
from gridwise.words.puzzle.placing.watchlist import Watchlist, folded
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.shapes import Outline, check_mask, check_outline
from gridwise.words.puzzle.spelling import (
    Letters,
    Spelling,
    cells_of,
    check_list,
    check_spelling,
    check_text,
)


def reusable(options: PuzzleOptions) -> PuzzleOptions:
    """The options for many puzzles: iterators are listed, and a mask's file is read."""
    check_one_shape(options.shape, options.mask)
    if isinstance(options.mask, str | os.PathLike):
        options = with_mask_file(options, options.mask)
    if options.directions is not None:
        options = replace(options, directions=check_directions(options.directions))
    return options if options.avoid is None else replace(options, avoid=_check_avoid(options.avoid))


def check_one_shape(shape: object, mask: object) -> None:
    if shape is not None and mask is not None:
        raise GridError(
            Message("give either ", Option("shape"), " or ", Option("mask"), ", not both")
        )


def build_puzzle(
    words: Iterable[str],
    options: PuzzleOptions,
    title: str = "",
    clues: Mapping[str, str] | None = None,
) -> Puzzle:
    """One puzzle, which lists its notices and gives none. The options must be `reusable`."""
    labels, seed, of_pick = check_labels(words), choose_seed(options.seed), []
    if options.pick is not None:
        pick = check_int(options.pick, "pick", least=1)
        labels = picked(distinct_words(labels, options), pick, seed)
        if len(labels) < pick:
            of_pick.append(f"the list has only {counted(len(labels), 'word')}, so all are used")
    shape, rows, cols = _shape_and_size(options)
    spelling = check_spelling(options.case, options.language, options.accents)
    right_to_left, winding = is_right_to_left(labels), bool(options.winding)
    if winding:
        names = winding_directions(options.difficulty, options.directions)
    else:
        names = choose_directions(
            options.difficulty, options.directions, right_to_left=right_to_left
        )
    overlap = options.overlap and not winding
    entries, notices = make_entries(labels, spelling, names, overlap=overlap)
    message = _check_message(options.message, spelling, entries)
    listed = [entry.label for entry in entries]
    clues = check_clues(clues, listed)

    own = [letter for entry in entries for letter in entry.letters]
    pool = _pool(filler_letters(own, spelling), options.filler, spelling, winding)
    letters = [*own, *pool, *kindred_letters(pool or own), *cells_of(message)]
    avoided = _avoided(options.avoid or (), spelling, letters)
    problem = Problem(
        entries=entries,
        steps=[STEPS[name] for name in names],
        message=cells_of(message),
        right_to_left=right_to_left,
        avoided=avoided,
        watchlist=Watchlist([entry.letters for entry in entries], avoided),
        overlap=overlap,
        pool=pool,
        winding=winding,
    )
    blank = Puzzle(
        grid=[],
        answers=[],
        words=listed,
        directions=names,
        seed=seed,
        title=check_text(title, "the title"),
        message=message,
        language=spelling.language,
        notices=of_pick + notices + _gap_notices(listed, clues, spelling.language),
        clues=clues,
        winding=winding,
        is_seeded=options.seed is not None,
    )
    return fit(with_headings(blank, None, options.instructions), problem, shape, rows, cols)


def distinct_words(labels: Sequence[str], options: PuzzleOptions) -> list[str]:
    """The words, without any that has the same letters in the grid as an earlier one."""
    spelling = check_spelling(options.case, options.language, options.accents)
    entries, _ = make_entries(labels, spelling, [], overlap=False)
    return [entry.label for entry in entries]


def with_headings(puzzle: Puzzle, title: str | None, instructions: str | None) -> Puzzle:
    """The puzzle with this title and these instructions. None leaves either as it is."""
    if title is not None:
        puzzle = replace(puzzle, title=check_text(title, "the title"))
    if instructions is not None:
        puzzle = replace(puzzle, instructions=check_text(instructions, "the instructions"))
    return puzzle


def _shape_and_size(options: PuzzleOptions) -> tuple[Outline, int | None, int | None]:
    rows, cols = _check_side(options.rows, "rows"), _check_side(options.cols, "cols")
    if options.mask is None:
        return check_outline(options.shape), rows, cols
    mask = check_mask(options.mask)
    if rows is None and cols is None:
        rows, cols = (_check_side(side, "a mask's side") for side in mask.shape)
    return mask, rows, cols


def _check_message(typed: str, spelling: Spelling, entries: Sequence[Entry]) -> str:
    """The message as the grid holds it."""
    message = spelling.word(check_text(typed, "the message"))
    cells = cells_of(message)
    if typed.strip() and not cells:
        raise GridError(f"the message, {quote(typed)}, has no letters")
    for entry in entries:
        if len(entry.letters) == 1 and entry.letters[0] in cells:
            raise GridError(f"the word {quote(entry.label)} would be found in the message too")
    return message


def _gap_notices(words: Sequence[str], clues: Mapping[str, str], language: str | None) -> list[str]:
    """Notices of what is missing: some words' clues, or what is known of the language."""
    notices = []
    if clues and (bare := [word for word in words if word not in clues]):
        notices.append(f"there is no clue for {first_of(bare)}: such a word is listed as it is")
    if language and language not in languages():
        notices.append(
            f"there is no list of rude words for the language {quote(language)}, and its "
            "headings are in English: check the filler, or give words to avoid"
        )
    return notices


def first_of(names: Sequence[str]) -> str:
    """The first name in quotes, and how many more there are."""
    return quote(names[0]) if len(names) == 1 else f"{quote(names[0])} and {len(names) - 1:,} more"


def _check_side(side: object, name: str) -> int | None:
    if side is None:
        return None
    if (length := check_int(side, name, least=1)) > MAX_PUZZLE_SIDE:
        raise GridError(f"{name} is {quote(length)}, past a puzzle's limit of {MAX_PUZZLE_SIDE}")
    return length


def _pool(own: list[str], filler: object, spelling: Spelling, winding: bool) -> list[str]:
    """The letters to draw the filler from."""
    check_choice(filler, "filler", get_args(Filler))
    if filler == "none" and not winding:
        raise GridError(Message(Option("filler", "none"), " needs ", Option("winding", True)))
    return own if filler == "words" else alphabet(own, spelling) if filler == "alphabet" else []


def _check_avoid(avoid: object) -> list[str]:
    words = check_list(avoid, "the words to avoid", MAX_AVOIDED_LETTERS)
    if sum(len(word) for word in words if isinstance(word, str)) > MAX_AVOIDED_LETTERS:
        raise GridError(f"the words to avoid are past the limit of {MAX_AVOIDED_LETTERS:,} letters")
    return [check_text(word, "a word to avoid") for word in words]


def _avoided(own: Iterable[str], spelling: Spelling, letters: Sequence[str]) -> list[Letters]:
    """The rude words, and the user's `own` words to avoid, that these letters can spell."""
    at_hand = set(map(folded, letters))
    words = (*_offensive(spelling), *_spellings(own, spelling))
    return list(dict.fromkeys(filter(at_hand.issuperset, words)))


@lru_cache
def _offensive(spelling: Spelling) -> list[Letters]:
    return _spellings(offensive_words(spelling.language), spelling)


def _spellings(words: Iterable[str], spelling: Spelling) -> list[Letters]:
    """Each word as a grid may hold it: ß and œ can take one cell or two."""
    ways = (spelling._replace(accents=True), Spelling("upper", None, accents=False))
    spelled = {way.word(word): None for word in words for way in ways}
    return [tuple(map(folded, cells)) for cells in map(cells_of, spelled) if cells]
