"""Finds a font for every letter, and shapes a line of text with HarfBuzz for any renderer."""

import base64
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

import uharfbuzz as hb

from gridwise.core.errors import GridError, quote
from gridwise.core.text import letters
from gridwise.core.types import FilePath
from gridwise.picture.font_files import Font, bundled, installed_files, plainest_first, users_font
from gridwise.picture.shapes import starts_from_right

# FiraGO has Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari, Georgian and Thai; Noto adds rarer
# letters and symbols. They come with the package pymupdf-fonts.
_BUNDLED = ("figo", "notos", "symbol2", "symbol1", "math")
_BOLD = "figbo"


class MissingLetter(GridError):
    """No font has a letter that is to be drawn."""


class Run(NamedTuple):
    """Text in one font and one direction. Lengths are in ems, from the left of the line."""

    font: Font
    text: str
    right_to_left: bool
    x: float
    width: float
    glyphs: list[tuple[int, float, float]]
    """Each glyph's number and place; y points up."""


class ShapedText(NamedTuple):
    """A line of text, ready to draw: its runs from left to right, and its size in ems."""

    runs: list[Run]
    width: float
    above: float
    below: float
    """How far the ink reaches from the baseline."""

    def left(self, x: float, size: float, anchor: str) -> float:
        return x - self.width * size * {"start": 0, "middle": 0.5, "end": 1}[anchor]


class Fonts:
    """The user's font if there is one, then the bundled ones, then any that is installed.

    Unless `embedded` is false, as for a PNG, only fonts that allow embedding are used.
    """

    def __init__(
        self,
        source: FilePath | bytes | None = None,
        *,
        embedded: bool = True,
        first: str = _BUNDLED[0],
    ) -> None:
        self._embedded, self._has_own = embedded, source is not None
        own = [] if source is None else [users_font(source, embedded)]
        self._in_use = [*own, bundled(first)]
        self.font_of = cache(self._font_of)
        self.set = cache(self._set)

    def weight(self, bold: bool) -> "Fonts":
        """The fonts for bold or plain text. The user's font has only one weight."""
        return self._bold if bold and not self._has_own else self

    @cached_property
    def _bold(self) -> "Fonts":
        return Fonts(embedded=self._embedded, first=_BOLD)

    def _font_of(self, letter: str) -> Font | None:
        font = next((font for font in self._candidates() if font.has(letter)), None)
        if font is not None and font not in self._in_use:
            self._in_use.append(font)  # so that one script stays in one font
        return font

    def _candidates(self) -> Iterator[Font]:
        yield from self._in_use
        yield from map(bundled, _BUNDLED[1:])
        yield from self._installed

    @cached_property
    def _installed(self) -> list[Font]:
        fonts = []
        for path in sorted(installed_files(), key=plainest_first):
            try:
                fonts.append(Font(hb.Blob.from_file_path(path)))
            except (hb.HarfBuzzError, UnicodeError):
                continue
        fonts = [font for font in fonts if font.has_outlines]
        return [font for font in fonts if font.allows_embedding or not self._embedded]

    def _set(self, text: str) -> ShapedText:
        runs, x, above, below = [], 0.0, 0.0, 0.0
        for font, piece, right_to_left in self._pieces(text):
            em, buffer = font.face.upem, font.shape(piece, right_to_left)
            start, glyphs = x, []
            for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                glyphs.append((glyph.codepoint, x + place.x_offset / em, place.y_offset / em))
                x += place.x_advance / em
                if ink := font.shaper.get_glyph_extents(glyph.codepoint):
                    top = place.y_offset + ink.y_bearing
                    above, below = max(above, top / em), max(below, -(top + ink.height) / em)
            runs.append(Run(font, piece, right_to_left, start, x - start, glyphs))
        return ShapedText(runs, x, above, below)

    def _pieces(self, text: str) -> Iterator[tuple[Font, str, bool]]:
        for span, right_to_left in _spans(text):
            pieces: list[tuple[Font, str, bool]] = []
            script = ""
            for letter in letters(span):
                if self.font_of(letter) is None and self.font_of(letter.lower()):
                    letter = letter.lower()  # as for the Georgian capitals of a stored puzzle
                if (font := self.font_of(letter)) is None:
                    points = " ".join(f"U+{ord(char):04X}" for char in letter[:8])
                    which = " that allows embedding" if self._embedded else ""
                    raise MissingLetter(
                        f"no installed font{which} can draw the letter {quote(letter)} ({points})"
                    )
                # HarfBuzz shapes one script at a time. Spaces and digits belong to any.
                before, script = script, _script(letter) or script
                if pieces and pieces[-1][0] is font and before in ("", script):
                    letter = pieces.pop()[1] + letter
                pieces.append((font, letter, right_to_left))
            yield from pieces[::-1] if right_to_left else pieces

    def embedded_css(self, texts: Iterable[str]) -> tuple[str, str]:
        """Style rules that carry the glyphs of these texts, and the list of their families."""
        needed: dict[Font | None, str] = {}
        for letter in dict.fromkeys(chain.from_iterable(map(letters, texts))):
            font = self.font_of(letter)
            needed[font] = needed.get(font, "") + letter
        rules, families = "", ""
        for number, font in enumerate(font for font in self._in_use if font in needed):
            data = base64.b64encode(font.subset(needed[font])).decode()
            # Pictures in one notebook share their fonts' names, so the name tells the glyphs.
            family = f"gridwise-{number}-{zlib.crc32(data.encode()):08x}"
            rules += f"@font-face{{font-family:{family};src:url(data:font/ttf;base64,{data})}}"
            families += f"{family}, "
        return rules, families + "sans-serif"


@cache
def default_fonts() -> Fonts:
    return Fonts(embedded=False)


def _script(letter: str) -> str:
    return unicodedata.name(letter[0], "").partition(" ")[0] if letter[0].isalpha() else ""


def _spans(text: str) -> Iterator[tuple[str, bool]]:
    """The stretches of one direction, from left to right, each in the order that it is read."""
    classes = set(map(unicodedata.bidirectional, text))
    if classes.isdisjoint(("R", "AL")) or classes.isdisjoint(("L", "EN", "AN")):
        yield text, starts_from_right(text)
        return
    from fpdf.bidi import BidiParagraph

    shown = BidiParagraph(text, preserve_bn_chars=True).get_reordered_characters()
    for level, group in groupby(shown, attrgetter("embedding_level")):
        span = "".join(char.character for char in group)
        yield (span[::-1], True) if level % 2 else (span, False)
