"""Where a file comes from, and its encoding."""

import io

import pytest

from gridwise import FormatWarning, GridError, read_grid, read_words

pytestmark = pytest.mark.filterwarnings("error")

TEXT = "ABC\nDEF\n"
ROWS = [list("ABC"), list("DEF")]


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "grid.txt"
    path.write_text(TEXT)
    with path.open() as text, path.open("rb") as binary:
        sources = path, str(path), text, binary, TEXT, io.StringIO(TEXT), TEXT.encode()
        for source in (*sources, {"grid": ROWS}):
            assert read_grid(source) == ROWS
    with pytest.raises(FileNotFoundError):
        read_grid(tmp_path / "absent.txt")
    with pytest.raises(GridError, match="expected a path"):
        read_grid(3)
    with pytest.raises(GridError, match=r"grid\.txt: unknown format 'yaml'"):
        read_grid(path, format="yaml")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", "źródło pszczoła miłość księżyc wiewiórka żaba"),
        ("cp1251", "яблоко груша вишня слива малина"),
        ("cp1252", "fenêtre école garçon hôpital été"),
        ("cp1253", "θάλασσα ήλιος βουνό ποτάμι δέντρο"),
        ("cp1254", "öğretmen ışık şeker çocuk kaşık yağmur"),
    ],
)
def test_a_code_page_is_detected_and_named(encoding, words):
    data = "\r\n".join(words.split()).encode(encoding)
    with pytest.warns(FormatWarning, match=f"read as Windows-{encoding[2:]}"):
        assert read_words(data) == words.split()
    assert read_words(data, encoding=encoding) == words.split()


def test_a_letter_beyond_ascii_counts_however_late_it_comes():
    assert read_words(b"cat\n" * 100_000 + "café\n".encode()) == ["cat", "café"]


@pytest.mark.parametrize("name", ["nonesuch", "zlib", "unicode_escape", 8])
def test_an_unknown_encoding(name):
    with pytest.raises(GridError, match="unknown encoding"):
        read_grid(TEXT.encode(), encoding=name)


def test_a_dictionary(shared):
    path = shared / "data" / "enable2k.txt"
    assert read_words(path) == path.read_text().split()
