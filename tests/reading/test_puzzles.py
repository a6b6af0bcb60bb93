"""A grid among other things: its words, counts, other cases, or a problem's page."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError, read_grid
from gridwise.reading.grids import read_boggle, read_table
from gridwise.reading.listed import word_finder
from gridwise.reading.source import Document
from gridwise.reading.table import Table

pytestmark = pytest.mark.filterwarnings("ignore::gridwise.FormatWarning")

ROWS = ["OWLSK", "TIGER", "TQMUA", "EZVXT", "RHINO"]
WORDS = ["OWL", "TIGER", "EMU", "RAT", "OTTER"]
OTHER = ["BEEJ", "ANTY", "TCOD"]


def read(text, reader=read_table, **options):
    document = Document(text.encode(), **options)
    table = reader(document)
    return ["".join(row) for row in table.rows()], dict(table.extras), " ".join(document.notices)


def lines(rows, gap="", side=""):
    return "".join(side + gap.join(row) + side + "\n" for row in rows)


GRIDS = [
    *(lines(ROWS, gap) for gap in ("", " ", ",", "\t")),
    "+-----------+\n" + lines([f" {' '.join(row)} " for row in ROWS], side="|") + "+-----------+\n",
]
LISTS = [
    lines(WORDS),
    ", ".join(WORDS) + "\n",
    " ".join(WORDS) + "\n",
    "OWL    TIGER   EMU\nRAT    OTTER\n",
    lines(f"- {word}" for word in WORDS),
    lines(f"{number}. {word}" for number, word in enumerate(WORDS, 1)),
    "5\n" + lines(WORDS),
    "Words: " + ", ".join(WORDS) + "\n",
    "Zu findende Wörter:\n" + lines(WORDS),
    "Find these animals\n" + lines(WORDS),
    "WORD BANK\n" + lines(WORDS),
]


@pytest.mark.parametrize("between", ["\n", "-----\n", "==========\n", "\n* * *\n\n", ""])
@pytest.mark.parametrize("listed", LISTS)
def test_a_grid_and_its_words_in_either_order(listed, between):
    for grid, title in itertools.product(GRIDS, ["", "At the zoo\n\n"]):
        for text in (title + grid + between + listed, title + listed + between + grid):
            rows, extras, _ = read(text)
            assert (rows, extras.get("words")) == (ROWS, WORDS), repr(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lines(ROWS) + "\nowl\ntiger\nzebra\n", ["owl", "tiger", "zebra"]),
        (lines(ROWS) + "\nTIGER\nRHINO\n", ["TIGER", "RHINO"]),
        (lines(ROWS) + "TIGER\nOWL\nRAT\n", ["TIGER", "OWL", "RAT"]),
        (lines(ROWS, " ") + "TIGER\n", ["TIGER"]),
        (lines(ROWS) + "\nWords:\nzebra\n", ["zebra"]),
        ("BIRDS\n\n" + lines(ROWS) + "\nOWL\nEMU\n", ["OWL", "EMU"]),
        (lines(ROWS) + "\nOwl\nEmu\n\nMade with Puzzle Maker, 2021\n", ["Owl", "Emu"]),
        (lines(ROWS) + "\nWords:\nowl: it hoots\nTi, ger\nrat\n", ["owl", "Ti, ger", "rat"]),
        (lines(ROWS, ",") + ",,,,\nowl,emu,,,\nrat,,,,\n", ["owl", "emu", "rat"]),
        ("5 5 2\n" + lines(ROWS) + "OWL\nRAT\n", ["OWL", "RAT"]),
        ("5 2\n" + lines(ROWS) + "OWL\nRAT\n", ["OWL", "RAT"]),
        ("5\n5\n" + lines(ROWS) + "2\nTIGER\nRHINO\n", ["TIGER", "RHINO"]),
        ("5 5\n" + lines(ROWS) + "TIGER\nRHINO\n0 0\n", ["TIGER", "RHINO"]),
        ("2\nOWL\nRAT\n5 5\n" + lines(ROWS), ["OWL", "RAT"]),
        ("Tiger\n\n" + lines(ROWS, " "), None),
        (lines(ROWS) + "\nGood luck, everyone!\n", None),
        ("=====\n" + lines(ROWS) + "=====\n", None),
        ("#######\n" + lines(ROWS, side="#") + "#######\n", None),
        ("╔═════╗\n" + lines(ROWS, side="║") + "╚═════╝\n", None),
        ("  12345\n" + lines(f"{number} {row}" for number, row in enumerate(ROWS, 1)), None),
        ("  1 2 3 4 5\n" + lines(map(str.__add__, "ABCDE", ROWS), " "), None),
    ],
)
def test_other_layouts(text, words):
    rows, extras, _ = read(text)
    assert (rows, extras.get("words")) == (ROWS, words)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines(ROWS) + "OWL\n", "row 5"),
        (lines(ROWS) + "\nYAK\n", "row 5"),
        (lines(ROWS).replace("TQ", "Q") + "\nOWL\nRAT\n", "row 2"),
        (lines(ROWS).replace("TQ", "Q") + "\nWords:\nOWL\n", "row 2"),
        ("6 5\n" + lines(ROWS, " ") + "OWL\nRAT\n", "row 5|cut off"),
        ("CAT\nDOG\nEMU\n=====\nDOG\nEMU\nCAT\n", "line 1 or on line 5|line 5 or on line 1"),
    ],
)
def test_what_no_reading_explains_is_refused(text, message):
    with pytest.raises(GridError, match=message):
        read(text)


def test_rows_of_few_letters_are_not_a_list():
    assert read("abab\nbaba\naabb\n\nabab\nbaba\n")[0] == ["abab", "baba", "aabb", "abab", "baba"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"5 5\n{lines(ROWS)}3 4\n{lines(OTHER)}0 0\n", None),
        (f"{lines(ROWS, ' ')}\n{lines(OTHER, ' ')}", None),
        (f"Case 1:\n{lines(ROWS)}Case 2:\n{lines(OTHER)}", None),
        (f"First one\n\n{lines(ROWS)}\nSecond one\n\n{lines(OTHER)}", None),
        (f"2\n\n5 5\n{lines(ROWS)}1\nOwl\n\n3 4\n{lines(OTHER)}2\nBee\nCod\n", ["Bee", "Cod"]),
        (f"{lines(ROWS, ' ')}\nOWL\nRAT\n\n{lines(OTHER, ' ')}\nBEE\nCOD\n", ["BEE", "COD"]),
        (
            f"4\nTIGER\nOWL\nBEE\nCOD\n\n2\n{lines(ROWS)}\n{lines(OTHER)}",
            ["TIGER", "OWL", "BEE", "COD"],
        ),
        (f'{ROWS}\n"OWL"\n{OTHER}\n"BEE"\n', None),
        (f'{{"grid": {ROWS}}}\n{{"grid": {OTHER}, "words": ["BEE"]}}\n', ["BEE"]),
    ],
)
def test_several_cases(text, words):
    rows, _, notices = read(text)
    assert (rows, "case=2" in notices) == (ROWS, True)
    rows, extras, notices = read(text, case=2)
    assert (rows, extras.get("words"), "case=" in notices) == (OTHER, words, False)
    with pytest.raises(GridError, match="case must be from 1 to 2"):
        read(text, case=3)


def test_equal_blocks_are_cases_if_they_are_square_or_on_request():
    assert read(lines(ROWS) + "\n" + lines(row[::-1] for row in ROWS).translate(SHIFT))[0] == ROWS
    rows, _, notices = read("ABC\nDEF\n\nGHI\nJKL\n")
    assert (len(rows), "case=1" in notices) == (4, True)
    assert read("ABC\nDEF\n\nGHI\nJKL\n", case=2)[0] == ["GHI", "JKL"]
    with pytest.raises(GridError, match="case must be 1"):
        read("ABC\nDEF\n", case=2)


SHIFT = {code: code + 1 for code in range(ord("A"), ord("Z"))}
BOARD = '[["a","b"],["c","d"]]'
PAGE = f"""79. Paths
Medium
Take an m x n grid board and a string word; return true if word is in it.

