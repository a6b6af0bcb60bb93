import datetime
import io
import zipfile

import docx
import odfdo
import openpyxl
import pytest

from gridwise import FormatWarning, GridError, bombs, read_grid, read_words
from gridwise.formats.lists.reading import read_lists
from gridwise.formats.source import Document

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
    assert any("Level one" in str(notice.message) for notice in notices)


def test_whole_rows_in_one_column():
    assert read_grid(workbook(one={"A1": "AB", "A2": "CD"})) == [["A", "B"], ["C", "D"]]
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
    assert read_grid(edited(data, b"</f><v></v>", b"</f><v>3</v>"))[1] == ["C", "3"]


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
    assert read_lists(Document(data), themes=True) == [
        ("Pets", ["cat"], {}),
        ("Farm", ["cow"], {"cow": "moo"}),
    ]


def test_cells_stay_cells():
    cells = {"A1": "ready, go", "B1": 'a "start"; of\na race', "A2": "cat: x", "B2": "a|b\tc"}
    clues = {"ready, go": 'a "start"; of a race', "cat: x": "a|b c"}
    assert read_lists(Document(workbook(one=cells))) == [("", list(clues), clues)]


def test_a_date_matters_only_where_it_is_read():
    cells = {"A1": "word", "B1": "date", "A2": "cat", "B2": datetime.date(2024, 1, 2)}
    assert read_words(workbook(one=cells)) == ["cat"]
    with pytest.raises(GridError, match="B2 holds a date"):
        read_words(workbook(one=cells), column=2)


def ods(**sheets):
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    for name, rows in sheets.items():
        table = odfdo.Table(name)
        table.set_values(rows)
        # As LibreOffice pads a sheet
        table.append_row(odfdo.Row(width=3, repeated=1_000_000))
        document.body.append(table)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def test_an_ods_workbook():
    data = ods(Farm=[["word", "clue"], ["cow", "it moos, loudly"]], Sea=[["cod"], ["eel"]])
    farm = ("Farm", ["cow"], {"cow": "it moos, loudly"})
    assert read_lists(Document(data), themes=True) == [farm, ("Sea", ["cod", "eel"], {})]
    assert read_words(data, sheet="sea") == ["cod", "eel"]
    assert read_grid(ods(one=[["A", "A", 7], ["A", None, "B"]])) == [[*"AA7"], ["A", "", "B"]]
    with pytest.raises(GridError, match="A1 holds a date"):
        read_words(ods(one=[[datetime.date(2024, 1, 2)]]))
    with pytest.raises(GridError, match="damaged or cut off"):
        read_words(data[:-100])


def word_document(*parts):
    """Each part is a paragraph's text and style, or the rows of a table."""
    document = docx.Document()
    for part in parts:
        if isinstance(part, tuple):
            document.add_paragraph(*part)
            continue
        table = document.add_table(len(part), len(part[0]))
        for row, texts in zip(table.rows, part, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(saved := io.BytesIO())
    return Document(saved.getvalue())


def test_the_paragraphs_of_a_docx_document():
    birds = ("Birds", "Heading 1"), ("robin", "List Bullet"), ("blue tit", "List Bullet")
    fish = ("Fish", "Heading 1"), ("cod", "List Number"), ("eel", "List Number")
    lists = [("Birds", ["robin", "blue tit"], {}), ("Fish", ["cod", "eel"], {})]
    assert read_lists(word_document(*birds, *fish), themes=True) == lists
    assert read_lists(word_document(("Birds", None), *birds[1:])) == lists[:1]
    assert read_lists(word_document(("cat", None), ("dog", None))) == [("", ["cat", "dog"], {})]


def test_the_tables_of_a_docx_document():
    rows = [["Word", "Meaning"], ["cat", "a small,\nfurry pet"]]
    found = read_lists(word_document(("Pets", None), rows))
    assert found == [("Pets", ["cat"], {"cat": "a small, furry pet"})]
    bank = word_document([["cat\ndog", "cow\npig", "hen"]])
    assert sorted(read_words(bank.data, column="all")) == ["cat", "cow", "dog", "hen", "pig"]
    with pytest.raises(GridError, match="both a table and a list"):
        read_lists(word_document(rows, ("cow", "List Bullet"), ("pig", "List Bullet")))
