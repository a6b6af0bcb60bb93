import io
import re
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from gridwise import GridError, mines, read_grid, read_words
from gridwise.core import limits
from gridwise.reading import source, table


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
        archive.writestr("xl/sheet.xml", "")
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
    monkeypatch.setattr(table, "MAX_LOOSE_CELLS", 300)
    assert len(read_grid(row * 100)) == 100
    refused(read_grid, row * 101)


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    stated = set(re.findall(r"\d(?:[\d,^]*\d)?(?: MiB)?", page.partition("## Limits")[2]))
    on_input = Path(limits.__file__).read_text(encoding="utf-8").split("\n# ")[1]
    for name in re.findall(r"(?m)^MAX_\w+", on_input):
        value = getattr(limits, name)
        plain = f"{value:,}" if value < 10**12 else f"10^{len(str(value)) - 1}"
        assert (f"{value >> 20} MiB" if name.endswith("BYTES") else plain) in stated, name
