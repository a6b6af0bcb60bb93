from gridwise.core._clock import Clock
from gridwise.core.arrays import Array
from gridwise.words.trie._trie import Trie
from gridwise.words.trie.alphabet import SpelledTiles

def scan_with_wildcards(
    trie: Trie,
    codes: Array,
    spelled: SpelledTiles,
    wildcards: tuple[Array, SpelledTiles],
    clock: Clock,
) -> Array: ...
