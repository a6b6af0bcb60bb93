"""Reading large grids: whole commands, so the figures hold start-up, the read and the answer."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import (
    GRIDWISE,
    Row,
    best_times,
    check,
    command,
    duration,
    measured,
    within,
)
from gridwise import bombs
from gridwise.core.limits import MAX_FILE_BYTES


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = command(_best(folder / "small.txt", 3, 3))
        large = _best(folder / "large.txt", 5000, 5000)
        tenth = command(_best(folder / "tenth.txt", 500, 5000))
        times = best_times(small, tenth, command(large), seconds=5)
        work = "`bombs best`, 5,000x5,000 plain text"
        yield within(work, "a 3x3 grid", times[2], times[0], 4)
        yield within(work, "a tenth of the cells", times[2], times[1], 10)
        megabytes = measured(large)[2]
        yield Row(f"{work}, peak memory", "", f"{megabytes:.0f} MB", "150 MB", megabytes < 150)

        huge = _best(folder / "huge.txt", 10_000, 10_000)
        tenth = command(_best(folder / "tenth.txt", 1000, 10_000))
        times = best_times(command(huge), tenth)
        yield within("`bombs best`, 10,000x10,000", "a tenth of the cells", *times, 10)

        as_csv = _best(folder / "large.csv", 5000, 5000, separator=b",")
        times = best_times(command(as_csv), command(large))
        result = f"{times[0] / times[1]:.1f}x the time, {measured(as_csv)[2]:.0f} MB"
        yield Row("`bombs best`, 5,000x5,000 CSV", "plain text", result)

        titled = _best(folder / "titled.txt", 5000, 5000, above=b"My level\n5000 5000\n")
        times = best_times(command(titled), command(large))
        result = f"{times[0] / times[1]:.1f}x the time, {measured(titled)[2]:.0f} MB"
        yield Row("`bombs best`, 5,000x5,000 under a title and a size", "plain text", result)

        with (folder / "past.txt").open("wb") as stream:
            stream.truncate(MAX_FILE_BYTES + 1)
        refusal = command([*GRIDWISE, "mines", "convert", folder / "past.txt"], status=2)
        (seconds,) = best_times(refusal)
        yield Row("Refusing a file past the limit", "", duration(seconds), "1 s", seconds < 1)


def _best(
    path: Path, height: int, width: int, separator: bytes = b"", above: bytes = b""
) -> list[str | Path]:
    """Write a random bomb grid, and return the command for it, once its answer is checked."""
    symbols = np.frombuffer(b"000000EEEW", np.uint8)
    grid = symbols[np.random.default_rng(0).integers(10, size=(height, width), dtype=np.uint8)]
    with path.open("wb") as stream:
        stream.write(above)
        for row in grid:
            cells = row.tobytes()
            stream.write((separator.join(row.view("S1").tolist()) if separator else cells) + b"\n")
    args: list[str | Path] = [*GRIDWISE, "bombs", "best", path, "--json"]
    answer, expected = json.loads(command(args)()), bombs.best(grid)
    check(expected and answer["cell"] == list(expected.cell), path.name)
    check(expected and answer["kills"] == expected.kills, path.name)
    return args
