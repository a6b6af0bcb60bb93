"""A list of words, prepared once for many searches."""

from collections.abc import Iterable, Iterator, Sequence

from gridwise.core._clock import UNLIMITED, Clock
from gridwise.core.errors import GridError, quote
from gridwise.core.text import composed
from gridwise.words.folding import Folding
from gridwise.words.trie.index import Index, check_strings


class Lexicon:
    """A set of words, built once for many searches.

    Every search also takes a plain list, at the cost of building a lexicon each time. A lexicon has
    `len`, `in` and iteration, and can be pickled. It never changes, so threads can share it. Words
    are compared exactly, except that composed and decomposed accents match.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._index = Index(check_strings(words, "word"), UNLIMITED)
        self._folded: dict[Folding, Index] = {}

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

    def has_prefix(self, text: str) -> bool:
        """Tell whether any word begins with this text, or equals it."""
        if not isinstance(text, str):
            raise GridError(f"a prefix must be a string, not {quote(text)}")
        index = self._index
        return index.trie.leads_on(index.alphabet.spell(composed(text))) if text else bool(self)

    def __reduce__(self) -> tuple[type["Lexicon"], tuple[tuple[str, ...]]]:
        return Lexicon, (tuple(self._index.words),)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words>"


def words_of(lexicon: Lexicon | Iterable[str]) -> Sequence[str]:
    return lexicon._index.words if isinstance(lexicon, Lexicon) else check_strings(lexicon, "word")


def index_of(lexicon: Lexicon | Iterable[str], folding: Folding, clock: Clock) -> Index:
    """A Lexicon keeps the index for each folding that it has been searched with."""
    if not isinstance(lexicon, Lexicon):
        return Index(words_of(lexicon), clock, folding.text)
    if not (folding.case or folding.accents):
        return lexicon._index
    folding = folding._replace(wildcard=None)
    if folding not in lexicon._folded:
        lexicon._folded[folding] = Index(words_of(lexicon), clock, folding.text)
    return lexicon._folded[folding]
