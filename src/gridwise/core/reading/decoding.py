"""Bytes to clean text: one kind of line end, one kind of space, and nothing invisible."""

import codecs
import re

from gridwise.core.errors import GridError, quote
from gridwise.core.reading.source import Document
from gridwise.core.reading.table import check_lines
from gridwise.core.text import composed

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file: save it as plain .xlsx or .csv",
    b"{\\rtf": "rich text (RTF): save it as plain text",
    b"%PDF-": "a PDF: copy its text into a plain text file",
    b"\x89PNG": "a picture, and gridwise reads only text, .xlsx and .npy",
    b"\xff\xd8\xff": "a picture, and gridwise reads only text, .xlsx and .npy",
    b"\x1f\x8b": "compressed with gzip: unpack it first",
    b"<?xml": "XML, and gridwise reads only text, .xlsx and .npy",
    b"<svg ": "a picture, and gridwise reads only text, .xlsx and .npy",
}
# Joiners are not here: emoji and Indic scripts need them.
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
_LINE_ENDS = "\u0085\u2028\u2029"
_REPLACEMENTS = (
    dict.fromkeys(_INVISIBLE, "") | dict.fromkeys(_SPACES, " ") | dict.fromkeys(_LINE_ENDS, "\n")
)
_SAMPLE = 2**16


def read_text(document: Document) -> str:
    """The document's text. Its bytes are let go, so that a large file is not held twice."""
    text, document.data = _decode(document), b""
    text = tidy(text).rstrip("\x1a")  # DOS ended its files with Ctrl-Z.
    if "\0" in text:
        raise GridError(
            f"line {line_of(text, text.index(chr(0)))} holds a zero byte, so this is not text; "
            "if it is, name its encoding with --encoding"
        )
    check_lines(text.count("\n"))
    if "```" in text[:_SAMPLE]:
        text = re.sub(r"(?m)^ {0,8}```[a-z]{0,12} {0,8}$", "", text)  # Markdown's code fences
    return text


def tidy(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    for odd, plain in _REPLACEMENTS.items():
        text = text.replace(odd, plain)
    return composed(text)


def line_of(text: str, position: int) -> int:
    """The line of a position, counted from 1 as an editor does."""
    return text.count("\n", 0, position) + 1


def _decode(document: Document) -> str:
    data = document.data
    if document.encoding is not None:
        return _decode_as(data, document.encoding)
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise GridError(f"this is {kind}")
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return _decode_as(data, encoding)
    if encoding_16 := _unmarked_utf16(data[:_SAMPLE]):
        return _decode_as(data, encoding_16)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        return _decode_windows(document, error.start)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        # These codecs turn text into other text; no file is saved in them.
        if codecs.lookup(encoding).name.endswith(("escape", "idna", "punycode", "undefined")):
            raise LookupError
        return data.decode(encoding)
    except UnicodeError as error:
        raise GridError(
            f"byte {getattr(error, 'start', 0)} is not {encoding} text: the file is cut off or "
            "damaged, or needs another --encoding"
        ) from None
    except (LookupError, TypeError, ValueError):
        raise GridError(
            f"unknown encoding {quote(encoding)}: expected a name such as utf-8 or cp1251"
        ) from None


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16 every other byte is a code page: 0 for line ends, and small for most alphabets."""
    if b"\0" not in sample:
        return None
    for encoding, pages in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if 2 * pages.count(0) > len(pages) or (0 in pages and max(pages) < 0x10):
            return encoding
    return None


def _decode_windows(document: Document, first_bad: int) -> str:
    """Windows-1252 accepts nearly any bytes, so it is taken only where the result is likely."""
    sample = document.data[max(0, first_bad - _SAMPLE) : first_bad + _SAMPLE]
    as_utf8 = sample.decode(errors="replace")
    bad = as_utf8.count("\ufffd")
    good = sum(not char.isascii() for char in as_utf8) - bad
    alphabetic = [char for char in sample.decode("cp1252", "replace") if char.isalpha()]
    accented = sum(not char.isascii() for char in alphabetic)
    another_script = accented >= 9 and accented > 0.75 * len(alphabetic)
    if good < bad and not another_script:
        try:
            text = document.data.decode("cp1252")
        except UnicodeDecodeError:
            pass
        else:
            if accented:
                document.tell("read as Windows-1252, since it is not UTF-8; see --encoding")
            return text
    raise GridError(
        f"byte {first_bad} is not UTF-8, and the file does not look like Windows-1252 text: "
        "it is damaged, or needs --encoding (such as cp1251 for Cyrillic, cp1253 for Greek)"
    )
