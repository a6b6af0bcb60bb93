"""Bytes to clean text: one kind of line end, one kind of space, and nothing invisible."""

import codecs
import re

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_LINES
from gridwise.core.notices import notify
from gridwise.core.text import composed
from gridwise.formats.source import Document

# Unicode, and what Excel and Notepad write on Windows. Each further candidate makes chardet misread
# more short lists in these: see docs/internals/readers.md.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "cp949", "gb18030", "big5"),
)
# Joiners are not here: emoji and Indic scripts need them.
_INVISIBLE = (0xAD, 0x61C, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, 0xFEFF)
_ISOLATES = range(0x2066, 0x206A)
_SPACES = (0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000)
_REPLACEMENTS = (
    dict.fromkeys(map(chr, (*_INVISIBLE, *_ISOLATES)), "")
    | dict.fromkeys(map(chr, _SPACES), " ")
    | dict.fromkeys("\u0085\u2028\u2029", "\n")
)
_ASK = "the file is damaged or is not text, or it needs ", Option("encoding", ...)


def read_text(document: Document) -> str:
    data, encoding = document.data, document.options.encoding
    if encoding is None:
        import chardet

        found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
        if (encoding := found["encoding"]) is None:
            raise GridError(Message("no encoding fits: ", *_ASK))
        if not encoding.lower().startswith(("utf", "ascii")):
            advice = "; if letters look wrong, give ", Option("encoding", ...)
            notify(Message(f"read as {encoding}", *advice))
    text = tidy(_decode(data, encoding)).rstrip("\x1a")  # DOS ended its files with Ctrl-Z.
    if "\0" in text:
        line = line_of(text, text.index("\0"))
        raise GridError(Message(f"line {line} holds a zero byte: ", *_ASK))
    check_lines(text.count("\n"))
    if "```" in text[: 2**16]:
        text = re.sub(r"(?m)^ {0,8}```[a-z]{0,12} {0,8}$", "", text)  # Markdown's code fences
    return text


def tidy(text: str) -> str:
    for end in ("\r\r\n", "\r\n", "\r", "\v", "\f"):  # A word processor breaks lines and pages so.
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


def check_lines(lines: int) -> None:
    if lines > MAX_LINES:
        raise GridError(f"the text is past the limit of {MAX_LINES:,} lines")


def _decode(data: bytes, encoding: str) -> str:
    try:
        # These codecs turn text into other text; no file is saved in them.
        if codecs.lookup(encoding).name.endswith(("escape", "idna", "punycode", "undefined")):
            raise LookupError
        return data.decode(encoding)
    except UnicodeError as error:
        byte = getattr(error, "start", 0)
        raise GridError(Message(f"byte {byte} is not {encoding} text: ", *_ASK)) from None
    except (LookupError, TypeError, ValueError):
        raise GridError(
            f"unknown encoding {quote(encoding)}: expected a name such as utf-8 or cp1251"
        ) from None
