"""Moves forward and back through a method's steps, in memory that follows the grid's size."""

import math
import sys
import time
from collections import deque
from itertools import islice

from gridwise.core.cells import Cell
from gridwise.explain.frames import Frame, Run, first_frame
from gridwise.explain.limits import MAX_KEPT_FRAMES
from gridwise.explain.method import Method
from gridwise.explain.pictures import Canvas
from gridwise.picture.description import Picture

END = sys.maxsize
"""A step past the last of any method."""
_LEAD_IN = 200
"""The steps before a far one that are recorded on the way, for stepping back from it."""


class Replay:
    """Only the latest frames are kept: to go further back, the method is run again."""

    def __init__(self, method: Method) -> None:
        self.method = method
        self.last: int | None = None
        """The number of the last step, once it has been reached."""
        self._recent: deque[Frame] = deque(maxlen=MAX_KEPT_FRAMES)
        self._overwritten: deque[list[tuple[Cell, int]]] = deque(maxlen=MAX_KEPT_FRAMES)
        """For each recent frame, the kinds that its cells had before it wrote on them."""
        self._run: Run | None = None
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
        while (head := self._recent[-1]).number < number and not head.is_last:
            self._run = self._run or Run(self.method)
            count = min(number - head.number, _LEAD_IN, MAX_KEPT_FRAMES)
            for frame in self._run.advance(number - head.number - count, count):
                self._add(frame)
            if time.monotonic() > deadline:
                break
        head = self._recent[-1]
        self.frame = self._recent[min(number - head.number, 0) - 1]
        return self.frame.number == number or self.finished

    def picture(self) -> Picture:
        later = islice(reversed(self._overwritten), self._recent[-1].number - self.frame.number)
        return self._canvas.picture(self.frame, [change for some in later for change in some])

    def close(self) -> None:
        """End its child process."""
        if self._run:
            self._run.close()
        self._run = None

    def _restart(self) -> None:
        self.close()
        self._canvas = Canvas(self.method)
        """At the newest frame."""
        self._recent.clear()
        self._recent.append(first_frame(self.method))

    def _add(self, frame: Frame) -> None:
        if frame.is_last:
            self.last = frame.number
        if frame.number > self._recent[-1].number + 1:
            self._recent.clear()
        self._recent.append(frame)
        self._overwritten.append(self._canvas.write(frame))
