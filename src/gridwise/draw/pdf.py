"""Renders pages of lines and text as a PDF, in which the text can be selected and searched."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import regex
from fpdf import FPDF
from fpdf.drawing import PaintedPath
from fpdf.enums import PathPaintRule

from gridwise.core.errors import GridError, quote
from gridwise.draw.fonts import FEATURES, Font, Fonts, Run
from gridwise.draw.shapes import Drawing, Line, Text
from gridwise.draw.truetype import truetype

# fpdf2 shapes the marks that scripts share (Arabic vowels, stacked accents) apart from their
# letters, which misplaces them. And a word of Hindi syllables would not be found by a search.
_TOO_HARD = regex.compile(r"\p{Script=Inherited}|^(?=.*\p{Mark})\X\X")


def to_pdf(
    pages: Sequence[Drawing],
    fonts: Fonts,
    title: str,
    progress: Callable[[float, float], object] | None = None,
) -> bytes:
    """A drawing's unit is the point."""
    pdf = FPDF(unit="pt")
    pdf.set_auto_page_break(False)
    pdf.set_margin(0)
    pdf.alias_nb_pages("")  # or "{nb}" in a title would become a number
    pdf.set_creator("gridwise")
    if title:
        pdf.set_title(title)
    pdf.c_margin = 0
    with tempfile.TemporaryDirectory() as folder:
        families = _add_fonts(pdf, pages, fonts, Path(folder))
        for number, page in enumerate(pages):
            if progress:
                progress(number, len(pages))
            pdf.add_page(format=(page.width, page.height))
            for shape in page.shapes:
                if isinstance(shape, Text):
                    _write(pdf, shape, fonts, families)
                elif isinstance(shape, Line):
                    _stroke(pdf, shape)
                else:
                    raise TypeError(f"a PDF page cannot hold a {type(shape).__name__}")
        return bytes(pdf.output())


def _add_fonts(pdf: FPDF, pages: Sequence[Drawing], fonts: Fonts, folder: Path) -> dict[Font, str]:
    """fpdf2 reads fonts only from files, and reads a subset much sooner than a whole font."""
    needed: dict[Font, str] = defaultdict(str)
    texts = (shape.text for page in pages for shape in page.shapes if isinstance(shape, Text))
    for text in dict.fromkeys(texts):
        for run in fonts.set(text).runs:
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


def _write(pdf: FPDF, text: Text, fonts: Fonts, families: dict[Font, str]) -> None:
    setting = fonts.set(text.text)
    left = setting.left(text.x, text.size, text.anchor)
    pdf.set_text_color(text.colour)
    for run in setting.runs:
        pdf.set_font(families[run.font], size=text.size)
        x = left + run.x * text.size
        if _is_one_plain_glyph(run):
            pdf.text(x, text.baseline, run.text)
        elif _TOO_HARD.search(run.text):
            _fill_outlines(pdf, run, left, text)
            _write_unseen(pdf, run, x, text)
        else:
            pdf.set_text_shaping(features=FEATURES, direction="rtl" if run.right_to_left else "ltr")
            pdf.set_xy(x, text.baseline - 0.8 * text.size)  # a cell has its baseline this far down
            pdf.cell(h=text.size, text=run.text)
            pdf.set_text_shaping(False)


def _is_one_plain_glyph(run: Run) -> bool:
    plain = run.font.shaper.get_nominal_glyph(ord(run.text[0]))
    return len(run.text) == 1 and [glyph for glyph, _, _ in run.glyphs] == [plain]


def _fill_outlines(pdf: FPDF, run: Run, left: float, text: Text) -> None:
    unit = text.size / run.font.face.upem
    with pdf.new_path(paint_rule=PathPaintRule.FILL_NONZERO) as path:
        path.style.fill_color = text.colour
        for glyph, x, y in run.glyphs:
            pen = _Pen(path, left + x * text.size, text.baseline - y * text.size, unit)
            run.font.shaper.draw_glyph_with_pen(glyph, pen)


def _write_unseen(pdf: FPDF, run: Run, x: float, text: Text) -> None:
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


def _stroke(pdf: FPDF, line: Line) -> None:
    with pdf.local_context(
        draw_color=line.colour,
        line_width=line.width,
        stroke_opacity=line.opacity,
        stroke_cap_style="round",
        stroke_join_style="round",
    ):
        pdf.polyline([*line.points, line.points[-1]])
