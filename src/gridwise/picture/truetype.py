"""Makes the fonts that a PDF embeds, with one glyph for each cluster of shaped text.

A cluster is a letter with its marks, a ligature or a Hindi syllable. As one glyph it looks as
HarfBuzz shaped it, and a PDF can say what text it stands for, so nothing invisible is needed.
"""

import io
import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from gridwise.picture.font_files import Font
from gridwise.picture.fonts import Run

_UNDATED = timestampSinceEpoch(0)
FIRST_CODE = 0xF0000
"""The character of a font's first cluster. It begins a plane for private use."""


class Cluster(NamedTuple):
    """Lengths are in the font's units."""

    text: str
    glyphs: tuple[tuple[int, int, int], ...]
    """Each glyph's number and place."""
    advance: int


def clusters_of(run: Run) -> list[Cluster]:
    """From left to right."""
    buffer = run.font.shape(run.text, run.right_to_left)
    starts = sorted({glyph.cluster for glyph in buffer.glyph_infos})
    texts = {start: run.text[start:end] for start, end in pairwise([*starts, len(run.text)])}
    shaped = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    clusters = []
    for start, group in groupby(shaped, lambda pair: pair[0].cluster):
        glyphs, x = [], 0
        for glyph, place in group:
            glyphs.append((glyph.codepoint, x + place.x_offset, place.y_offset))
            x += place.x_advance
        text = texts[start]
        if run.right_to_left:
            # Readers disagree on the order within one glyph, so each further character has its own.
            clusters += [Cluster(char, (), 0) for char in text[:0:-1]]
            text = text[0]
        clusters.append(Cluster(text, tuple(glyphs), max(x, 0)))
    return clusters


def truetype(font: Font, clusters: Sequence[Cluster]) -> bytes:
    """Plain TrueType, whatever `font` is. Its characters from `FIRST_CODE` on are the clusters."""
    em, names = font.face.upem, [f"cluster{number}" for number in range(len(clusters))]
    glyphs, metrics = {}, {}
    for name, cluster in zip([".notdef", *names], [Cluster("", (), 0), *clusters], strict=True):
        pen = TTGlyphPen(None)
        for glyph, x, y in cluster.glyphs:
            moved = TransformPen(Cu2QuPen(pen, em / 2000), (1, 0, 0, 1, x, y))
            font.shaper.draw_glyph_with_pen(glyph, moved)
        glyphs[name] = pen.glyph()
        glyphs[name].recalcBounds(None)
        metrics[name] = cluster.advance, glyphs[name].xMin
    builder = FontBuilder(em)
    builder.updateHead(created=_UNDATED, modified=_UNDATED)  # so that a seed repeats the file
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict(enumerate(names, FIRST_CODE)))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=round(0.9 * em), descent=round(-0.2 * em))
    builder.setupNameTable(dict.fromkeys(("familyName", "fullName"), _name(font)))
    builder.setupOS2(fsType=0, sCapHeight=round(0.7 * em))
    builder.setupPost(keepGlyphNames=False)
    packed = io.BytesIO()
    builder.save(packed)
    return packed.getvalue()


def _name(font: Font) -> str:
    kinds = hb.OTNameIdPredefined
    name = font.face.get_name(kinds.FULL_NAME) or font.face.get_name(kinds.FONT_FAMILY) or ""
    return re.sub("[^A-Za-z0-9-]", "", name) or "Unnamed"
