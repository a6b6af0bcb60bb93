import json
import random
import re
from itertools import pairwise

import numpy as np
import openpyxl
import pytest
from PIL import Image
from pypdf import PdfReader

from gridwise import GridError, save_book, save_puzzles
from gridwise.picture.fonts import default_fonts
from gridwise.picture.shapes import Line, Text
from gridwise.words import english_words, make_puzzle
from gridwise.words.puzzle.book.alphabetical import sort_key
from gridwise.words.puzzle.book.layout import Layout
from gridwise.words.puzzle.book.trims import check_trim
from gridwise.words.puzzle.collection import files_of
from gridwise.words.puzzle.options import BookOptions
from gridwise.words.puzzle.worksheet.headings import _HEADINGS
from tests.words.puzzle.reference import SCRIPTS, SEA, check

FONTS = default_fonts()
LONG = "The quick brown fox jumps over the lazy dog again and again"
PETS = {"cat": "It purrs", "dog": "It barks", "guinea pig": f"{LONG}, and {LONG}"}
LISTS = {"Sea": SEA, "Pets": PETS, "Farm": ["cow", "sheep", "goat"]}


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def laid_out(puzzles, trim, **options):
    texts = {"title": LONG, "subtitle": LONG, "author": "An Author", "copyright": LONG}
    options = {"contents": True, "solutions": 6} | texts | options
    layout = Layout(puzzles, BookOptions(trim=trim, **options), FONTS)
    pages = [*layout.front_pages(), *layout.puzzle_pages(), *layout.back_pages()]
    assert len(pages) == layout.count
    return pages


def ink(page):
    """Left, top, right and bottom of each text, and of each point of a line."""
    boxes, points = [], []
    for shape in page.shapes:
        if isinstance(shape, Line):
            points += [(x, y, x, y) for x, y in shape.points]
        elif shape.text:
            setting = FONTS.weight(shape.bold).set(shape.text)
            reach = np.array([0, -setting.above, setting.width, setting.below]) * shape.size
            boxes.append(
                reach + [setting.left(shape.x, shape.size, shape.anchor), shape.baseline] * 2
            )
    return np.reshape(boxes, (-1, 4)), np.reshape(points, (-1, 4))


def check_margins(pages, inside, binding_on_left=True):
    for number, page in enumerate(pages, 1):
        boxes, points = ink(page)
        left, top, right, bottom = np.vstack([boxes, points]).T
        sides = (inside, 0.25) if number % 2 == binding_on_left else (0.25, inside)
        assert (left >= 72 * sides[0]).all(), number
        assert (right <= page.width - 72 * sides[1]).all(), number
        assert ((top >= 18) & (bottom <= page.height - 18)).all(), number
        left, top, right, bottom = boxes.T
        meet = (left[:, None] < right) & (top[:, None] < bottom)
        assert (meet & meet.T).sum() == len(left), number


@pytest.mark.parametrize(
    ("trim", "large_print"),
    [("5x8", False), ("6x9", False), ("A5", False), ("11x8.5", False), ("8x10", True)],
)
def test_nothing_overlaps_or_enters_a_margin(trim, large_print):
    puzzles = [
        make_puzzle(SEA, seed=1, title=LONG, instructions="Find them all"),
        make_puzzle(PETS, seed=1, clues=PETS, message="Well done"),
        make_puzzle(SEA[:6], seed=1, shape="heart", title="Heart"),
    ]
    pages = laid_out(puzzles, trim, large_print=large_print)
    check_margins(pages, 0.375)
    sizes = [text.size for page in pages[3:6] for text in page.shapes if isinstance(text, Text)]
    assert min(sizes) >= (15.99 if large_print else 7)


@pytest.mark.slow
@pytest.mark.parametrize(("count", "inside"), [(120, 0.5), (200, 0.625), (260, 0.75)])
def test_a_thicker_book_has_a_wider_inside_margin(count, inside):
    pages = laid_out([make_puzzle(["cat"], 3, 3, seed=1)] * count, "6x9", solutions=1)
    assert {0.5: 150, 0.625: 300, 0.75: 500}[inside] < len(pages)
    check_margins(pages[:12], inside + 0.24)


