import io
import tracemalloc
import zipfile

import pytest

from gridwise import GridError, mines, read_grid, read_words
from gridwise.core import limits
from gridwise.formats import cells, source


def refused(read, data, most_bytes=10**6):
    tracemalloc.start()
    try:
        with pytest.raises(GridError, match="past the limit"):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < most_bytes
    finally:
        tracemalloc.stop()


def test_a_large_file_is_not_read(tmp_path):
    with (tmp_path / "large").open("wb") as stream:
        stream.truncate(limits.MAX_FILE_BYTES + 1)
    refused(read_grid, tmp_path / "large")


def test_an_endless_stream_is_dropped(monkeypatch):
    class Endless:
        def read(self, size):
            return b"A" * 1000

    monkeypatch.setattr(source, "MAX_FILE_BYTES", 10**5)
    refused(read_grid, Endless())


def test_a_workbook_is_not_unpacked():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.infolist()[0].file_size = limits.MAX_WORKBOOK_BYTES + 1
    refused(read_grid, stream.getvalue(), 5 * 10**6)


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (read_grid, b"[" * 10**5),
        (read_grid, b"\n" * (limits.MAX_LINES + 1)),
        (read_grid, b"a/" * (limits.MAX_LINES + 1) + b"a"),
        (read_grid, b"[" + b"[]," * (limits.MAX_LINES + 1)),
        (read_words, b"a," * (limits.MAX_LINES + 1)),
        (read_words, b"a" * (limits.MAX_WORD_LENGTH + 1)),
        (mines.read_board, b"1000000x1000000:0,0,m00"),
        (mines.read_board, b"1000000 1000000\n*\n"),
    ],
    ids=range(8),
)
def test_the_refusal_comes_before_the_objects(read, data):
    refused(read, data, 10**6 + 5 * len(data))


@pytest.mark.parametrize("row", ["Qu,A,B\n", "éAB\n", "A,,B\n"])
def test_cells_that_are_not_plain(row, monkeypatch):
    monkeypatch.setattr(cells, "MAX_LOOSE_CELLS", 300)
    assert len(read_grid(row * 100)) == 100
    refused(read_grid, row * 101)
