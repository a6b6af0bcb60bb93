import io

import numpy as np
import pytest

from gridwise import GridError, read_grid

CELLS = [list("ABC"), list("DEF")]
CODES = np.array(CELLS, "S1").view(np.uint8)


def saved(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


@pytest.mark.parametrize(
    "array",
    [
        *(np.array(CELLS, dtype) for dtype in ("U1", ">U1", "U5", "S1", "S3")),
        *(np.array(["ABC", "DEF"], dtype) for dtype in "US"),
        np.asfortranarray(CELLS),
        np.asfortranarray(CODES),
        CODES,
        CODES.astype(">i8"),
    ],
)
def test_arrays_of_strings_or_codes(array):
    assert read_grid(saved(array)) == CELLS


def test_holes_tiles_and_digits():
    assert read_grid(saved(np.array([["é", ""], ["Qu", "A"]]))) == [["é", ""], ["Qu", "A"]]
    assert read_grid(saved(np.array([[65, 0]], np.uint8))) == [["A", ""]]
    assert read_grid(saved(np.array([[0, 9]]))) == [["0", "9"]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(np.array(CELLS, object)), "pickled"),
        (saved(CODES)[:-1], "cut off"),
        (saved(CODES)[:20], "header"),
        (saved(CODES) * 2, "more than one"),
        (saved(CODES[None]), "2 dimensions"),
        (saved(CODES[0]), "2 dimensions"),
        (saved(CODES + 0.5), "expected ASCII"),
        (saved(CODES + 128), "not ASCII"),
        (saved(np.array([[np.nan]])), "expected ASCII"),
        (saved(np.zeros((1, 1), complex)), "strings or numbers"),
        (saved(CODES).replace(b"(2, 3), }" + b" " * 12, b"(1000000, 1000000), }"), "cut off"),
    ],
    ids=range(11),
)
def test_bad_arrays(data, message):
    with pytest.raises(GridError, match=message):
        read_grid(data)
