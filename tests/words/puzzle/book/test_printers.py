"""The rules of KDP and IngramSpark, measured in the PDF."""

import io
import random
from datetime import UTC, datetime, timedelta

import pypdfium2
import pytest
from pypdf import PdfReader

from gridwise import GridError, save_book, save_puzzles
from gridwise.words import english_words, make_puzzle
from gridwise.words.puzzle.book.trims import check_trim, printer_notices
from tests.words.puzzle.book.measuring import check_cover, check_interior
from tests.words.puzzle.reference import SCRIPTS, SEA, check

LONG = "The quick brown fox jumps over the lazy dog again and again " * 5
CLUES = {"cat": "It purrs", "dog": "It barks", "guinea pig": LONG[:70]}
TEXTS = {"title": "Jiffy", "subtitle": LONG[:50], "author": "An Author", "contents": True}


def measure(lists, *, right_to_left=False, **options):
    pages, cover = io.BytesIO(), io.BytesIO()
    book = save_book(lists, pages, cover=cover, seed=1, **TEXTS | options)
    check_interior(pages.getvalue(), book, large_print=options.get("large_print"))
    check_cover(cover.getvalue(), book, right_to_left=right_to_left)
    return book


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rows": 20, "cols": 20},
        slow({"large_print": True, "instructions": LONG[:60]}),
        slow({"trim": "4x6", "title": LONG[:299], "subtitle": LONG[:299], "author": LONG[:299]}),
        slow({"rows": 30, "cols": 30, "trim": "7x10"}),
        slow({"grid_lines": True, "shape": "heart", "trim": "A5"}),
        slow({"winding": True, "message": "well done", "trim": "5x8"}),
        slow({"listing": "first-letters", "case": "lower", "trim": "8.25x6"}),
        slow({"large_print": True, "trim": "8.5x11", "solutions": 2}),
        slow({"listing": "none", "trim": "A4", "solutions": 1}),
    ],
)
def test_a_book_keeps_the_rules(options):
    measure({"Sea": SEA, LONG[:45]: CLUES}, **options)


@pytest.mark.slow
@pytest.mark.parametrize("language", [code if code == "hi" else slow(code) for code in SCRIPTS])
def test_so_does_one_in_any_script(language):
    words = SCRIPTS[language]
    options = {"title": words[0], "author": words[1], "right_to_left": language in ("ar", "he")}
    measure({words[2]: words}, language=language, rows=14, cols=14, **options)
    measure({words[2]: words}, language=language, large_print=True, **options)


@pytest.mark.slow
def test_lists_of_twenty_words_fit_in_large_print():
    words = [word for word in english_words() if 7 <= len(word) <= 15]
    lists = {f"Theme {seed}": random.Random(seed).sample(words, 20) for seed in range(4)}
    lists["Phrases"] = [*lists["Theme 0"][:18], "Great Barrier Reef", "counterproductive"]
    book = measure(lists, large_print=True, contents=False)
    assert [puzzle.words for puzzle in book.puzzles] == list(lists.values())
    assert any(len(puzzle.grid) < len(puzzle.grid[0]) for puzzle in book.puzzles)
    for puzzle in book.puzzles:
        check(puzzle)


def test_a_size_that_was_asked_for_is_not_changed_to_fit():
    words = random.Random(1).sample([word for word in english_words() if len(word) == 13], 20)
    with pytest.raises(GridError, match="17x17 grid and its 20 words are too much"):
        save_book({"Long": words}, io.BytesIO(), large_print=True, rows=17, cols=17, seed=1)


@pytest.mark.parametrize(
    ("trim", "pages", "stock", "notice"),
    [
        *((trim, 24, "white", None) for trim in ("6x9", "152x229mm", "A4", "A5", "letter", "4x6")),
        ("B5", 24, "white", "IngramSpark offers no trim of 6.93x9.84 inches, though KDP"),
        ("9x12", 24, "white", "neither KDP nor IngramSpark offers a trim of 9x12"),
        ("4x4", 24, "white", "the nearest that both offer is 4x6"),
        ("6x9", 22, "white", "at least 24"),
        ("6x9", 828, "white", None),
        ("6x9", 778, "cream", "at most 776"),
        ("8.5x11", 592, "white", "at most 590"),
    ],
)
def test_what_a_printer_would_refuse_gets_a_notice(trim, pages, stock, notice):
    notices = printer_notices(check_trim(trim), pages, stock)
    assert [notice in text for text in notices] == ([True] if notice else [])


@pytest.mark.slow
@pytest.mark.parametrize("word", ["क्षत्रिय", "किताब", "سلام", "مُعَلم", "שָלוֹם", "ą́ę"])
def test_shaped_text_can_be_copied(word):
    file = io.BytesIO()
    save_puzzles(make_puzzle([word], seed=1), file, answers=False)
    assert word in PdfReader(file).pages[0].extract_text()
    assert word in pypdfium2.PdfDocument(file.getvalue())[0].get_textpage().get_text_range()


@pytest.mark.slow
def test_a_pdf_has_the_true_date_unless_it_is_to_be_repeated(monkeypatch):
    def dates(seed):
        sheet, pages, cover = files = [io.BytesIO() for _ in range(3)]
        save_puzzles(make_puzzle(["cat"], seed=seed), sheet)
        save_book({"Pets": ["cat"]}, pages, cover=cover, seed=seed)
        return [PdfReader(file).metadata.creation_date for file in files]

    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    assert all(abs(date - datetime.now(UTC)) < timedelta(hours=1) for date in dates(None))
    assert dates(1) == [None] * 3
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    assert dates(1) == [datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC)] * 3
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "yesterday")
    with pytest.raises(GridError, match="SOURCE_DATE_EPOCH must be the seconds"):
        dates(1)
