import io
import unicodedata
import warnings

import pytest

from gridwise import GridError
from gridwise.reading.grids import read_grid, read_table
from gridwise.reading.source import Document, FormatWarning

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = [list("ABCE"), list("SFCS"), list("ADEE")]
TEXT = "ABCE\nSFCS\nADEE\n"
CSV = "A,B,C,E\nS,F,C,S\nA,D,E,E\n"
JSON = '[["A","B","C","E"],["S","F","C","S"],["A","D","E","E"]]'
MARKDOWN = "| A | B | C | E |\n| S | F | C | S |\n| A | D | E | E |\n"
SPACED = CSV.replace(",", " ")


def read(text, **options):
    return read_grid(text.encode(), **options)


def cells(*rows):
    return [list(row) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.strip(),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\r\n"),
        "\n\n" + TEXT.replace("\n", "  \n\n") + " \n",
        "ABCE \nSFCS\t\nADEE\n",
        "  ABCE\n  SFCS\n  ADEE\n",
        "\tABCE\n\tSFCS\n\tADEE\n",
        TEXT.replace("\n", ",\n"),
        TEXT.replace("\n", ";\n"),
        TEXT.replace("\n", "\u00a0\n"),
        TEXT + "\x1a",
        "AB\u200bCE\nSFCS\nADEE\n",
        "ABCE/SFCS/ADEE",
        f"```text\n{TEXT}```\n",
        '"ABCE"\n"SFCS"\n"ADEE"\n',
        '"ABCE",\n"SFCS",\n"ADEE"\n',
        "'ABCE',\n'SFCS',\n'ADEE',\n",
        "|ABCE|\n|SFCS|\n|ADEE|\n",
        *(f"{size}\n{body}" for size in ("3 4", "3x4", "3,4") for body in (TEXT, CSV, SPACED)),
        "3,4,,\n" + CSV,
        *(CSV.replace(",", gap) for gap in (",", ";", "\t", "|", " ", "   ", "\u00a0", ", ")),
        *(CSV.replace(",", gap) for gap in (" ; ", " | ", ",\t", "\t|\t")),
        CSV.replace("\n", ",\n"),
        CSV.replace("\n", ",,\n", 1),
        CSV.replace("\n", "\n\n"),
        CSV + ",,,\n,,,\n",
        SPACED.replace("\n", "\t\n"),
        SPACED.replace("\n", ",\n"),
        "sep=;\n" + CSV.replace(",", ";"),
        '"A","B","C","E"\n"S", "F", "C", "S"\nA,D,"E",E\n',
        "'A','B','C','E'\n'S','F','C','S'\n'A','D','E','E'\n",
        '"A" "B" "C" "E"\n"S" "F" "C" "S"\n"A" "D" "E" "E"\n',
        '"A,B,C,E"\n"S,F,C,S"\n"A,D,E,E"\n',
        MARKDOWN,
        MARKDOWN.replace("|\n", "|\n|:--|:-:|--:|---|\n", 1),
        MARKDOWN.replace("|\n", "|\n|-|-|-|-|\n", 1),
        MARKDOWN.replace("B", "**B**"),
        "|   |   |   |   |\n|---|---|---|---|\n" + MARKDOWN,
        "+---+---+---+---+\n" + MARKDOWN.replace("\n", "\n+---+---+---+---+\n"),
        "┌───┬───┬───┬───┐\n" + MARKDOWN.replace("|", "│") + "└───┴───┴───┴───┘\n",
        JSON,
        JSON.replace('"', "'"),
        JSON.replace('"', ""),
        JSON.replace('["', "[“").replace(',"', ",“").replace('"', "”"),
        JSON.replace('["', "[‘").replace(',"', ",‘").replace('"', "’"),
        JSON.replace('"', "”"),
        JSON.replace("]", ",\n]"),
        JSON.replace("[", "(").replace("]", ")"),
        JSON.replace("A", "\\u0041"),
        JSON[1:-1].replace("],", "]\n"),
        JSON[1:-1].replace("],", "],\n"),
        JSON.replace(",", " "),
        '["ABCE", "SFCS", "ADEE",]',
        '[ // top\n"ABCE", # first\n"SFCS", "ADEE"]',
        f"grid = {JSON}",
        f"const board = {JSON};",
        f"board: list[list[str]] = {JSON}",
        f"np.array({JSON}, dtype='<U1')",
        "char[][] board = " + JSON.replace("[", "{").replace("]", "}").replace('"', "'") + ";",
        f'Input: board = {JSON}, word = "ABCCED"',
        f'Example 1:\n\nInput: m = 3, n = 4, board =\n{JSON}\nword = "SEE"',
        f'word = "SEE"\nboard = {JSON}\n',
        f'{JSON}, word = "SEE"',
        f'{JSON}\n"SEE"',
        f"Input: {JSON}",
        f"**Input:** board = {JSON}",
        f'{{"version": 1, "title": "a = [[1]]", "grid": {JSON}, "words": ["SEE"]}}',
        f'{{"cells": {JSON}}}',
    ],
)
def test_ordinary_forms_read_like_a_clean_file(text):
    assert read(text) == CLEAN


