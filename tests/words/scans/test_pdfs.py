"""PDFs with text: ours, and those that are laid out as other makers' are."""

import io
import json
import pickle
import sys
import threading

import pytest
from fpdf import FPDF
from PIL import Image, ImageChops

import gridwise
from gridwise import GridError, words
from gridwise.cli.progress import Bar
from gridwise.words.scans import reading

ANIMALS = ["tiger", "polar bear", "ox", "sun", "flower", "sunflower", "T-Rex", "giraffe"]
GRID = ["LAMBQWIJ", "TIGERXMK", "POLARBEA", "WZEBRAIH", "DOGFROGS", "MOOSEIIL"]
LIST = ["LAMB", "TIGER", "ZEBRA", "HORSE", "FROG", "MOOSE"]
ISLANDS = ["###...###", "###...###", "###...###", ".........", ".........", "........#"]


def printed(puzzle, **options):
    gridwise.save_puzzles(puzzle, stream := io.BytesIO(), **options)
    return stream.getvalue()


def spelled(listed):
    return sorted(word.casefold() for word in listed)


@pytest.mark.parametrize(
    ("listed", "options"),
    [
        (ANIMALS, {"title": "Tiger", "message": "well done"}),
        (ANIMALS, {"shape": "star", "case": "lower"}),
        (ANIMALS, {"winding": True}),
        (["cat", "dog"], {"mask": ISLANDS}),
        (["cat", "dog"], {"rows": 1, "cols": 8}),
        (["кошка", "ёжик", "белый медведь"], {"language": "ru"}),
        (["ijsbeer", "vrijdag"], {"language": "nl"}),
    ],
)
def test_a_worksheet_and_its_answers_read_back(listed, options):
    puzzle = words.make_puzzle(listed, seed=1, **options)
    data = printed(puzzle)
    assert gridwise.read_grid(data) == puzzle.grid
    for page in (1, 2):
        scan = words.read_scan(data, case=page)
        assert (scan.grid, spelled(scan.words), scan.doubts) == (puzzle.grid, spelled(listed), [])


@pytest.mark.parametrize("listing", ["clues", "first-letters", "none"])
def test_only_the_answers_have_the_words_of_a_puzzle_that_hides_them(listing):
    clues = {"tiger": "A striped cat", "giraffe": "It is tall", "zebra": "Stripes, and hooves"}
    puzzle = words.make_puzzle(list(clues), clues=clues, seed=1)
    data = printed(puzzle, listing=listing)
    assert (words.read_scan(data).grid, words.read_scan(data).words) == (puzzle.grid, None)
    assert spelled(words.read_scan(data, case=2).words) == spelled(clues)


def test_every_page_of_a_book_reads_back(tmp_path):
    puzzles = [words.make_puzzle(ANIMALS[start:], seed=start) for start in range(4)]
    gridwise.save_book(puzzles, path := tmp_path / "book.pdf", contents=True)
    grids = [puzzle.grid for puzzle in puzzles]
    with gridwise.collect_notices() as notices:
        assert gridwise.read_grid(path) == grids[0]
    first = int(notices[0].split("read page ")[1].split()[0])
    assert [gridwise.read_grid(path, case=first + page) for page in range(4)] == grids
    assert [gridwise.read_grid(path, case=first + 4, puzzle=n) for n in (1, 2, 3, 4)] == grids
    with pytest.raises(GridError, match="puzzle must be from 1 to 4 for this page, not 5"):
        gridwise.read_grid(path, case=first + 4, puzzle=5)
    with pytest.raises(GridError, match="found no grid of letters on page 1"):
        gridwise.read_grid(path, case=1)


def page_with(*texts, font="helvetica", size=(595, 842), turn=0):
    pdf = FPDF(unit="pt")
    pdf.add_page(format=size)
    pdf.set_font(font, size=14)
    with pdf.rotation(turn, 300, 300):
        for text in texts:
            pdf.text(*text)
    return bytes(pdf.output())


def table(rows):
    cells = ((row, col, text) for row, line in enumerate(rows) for col, text in enumerate(line))
    return [(100 + 24 * col, 150 + 22 * row, text) for row, col, text in cells if text]


def lines(texts, x=100, y=150):
    return [(x, y + 18 * row, text) for row, text in enumerate(texts)]


HEAD = lines(["Animal Word Search", "Name: ________", "Find the tiger, and the others too."], y=60)
RULED = [["", *"12345678"], *([name, *row] for name, row in zip("ABCDEF", GRID, strict=True))]


