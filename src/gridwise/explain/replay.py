"""Moves forward and back through a method's steps, in memory that follows the grid's size."""

import math
import sys
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from gridwise.core.cells import Cell, cell_names
from gridwise.core.limits import MAX_KEPT_CELLS, MAX_KEPT_FRAMES
from gridwise.draw.picture import INK, Picture
from gridwise.explain.lessons import Method

END = sys.maxsize
"""A step past the last of any method."""
_PENDING_FILL = "#ffd98a"


class Frame(NamedTuple):
    """A method after `number` steps. Its answer is one more step."""

    number: int
    examined: int
    """Cells examined so far."""
    cell: Cell | None
    note: str
    pending: Sequence[Cell]
    writes: Mapping[Cell, str]
    is_answer: bool = False

    def counts(self) -> str:
        return f"Step {self.number:,}. Cells examined: {self.examined:,}"


def frames(method: Method) -> Iterator[Frame]:
    """Every step and then the answer. `pending` is the method's own list: copy it to keep it."""
    steps, examined = method.start(), 0
    for number in count(1):
        try:
            step = next(steps)
        except StopIteration as end:
            yield Frame(number, examined, None, *method.ending(end.value), {}, is_answer=True)
            return
        examined += step.examined
        yield Frame(number, examined, step.cell, step.note, step.pending, step.writes)


class Replay:
    """Only the latest frames are kept: to go further back, the method is run again."""

    def __init__(self, method: Method) -> None:
        self.method = method
        self.last: int | None = None
        """The number of the last step, once it has been reached."""
        # A frame's pending cells may be as many as the grid's.
        self._kept = min(MAX_KEPT_CELLS // method.picture.kinds.size, MAX_KEPT_FRAMES)
        self._recent: deque[Frame] = deque(maxlen=self._kept)
        # A method writes a cell once, so when and what it wrote gives the grid at any step.
        self._written_at = np.full(method.picture.shape, END)
        self._written = np.zeros(method.picture.shape, np.intp)
        self._kind_of: dict[str, int] = {}
        self._restart()
        self.frame = self._recent[0]

    @property
    def finished(self) -> bool:
        return self.frame.number == self.last

    def seek(self, number: int, seconds: float = math.inf) -> bool:
        """Go to this step, or to the last. False if the time ran out on the way there."""
        deadline = time.monotonic() + seconds
        number = min(number, self.last or END)
        if number < self._recent[0].number:
            self._restart()
        while (head := self._recent[-1]).number < min(number, self.last or END):
            self._advance(keep=number - head.number <= self._kept)
            if time.monotonic() > deadline:
                break
        head = self._recent[-1]
        self.frame = self._recent[min(number - head.number, 0) - 1]
        return self.frame.number == number or self.finished

    def picture(self) -> Picture:
        base, frame = self.method.picture, self.frame
        kinds = np.where(self._written_at <= frame.number, self._written, base.kinds)
        looks = [*base.looks, *map(self.method.written, self._kind_of)]
        rings = [] if frame.cell is None else [frame.cell]
        if self.method.joined:
            paths = [frame.pending] if frame.pending else []
            return replace(base, kinds=kinds, looks=looks, paths=paths, rings=rings)
        if frame.pending:
            kinds[tuple(np.array(frame.pending).T)] += len(looks)
        looks += [look._replace(fill=_PENDING_FILL, ink=INK, marked=True) for look in looks]
        return replace(base, kinds=kinds, looks=looks, rings=rings)

    def _restart(self) -> None:
        self._frames = frames(self.method)
        self._recent.clear()
        self._recent.append(Frame(0, 0, None, "Ready to start.", (), {}))

    def _advance(self, *, keep: bool) -> None:
        frame = next(self._frames)
        if frame.is_answer:
            self.last = frame.number
        for cell, text in frame.writes.items():
            unused = len(self.method.picture.looks) + len(self._kind_of)
            self._written[cell] = self._kind_of.setdefault(text, unused)
            self._written_at[cell] = frame.number
        # A frame on the way to a far step only borrows the method's list, which has now changed.
        if not isinstance(self._recent[-1].pending, tuple):
            self._recent.clear()
        self._recent.append(frame._replace(pending=tuple(frame.pending)) if keep else frame)


def pending_text(method: Method, frame: Frame, room: int = 72) -> str:
    """The stack, queue or path, oldest first. Past `room` characters it loses its middle."""
    pending = frame.pending
    if frame.is_answer and not (method.joined and pending):
        return ""
    rows, cols = method.picture.shape
    name = f"{method.pending.capitalize()} ({len(pending):,})"
    most = max((room - len(name) - 5) // len(f" {rows - 1},{cols - 1}"), 2)
    if len(pending) <= most:
        return f"{name}: {cell_names(pending) or 'empty'}"
    tail = [*islice(reversed(pending), most - most // 2)][::-1]
    return f"{name}: {cell_names(islice(pending, most // 2))} ... {cell_names(tail)}"
