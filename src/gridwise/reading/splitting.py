"""Finds the separator between the cells of a line, and splits the line there."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from gridwise.core.errors import GridError
from gridwise.reading.table import check_loose

Texts: TypeAlias = list[tuple[int, str]]
"""Lines of text with their numbers, from 1."""

SEPARATORS = "|;,\t"
"""Among equally likely ones the first wins: a comma often has a tab or a space after it."""
GAPS = " " + SEPARATORS
FORMAT_OF = {"": "plain", " ": "spaces", "\t": "tsv", "|": "markdown", ",": "csv", ";": "csv"}
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
"""A spreadsheet takes a cell that begins so for a formula, unless a ' stands before it."""

_SAMPLE = 2000
_SPELLINGS = {",": "[，、\u060c]", ";": "[；\u061b]", "|": "[│┃║┆┇┊┋╎╏¦]", "-": "[─━═┄┅┈┉╌╍]"}


def plain_separators(text: str) -> str:
    """ASCII for the separators of East Asian and Arabic keyboards, and for a table's lines."""
    for plain, others in () if text.isascii() else (_SPELLINGS | {"+": "[┌-╰]"}).items():
        text = re.sub(others, plain, text)
    return text


def tokens(line: str) -> list[str]:
    """What the start of a line holds, whatever its separators."""
    return re.findall(r'[^ ,;|\t"]+', line[:_SAMPLE])


def find_separator(lines: Sequence[str], format: str | None = None) -> str:
    """The one that most lines hold; "" for none. The last line breaks a tie: it is no title."""
    if named := [mark for mark, name in FORMAT_OF.items() if name == format != "csv"]:
        return named[0]
    sample = [re.sub(r'"[^"]*"', "x", line[:_SAMPLE]) for line in lines[-40:]]
    held = {mark: sum(mark in line for line in sample) for mark in SEPARATORS}
    candidates = ";," if format == "csv" else SEPARATORS
    if common := [m for m in candidates if 2 * held[m] + (m in sample[-1]) > len(sample)]:
        return max(common, key=lambda m: (sum(m in line.rstrip(GAPS) for line in sample), held[m]))
    last = lines[-1].strip()
    if format == "csv" or re.fullmatch(
        "\".+\"|'.+'|“.+”|‘.+’", last * (f"{last[-1:]} " not in last)
    ):
        return ","  # One column of CSV
    # The last row decides, since titles have spaces too; but a list of words may follow it.
    spaced = [{*map(len, line[:100].split())} == {1} and " " in line.strip() for line in sample]
    is_usual = 2 * sum(" " in line.strip() for line in sample) >= len(sample)
    return " " if spaced[-1] or sum(spaced) > 2 or (" " in last and is_usual) else ""


def split_line(line: str, separator: str, number: int) -> list[str]:
    """The cells of a line, without their quotes and the spaces around them."""
    if separator == " ":
        check_loose(line.count(" "))
        cells = line.split()
    elif separator == "|":
        check_loose(line.count("|"))
        cells = [cell.strip().replace("\0", "|") for cell in line.replace("\\|", "\0").split("|")]
    else:
        check_loose(line.count(separator))
        cells = _split_quoted(line, separator, number) if '"' in line else line.split(separator)
        if " " in line or "\t" in line:
            cells = [cell.strip(" \t") for cell in cells]
    if any(mark in line for mark in "\"'“‘`*"):
        cells = [_unwrap(cell) if len(cell) > 1 else cell for cell in cells]
    return cells


def _split_quoted(line: str, separator: str, number: int) -> list[str]:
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


def _unwrap(cell: str) -> str:
    """A cell without the quotes, Markdown emphasis or formula guard that it was saved in."""
    for opening, closing in ("''", '""', "“”", "‘’", "``", ("**", "**"), ('="', '"')):
        inside = cell[len(opening) : -len(closing)]
        if inside.strip(closing) and cell.startswith(opening) and cell.endswith(closing):
            return inside
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell
