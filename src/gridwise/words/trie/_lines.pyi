from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.words.trie._trie import Trie

def scan(
    trie: Trie, codes: np.ndarray[Any, Any], tiles: tuple[Any, bytes], clock: Clock
) -> np.ndarray[Any, np.dtype[np.int32]]: ...
