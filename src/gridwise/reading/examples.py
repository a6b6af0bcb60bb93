"""What a pasted problem says of its own answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gridwise.core.errors import quote


class Example(NamedTuple):
    is_exact: bool = False
    """It is a programming problem, which tells capitals from small letters."""
    output: Any = None

    @classmethod
    def of(cls, extras: Mapping[str, Any]) -> "Example":
        return cls(extras.get("exact") is True, extras.get("output"))

    def verdict(self, ours: object) -> str:
        """`ours` is a bool, a number, a set of words, or the rows of a board."""
        theirs = self.output
        if isinstance(ours, set | list) and isinstance(theirs, list):
            items = ["".join(map(str, item or "")) for item in theirs]
            if type(ours)(items) == ours:
                return "our answer matches the example's output"
        elif str(ours).lower() == theirs:
            return "our answer matches the example's output"
        return f"our answer differs from the example's output, {quote(theirs, 100)}"
