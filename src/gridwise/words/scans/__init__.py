"""Reads a grid of letters and its word list from a PDF or a picture.

docs/internals/scans.md describes the steps. A place on a page is a complex number, x + yj, with y
growing downwards.
"""

from gridwise.picture.opening import is_picture


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def is_scan(data: bytes) -> bool:
    return is_pdf(data) or is_picture(data)
