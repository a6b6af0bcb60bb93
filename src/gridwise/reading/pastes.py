"""Finds the values in a JSON file, a line of code, or a problem page in any language."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gridwise.core.errors import GridError, quote
from gridwise.reading.literals import QUOTES, Parser
from gridwise.reading.source import Document
from gridwise.reading.table import Line, Packer, Table, rectangle

JSON_VERSION = 1
"""The newest version of gridwise's own JSON files that this release understands."""

_GRIDS = ("grid", "board", "view", "layout", "garden", "matrix")
_QUESTIONS = ("word", "words", "click")
_ANSWERS = ("output", "expected", "return", "returns", "返回")
_KNOWN = (*_GRIDS, *_QUESTIONS, "start", "cell", "path", "mines", "flags", "title", "rows", "cols")
_CALL = r"(?:(?:np\.|numpy\.)?array\(|new \w+(?:\[\])++|vec!)"
# An opening bracket alone proves little: "[Draft] Animals" is a title, and "[red]" may be a cell.
_OPENING = (
    rf"{_CALL}?\s*+(?:[\[({{]\s*+(?:(?:#|//)[^\n]*+\s*+)*+[\[({{{QUOTES}]|\[\s*+\]\s*+$"
    r"|\{\s*+(?:\}|\w++\s*+:)|\[\s*+[\w.*]++\s*+(?:,|\]\s*+\Z))"
)
_NAME = r"(?<!\w)(?P<name>\w++)(?:\[\w*+\])*+(?: *+:[\w\[\], ]{1,60}+(?==))?"
_NAMED = _NAME + r"\**+ *+(?P<sign>[=:：])\**+"
_ANSWER = rf"(?i:(?<!\w)(?P<answer>{'|'.join(_ANSWERS)})\b)"
_SCALAR = re.compile(r"(?:-?\d++|(?i:true|false))\b(?! *+[<>*x×])")
_START = re.compile(rf"(?m)^[ \t]*+{_OPENING}|{_NAMED}\s*+{_OPENING}")
_VALUE = re.compile(
    rf"(?m)(?:{_NAMED}|{_ANSWER})\s*+(?={_OPENING}|[{QUOTES}]|{_SCALAR.pattern}|(?<=word = )\w)"
    rf'|(?:^|(?<=\]),?)[ \t]*+(?=\S)(?={_OPENING}|"[^"\n]*+"[ \t]*+$)'
)
_MORE_CODE = re.compile(r"[ \t]*+(?:[\]})]|[*+] *+[\w\[]|\[\s*+\[)")
_NEXT_ROW = re.compile(r"[,;]?\s*+(?=\[\s*+[^\[\s])")
_CALL_START, _CALL_END = re.compile(_CALL), re.compile(r"(?:,\s*+dtype=[^()]*+)?\)")
_HEAD = 4096


def looks_like_literal(text: str) -> bool:
    return _START.search(text[:_HEAD]) is not None


def literal_table(text: str, document: Document) -> Table:
    text, *saved = re.split(r"\nWords:\n", text, maxsplit=1)
    values = {name.lower(): value for name, value in _chosen_case(text, document).items()}
    if isinstance(values.get("grid"), list) and isinstance(values.get("board"), list):
        raise GridError("there is both a grid and a board here: keep only one")
    grid = values.pop(_main_value(values, _GRIDS, "a grid"))
    rows = grid.strip("\n").split("\n") if isinstance(grid, str) else grid
    if rows and all(isinstance(row, str) and re.fullmatch(r"\w(?:[ ,]\w)++", row) for row in rows):
        document.tell("took the spaces or commas in the rows for separators")
        rows = [row[::2] for row in rows]
    packer = Packer(len(rows))
    lines = []
    for number, row in enumerate(rows):
        cells = packer.letters(row) if isinstance(row, str) else packer.cells(_cells(row, number))
        lines.append(Line(0, cells))
    table = Table(rectangle(lines), values)
    if saved and lines and lines[0].cells:
        from gridwise.reading.listed import saved_entry, word_finder

        finds = word_finder(table)
        values["words"] = [saved_entry(line, finds) or line for line in saved[0].split("\n")]
    return table


def pasted_words(text: str, document: Document) -> tuple[str, Any]:
    """The title, and the value that holds the words: a list, or an object of clues or lists."""
    members = _chosen_case(text, document)
    values = {name.lower(): value for name, value in members.items()}
    is_mapping = len(values) > 1 and len({*map(type, values.values())}) == 1
    if is_mapping and not values.keys() & {*_KNOWN, "", "version"}:
        return "", members
    title, words = values.get("title"), values.get("words")
    if not isinstance(words, dict):
        words = values[_main_value(values, ("words",), "the words")]
    title = title if isinstance(title, str) else ""
    return title, words.split("\n") if isinstance(words, str) else words


