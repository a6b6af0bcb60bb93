"""Grids larger than memory. It needs 4 GB of room in the temporary folder."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import GRIDWISE, Row, best_times, check, command, duration, measured, within
from gridwise import bombs

BIG, TENTH = (62_500, 64_000), (20_000, 20_000)
LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"
BOMBS = b"000000EEEW"
WORD = "ambidextrous"
MOST_MEGABYTES = 600


def rows() -> Iterator[Row]:
    yield listed_mines()
    with tempfile.TemporaryDirectory() as folder:
        yield from absent_word(Path(folder, "grid.txt"))
        yield from best_bomb(Path(folder, "grid.txt"))


def listed_mines() -> Row:
    work = "A million mines on 10^9 x 10^9, all listed"
    script = (
        "from gridwise.mines import LazyField\n"
        "print(len(LazyField(10**9, 10**9, 10**6, seed=1).mine_cells()))"
    )
    output, seconds, megabytes = best_run([sys.executable, "-c", script])
    check(output.strip() == "1000000", work)
    result = f"{duration(seconds)} and {megabytes:.0f} MB, the whole process"
    return Row(work, "", result, "under 1 s and 100 MB", seconds < 1 and megabytes < 100)


def absent_word(path: Path) -> Iterator[Row]:
    work, find = "`words find`, an absent word", [*GRIDWISE, "words", "find", path, WORD, "--json"]
    write_grid(path, LETTERS, TENTH)
    tenth = best_run(find, status=1)
    write_grid(path, LETTERS, BIG)
    big = best_run(find, status=1)
    # Timed apart from the memory, since watching that takes a share of the two cores.
    times = best_times(command(find, status=1), command(["wc", "-l", path]))
    # The same search must find the word once it is there, at the very end.
    overwrite(path, BIG, (BIG[0] - 1, BIG[1] - len(WORD)), WORD.upper().encode())
    check(json.loads(command(find)())["path"][-1] == [BIG[0] - 1, BIG[1] - 1], work)
    yield within(f"{work}, 4 GB", "`wc -l`", *times, 2.5, peer=True)
    yield from growth(work, tenth, big)


def best_bomb(path: Path) -> Iterator[Row]:
    work, best = "`bombs best`", [*GRIDWISE, "bombs", "best", path, "--json"]
    write_grid(path, BOMBS, TENTH)
    tenth = best_run(best)
    grid = np.fromfile(path, np.uint8).reshape(TENTH[0], -1)[:, :-1].copy()
    found = bombs.best(grid)
    check(found and json.loads(tenth[0]) == found.to_dict(), work)
    write_grid(path, BOMBS, BIG)
    overwrite(path, BIG, (40_000, 30_000), b"0" + b"E" * 1000)
    big = best_run(best)
    check(json.loads(big[0])["kills"] >= 1000 and json.loads(big[0])["cell"][0] == 40_000, work)
    ours, in_memory = best_times(command(best), lambda: bombs.best(grid))
    yield within(f"{work}, 4 GB", "the kernel in memory, as many cells", ours, 10 * in_memory, 1.5)
    yield from growth(work, tenth, big)


def growth(work: str, tenth: tuple[str, float, float], big: tuple[str, float, float]) -> list[Row]:
    time, memory = big[1] / tenth[1], big[2] / tenth[2]
    return [
        Row(
            f"{work}, 4 GB: peak memory",
            "",
            f"{big[2]:.0f} MB",
            f"under {MOST_MEGABYTES} MB",
            big[2] < MOST_MEGABYTES,
        ),
        Row(
            f"{work}, 4 GB",
            "a tenth of the cells",
            f"{time:.1f}x the time, {memory:.2f}x the memory",
            "at most 11x and 1.25x",
            time <= 11 and memory <= 1.25,
        ),
    ]


def best_run(args: list[str | Path], *, status: int = 0) -> tuple[str, float, float]:
    """The output, the least time and the most memory of three runs."""
    outputs, times, peaks = zip(*(measured(args, status=status) for _ in range(3)), strict=True)
    return outputs[0], min(times), max(peaks)


def write_grid(path: Path, symbols: bytes, shape: tuple[int, int]) -> None:
    """Random cells. The file is on disk before any timing starts, and still in the page cache."""
    rng = np.random.default_rng(0)
    table = (symbols * 256)[:256]
    rows, cols = shape
    with path.open("wb") as stream:
        for _ in range(rows):
            stream.write(rng.bytes(cols).translate(table) + b"\n")
        stream.flush()
        os.fsync(stream.fileno())


def overwrite(path: Path, shape: tuple[int, int], cell: tuple[int, int], symbols: bytes) -> None:
    with path.open("r+b") as stream:
        stream.seek(cell[0] * (shape[1] + 1) + cell[1])
        stream.write(symbols)
