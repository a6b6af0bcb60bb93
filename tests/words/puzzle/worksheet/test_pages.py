import io
import random
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter
from pypdf import PdfReader

from gridwise import GridError, save_puzzles
from gridwise.picture.fonts import default_fonts
from gridwise.picture.pdf import to_pdf
from gridwise.picture.png import to_image
from gridwise.picture.shapes import Line, Text
from gridwise.words import english_words, make_puzzle
from gridwise.words.puzzle.worksheet.blocks import BLACK
from gridwise.words.puzzle.worksheet.grid import Style, outline
from gridwise.words.puzzle.worksheet.headings import _HEADINGS
from gridwise.words.puzzle.worksheet.lists import Columns
from gridwise.words.puzzle.worksheet.pages import LARGE, MARGIN, PAPERS, USUAL, Sheet
from tests.words.puzzle.reference import SCRIPTS, SEA

FONTS = default_fonts()
LONG = "The quick brown fox jumps over the lazy dog again and again " * 4


def english(count):
    return random.Random(count).sample(list(english_words()), count)


CASES = {
    "tiny": lambda: make_puzzle(["cat", "dog", "pig"], 5, 5, seed=1),
    "usual": lambda: make_puzzle(SEA, seed=1, title="Sea", message="well done", shape="heart"),
    "largest": lambda: make_puzzle(english(100), 50, 50, seed=1),
    "wordy": lambda: make_puzzle(english(300), seed=1, title=LONG),
    "wide": lambda: make_puzzle([LONG[:70], "W" * 30 + "M", "x"], 4, 60, seed=1, title="W" * 300),
    "tall": lambda: make_puzzle(SEA, 50, 10, seed=1, message=LONG),
    "hindi": lambda: make_puzzle(SCRIPTS["hi"], 30, 30, seed=1, language="hi"),
    "arabic": lambda: make_puzzle(SCRIPTS["ar"], seed=1, title="مُعَلِّم " * 20, message="قمر"),
}


def boxes(page):
    """Left, top, right and bottom of each text's ink."""
    found = []
    for text in page.shapes:
        if isinstance(text, Text):
            setting = FONTS.weight(text.bold).set(text.text)
            left = setting.left(text.x, text.size, text.anchor)
            reach = np.array([0, -setting.above, setting.width, setting.below]) * text.size
            found.append(reach + [left, text.baseline] * 2)
    return np.array(found).T


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_nothing_overlaps_or_leaves_the_page(case):
    puzzle = CASES[case]()
    for paper, sizes, paged, solved in [
        ("a4", USUAL, True, False),
        ("letter", USUAL, True, True),
        ("letter", LARGE, True, False),
        ("a4", LARGE, False, True),
    ]:
        pages = Sheet(puzzle, FONTS, paper, sizes, "1 / 2", paged=paged).pages(solved=solved)
        for page in pages:
            assert not paged or page[:2] == PAPERS[paper]
            left, top, right, bottom = boxes(page)
            points = [xy for line in page.shapes if isinstance(line, Line) for xy in line.points]
            xs, ys = np.array([*points, (left.min(), top.min()), (right.max(), bottom.max())]).T
            assert min(xs.min(), ys.min()) > MARGIN - 1
            assert min(page.width - xs.max(), page.height - ys.max()) > MARGIN - 1
            meet = (left[:, None] < right) & (top[:, None] < bottom)
            assert (meet & meet.T).sum() == len(left)
        if not solved:
            texts = [text.text for page in pages for text in page.shapes if isinstance(text, Text)]
            listed = "".join(texts).replace(" ", "")
            assert all(word.replace(" ", "") in listed for word in puzzle.words)


