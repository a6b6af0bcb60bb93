"""Makes a puzzle: checks the words and the options, and hands them to `fit`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, TypeAlias, get_args

from gridwise.core.checks import check_int, refusal
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_AVOIDED_LETTERS, MAX_PUZZLE_SIDE
from gridwise.core.seeds import choose_seed
from gridwise.words.puzzle.arrange import Brief
from gridwise.words.puzzle.directions import (
    STEPS,
    choose_directions,
    is_right_to_left,
    winding_directions,
)
from gridwise.words.puzzle.entries import check_clues, check_labels, make_entries
from gridwise.words.puzzle.fitting import fit
from gridwise.words.puzzle.languages import alphabet, kindred_letters, languages, offensive_words
from gridwise.words.puzzle.masks import read_mask
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.shapes import check_mask, check_outline
from gridwise.words.puzzle.spelling import (
    Case,
    Letters,
    Spelling,
    cells_of,
    check_list,
    check_text,
    choose_spelling,
)
from gridwise.words.puzzle.strays import Watchlist, loose

Filler: TypeAlias = Literal["words", "alphabet", "none"]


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
    clues: Mapping[str, str] | None = None,
    overlap: bool = True,
    filler: Filler = "words",
    accents: bool = True,
    instructions: str = "",
    winding: bool = False,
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
    language: a code such as "tr", for its capitals, alphabet, rude words and headings.
    avoid: words that the filler must not spell, besides the built-in lists.
    clues: maps a word to its clue or translation.
    overlap: whether words may cross.
    filler: "words" draws it from the words' own letters; "alphabet" from the whole alphabet.
        With "none", winding words tile the grid, so their letters must add up to its cells.
    accents: if false, the grid has none, and œ becomes oe. The list stays as it was typed.
    instructions: a line to print under the title.
    winding: each word runs along a path of side-by-side cells that no other word uses, and can be
        traced in just one way.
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
    spelling = choose_spelling(labels, case, language, accents)
    mirrored = is_right_to_left(labels)
    if winding:
        names, overlap = winding_directions(difficulty, directions), False
    else:
        names = choose_directions(difficulty, directions, right_to_left=mirrored)
    entries, notices = make_entries(labels, spelling, names, overlap=overlap)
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

    listed = [entry.label for entry in entries]
    clues = check_clues(clues, listed)
    if clues and (bare := [word for word in listed if word not in clues]):
        more = f" and {len(bare) - 1:,} more" * (len(bare) > 1)
        notices.append(
            f"there is no clue for {quote(bare[0])}{more}: such a word is listed as it is"
        )
    if spelling.language and spelling.language not in languages():
        notices.append(
            f"there is no list of rude words for the language {quote(spelling.language)}, and its "
            "headings are in English: check the filler, or give words to avoid"
        )
    own = [letter for entry in entries for letter in entry.letters]
    pool = _pool(own, filler, spelling, winding)
    avoided = _avoided(
        avoid, spelling, [*own, *pool, *kindred_letters(pool or own), *cells_of(hidden)]
    )
    watchlist = Watchlist([entry.letters for entry in entries], avoided)
    steps = [STEPS[name] for name in names]
    brief = Brief(
        entries, steps, cells_of(hidden), mirrored, avoided, watchlist, overlap, pool, winding
    )
    blank = Puzzle(
        [],
        [],
        listed,
        names,
        choose_seed(seed),
        check_text(title, "the title"),
        hidden,
        spelling.language,
        notices,
        clues,
        check_text(instructions, "the instructions"),
        bool(winding),
    )
    return fit(blank, brief, shape, rows, cols)


def _check_side(side: Any, name: str) -> int | None:
    if side is None:
        return None
    if (length := check_int(side, name, least=1)) > MAX_PUZZLE_SIDE:
        raise GridError(f"{name} is {quote(length)}, past a puzzle's limit of {MAX_PUZZLE_SIDE}")
    return length


def _pool(own: list[str], filler: Any, spelling: Spelling, winding: bool) -> list[str]:
    if not isinstance(filler, str) or filler not in get_args(Filler):
        raise refusal("filler", f"must be words or alphabet, or none, not {quote(filler)}")
    if filler == "none" and not winding:
        raise GridError(Message(Option("filler", "none"), " needs ", Option("winding", True)))
    return own if filler == "words" else alphabet(own, spelling) if filler == "alphabet" else []


def _avoided(avoid: Any, spelling: Spelling, letters: Sequence[str]) -> list[Letters]:
    """The words to avoid that these letters can spell."""
    own = check_list(avoid, "the words to avoid", MAX_AVOIDED_LETTERS)
    if sum(len(word) for word in own if isinstance(word, str)) > MAX_AVOIDED_LETTERS:
        raise GridError(f"the words to avoid are past the limit of {MAX_AVOIDED_LETTERS:,} letters")
    own = [check_text(word, "a word to avoid") for word in own]
    at_hand = set(map(loose, letters))
    words = (*_offensive(spelling), *_spellings(own, spelling))
    return list(dict.fromkeys(filter(at_hand.issuperset, words)))


@lru_cache
def _offensive(spelling: Spelling) -> list[Letters]:
    return _spellings(offensive_words(spelling.language), spelling)


def _spellings(words: Sequence[str], spelling: Spelling) -> list[Letters]:
    """Each word as a grid may hold it: ß and œ can take one cell or two."""
    ways = (spelling._replace(accents=True), Spelling("upper", None, accents=False))
    spelled = {way.word(word): None for word in words for way in ways}
    return [tuple(map(loose, cells)) for cells in map(cells_of, spelled) if cells]
