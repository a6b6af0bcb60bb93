"""Text as people see it: whole letters, and nothing that a terminal would obey."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

# Controls, line breaks, lone surrogates and the marks that reorder text. Joiners are left alone:
# emoji and Indic scripts need them.
_UNSAFE = [
    *range(0x20),
    *range(0x7F, 0xA0),
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
    *range(0xD800, 0xE000),
]
_SPELLED_OUT = {code: f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}" for code in _UNSAFE}
_LONG_RUN = 64


def composed(text: str) -> str:
    """The one spelling (NFC) that composed and decomposed accents share."""
    if len(text) > _LONG_RUN and not text.isascii():
        if unicodedata.is_normalized("NFC", text):
            return text
        import regex

        text = regex.sub(rf"\p{{M}}{{{_LONG_RUN},}}+", lambda run: _in_order(run[0]), text)
    return unicodedata.normalize("NFC", text)


def _in_order(marks: str) -> str:
    """Unicode's order of combining marks. Python's own sort of them takes quadratic time."""
    spread = "".join(unicodedata.normalize("NFD", mark) for mark in marks)
    runs = groupby(spread, lambda mark: unicodedata.combining(mark) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def letters(text: str) -> list[str]:
    """Split text into what a reader sees as single letters, each of them composed."""
    if text.isascii():
        return list(text)
    import regex

    # Flags are taken in pairs first: \X alone looks back over the whole run for each.
    found: list[str] = regex.findall(r"\p{RI}{2}(?=\p{RI})|\X", composed(text))
    return found


def printable(text: str) -> str:
    """A user's text with its control characters spelled out, for a terminal, page or picture."""
    return text if text.isprintable() else text.translate(_SPELLED_OUT)


def plural(number: int, one: str, many: str | None = None) -> str:
    """The form of a word that goes with a number: `one` for 1, or else `many` or `one` + "s".

    It serves for verbs too: `plural(count, "is", "are")`.
    """
    if number == 1:
        return one
    return one + "s" if many is None else many


def counted(number: int, one: str, many: str | None = None) -> str:
    """A number with its noun: 1 mine, 1,200 mines."""
    return f"{number:,} {plural(number, one, many)}"


def joined(names: Sequence[str], conjunction: str = "and", between: str = ", ") -> str:
    """One name or more in a sentence: "a", "a and b", "a, b and c"."""
    *others, last = names
    return f"{between.join(others)} {conjunction} {last}" if others else last


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the others alone."""
    return text[:1].upper() + text[1:]