def test_each_answer_is_ringed_where_its_letters_are():
    puzzle = make_puzzle(SEA, 14, 14, seed=1)
    sheet = Sheet(puzzle, FONTS, "a4", USUAL, "", paged=True)

    def rings(page):
        _frame, *lines = (s for s in page.shapes if isinstance(s, Line) and s.colour == BLACK)
        return [line.points for line in lines]

    assert not rings(*sheet.pages(solved=False))
    (page,) = sheet.pages(solved=True)
    letters = [text for text in page.shapes if isinstance(text, Text) and len(text.text) == 1]
    centres = np.array([(text.x, text.y) for text in letters])
    ringed = []
    for ring in rings(page):
        edges, to_centre = np.diff(ring, axis=0), centres[:, None] - ring[:-1]
        inside = (edges[:, 0] * to_centre[..., 1] - edges[:, 1] * to_centre[..., 0] > 0).all(1)
        ringed.append([divmod(index, 14) for index in np.flatnonzero(inside)])
    assert sorted(ringed) == sorted(sorted(answer.cells) for answer in puzzle.answers)


def test_large_print_is_large_or_says_why_not(tmp_path):
    (page,) = Sheet(make_puzzle(SEA, seed=1), FONTS, "a4", LARGE, "", paged=True).pages(
        solved=False
    )
    assert min(text.size for text in page.shapes if isinstance(text, Text)) >= 18
    notices = save_puzzles(make_puzzle(SEA, 30, 30), tmp_path / "a.pdf", large_print=True)
    assert "smaller grid" in notices[0]


def test_a_grid_too_large_for_paper_is_refused(tmp_path):
    with pytest.raises(GridError, match="too small to read"):
        save_puzzles(make_puzzle(SEA, 12, 120), tmp_path / "a.pdf")


def test_the_bundled_font_has_every_heading():
    letters = {letter for texts in _HEADINGS.values() for text in texts for letter in text}
    assert {FONTS.font_of(letter) for letter in letters} == {FONTS.font_of("a")}


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler's pdftoppm is not installed")
@pytest.mark.parametrize("language", SCRIPTS)
def test_a_pdf_looks_like_the_picture(language):
    """Two renderers that share only the layout agree on where every bit of ink lies."""
    words = SCRIPTS[language]
    puzzle = make_puzzle(words, seed=1, title=f"{words[-1]} (abc 12) {{nb}} ą́ น้ำ", case="lower")
    (page,) = Sheet(puzzle, FONTS, "a4", LARGE, "", paged=True).pages(solved=False)
    pdf = to_pdf([page], FONTS, "")
    shown = subprocess.run(["pdftoppm", "-r", "72", "-gray"], input=pdf, capture_output=True)
    pair = [Image.open(io.BytesIO(shown.stdout)), to_image(page, FONTS).convert("L")]
    for one, other in (pair, pair[::-1]):
        near_ink = np.asarray(other.filter(ImageFilter.MinFilter(3))) < 230
        dark = np.asarray(one) < 100
        assert dark.sum() > 2000
        assert not (dark & ~near_ink).any()


def test_a_pdf_can_be_searched(tmp_path):
    words = ["Żółw", "σκύλος", "ёжик", "ılık", "किताब", "fish (fin)"]
    save_puzzles(make_puzzle(words, seed=1, title="Week {nb}"), tmp_path / "a.pdf", paper="Letter")
    first, answers = PdfReader(tmp_path / "a.pdf").pages
    assert (first.mediabox.width, first.mediabox.height) == (612, 792)
    for text in (*words, "Week {nb}", "Name"):
        assert text in first.extract_text()
    assert "Answers" in answers.extract_text()


def test_an_svg_keeps_text_as_text_and_carries_its_font(tmp_path):
    save_puzzles(make_puzzle(["</svg>", "a&b"], seed=1, title="<b>"), tmp_path / "a.svg")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert {"</svg>", "a&b", "<b>"} <= {element.text for element in root}
    assert root.get("font-family").split(",")[0] in root[0].text
    assert root[0].text.count("@font-face") == 2  # the bold letters have glyphs of their own


