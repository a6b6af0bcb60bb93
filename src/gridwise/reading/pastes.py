"""Finds the values in a JSON file, a line of code or an example pasted from a problem page."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gridwise.core.errors import GridError, quote
from gridwise.reading.decoding import line_of
from gridwise.reading.literals import QUOTES, Parser
from gridwise.reading.source import Document
from gridwise.reading.table import Line, Packer, Table, rectangle

JSON_VERSION = 1
"""The newest version of gridwise's own JSON files that this release understands."""

_GRID_NAMES = ("grid", "board", "view", "layout", "garden", "matrix")
_OTHER_LISTS = ("click", "start", "cell", "path", "mines", "flags", "words", *_GRID_NAMES)
_CALL = r"(?:(?:np\.|numpy\.)?array\(|new \w+(?:\[\])++|vec!)"
# An opening bracket alone proves little: "[Draft] Animals" is a title, and "[red]" may be a cell.
_OPENING = (
    rf"{_CALL}?\s*+(?:[\[({{]\s*+(?:(?:#|//)[^\n]*+\s*+)*+[\[({{{QUOTES}]|\[\s*+\]\s*+\Z"
    r"|\{\s*+(?:\}|\w++\s*+:)|\[\s*+[\w.*]++\s*+(?:,|\]\s*+\Z))"
)
_NAME = r"(\w++)(?:\[\w*+\])*+(?: *+:[\w\[\], ]{1,60}+(?==))? *+[=:]"
_START = re.compile(rf"(?m)^[ \t]*+{_OPENING}|(?<!\w){_NAME}\s*+{_OPENING}")
_FIRST_NAME = re.compile(r"(?<!\w)\w++(?:\[\w*+\])*+ *+=")
_ASSIGNMENT = re.compile(rf"(?:[\w<>\[\]]++ ++(?=\w)){{0,3}}{_NAME}")
_CALL_START = re.compile(_CALL)
_CALL_END = re.compile(r"(?:,\s*+dtype=[^()]*+)?\)")
_SEPARATOR = re.compile(r"[,;.]")
_ANSWER = re.compile(r"(?i)\**+(?:output|explanation|expected)\b")
_UNNAMED = {
    "word": re.compile(r'"[^"\n]*+"\s*+\Z'),
    "click": re.compile(r"\[ *+\d++ *+, *+\d++ *+\]\s*+\Z"),
}
_SEPARATED = re.compile(r"\w(?:[ ,]\w)++")
_HEAD = 4096


def looks_like_literal(text: str) -> bool:
    return _START.search(text[:_HEAD]) is not None


def named_values(text: str, document: Document) -> dict[str, Any]:
    """Each value under its name in lower case; one without a name is under ""."""
    parser = Parser(text, _skip_heading(text, document))
    values: dict[str, Any] = {}
    while parser.peek():
        line = line_of(text, parser.at)
        if values and parser.take(_ANSWER):
            document.tell(f"skipped the example's answer and all after it, from line {line}")
            break
        assignment = parser.take(_ASSIGNMENT)
        name = assignment[1].lower() if assignment else _unnamed(parser, values)
        if name in values or (values and not name):
            raise GridError(f"line {line} goes on after the value has ended: keep only one")
        if len(values) > 100:
            raise GridError("the text holds too many values to be a grid or a word list")
        values[name] = _value(parser)
        parser.take(_SEPARATOR)
    if len(values) == 1 and isinstance(only := next(iter(values.values())), dict):
        values = {name.lower(): value for name, value in only.items()}
        _check_version(values.get("version"))
    return values


def main_value(values: Mapping[str, Any], names: Sequence[str], what: str) -> str:
    """The name of the value to read: one of the usual `names`, or else of the only list."""
    for name in (*names, ""):
        if isinstance(values.get(name), list) or (name and "\n" in str(values.get(name))):
            return name
    lists = [
        name
        for name, value in values.items()
        if isinstance(value, list) and name not in _OTHER_LISTS
    ]
    if len(lists) != 1:
        found = ", ".join(quote(name) for name in list(values)[:8] if name) or "none"
        raise GridError(f"expected {what} as a list named {names[0]!r}; the names here: {found}")
    return lists[0]


def pasted_words(text: str, document: Document) -> tuple[str, Any]:
    """The title, and the value that holds the words."""
    values = named_values(text, document)
    words = values[main_value(values, ("words",), "the words")]
    return "", words.split("\n") if isinstance(words, str) else words


def literal_table(text: str, document: Document) -> Table:
    values = named_values(text, document)
    if "puzzles" in values and "grid" not in values:
        raise GridError("this file holds several puzzles: keep only one")
    if isinstance(values.get("grid"), list) and isinstance(values.get("board"), list):
        raise GridError("there is both a grid and a board here: keep only one")
    grid = values.pop(main_value(values, _GRID_NAMES, "a grid"))
    rows = grid.strip("\n").split("\n") if isinstance(grid, str) else grid
    if rows and all(isinstance(row, str) and _SEPARATED.fullmatch(row) for row in rows):
        document.tell("took the spaces or commas in the rows for separators")
        rows = [row[::2] for row in rows]
    packer = Packer(len(rows))
    lines = []
    for number, row in enumerate(rows):
        cells = packer.letters(row) if isinstance(row, str) else packer.cells(_cells(row, number))
        lines.append(Line(0, cells))
    return Table(rectangle(lines), values)


def _cells(row: Any, number: int) -> list[str]:
    if not isinstance(row, list):
        raise GridError(f"row {number} must be a string or a list of strings, not {quote(row)}")
    if set(map(type, row)) <= {str}:
        return row
    for col, cell in enumerate(row):
        if not isinstance(cell, str | None):
            raise GridError(
                f"the cell at row {number}, column {col} must be a string, not {quote(cell)}"
            )
    return [cell or "" for cell in row]


def _skip_heading(text: str, document: Document) -> int:
    """Where the values begin: after a title, and after such words as "Input:" or "const"."""
    found = _START.search(text[:_HEAD])
    if not found:
        return 0
    first_name = _FIRST_NAME.search(text, 0, found.start())
    start = (first_name or found).start()
    heading = text[:start].rpartition("\n")[0].strip()
    if re.search(r"[\[{]\s*+[\[{\"']", text[:start]):
        return 0  # The value began earlier, and is malformed: let the parser say where.
    if heading and not re.fullmatch(r"(?i)(?:example \d+:?)?\s*(?:input:?)?", heading):
        document.tell(f"skipped the title {quote(heading)}")
    return start


def _unnamed(parser: Parser, values: Mapping[str, Any]) -> str:
    """A problem's test case gives the word or the click on the line after the board, unnamed."""
    start = parser.at
    name = next((name for name, shape in _UNNAMED.items() if parser.take(shape)), "")
    parser.at = start
    return name if list(values) == [""] and isinstance(values[""], list) else ""


def _value(parser: Parser) -> Any:
    call = parser.take(_CALL_START)
    value = parser.value()
    if call and call[0].endswith("("):
        parser.take(_CALL_END)
    if not isinstance(value, list) or not all(isinstance(cell, str | None) for cell in value):
        return value
    rows = [value]  # Rows may follow each other with no brackets around them all.
    while True:
        parser.take(_SEPARATOR)
        if parser.peek() != "[":
            return rows if len(rows) > 1 else value
        rows.append(parser.value())


def _check_version(version: Any) -> None:
    if isinstance(version, str) and version.isdecimal() and float(version) > JSON_VERSION:
        raise GridError(
            f"this file is of version {quote(version)}, and this gridwise reads up to version "
            f"{JSON_VERSION}: upgrade gridwise"
        )
