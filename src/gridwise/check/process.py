"""A child process that answers lines with lines of JSON, under limits on time and memory.

The limits are kept from outside, so they hold for any program on any platform.
"""

import ctypes
import json
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Literal

import psutil

from gridwise.check.launch import TRUSTING, Launcher
from gridwise.check.limits import MAX_ANSWER_BYTES, MAX_IDLE_SECONDS, MAX_SOLUTION_MEMORY

_POLL_SECONDS = 0.1
_IDLE_CPU_SECONDS = 0.015
"""One tick of the CPU clock. Even on a very busy machine, a process that computes gets more."""
_SLOWDOWN = 60
"""A loop that mostly sleeps is ended after this many times its CPU limit."""
_LINE_SECONDS = 1e-5
"""A printed line counts as this much computing: an endless print mostly waits for its reader."""
_ENDED = object()
_IS_WINE = sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")


class NoReply(Exception):
    """The process ended, or passed one of its limits."""

    def __init__(self, reason: Literal["time", "memory", "idle", "exit"]) -> None:
        self.reason = reason


class Process:
    def __init__(
        self,
        command: Sequence[str],
        longest_reply: int = MAX_ANSWER_BYTES,
        *,
        launcher: Launcher = TRUSTING,
        folder: Path | None = None,
        variables: Mapping[str, str] = {},
        reply_mark: bytes = b"",
    ) -> None:
        """With a `reply_mark`, only the lines that start with it are replies."""
        self._longest_reply, self._reply_mark = longest_reply, reply_mark
        # Threads of a maths library would spin, and a fixed hash seed makes a run repeat.
        variables = {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0", **variables}
        self._popen = launcher.start(command, folder, variables)
        self._family: list[psutil.Process] = []
        with suppress(psutil.Error):  # it may have ended already
            self._family.append(psutil.Process(self._popen.pid))
        self._seconds: dict[int, float] = {}
        self._waited = 0.0
        self.hides_cpu_time = False
        """If the system does not tell it, the time spent waiting for replies stands in."""
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._received = self._other_lines = 0
        self.output: deque[str] = deque(maxlen=20)
        """The last lines that were not replies."""
        self.printed: deque[str] = deque(maxlen=20)
        """Those of them that came on standard output."""
        self.errors: deque[str] = deque(maxlen=1000)
        """The last lines of standard error, with room for a compiler's or a crash's report."""
        self._errors = _start(self._read_errors, self._popen.stderr)
        _start(self._read_replies, self._popen.stdout)
        _start(self._write, self._popen.stdin)

    def send(self, lines: Iterable[bytes]) -> None:
        self._requests.put(b"".join(lines))

    def receive(self, seconds: float) -> Any:
        """The next reply, if it comes within this much CPU time."""
        self._received += 1
        if self._received % 1000 == 0:  # a leak over many quick replies
            self._check_memory()
        # Waiting is counted in polls, not by the clock, which runs on while a laptop sleeps.
        used: deque[float] = deque(maxlen=round(MAX_IDLE_SECONDS / _POLL_SECONDS))
        polls, start = 0, 0.0
        while True:
            with suppress(queue.Empty):
                if (reply := self._wait(_POLL_SECONDS)) is _ENDED:
                    raise NoReply("exit")
                return reply
            used.append(self.cpu_seconds() + self._other_lines * _LINE_SECONDS)
            polls, start = polls + 1, start if polls else used[0]
            self._check_memory()
            if used[-1] - start > seconds:
                raise NoReply("time")
            is_idle = len(used) == used.maxlen and used[-1] - used[0] < _IDLE_CPU_SECONDS
            if is_idle or polls * _POLL_SECONDS > _SLOWDOWN * max(seconds, 1):
                raise NoReply("idle")

    def poll(self, seconds: float) -> Any:
        """The next reply, or None if none comes in this time."""
        with suppress(queue.Empty):
            reply = self._wait(seconds)
            return None if reply is _ENDED else reply

    def cpu_seconds(self) -> float:
        """Of the process and all that it has started: a launcher may start the real program."""
        with suppress(psutil.Error, IndexError):
            self._family[1:] = self._family[0].children(recursive=True)
        for member in self._family:
            with suppress(psutil.Error):
                self._seconds |= _cpu_seconds_by_id(member)
        self.hides_cpu_time |= not self._seconds and self._popen.poll() is None
        return self._waited if self.hides_cpu_time else sum(self._seconds.values())

    def exit_status(self) -> int | None:
        """Of a process that has closed its output. Also waits for its last words."""
        self._errors.join(1)
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(1)
        return self._popen.returncode

    def stop(self) -> None:
        self.cpu_seconds()
        self._popen.kill()
        for member in self._family[1:]:
            with suppress(psutil.Error):
                member.kill()
        self._requests.put(None)
        self._popen.wait()

    def _wait(self, seconds: float) -> Any:
        start = time.perf_counter()
        try:
            return self._replies.get(timeout=seconds)
        finally:
            self._waited += min(time.perf_counter() - start, seconds)

    def _check_memory(self) -> None:
        held = 0
        for member in self._family:
            with suppress(psutil.Error):
                held += member.memory_info().rss
        if held > MAX_SOLUTION_MEMORY:
            raise NoReply("memory")

    def _write(self, stream: IO[bytes]) -> None:
        while (data := self._requests.get()) is not None:
            stream.write(data)
            stream.flush()

    def _read_replies(self, stream: IO[bytes]) -> None:
        try:
            while line := stream.readline(self._longest_reply):
                if not line.startswith(self._reply_mark):
                    self.printed.extend(filter(None, [self._keep(line)]))
                    continue
                try:
                    reply = line.removeprefix(self._reply_mark).decode("utf-8-sig")
                    self._replies.put(_DECODER.decode(reply))
                except (ValueError, RecursionError):
                    self._keep(line)
        finally:
            self._replies.put(_ENDED)

    def _read_errors(self, stream: IO[bytes]) -> None:
        while line := stream.readline(MAX_ANSWER_BYTES):
            self.errors.append(line[:2000].decode(errors="replace").rstrip())
            self._keep(line)

    def _keep(self, line: bytes) -> str:
        self._other_lines += 1
        if text := line[:200].decode(errors="replace").rstrip():
            self.output.append(text)
        return text


# NaN and Infinity are not JSON, so they must not reach a report as numbers.
_DECODER = json.JSONDecoder(parse_constant=str)


def _cpu_seconds_by_id(member: psutil.Process) -> dict[int, float]:
    if _IS_WINE:  # it gives the caller's own time for any process, but the true one for a thread
        return {thread.id: thread.user_time + thread.system_time for thread in member.threads()}
    return {member.pid: sum(member.cpu_times()[:2])}


def _start(work: Callable[[IO[bytes]], None], stream: IO[bytes] | None) -> threading.Thread:
    def run() -> None:
        assert stream is not None
        with suppress(OSError), stream:  # the other end has gone
            work(stream)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
