"""Words in a trie, with the alphabet that spells them."""

from collections.abc import Callable, Iterable
from typing import Any

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LEXICON_LETTERS
from gridwise.core.text import composed
from gridwise.words.grid import ASCII, LetterGrid, check_strings
from gridwise.words.trie._trie import Trie
from gridwise.words.trie.alphabet import END, Alphabet


class Index:
    """Words in a trie, filed under `key`: a function of text that works letter by letter."""

    def __init__(self, words: Iterable[str], key: Callable[[str], str] = composed) -> None:
        self.words, text = check_strings(words, "word", END)
        if len(text) - len(self.words) > MAX_LEXICON_LETTERS:
            raise GridError(
                f"the words are past the limit of {MAX_LEXICON_LETTERS:,} letters in all"
            )
        self.key = key
        text = key(text) + END if self.words else ""
        self.alphabet = Alphabet(text)
        self._spelled: dict[tuple[str, ...], tuple[Any, bytes]] = {}
        if self.alphabet.ends != len(self.words):
            raise self._refusal(lambda word: END in word, "holds a null character")
        self.trie = Trie(self.alphabet.spell_text(text), len(self.words))
        if self.trie.find(b"") >= 0:
            raise self._refusal(lambda word: not key(word), "has no letters")

    def tiles(self, board: LetterGrid) -> tuple[Any, bytes]:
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
