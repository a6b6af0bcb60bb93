"""The checker's child process, made to trace the solution. It imports nothing heavy.

After the setup it reads the input, and then requests [skip, count]: pass over `skip` steps and send
the next `count`. It stops early after a moment, so that a screen can read its keys.
"""

import json
import random
import sys
import time
from collections.abc import Callable

from gridwise.check import worker
from gridwise.check.exchange import plain_answer
from gridwise.explain.board import Board
from gridwise.explain.codec import StepCodec
from gridwise.explain.source import Source
from gridwise.explain.step import Step
from gridwise.explain.tracer import Tracer

_MOMENT_SECONDS = 0.03
_SPARE_DEPTH = 1000


class _TracingWorker(worker.Worker):
    def serve(self, function: Callable[..., object]) -> None:
        job = json.loads(self.cases.get())
        first, *rest = job["case"].values()
        rows, cols = job["shape"]
        board = Board((rows, cols), first if isinstance(first, list) else None)
        is_streamed = self.setup["is_streamed"]
        if board.given:
            first = board.stream() if is_streamed else board.argument()
        file, source = self.setup["file"], Source(job["source"])
        tracer = Tracer(
            board,
            lambda frame: source if frame.f_code.co_filename == file else None,
            self._on_step,
            comments_only=job["comments_only"],
        )
        # An endless recursion on a small board then ends soon enough to be watched.
        sys.setrecursionlimit(_SPARE_DEPTH + 12 * rows * cols)
        sys.setrecursionlimit = lambda limit: None
        random.seed(job["seed"])
        self._encoder = StepCodec()
        self._wait_for_request()
        try:
            answer = tracer.run(lambda: function(first, *rest), is_streamed=is_streamed)
            in_place = answer is None and self.setup["in_place"]
            outcome = {"answer": plain_answer(board.plain(first if in_place else answer))}
        except BaseException as error:
            outcome = self.raised(error)
        self.reply(
            {"step": self._encoder.encode(tracer.last_step(None)), "changed_at": _changes(board)}
        )
        self.reply(outcome)

    def _wait_for_request(self) -> None:
        self._skip, self._count = json.loads(self.cases.get())
        self._deadline = time.monotonic() + _MOMENT_SECONDS

    def _on_step(self, record: Callable[[], Step]) -> None:
        is_late = time.monotonic() > self._deadline
        if self._skip and not is_late:
            self._skip -= 1
            self.prints.take()
            return
        self._count -= 1
        waits = is_late or not self._count
        self.reply({"step": self._encoder.encode(record()), "waits": waits})
        if waits:
            self._wait_for_request()


def _changes(board: Board) -> list[list[int]]:
    return [[*cell, step] for cell, step in board.changed_at.items()]


def main() -> None:
    worker.main(_TracingWorker)
