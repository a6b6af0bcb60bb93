"""NumPy's .npy files. The header is checked against the data first, and no pickle is loaded."""

import io
import math
import warnings
from typing import IO

import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import cell_rows
from gridwise.core.limits import MAX_LINES
from gridwise.formats.cells import Cells, check_loose, packed, rectangle


def recognises(data: bytes) -> bool:
    return data.startswith(b"\x93NUMPY")


def read_header(stream: IO[bytes]) -> tuple[tuple[int, ...], bool, np.dtype[np.generic]] | None:
    """The shape, whether the order is Fortran's, and the type; None if the header is damaged."""
    npy = np.lib.format
    try:
        major, _ = npy.read_magic(stream)
        read = npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0
        with warnings.catch_warnings(action="ignore"):
            return read(stream)
    except Exception:  # NumPy lets through whatever Python's own parser raises.
        return None


def check_length(
    shape: tuple[int, ...], dtype: np.dtype[np.generic], found: int, name: str = ""
) -> None:
    """Check the bytes that are `found` after the header against what it declares."""
    needed = math.prod(shape) * dtype.itemsize
    if found != needed:
        fault = "is cut off" if found < needed else "holds more than one array"
        raise GridError(
            f"{name}this .npy file {fault}: expected {needed:,} bytes of data, not {found:,}"
        )


def load(data: bytes) -> Array:
    stream = io.BytesIO(data)
    if (header := read_header(stream)) is None:
        raise GridError("the header of this .npy file is damaged or cut off")
    shape, fortran, dtype = header
    if dtype.hasobject:
        raise GridError(
            "this .npy file holds pickled objects, which are never loaded: "
            "save an array of strings or of uint8 codes"
        )
    if dtype.kind not in "biufSU" or not dtype.itemsize:
        raise GridError(f"an array must hold strings or numbers, not {quote(str(dtype))}")
    if len(shape) not in (1, 2) or not all(0 <= side < 2**31 for side in shape):
        raise GridError(f"a grid array must have 2 dimensions, not the shape {quote(shape)}")
    if 0 in shape and shape[0] > MAX_LINES:
        raise GridError(f"the array is past the limit of {MAX_LINES:,} empty rows")
    check_length(shape, dtype, len(data) - stream.tell())
    array = np.ndarray(
        tuple(map(int, shape)), dtype, data, stream.tell(), order="F" if fortran else "C"
    )
    if dtype.kind == "U":
        array = np.ascontiguousarray(array, dtype.newbyteorder("="))
        if array.view(np.uint32).max(initial=0) > 0x10FFFF:
            raise GridError("the strings in this .npy file are damaged")
    return array


def array_cells(array: Array) -> Cells:
    """Strings, ASCII codes, or the numbers 0 to 9 as their digits."""
    if array.dtype in ("S1", "U1") and array.ndim == 2:
        points = array.view(np.uint8 if array.dtype == "S1" else np.uint32)
        array = points.astype(np.uint8) if points.max(initial=0) < 128 else array
    elif array.dtype.kind in "biuf" and array.size and array.dtype != np.uint8:
        array = _numbers_as_codes(array)
    elif array.dtype == np.uint8 and array.max(initial=0) <= 9:
        array = array + ord("0")
    is_codes = array.dtype == np.uint8 and array.ndim == 2 and array.size
    if is_codes and array.min() > 0 and array.max() < 128:
        return np.array(array, np.uint8, order="C")
    check_loose(array.size)
    if array.dtype.kind == "S" and array.ndim == 1 and array.tobytes().isascii():
        array = array.astype(str)
    rows = cell_rows(array) if array.size else [[] for _ in array]
    return rectangle([packed(row) for row in rows])


def _numbers_as_codes(array: Array) -> Array:
    least, most = array.min(), array.max()
    if 0 <= least <= most <= 9 or 32 <= least <= most < 127:
        codes = array.astype(np.uint8)
        if (codes == array).all():
            return codes + ord("0") if most <= 9 else codes
    raise GridError(
        f"the array holds numbers from {least} to {most}: expected ASCII codes, or digits 0 to 9"
    )
