"""Reading screenshots, beside ms-toollib's reader: how many are right, and how long it takes.

That reader needs its model, params.onnx, which its wheel lacks. Name the folder that holds the
model in MS_TOOLLIB_MODEL; without it, only gridwise is measured.
"""

import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial

from PIL import Image

from benchmarks.harness import SHARED, Row, best_times, check, duration
from gridwise import GridError
from gridwise.mines.screenshots import read_screenshot
from tests.mines.screenshots import skins

MODEL_FOLDER = os.environ.get("MS_TOOLLIB_MODEL")
Case = tuple[bytes, str, int]
"""A picture, its position and its total of mines."""

# In a process of its own, since it panics on pictures in which it finds no grid.
_RIVAL = """
import io, json, sys, ms_toollib, PIL.Image
picture = PIL.Image.open(io.BytesIO(sys.stdin.buffer.read())).convert("RGBA")
pixels = list(picture.tobytes("raw", "BGRA"))
print(json.dumps(ms_toollib.obr_board(pixels, picture.height, picture.width)))
"""


def rows() -> Iterator[Row]:
    if real := list(_real(1, None)):
        yield _accuracy("Screenshots of games, and six drawn like them", real, every=True)
        changed = [*_real(0.75, None), *_real(1.5, None), *_real(1, 60)]
        yield _accuracy("The same at 75%, at 150% and as JPEG", changed)
        slowest = max(best_times(partial(read_screenshot, data))[0] for data, *_ in real)
        yield Row("Reading the slowest of those", "", duration(slowest), "1 s", slowest < 1)
    yield _accuracy(f"Drawn in {len(skins.SKINS)} skins, scaled and as JPEG", list(_drawn()))

    expert = skins.position(16, 30, 99, moves=60)
    window = skins.draw_window(expert, skins.SKINS["online"])
    screen = skins.on_desktop(window)
    for work, data in {
        "Reading an expert window": skins.saved(window),
        "Reading it on a 1920x1080 desktop": skins.saved(screen),
        "Reading it on a 3840x2160 desktop": skins.saved(screen, scale=2),
    }.items():
        check(skins.as_text(read_screenshot(data)) == skins.expected(expert), work)
        (seconds,) = best_times(partial(read_screenshot, data))
        yield Row(work, "", duration(seconds), "1 s", seconds < 1)


def _accuracy(work: str, cases: list[Case], *, every: bool = False) -> Row:
    theirs = "not run, for lack of its model"
    if MODEL_FOLDER:  # it is asked only for the numbers
        theirs = _told(
            Counter(_verdict(_theirs(data), re.sub("[F?]", "H", text)) for data, text, _ in cases)
        )
    ours = Counter(verdict for case in cases for verdict in _ours(*case))
    is_never_wrong = not ours["misread"] and not ours["wrong"]
    met = is_never_wrong and ours["right"] >= len(cases) * (1 if every else 0.9)
    result = f"{_told(ours)}; {ours['total']} totals read, {ours['wrong']} wrong"
    target = "all right" if every else "9 in 10 right, none misread"
    return Row(work, f"ms-toollib: {theirs}", result, target, met)


def _verdict(found: str | None, text: str) -> str:
    if found is None:
        return "refused"
    if found == text:
        return "right"
    return (
        "with cells in doubt"
        if re.fullmatch(re.escape(found).replace("d", "."), text)
        else "misread"
    )


def _told(tally: Counter[str]) -> str:
    verdicts = "right", "with cells in doubt", "refused", "misread"
    return ", ".join(f"{tally[it]} {it}" for it in verdicts)


def _ours(data: bytes, text: str, total: int) -> list[str]:
    """The verdict on the position, and on the total if one was read."""
    try:
        shot = read_screenshot(data)
    except GridError:
        return ["refused"]
    of_total = [] if shot.total is None else ["total" if shot.total == total else "wrong"]
    return [_verdict(skins.as_text(shot), text), *of_total]


def _theirs(data: bytes) -> str | None:
    command = [sys.executable, "-c", _RIVAL]
    done = subprocess.run(command, input=data, capture_output=True, cwd=MODEL_FOLDER, check=False)
    if done.returncode:
        return None
    board = json.loads(done.stdout.splitlines()[-1])
    return "\n".join("".join(str(it) if 0 <= it <= 8 else "H" for it in row) for row in board)


def _real(scale: float, quality: int | None) -> Iterator[Case]:
    for path in sorted((SHARED / "cases" / "screenshots").glob("*.png")):
        header, *lines = path.with_suffix(".mine").read_text(encoding="utf-8").split()
        with Image.open(path) as picture:
            yield (
                skins.saved(picture, scale=scale, quality=quality),
                "\n".join(lines),
                int(header.split("x")[2]),
            )


def _drawn() -> Iterator[Case]:
    rng = random.Random(0)
    for skin in skins.SKINS.values():
        for size in [(9, 9, 10), (16, 16, 40), (16, 30, 99)]:
            moves, lost = rng.choice([1, 10, 50]), rng.random() < 0.2
            lines = skins.position(*size, seed=rng.randrange(10**6), moves=moves, lost=lost)
            left = size[2] - len(re.findall("[FW]", "".join(lines)))
            window = skins.draw_window(lines, skin, rng.randint(18, 40), (f"{left:03}", "123"))
            scale, quality = rng.choice([1, rng.uniform(0.8, 1.5)]), rng.choice([None, 85, 60])
            yield skins.saved(window, scale=scale, quality=quality), skins.expected(lines), size[2]
