"""Reads and writes the arguments of one call, by the types of a signature."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from gridwise.core.errors import GridError, quote
from gridwise.core.text import counted, letters
from gridwise.formats.files.parser import QUOTES, Parser
from gridwise.problems.grids import Board, is_grid
from gridwise.problems.signature import Parameter, Signature, Type

Case: TypeAlias = dict[str, Any]
"""The arguments of one call by name, in order, as JSON. The signature gives their types."""

_HEADING = re.compile(r"(?i)\binput\b\**\s*[:：]\**")
_END = re.compile(r"(?i)\**(?:output|explanation|expected)\b\**\s*[:：]")
_GAP = re.compile(r"[\s,;`]*")
_NAME = re.compile(r"(\w+)\s*=\s*")
_BARE = re.compile(r"[^\s,;`]+(?:,(?!\w+\s*=)[^\s,;`]+)*")
_FENCE = re.compile(r"(?m)^```.*")
_SEPARATOR = re.compile(r"[,;|\t]")
_WANTED = {
    Type.INT: "a whole number",
    Type.BOOL: "true or false",
    Type.STRING: "a word",
    Type.STRINGS: "a list of words",
    Type.CELL: "a cell, such as 3,0",
    Type.INT_GRID: "rows of whole numbers, all of one length",
}


def read_case(signature: Signature, text: str) -> Case:
    """From `grid=110/011 start=0,1`, a JSON object, a problem page's example, or the values
    alone in their order."""
    values = list(_values(text))
    names = [parameter.name for parameter in signature.parameters]
    if len(values) == 1 and isinstance(values[0][1], dict):
        values = list(values[0][1].items())
    elif len(names) == 1 and len(values) > 1 and not any(name for name, _ in values):
        values = [("", [value for _, value in values])]  # a grid, with a row on each line
    known = {each.keyword: each.name for each in signature.parameters} | {n: n for n in names}
    given = {known[name]: value for name, value in values if name in known}
    # Pages differ in what they call a parameter, so the others count by their order.
    others = [value for name, value in values if name not in known]
    missing = [name for name in names if name not in given]
    if len(values) != len(names) or len(others) != len(missing):
        found = ", ".join(name or quote(value, 20) for name, value in values[:8]) or "nothing"
        raise GridError(f"expected one value each for {', '.join(names)}, and found {found}")
    return typed_case(signature, given | dict(zip(missing, others, strict=True)))


def typed_case(signature: Signature, values: Mapping[str, object]) -> Case:
    """Each value as its parameter's type."""
    return {each.name: typed_value(each, values[each.name]) for each in signature.parameters}


def read_value(parameter: Parameter, text: str, *, hole: str | None = None) -> object:
    """One argument from a field of its own, where a line is a row and spaces part a list's items.

    In a grid that has no brackets, `hole` stands for an empty cell.
    """
    text = _FENCE.sub("", text).strip()
    text = text[name.end() :] if (name := _NAME.match(text)) else text
    if parameter.type.is_grid and not text.startswith(tuple("[({")):
        rows = [["" if cell == hole else cell for cell in row] for row in _plain_rows(text)]
        return typed_value(parameter, rows)
    is_literal = text.startswith(tuple("[({" + QUOTES))
    items = [value for _, value in _values(text)] if is_literal else re.findall(r"[^\s,;]+", text)
    if parameter.type is Type.STRING and len(items) > 1:
        raise GridError(f"expected one word, and {quote(text)} is {len(items):,}")
    is_list = parameter.type.is_grid or parameter.type in (Type.STRINGS, Type.CELL)
    is_whole = len(items) == 1 and (isinstance(items[0], list | tuple) or not is_list)
    return typed_value(parameter, items[0] if is_whole else items if is_list else text)


def _plain_rows(text: str) -> list[list[str]]:
    parts = re.split(r"[\n/]", re.sub(f"[{QUOTES}]", "", text))
    lines = [line for part in parts if (line := part.strip().strip("|").strip())]
    if all(line.endswith(",") for line in lines[:-1]):
        lines = [line.removesuffix(",") for line in lines]
    if any(_SEPARATOR.search(line) for line in lines):
        rows = [[cell.strip() for cell in _SEPARATOR.split(line)] for line in lines]
    elif any(len(line.split()) > 1 for line in lines):
        rows = [line.split() for line in lines]
    else:
        rows = [letters(line) for line in lines]
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            found = f"row {number} has {counted(len(row), 'cell')}, but row 0 has {len(rows[0]):,}"
            raise GridError(f"{found}: all rows must be equally long")
    return rows


def write_case(signature: Signature, case: Case) -> str:
    """As `read_case` takes it. The checker's inputs need only double quotes in any shell."""

    def written(parameter: Parameter) -> str:
        value = case[parameter.name]
        if parameter.type.is_grid:
            return _written_grid(value)
        return ",".join(map(str, value)) if isinstance(value, list) else str(value)

    return " ".join(f"{each.name}={written(each)}" for each in signature.parameters)


def _written_grid(rows: Board) -> str:
    if all(len(str(cell)) == 1 and str(cell).isalnum() for row in rows for cell in row):
        return "/".join("".join(map(str, row)) for row in rows)
    return "[" + ",".join(f"[{','.join(map(repr, row))}]" for row in rows) + "]"


def _values(text: str) -> Iterator[tuple[str, object]]:
    """Each with its name, or with "". Every number is still a string."""
    heading = _HEADING.search(text)
    parser = Parser(text, heading.end() if heading else 0)

    def take(pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(text, parser.at)
        parser.at = found.end() if found else parser.at
        return found

    while take(_GAP) and parser.at < len(text) and not take(_END):
        name = take(_NAME)
        if parser.at < len(text) and text[parser.at] in "[({" + QUOTES:
            yield name[1] if name else "", parser.value()
        else:
            bare = take(_BARE)
            yield name[1] if name else "", bare[0] if bare else ""


def typed_value(parameter: Parameter, value: object) -> object:
    try:
        return _convert(parameter.type, value)
    except ValueError:
        wanted = _WANTED.get(parameter.type, "rows of cells, all of one length")
        raise GridError(f"{parameter.name} must be {wanted}, not {quote(value)}") from None


def _convert(kind: Type, value: object) -> object:
    if kind is Type.INT:
        return int(str(value))
    if kind is Type.BOOL:
        return bool(["false", "true"].index(str(value).lower()))
    if kind is Type.STRING:
        if not (isinstance(value, str) and value):
            raise ValueError
        return value
    if kind is Type.STRINGS:
        return [_convert(Type.STRING, word) for word in _items(value, ",")]
    if kind is Type.CELL:
        row, col = _items(value, ",")
        return [int(str(row)), int(str(col))]
    separator = "," if isinstance(value, str) and "," in value else ""
    rows = [_items(row, separator) for row in _items(value, "/")]
    if not is_grid(rows) or any(isinstance(cell, list | dict) for row in rows for cell in row):
        raise ValueError
    if kind is Type.INT_GRID:
        return [[int(str(cell)) for cell in row] for row in rows]
    return [["" if cell is None else str(cell) for cell in row] for row in rows]


def _items(value: object, separator: str) -> list[object]:
    if isinstance(value, str) and value:
        return [*value.split(separator)] if separator else [*letters(value)]
    if not (isinstance(value, list | tuple) and value):
        raise ValueError
    return list(value)
