"""What a literal holds: named values, in which every scalar is still a string."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, quote

Value: TypeAlias = "str | list[Value] | dict[str, Value] | None"

GRID_NAMES = ("grid", "board", "view", "layout", "garden", "matrix")
QUESTION_NAMES = ("word", "words", "click")
OTHER_NAMES = (*QUESTION_NAMES, "start", "cell", "path", "mines", "flags", "title", "rows", "cols")
KNOWN_NAMES = (*GRID_NAMES, *OTHER_NAMES)


class Values(NamedTuple):
    """One case of a literal: its values by name. One with no name is under ""."""

    members: dict[str, Value]
    is_problem: bool = False
    """It was pasted from a programming problem, whose answer is named "output"."""

    def get(self, name: str) -> Value:
        return next((value for key, value in self.members.items() if key.lower() == name), None)

    def main(self, names: Sequence[str], what: str) -> Value:
        """The value to read: that of one of the usual `names`, or else the only list."""
        for name in (*names, ""):
            value = self.get(name)
            if isinstance(value, list) or (name and isinstance(value, str) and "\n" in value):
                return value
        unknown = [v for n, v in self.members.items() if n.lower() not in (*KNOWN_NAMES, "output")]
        if len(lists := [value for value in unknown if isinstance(value, list)]) != 1:
            found = ", ".join(quote(name) for name in [*self.members][:8] if name) or "none"
            raise GridError(
                f"expected {what} as a list named {names[0]!r}; the names here: {found}"
            )
        return lists[0]

    def cell(self, name: str) -> Cell | None:
        return None if self.get(name) is None else as_cell(self.get(name), name)


NO_VALUES = Values({})


def as_number(value: Value, name: str) -> int:
    if not isinstance(value, str) or not re.fullmatch(r"-?[0-9]{1,4000}(\.0)?", value):
        raise GridError(f"{name} must be a whole number, not {quote(value)}")
    return int(value.removesuffix(".0"))


def as_cell(value: Value, name: str) -> Cell:
    if not isinstance(value, list) or len(value) != 2:
        raise GridError(f"{name} must be [row, col], not {quote(value)}")
    return as_number(value[0], f"the row of {name}"), as_number(value[1], f"the column of {name}")