Example 1:

Input: board = {BOARD}, word = "abd"
Output: true
Explanation: It starts at [0, 0] with "a".

Example 2:

Input: board = {BOARD}, word = "ad"
Output: false

Constraints:

m == board.length
n = board[i].length
1 <= m, n <= 6
"""


@pytest.mark.parametrize(
    "text",
    [
        PAGE,
        PAGE.replace("Input:", "**Input:**").replace("Output:", "**Output:**"),
        PAGE.replace("Input: ", "输入：").replace("Output: ", "输出："),
        PAGE.replace("Input", "Ввод").replace("Output", "Вывод"),
        PAGE.replace("Input", "Entrée ").replace("Output", "Sortie ").replace("Explanation", "Car"),
        f'Entrada: tablero = {BOARD}, palabra = "abd"\nSalida: true\n'
        f'Entrada: tablero = {BOARD}, palabra = "ad"\nSalida: false\n',
        "For example,\nGiven board =\n\n[\n  ['a','b'],\n  ['c','d']\n]\n"
        'word = "abd", -> returns true,\nword = "ad", -> returns false.\n',
        "board =\n[\n  ['a','b'],\n  ['c','d']\n]\n\n"
        'Given word = "abd", return true.\nGiven word = "ad", return false.\n',
        f'board =\n{BOARD}\n\n给定 word = "abd", 返回 true\n给定 word = "ad", 返回 false\n',
        f'Input\nboard =\n{BOARD}\nword =\n"abd"\nOutput\nfalse\nExpected\ntrue\n'
        f'Input\nboard =\n{BOARD}\nword =\n"ad"\nOutput\nfalse\n',
    ],
)
def test_problem_pages(text):
    for case, word, output in [(None, "abd", "true"), (2, "ad", "false")]:
        rows, extras, _ = read(text, case=case)
        assert rows == ["ab", "cd"]
        assert (extras["word"], extras["output"], extras["exact"]) == (word, output, True)


@pytest.mark.parametrize(
    "text",
    [
        f'Input: board = {BOARD}, words = ["ab","x"]\nOutput: ["ab"]\n',
        f'Input: \nwords = ["ab","x"] and board =\n{BOARD}\n\nOutput: ["ab"]\nNote: be quick.\n',
        f'Given words = ["ab","x"] and board =\n\n{BOARD}\nReturn ["ab"].\n',
        f'Eingabe: brett = {BOARD}, wörter = ["ab","x"]\nAusgabe: ["ab"]\n',
    ],
)
def test_problems_with_many_words(text):
    rows, extras, _ = read(text)
    assert (rows, extras["words"], extras["output"]) == (["ab", "cd"], ["ab", "x"], ["ab"])


def test_a_json_file_is_no_pasted_problem():
    assert "exact" not in read(f'{{"board": {BOARD}, "words": ["AB"]}}')[1]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("abcdefghijklmnop\n", ["abcd", "efgh", "ijkl", "mnop"]),
        ("A B C D E F G H I", ["ABC", "DEF", "GHI"]),
        ("abcdefghijklmnoqu", ["abcd", "efgh", "ijkl", "mnoqu"]),
        ("é" * 25, ["ééééé"] * 5),
        ("a" * 36 + "\n" + "b" * 36, ["aaaaaa"] * 6),
        ("abc\ndef\n", ["abc", "def"]),
    ],
)
def test_boggle_as_one_string(text, rows):
    assert read(text, read_boggle)[0] == rows


def test_boggle_strings_as_cases_and_of_a_wrong_length():
    assert read("a" * 16 + "\n" + "b" * 16, read_boggle, case=2)[0] == ["bbbb"] * 4
    assert read("2 2\nab\ncd\n1 2\nef\n", read_boggle, case=2)[0] == ["ef"]
    assert "one row of 15 letters" in read("a" * 15, read_boggle)[2]


def test_symbols_for_holes():
    holes = [["", "A", ""], ["B", "", "C"]]
    assert read_grid(".A#\nB.C\n", symbols={"hole": ".#"}) == holes
    assert read_grid(" A \nB C\n", symbols="hole= ") == holes
    assert read_grid("--,A,--\nB,--,C\n", symbols=["hole=--"]) == holes
    for bad in ("wall=#", "hole", 5, {"hole": 5}, [None]):
        with pytest.raises(GridError, match="the roles are hole"):
            read_grid("AB\nCD\n", symbols=bad)


@settings(max_examples=200)
@given(st.data(), st.integers(1, 4), st.integers(1, 4), st.text("abé", min_size=2, max_size=4))
def test_the_finder_agrees_with_a_walk(data, rows, cols, word):
    grid = [
        [data.draw(st.sampled_from(["A", "b", "É", ""])) for _ in range(cols)] for _ in range(rows)
    ]
    cells = {(row, col): grid[row][col].lower() for row in range(rows) for col in range(cols)}
    ends = {cell for cell, letter in cells.items() if letter == word[0]}
    for wanted in word[1:]:
        ends = {
            (row, col)
            for (row, col), letter in cells.items()
            if letter == wanted and any(max(abs(row - r), abs(col - c)) == 1 for r, c in ends)
        }
    assert word_finder(Table(grid))(word) == bool(ends)


@pytest.mark.parametrize("gap", [": ", ","])
def test_a_saved_list_keeps_the_accents_that_its_grid_lacks(gap):
    text = f"C,O,E,U,R\nE,L,E,V,E\n\nWords:\ncœur{gap}a heart\nélève{gap}pupil\n"
    assert read(text)[1]["words"] == ["cœur", "élève"]
