"""The function that a problem asks for, in types that any language can spell."""

from enum import Enum
from typing import NamedTuple


class Type(Enum):
    """Each value is the type as Python writes it."""

    INT = "int"
    BOOL = "bool"
    STRING = "str"
    STRINGS = "list[str]"
    CELL = "list[int]"
    """[row, col]"""
    CHAR_GRID = "list[list[str]]"
    INT_GRID = "list[list[int]]"
    CHAR_ROWS = "Iterator[list[str]]"
    """A grid that arrives one row at a time. A case holds all its rows."""
    CELL_MAP = "dict[tuple[int, int], str]"
    """Only as an answer. In JSON it is a list of [row, col, value]."""

    @property
    def is_grid(self) -> bool:
        return self in (Type.CHAR_GRID, Type.INT_GRID, Type.CHAR_ROWS)


class Parameter(NamedTuple):
    name: str
    type: Type
    alias: str | None = None
    """Its keyword in `make_lesson`, if that is not its name."""

    @property
    def keyword(self) -> str:
        return self.alias or ("grid" if self.type.is_grid else self.name)


class Signature(NamedTuple):
    function: str
    """In snake case. The practice sites' camel case is made from it."""
    parameters: tuple[Parameter, ...]
    returns: Type
    python_name: str | None = None
    """What our Python code and template call it, if not `function`. A check takes either."""

    def __str__(self) -> str:
        parameters = ", ".join(f"{each.name}: {each.type.value}" for each in self.parameters)
        return f"{self.python_name or self.function}({parameters}) -> {self.returns.value}"

    @property
    def call(self) -> str:
        """Without the types."""
        names = ", ".join(each.name for each in self.parameters)
        return f"{self.python_name or self.function}({names})"

    @property
    def grid(self) -> Parameter | None:
        return next((each for each in self.parameters if each.type.is_grid), None)

    @property
    def is_streamed(self) -> bool:
        return any(each.type is Type.CHAR_ROWS for each in self.parameters)

    def to_dict(self) -> dict[str, object]:
        parameters = [{"name": p.name, "type": p.type.name.lower()} for p in self.parameters]
        returns = self.returns.name.lower()
        return {"function": self.function, "parameters": parameters, "returns": returns}
