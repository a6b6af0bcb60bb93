"""What the machine has to work with."""

import os
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from gridwise.core.checks import check_int

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_count(workers: object) -> int:
    """The threads to use: `workers`, checked, but at most one per core."""
    return cores() if workers is None else min(check_int(workers, "workers", least=1), cores())


def in_parts(work: Callable[[int, int], Result], count: int, least: int) -> list[Result]:
    """Split `range(count)` among the cores, and give `work(start, stop)` of each part in order.

    A part has at least `least` items, so a small job stays in this thread.
    """
    parts = count // max(least, 1)
    if parts < 2 or (parts := min(parts, cores())) < 2:
        return [work(0, count)]
    first, *others = pairwise(count * part // parts for part in range(parts + 1))
    pending = [_pool(os.getpid()).submit(work, *part) for part in others]
    return [work(*first), *(future.result() for future in pending)]


@cache
def _pool(process: int) -> "Executor":
    """It lasts, since starting threads would take a tenth of a short job. A fork gets a new one."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(cores())
