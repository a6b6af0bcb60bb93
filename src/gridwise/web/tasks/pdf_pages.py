"""The pages of a PDF that the app made, as pictures."""

import io
from contextlib import closing

from gridwise.core.errors import GridError

LONGER_SIDE = 1600
"""In pixels, which is sharp on a dense screen."""


def page_count(pdf: bytes) -> int:
    import pypdfium2 as pdfium

    with closing(pdfium.PdfDocument(pdf)) as document:
        return len(document)


def page_png(pdf: bytes, number: int) -> bytes:
    """Pages count from 1."""
    import pypdfium2 as pdfium

    png = io.BytesIO()
    try:
        with closing(pdfium.PdfDocument(pdf)) as document:
            page = document[number - 1]
            bitmap = page.render(scale=LONGER_SIDE / max(page.get_size()))
            bitmap.to_pil().save(png, "PNG", compress_level=1)
    except pdfium.PdfiumError:
        raise GridError(f"this is not a PDF that has a page {number}") from None
    return png.getvalue()