def test_a_book_read_from_the_right_is_bound_there():
    pages = laid_out([make_puzzle(SCRIPTS["he"], seed=1, language="he")] * 3, "A5")
    check_margins(pages, 0.6, binding_on_left=False)


@pytest.mark.slow
@pytest.mark.parametrize("language", _HEADINGS)
def test_the_front_pages_in_each_language(language):
    puzzle = make_puzzle(["cat"], seed=1, language=language, directions="up")
    check_margins(laid_out([puzzle], "4x6"), 0.375)


def test_pages_refer_to_each_other(tmp_path):
    lists = {f"Theme {letter}": [f"{letter}zzle", "other"] for letter in "abcdefg"}
    calls = []
    book = save_book(
        lists, tmp_path / "b.pdf", title="Mine", contents=True, progress=lambda *c: calls.append(c)
    )
    pages = texts(tmp_path / "b.pdf")
    assert (len(pages), book.pages, pages[0]) == (12, 12, "Mine 7 PUZZLES")
    assert book.notices == ["the book has 12 pages, and print on demand needs at least 24"]
    for number, title in enumerate(lists, 1):
        page = int(re.search(rf"{number} ?{title} ?(\d+)", pages[2])[1])
        assert f"Puzzle {number} {title}" in pages[page - 1]
        assert "Name" not in pages[page - 1]
        solved_on = int(re.search(r"Solution on page (\d+)", pages[page - 1])[1])
        assert re.search(rf"{number}\. {title} ?page {page}\b", pages[solved_on - 1])
    assert calls == sorted(calls)
    assert {type(number) for call in calls for number in call} == {int}
    assert {total for _, total in calls} == {calls[-1][0]}
    assert book.to_dict() == json.loads(json.dumps(book.to_dict()))


@pytest.mark.slow
def test_a_book_is_ready_for_the_press_and_a_seed_repeats_it(tmp_path):
    lists = LISTS | {"हिंदी": SCRIPTS["hi"]}
    book = save_book(lists, tmp_path / "a.pdf", trim="5.06x7.81", grid_lines=True, seed=1)
    save_book(lists, tmp_path / "b.pdf", trim="5.06x7.81", grid_lines=True, seed=book.seed)
    data = (tmp_path / "a.pdf").read_bytes()
    assert data == (tmp_path / "b.pdf").read_bytes()
    assert not re.search(rb"/Transparency|/SMask|/(ca|CA) 0", data)
    for page in PdfReader(tmp_path / "a.pdf").pages:
        assert [float(side) for side in page.mediabox] == [0, 0, 364.32, 562.32]
        operators = {operator for _, operator in page.get_contents().operations}
        assert operators.isdisjoint([b"rg", b"RG", b"k", b"K", b"sc", b"scn"])
        for font in page["/Resources"].get("/Font", {}).values():
            assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    assert "3. GUINEA PIG" in " ".join(texts(tmp_path / "a.pdf")[6:])
    for puzzle in book.puzzles:
        check(puzzle)


def test_a_folders_lists_come_in_the_order_of_their_titles(tmp_path):
    files = [tmp_path / name for name in ("Sea.txt", "sea 2.txt", "Sea 10.csv", "Sea birds.txt")]
    for file in files:
        file.touch()
    assert files_of(tmp_path) == list(map(str, files))


