"""Runs jobs in other processes, so that they hold up no move, and can be stopped at any moment."""

import asyncio
import pickle
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from functools import partial
from tempfile import TemporaryDirectory

from gridwise.web.errors import RequestError
from gridwise.web.job_process import SIZE_BYTES, Event, Task, pack
from gridwise.web.limits import MAX_WEB_LONG_SECONDS, MAX_WEB_SECONDS, MAX_WEB_WAITING
from gridwise.web.shares import FOR_ALL, Places

GRACE = 1.0
"""Seconds that a cancelled job may go on, since a new process would cost about as much."""
_STOPPED = "This was stopped before it had finished."


class Job:
    """One call of a task. Its `events` end with its result or an exception."""

    def __init__(self) -> None:
        self.events: asyncio.Queue[Event] = asyncio.Queue()
        self.started = False
        self.task: asyncio.Task[None]

    def cancel(self) -> None:
        asyncio.get_running_loop().call_later(GRACE if self.started else 0, self.task.cancel)


class _Queue:
    """The jobs of one sender, or of all, and their places."""

    def __init__(self, places: Places) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self.places = asyncio.Semaphore(places.quick)
        self.long_places = asyncio.Semaphore(places.slow)


class JobPool:
    """Starts processes as jobs need them, and keeps them for the next jobs.

    A job waits among its sender's first, so no sender has more than `share` ahead of others.
    """

    def __init__(self, share: Places) -> None:
        self._share = share
        self._all = _Queue(FOR_ALL)
        self._senders: dict[str, _Queue] = {}
        self._idle: list[tuple[Process, TemporaryDirectory[str]]] = []

    def start(self, sender: str, task: Task, arguments: Mapping[str, object], *, long: bool) -> Job:
        own = self._senders.setdefault(sender, _Queue(self._share))
        if len(own.tasks) >= self._share.quick + MAX_WEB_WAITING:
            raise RequestError(429, "You have too many jobs waiting. Try again in a moment.")
        job = Job()

        def ended(done: asyncio.Task[None]) -> None:
            self._all.tasks.discard(done)
            own.tasks.discard(done)
            if not own.tasks:
                del self._senders[sender]
            error = RequestError(409, _STOPPED) if done.cancelled() else done.exception()
            if isinstance(error, Exception):
                job.events.put_nowait(error)

        job.task = asyncio.create_task(self._run(job, own, pack((task, arguments)), long))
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
                    await _call(process, call, job)
                finished = True
            except TimeoutError:
                raise RequestError(422, f"Gave up after {seconds} seconds.") from None
            except (EOFError, ConnectionError):
                raise RequestError(422, f"{_STOPPED} It may need too much memory.") from None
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
        folder = TemporaryDirectory(prefix="gridwise-", ignore_cleanup_errors=True)
        return await _start_process(folder.name), folder


async def _start_process(folder: str) -> Process:
    """It has a process group of its own, so that only the server hears Ctrl-C."""
    # -P: a file in the current folder must not stand in for a module.
    command = sys.executable, "-P", "-m", "gridwise.web.job_process", folder
    start = partial(asyncio.create_subprocess_exec, *command, stdin=PIPE, stdout=PIPE)
    if sys.platform == "win32":
        return await start(creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
    return await start(process_group=0)  # in a new session, Linux would ignore its low priority


async def _call(process: Process, call: bytes, job: Job) -> None:
    """Send a call to the process, and pass its events on to the job."""
    assert process.stdin is not None
    assert process.stdout is not None
    process.stdin.write(call)
    await process.stdin.drain()
    while True:
        size = int.from_bytes(await process.stdout.readexactly(SIZE_BYTES))
        event: Event = pickle.loads(await process.stdout.readexactly(size))
        job.events.put_nowait(event)
        if isinstance(event, Exception) or event[0] == "result":
            return


async def _end(process: Process, folder: TemporaryDirectory[str]) -> None:
    if process.returncode is None:
        _kill_descendants(process.pid)
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate(b"")
    folder.cleanup()


def _kill_descendants(pid: int) -> None:
    """A learner's endless loop runs in a process of its own, and would outlive its job."""
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        parent.suspend()  # or it would start the solution again
        for descendant in parent.children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()
