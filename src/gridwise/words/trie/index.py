"""Words in a trie, with the alphabet that spells them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.arrays import Array
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LEXICON_LETTERS
from gridwise.core.text import composed, letters
from gridwise.words.folding import ligatures_in, wild_spellings
from gridwise.words.grid import ASCII, WILD, LetterGrid
from gridwise.words.trie._trie import Trie, gather_strings
from gridwise.words.trie.alphabet import END, Alphabet, SpelledTiles

_PART = 2**22


def check_strings(strings: object, kind: str, most: int = MAX_LEXICON_LETTERS) -> list[str]:
    """A list of words or boards, of at most `most` letters in all."""
    if isinstance(strings, str | bytes) or not isinstance(strings, Iterable):
        raise GridError(f"the {kind}s must be a list of strings, not {quote(strings)}")
    if isinstance(strings, np.ndarray) and not strings.ndim:
        raise GridError(f"the {kind}s must be a list of strings, not {quote(strings.item())}")
    listed, is_whole = gather_strings(strings, most)
    if is_whole:
        return listed
    if isinstance(listed[-1], str):
        raise GridError(f"the {kind}s are past the limit of {most:,} letters in all")
    odd = quote(listed[-1])
    raise GridError(f"{kind} {len(listed) - 1} of the list must be a string, not {odd}")


class Index:
    """Words in a trie, stored under `key`: a function of text that works letter by letter."""

    def __init__(
        self,
        words: Sequence[str],
        clock: Clock,
        key: Callable[[str], str] = composed,
        keys: Sequence[str] | None = None,
    ) -> None:
        """`words` come from `check_strings`. With `keys`, each word is stored under its own, and
        may be listed under several."""
        self.words, self.key, self.keys = words, key, keys
        self._for_wildcards: Index | None = None
        if keys is None:
            text = "".join(map(key, _parts(END.join(words) + END, clock))) if words else ""
        else:
            text = END.join(keys) + END
        self.alphabet = Alphabet(text)
        self._spelled: dict[tuple[str, ...], SpelledTiles] = {}
        if self.alphabet.ends != len(self.words):
            raise self._bad_word(lambda word: END in word, "holds a null character")
        self.trie = Trie(
            b"".join(map(self.alphabet.spell_text, _parts(text, clock))), len(words), clock
        )
        if self.trie.find(b"") >= 0:
            raise self._bad_word(lambda word: not key(word), "has no letters")

    def for_wildcards(self, clock: Clock) -> "Index":
        """The same words, each under all of its `wild_spellings`."""
        if not self._has_ligatures:
            return self
        if self._for_wildcards is None:
            words: list[str] = []

            def keys() -> Iterator[str]:
                for word in self.words:
                    spellings = wild_spellings(word, self.key)
                    clock.spend(100 * len(word) * len(spellings))
                    words.extend([word] * len(spellings))
                    yield from spellings

            stored = check_strings(keys(), "word")
            self._for_wildcards = Index(words, clock, self.key, stored)
        return self._for_wildcards

    @cached_property
    def _has_ligatures(self) -> bool:
        return self.keys is None and bool(ligatures_in(END.join(self.words), self.key))

    def stored(self, number: int) -> str:
        """The text that a word is stored under."""
        return self.key(self.words[number]) if self.keys is None else self.keys[number]

    def text(self) -> str:
        """All the words as they are stored, with END between them."""
        return self.key(END.join(self.words)) if self.keys is None else END.join(self.keys)

    def tiles(self, board: LetterGrid) -> SpelledTiles:
        """The board's tiles in the trie's symbols."""
        return self.spell(ASCII) if board.tiles is ASCII else self.alphabet.spell_tiles(board.tiles)

    def wildcards(self, board: LetterGrid) -> tuple[Array, SpelledTiles] | None:
        """Which codes are wildcards, and the letters of the words as tiles for them to be."""
        if WILD not in board.tiles:
            return None
        is_wild = np.array([tile == WILD for tile in board.tiles], np.uint8)
        return is_wild, self.spell(tuple(self.letter_counts))

    @cached_property
    def letter_counts(self) -> Mapping[str, int]:
        """How often the words have each letter, as a reader sees letters."""
        if max(self.alphabet.counts, default="") < "\u0300":  # the first combining mark
            return self.alphabet.counts
        counts = Counter(letters(self.text()))
        return {letter: counts[letter] for letter in sorted(counts) if letter != END}

    def spell(self, tiles: tuple[str, ...]) -> SpelledTiles:
        """A set of tiles that many boards share, spelled once."""
        if tiles not in self._spelled:
            self._spelled[tiles] = self.alphabet.spell_tiles(tiles)
        return self._spelled[tiles]

    def spellings(self, number: int) -> list[str]:
        """The different words that are stored with this one."""
        found: dict[str, str] = {}
        while number >= 0:
            found.setdefault(composed(self.words[number]), self.words[number])
            number = self.trie.twin(number)
        return list(found.values())

    def _bad_word(self, is_bad: Callable[[str], bool], fault: str) -> GridError:
        number, word = next(pair for pair in enumerate(self.words) if is_bad(pair[1]))
        return GridError(f"word {number} of the list, {quote(word)}, {fault}")


def _parts(text: str, clock: Clock) -> Iterator[str]:
    """Whole words of a text, few enough at a time to keep to the clock."""
    start = 0
    while start < len(text):
        stop = text.find(END, start + _PART) + 1 or len(text)
        clock.spend(stop - start)
        yield text[start:stop]
        start = stop
