"""Spells the options that the library's messages name as the flags of the running command."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridwise.core.errors import Message, Option


class Spelling(NamedTuple):
    """The flag that stands for one of the library's keywords."""

    keyword: str
    flag: str
    metavar: str | None = None
    """The placeholder for its value; None for a switch."""
    value: object = None
    """What a switch sets the keyword to."""


_spellings: list[Spelling] = []


def use(spellings: Iterable[Spelling]) -> None:
    """Set the flags of the command that is about to run. Of two for a keyword, the first wins."""
    _spellings[:] = spellings


def flag_name(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def spellings_of(flag: str, metavar: str | None) -> Iterator[Spelling]:
    """What a flag stands for, going by its name."""
    keyword = flag.lstrip("-").replace("-", "_")
    yield Spelling(keyword, flag, metavar, True if metavar is None else None)
    if metavar is None and keyword.startswith("no_"):
        yield Spelling(keyword.removeprefix("no_"), flag, value=False)
    if keyword in ("mines", "bombs"):
        yield Spelling("count", flag, metavar)
    if keyword == "match_case":
        yield Spelling("ignore_case", flag, value=False)


def spelled(message: str) -> str:
    return Message(message).spelled(_with_value)


def name_of(option: Option) -> str:
    """The flag alone, or the keyword if the command has no flag for it."""
    spelling = _find(option)
    return spelling.flag if spelling else option.keyword


def _find(option: Option) -> Spelling | None:
    found = [spelling for spelling in _spellings if spelling.keyword == option.keyword]
    switches = [spelling for spelling in found if spelling.metavar is None]
    suitable = [switch for switch in switches if switch.value == option.value]
    suitable += [spelling for spelling in found if spelling.metavar is not None]
    if option.value is None or option.value is ...:
        suitable += switches
    return suitable[0] if suitable else None


def _with_value(option: Option) -> str | Option:
    spelling = _find(option)
    if spelling is None:
        return option
    if spelling.metavar is None or option.value is None:
        return spelling.flag
    value = spelling.metavar if option.value is ... else _quoted(str(option.value))
    return f"{spelling.flag} {value}"


def _quoted(value: str) -> str:
    """As a shell needs it. Windows' own knows only double quotes, so those are preferred."""
    import shlex

    if re.fullmatch(r"[\w@%+=:,./-]+", value):
        return value
    return shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
