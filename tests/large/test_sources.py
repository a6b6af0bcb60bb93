import dask.array
import numpy as np
import pytest
import zarr
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError, bombs, large
from gridwise.large.tiles import Window, chunked_tile, wide_tile
from gridwise.large.words import open_letters
from tests.large.grids import random_grid, tiles


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "grid.txt"

    def write(data):
        path.write_bytes(data)
        return path

    return write


@pytest.mark.parametrize("cols", [1, 7, 5000])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize(("bom", "before", "after"), [(0, 0, 1), (1, 0, 0), (1, 2, 3)])
def test_text_as_it_is_saved(file, cols, ending, bom, before, after):
    grid = random_grid("00EEEW", (5, cols))
    body = ending.join(row.tobytes().lower() for row in grid)
    path = file(
        b"\xef\xbb\xbf" * bom + ending * before + body + (ending + b" " * (after > 1)) * after
    )
    assert large.best(path, tile=(2, cols // 2 + 1)) == large.best(path) == bombs.best(grid)


@pytest.mark.parametrize("data", [b"", b"\n\n", b"\xef\xbb\xbf"])
def test_an_empty_file_has_no_cells(file, data):
    assert large.best(file(data)) is None


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"abc\nab\nabc\n", r"row 1 \(line 2\) has 2 cells, but row 0 has 3"),
        (b"abc\nabc\nabcd\nab\n", r"row 2 \(line 3\) has 4 cells"),
        (b"\nabc\nabc\na", r"row 2 \(line 4\) has 1 cells"),
        (b"abc\nabc\nabcd", r"row 2 \(line 3\) has 4 cells"),
        (b"abc\nabcdabc\nabc\n", r"row 1 \(line 2\) has 7 cells"),
        (b"abc\n\nabc\n", r"row 1 \(line 2\) has 0 cells"),
        (b"abc\nabc\r\nabc\n", r"row 1 \(line 2\) does not end as row 0 does"),
        (b"abc\rabc\r", r"symbol '\\r' at row 0, column 3"),
        (b"a,b\nc,d\n", "symbol ',' at row 0, column 1"),
        (b"abc\na\0c\n", r"symbol '\\x00' at row 1, column 1"),
        ("abc\naé\n".encode(), "code 195, which is not ASCII, at row 1, column 1"),
        ("abc\n".encode("utf-16"), "this is UTF-16"),
    ],
)
def test_other_layouts_are_told_what_is_needed(file, data, fault):
    for tile in (None, 1):
        with pytest.raises(GridError, match=f"grid.txt: .*{fault}.*one ASCII character per cell"):
            large.find_path(file(data), "zz", tile=tile)


@settings(max_examples=200)
@given(st.lists(st.sampled_from(["0E", "E0", "0W", "0", "E0E", "x0", "", "0E\r"])), tiles(3))
def test_text_is_read_rightly_or_refused(file, lines, tile):
    path = file("\n".join(lines).encode())
    text = "\n".join(lines).strip("\r\n")
    rows = text.split("\r\n" if "\r\n" in text else "\n")
    if set("".join(rows)) <= set("0EW") and len(set(map(len, rows))) == 1:
        assert large.best(path, tile=tile) == bombs.best(rows)
    else:
        with pytest.raises(GridError, match=r"row \d"):
            large.best(path, tile=tile)


@settings(max_examples=60)
@given(
    st.sampled_from([4095, 4096, 2**14 - 1, 2**14, 2**14 + 1, 2**15 + 2]),
    st.sampled_from(["AZ", "az", "Az", "09a"]),
    st.booleans(),
    st.data(),
)
def test_long_rows_are_folded_and_checked_in_every_cell(file, cols, letters, ignore_case, data):
    grid = random_grid(letters, (2, cols))
    ends = [0, 1, 2**13 - 1, 2**13, 2**14 - 1, 2**14, -2, -1]
    col, odd = (
        data.draw(st.sampled_from(ends)) % cols,
        data.draw(st.sampled_from(b"@[`{Qq\x80\xff")),
    )
    grid[1, col] = odd
    lines = [row.tobytes() for row in grid]
    read = open_letters(file(b"\n".join(lines)), ignore_case).read(Window(0, 0, 2, cols)).call
    if odd in b"[{\x80\xff":
        with pytest.raises(GridError, match=f"row 1, column {col}:"):
            read()
    else:
        assert read().tobytes() == (bytes.lower if ignore_case else bytes)(b"".join(lines))


