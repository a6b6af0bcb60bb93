"""Anki's plain-text export, whose first lines name the separator and some of the columns."""

import io
import re

from gridwise.core.errors import GridError, quote
from gridwise.formats.pages import Page, sheet_line

_HEADER = re.compile(
    r"(?i)#(separator|html|tags|columns|notetype|deck|if matches|"
    r"(?:guid|notetype|deck|tags) column):(.*)\n"
)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}


def recognises(text: str) -> bool:
    return _HEADER.match(text) is not None


def load(text: str) -> list[Page]:
    import csv

    header, start, skipped = {}, 0, 0
    while line := _HEADER.match(text, start):
        header[line[1].lower()] = line[2]
        start, skipped = line.end(), skipped + 1
    stated = header.get("separator", "tab" if "\t" in text else "comma")
    separator = _SEPARATORS.get(stated.strip().lower(), stated.strip(" ") or " ")
    if len(separator) != 1 or separator in '"\n':
        raise GridError(f"the separator must be one character or its name, not {quote(stated)}")
    names = dict(enumerate(header.get("columns", "").split(separator), 1))
    for name in ("guid", "notetype", "deck", "tags"):
        if re.fullmatch(r"\s*[0-9]{1,3}\s*", number := header.get(f"{name} column", "")):
            names[int(number)] = name
    reader = csv.reader(io.StringIO(text[start:]), delimiter=separator)
    try:
        lines = [(skipped + reader.line_num, sheet_line(cells)) for cells in reader]
    except csv.Error as error:
        raise GridError(f"line {skipped + reader.line_num} is not CSV: {error}") from None
    return [Page(lines, columns=tuple(names.get(n, "") for n in range(1, max(names) + 1)))]
