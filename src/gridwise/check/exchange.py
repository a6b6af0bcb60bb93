"""In the child process: makes a call's arguments from JSON, and JSON from its answer."""

import gc
import json
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gridwise.check.limits import MAX_UNMEASURED_ROWS

_SETTLED_ROWS = 100
"""By this row, a solution has filled its window and made whatever it makes only once."""


class RowStream:
    """Hands out each row once, as a new list. Of a long stream, measures what stays in memory."""

    def __init__(self, rows: Sequence[Sequence[object]]) -> None:
        self._rows = rows
        self.held = 0
        """The bytes that the solution gathered, up to the last row."""

    def __iter__(self) -> Iterator[list[object]]:
        if len(self._rows) <= MAX_UNMEASURED_ROWS:
            yield from map(list, self._rows)
            return
        import tracemalloc

        yield from map(list, self._rows[:_SETTLED_ROWS])
        tracemalloc.start()
        try:
            for index in range(_SETTLED_ROWS, len(self._rows) - 1):
                yield list(self._rows[index])
            gc.collect()
            self.held = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
        yield list(self._rows[-1])


def plain_answer(answer: object) -> object:
    """JSON has no tuples as keys, so a dict by cell becomes a list of [row, col, value]."""
    if isinstance(answer, Mapping) and all(isinstance(key, tuple) for key in answer):
        return [[*key, value] for key, value in answer.items()]
    return answer


def _plain(value: object) -> object:
    """An array, a set or a generator counts as the list of its items."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Iterable) else reprlib.repr(value)


to_json = json.JSONEncoder(default=_plain, allow_nan=False).encode
