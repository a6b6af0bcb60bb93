"""Renders pages as a PDF, in which the text can be selected and searched."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from fpdf import FPDF
from fpdf.drawing_primitives import DeviceCMYK, DeviceGray, DeviceRGB
from fpdf.fonts import TTFFont
from fpdf.output import OutputProducer, PDFInfo

from gridwise.core.errors import GridError, quote
from gridwise.core.types import Progress
from gridwise.picture.font_files import Font
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Drawing, Line, Page, Photo, Polygon, Text, Turned
from gridwise.picture.truetype import FIRST_CODE, Cluster, clusters_of, truetype


def creation_date(*, repeatable: bool) -> datetime | None:
    """What SOURCE_DATE_EPOCH says; or else now, unless the same bytes are to be written again."""
    if not (seconds := os.environ.get("SOURCE_DATE_EPOCH")):
        return None if repeatable else datetime.now(UTC)
    try:
        return datetime.fromtimestamp(int(seconds), UTC)
    except (ValueError, OverflowError, OSError):
        raise GridError(
            f"SOURCE_DATE_EPOCH must be the seconds since 1970, not {quote(seconds)}"
        ) from None


def to_pdf(
    pages: Sequence[Drawing | Page],
    fonts: Fonts,
    title: str,
    progress: Progress | None = None,
    *,
    author: str = "",
    date: datetime | None = None,
) -> bytes:
    """The pages as a PDF, with the fonts embedded. A drawing's unit is the point."""
    pdf = FPDF(unit="pt")
    pdf.set_auto_page_break(False)
    pdf.set_line_width(1)  # each page begins with this, and the default is too thin for a press
    pdf.set_creator("gridwise")
    if title:
        pdf.set_title(title)
    if author:
        pdf.set_author(author)
    pdf.set_creation_date(date or datetime.fromtimestamp(0, UTC))  # the file's ID depends on it
    shapes = [shape for page in pages for shape in _flattened(page.shapes)]
    pdf.allow_images_transparency = any(isinstance(s, Line) and s.opacity < 1 for s in shapes)
    with _folder_for_fonts(pdf) as folder:
        writer = _Writer(pdf, fonts, [s for s in shapes if isinstance(s, Text)], folder)
        for number, page in enumerate(pages, 1):
            pdf.add_page(format=(page.width, page.height))
            with pdf.local_context(stroke_cap_style="round", stroke_join_style="round"):
                _draw(pdf, page.shapes, writer)
            if progress:
                progress(number, len(pages))
        writer.name_glyphs()
        return bytes(pdf.output(output_producer_class=OutputProducer if date else _Undated))


@contextmanager
def _folder_for_fonts(pdf: FPDF) -> Iterator[Path]:
    """fpdf2 reads fonts only from files, and holds them open until it has written the PDF.

    Windows cannot delete an open file, and that error must not hide the one that ended the work.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            yield Path(folder)
        finally:
            for font in pdf.fonts.values():
                cast("TTFFont", font).close()


class _Undated(OutputProducer):
    """fpdf2 has no setting that leaves the date out."""

    def _add_info(self) -> PDFInfo:
        info = super()._add_info()
        del info.creation_date
        return info


def _flattened(shapes: Sequence[object]) -> Iterator[object]:
    for shape in shapes:
        yield from shape.shapes if isinstance(shape, Turned) else [shape]


def _draw(pdf: FPDF, shapes: Sequence[object], writer: "_Writer") -> None:
    for _, group in groupby(shapes, _pen):
        match alike := list(group):
            case [Line(), *_]:
                _stroke(pdf, cast("list[Line]", alike))
            case [Text(), *_]:
                writer.write(cast("list[Text]", alike))
            case [Polygon(points, fill)]:
                pdf.set_fill_color(_ink(fill))
                pdf.polygon(points, style="F")
            case [Photo(x, y, width, height, data)]:
                pdf.image(data, x, y, width, height)
            case [Turned(x, y, degrees, inner)]:
                with pdf.rotation(degrees, x, y):
                    _draw(pdf, inner, writer)
            case _:
                raise TypeError(f"a PDF page cannot hold a {type(alike[0]).__name__}")


def _pen(shape: object) -> object:
    """Lines with one pen are drawn together, as are texts: fpdf2 is slow to change its settings."""
    return shape[1:] if isinstance(shape, Line) else Text if isinstance(shape, Text) else object()


@cache
def _ink(colour: str) -> DeviceGray | DeviceRGB | DeviceCMYK:
    """A grey is written as such, so that a press prints it with black ink alone."""
    if colour.startswith("cmyk "):
        return DeviceCMYK(*(int(percent) / 100 for percent in colour.split()[1:]))
    red, green, blue = (level / 255 for level in bytes.fromhex(colour[1:]))
    return DeviceGray(red) if red == green == blue else DeviceRGB(red, green, blue)


def _stroke(pdf: FPDF, lines: list[Line]) -> None:
    _, width, colour, opacity = lines[0]
    with pdf.local_context(stroke_opacity=opacity) if opacity < 1 else nullcontext():
        pdf.set_draw_color(_ink(colour))
        pdf.set_line_width(width)
        for line in lines:
            pdf.polyline([*line.points, line.points[-1]])


class _Writer:
    """Embeds fonts for some texts, and writes those texts in them."""

    def __init__(self, pdf: FPDF, fonts: Fonts, texts: Sequence[Text], folder: Path) -> None:
        self.pdf, self.fonts = pdf, fonts
        self.codes: dict[Font, dict[Cluster, int]] = defaultdict(dict)
        self.encoded: dict[tuple[Font, str, bool], str] = {}
        for text, bold in dict.fromkeys((shape.text, shape.bold) for shape in texts):
            for run in fonts.weight(bold).set(text).runs:
                codes = self.codes[run.font]
                self.encoded[run[:3]] = "".join(
                    chr(codes.setdefault(cluster, FIRST_CODE + len(codes)))
                    for cluster in clusters_of(run)
                )
        self.families = {font: f"font{number}" for number, font in enumerate(self.codes)}
        for font, family in self.families.items():
            path = folder / f"{family}.ttf"
            try:
                path.write_bytes(truetype(font, list(self.codes[font])))
                pdf.add_font(family, fname=path)
            except OSError:
                raise
            except Exception as error:  # fontTools raises many kinds for a damaged outline
                letters = "".join(cluster.text for cluster in self.codes[font])
                raise GridError(f"the font of {quote(letters)} is damaged: {error!r}") from None

    def write(self, texts: list[Text]) -> None:
        colour, face = None, None
        for text in texts:
            setting = self.fonts.weight(text.bold).set(text.text)
            left = setting.left(text.x, text.size, text.anchor)
            if colour != text.colour:
                colour = text.colour
                self.pdf.set_fill_color(_ink(colour))
                self.pdf.set_text_color(_ink(colour))
            for run in setting.runs:
                if face != (run.font, text.size):
                    face = run.font, text.size
                    self.pdf.set_font(self.families[run.font], size=text.size)
                self.pdf.text(left + run.x * text.size, text.baseline, self.encoded[run[:3]])

    def name_glyphs(self) -> None:
        """Give each glyph its cluster's text, which fpdf2 writes into the font's ToUnicode map."""
        for font, family in self.families.items():
            texts = {(code,): cluster.text for cluster, code in self.codes[font].items()}
            for glyph, _ in cast("TTFFont", self.pdf.fonts[family]).subset.items():
                if glyph and isinstance(glyph.unicode, tuple) and glyph.unicode in texts:
                    glyph.unicode = tuple(map(ord, texts[glyph.unicode]))
