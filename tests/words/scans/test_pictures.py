"""Pictures, through the ocr extra. benchmarks/scans.py reads many more."""

import io
import random
from pathlib import Path

import pymupdf_fonts
import pytest
from fpdf import FPDF
from PIL import Image, ImageDraw, ImageFont

import gridwise
from gridwise import GridError, words
from tests.words.scans.drawn import drawn, spoiled_puzzle

pytest.importorskip("rapidocr", reason="needs the ocr extra")
pytestmark = pytest.mark.slow

FONT = pymupdf_fonts.myfont("notos")
REAL = Path(__file__).parents[4] / "shared" / "cases" / "pictures" / "word-search-scan.jpg"


def png(picture):
    picture.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def table(rows, turn=lambda: 0, face=FONT):
    picture = Image.new("L", (60 * len(rows[0]) + 60, 60 * len(rows) + 60), "white")
    font = ImageFont.truetype(io.BytesIO(face), 38)
    for row, line in enumerate(rows):
        for col, letter in enumerate(line):
            cell = Image.new("L", (60, 60), "white")
            ImageDraw.Draw(cell).text((30, 30), letter, "black", font, "mm")
            picture.paste(cell.rotate(turn()), (30 + 60 * col, 30 + 60 * row))
    return picture


@pytest.mark.parametrize(
    ("look", "capture"), [("lines", "photo"), ("dark", "screenshot"), ("tiles", "scan")]
)
def test_a_drawn_puzzle_is_read_exactly(look, capture):
    data, grid, listed = drawn(1, FONT, look, capture, side=8)
    scan = words.read_scan(data)
    assert (scan.grid, scan.doubts) == (grid, [])
    # The photo's list is small and blurred. A word that is misread must stay in its place.
    pairs = zip(scan.words or (), listed or (), strict=True)
    assert sum(read != word for read, word in pairs) <= (capture == "photo")


@pytest.mark.skipif(not REAL.exists(), reason="needs the outside cases")
def test_a_real_scan_on_its_side_in_a_pdf():
    rows, listed = REAL.with_suffix(".txt").read_text("utf-8").split("Words:")
    pdf = FPDF()
    pdf.add_page()
    with Image.open(REAL) as picture:
        pdf.image(picture.rotate(90, expand=True), w=180)
    scan = words.read_scan(bytes(pdf.output()))
    assert (["".join(row) for row in scan.grid], scan.words) == (rows.split(), listed.split())


def test_a_shape_that_we_drew_keeps_its_holes():
    puzzle = words.make_puzzle(["tiger", "zebra", "moose"], shape="heart", case="upper", seed=1)
    gridwise.save_puzzles(puzzle, stream := io.BytesIO(), format="png")
    assert gridwise.read_grid(stream.getvalue()) == puzzle.grid


def test_hidden_letters_are_in_doubt_and_never_returned_as_read(run, tmp_path):
    (path := tmp_path / "stained.png").write_bytes(spoiled_puzzle(FONT))
    with pytest.raises(GridError, match="2 letters are in doubt") as caught:
        gridwise.read_grid(path)
    assert caught.value.cells == ((1, 2), (4, 4))
    ended = run("words", "solve", str(path))
    assert "TIGER\tnot found\tnear miss: 1,2 is ?, not G" in ended.out
    assert " T  I [?] E  R " in ended.err


@pytest.mark.parametrize(("plain", "marked"), ["IÏ", "AĄ", "OQ"])
def test_a_small_mark_is_read_or_in_doubt(plain, marked):
    rows = ["GX+MXE", "TXDY+X", "WBXK+R", "Z+BXSN"]
    # Large enough that copies share their readings.
    rows = ["XHXVXLXFXJXCX"] * 8 + [row + "XUXPXEX" for row in rows]
    rows = [row.replace("X", plain).replace("+", marked) for row in rows]
    scan = words.read_scan(png(table(rows)))
    wrong = {(r, c) for r in range(12) for c in range(13) if scan.grid[r][c] != rows[r][c]}
    assert wrong <= set(scan.doubts)
    assert all(rows[row][col] == marked for row, col in scan.doubts)


def test_a_listed_word_does_not_confirm_an_accent():
    from gridwise.words.scans.photo import _confirmed

    assert _confirmed([[*"BRÜLE"]], ["BRÜLE"]) == {(0, 0), (0, 1), (0, 3), (0, 4)}


def test_a_greek_grid_is_not_taken_for_the_latin_letters_that_it_resembles():
    rows = ["ΠΣΟΙΛΗΘΑ", "ΡΡΑΟΞΑΡΛ", "ΟΟΛΟΛΕΙΕ", "ΪΝΘΑΜΛΗΑ", "ΟΑΣΗΪΟΛΞ", "ΝΣΛΣΡΑΑΙ", "ΑΑΙΙΠΑΙΜ"]
    with pytest.raises(GridError, match="Latin alphabet"):
        words.read_scan(png(table(rows, face=pymupdf_fonts.myfont("figbo"))))


def test_dice_that_lie_any_way_round():
    rng, rows = random.Random(1), ["GARM", "TEDY", "WBFK", "ZRAE"]
    scan = words.read_scan(png(table(rows, lambda: rng.choice([0, 90, 180, 270]))))
    wrong = {(r, c) for r in range(4) for c in range(4) if scan.grid[r][c] != rows[r][c]}
    assert wrong <= {(0, 3), (2, 0), (3, 0)} <= set(scan.doubts)
    assert len(scan.doubts) <= 8


@pytest.mark.parametrize(
    "rows", [["ЖИРАФЮ", "КОШКАБ", "ЗЕБРАД", "ЛОШАДЬ", "СОБАКА"], ["OOOOO"] * 5, [" "]]
)
def test_what_is_no_grid_of_latin_letters_is_refused(rows):
    with pytest.raises(GridError, match=r"Latin alphabet|no grid of letters"):
        words.read_scan(png(table(rows)))
