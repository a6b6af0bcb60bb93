"""Numbered lines, which is what text, a sheet and a document all become, and their cells."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from gridwise.core.errors import GridError
from gridwise.formats.cells import check_loose
from gridwise.formats.text import tidy

Numbered: TypeAlias = list[tuple[int, str]]
"""Lines with the numbers that an editor or a sheet gives them, from 1."""

CELL_END = "\0"
"""Follows each cell of a sheet. No text holds it, so nothing in a cell is quoted or guessed."""
UNREADABLE = "\1"
"""Begins a sheet's cell that holds no text, such as a date. The rest says so, should it be used."""
SEPARATORS = CELL_END + "|;,\t"
GAPS = " " + SEPARATORS
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
"""A spreadsheet takes a cell that begins so for a formula, unless a ' stands before it."""

_QUOTES = (("'", "'"), ('"', '"'), ("“", "”"), ("‘", "’"))
_WRAPPERS = (*_QUOTES, ("`", "`"), ("**", "**"), ('="', '"'))
_BOX_DRAWING = {"|": "[│┃║┆┇┊┋╎╏¦]", "-": "[─━═┄┅┈┉╌╍]", "+": "[┌-╰]"}
_DRAWN = r"[-=_~*#+|:./\\'`‾¯ ]++"


class Page(NamedTuple):
    lines: Numbered
    name: str = ""
    """Of a sheet."""
    is_hidden: bool = False
    is_table: bool = False
    """A spreadsheet saved it, so it may well have a header."""
    columns: tuple[str, ...] | None = None
    """The names of the columns, "" where unknown, in a format whose rows are never a header."""


def text_page(text: str, *, is_table: bool = False) -> Page:
    text = re.sub(r"\A(\s*+)sep=[,;|\t] *+(?=\n)", r"\1", text)  # a hint for Excel
    return Page(list(enumerate(text.split("\n"), 1)), is_table=is_table)


def sheet_line(cells: Iterable[str]) -> str:
    return "".join(" ".join(tidy(cell).split()) + CELL_END for cell in cells)


def check_readable(text: str) -> None:
    if CELL_END in text and UNREADABLE in text:
        raise GridError(text.partition(UNREADABLE)[2].partition(CELL_END)[0])


def is_blank(line: str) -> bool:
    return not line or (line[-1] in GAPS and not line.strip(GAPS))


def unquoted(line: str) -> str:
    """With a letter for each part in quotes, whose separators do not count."""
    return re.sub(r'"[^"]*+"', "x", line) if '"' in line and CELL_END not in line else line


def split_cells(line: str, separator: str, number: int) -> list[str]:
    """The cells of a line, without their quotes and the spaces around them."""
    check_loose(line.count(separator))
    if separator == CELL_END:
        return line.removesuffix(CELL_END).lstrip(" ").split(CELL_END)
    if separator == " ":
        cells = line.split()
    elif separator == "|":
        cells = [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)]
    elif '"' in line:
        cells = _split_csv(line, separator, number)
    else:
        cells = line.split(separator)
    if " " in line or "\t" in line:
        cells = [cell.strip(" \t") for cell in cells]
    if any(mark in line for mark in "\"'“‘`*"):
        cells = [unwrap(cell) if len(cell) > 1 else cell for cell in cells]
    return cells


def unwrap(cell: str, *, only_quotes: bool = False) -> str:
    """Without the quotes, Markdown emphasis or formula guard that it was saved in."""
    for opening, closing in _QUOTES if only_quotes else _WRAPPERS:
        if cell.startswith(opening) and cell.endswith(closing):
            inside = cell[len(opening) : -len(closing)]
            if inside.strip(closing) and f"{closing} " not in inside:
                return inside
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def without_bars(lines: Numbered) -> Numbered:
    """The rows of a Markdown or ASCII table, without its rules and outer bars."""
    lines = [line if line[1].isascii() else (line[0], _ascii_box(line[1])) for line in lines]
    barred = [(n, text.strip()) for n, text in lines if "|" in text and CELL_END not in text]
    if not barred:
        return lines
    has_sides = all(text[0] == "|" for _, text in barred)
    rules = {number for number, text in lines if _is_table_rule(text.strip(), has_sides)}
    if len(barred) > 1 and barred[0][0] - 1 not in rules:
        (first, names), (second, rule) = barred[:2]
        if re.fullmatch(r"\|?(?: *:?-++:? *(?:\||$))++", rule):
            # Markdown needs a header above its rule, so a grid may leave that one empty.
            rules |= {second} if names.strip("| ") else {first, second}
    inner = {n: text[1:].removesuffix("|") for n, text in barred if has_sides and n not in rules}
    if all(re.fullmatch(" [^|]? ", text) for text in inner.values()):
        # One column has no inner bar to show that its spaces are padding.
        end = CELL_END if "".join(inner.values()).strip("* ") else ""  # Among stars it is a cell.
        inner = {number: text[1:-1] + end for number, text in inner.items()}
    return [(number, inner.get(number, text)) for number, text in lines if number not in rules]


def _ascii_box(line: str) -> str:
    if re.search("[─-╰¦]", line):
        for plain, drawn in _BOX_DRAWING.items():
            line = re.sub(drawn, plain, line)
    return line


def _is_table_rule(text: str, has_sides: bool) -> bool:
    if not (re.fullmatch(_DRAWN, text) and re.search(r"--|==|__|‾‾|¯¯|\+-\+", text)):
        return False
    # Between two bars alone, dashes may be a row of cells.
    return "+" in text or "|" in text.strip("|") or (has_sides and "|" not in text)


def _split_csv(line: str, separator: str, number: int) -> list[str]:
    import csv

    try:
        # The second line is reached only from inside a quote that was left open.
        reader = csv.reader([line, ""], delimiter=separator, skipinitialspace=True)
        cells = next(reader)
    except csv.Error as error:
        raise GridError(f"line {number} is not CSV: {error}") from None
    if reader.line_num > 1:
        raise GridError(f"line {number} opens a quote and does not close it")
    return cells
