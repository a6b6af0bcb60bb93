"""The formats that a signature or a grammar gives away. They are tried before any layout of text.

To add one, write a module with `recognises` and `load`, and give it a line in a table below.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from gridwise.core.arrays import Array
from gridwise.core.errors import GridError
from gridwise.formats.files import anki, docx, hunspell, literals, npy, ods, office, xlsx
from gridwise.formats.pages import Page, text_page
from gridwise.formats.source import Document
from gridwise.formats.text import read_text

Content: TypeAlias = list[Page] | literals.Literal | Array
Data = TypeVar("Data", bytes, str)


class Format(NamedTuple, Generic[Data]):
    recognises: Callable[[Data], bool]
    load: Callable[[Data], Content]


BINARY: dict[str, Format[bytes]] = {
    "npy": Format(npy.recognises, npy.load),
    "xlsx": Format(xlsx.recognises, xlsx.load),
    "ods": Format(ods.recognises, ods.load),
    "docx": Format(docx.recognises, docx.load),
}
TEXT: dict[str, Format[str]] = {
    "anki": Format(anki.recognises, anki.load),
    "hunspell": Format(hunspell.recognises, hunspell.load),
    "json": Format(literals.recognises, literals.Literal),
}
_UNREAD = {
    b"PK\x03\x04": "a zip archive, or a document that is cut off: save it as .xlsx, .docx or text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file: save it as .xlsx or .docx",
    b"{\\rtf": "rich text (RTF): save it as .docx or plain text",
    b"%PDF-": "a PDF: copy its text into a plain text file",
    b"\x89PNG": "a picture: type its text into a plain text file",
    b"\xff\xd8\xff": "a picture: type its text into a plain text file",
    b"<svg ": "a picture: type its text into a plain text file",
    b"\x1f\x8b": "compressed with gzip: unpack it first",
    b"<?xml": "XML: save it as plain text, .csv or .xlsx",
}


def binary_format(document: Document) -> str | None:
    return next((name for name, one in BINARY.items() if one.recognises(document.data)), None)


def load(document: Document) -> Content:
    """What a file holds. Text in none of the formats is one page."""
    stated, found = document.options.format, binary_format(document)
    if found not in ("xlsx", "ods"):
        document.options.refuse(["sheet"], "is for a workbook, and this is not one")
    if found and stated not in (None, found):
        raise GridError(f"this is an .{found} file, not {stated}")
    if found:
        content = BINARY[found].load(document.data)
        return (
            office.chosen_pages(content, document.options) if isinstance(content, list) else content
        )
    if stated in BINARY:
        raise GridError(f"this is not an .{stated} file")
    for start, kind in _UNREAD.items():
        if document.data.startswith(start):
            raise GridError(f"this is {kind}")
    text = read_text(document)
    if stated is None and document.suffix == ".dic":
        stated = "hunspell"
    for name, format in TEXT.items():
        if stated == name or (stated is None and format.recognises(text)):
            return format.load(text)
    return [text_page(text, is_table=stated == "csv" or document.suffix in (".csv", ".tsv"))]
