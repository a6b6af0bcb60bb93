"""The sizes and margins that KDP and IngramSpark ask for. Lengths are in points."""

import math
import re
from typing import NamedTuple

from gridwise.core.checks import argument_error
from gridwise.core.errors import quote
from gridwise.core.limits import MAX_TRIM_INCHES
from gridwise.words.puzzle.options import PaperStock

INCH = 72
SMALLEST_TRIM_INCHES = 4
_NAMED = {"a4": "210x297mm", "a5": "148x210mm", "b5": "176x250mm", "letter": "8.5x11"}
_UNITS = {"in": INCH, "cm": INCH / 2.54, "mm": INCH / 25.4}
_NUMBER = r"(\d{1,4}(?:[.,]\d{1,6})?)"

SMALLEST_TYPE = 7
MARGIN = 0.5 * INCH + 2
"""At the top, foot and outside. The 2 points are for ink that overhangs a line or a letter."""
BINDING = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}
"""The inside margin, in inches, that printers ask for up to each number of pages."""
THICKEST_BINDING = 0.875
ELBOW_ROOM = 0.25
"""Inches more than that, since a pencil has to reach the letters."""

BLEED = 0.125 * INCH
"""How far a cover reaches past where it is cut."""
PAGE_THICKNESS = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}

FEWEST_PAGES = 24
_MOST_PAGES = {8.12: (828, 776), 8.25: (800, 750), 8.27: (780, 730), 8.5: (590, 550)}
"""What KDP binds up to each width in inches, on white paper and on cream."""
_KDP_WIDTHS, _KDP_HEIGHTS = (4, 8.5), (6, 11.69)
_INGRAM_TRIMS = """
    4x6 4.25x7 4.37x7 4.72x7.48 5x7 5x8 5.06x7.81 5.25x8 5.5x7.5 5.5x8.25 5.5x8.38 5.5x8.5 5.83x8.27
    6x9 6.14x9.21 6.5x6.5 6.625x10.25 6.69x9.61 7x10 7.44x9.69 7.5x9.25 8x8 8x10 8x10.88 8.25x10.75
    8.25x11 8.27x11.69 8.5x8.5 8.5x9 8.5x11
"""
_ROUNDING = 0.02
"""In inches. The printers themselves give 6x9 as 152x229mm."""


class Trim(NamedTuple):
    width: float
    height: float

    def text_width(self, pages: int) -> float:
        return self.width - MARGIN - inside_margin(pages)


def inside_margin(pages: int) -> float:
    least = next((inches for most, inches in BINDING.items() if pages <= most), THICKEST_BINDING)
    return (least + ELBOW_ROOM) * INCH


def spine_width(pages: int, stock: PaperStock) -> float:
    return pages * PAGE_THICKNESS[stock]


def check_trim(trim: object) -> Trim:
    """A name, or width by height: in inches, unless mm or cm follows."""
    text = trim.lower().replace(" ", "").replace('"', "") if isinstance(trim, str) else ""
    size = re.fullmatch(rf"{_NUMBER}(in|cm|mm)?[x×]{_NUMBER}(in|cm|mm)?", _NAMED.get(text, text))
    if not size:
        raise argument_error(
            "trim", f"must be a size such as 6x9, 8.5x11, 152x229mm or A5, not {quote(trim)}"
        )
    width = float(size[1].replace(",", ".")) * _UNITS[size[2] or size[4] or "in"]
    height = float(size[3].replace(",", ".")) * _UNITS[size[4] or size[2] or "in"]
    if not all(SMALLEST_TRIM_INCHES <= side / INCH <= MAX_TRIM_INCHES for side in (width, height)):
        raise argument_error(
            "trim",
            f"is {quote(trim)}, but each side must be from {SMALLEST_TRIM_INCHES} to "
            f"{MAX_TRIM_INCHES} inches: for other units, add mm or cm",
        )
    return Trim(width, height)


def printer_notices(trim: Trim, pages: int, stock: PaperStock) -> list[str]:
    """Why a printer would refuse a book of this size."""
    notices = []
    width, height = trim.width / INCH, trim.height / INCH
    size = f"{round(width, 2):g}x{round(height, 2):g} inches"
    nearest = min(_INGRAM_TRIMS.split(), key=lambda name: math.dist(check_trim(name), trim))
    at_kdp = all(
        least - _ROUNDING <= side <= most + _ROUNDING
        for side, (least, most) in ((width, _KDP_WIDTHS), (height, _KDP_HEIGHTS))
    )
    if math.dist(check_trim(nearest), trim) > math.sqrt(2) * _ROUNDING * INCH:
        if at_kdp:
            refusal = f"IngramSpark offers no trim of {size}, though KDP can print it"
        else:
            refusal = f"neither KDP nor IngramSpark offers a trim of {size} for black ink"
        notices.append(f"{refusal}: the nearest that both offer is {nearest}")
    if pages < FEWEST_PAGES:
        notices.append(
            f"the book has {pages} pages, and print on demand needs at least {FEWEST_PAGES}"
        )
    elif at_kdp:
        widest = min((up for up in _MOST_PAGES if round(width, 2) <= up), default=max(_MOST_PAGES))
        if pages > (most := _MOST_PAGES[widest][stock == "cream"]):
            notices.append(
                f"the book has {pages} pages, and KDP binds at most {most} at {size} "
                f"on {stock} paper"
            )
    return notices
