from typing import Any

import numpy as np

from gridwise.words._trace import Clock
from gridwise.words._trie import Trie

def scan(
    trie: Trie, codes: np.ndarray[Any, Any], tiles: tuple[Any, bytes], clock: Clock
) -> np.ndarray[Any, np.dtype[np.int32]]: ...
