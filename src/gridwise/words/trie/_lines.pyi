import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.arrays import Array, ArrayOf
from gridwise.words.trie._trie import Trie
from gridwise.words.trie.alphabet import SpelledTiles

def scan(trie: Trie, codes: Array, tiles: SpelledTiles, clock: Clock) -> ArrayOf[np.int32]: ...
