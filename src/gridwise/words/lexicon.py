"""A list of words, prepared once for many searches."""

from collections.abc import Iterable, Iterator
from typing import Any

from gridwise.core.text import composed
from gridwise.words.trie.index import Index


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
