"""Runs a method in the checker's child process, and makes a frame of each step."""

import json
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from gridwise.check.child import Outcome, python_command, silence_message
from gridwise.check.limits import MAX_LARGE_CASE_SECONDS
from gridwise.check.process import NoReply, Process
from gridwise.core.cells import Cell
from gridwise.core.types import JsonObject
from gridwise.explain.codec import StepCodec
from gridwise.explain.limits import MAX_STEP_BYTES
from gridwise.explain.method import Lesson, Method
from gridwise.explain.step import Step
from gridwise.problems.grids import Board
from gridwise.problems.problem import Ending

_BATCH = 200


class Frame(NamedTuple):
    """A method after some steps. Its answer is one more step."""

    step: Step
    note: str
    ending: Ending | None = None
    is_wrong: bool = False
    """This step makes the first write that a right answer cannot contain."""
    has_answer: bool = False
    """It has ended, and not by an error or a limit."""
    board: Board | None = None
    """That answer, if it can be drawn as one."""

    @property
    def number(self) -> int:
        return self.step.number

    @property
    def examined(self) -> int:
        """So far."""
        return self.step.total_examined

    @property
    def is_last(self) -> bool:
        return self.ending is not None

    def counts(self) -> str:
        return f"Step {self.number:,}. Cells examined: {self.examined:,}"


def first_frame(method: Method) -> Frame:
    wrong = method.wrong_write
    note = (
        f"Ready. The first wrong write is at step {wrong.step:,}." if wrong else "Ready to start."
    )
    return Frame(Step(), note)


def comparison(lesson: Lesson, latest: Sequence[Frame]) -> str:
    """The sentence that ends a pair, once both have come to their answers."""
    examined = [frame.examined for frame in latest if frame.has_answer]
    return lesson.comparison(examined) if len(examined) == 2 else ""


def frames(method: Method, most: int | None = None) -> Iterator[Frame]:
    """Every step and then the answer, or only the first `most` of them."""
    with closing(Run(method)) as run:
        while not run.outcome and (most is None or run.number < most):
            yield from run.advance(0, _BATCH if most is None else min(_BATCH, most - run.number))


class Run:
    """One run of a method, from its start. It keeps no steps."""

    def __init__(self, method: Method) -> None:
        self._method = method
        self._last = Step()
        self.outcome: Outcome | None = None
        """Once it has ended."""
        self.changed_at: dict[Cell, int] = {}
        """By then: the step in which each written cell got its last value."""
        self._is_loaded = False
        self._decoder = StepCodec()
        self._process = Process(python_command("gridwise.explain.worker"), MAX_STEP_BYTES)
        self.close = weakref.finalize(self, self._process.stop)
        self._send(method.setup | {"prints": "kept"})
        job = {"case": method.case, "shape": method.shape, "source": method.code}
        self._send(job | {"seed": method.seed, "comments_only": method.comments_only})

    @property
    def number(self) -> int:
        return self._last.number

    def advance(self, skip: int, count: int) -> list[Frame]:
        """Pass over `skip` steps, whose writes go into the next, and give the `count` after them.

        It comes back after a moment with at least one frame, wherever it has got to.
        """
        most = self._method.most_steps
        if most is not None:
            if self.number >= most:
                message = f"It has not ended after {most:,} steps, and perhaps never would."
                return [self._end(Outcome(trouble="time", message=message, line=self._last.line))]
            skip = min(skip, most - self.number - 1)
            count = min(count, most - self.number - skip)
        self._send([skip, count])
        made: list[Frame] = []
        try:
            if not self._is_loaded and (loaded := Outcome(**self._receive())).trouble:
                return [self._end(loaded)]
            self._is_loaded = True
            while "waits" in (reply := self._receive()):
                made.append(self._frame(reply))
                if reply["waits"]:
                    return made
            self.changed_at = {(row, col): step for row, col, step in reply["changed_at"]}
            return [
                *made,
                self._end(Outcome(**self._receive()), self._decoder.decode(reply["step"])),
            ]
        except NoReply as silence:
            message = silence_message(silence, self._process, MAX_LARGE_CASE_SECONDS)
            return [*made, self._end(Outcome(trouble=silence.reason, message=message))]

    def _frame(self, reply: JsonObject) -> Frame:
        step = self._last = self._decoder.decode(reply["step"])
        comment = step.comment
        if comment and step.effect and comment[-1] not in ".?!:":
            comment += "."
        parts = [comment, step.effect]
        if reply["printed"]:
            parts.append(f"Prints: {' '.join(reply['printed'])[:200]}")
        wrong = self._method.wrong_write
        if wrong and wrong.step == step.number:
            return Frame(step, " ".join(filter(None, [wrong.note, comment])), is_wrong=True)
        return Frame(step, " ".join(filter(None, parts)))

    def _end(self, outcome: Outcome, step: Step | None = None) -> Frame:
        self.close()
        self.outcome = outcome
        step = step or Step(self.number + 1, total_examined=self._last.total_examined, done=True)
        board = self._method.problem.answer_grid(self._method.case, outcome.answer)
        self._last = replace(step, line=outcome.line, reads=(), answer=outcome.answer)
        ending = self._method.ending(outcome)
        return Frame(self._last, ending.note, ending, board=board, has_answer=not outcome.trouble)

    def _send(self, data: object) -> None:
        self._process.send([f"{json.dumps(data)}\n".encode()])

    def _receive(self) -> JsonObject:
        reply: JsonObject = self._process.receive(MAX_LARGE_CASE_SECONDS)
        return reply
