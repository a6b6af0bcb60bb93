import datetime
import io
import zipfile

import openpyxl
import pytest

from gridwise import FormatWarning, GridError, bombs, read_grid, read_words
from gridwise.reading.source import Document
from gridwise.reading.wordlists import named_lists

pytestmark = pytest.mark.filterwarnings("error")


def workbook(**sheets):
    """Each sheet is its cells by name."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for name, value in cells.items():
            sheet[name] = value
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def edited(data, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out := io.BytesIO(), "w") as z,
    ):
        for name in source.namelist():
            z.writestr(name, source.read(name).replace(old, new))
    assert out.getvalue() != data
    return out.getvalue()


SQUARE = {"A1": "A", "B1": "B", "A2": "C", "B2": "D"}


def test_a_grid_with_holes_tiles_and_numbers():
    data = workbook(one={"A1": "Qu", "B1": " é ", "B2": 7.0, "D9": None})
    assert read_grid(data) == [["Qu", "é"], ["", "7"]]


def test_a_grid_away_from_a1_under_a_title():
    data = workbook(one={"A1": "Level one", "C3": 0, "D3": "e", "C4": "W", "D4": "0"})
    with pytest.warns(FormatWarning) as notices:
        assert bombs.read_grid(data, format="xlsx").tobytes() == b"0EW0"
    assert "Level one" in str(notices[0].message)


def test_whole_rows_in_one_column():
    assert read_grid(workbook(one={"B2": "AB", "B3": "CD"})) == [["A", "B"], ["C", "D"]]
    assert read_grid(workbook(one={"A1": "A;B", "A2": "C;D"})) == [["A", "B"], ["C", "D"]]


def test_sheets():
    data = workbook(blank={}, first=SQUARE, second={"A1": "Z"})
    with pytest.raises(GridError, match=r"'first', 'second'.*sheet="):
        read_grid(data)
    assert read_grid(data, sheet="Second") == read_grid(data, sheet=3) == [["Z"]]
    with pytest.raises(GridError, match="no sheet 'third'"):
        read_grid(data, sheet="third")
    with pytest.raises(GridError, match="sheet is for"):
        read_grid(b"AB\n", sheet="first")
    assert read_grid(workbook(blank={}, first={"A1": "Z"})) == [["Z"]]


def test_a_wrong_declared_size_loses_no_cell():
    assert len(read_grid(edited(workbook(one=SQUARE), b'ref="A1:B2"', b'ref="A1"'))) == 2


def test_a_formula_is_its_saved_result():
    data = workbook(one=SQUARE | {"B2": "=1+2"})
    with pytest.raises(GridError, match="B2 holds a formula"):
        read_grid(data)
    assert read_grid(edited(edited(data, b"<v />", b"<v/>"), b"<v/>", b"<v>3</v>"))[1] == ["C", "3"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (workbook(one=SQUARE | {"B2": datetime.date(2024, 1, 2)}), "B2 holds a date"),
        (workbook(one=SQUARE | {"B2": "#N/A"}), "B2 holds the error"),
        (workbook(one={}), "empty"),
        (workbook(one=SQUARE)[:-200], "damaged or cut off"),
        (edited(workbook(one=SQUARE), b"</sheetData>", b""), "damaged or cut off"),
        (workbook(one=SQUARE | {"XFD1000": "Z"}), "limit"),
    ],
    ids=range(6),
)
def test_bad_workbooks(data, message):
    with pytest.raises(GridError, match=message):
        read_grid(data)


def test_a_column_of_words():
    column = {"B2": "Word", "B3": "ready, go", "B5": True, "B6": "1. cat"}
    for others in ({}, {"C2": "Clue", "C3": "a start"}):
        with pytest.warns(FormatWarning, match="under 'Word'"):
            assert read_words(workbook(one=column | others)) == ["ready, go", "TRUE", "cat"]


def test_formatted_empty_cells_count_for_nothing():
    book = openpyxl.load_workbook(io.BytesIO(workbook(one=SQUARE)))
    for name in ("XFD1", "XFD900", "A1048576"):
        book.active[name].number_format = "0.00"
    book.save(saved := io.BytesIO())
    assert read_grid(saved.getvalue()) == [["A", "B"], ["C", "D"]]


def test_strict_open_xml():
    data = workbook(one=SQUARE)
    for space in (b"spreadsheetml", b"officeDocument"):
        usual = b"http://schemas.openxmlformats.org/%s/2006/" % space
        data = edited(data, usual, b"http://purl.oclc.org/ooxml/%s/" % space)
    assert read_grid(data) == [["A", "B"], ["C", "D"]]


def test_a_list_on_each_sheet():
    data = workbook(
        Pets={"A1": "cat"}, blank={}, Farm={"A1": "word", "B1": "clue", "A2": "cow", "B2": "moo"}
    )
    assert named_lists(Document(data)) == [("Pets", ["cat"], {}), ("Farm", ["cow"], {"cow": "moo"})]