@pytest.mark.parametrize(
    ("texts", "options"),
    [
        (table(GRID) + lines(["Word list", *LIST], x=330), {}),
        (table(GRID) + lines(LIST, y=330), {"turn": 90}),
        (table(RULED) + lines([f"{n}. {word}" for n, word in enumerate(LIST, 1)], y=340), {}),
        (lines(map("  ".join, GRID)) + lines(["Words: " + ", ".join(LIST)], y=330), {}),
        (lines(GRID) + lines([" ".join(LIST)], y=330), {"font": "courier"}),
    ],
)
def test_other_makers_layouts(texts, options):
    scan = words.read_scan(page_with(*HEAD, *texts, **options))
    assert (["".join(row) for row in scan.grid], scan.words) == (GRID, LIST)


def test_a_board_with_a_tile_is_solved_as_boggle(run, tmp_path):
    board = [["Qu", "I", "T"], ["X", "E", "S"], ["X", "X", "X"]]
    (path := tmp_path / "board.pdf").write_bytes(page_with(*table(board)))
    solved = json.loads(run("words", "solve", str(path), "--json").out)
    assert solved["scan"] == {"grid": board, "words": None, "doubts": []}
    assert solved["rules"] == "boggle"
    assert "quite" in [match["word"] for match in solved["words"]]


def test_the_answers_are_drawn_where_the_words_are(tmp_path):
    scan = pickle.loads(pickle.dumps(words.read_scan(page_with(*table(GRID), turn=90))))
    for name, listed in ("none", []), ("lamb", ["LAMB"]):
        scan.save_solved(words.solve(scan.grid, listed, rules="lines"), tmp_path / f"{name}.png")
    with Image.open(tmp_path / "none.png") as plain, Image.open(tmp_path / "lamb.png") as marked:
        box = [edge * 842 / plain.height for edge in ImageChops.difference(plain, marked).getbbox()]
    assert box == pytest.approx([138, 416, 153, 503], abs=3)


def locked():
    pdf = FPDF()
    pdf.add_page()
    pdf.set_encryption(owner_password="one", user_password="two")
    return bytes(pdf.output())


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"%PDF-1.4\n1 0 obj", {}, "cut off or damaged"),
        (locked(), {}, "needs a password"),
        (page_with(size=(15_000, 100)), {}, "limit of 200 inches"),
        (page_with(*table(GRID)), {"case": 2}, "case must be 1"),
        (page_with(*table(GRID)), {"skip_lines": 1}, "skip_lines is not for a PDF"),
        (b"AB\nCD\n", {"puzzle": 1}, "puzzle is for a PDF or a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(data, options, message):
    with pytest.raises(GridError, match=message):
        gridwise.read_grid(data, **options)


@pytest.mark.parametrize("limit", ["MAX_PDF_PAGES", "MAX_PDF_CHARACTERS"])
def test_the_limits(monkeypatch, limit):
    monkeypatch.setattr(f"gridwise.words.scans.pdf.{limit}", 0)
    with pytest.raises(GridError, match="past the limit of 0"):
        gridwise.read_grid(page_with(*table(GRID)))


def test_a_picture_is_refused_by_its_stated_size():
    header = b"GIF89a" + (11_000).to_bytes(2, "little") * 2 + b"\0\0\0,\0\0\0\0\1\0\1\0\0\2"
    with pytest.raises(GridError, match="past the limit of 110,000,000 pixels"):
        gridwise.read_grid(header)


def test_without_the_extra_one_line_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert gridwise.read_grid(page_with(*table(GRID)))[0] == list(GRID[0])
    Image.new("L", (9, 9)).save(picture := io.BytesIO(), "PNG")
    with pytest.raises(GridError, match=r'pip install "\.\[ocr\]"'):
        gridwise.read_grid(picture.getvalue())


def test_a_terminal_is_shown_progress_while_the_letters_are_read(run, monkeypatch, tmp_path):
    titles, drawn, scan_of = [], threading.Event(), reading.scan_of
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(Bar, "draw", lambda bar: (titles.append(bar.title), drawn.set()))
    monkeypatch.setattr(reading, "scan_of", lambda document: drawn.wait(30) and scan_of(document))
    (tmp_path / "sheet.pdf").write_bytes(printed(words.make_puzzle(LIST, seed=1)))
    assert run("words", "solve", "sheet.pdf").status == 0
    assert titles == ["Reading the letters", "Searching"]