def test_long_rows_that_make_up_for_each_other_are_ragged(file):
    path = file(b"\n".join(b"a" * cols for cols in (5000, 5000, 4999, 5001)))
    with pytest.raises(GridError, match=r"row 2 .* has 4999 cells"):
        large.find_path(path, "b", tile=(4, 100))


def test_a_file_that_changes_is_noticed(file):
    path = file(b"0E\n" * 2000)
    with pytest.raises(GridError, match="changed while it was being read"):
        large.best(path, tile=2, progress=lambda *_: file(b"0E\n"))


@pytest.mark.parametrize(
    ("array", "fault"),
    [
        (np.zeros(4, np.uint8), "2 dimensions"),
        (np.zeros((2, 2)), "not 'float64'"),
        (np.array([["Qu", "a"]]), "strings of one character"),
        (np.array([[None]]), "not 'object'"),
        (np.array([["a", "é"]]), "code 233, which is not ASCII, at row 0, column 1"),
        (np.array([[97, 97 + 256]]), "code 353, which is not ASCII, at row 0, column 1"),
        (np.array([[97, -1]], np.int8), "code -1, which is not ASCII, at row 0, column 1"),
    ],
)
def test_arrays_that_are_not_of_ascii_cells(tmp_path, array, fault):
    np.save(tmp_path / "grid.npy", array)
    for grid in (array, tmp_path / "grid.npy"):
        with pytest.raises(GridError, match=fault):
            large.find_path(grid, "z")


@pytest.mark.parametrize(("kept", "fault"), [(-1, "cut off"), (20, "header")])
def test_a_damaged_npy_file(tmp_path, file, kept, fault):
    np.save(tmp_path / "grid.npy", random_grid("0E", (4, 4)))
    with pytest.raises(GridError, match=fault):
        large.best(file((tmp_path / "grid.npy").read_bytes()[:kept]))


def test_folders_that_are_not_a_sound_zarr_array(tmp_path):
    with pytest.raises(GridError, match="not a finished Zarr array"):
        large.best(tmp_path)
    zarr.create_group(tmp_path).create_array("cells", data=random_grid("0E", (4, 4)))
    with pytest.raises(GridError, match=r"Zarr group.*'cells'"):
        large.best(tmp_path)
    (tmp_path / "cells/c/0/0").write_bytes(b"noise")
    with pytest.raises(GridError, match="rows 0 to 3, columns 0 to 3 is damaged"):
        large.best(tmp_path / "cells")


def test_a_dask_array_of_unknown_size():
    array = dask.array.from_array(random_grid("0E", (4, 4)))
    with pytest.raises(GridError, match="compute_chunk_sizes"):
        large.best(array[array[:, 0] > 50])


@given(
    st.tuples(st.integers(1, 10**10), st.integers(1, 10**10)),
    st.integers(1, 10**6),
    st.tuples(st.integers(1, 10**5), st.integers(1, 10**5)),
)
def test_chosen_tiles_do_not_grow_with_the_grid(shape, least_rows, chunk):
    cells = 1 << 23
    assert 0 < np.prod(wide_tile(shape, least_rows, cells)) <= cells
    assert 0 < np.prod(chunked_tile(shape, chunk, cells)) <= 32 * cells


def test_a_zarr_array_with_uneven_chunks(tmp_path):
    grid = random_grid("0EW", (5, 6))
    with zarr.config.set({"array.rectilinear_chunks": True}):
        try:
            zarr.create_array(tmp_path / "a", data=grid, chunks=[[2, 3], [1, 5]])
        except TypeError:
            pytest.skip("this Zarr has only even chunks")
    assert large.best(tmp_path / "a") == bombs.best(grid)
