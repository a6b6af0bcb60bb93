"""Round trips through writers that share nothing with the readers, and fuzzing."""

import contextlib
import csv
import io
import json

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError, bombs, mines, read_grid, read_words
from gridwise.formats.cells import as_lists
from gridwise.formats.grids.reading import clean_codes
from gridwise.formats.grids.words import word_finder
from gridwise.formats.lists.reading import read_lists
from gridwise.formats.questions import Ambiguous
from gridwise.formats.source import Document
from gridwise.formats.symbols import LETTERS as ANY_CELLS

pytestmark = pytest.mark.filterwarnings("ignore::gridwise.FormatWarning")


def grids(cells, least=1):
    return st.integers(least, 5).flatmap(
        lambda cols: st.lists(
            st.lists(st.sampled_from(cells), min_size=cols, max_size=cols), min_size=1, max_size=5
        )
    )


def as_csv(grid, **dialect):
    csv.writer(stream := io.StringIO(), **dialect).writerows(grid)
    return stream.getvalue()


def as_xlsx(grid):
    book = openpyxl.Workbook()
    for row in grid:
        book.active.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def as_npy(grid):
    np.save(stream := io.BytesIO(), np.array(grid))
    return stream.getvalue()


def joined(gap, left="", right=""):
    return lambda grid: "".join(left + gap.join(row) + right + "\n" for row in grid)


TEXT_WRITERS = [
    *map(joined, ["", " ", "\t", ", "]),
    joined(" | ", "| ", " |"),
    as_csv,
    lambda grid: as_csv(grid, delimiter=";", quoting=csv.QUOTE_ALL),
    json.dumps,
    lambda grid: json.dumps(["".join(row) for row in grid], indent=1, ensure_ascii=False),
    lambda grid: f"grid = {grid!r}",
]
LETTERS = [*"ABCabcxéЖ山", "कि", "👍🏽"]
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
ENDINGS = st.sampled_from(["\n", "\r\n", "\r", " \n\n"])


@settings(max_examples=200)
@given(grids(LETTERS), st.sampled_from(TEXT_WRITERS), ENCODINGS, ENDINGS)
def test_text_round_trips(grid, write, encoding, ending):
    text = write(grid).replace("\r\n", "\n").replace("\n", ending)
    try:
        rows = read_grid(text.encode(encoding))
    except Ambiguous:  # A first row such as Abc, over capitals alone, may be a title.
        assert "".join(grid[0]).istitle()
        rows = read_grid(text.encode(encoding), skip_lines=0)
    assert rows == grid


@settings(max_examples=25)
@given(grids(LETTERS), st.sampled_from([as_xlsx, as_npy]))
def test_binary_round_trips(grid, write):
    assert read_grid(write(grid)) == grid


@settings(max_examples=300)
@given(grids("WE0weOo."), st.sampled_from(TEXT_WRITERS), st.booleans())
def test_bomb_grids_round_trip(grid, write, sized):
    text = write(grid)
    if sized and "[" not in text:
        text = f"{len(grid)} {len(grid[0])}\n{text}"
    expected = [[ord({"W": "W", "E": "E"}.get(c.upper(), "0")) for c in row] for row in grid]
    assert bombs.read_grid(text.encode()).tolist() == expected


@given(
    st.lists(st.from_regex(r"[a-céж]{1,4}([ '-][a-c]{1,3})?", fullmatch=True), min_size=1),
    st.sampled_from(["\n".join, ", ".join, json.dumps, repr, lambda words: as_csv(zip(words))]),
    ENCODINGS,
)
def test_word_lists_round_trip(words, write, encoding):
    """In small letters, since a capital on the first line alone may be a title's."""
    assert read_words(write(words).encode(encoding)) == list(dict.fromkeys(words))


