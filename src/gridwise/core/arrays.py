"""The types of NumPy arrays, by what they hold."""

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

Scalar = TypeVar("Scalar", bound=np.generic)

ArrayOf: TypeAlias = np.ndarray[tuple[Any, ...], np.dtype[Scalar]]

Array: TypeAlias = ArrayOf[Any]
"""For an array whose dtype varies, or is not checked yet."""

Mask: TypeAlias = ArrayOf[np.bool_]

MaskLike: TypeAlias = Array | Sequence[Sequence[int]]
"""Rows of true and false, or of 1 and 0."""

Codes: TypeAlias = ArrayOf[np.uint8]
"""A grid with one byte per cell."""

Ints: TypeAlias = ArrayOf[np.integer[Any]]

Floats: TypeAlias = ArrayOf[np.floating[Any]]
