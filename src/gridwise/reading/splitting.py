"""Finds what parts the cells of a line, and splits the line there."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from gridwise.core.errors import GridError
from gridwise.reading.table import check_loose

Texts: TypeAlias = list[tuple[int, str]]
"""Lines of text with their numbers, from 1."""

SEPARATORS = "|;,\t"
"""Among equally likely ones the first wins: a comma often has a tab or a space after it."""
FORMAT_OF = {" ": "spaces", "\t": "tsv", "|": "markdown", ",": "csv", ";": "csv"}
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
"""A spreadsheet takes a cell that begins so for a formula, unless a ' stands before it."""

_SAMPLE_WIDTH = 2000
_RULES = ("--", "==", "+-+")


def plain_separators(text: str) -> str:
    """ASCII for the separators of East Asian and Arabic keyboards, and for a table's lines."""
    if text.isascii():
        return text
    spellings = {",": "，、\u060c", ";": "；\u061b"}
    if "│" in text:
        spellings |= {"|": "│", "-": "─", "+": "┌┬┐├┼┤└┴┘╭╮╰╯"}
    for plain, others in spellings.items():
        for other in others:
            text = text.replace(other, plain)
    return text


def without_frame(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The numbered rows of a Markdown or ASCII table, without its rules and outer bars."""
    dropped = set()
    head = [line for line in lines[:20] if "|" in line[1]][:2]
    if len(head) == 2 and "-" in head[1][1] and not head[1][1].strip("|-: "):
        # Markdown needs a header above its rule, so a grid may leave that one empty.
        dropped = {number for number, line in head if not line.strip("| ") or number == head[1][0]}
    kept = [(n, line.strip()) for n, line in lines if n not in dropped and not _is_rule(line)]
    if all(line.startswith("|") for _, line in kept if "|" in line):
        return [(number, line.removeprefix("|").removesuffix("|")) for number, line in kept]
    return kept


def without_bars(lines: Texts) -> Texts:
    is_table = any(line.startswith("|") for _, line in lines[-3:])
    return without_frame(lines) if is_table else lines


def _is_rule(line: str) -> bool:
    is_drawn = "|" in line or "+" in line
    return is_drawn and not line.strip("|+-=: ") and any(map(line.__contains__, _RULES))


def find_separator(lines: Sequence[str], candidates: str) -> str | None:
    """The candidate that most lines hold. The last line breaks a tie: the first may be a title."""
    sample = [line[:_SAMPLE_WIDTH] for line in lines if not _is_rule(line)] or list(lines[-1:])
    if any('"' in line for line in sample):
        sample = [re.sub(r'"[^"]*"', "x", line) for line in sample]

    def votes(separator: str) -> tuple[int, int]:
        inside = sum(separator in line.rstrip(" " + SEPARATORS) for line in sample)
        return inside, sum(separator in line for line in sample)

    common = [
        separator
        for separator in candidates
        if 2 * votes(separator)[1] + (separator in sample[-1]) > len(sample)
    ]
    return max(common, key=votes, default=None)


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
