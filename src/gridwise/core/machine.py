"""What the machine has to work with."""

import os

from gridwise.core.checks import check_int


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_count(workers: object) -> int:
    """The threads to use: `workers`, checked, but at most one per core."""
    return cores() if workers is None else min(check_int(workers, "workers", least=1), cores())
