import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from gridwise import GridError, save_puzzles
from gridwise.draw import fonts
from gridwise.draw.fonts import Fonts
from gridwise.draw.png import to_image
from gridwise.draw.shapes import Drawing, Text
from gridwise.words import make_puzzle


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