@pytest.mark.parametrize("body", [TEXT, CSV, SPACED, MARKDOWN, JSON, CSV.replace(",", "\t")])
@pytest.mark.parametrize(
    "title",
    [
        "Word search",
        "My big word search",
        "Animals",
        "Puzzle",
        "Our grid, today!",
        "# Week 3",
        "[Draft] Puzzle",
        "ANIMALS\n",
        "Animals, week 3",
        "Animals\n=======",
        "Word search\nClass 4, spring term\nName: ______\n",
    ],
)
def test_a_title_is_skipped_with_a_notice(title, body):
    with pytest.warns(FormatWarning, match="skipped the title"):
        assert read(f"{title}\n{body}") == CLEAN


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Animals,,,\n,,,\n" + CSV, "title 'Animals'"),
        (",,,,\n" + "".join(f",{line}\n" for line in CSV.split()), "first filled"),
        (",,,\n" + CSV, "first filled"),
        ("0,1,2,3\n" + CSV, "labels"),
        ("col1,col2,col3,col4\n" + CSV, "labels"),
        (",0,1,2,3\n0,A,B,C,E\n1,S,F,C,S\n2,A,D,E,E\n", "labels"),
        (",A,B,C,D\n1,A,B,C,E\n2,S,F,C,S\n3,A,D,E,E\n", "labels"),
        ("  0 1 2 3\n0 A B C E\n1 S F C S\n2 A D E E\n", "labels"),
        ("1. A B C E\n2. S F C S\n3. A D E E\n", "numbers beside"),
        ('["A B C E", "S F C S", "A D E E"]', "separators"),
        ("animals\n" + TEXT, "title"),
        ("NO 1\n" + TEXT, "title"),
        ("CAT:\n" + TEXT, "title"),
        ("AB:\n" + CSV, "title"),
        ("4 3\n" + TEXT, "columns before the rows"),
        ("3\n" + TEXT, "number of rows"),
        ("ABCE\n  SFCS\nADEE\n", "uneven spaces"),
        (f'Input: board = {JSON}, word = "SEE"\nOutput: true', "answer"),
    ],
)
def test_what_is_skipped_is_told(text, notice):
    with pytest.warns(FormatWarning, match=notice):
        assert read(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("A", [["A"]]),
        ("ABC\n", cells("ABC")),
        ("A B C\n", cells("ABC")),
        ("A\nB\nC\n", cells("A", "B", "C")),
        ("Qu,\nA,\nB,\n", [["Qu"], ["A"], ["B"]]),
        ("Qu A\nB Th\n", [["Qu", "A"], ["B", "Th"]]),
        ("A,,C\n,E,\n", [["A", "", "C"], ["", "E", ""]]),
        ("A\t\tC\n\tE\t\n", [["A", "", "C"], ["", "E", ""]]),
        ("Qu,,\nA,B,C\n", [["Qu", "", ""], list("ABC")]),
        ("| A |   |\n|---|---|\n|   | D |\n", [["A", ""], ["", "D"]]),
        ('[["A", null], ["", "D"]]', [["A", ""], ["", "D"]]),
        ('",",""""\n;,B\n', [[",", '"'], [";", "B"]]),
        ("'=,'+\n'-,'@\n", cells("=+", "-@")),
        ("[[0, 1], [22, 3]]", [["0", "1"], ["22", "3"]]),
        ("22\n12\n34\n", cells("22", "12", "34")),
        ("3 1\n1 2\n3 4\n", cells("31", "12", "34")),
        ("---\nABC\n---\n", cells("---", "ABC", "---")),
        ("aB\n\x1bd\n", cells("aB", "\x1bd")),
        (unicodedata.normalize("NFD", "éñ\nÅö\n"), cells("éñ", "Åö")),
        ('["e\\u0301\\ud83d\\ude00"]', [["é", "😀"]]),
        ("किता\nक्षब\n", [["कि", "ता"], ["क्ष", "ब"]]),
        ("👨‍👩‍👧🇳🇴\n👍🏽❤️\n", [["👨‍👩‍👧", "🇳🇴"], ["👍🏽", "❤️"]]),
        ("👨‍👩‍👧 🇳🇴\n👍🏽 ❤️\n", [["👨‍👩‍👧", "🇳🇴"], ["👍🏽", "❤️"]]),
        ("山、水\n火、木\n", cells("山水", "火木")),
        (",0,1\n0,,\n1,,\n", [["", "0", "1"], ["0", "", ""], ["1", "", ""]]),
        ("[]", []),
        ("[[]]", [[]]),
    ],
)
def test_cells_are_what_a_reader_sees(text, grid):
    assert read(text) == grid


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("AQuB\nCDE\n", [["A", "Qu", "B"], list("CDE")]),
        ("Qu\nA\nB\n", [["Qu"], ["A"], ["B"]]),
        ("quai/drn", [["qu", "a", "i"], list("drn")]),
        ("TION,A,B\nC,D,E\n", [["TION", "A", "B"], list("CDE")]),
        ("[red],A\nB,[/]\n", [["[red]", "A"], ["B", "[/]"]]),
        ("[bold red]x,A\nB,C\n", [["[bold red]x", "A"], ["B", "C"]]),
    ],
)
def test_a_surprising_tile_gets_a_notice(text, grid):
    with pytest.warns(FormatWarning, match="as one cell"):
        assert read(text) == grid


