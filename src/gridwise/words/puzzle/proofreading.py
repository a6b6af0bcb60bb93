"""What a proofreader would query: English words that look misspelt, and lists that repeat."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache
from importlib.resources import files
from itertools import chain
from string import ascii_lowercase

from gridwise.core.errors import quote
from gridwise.formats.notation import headword
from gridwise.words.english import english_words
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import cells_of

SHORTEST = 5
"""A shorter word is one slip from too many others."""
LONG = 7
"""From this length, a word that is any one letter from another is seldom a word itself."""
LONGEST = 24
FOREIGN = 0.2
"""A list may not be English if this share of its words are neither English nor one slip from it."""
ALIKE = 0.7
"""The share of the longer list that two lists must have in common to be nearly the same."""
_SHOWN = 30
_SOUND_ALIKE = "aei", "aou", "eo", "iy", "cs", "ck", "sz", "gj"


def list_notices(labels: Sequence[str], language: str | None) -> list[str]:
    """What to query in the list of a worksheet."""
    return _spelling_notice(misspellings(labels, language))


def book_notices(puzzles: Sequence[Puzzle]) -> list[str]:
    """What to query in a book. Each kind takes one notice, since only a few notices are shown."""
    names = [_name(index, puzzle) for index, puzzle in enumerate(puzzles)]
    repeats = [
        f"{names[later]} has {shared} {names[earlier]}"
        for later, earlier, shared in _repeats(puzzles)
    ]
    doubts = [
        f"{doubt} in {name}"
        for name, puzzle in zip(names, puzzles, strict=True)
        for doubt in misspellings(puzzle.words, puzzle.language)
    ]
    return ([_joined(repeats)] if repeats else []) + _spelling_notice(doubts)


def _name(index: int, puzzle: Puzzle) -> str:
    return f"puzzle {index + 1}" + (f" ({quote(puzzle.title, 60)})" if puzzle.title else "")


def _spelling_notice(doubts: Sequence[str]) -> list[str]:
    return [f"check the spelling of {_joined(doubts)}"] if doubts else []


def _joined(items: Sequence[str]) -> str:
    more = f"; and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return "; ".join(items[:_SHOWN]) + more


def _repeats(puzzles: Sequence[Puzzle]) -> Iterator[tuple[int, int, str]]:
    """Each puzzle that repeats an earlier one: the index of both, and what they share."""
    sizes: list[int] = []
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for index, puzzle in enumerate(puzzles):
        words = {"".join(cells_of(answer.word)).casefold() for answer in puzzle.answers}
        sizes.append(len(words))
        shared = Counter(earlier for word in words for earlier in holders[word])
        shares = {one: shared[one] / max(sizes[one], len(words)) for one in sorted(shared)}
        nearest = max(shares, key=shares.__getitem__, default=None)
        if nearest is not None and shares[nearest] == 1:
            yield index, nearest, "the same words as"
            continue
        if nearest is not None and shares[nearest] >= ALIKE:
            yield index, nearest, f"{shared[nearest]} of the {sizes[nearest]} words of"
        for word in words:
            holders[word].append(index)


def misspellings(labels: Sequence[str], language: str | None) -> list[str]:
    """Each word of an English list that looks misspelt, with the word that may be meant."""
    if language not in (None, "en"):
        return []
    found = (re.findall(r"[^\W\d_]+(?:['’]\w+)?", headword(label)) for label in labels)
    typed = list(dict.fromkeys(word for words in found for word in words))
    usual, names, others = _dictionary()
    stems = {word: re.sub("['’].*", "", word.lower()) for word in typed}
    unknown = [
        word for word in typed if all(stems[word] not in one for one in (usual, names, others))
    ]
    doubts, foreign = {}, 0
    for word in unknown:
        if word.isascii() and word.isalpha() and (right := correction(word.lower(), usual, names)):
            doubts[word] = right
        elif language is None and (foreign := foreign + 1) >= FOREIGN * len(typed):
            # A list of names, or in another language: only the surest slips are queried.
            swaps = ((one, swap) for one in unknown for swap in _swaps(one.lower())[:-1])
            doubts = {one: swap for one, swap in swaps if len(swap) >= LONG and swap in usual}
            break
    if any(label.islower() for label in labels):
        doubts = {word: right for word, right in doubts.items() if not _is_name(word, right)}
    return [f"{quote(word)} ({_cased_like(word, right)}?)" for word, right in doubts.items()]


def _is_name(typed: str, right: str) -> bool:
    """Among words in small letters a capital marks a name, unless two letters are just swapped."""
    return typed.istitle() and not right.istitle() and sorted(typed.lower()) != sorted(right)


def _cased_like(typed: str, word: str) -> str:
    return word.upper() if typed.isupper() else word.capitalize() if typed.istitle() else word


@cache
def _dictionary() -> tuple[set[str], set[str], set[str]]:
    """Usual words, well-known names, and other words that are right, all in small letters."""
    packed = files("gridwise.words").joinpath("data", "spelling.txt.gz").read_bytes()
    names, others = zlib.decompress(packed, wbits=31).decode("ascii").split("\n\n")
    return set(english_words()), set(names.split()), set(others.split())


def correction(word: str, usual: Set[str], names: Set[str]) -> str | None:
    """The usual word or name that is one slip from this unknown one, if there is any."""
    if not SHORTEST <= len(word) <= LONGEST:
        return None
    slips = _likely_slips(word)
    is_compound = any(word[:at] in usual and word[at:] in usual for at in range(4, len(word) - 3))
    if len(word) >= LONG and not is_compound:
        slips = chain(slips, _other_slips(word))
    for other in slips:
        if other in usual and len(other) >= SHORTEST:
            return other
        if other in names and len(word) >= LONG:
            return other.capitalize()
    return None


def _swaps(word: str) -> list[str]:
    """The word with each pair of letters after the first swapped, from left to right."""
    pairs = range(1, len(word) - 1)
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in pairs]


def _likely_slips(word: str) -> Iterator[str]:
    """The word with two letters swapped, with other letters doubled, or with f as ph."""
    yield from _swaps(word)
    undoubled = [
        word[:at] + word[at + 1 :] for at in range(1, len(word)) if word[at] == word[at - 1]
    ]
    yield from undoubled
    for form in word, *undoubled:
        yield from (form[:at] + form[at] + form[at:] for at in range(1, len(form)))
    yield word.replace("f", "ph")


def _other_slips(word: str) -> Iterator[str]:
    """The word with a letter added, dropped or changed. Other ends mostly make other words."""
    inner = range(1, len(word) - 1)
    for at in inner:
        for letters in _SOUND_ALIKE:
            if word[at] in letters:
                yield from (word[:at] + letter + word[at + 1 :] for letter in letters)
    for at in range(1, len(word)):
        yield from (word[:at] + letter + word[at:] for letter in ascii_lowercase)
    yield word[:-1] if word.endswith("e") else f"{word}e"
    if len(word) > LONG:
        for at in inner:
            yield from (word[:at] + letter + word[at + 1 :] for letter in ("", *ascii_lowercase))
