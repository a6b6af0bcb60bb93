"""Runs jobs in other processes, so that they hold up no move, and can be stopped at any moment."""

import asyncio
import pickle
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from gridwise.web.limits import MAX_WEB_LONG_SECONDS, MAX_WEB_SECONDS, MAX_WEB_WAITING
from gridwise.web.problems import Problem
from gridwise.web.shares import FOR_ALL, Places

Event: TypeAlias = tuple[str, Any]
"""("progress", JSON), and at last ("result", JSON) or ("error", an exception)."""

GRACE = 1.0
"""Seconds that a cancelled job may go on, since a new process would cost about as much."""
_STOPPED = "This was stopped before it had finished."


class Job:
    def __init__(self) -> None:
        self.events: asyncio.Queue[Event] = asyncio.Queue()
        self.started = False
        self.task: asyncio.Task[None]

    def cancel(self) -> None:
        asyncio.get_running_loop().call_later(GRACE * self.started, self.task.cancel)


class _Queue:
    """The jobs of one sender, or of all, and their places."""

    def __init__(self, places: Places) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self.places = asyncio.Semaphore(places.quick)
        self.long_places = asyncio.Semaphore(places.slow)


class Workers:
    """A job waits among its sender's first, so no sender has more than `share` ahead of others."""

    def __init__(self, share: Places) -> None:
        self._share = share
        self._all = _Queue(FOR_ALL)
        self._senders: dict[str, _Queue] = {}
        self._idle: list[tuple[Process, TemporaryDirectory[str]]] = []

    def start(
        self, sender: str, task: Callable[..., Any], arguments: dict[str, Any], *, long: bool
    ) -> Job:
        own = self._senders.setdefault(sender, _Queue(self._share))
        if len(own.tasks) >= self._share.quick + MAX_WEB_WAITING:
            raise Problem(429, "You have too many jobs waiting. Try again in a moment.")
        job = Job()

        def ended(done: asyncio.Task[None]) -> None:
            self._all.tasks.discard(done)
            own.tasks.discard(done)
            if not own.tasks:
                del self._senders[sender]
            if error := Problem(409, _STOPPED) if done.cancelled() else done.exception():
                job.events.put_nowait(("error", error))

        job.task = asyncio.create_task(self._run(job, own, pickle.dumps((task, arguments)), long))
        job.task.add_done_callback(ended)
        self._all.tasks.add(job.task)
        own.tasks.add(job.task)
        return job

    def cancel_all(self) -> None:
        for task in self._all.tasks:
            task.cancel()

    async def close(self) -> None:
        self.cancel_all()
        await asyncio.gather(*self._all.tasks, return_exceptions=True)
        while self._idle:
            await _end(*self._idle.pop())

    async def _run(self, job: Job, own: _Queue, call: bytes, long: bool) -> None:
        seconds = MAX_WEB_LONG_SECONDS if long else MAX_WEB_SECONDS
        async with AsyncExitStack() as stack:
            needed = [own.long_places, self._all.long_places] if long else []
            for places in *needed, own.places, self._all.places:
                await stack.enter_async_context(places)
            process, folder = await self._take()
            job.started, finished = True, False
            try:
                async with asyncio.timeout(seconds):
                    await _converse(process, call, job)
                finished = True
            except TimeoutError:
                raise Problem(422, f"Gave up after {seconds} seconds.") from None
            except (EOFError, ConnectionError):
                raise Problem(422, f"{_STOPPED} It may need too much memory.") from None
            finally:
                if finished:
                    self._idle.append((process, folder))
                else:
                    await _end(process, folder)

    async def _take(self) -> tuple[Process, TemporaryDirectory[str]]:
        """An idle process, or a new one, with the folder for its temporary files."""
        while self._idle:
            if (worker := self._idle.pop())[0].returncode is None:
                return worker
            await _end(*worker)
        # Apart from the terminal's Ctrl-C, which only the server is to hear.
        apart: dict[str, Any]
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        else:
            apart = {"process_group": 0}  # in a new session, Linux would ignore its low priority
        folder = TemporaryDirectory(prefix="gridwise-", ignore_cleanup_errors=True)
        # -P: a file in the current folder must not stand in for a module.
        command = sys.executable, "-P", "-m", "gridwise.web.worker", folder.name
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, **apart)
        return process, folder


async def _converse(process: Process, call: bytes, job: Job) -> None:
    assert process.stdin is not None
    assert process.stdout is not None
    process.stdin.write(len(call).to_bytes(8) + call)
    await process.stdin.drain()
    kind = "progress"
    while kind == "progress":
        size = int.from_bytes(await process.stdout.readexactly(8))
        kind, value = pickle.loads(await process.stdout.readexactly(size))
        job.events.put_nowait((kind, value))


async def _end(process: Process, folder: TemporaryDirectory[str]) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate(b"")
    folder.cleanup()
