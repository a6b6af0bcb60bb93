"""A list of words, prepared once for many searches."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from gridwise.core.errors import GridError, quote
from gridwise.core.text import composed
from gridwise.words._trie import Trie
from gridwise.words.alphabet import END, Alphabet
from gridwise.words.board import ASCII, Board, check_strings

MAX_LETTERS = 100_000_000
"""Of all the words together; it keeps a trie's node numbers within 32 bits."""


class Index:
    """Words in a trie, filed under `key`: a function of text that works letter by letter."""

    def __init__(self, words: Iterable[str], key: Callable[[str], str] = composed) -> None:
        self.words, text = check_strings(words, "word", END)
        if len(text) - len(self.words) > MAX_LETTERS:
            raise GridError(f"the words are past the limit of {MAX_LETTERS:,} letters in all")
        self.key = key
        text = key(text) + END if self.words else ""
        self.alphabet = Alphabet(text)
        self._spelled: dict[tuple[str, ...], tuple[Any, bytes]] = {}
        if self.alphabet.ends != len(self.words):
            raise self._refusal(lambda word: END in word, "holds a null character")
        self.trie = Trie(self.alphabet.spell_text(text), len(self.words))
        if self.trie.find(b"") >= 0:
            raise self._refusal(lambda word: not key(word), "has no letters")

    def tiles(self, board: Board) -> tuple[Any, bytes]:
        """The board's tiles in the trie's symbols."""
        return self.spell(ASCII) if board.tiles is ASCII else self.alphabet.spell_tiles(board.tiles)

    def spell(self, tiles: tuple[str, ...]) -> tuple[Any, bytes]:
        """A set of tiles that many boards share, spelled once."""
        if tiles not in self._spelled:
            self._spelled[tiles] = self.alphabet.spell_tiles(tiles)
        return self._spelled[tiles]

    def spellings(self, number: int) -> list[str]:
        """The different words that are filed with this one."""
        found: dict[str, str] = {}
        while number >= 0:
            found.setdefault(composed(self.words[number]), self.words[number])
            number = self.trie.twin(number)
        return list(found.values())

    def _refusal(self, is_bad: Callable[[str], bool], fault: str) -> GridError:
        number, word = next(pair for pair in enumerate(self.words) if is_bad(pair[1]))
        return GridError(f"word {number} of the list, {quote(word)}, {fault}")


class Lexicon:
    """A set of words for `find_all` and `boggle_scores`. It never changes, so threads can share it.

    Words are compared exactly, except that composed and decomposed accents match.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._index = Index(words)

    def __len__(self) -> int:
        return self._index.trie.distinct

    def __iter__(self) -> Iterator[str]:
        """Each word once, in the order given."""
        index = self._index
        repeats = {index.trie.twin(number) for number in range(len(index.words))}
        return (word for number, word in enumerate(index.words) if number not in repeats)

    def __contains__(self, word: object) -> bool:
        index = self._index
        return isinstance(word, str) and index.trie.find(index.alphabet.spell(composed(word))) >= 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self._index.words,)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words>"


def index_of(lexicon: Lexicon | Iterable[str]) -> Index:
    return lexicon._index if isinstance(lexicon, Lexicon) else Index(lexicon)
