"""The child process that calls a Python solution. It imports nothing heavy, to start quickly.

The first line that it reads says what to load. Each later one is a case, and gets a line with the
fields of an `Outcome`. A blank line asks at once where the solution is.
"""

import builtins
import io
import json
import os
import queue
import reprlib
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from typing import Any

from gridwise.check.exchange import RowStream, plain_answer, to_json
from gridwise.check.limits import MAX_ANSWER_BYTES, MAX_SOLUTION_DEPTH
from gridwise.check.loading import Setup, load
from gridwise.core.types import JsonObject

_STACK_BYTES = 200 * 2**20
"""Room for the deepest recursion even where each call passes through C. Windows allows 256 MiB."""
_C_CALLS = 100_000
_KEPT_PRINTS = 2000


class _Prints(io.RawIOBase):
    """Standard output and error. It keeps the first `room` bytes of each call."""

    name = "<stdout>"

    def __init__(self, room: int) -> None:
        self._room, self._kept = room, b""
        sys.stdout = sys.stderr = self._text = io.TextIOWrapper(
            self, "utf-8", "replace", write_through=True
        )
        self._print, builtins.print = print, self.print

    def print(self, *values: object, file: Any = None, **options: Any) -> None:
        """What is not kept is not even formatted, so that printing is not taken for slowness."""
        if len(self._kept) < self._room or (file or sys.stdout) is not self._text:
            self._print(*values, file=file, **options)

    def take(self) -> list[str]:
        lines, self._kept = self._kept.decode(errors="replace").splitlines(), b""
        return lines[:10]

    def write(self, data: Any) -> int:
        self._kept += data[: self._room - len(self._kept)]
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stays open, whatever the solution does."""


class Worker:
    """Loads a solution, and answers each request with one call of it."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        nothing = os.open(os.devnull, os.O_RDWR)
        for stream in 0, 1, 2:
            os.dup2(nothing, stream)
        self.setup: Setup = json.loads(self.requests.readline())
        self.cases: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._keeps_prints = self.setup["prints"] == "kept"
        self.prints = _Prints(_KEPT_PRINTS if self._keeps_prints else 0)

    def solve(self) -> None:
        _lift_c_recursion_limit()
        try:
            function, notes = load(self.setup)
        except BaseException as error:
            self.reply(self.raised(error))
            return
        self.prints.take()
        self.reply({"answer": notes})
        self.serve(function)

    def serve(self, function: Callable[..., object]) -> None:
        while True:
            first, *rest = json.loads(self.cases.get()).values()
            stream = RowStream(first) if self.setup["is_streamed"] else None
            try:
                answer = function(iter(stream) if stream else first, *rest)
                if answer is None and self.setup["in_place"]:
                    answer = first
                self.reply({"answer": plain_answer(answer), "held": stream.held if stream else 0})
            except BaseException as error:
                self.reply(self.raised(error))

    def tell_place(self, thread: threading.Thread) -> None:
        """The deepest call that lasts holds the loop that does not end."""
        samples = []
        for _ in range(10):
            frames = traceback.walk_stack(sys._current_frames()[thread.ident or 0])
            ours = (frame for frame, _ in frames if frame.f_code.co_filename == self.setup["file"])
            samples.append({frame: frame.f_lineno for frame in ours})
            time.sleep(0.001)
        lasting = [frame for frame in samples[0] if frame in samples[-1]][:1]
        # The jump back to the start of a loop may have no line.
        lines = [line for frame in lasting for sample in samples if (line := sample.get(frame))]
        self.reply({"line": min(lines, default=None)})

    def raised(self, error: BaseException) -> JsonObject:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.setup["file"]]
        if isinstance(error, SyntaxError) and error.filename == self.setup["file"]:
            lines.append(error.lineno or 1)
        line = lines[-1] if lines else self.setup["line"]
        if isinstance(error, RecursionError) and lines:
            # Where it runs out is chance, so name the line that recurses.
            [(line, _)] = Counter(lines).most_common(1)
        name, text = type(error).__name__, str(error)[:300]
        message = f"{name}: {text}" if text else name
        return {
            "trouble": "raised",
            "exception": name,
            "message": message,
            "line": line,
            "depth": len(lines),
        }

    def reply(self, fields: JsonObject) -> None:
        if self._keeps_prints:
            fields["printed"] = self.prints.take()
        try:
            text = to_json(fields)
        except (ValueError, TypeError, RecursionError):
            text = ""
        if "answer" in fields and not 0 < len(text) < MAX_ANSWER_BYTES:
            text = to_json(fields | {"answer": reprlib.repr(fields["answer"])})
        self._replies.write(f"{text}\n".encode())
        self._replies.flush()


def _lift_c_recursion_limit() -> None:
    """Python 3.12 and 3.13 limit the calls that pass through C, as under `@cache` or `sum`, and
    have no setting for it. But each call of this function gives the thread room for one more."""
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        import ctypes

        make_room = ctypes.pythonapi.Py_LeaveRecursiveCall
        for _ in range(_C_CALLS):
            make_room()


def main(kind: type[Worker] = Worker) -> None:
    worker = kind()
    set_limit = sys.setrecursionlimit
    set_limit(MAX_SOLUTION_DEPTH)
    # With a higher limit, an endless recursion would overflow the real stack.
    sys.setrecursionlimit = lambda limit: set_limit(min(limit, MAX_SOLUTION_DEPTH))
    threading.stack_size(_STACK_BYTES)
    solver = threading.Thread(target=worker.solve, daemon=True)
    solver.start()
    for line in worker.requests:
        if line.strip():
            worker.cases.put(line)
        else:
            worker.tell_place(solver)
    os._exit(0)  # the checker has gone, whatever the solution is doing
