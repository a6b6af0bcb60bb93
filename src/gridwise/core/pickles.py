"""Keeps the pickles of earlier releases loading."""

from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T", bound=type)


def loads_older_pickles(cls: T) -> T:
    """For a slotted dataclass, whose pickle is a list of values: later fields get defaults."""

    def set_state(self: Any, values: list[Any]) -> None:
        for at, field in enumerate(fields(cls)):
            object.__setattr__(self, field.name, values[at] if at < len(values) else field.default)

    cls.__setstate__ = set_state  # type: ignore[attr-defined]
    return cls
