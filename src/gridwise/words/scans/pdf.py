"""Opens a PDF with PDFium, within the limits: a page's text with its places, and its picture."""

import ctypes
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL.Image import Image

from gridwise.core.errors import GridError
from gridwise.core.limits import (
    MAX_PDF_CHARACTERS,
    MAX_PDF_INCHES,
    MAX_PDF_PAGES,
    MAX_SCAN_PIXELS,
)

RENDERED_SIDE = 2400
"""Pixels along a page's longer side: about 200 to the inch for A4."""

_LOCK = threading.RLock()  # PDFium is not safe in two threads, even with different files.


class Character(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float


class Page:
    """Its places are in points, and turned so that most of its text is upright."""

    def __init__(self, page: pdfium.PdfPage, is_ours: bool) -> None:
        self._page, self._is_ours, self._turn = page, is_ours, 1 + 0j
        longer = max(page.get_size())
        if not 0 < longer <= 72 * MAX_PDF_INCHES:
            raise GridError(f"the page is past the limit of {MAX_PDF_INCHES} inches a side")
        self._scale = RENDERED_SIDE / longer

    def characters(self) -> list[Character]:
        """In the file's order."""
        with closing(self._page.get_textpage()) as text:
            if (count := text.count_chars()) > MAX_PDF_CHARACTERS:
                raise GridError(f"the page is past the limit of {MAX_PDF_CHARACTERS:,} characters")
            shown = [at for at in range(count) if self._counts(text, at)]
            directions = [_direction(text, at) for at in shown]
            turns = [complex(round(way.real), round(way.imag)) for way, _ in directions]
            self._turn = next((turn for turn, _ in Counter(turns).most_common() if turn), 1)
            return [
                self._character(text, at, size)
                for at, (way, size) in zip(shown, directions, strict=True)
                if abs(way - self._turn) < 0.1
            ]

    def _character(self, text: pdfium.PdfTextPage, at: int, size: float) -> Character:
        left, bottom, right, top = text.get_charbox(at, loose=True)
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        origin = complex(x.value, -y.value) / self._turn
        corners = complex(left, -top) / self._turn, complex(right, -bottom) / self._turn
        start, end = sorted(corner.real for corner in corners)
        return Character(self._text(text, at), start, end, origin.imag, size)

    def _text(self, text: pdfium.PdfTextPage, at: int) -> str:
        code = raw.FPDFText_GetUnicode(text, at)
        if raw.FPDFText_IsHyphen(text, at):
            return "-"
        if raw.FPDFText_HasUnicodeMapError(text, at) or not 0 < code <= sys.maxunicode:
            # We give all of a syllable's text to one of its shapes, and none to the others.
            return "" if self._is_ours else "\ufffd"
        return chr(code)

    def _counts(self, text: pdfium.PdfTextPage, at: int) -> bool:
        """Other makers' invisible text is a scanner's guess at what a picture says."""
        if raw.FPDFText_IsGenerated(text, at):
            return False
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, at))
        return self._is_ours or mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE

    def pixel(self, place: complex) -> complex:
        """Where one of the characters' places lies in the picture."""
        place *= self._turn
        width, height = (round(side * self._scale) for side in self._page.get_size())
        x, y = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(self._page, 0, 0, width, height, 0, place.real, -place.imag, x, y)
        return complex(x.value, y.value)

    def picture(self) -> Image:
        for image in self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
            width, height = image.get_px_size()
            if width * height > MAX_SCAN_PIXELS:
                raise GridError(f"a picture in it is past the limit of {MAX_SCAN_PIXELS:,} pixels")
        with closing(self._page.render(scale=self._scale)) as bitmap:
            picture: Image = bitmap.to_pil().convert("RGB")
        return picture


def _direction(text: pdfium.PdfTextPage, at: int) -> tuple[complex, float]:
    """The way that a character's line runs, with length 1, and the size of its type."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, at, matrix)
    size = raw.FPDFText_GetFontSize(text, at)
    along = complex(matrix.a, -matrix.b) * size
    if not along:
        return 0, 0
    way, upward = along / abs(along), complex(matrix.c, -matrix.d) * size
    return way, abs((upward / way).imag)


class Pdf:
    def __init__(self, document: pdfium.PdfDocument) -> None:
        self._document, self.count = document, len(document)
        if self.count > MAX_PDF_PAGES:
            raise GridError(f"the PDF is past the limit of {MAX_PDF_PAGES:,} pages")
        self.is_ours: bool = document.get_metadata_value("Creator") == "gridwise"

    def page(self, index: int) -> Page:
        return Page(self._document[index], self.is_ours)


@contextmanager
def open_pdf(data: bytes) -> Iterator[Pdf]:
    with _LOCK:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                yield Pdf(document)
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_PASSWORD:
                raise GridError("the PDF needs a password: save a copy without one") from None
            raise GridError("the PDF is cut off or damaged") from None


def page_picture(data: bytes, index: int) -> Image:
    with open_pdf(data) as pdf:
        return pdf.page(index).picture()