def test_one_long_phrase_does_not_widen_every_column():
    puzzle = make_puzzle([*english(99), LONG[:47]], 50, 50, seed=1)
    assert len(Sheet(puzzle, FONTS, "a4", USUAL, "", paged=True).pages(solved=False)) == 1


def test_a_phrase_little_longer_than_the_words_stays_whole():
    columns = Columns(FONTS, [*["octopus"] * 30, "manta ray"], 13, 515)
    assert columns.entries[-1] == ["manta ray"]


def test_a_phrase_is_not_wrapped_to_save_one_row():
    columns = Columns(FONTS, [*["SAUCEPAN"] * 13, "CHOPPING BOARD"], 12, 349)
    assert (columns.entries[-1], columns.columns) == (["CHOPPING BOARD"], 3)


@pytest.mark.parametrize(("count", "clue"), [(3, "short"), (24, "a few words"), (70, LONG[:130])])
@pytest.mark.parametrize("listing", ["clues", "first-letters"])
def test_clues_keep_apart_and_the_answers_have_both(count, clue, listing):
    words = english(count)
    puzzle = make_puzzle(words, seed=1, clues=dict.fromkeys(words, clue), instructions=LONG)
    sheet = Sheet(puzzle, FONTS, "a4", USUAL, "", paged=True, style=Style(listing, True))
    for solved in (False, True):
        pages = sheet.pages(solved=solved)
        shown = [text.text for page in pages for text in page.shapes if isinstance(text, Text)]
        assert "".join(shown).replace(" ", "").count(clue.replace(" ", "")) >= count
        assert set(words) & set(shown) - set(LONG.split()) == (set(words) if solved else set())
        for page in pages:
            left, top, right, bottom = boxes(page)
            assert (
                min(left.min(), page.width - right.max(), page.height - bottom.max()) > MARGIN - 1
            )
            meet = (left[:, None] < right) & (top[:, None] < bottom)
            assert (meet & meet.T).sum() == len(left)


def test_a_list_is_never_moved_to_another_page_silently(tmp_path):
    for count in (20, 35, 50):
        puzzle = make_puzzle(english(count), seed=1)
        notices = save_puzzles(puzzle, tmp_path / "a.pdf", large_print=True, answers=False)
        pages = len(PdfReader(tmp_path / "a.pdf").pages)
        assert any("page of its own" in notice for notice in notices) == (pages > 1)
    assert pages > 1


def test_an_outline_follows_a_path_that_turns():
    path = [(0, 0), (30, 0), (30, 20), (50, 40)]
    along = np.vstack([np.linspace(start, end, 300) for start, end in pairwise(path)])
    distances = np.linalg.norm(np.array(outline(path, 4))[:, None] - along, axis=2).min(axis=1)
    assert distances == pytest.approx(4, abs=0.01)


@pytest.mark.parametrize("count", [3, 6, 10])
def test_a_short_list_fills_its_page(count):
    puzzle = make_puzzle(
        ["cat", "dog", "pig", "cow", "hen", "ram", "goat", "duck", "horse", "sheep"][:count], seed=1
    )
    (page,) = Sheet(puzzle, FONTS, "a4", USUAL, "", paged=True).pages(solved=False)
    letters = [text for text in page.shapes if isinstance(text, Text) and len(text.text) == 1]
    assert all(letter.bold and letter.size > 36 for letter in letters)
    assert boxes(page)[3].max() > 0.82 * page.height


@pytest.mark.parametrize("language", _HEADINGS)
def test_there_are_lines_for_the_name_and_the_date(language):
    puzzle, names = make_puzzle(["cat"], seed=1, language=language), _HEADINGS[language]
    (page,) = Sheet(puzzle, FONTS, "a4", LARGE, "", paged=True).pages(solved=False)
    name, name_line, date, date_line = page.shapes[:4]
    assert (name.text, date.text) == (names.name, names.date)
    assert all(np.ptp(line.points, axis=0)[0] > 72 for line in (name_line, date_line))
