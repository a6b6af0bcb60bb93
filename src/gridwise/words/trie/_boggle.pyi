from gridwise.core._clock import Clock
from gridwise.core.arrays import Array
from gridwise.words.trie._trie import Trie
from gridwise.words.trie.alphabet import SpelledTiles

class Scorer:
    def __init__(self, trie: Trie, tiles: SpelledTiles, points: bytes, doubles: bytes) -> None: ...
    def score_all(
        self,
        letters: bytes,
        areas: Array,
        cols: int,
        scores: Array,
        clock: Clock,
    ) -> None: ...
