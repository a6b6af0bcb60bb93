"""Type aliases that the packages share. Those of arrays are in arrays.py."""

import os
from collections.abc import Callable
from typing import IO, Any, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

Target: TypeAlias = FilePath | IO[bytes]
"""Where something is saved: a path, or a binary file that is open for writing."""

JsonObject: TypeAlias = dict[str, Any]
"""What `to_dict()` returns: only values that `json.dumps` can write."""

JsonCell: TypeAlias = list[int]
"""[row, col]."""

Progress: TypeAlias = Callable[[int, int], object]
"""Called as `progress(done, total)`, with whole numbers. `done` never falls or passes `total`."""
