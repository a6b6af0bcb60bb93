"""The checker's child process, made to watch a right solution. It imports nothing heavy.

Each case is answered with how deep the calls went, whether plain Python would have stopped them,
and whether the input was changed.
"""

import json
import sys
import traceback
from collections.abc import Callable
from types import FrameType

from gridwise.check import worker
from gridwise.check.limits import MAX_SOLUTION_DEPTH, PLAIN_DEPTH


class _Probe(worker.Worker):
    def serve(self, function: Callable[..., object]) -> None:
        while True:
            line = self.cases.get()
            try:
                overflows = _overflows(function, _arguments(line))
                arguments = _arguments(line)
                depth = self._depth(function, arguments)
                changed = arguments != _arguments(line)
                self.reply({"answer": {"depth": depth, "overflows": overflows, "changed": changed}})
            except BaseException as error:
                self.reply(self.raised(error))

    def _depth(self, function: Callable[..., object], arguments: list[object]) -> int:
        """The most calls of the solution's named functions that were under way at once."""
        file = self.setup["file"]
        depth = deepest = 0

        def count(frame: FrameType, event: str, _: object) -> None:
            nonlocal depth, deepest
            code = frame.f_code
            if event in ("call", "return") and code.co_filename == file and code.co_name[0] != "<":
                depth += 1 if event == "call" else -1
                deepest = max(deepest, depth)

        sys.setprofile(count)
        try:
            function(*arguments)
        finally:
            sys.setprofile(None)
        return deepest


def _overflows(function: Callable[..., object], arguments: list[object]) -> bool:
    """As if a script called it, under the usual recursion limit."""
    sys.setrecursionlimit(PLAIN_DEPTH + len(traceback.extract_stack()))
    try:
        function(*arguments)
    except RecursionError:
        return True
    finally:
        sys.setrecursionlimit(MAX_SOLUTION_DEPTH)
    return False


def _arguments(line: bytes) -> list[object]:
    return list(json.loads(line).values())


def main() -> None:
    worker.main(_Probe)
