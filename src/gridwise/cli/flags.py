"""Spells the options that the library's messages name as the flags of the running command."""

from collections.abc import Mapping

from gridwise.core.errors import Message, Option

_OTHER_NAMES = {"count": ("--mines", "--bombs")}
_flags: dict[str, str | None] = {}


def use(flags: Mapping[str, str | None]) -> None:
    """The command's flags, each with the placeholder for its value."""
    _flags.clear()
    _flags.update(flags)


def spelled(message: str) -> str:
    return Message(message).spelled(_flag)


def _flag(option: Option) -> str | Option:
    names = f"--{option.keyword.replace('_', '-')}", *_OTHER_NAMES.get(option.keyword, ())
    for flag in filter(_flags.__contains__, names):
        value = _flags[flag] if option.value is ... else option.value
        return flag if value is None or value is True else f"{flag} {value}"
    return option
