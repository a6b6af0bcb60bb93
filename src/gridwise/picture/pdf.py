"""Renders pages of lines and text as a PDF, in which the text can be selected and searched."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import cast

import regex
from fpdf import FPDF
from fpdf.drawing import PaintedPath
from fpdf.drawing_primitives import DeviceGray, DeviceRGB
from fpdf.enums import PathPaintRule

from gridwise.core.errors import GridError, quote
from gridwise.core.types import Progress
from gridwise.picture.font_files import FEATURES, Font
from gridwise.picture.fonts import Fonts, Run
from gridwise.picture.shapes import Drawing, Line, Page, Shape, Text
from gridwise.picture.truetype import truetype

# fpdf2 shapes the marks that scripts share (Arabic vowels, stacked accents) apart from their
# letters, which misplaces them. And a word of Hindi syllables would not be found by a search.
_NEEDS_OUTLINES = regex.compile(r"\p{Script=Inherited}|^(?=.*\p{Mark})\X\X")


def to_pdf(
    pages: Sequence[Drawing | Page],
    fonts: Fonts,
    title: str,
    progress: Progress | None = None,
    *,
    author: str = "",
) -> bytes:
    """The pages as a PDF, with the fonts embedded. A drawing's unit is the point."""
    pdf = FPDF(unit="pt")
    pdf.set_auto_page_break(False)
    pdf.set_margin(0)
    pdf.alias_nb_pages("")  # or "{nb}" in a title would become a number
    pdf.set_creator("gridwise")
    if title:
        pdf.set_title(title)
    if author:
        pdf.set_author(author)
    pdf.c_margin = 0
    pdf.set_creation_date(datetime.fromtimestamp(0, UTC))  # so that a seed repeats the file
    lines = (shape for page in pages for shape in page.shapes if isinstance(shape, Line))
    pdf.allow_images_transparency = any(line.opacity < 1 for line in lines)
    with tempfile.TemporaryDirectory() as folder:
        families = _add_fonts(pdf, pages, fonts, Path(folder))
        for number, page in enumerate(pages, 1):
            pdf.add_page(format=(page.width, page.height))
            with pdf.local_context(stroke_cap_style="round", stroke_join_style="round"):
                for pen, group in groupby(page.shapes, _pen):
                    if pen:
                        _stroke(pdf, cast("list[Line]", list(group)))
                    else:
                        _write_all(pdf, cast("list[Text]", list(group)), fonts, families)
            if progress:
                progress(number, len(pages))
        return bytes(pdf.output())


def _pen(shape: Shape) -> tuple[float, str, float] | None:
    """Shapes with one pen are drawn together, since fpdf2 is slow to change its settings."""
    if not isinstance(shape, Line | Text):
        raise TypeError(f"a PDF page cannot hold a {type(shape).__name__}")
    return shape[1:] if isinstance(shape, Line) else None


@cache
def _ink(colour: str) -> DeviceGray | DeviceRGB:
    """A grey is written as such, so that a press prints it with black ink alone."""
    red, green, blue = (level / 255 for level in bytes.fromhex(colour[1:]))
    return DeviceGray(red) if red == green == blue else DeviceRGB(red, green, blue)


def _add_fonts(
    pdf: FPDF, pages: Sequence[Drawing | Page], fonts: Fonts, folder: Path
) -> dict[Font, str]:
    """fpdf2 reads fonts only from files, and reads a subset much sooner than a whole font."""
    needed: dict[Font, str] = defaultdict(str)
    texts = (shape for page in pages for shape in page.shapes if isinstance(shape, Text))
    for text, bold in dict.fromkeys((shape.text, shape.bold) for shape in texts):
        for run in fonts.weight(bold).set(text).runs:
            needed[run.font] += run.text
    families = {font: f"font{number}" for number, font in enumerate(needed)}
    for font, family in families.items():
        path = folder / f"{family}.ttf"
        try:
            path.write_bytes(truetype(font, needed[font]))
            pdf.add_font(family, fname=path)
        except OSError:
            raise
        except Exception as error:  # fontTools raises many kinds for a damaged table
            raise GridError(f"the font of {quote(needed[font])} is damaged: {error!r}") from None
    return families


def _write_all(pdf: FPDF, texts: list[Text], fonts: Fonts, families: dict[Font, str]) -> None:
    colour, face = None, None
    for text in texts:
        setting = fonts.weight(text.bold).set(text.text)
        left = setting.left(text.x, text.size, text.anchor)
        if colour != text.colour:
            colour = text.colour
            pdf.set_fill_color(_ink(colour))
            pdf.set_text_color(_ink(colour))
        for run in setting.runs:
            if face != (run.font, text.size):
                face = run.font, text.size
                pdf.set_font(families[run.font], size=text.size)
            _write(pdf, run, left, text)


def _write(pdf: FPDF, run: Run, left: float, text: Text) -> None:
    x = left + run.x * text.size
    if run.is_plain:
        pdf.text(x, text.baseline, run.text)
    elif _NEEDS_OUTLINES.search(run.text):
        _fill_outlines(pdf, run, left, text)
        _write_invisible(pdf, run, x, text)
    else:
        pdf.set_text_shaping(features=FEATURES, direction="rtl" if run.right_to_left else "ltr")
        pdf.set_xy(x, text.baseline - 0.8 * text.size)  # a cell has its baseline this far down
        pdf.cell(h=text.size, text=run.text)
        pdf.set_text_shaping(False)


def _fill_outlines(pdf: FPDF, run: Run, left: float, text: Text) -> None:
    unit = text.size / run.font.face.upem
    with pdf.new_path(paint_rule=PathPaintRule.FILL_NONZERO) as path:
        path.style.fill_color = _ink(text.colour)
        for glyph, x, y in run.glyphs:
            pen = _Pen(path, left + x * text.size, text.baseline - y * text.size, unit)
            run.font.shaper.draw_glyph_with_pen(glyph, pen)


def _write_invisible(pdf: FPDF, run: Run, x: float, text: Text) -> None:
    """Invisible letters over the outlines, so that they can be selected and searched for."""
    stretch = 100 * run.width * text.size / (pdf.get_string_width(run.text) or 1)
    with pdf.local_context(text_mode="INVISIBLE", font_stretching=max(stretch, 1)):
        pdf.text(x, text.baseline, run.text[::-1] if run.right_to_left else run.text)


class _Pen:
    """Takes HarfBuzz's strokes to a path of fpdf2."""

    def __init__(self, path: PaintedPath, left: float, baseline: float, unit: float) -> None:
        def placing(stroke: Callable[..., object]) -> Callable[..., object]:
            return lambda *points: stroke(
                *(value for x, y in points for value in (left + x * unit, baseline - y * unit))
            )

        self.moveTo, self.lineTo = placing(path.move_to), placing(path.line_to)
        self.qCurveTo, self.curveTo = placing(path.quadratic_curve_to), placing(path.curve_to)
        self.closePath = path.close


def _stroke(pdf: FPDF, lines: list[Line]) -> None:
    _, width, colour, opacity = lines[0]
    with pdf.local_context(stroke_opacity=opacity) if opacity < 1 else nullcontext():
        pdf.set_draw_color(_ink(colour))
        pdf.set_line_width(width)
        for line in lines:
            pdf.polyline([*line.points, line.points[-1]])
