"""Measures two sides of one job in the same run. Each topic is a module with `rows()`."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

SHARED = Path(__file__).resolve().parents[2] / "shared"
GRIDWISE = [sys.executable, "-m", "gridwise"]
IMPORT_NUMPY = [sys.executable, "-c", "import numpy"]


class Row(NamedTuple):
    """One line of a table. `met` is None where there is no target.

    `peer` says that `against` is another program, and not other work of our own.
    """

    work: str
    against: str
    result: str
    target: str = ""
    met: bool | None = None
    peer: bool = False

    @property
    def missed(self) -> bool:
        return self.met is not None and not self.met


def check(agrees: object, work: str) -> None:
    """A ratio means nothing unless both sides did the job."""
    if not agrees:
        raise SystemExit(f"{work}: the answers are wrong or differ")


def best_times(*sides: Callable[[], object], seconds: float = 1.5) -> list[float]:
    """The best time of a call of each side. They take turns, so that noise hits all alike."""
    batches = [max(1, int(0.02 / _timed(side, 1))) for side in sides]
    best = [float("inf")] * len(sides)
    end, turns = time.perf_counter() + seconds, 0
    while turns < 3 or time.perf_counter() < end:
        best = [min(old, _timed(*pair)) for old, *pair in zip(best, sides, batches, strict=True)]
        turns += 1
    return best


def faster(work: str, against: str, ours: float, theirs: float, reach: float | None = None) -> Row:
    """A row for "at least `reach` times as fast as a peer", from two times in seconds."""
    result = f"{theirs / ours:,.1f}x as fast ({duration(ours)} against {duration(theirs)})"
    if reach is None:
        return Row(work, against, result, peer=True)
    return Row(work, against, result, f"{reach:g}x", theirs / ours >= reach, peer=True)


def within(
    work: str, against: str, ours: float, theirs: float, most: float, *, peer: bool = False
) -> Row:
    """A row for "at most `most` times the time"."""
    result = f"{ours / theirs:,.2f}x the time ({duration(ours)} against {duration(theirs)})"
    return Row(work, against, result, f"at most {most:g}x", ours / theirs <= most, peer)


def command(args: Sequence[str | Path], *, status: int = 0) -> Callable[[], str]:
    """A whole process as a side; a call returns its output."""

    def run() -> str:
        ended = subprocess.run(args, capture_output=True, text=True, check=False)
        check(ended.returncode == status, f"{args} ended with {ended.returncode}: {ended.stderr}")
        return ended.stdout

    return run


def measured(args: Sequence[str | Path], *, status: int = 0) -> tuple[str, float, float]:
    """Output, seconds, and peak resident megabytes of a process and its children together."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(args, stdout=output, stderr=errors)
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            except psutil.NoSuchProcess:
                continue
            time.sleep(min(0.05, 0.002 + (time.perf_counter() - start) / 100))
        seconds = time.perf_counter() - start
        errors.seek(0)
        ending = f"{args} ended with {process.returncode}: {errors.read()}"
        check(process.returncode == status, ending)
        output.seek(0)
        return output.read(), seconds, peak / 1e6


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-6:.3g} µs"


def _timed(side: Callable[[], object], calls: int) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        side()
    return (time.perf_counter() - start) / calls
