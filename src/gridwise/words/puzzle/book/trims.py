"""The size of a book's pages, and their margins. Lengths are in points."""

import re
from typing import NamedTuple

from gridwise.core.checks import argument_error
from gridwise.core.errors import quote
from gridwise.core.limits import MAX_TRIM_INCHES

INCH = 72
SMALLEST_TRIM_INCHES = 4
_NAMED = {"a4": "210x297mm", "a5": "148x210mm", "b5": "176x250mm", "letter": "8.5x11"}
_UNITS = {"in": INCH, "cm": INCH / 2.54, "mm": INCH / 25.4}
_NUMBER = r"(\d{1,4}(?:[.,]\d{1,6})?)"

OUTSIDE = 0.5 * INCH
TOP = 0.55 * INCH
BOTTOM = 0.45 * INCH
BINDING = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}
"""The inside margin, in inches, that printers ask for up to each number of pages."""
THICKEST_BINDING = 0.875
ELBOW_ROOM = 0.25
"""Inches more than that, since a pencil has to reach the letters."""


class Trim(NamedTuple):
    width: float
    height: float

    def text_width(self, pages: int) -> float:
        return self.width - OUTSIDE - inside_margin(pages)


def inside_margin(pages: int) -> float:
    least = next((inches for most, inches in BINDING.items() if pages <= most), THICKEST_BINDING)
    return (least + ELBOW_ROOM) * INCH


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
