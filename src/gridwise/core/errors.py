"""The two errors that gridwise raises."""


class GridError(ValueError):
    """Bad input: the message says what is wrong, where, and what was expected."""

    __module__ = "gridwise"


class GaveUp(Exception):
    """A time or work budget ran out. The question is still open: this never means "no"."""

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
