"""Turns any font of outlines into the plain TrueType that fpdf2 embeds correctly."""

import io
import re

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from gridwise.picture.font_files import Font

# What only a font with CFF outlines, or a variable font, has.
_DROPPED = ("CFF ", "VORG", "fvar", "gvar", "avar", "cvar", "HVAR", "VVAR", "MVAR", "STAT")


def truetype(font: Font, text: str) -> bytes:
    """A subset for this text, with an English name and the OS/2 and post tables."""
    tables = TTFont(io.BytesIO(font.subset(text)), recalcTimestamp=False)
    builder = FontBuilder(font=tables)
    if "glyf" not in tables:
        _convert_outlines(builder)
    for tag in _DROPPED:
        if tag in tables:
            del tables[tag]
    name = tables["name"].getBestFullName() if "name" in tables else None
    name = re.sub("[^A-Za-z0-9-]", "", name or "") or "Unnamed"
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "fullName": name})
    if "OS/2" not in tables:
        builder.setupOS2(fsType=0)
    builder.setupPost(keepGlyphNames=False)
    packed = io.BytesIO()
    tables.save(packed)
    return packed.getvalue()


def _convert_outlines(builder: FontBuilder) -> None:
    """From CFF's cubic curves to TrueType's quadratic ones, which wind the other way."""
    tables, glyphs = builder.font, {}
    for name, outline in tables.getGlyphSet().items():
        pen = TTGlyphPen(None)
        outline.draw(Cu2QuPen(pen, tables["head"].unitsPerEm / 2000, reverse_direction=True))
        glyphs[name] = pen.glyph()
    builder.isTTF, tables.sfntVersion = True, "\0\1\0\0"
    tables["head"].glyphDataFormat = 0
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    widths = tables["hmtx"].metrics
    for name, glyph in glyphs.items():
        widths[name] = widths[name][0], getattr(glyph, "xMin", 0)
