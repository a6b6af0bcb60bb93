"""Spells the options that the library's messages name as the flags of the running command."""

from collections.abc import Iterable

from gridwise.core.errors import Message, Option

_OTHER_NAMES = {"count": ("--mines", "--bombs")}
_flags: set[str] = set()


def use(flags: Iterable[str]) -> None:
    _flags.clear()
    _flags.update(flags)


def spelled(message: str) -> str:
    return Message(message).spelled(_flag)


def _flag(option: Option) -> str | Option:
    names = f"--{option.keyword.replace('_', '-')}", *_OTHER_NAMES.get(option.keyword, ())
    for flag in filter(_flags.__contains__, names):
        has_value = not any(option.value is bare for bare in (None, ..., True))
        return f"{flag} {option.value}" if has_value else flag
    return option
