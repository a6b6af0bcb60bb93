"""Bytes to clean text: one kind of line end, one kind of space, and nothing invisible."""

import codecs
import re

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_LOOSE_CELLS
from gridwise.core.text import composed, letters
from gridwise.reading.source import Document
from gridwise.reading.splitting import SEPARATORS, plain_separators
from gridwise.reading.table import check_lines, check_loose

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
_INVISIBLE = (0xAD, 0x61C, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, 0xFEFF)
_ISOLATES = range(0x2066, 0x206A)
_SPACES = (0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000)
_REPLACEMENTS = (
    dict.fromkeys(map(chr, (*_INVISIBLE, *_ISOLATES)), "")
    | dict.fromkeys(map(chr, _SPACES), " ")
    | dict.fromkeys("\u0085\u2028\u2029", "\n")
)
_SAMPLE = 2**16
_ENCODING = Option("encoding", ...)


def read_text(document: Document) -> str:
    """The document's text. Its bytes are freed, so that a large file is not held twice."""
    text, document.data = _decode(document), b""
    text = tidy(text).rstrip("\x1a")  # DOS ended its files with Ctrl-Z.
    if "\0" in text:
        raise GridError(
            Message(
                f"line {line_of(text, text.index(chr(0)))} holds a zero byte, so this is not "
                "text; if it is, name its encoding with ",
                _ENCODING,
            )
        )
    document.lines = text.count("\n")
    check_lines(document.lines)
    if "```" in text[:_SAMPLE]:
        text = re.sub(r"(?m)^ {0,8}```[a-z]{0,12} {0,8}$", "", text)  # Markdown's code fences
    return text


def check_cells_ahead(document: Document) -> None:
    """Refuse a grid of far too many letters beyond ASCII by a sample, before it is decoded."""
    data = document.data
    if len(data) <= MAX_LOOSE_CELLS:
        return
    middle = len(data) // 8 * 4  # Only a title can be unlike the rest.
    encoding = document.encoding or _marked_encoding(data) or "utf-8"
    sample = data[:4] + data[middle : middle + _SAMPLE]
    text = tidy(_decode_as(sample, encoding, "replace")[8:-4]).replace("\n", "")
    text = plain_separators(text)
    if not text.isascii() and "\ufffd" not in text:
        cells = max(map(text.count, SEPARATORS)) or text.count(" ") or len(letters(text))
        check_loose(int(0.9 * cells * len(data) / len(sample)))


def tidy(text: str) -> str:
    for end in ("\r\n", "\r", "\v", "\f"):  # A word processor breaks lines and pages so.
        if end[0] in text:
            text = text.replace(end, "\n")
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
        text = _decode_as(data, document.encoding)
        if not codecs.lookup(document.encoding).name.startswith("utf-8") and _is_utf8(data):
            document.tell(f"read as {document.encoding}, though it looks like UTF-8")
        return text
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise GridError(f"this is {kind}")
    if encoding := _marked_encoding(data):
        return _decode_as(data, encoding)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        return _decode_windows(document, error.start)


def _is_utf8(data: bytes) -> bool:
    """Other text beyond ASCII is hardly ever valid UTF-8."""
    return not data.isascii() and len(data.decode(errors="ignore").encode()) == len(data)


def _marked_encoding(data: bytes) -> str | None:
    marked = (encoding for mark, encoding in _MARKS.items() if data.startswith(mark))
    return next(marked, None) or _unmarked_utf16(data[:_SAMPLE])


def _decode_as(data: bytes, encoding: str, errors: str = "strict") -> str:
    try:
        # These codecs turn text into other text; no file is saved in them.
        if codecs.lookup(encoding).name.endswith(("escape", "idna", "punycode", "undefined")):
            raise LookupError
        return data.decode(encoding, errors)
    except UnicodeError as error:
        raise GridError(
            Message(
                f"byte {getattr(error, 'start', 0)} is not {encoding} text: the file is cut off "
                "or damaged, or needs another ",
                _ENCODING,
            )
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
                document.tell(
                    Message("read as Windows-1252, since it is not UTF-8; see ", _ENCODING)
                )
            return text
    raise GridError(
        Message(
            f"byte {first_bad} is not UTF-8, and the file does not look like Windows-1252 text: "
            "it is damaged, or needs ",
            _ENCODING,
            " (such as cp1251 for Cyrillic, cp1253 for Greek)",
        )
    )
