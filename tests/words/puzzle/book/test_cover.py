import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from gridwise import GridError, collect_notices, save_book
from gridwise.picture.fonts import Fonts
from gridwise.picture.pdf import to_pdf
from gridwise.picture.shapes import Text, Turned
from gridwise.words import make_puzzle
from gridwise.words.puzzle.book.artwork import SCHEMES
from gridwise.words.puzzle.book.cover import Cover
from gridwise.words.puzzle.book.files import Book
from gridwise.words.puzzle.book.layout import Layout
from gridwise.words.puzzle.options import BookOptions
from tests.words.puzzle.book.measuring import ZOOM, check_cover, pixels
from tests.words.puzzle.reference import SEA

FONTS = Fonts()
PETS = {"Pets": ["cat", "dog"]}
PUZZLE = make_puzzle(["cat"], 3, 3, seed=1)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cover_of(puzzles, **options):
    """Without drawing the book's pages."""
    return Cover(Layout(puzzles, BookOptions(solutions=0, **options), FONTS), None).page()


def picture(size, mode="RGB", colour="red", kind="PNG", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def test_a_cover_has_the_books_texts_and_a_seed_repeats_it():
    texts = {"title": "Sea", "subtitle": "Salty", "author": "An Author", "back_text": "One\n\nTwo"}
    for name in ("a.pdf", "b.pdf"):
        book = save_book({"Sea": SEA}, "book.pdf", cover=name, seed=1, **texts)
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert (book.pages, book.spine, book.cover_size) == (4, 0.009, (12.259, 9.25))
    shown = PdfReader("a.pdf").pages[0].extract_text()
    assert all(text in shown for text in ("SEA", "Salty", "AN AUTHOR", "One\nTwo"))
    assert "".join(map("".join, book.puzzles[0].grid)) in "".join(shown.split())


@pytest.mark.parametrize(
    ("pages", "stock", "spine", "has_text"),
    [
        (78, "cream", 0.195, False),
        (80, "cream", 0.2, True),
        (80, "white", 0.18016, False),
        (90, "white", 0.20268, True),
        (500, "white", 1.126, True),
    ],
)
def test_the_spine_follows_the_pages_and_the_paper(pages, stock, spine, has_text):
    with collect_notices() as notices:
        page = cover_of([PUZZLE] * (pages - 2), paper_stock=stock, title="Pets", author="Me")
    book = Book([], pages, (6, 9), 1, [], spine)
    assert check_cover(to_pdf([page], FONTS, ""), book) == has_text
    assert bool(notices) == (pages > 79 and not has_text)


@pytest.mark.slow
def test_each_scheme_has_its_own_colours_within_the_limit_of_ink():
    grounds = set()
    for scheme in SCHEMES:
        data = to_pdf([cover_of([PUZZLE] * 22, cover_scheme=scheme)], FONTS, "")
        check_cover(data, Book([], 24, (6, 9), 1, [], 0.054))
        grounds.add(tuple(pixels(data, 0)[300, 5]))
    assert len(grounds) == len(SCHEMES)


def test_a_grid_too_large_for_the_front_is_cropped():
    page = cover_of([make_puzzle(SEA, 50, 50, seed=1)])
    cards = [shape.shapes for shape in page.shapes if isinstance(shape, Turned)]
    letters = [shape for shape in cards[0] if isinstance(shape, Text)]
    assert 400 < len(letters) < 2500
    assert min(letter.size for letter in letters) >= 7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("image", "space"),
    [
        (lambda: picture((1238, 1875), "RGBA", (255, 0, 0, 255)), "/DeviceRGB"),
        (lambda: picture((1300, 1900), "CMYK", (0, 255, 255, 0), "JPEG"), "/DeviceCMYK"),
    ],
)
def test_a_picture_fills_the_front_at_300_dpi(image, space):
    save_book(PETS, "book.pdf", cover="cover.pdf", cover_image=image(), trim="4x6")
    (embedded,) = PdfReader("cover.pdf").pages[0]["/Resources"]["/XObject"].values()
    assert embedded["/Width"] >= 300 * 4.125
    assert embedded["/Width"] / embedded["/Height"] == pytest.approx(4.125 / 6.25, abs=0.001)
    assert (embedded["/ColorSpace"], "/SMask" in embedded) == (space, False)
    shown = pixels(Path("cover.pdf").read_bytes(), 0)
    fold = round(4.14 * 72 * ZOOM)
    corners = shown[[1, 1, -2, -2], [fold + 1, -2, fold + 1, -2]]
    assert np.allclose(corners, (245, 15, 20), atol=25)
    assert shown[1, fold - 4, 0] < 60


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cover_image": picture((1800, 2700), "1", 0)}, "291 dpi.*at least 1838x2775"),
        ({"cover_image": b"words"}, "must be a PNG"),
        ({"cover_image": picture((50, 50))[:60]}, "cut off"),
        ({"cover_image": 3}, "must be a path or bytes"),
        ({"cover_image": b"", "cover": None}, "cover_image needs cover"),
        ({"back_text": "Hello", "cover": None}, "back_text needs cover"),
        ({"back_text": "line\n" * 100}, "too long for the back"),
        ({"back_text": "x" * 2001}, "limit of 2000"),
        ({"back_text": 3}, "must be a string"),
        ({"paper_stock": "blue"}, "white or cream"),
        ({"cover_scheme": "plaid"}, "ocean, forest"),
        ({"cover": "cover.png"}, r"must end in \.pdf"),
        ({"cover": "./Book.pdf"}, "another file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_writes_nothing(options, cause):
    with pytest.raises(GridError, match=cause):
        save_book(PETS, "book.pdf", **{"cover": "cover.pdf"} | options)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("names", [("old.pdf", "none/new.pdf"), ("none/new.pdf", "old.pdf")])
def test_if_one_file_cannot_be_written_the_other_is_kept(names):
    Path("old.pdf").write_text("old")
    with pytest.raises(FileNotFoundError):
        save_book(PETS, names[0], cover=names[1])
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("old.pdf", "old")]


def test_neither_file_replaces_the_picture():
    Path("art.pdf").write_bytes(data := picture((1838, 2775), "1", 0))
    for pages, cover in (("art.pdf", "cover.pdf"), ("book.pdf", "art.pdf")):
        with pytest.raises(GridError, match="also an input"):
            save_book(PETS, pages, cover=cover, cover_image="art.pdf")
    assert Path("art.pdf").read_bytes() == data