@settings(max_examples=500)
@given(st.lists(st.sampled_from(["A", "b", "1", "x", ".", "AB", "\n", "\r\n", "\r"])).map("".join))
def test_the_quick_way_agrees_with_the_general_one(text):
    if (codes := clean_codes(Document(text.encode()), ANY_CELLS)) is not None:
        assert read_grid(text.encode(), encoding="ascii") == as_lists(codes)


@settings(max_examples=200)
@given(grids(["A", "b", "É", ""]), st.text("abé", min_size=2, max_size=4))
def test_the_word_finder_agrees_with_a_walk(grid, word):
    cells = {(r, c): cell.lower() for r, row in enumerate(grid) for c, cell in enumerate(row)}
    ends = {cell for cell, letter in cells.items() if letter == word[0]}
    for wanted in word[1:]:
        ends = {
            (row, col)
            for (row, col), letter in cells.items()
            if letter == wanted and any(max(abs(row - r), abs(col - c)) == 1 for r, c in ends)
        }
    assert word_finder(grid)(word) == bool(ends)


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.dictionaries(
        st.from_regex(r"[b-dé]{3,5}", fullmatch=True),
        st.from_regex(r"[b-d]{3,5}((, |; | - |: )[b-d]{3,5}){0,2}", fullmatch=True),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([as_csv, joined("\t"), lambda rows: as_csv(rows, delimiter=";")]),
    st.booleans(),
)
def test_words_and_clues_round_trip(clues, write, has_header):
    clues |= {"gato": "cat", "perro": "dog"}
    text = write([["Word", "Clue"]] * has_header + [*clues.items()])
    assert read_lists(Document(text.encode())) == [("", list(clues), clues)]


PIECES = [
    *"[](){}\"'“”,;|\t \n\r/\\=:#*.-+?AaEMWHFXB0129é\0\ufeff\u0301²",
    *["\n", "\n", "[[", "]]", "2 2\n", "2x2x1\n", "2x2:", "0,0,m", "grid", "word", "Words:", "Qu"],
    *["click=", '"start":', '"mines":', '"flags":', '"version":', "null", "\\ud800", "sep=,\n"],
    *["#separator:tab\n", "word,clue\n", "cat, dog, hen\n", "# Pets\n", "Pets: ", "<b>", " 12\n"],
    *["|---|\n", "Title: x\n", "My title\n", "1. ", "np.array(", "\nOutput", "```"],
]
SAMPLES = [
    as_npy([["A", "Qu"]]),
    as_npy([[1, 9]]),
    as_xlsx([["E", 0]]),
    b"\x03\x02\x00\x02\x00\x00\x02\x01",
    b'{"version": 1, "board": [["M", "1"]], "start": [0, 1], "flags": [[0, 0]], "mines": 1}',
    b"2 3\n * \n*  \n",
    "3x2x1\r\n1HH\r\n1FH\r\n".encode("utf-16"),
]


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=3)) + data[start + draw(st.integers(0, 3)) :]


@settings(max_examples=400)
@given(
    st.one_of(
        st.binary(),
        damaged(),
        st.lists(st.sampled_from(PIECES), max_size=20).map(lambda text: "".join(text).encode()),
    ),
    st.sampled_from([None] * 8 + ["plain", "spaces", "csv", "tsv", "markdown", "json", "mine"]),
)
def test_any_bytes_give_a_result_or_a_grid_error(data, format):
    with contextlib.suppress(GridError):
        grid = read_grid(data, format=format)
        assert len({len(row) for row in grid}) <= 1
        assert all(type(cell) is str for row in grid for cell in row)
    with contextlib.suppress(GridError):
        assert set(bombs.read_grid(data, format=format).tobytes()) <= set(b"WE0")
    with contextlib.suppress(GridError):
        assert mines.read_board(data, format=format).view.size
    with contextlib.suppress(GridError):
        assert all(word.strip() for word in read_words(data, format=format))
    with contextlib.suppress(GridError):
        assert all(one.words for one in read_lists(Document(data), themes=True))