def test_a_padded_title_is_no_row_even_with_a_format():
    with pytest.warns(FormatWarning, match="title"):
        assert read("Animals,,,\n" + CSV, format="csv") == CLEAN


def test_an_empty_row_between_rows_is_holes():
    with pytest.warns(FormatWarning, match="line 2 .* holes"):
        assert read("A,B\n,\nC,D\n") == [["A", "B"], ["", ""], ["C", "D"]]


@pytest.mark.parametrize("text", ["Cats\n" + TEXT, "CATS\n\n" + TEXT])
def test_a_title_that_can_be_a_row_is_one(text):
    with pytest.warns(FormatWarning, match="as row 0"):
        assert len(read(text)) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (",,\n,,\n", "empty"),
        ("ABC\nSFCS\nADEE\n", r"row 1 \(line 2\) has 4 cells, but row 0 \(line 1\) has 3"),
        ("ANIMALS\nSFCS\nADEE\n", "if line 1 is a title, delete it or end it with a colon"),
        ("Abc\nsfcs\nadee\n", "equally long"),
        ("ABCE\nSFCS\nADE", "row 2"),
        ("A\nBC\n", "equally long"),
        ("A,B,C\nS,F,C,S\nA,D,E,E\n", "equally long"),
        ("A B C\nS F C S\nA D E E\n", "equally long"),
        ("ABCE\nS,F,C,S\nA,D,E,E\n", "equally long"),
        ("AB,C,E\nS,F,C,S\nA,D,E,E\n", "equally long"),
        ("ABC E\nS F C S\nA D E E\n", "equally long"),
        ("AB CE\nSFCS\nADEE\n", "row 0"),
        ("AB E\nSFCS\nADEE\n", "format='plain'"),
        ("A B C E\nSFCS\nADEE\n", "row 0"),
        ("A,B\nEFG\nHIJ\n", "row 0"),
        ("AB D\nE GH\n", "format='plain'"),
        ("ABCE SFCS ADEE\n", "format='spaces'"),
        ("ABCE,SFCS,ADEE\n", "format='csv'"),
        ("A;B,C\nD;E,F\n", "another separator"),
        ("ABQuDX\nEFGH\nIJKL\n", "equally long"),
        ("2 2\n1 2\n3 4\n", "size of the grid or its first row.*format='spaces'"),
        ("4 4\n" + TEXT, "cut off"),
        (TEXT + "Find these words\n", "row 3"),
        ('A,"B\nC,D\n', "line 1 opens a quote"),
        (JSON[:-1], "cut off"),
        (JSON[:9], "cut off"),
        (JSON[:8], "cut off"),
        (JSON + JSON, "keep only one"),
        (f"board = {JSON}\nboard = {JSON}", "keep only one"),
        (f'{{"grid": {JSON}, "grid": [["A"]]}}', "only one 'grid'"),
        (f'{{"grid": {JSON}, "board": [["A"]]}}', "keep only one"),
        ('[["A","B"],["C"]]', "row 1 has 1"),
        ('[["A", ["B"]]]', "row 0, column 1"),
        ('[["A",,"B"]]', "line 1, character 7"),
        ('[["A", ..., "B"]]', "leaves cells out"),
        ('[["A"] * 3] * 2', "line 1"),
        ("grid = [[__import__('os').getcwd()]]", "line 1"),
        ('{"found": true, "path": [[0, 1]]}', "named 'grid'"),
        (f'{{"version": 2, "grid": {JSON}}}', "upgrade"),
        ("{\\rtf1 ABC}", "plain text"),
    ],
)
def test_doubt_is_an_error_that_names_its_cause(text, message):
    with pytest.raises(GridError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "format", "grid"),
    [
        ("AB D\nE GH\n", "plain", [["A", "B", "", "D"], ["E", "", "G", "H"]]),
        (" A\nB \n", "plain", [["", "A"], ["B", ""]]),
        ("A,B\nC;D\n", "plain", cells("A,B", "C;D")),
        ("2 2\n1 2\n3 4\n", "spaces", cells("22", "12", "34")),
        ("cat dog\n", "spaces", [["cat", "dog"]]),
        ("TH\nER\n", "csv", [["TH"], ["ER"]]),
        ("0,1,2\nA,B,C\n", "csv", cells("012", "ABC")),
        (",A\n,B\n", "csv", [["", "A"], ["", "B"]]),
        ("cat;dog\n", "csv", [["cat", "dog"]]),
    ],
)
def test_a_format_settles_the_doubt(text, format, grid):
    assert read(text, format=format) == grid


