"""The error for a file that may be read in several ways, with the options for each."""

from collections.abc import Mapping
from typing import NamedTuple

from gridwise.core.errors import GridError, Message, Option


class Choice(NamedTuple):
    case: str
    """When it is the right one, such as "it is a header"."""
    options: Mapping[str, object]


class Ambiguous(GridError):
    """A command names the options; the app shows the choices as controls."""

    doubt: str = ""
    choices: tuple[Choice, ...] = ()


def ask(doubt: str, *choices: Choice) -> Ambiguous:
    parts: list[str | Option] = [f"{doubt}: give"]
    for choice in choices:
        parts += [part for option in choice.options.items() for part in (" ", Option(*option))]
        parts += [f" if {choice.case}", ", or" if choice is choices[-2] else ","]
    error = Ambiguous(Message(*parts[:-1]))
    error.doubt, error.choices = doubt, choices
    return error


def when(case: str, /, **options: object) -> Choice:
    return Choice(case, options)
