from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.words.trie._trie import Trie

def scan_with_wildcards(
    trie: Trie,
    codes: np.ndarray[Any, Any],
    spelled: tuple[Any, bytes],
    wildcards: tuple[Any, Any],
    clock: Clock,
) -> np.ndarray[Any, Any]: ...
