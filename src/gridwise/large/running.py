"""Hands jobs to Dask a wave at a time, and gives their results back in order.

Only two waves exist at once, so neither the graph nor the results grow with the grid, and a
search that stops early leaves the rest of the grid unread.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count, islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

from gridwise.core.errors import GridError
from gridwise.large.engine import Client, Task, current_client, require

if TYPE_CHECKING:
    from gridwise.large.time_limit import TimeLimit

T = TypeVar("T")
U = TypeVar("U")

JOBS_A_THREAD = 4
"""In a full wave. The first wave has one per thread, so that an early find costs little."""


class Job(NamedTuple, Generic[T]):
    """A call for a worker to make. Dask computes the `inputs`, which are its arguments."""

    call: Callable[..., T]
    inputs: tuple[object, ...] = ()

    def then(self, work: Callable[..., U], *args: object) -> "Job[U]":
        """The job that goes on to `work(result, *args)` in the same task."""
        return Job(partial(_chain, self.call, work, args), self.inputs)


def together(work: Callable[[list[Callable[[], T]]], U], jobs: list[Job[T]]) -> Job[U]:
    """One job in which `work` is handed a function for each of these, to call if it needs to."""
    calls = [(job.call, len(job.inputs)) for job in jobs]
    return Job(
        partial(_call_with_functions, work, calls), tuple(one for job in jobs for one in job.inputs)
    )


class Run:
    """One piece of work, on the current `Client` or else on this machine's threads.

    Dask can't stop a task that has begun, so a search's `limit` is halted in each worker's process
    if the block is left while some may still be running.
    """

    def __init__(self, limit: "TimeLimit | None" = None) -> None:
        self._dask = require("dask")
        client = current_client()
        self._workers = _Threads() if client is None else _Cluster(client)
        self._limit = limit
        self._name = os.urandom(8).hex()
        self._numbers = count(10**15 - 1, -1)  # Dask starts with the greatest key
        self._queues: list[deque[Future[Any]]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        unread = [future for queue in self._queues for future in queue]
        self._workers.close(unread, self._limit.halt if self._limit else None)

    def results(self, jobs: Iterable[Job[T]]) -> Iterator[T]:
        """Each job's result, in order. Of several errors, the first job's is raised."""
        tasks = map(self._task, jobs)
        queue: deque[Future[T]] = deque()
        self._queues.append(queue)
        size = self._workers.threads()
        while True:
            while len(queue) < size and (wave := list(islice(tasks, size))):
                queue.extend(self._workers.start(wave))
            if not queue:
                return
            result = self._limit.wait(queue[0]) if self._limit else queue[0].result()
            queue.popleft()
            if isinstance(result, GridError | OSError):
                raise result
            yield result
            size = min(size + 1, JOBS_A_THREAD * self._workers.threads())

    def _task(self, job: Job[T]) -> Task:
        attempt = self._dask.delayed(partial(_attempt, job.call), name="tile", pure=False)
        return attempt(*job.inputs, dask_key_name=f"tile-{self._name}-{next(self._numbers)}")


class _Cluster:
    """The workers of a Dask `Client`."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._priorities = count(0, -1)
        self._count_threads()

    def threads(self) -> int:
        return self._threads

    def start(self, wave: list[Task]) -> list[Future[Any]]:
        self._count_threads()  # workers come and go
        return list(self._client.compute(wave, priority=next(self._priorities)))

    def close(self, unread: list[Future[Any]], halt: Callable[[], object] | None) -> None:
        if unread and self._client.status == "running":
            with suppress(OSError):
                self._client.cancel(unread)
                if halt is not None:
                    self._client.run(halt, on_error="ignore")

    def _count_threads(self) -> None:
        self._threads: int = max(sum(self._client.nthreads().values()), 1)


class _Threads:
    """Dask's threaded scheduler, behind futures like a cluster's. The kernels release the GIL."""

    def __init__(self) -> None:
        self._dask = require("dask")
        cores = require("dask.system").CPU_COUNT
        self._threads: int = self._dask.config.get("num_workers", None) or cores
        self._pool = ThreadPoolExecutor(self._threads)
        self._waves = ThreadPoolExecutor(2)  # or threads would idle at the end of each wave
        self._closed = threading.Event()

    def threads(self) -> int:
        return self._threads

    def start(self, wave: list[Task]) -> list[Future[Any]]:
        futures: dict[str, Future[Any]] = {task.key: Future() for task in wave}
        started = list(futures.values())
        self._waves.submit(self._compute, wave, futures)
        return started

    def close(self, unread: list[Future[Any]], halt: Callable[[], object] | None) -> None:
        self._closed.set()
        if unread and halt is not None:
            halt()
        self._waves.shutdown(cancel_futures=True)
        self._pool.shutdown(cancel_futures=True)

    def _compute(self, wave: list[Task], futures: dict[str, Future[Any]]) -> None:
        def before(*_: object) -> None:
            if self._closed.is_set():
                raise CancelledError

        def after(key: str, result: object, *_: object) -> None:
            if key in futures:
                futures.pop(key).set_result(result)

        get = require("dask.threaded").get
        options = {"pool": self._pool, "callbacks": [(None, None, before, after, None)]}
        try:
            if all(len(task.dask.layers) == 1 for task in wave):
                # With no inputs there is nothing to optimise, which is most of a task's cost.
                graph = {task.key: task.dask[task.key] for task in wave}
                get(graph, list(graph), **options)
            else:
                self._dask.compute(*wave, scheduler=get, **options)
        except BaseException as error:
            for future in futures.values():
                future.set_exception(error)


def _chain(
    first: Callable[..., T], then: Callable[..., U], args: tuple[object, ...], *inputs: object
) -> U:
    return then(first(*inputs), *args)


def _call_with_functions(
    work: Callable[..., U], calls: Sequence[tuple[Callable[..., object], int]], *inputs: object
) -> U:
    rest = iter(inputs)
    return work([partial(call, *islice(rest, taken)) for call, taken in calls])


def _attempt(call: Callable[..., T], *inputs: object) -> T | Exception:
    """Bad input is a result, not a failed task, which would end the wave out of order."""
    try:
        return call(*inputs)
    except (GridError, OSError) as error:
        return error.with_traceback(None)  # the frames hold a tile