def test_lists_come_from_folders_sheets_themes_and_saved_puzzles(tmp_path):
    folder = tmp_path / "lists"
    folder.mkdir()
    (folder / "10_wild-life of_wales.txt").write_text("fox\nbadger\n")
    (folder / "2-farm-animals.txt").write_text("cow\nsheep\n")
    (folder / "cover.png").touch()
    (folder / ".DS_Store").touch()
    (tmp_path / "themes.csv").write_text("theme,word\nFruit,pear\nFruit,plum\nTrees,oak\n")
    workbook = openpyxl.Workbook()
    workbook.active.title = "Birds"
    for sheet in (workbook.active, workbook.create_sheet("Fish")):
        sheet.append(["wren"])
    workbook.save(tmp_path / "sheets.xlsx")
    stored = make_puzzle(SEA, title="Stored")
    save_puzzles(stored, tmp_path / "stored.json")
    names = ("lists", "themes.csv", "*.xlsx", "stored.json")
    book = save_book([*(tmp_path / name for name in names), stored], tmp_path / "b.pdf")
    assert [puzzle.title for puzzle in book.puzzles] == [
        *("Farm animals", "Wild-life of wales", "Fruit", "Trees", "Birds", "Fish"),
        *("Stored", "Stored"),
    ]
    assert book.puzzles[-2] == stored
    assert any("skipped 'cover.png'" in notice for notice in book.notices)


def test_every_list_that_will_not_fit_is_named(tmp_path):
    many = random.Random(1).sample([word for word in english_words() if len(word) == 4], 60)
    lists = {"Fine": ["cat"], "Long": ["q" + "z" * 20], "Many": dict.fromkeys(many, LONG), "No": []}
    with pytest.raises(GridError, match="3 of 4 lists") as error:
        save_book(lists, tmp_path / "b.pdf", rows=20, cols=20, grids=tmp_path / "grids")
    assert re.findall(r"puzzle \d, '(\w+)'", str(error.value)) == ["Long", "Many", "No"]
    assert not list(tmp_path.iterdir())


def test_solutions_that_would_be_too_small_get_more_room(tmp_path):
    book = save_book(make_puzzle(SEA, 26, 26, seed=1), tmp_path / "b.pdf")
    assert "2 to a page" in book.notices[1]
    assert save_book(LISTS, tmp_path / "b.pdf", solutions=0).pages == 6
    assert "Solution" not in " ".join(texts(tmp_path / "b.pdf"))


def test_grids_alone(tmp_path):
    save_book({"Farm": ["cow", "goat"]}, tmp_path / "b.pdf", grids=tmp_path / "grids")
    names = sorted(path.name for path in (tmp_path / "grids").iterdir())
    assert names == ["001-solution.png", "001-solution.svg", "001.png", "001.svg"]
    with Image.open(tmp_path / "grids/001-solution.png") as image:
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert not np.ptp(np.asarray(image), axis=2).any()
    assert (tmp_path / "grids/001.svg").read_text("utf-8").count("<text") == 25


@pytest.mark.parametrize(
    ("trim", "points"),
    [
        ("7 x 10 in", (504, 720)),
        ("8,5×11", (612, 792)),
        ("a4", (595.28, 841.89)),
        ("15x23cm", (425.2, 651.97)),
    ],
)
def test_trims(trim, points):
    assert check_trim(trim) == pytest.approx(points, abs=0.01)


@pytest.mark.parametrize(
    ("contents", "options", "cause"),
    [
        ([], {}, "there are none"),
        (iter(lambda: make_puzzle(["a"], 1, 1), None), {"trim": "big"}, "a size such as"),
        (dict.fromkeys(map(str, range(501)), SEA), {}, "1 to 500 puzzles"),
        ([["cat"]], {}, "expected a Puzzle"),
        (LISTS, {"trim": "152x229"}, "add mm or cm"),
        (LISTS, {"solutions": 5}, "6, 4, 2 or 1"),
        (LISTS, {"difficulty": "evil"}, "^unknown difficulty"),
        (LISTS, {"author": 3}, "must be a string"),
        ({"Sea": SEA}, {"listing": "clues"}, "no clues"),
    ],
)
def test_bad_input(tmp_path, contents, options, cause):
    with pytest.raises(GridError, match=cause):
        save_book(contents, tmp_path / "b.pdf", **options)


def test_a_book_says_once_that_its_words_wind_unless_only_some_do(tmp_path):
    lists = {"Nine": ["otter", "crab"], "Twelve": ["walrus", "oyster"]}
    book = save_book(lists, tmp_path / "b.pdf", winding=True, filler="none", seed=1)
    assert [len(puzzle.grid[0]) for puzzle in book.puzzles] == [3, 4]
    for told in ([2], [3]):
        pages = enumerate(texts(tmp_path / "b.pdf"), 1)
        assert [number for number, page in pages if "The words bend" in page] == told
        save_book([book.puzzles[0], make_puzzle(["cat"])], tmp_path / "b.pdf")


