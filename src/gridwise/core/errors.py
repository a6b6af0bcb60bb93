"""The two errors that gridwise raises, and messages that name an option."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Self


class Option(NamedTuple):
    """An option that a message names: a keyword in the library, and a flag in the command."""

    keyword: str
    value: object = None
    """The value to give it; `...` for one of the user's choice; None to name it alone."""

    def __str__(self) -> str:
        if self.value is None:
            return self.keyword
        return f"{self.keyword}={'...' if self.value is ... else repr(self.value)}"


class Message(str):
    """Text that keeps its options apart, so that each front can spell them in its own way.

    An f-string or `+` gives plain text: join messages with `Message(one, other)`.
    """

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        nested = (part.parts if isinstance(part, Message) else (part,) for part in parts)
        message.parts = tuple(part for some in nested for part in some)
        return message

    def spelled(self, spell: Callable[[Option], str | Option]) -> "Message":
        """The message with each option replaced by what `spell` makes of it."""
        return Message(*(spell(part) if isinstance(part, Option) else part for part in self.parts))

    def renamed(self, keywords: Mapping[str, str]) -> "Message":
        """The message with these keywords changed, and every other option as plain text."""
        return self.spelled(
            lambda old: Option(new, old.value) if (new := keywords.get(old.keyword)) else str(old)
        )

    def __reduce__(self) -> tuple[type["Message"], tuple[str | Option, ...]]:
        return Message, self.parts


class GridError(ValueError):
    """Bad input. The message says what is wrong, where, and what was expected.

    It is a `ValueError`. A command prints the message and exits with status 2.
    """

    __module__ = "gridwise"

    cells: tuple[tuple[int, int], ...] = ()
    """For a position that no layout fits: the numbers that clash, if they are known."""

    @property
    def message(self) -> Message:
        """`str(error)`, with the options that it names."""
        is_ours = len(self.args) == 1 and isinstance(self.args[0], Message)
        return Message(self.args[0] if is_ours else str(self))


class GaveUp(Exception):
    """A search ran out of time, or of the work that it allows itself.

    The question is still open: this never means "no". A command exits with status 3.
    """

    __module__ = "gridwise"


def quote(value: object, width: int = 40) -> str:
    """A user's value for a message: short, on one line, with control characters spelled out."""
    if isinstance(value, str):
        return repr(str(value[:width])) + ("..." if len(value) > width else "")
    if isinstance(value, int) and value.bit_length() > 3 * width:
        return "a huge number"
    import reprlib

    text = " ".join(reprlib.repr(value).split())
    return text if len(text) <= width else text[:width] + "..."
