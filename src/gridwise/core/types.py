"""Type aliases that the packages share. Those of arrays are in arrays.py."""

import os
from collections.abc import Callable
from typing import Any, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

JsonObject: TypeAlias = dict[str, Any]
"""What `to_dict()` returns: only values that `json.dumps` can write."""

Progress: TypeAlias = Callable[[int, int], object]
"""Called as `progress(done, total)`, with whole numbers. `done` never falls or passes `total`."""