def shown(page):
    return [shape.text for shape in page.shapes if isinstance(shape, Text)]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("upper", ["ANT", "BLUE TANG", "ÉCLAIR", "ZEBRA"]),
        ("lower", ["ant", "blue tang", "éclair", "zebra"]),
    ],
)
def test_a_list_is_sorted_and_in_the_case_of_its_grid(case, expected):
    puzzle = make_puzzle(["zebra", "Éclair", "Blue Tang", "ant"], seed=1, case=case)
    assert [text for text in shown(laid_out([puzzle], "6x9")[3]) if text in expected] == expected


@pytest.mark.parametrize(
    ("language", "ordered"),
    [
        (None, "seal,sea lion,Seaweed,straße,strata"),
        ("fr", "cœur,coin,école,élan,été,zèbre"),
        ("de", "Apfel,Ärger,Arm"),
        ("es", "nube,ñandú,oso"),
        ("pl", "lód,łabędź,zupa,źle,żaba"),
        ("tr", "CUMA,ÇAM,HUY,ILIK,İĞNE"),
        ("sv", "zebra,ål,älg,öl"),
        ("uk", "гусак,ґава,дім,ирій,іній,їжак,йод,кіт"),
        ("ru", "ёж,ель,игла,йод"),
        (None, "άνεμος,βάρκα,ήλιος"),
    ],
)
def test_alphabetical_order(language, ordered):
    words = ordered.split(",")
    assert all(sort_key(a, language) < sort_key(b, language) for a, b in pairwise(words))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "title", "options", "pages"),
    [
        (100, "Farm animals", {}, 1),
        (50, "Birds of the hedge", {"trim": "5x8"}, 1),
        (50, "Farm", {"large_print": True}, 1),
        (50, LONG, {}, 1),
        pytest.param(500, "Birds of the hedge", {}, 7, marks=pytest.mark.slow),
    ],
)
def test_the_contents_take_few_pages_and_lose_no_title(count, title, options, pages):
    puzzle = make_puzzle(["cat"], 3, 3, seed=1, title=title)
    front = Layout([puzzle] * count, BookOptions(contents=True, **options), FONTS).front_pages()
    assert len(front) == 2 + pages
    assert " ".join(text for page in front[2:] for text in shown(page)).count(title) == count
    check_margins(front, 0.5)


def test_the_second_page_has_a_real_example_and_the_copyright(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    for given, line in (("", "© 2023 An Author"), ("Free to copy", "Free to copy")):
        save_book({"Sea": SEA}, tmp_path / "b.pdf", author="An Author", copyright=given)
        _, rules, _, solutions = texts(tmp_path / "b.pdf")
        assert re.fullmatch(f"How to play .*Example .*CORAL.*SHARK.*WHALE {line}", rules)
    assert solutions.startswith("Solutions 1. Sea")


def test_the_example_lists_its_words_as_they_are_spelled(tmp_path):
    save_book({"Tea": ["o'clock", "tea cup", "scone"]}, tmp_path / "b.pdf")
    assert texts(tmp_path / "b.pdf")[1].endswith("O'CLOCK SCONE TEA CUP")


def test_words_that_cross_in_a_solution_are_marked_differently():
    puzzle = make_puzzle(SEA, seed=1)
    lines = [one for one in laid_out([puzzle], "6x9")[4].shapes if isinstance(one, Line)]
    fills = {}
    for band in (line for line in lines if line.width > 2):
        (x, y), (right, down) = band.points
        fills.setdefault(np.sign((right - x) * (down - y)), set()).add(band.colour)
    assert fills == {1: {"#adadad"}, -1: {"#dedede"}}
    assert sum(len(line.points) > 10 for line in lines) == len(SEA) + 1  # the rings and the frame
