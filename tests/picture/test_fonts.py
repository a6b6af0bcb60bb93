import io
import shutil
import subprocess
import tempfile

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from PIL import Image
from pypdf import PdfReader

from gridwise import GridError, save_book, save_puzzles
from gridwise.picture import fonts
from gridwise.picture.fonts import Fonts
from gridwise.picture.pdf import to_pdf
from gridwise.picture.png import to_image
from gridwise.picture.shapes import Drawing, Text
from gridwise.words import make_puzzle
from gridwise.words.puzzle.spelling import Spelling


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    """The fonts of a machine that has none, until a test adds some."""
    paths = []
    monkeypatch.setattr(fonts, "installed_files", lambda: paths)
    return paths


@pytest.fixture
def squares(tmp_path):
    """A font that draws a few Chinese letters as full squares."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (800, 800), (800, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "square"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, "熊猫老虎"), "square"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "square"], (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(tmp_path / "squares.ttf")
    return tmp_path / "squares.ttf"


def glyphs(text):
    return [glyph for run in Fonts().set(text).runs for glyph, _, _ in run.glyphs]


def ink(text, fonts):
    image = to_image(Drawing(100, 100, [Text(50, 50, text, 50, "#000000")]), fonts)
    return (np.asarray(image.convert("L")) < 128).sum()


def test_letters_join_and_reorder():
    assert set(glyphs("ببب")).isdisjoint(glyphs("ب"))
    assert glyphs("אב") == glyphs("ב") + glyphs("א")
    assert glyphs("कि")[1:] == glyphs("क")
    assert glyphs("a कि")[2:] == glyphs("कि")


def test_mixed_directions():
    runs = Fonts().set("כיתה 12 abc").runs
    assert [run.text.strip() for run in runs if run.text.strip()] == ["abc", "12", "כיתה"]


def test_a_missing_letter_is_named(tmp_path):
    with pytest.raises(GridError, match=r"'猫' \(U\+732B\)"):
        ink("猫", Fonts())
    puzzle = make_puzzle(["熊猫", "老虎"], seed=1)
    for kind in ("pdf", "png", "svg"):
        with pytest.raises(GridError, match=r"U\+718A.*font="):
            save_puzzles(puzzle, tmp_path / f"sheet.{kind}")
    with pytest.raises(GridError, match=r"^puzzle 1: .*U\+7.*font="):
        save_book(puzzle, tmp_path / "book.pdf")
    assert not list(tmp_path.iterdir())
    save_puzzles(puzzle, tmp_path / "sheet.html")  # a browser has fonts of its own
    assert "猫" in (tmp_path / "sheet.html").read_text("utf-8")


def test_the_users_font_or_an_installed_one_stands_in(installed, squares, tmp_path):
    assert ink("猫", Fonts(squares)) == pytest.approx(40 * 40, rel=0.06)
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    installed += [tmp_path / "broken.ttf", tmp_path / "gone.ttf", squares]
    assert ink("猫", Fonts()) == pytest.approx(40 * 40, rel=0.06)
    save_puzzles(make_puzzle(["熊猫", "老虎"], seed=1), tmp_path / "sheet.pdf")
    assert b"Squares" in (tmp_path / "sheet.pdf").read_bytes()


@pytest.mark.parametrize("kept", [0, 10, 300])
def test_a_file_that_is_no_font(squares, kept):
    squares.write_bytes(squares.read_bytes()[:kept])
    with pytest.raises(GridError, match="expected a font"):
        Fonts(squares)


def altered(path, change):
    font = TTFont(io.BytesIO(path.read_bytes()))
    change(font)
    font.save(path)
    return path


def with_cff_outlines(font):
    pen = T2CharStringPen(1000, None)
    font.getGlyphSet()["square"].draw(pen)
    outlines = {".notdef": T2CharStringPen(1000, None), "square": pen}
    del font["glyf"], font["loca"]
    builder = FontBuilder(font=font)
    builder.isTTF = False
    builder.setupCFF("Squares", {}, {name: p.getCharString() for name, p in outlines.items()}, {})
    builder.setupMaxp()


def named_in_chinese(font):
    font["name"].names = []
    font["name"].setName("方块", 1, 3, 1, 0x804)


@pytest.mark.parametrize(
    "change",
    [
        with_cff_outlines,
        named_in_chinese,
        *(lambda font, tag=tag: font.__delitem__(tag) for tag in ("name", "OS/2", "post")),
    ],
)
def test_an_unusual_font_is_embedded_as_plain_truetype(squares, change):
    page = Drawing(200, 100, [Text(100, 50, "熊猫", 50, "#000000")])
    pdf = to_pdf([page], Fonts(altered(squares, change)), "")
    (read,) = PdfReader(io.BytesIO(pdf)).pages
    assert read.extract_text().strip() == "熊猫"
    (font,) = read["/Resources"]["/Font"].values()
    descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
    assert "glyf" in TTFont(io.BytesIO(descriptor["/FontFile2"].get_data()))
    if shutil.which("pdftoppm"):
        shown = subprocess.run(["pdftoppm", "-r", "72", "-gray"], input=pdf, capture_output=True)
        dark = np.asarray(Image.open(io.BytesIO(shown.stdout))) < 128
        assert (dark.sum(), shown.stderr) == (pytest.approx(2 * 40 * 40, rel=0.06), b"")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "allowed"), [(0x2, False), (0x100, False), (0x200, False), (0x4, True), (0xA, True)]
)
def test_a_font_that_forbids_embedding_is_not_embedded(squares, installed, flags, allowed):
    altered(squares, lambda font: setattr(font["OS/2"], "fsType", flags))
    installed.append(squares)
    assert (Fonts().font_of("猫") is not None) == allowed
    puzzle = make_puzzle(["熊猫", "老虎"], seed=1)
    save_puzzles(puzzle, squares.with_suffix(".png"), font=squares)
    for kind in () if allowed else (".pdf", ".svg", ".html"):
        with pytest.raises(GridError, match="does not allow it to be embedded"):
            save_puzzles(puzzle, squares.with_suffix(kind), font=squares)


def test_no_letter_is_given_a_capital_that_the_fonts_lack():
    bundled, capitals = Fonts(), Spelling("upper", None)
    small = [letter for letter in map(chr, range(0x10000)) if letter.upper() != letter]
    for letter in filter(bundled.font_of, small):
        assert all(map(bundled.font_of, capitals.word(letter))), letter
    assert make_puzzle(["კატა", "Dog"]).answers[0].word == "კატა"
    assert glyphs("კატა".upper()) == glyphs("კატა")


def test_a_pdf_that_is_interrupted_says_so_and_leaves_no_font_behind(monkeypatch, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    page = Drawing(200, 100, [Text(100, 50, "A", 50, "#000000")])
    with pytest.raises(KeyboardInterrupt):
        to_pdf([page], Fonts(), "", interrupt)
    assert not list(tmp_path.iterdir())
