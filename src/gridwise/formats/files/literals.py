"""The named values in a JSON file, a line of code, or a problem's page in any language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridwise.core.errors import GridError, quote
from gridwise.core.notices import notify
from gridwise.formats.files.parser import QUOTES, Parser
from gridwise.formats.options import ReadOptions
from gridwise.formats.values import KNOWN_NAMES, OTHER_NAMES, QUESTION_NAMES, Value, Values

JSON_VERSION = 1
"""The newest version of gridwise's own JSON files that this release understands."""

_ANSWERS = ("output", "expected", "return", "returns", "返回")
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
_USUAL_HEADING = r"(?is)(?:example \d+:?)?\s*(?:input:?)?|Title: .*|.*\w *=.*"
_SAVED_LIST = re.compile(r'\n"?Words:"?,*\n')
_HEAD = 4096


def recognises(text: str) -> bool:
    head = _SAVED_LIST.split(text[:_HEAD])[0]
    return any(bracket in head for bracket in "[{(") and _START.search(head) is not None


class _Found(NamedTuple):
    name: str
    value: Value
    is_label: bool
    """The name is that of a part of the page, such as "Input:", and not of a variable."""


class Literal:
    def __init__(self, text: str) -> None:
        self.text, *listed = _SAVED_LIST.split(text, maxsplit=1)
        self.saved_lines = listed[0].split("\n") if listed else []
        """The list of a saved puzzle whose grid only JSON can hold."""

    def case(self, options: ReadOptions) -> Values:
        found = list(_scan(self.text))
        if objects := [one.value for one in found if isinstance(one.value, dict)]:
            return Values(_chosen_object(objects, options))
        lists = (one.name for one in found if isinstance(one.value, list))
        grid = next((name for name in lists if name not in OTHER_NAMES), None)
        cases: list[dict[str, Value]] = [{}]
        for one in found:
            role = _role(one, cases[-1], grid)
            if role in cases[-1] and role in (grid, *QUESTION_NAMES):
                cases.append({})
            if role is not None and (role not in cases[-1] or one.name == "expected"):
                cases[-1][role] = one.value
        # In code, a second value for one name replaces the first; on a page it is another example.
        is_code = bool(grid) and not found[0].is_label and all(len(case) == 1 for case in cases)
        index = options.choose_case(len(cases), "cases", ask=is_code and grid in cases[-1])
        # An old page asks several questions of one board.
        earlier = {name: case[name] for case in cases[:index] for name in case if name == grid}
        members = earlier | cases[index]
        return Values(members, is_problem=bool(members.keys() & {"", "board", "output"}))


def _chosen_object(objects: list[dict[str, Value]], options: ReadOptions) -> dict[str, Value]:
    version, puzzles = objects[0].get("version"), objects[0].get("puzzles")
    if isinstance(version, str) and version.isdecimal() and float(version) > JSON_VERSION:
        raise GridError(
            f"this file is of version {quote(version)}, and this gridwise reads up to version "
            f"{JSON_VERSION}: upgrade gridwise"
        )
    if isinstance(puzzles, list) and (saved := [p for p in puzzles if isinstance(p, dict)]):
        return saved[options.choose_case(len(saved), "puzzles", ask=True)]
    return objects[options.choose_case(len(objects), "cases")]


def _role(found: _Found, case: dict[str, Value], grid: str | None) -> str | None:
    """What a value is by its shape and place, whatever the language of its name."""
    name, value, is_label = found
    items = value if isinstance(value, list) else []
    texts = [item for item in items if isinstance(item, str)]
    if name == "click" and not case and not "".join(texts[:1]).lstrip("-").isdecimal():
        return None  # The problem's text explains it.
    if name in KNOWN_NAMES or not case:
        return None if name in _ANSWERS else name
    if name not in _ANSWERS and grid in case and not case.keys() & {*QUESTION_NAMES, "output"}:
        if isinstance(value, str) and not _SCALAR.fullmatch(value):
            return "word"
        if texts and texts == items and not (name and name == grid):
            return "click" if len(texts) == 2 and "".join(texts).isdecimal() else "words"
    if name == grid and isinstance(value, list) and (name or "output" not in case):
        return name
    return "output" if is_label else name or None


def _scan(text: str) -> Iterator[_Found]:
    """Each value with its name. Prose between them is skipped."""
    parser, start = Parser(text), _START.search(text[:_HEAD])
    if not start or re.search(r"[\[{]\s*+[\[{\"']", text[: start.start()]):
        parser.value()  # It is malformed: let the parser say where.
        raise parser.error("the end of the text")
    heading = text[: start.start()].rpartition("\n")[0].strip()
    is_page = re.search(r"(?i)\bexample\b", heading)
    if heading and not is_page and not re.fullmatch(_USUAL_HEADING, heading):
        notify(f"skipped the title {quote(heading)}")
    is_answered = False
    while found := _VALUE.search(text, parser.at):
        name = (found["name"] or found["answer"] or "").lower()
        parser.at = found.end()
        try:
            value = _value(parser)
            if not isinstance(value, str) and _MORE_CODE.match(text, parser.at):
                raise parser.error("the end of the value: keep only one")
        except GridError:
            if name in KNOWN_NAMES or not (is_answered or text[found.end()] in QUOTES):
                raise
            parser.at = found.end() + 1
            continue
        is_answered |= name in _ANSWERS and parser.at > start.start()
        yield _Found(name, value, is_label=bool(name) and found["sign"] != "=")


def _value(parser: Parser) -> Value:
    call = parser.take(_CALL_START)
    if scalar := parser.take(_SCALAR):
        return scalar[0].lower()
    rows = [value := parser.value()]
    if call and call[0].endswith("("):
        parser.take(_CALL_END)
    # Rows of cells may follow each other with no brackets around them all.
    is_row = isinstance(value, list) and all(
        cell is None or (isinstance(cell, str) and len(cell) < 3) for cell in value
    )
    while is_row and (gap := _NEXT_ROW.match(parser.text, parser.at)):
        parser.at = gap.end()
        rows.append(parser.value())
    return rows if len(rows) > 1 else value