@pytest.mark.parametrize("text", ["ÉTÉ\nCAF\n", "É,T,É\r\nC,A,F\r\n", "[“ÉTÉ”, “CAF”]"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_are_detected(text, encoding):
    with warnings.catch_warnings(record=True, action="always") as notices:
        assert read_grid(text.encode(encoding)) == cells("ÉTÉ", "CAF")
    assert bool(notices) == (encoding == "cp1252")


@pytest.mark.parametrize(
    "data",
    [
        "КОТ\nДОМ\nСАД\n".encode("cp1251"),
        "ÉÀ\nÖÜ".encode()[:-1],
        "AB\nCD\n".encode("utf-16")[:-1],
        b"AB\x00\nCDE\n",
        b"A\x81\nBC\n",
    ],
)
def test_doubtful_bytes_ask_for_the_encoding(data):
    with pytest.raises(GridError, match="encoding="):
        read_grid(data)


def test_a_saved_puzzle_has_its_title_and_words():
    for text in (
        f"Title: A B C D\n\n{SPACED}\nWords:\nsee\nice cream\n",
        f'"Title: A, B",,,\n,,,\n{CSV},,,\nWords:,,,\nsee,,,\n"ice cream",,,\n',
    ):
        table = read_table(Document(text.encode()))
        assert (table.rows(), table.extras) == (CLEAN, {"words": ["see", "ice cream"]})
        with pytest.raises(GridError, match="several puzzles"):
            read(text + text)


def test_an_encoding_can_be_named():
    assert read_grid("КОТ\n".encode("cp1251"), encoding="cp1251") == cells("КОТ")
    for name in ("nonesuch", "zlib", "unicode_escape", 8):
        with pytest.raises(GridError, match="unknown encoding"):
            read(TEXT, encoding=name)


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "grid.txt"
    path.write_text(TEXT)
    with path.open() as text, path.open("rb") as binary:
        for source in (path, str(path), text, binary, TEXT, io.StringIO(TEXT), TEXT.encode()):
            assert read_grid(source) == CLEAN
    with pytest.raises(FileNotFoundError):
        read_grid(tmp_path / "absent.txt")
    with pytest.raises(GridError, match="expected a path"):
        read_grid(3)
    with pytest.raises(GridError, match=r"grid\.txt: unknown format 'yaml'"):
        read_grid(path, format="yaml")
