"""Moves forward and back through a method's steps, in memory that follows the grid's size."""

import math
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from gridwise.core.cells import Cell, cell_names
from gridwise.core.limits import MAX_KEPT_CELLS, MAX_KEPT_FRAMES
from gridwise.explain.code import State, state_of
from gridwise.explain.method import Method
from gridwise.picture.description import INK, PAPER, RING, Look, Picture, light_colour

END = sys.maxsize
"""A step past the last of any method."""
CURRENT = Look(RING, PAPER, " ")


class Frame(NamedTuple):
    """A method after `number` steps. Its answer is one more step."""

    number: int
    examined: int
    """Cells examined so far."""
    cell: Cell | None
    note: str
    pending: Sequence[Cell]
    writes: Mapping[Cell, str]
    state: Callable[[], State] = State
    is_answer: bool = False

    def counts(self) -> str:
        return f"Step {self.number:,}. Cells examined: {self.examined:,}"

    def copy(self) -> "Frame":
        """One that stays true after the method has moved on."""
        return self._replace(pending=tuple(self.pending), state=partial(State, *self.state()))


START = Frame(0, 0, None, "Ready to start.", (), {})


def frames(method: Method) -> Iterator[Frame]:
    """Every step and then the answer. A frame looks into the running method: copy it to keep it."""
    steps, examined = method.start(), 0
    state = partial(state_of, method, steps)
    for number in count(1):
        try:
            step = next(steps)
        except StopIteration as end:
            note, cells, memory = method.ending(end.value)
            state = partial(State, memory=memory)
            yield Frame(number, examined, None, note, cells, {}, state, is_answer=True)
            return
        examined += step.examined
        yield Frame(number, examined, step.cell, step.note, step.pending, step.writes, state)


class Replay:
    """Only the latest frames are kept: to go further back, the method is run again."""

    def __init__(self, method: Method) -> None:
        self.method = method
        self.last: int | None = None
        """The number of the last step, once it has been reached."""
        # A frame's pending cells may be as many as the grid's.
        self._kept = min(MAX_KEPT_CELLS // method.picture.kinds.size, MAX_KEPT_FRAMES)
        self._recent: deque[Frame] = deque(maxlen=self._kept)
        self._overwritten: deque[list[tuple[Cell, int]]] = deque(maxlen=self._kept)
        """For each recent frame, the kinds that its cells had before it wrote on them."""
        self._kind_of: dict[str, int] = {}
        self._borrowed: Frame | None = None
        self._restart()
        self.frame = START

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
        method, frame, kinds = self.method, self.frame, self._kinds.copy()
        for changes in islice(reversed(self._overwritten), self._recent[-1].number - frame.number):
            for cell, kind in changes:
                kinds[cell] = kind
        looks = [*method.picture.looks, *map(method.written, self._kind_of)]
        if method.marker and (marked := frame.state().memory.marker):
            kinds[marked] = len(looks)
            looks.append(method.marker)
        rings = [] if frame.cell is None else [frame.cell]
        picture = replace(
            method.picture, kinds=kinds, looks=looks, rings=rings, keys=legend(method)
        )
        if method.joined:
            return replace(picture, paths=[frame.pending] if frame.pending else [])
        if frame.pending:
            kinds[tuple(np.array(frame.pending).T)] += len(looks)
        return replace(picture, looks=[*looks, *map(pending_look, looks)])

    def _restart(self) -> None:
        self._frames = frames(self.method)
        self._kinds = self.method.picture.kinds.astype(np.int32)
        """At the newest frame."""
        self._recent.clear()
        self._recent.append(START)

    def _advance(self, *, keep: bool) -> None:
        frame = next(self._frames)
        if frame.is_answer:
            self.last = frame.number
        self._overwritten.append([(cell, self._kinds.item(cell)) for cell in frame.writes])
        for cell, text in frame.writes.items():
            unused = len(self.method.picture.looks) + len(self._kind_of)
            self._kinds[cell] = self._kind_of.setdefault(text, unused)
        # A frame on the way to a far step is not copied, and the method has now moved on.
        if self._recent[-1] is self._borrowed:
            self._recent.clear()
        self._borrowed = None if keep else frame
        self._recent.append(frame.copy() if keep else frame)


def pending_look(look: Look) -> Look:
    return look._replace(fill="#ffd98a", ink=INK, marked=True)


def legend(method: Method) -> list[tuple[Look, str]]:
    pending = pending_look(Look(PAPER, text=" "))
    if method.joined:
        pending = pending._replace(fill=light_colour(0))
    meaning = "path (visited)" if method.joined else method.pending
    return [*method.picture.keys, (pending, meaning), (CURRENT, "current")]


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