def _chosen_case(text: str, document: Document) -> dict[str, Any]:
    """Its values by name. "output" is a problem's answer, and "exact" marks a pasted problem."""
    values = list(_values(text, document))
    if objects := [value for *_, value in values if isinstance(value, dict)]:
        version, puzzles = objects[0].get("version"), objects[0].get("puzzles")
        if isinstance(version, str) and version.isdecimal() and float(version) > JSON_VERSION:
            raise GridError(
                f"this file is of version {quote(version)}, and this gridwise reads up to version "
                f"{JSON_VERSION}: upgrade gridwise"
            )
        if isinstance(puzzles, list) and {*map(type, puzzles)} == {dict}:
            return dict(puzzles[document.choose(len(puzzles), "puzzles", ask=True)])
        return objects[document.choose(len(objects))]
    cases: list[dict[str, Any]] = [{}]
    grid = next(
        (n for n, _, v in values if isinstance(v, list) and n not in _KNOWN[len(_GRIDS) :]), None
    )
    for name, is_label, value in values:
        case = cases[-1]
        role = _role(name, is_label, value, case, grid)
        if role in case and role in (grid, *_QUESTIONS):
            cases.append(case := {})
        if role is not None and (role not in case or name == "expected"):
            case[role] = value
    is_code = bool(grid) and not values[0][1] and all(len(case) == 1 for case in cases)
    index = document.choose(len(cases), ask=is_code and grid in cases[-1])
    # An old page asks several questions of one board.
    case = {name: one[name] for one in cases[:index] for name in one if name == grid} | cases[index]
    return case | {"exact": True} if case.keys() & {"", "board", "output"} else case


def _role(
    name: str, is_label: bool, value: Any, case: dict[str, Any], grid: str | None
) -> str | None:
    """What a value is by its shape and place, whatever the language of its name."""
    is_list = isinstance(value, list)
    if name == "click" and not (is_list and str(value[:1]).strip("[]'-").isdecimal()) and not case:
        return None  # The problem's text explains it.
    if name in _KNOWN or not case:
        return None if name in _ANSWERS else name
    if name not in _ANSWERS and grid in case and not case.keys() & {*_QUESTIONS, "output"}:
        if isinstance(value, str) and not _SCALAR.fullmatch(value):
            return "word"
        if is_list and {*map(type, value)} == {str} and not (name and name == grid):
            return "click" if len(value) == 2 and "".join(value).isdecimal() else "words"
    if name == grid and is_list and (name or "output" not in case):
        return name
    return "output" if is_label else name or None


def _values(text: str, document: Document) -> Iterator[tuple[str, bool, Any]]:
    """Each value, its name, and whether that is a label such as "Input:". Prose is skipped."""
    parser, start = Parser(text), _START.search(text[:_HEAD])
    if not start or re.search(r"[\[{]\s*+[\[{\"']", text[: start.start()]):
        yield "", False, parser.value()  # It is malformed: let the parser say where.
        raise parser.error("the end of the text")
    heading = text[: start.start()].rpartition("\n")[0].strip()
    if heading and not re.fullmatch(
        r"(?is)(?:example \d+:?)?\s*(?:input:?)?|Title: .*|.*\w *=.*", heading
    ):
        document.tell(f"skipped the title {quote(heading)}")
    is_answered = False
    while found := _VALUE.search(text, parser.at):
        name = (found["name"] or found["answer"] or "").lower()
        parser.at = found.end()
        try:
            value = _value(parser)
            if not isinstance(value, str) and _MORE_CODE.match(text, parser.at):
                raise parser.error("the end of the value: keep only one")
        except GridError:
            if name in _KNOWN or not (is_answered or text[found.end()] in QUOTES):
                raise
            parser.at = found.end() + 1
            continue
        is_answered |= name in _ANSWERS and parser.at > start.start()
        yield name, bool(name) and found["sign"] != "=", value


def _value(parser: Parser) -> Any:
    call = parser.take(_CALL_START)
    if scalar := parser.take(_SCALAR):
        return scalar[0].lower()
    rows = [value := parser.value()]
    if call and call[0].endswith("("):
        parser.take(_CALL_END)
    # Rows of cells may follow each other with no brackets around them all.
    is_row = isinstance(value, list) and all(
        isinstance(c, str | None) and len(c or "") < 3 for c in value
    )
    while is_row and (gap := _NEXT_ROW.match(parser.text, parser.at)):
        parser.at = gap.end()
        rows.append(parser.value())
    return rows if len(rows) > 1 else value


def _main_value(values: Mapping[str, Any], names: Sequence[str], what: str) -> str:
    """The name of the value to read: one of the usual `names`, or else of the only list."""
    for name in (*names, ""):
        if isinstance(values.get(name), list) or (name and "\n" in str(values.get(name))):
            return name
    lists = [n for n, v in values.items() if isinstance(v, list) and n not in (*_KNOWN, "output")]
    if len(lists) != 1:
        found = ", ".join(quote(name) for name in list(values)[:8] if name) or "none"
        raise GridError(f"expected {what} as a list named {names[0]!r}; the names here: {found}")
    return lists[0]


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
