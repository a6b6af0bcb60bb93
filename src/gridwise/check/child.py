"""Runs a solution on cases, and starts it again after whatever ends it."""

import json
import sys
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gridwise.check.launch import TRUSTING, Launcher
from gridwise.check.limits import MAX_LARGE_CASE_SECONDS, MAX_SOLUTION_MEMORY
from gridwise.check.loading import Prints, Setup
from gridwise.check.process import NoReply, Process
from gridwise.problems.inputs import Case


class Outcome(NamedTuple):
    """What came of one call."""

    answer: object = None
    trouble: Literal["raised", "time", "memory", "idle", "exit"] | None = None
    message: str = ""
    exception: str = ""
    line: int | None = None
    depth: int = 0
    """The calls of the solution that were under way when it raised."""
    printed: Sequence[str] = ()
    held: int = 0
    """The bytes that it gathered while a long stream of rows went by."""
    seconds: float | None = None
    """By the clock, if the call alone was timed."""


class CannotLoad(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class Program:
    """A solution in any language: it reads a line of JSON a case, and writes one."""

    noticeable_seconds = 0.05
    """A solution that is quicker than this on the largest input is never slow."""
    power_margin = 0.0
    """Added to the power above which it is slow."""

    def __init__(self, command: Sequence[str], launcher: Launcher = TRUSTING) -> None:
        self._command, self._launcher = command, launcher
        self._process: Process | None = None
        self._spent = 0.0
        self._allowance: float = MAX_LARGE_CASE_SECONDS
        """The extra time for the first answer, since a program may have to compile itself."""
        self._prints: Prints = "dropped"
        self.notes: list[str] = []
        self.hid_cpu_time = False

    def run(self, cases: Sequence[Case], seconds: float) -> Generator[Outcome, None, None]:
        """An outcome a case, up to the first that ends the process. Close it when you stop."""
        extra = 0.0 if self._process else self._allowance
        process = self._process = self._process or self._start()
        distinct = {id(case): case for case in cases}  # one case may be repeated many times
        encoded = {key: self._request(case) for key, case in distinct.items()}
        process.send(encoded[id(case)] for case in cases)
        left = len(cases)
        try:
            while left:
                reply = process.receive(seconds + extra)
                if extra:
                    self._allowance, extra = 2 * process.cpu_seconds(), 0
                left -= 1
                yield self._outcome(reply, process)
        except NoReply as silence:
            self._allowance = min(self._allowance, 1) if extra else self._allowance
            yield self._silence(silence, process, seconds)
        except GeneratorExit:
            left -= self._discard(process, left)
            raise
        finally:
            if left:
                self.stop()

    def cpu_seconds(self) -> float:
        """Of all its processes so far."""
        return self._spent + (self._process.cpu_seconds() if self._process else 0)

    def restart(self, prints: Prints) -> None:
        self.stop()
        self._prints = prints

    def set_timed(self, is_timed: bool) -> None:
        """While it is timed, it runs without any checks that slow it down."""

    def stop(self) -> None:
        if self._process:
            self._spent = self.cpu_seconds()
            self.hid_cpu_time |= self._process.hides_cpu_time
            self._process.stop()
            self._process = None

    def _start(self) -> Process:
        return Process(self._command, launcher=self._launcher)

    def _discard(self, process: Process, replies: int) -> int:
        """How many of these unwanted replies it got rid of. If not all, the process is ended."""
        return 0

    def _request(self, case: Case) -> bytes:
        return f"{json.dumps(case)}\n".encode()

    def _outcome(self, reply: Any, process: Process) -> Outcome:
        return Outcome(reply, printed=list(process.output) if self._prints == "kept" else ())

    def _silence(self, silence: NoReply, process: Process, seconds: float) -> Outcome:
        message = silence_message(silence, process, seconds)
        return Outcome(None, silence.reason, message, printed=list(process.output))


class Function(Program):
    """A solution in Python, which worker.py loads and calls."""

    def __init__(
        self, setup: Setup, launcher: Launcher = TRUSTING, worker: str = "gridwise.check.worker"
    ) -> None:
        super().__init__(python_command(worker), launcher)
        self._setup = setup
        self._allowance = 0
        self.sets_recursion_limit = "setrecursionlimit" in setup.get("source", "")

    def probe(self) -> "Function":
        """The same solution, under probe.py, which tells how it ran."""
        return Function(self._setup, self._launcher, "gridwise.check.probe")

    def _start(self) -> Process:
        process = self._process = super()._start()
        process.send([f"{json.dumps(self._setup | {'prints': self._prints})}\n".encode()])
        try:
            loaded = self._outcome(process.receive(MAX_LARGE_CASE_SECONDS), process)
        except NoReply as silence:
            loaded = self._silence(silence, process, MAX_LARGE_CASE_SECONDS)
        if loaded.trouble:
            raise CannotLoad(loaded)
        self.notes = loaded.answer if isinstance(loaded.answer, list) else []
        return process

    def _outcome(self, reply: Any, process: Process) -> Outcome:
        # The worker times nothing, so a time in its reply would be the solution's own claim.
        return Outcome(**reply)._replace(seconds=None)

    def _silence(self, silence: NoReply, process: Process, seconds: float) -> Outcome:
        outcome = super()._silence(silence, process, seconds)
        if silence.reason == "exit":
            return outcome
        process.send([b"\n"])
        place = process.poll(1) or {}
        return outcome._replace(line=place.get("line"), printed=place.get("printed", ()))


def python_command(module: str) -> list[str]:
    """Runs `main` of one of our modules, with nothing of the working folder on its path."""
    code = f"import sys; sys.path.append(sys.argv.pop()); import {module} as m; "
    # Our modules may be cached, to start quickly. The learner's folder gets no __pycache__.
    code += "sys.dont_write_bytecode = True; m.main()"
    return [sys.executable, "-P", "-c", code, str(Path(__file__).parents[2])]


def silence_message(silence: NoReply, process: Process, seconds: float) -> str:
    if silence.reason == "exit":
        return f"The process ended with status {process.exit_status()} and no answer."
    return {
        "time": f"There was no answer after {seconds:g} s of computing.",
        "memory": f"It took more than {MAX_SOLUTION_MEMORY >> 20:,} MiB of memory.",
        "idle": "It waited for a long time, and gave no answer.",
    }[silence.reason]
