"""A Hunspell dictionary: a count, then a stem on each line, with flags after a slash."""

import re

from gridwise.core.notices import notify
from gridwise.formats.pages import CELL_END, Page

_COUNT = re.compile(r"\s*+(\d{1,9})[^\S\n]*+(?:[#\t].*+)?\n")
_STEM = re.compile(r"(?![#\s])(?:\\/|(?! ++\w\w:)[^/\t])++")


def recognises(text: str) -> bool:
    """The count is only roughly that of the lines."""
    count = _COUNT.match(text)
    is_near = count and int(count[1]) / 2 <= text.count("\n") <= 2 * int(count[1]) + 20
    return bool(is_near and re.search(r"(?m)^[^\W\d]{2,}+/\w", text))


def load(text: str) -> list[Page]:
    lines = [
        (number, stem[0].replace("\\/", "/").strip() + CELL_END)
        for number, line in enumerate(text.split("\n"), 1)
        if (stem := _STEM.match(line)) and not stem[0].split()[0].isdecimal()
    ]
    if "/" in text:
        notify("read only the stems of this Hunspell dictionary, not their other forms")
    return [Page(lines, columns=("word",))]
