"""Reading screenshots, beside ms-toollib's reader: how many are right, and how long it takes.

That reader needs its model, params.onnx, which its wheel lacks. Name the folder that holds the
model in MS_TOOLLIB_MODEL; without it, only gridwise is measured.
"""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator

from PIL import Image

from benchmarks.harness import SHARED, Row, best_times, check, duration
from gridwise import GridError
from gridwise.mines.screenshots import read_screenshot
from tests.mines.screenshots import skins

MODEL_FOLDER = os.environ.get("MS_TOOLLIB_MODEL")
Case = tuple[bytes, str]

# In a process of its own, since it panics on pictures in which it finds no grid.
_RIVAL = """
import io, json, sys, ms_toollib, PIL.Image
picture = PIL.Image.open(io.BytesIO(sys.stdin.buffer.read())).convert("RGBA")
pixels = list(picture.tobytes("raw", "BGRA"))
print(json.dumps(ms_toollib.obr_board(pixels, picture.height, picture.width)))
"""


def rows() -> Iterator[Row]:
    if real := list(_real(1, None)):
        yield _accuracy("Real screenshots", real, every=True)
        changed = [*_real(0.75, None), *_real(1.5, None), *_real(1, 60)]
        yield _accuracy("The same at 75%, at 150% and as JPEG", changed, every=True)
    yield _accuracy(f"Drawn in {len(skins.SKINS)} skins, scaled and as JPEG", list(_drawn()))

    expert = skins.position(16, 30, 99, moves=60)
    window = skins.draw_window(expert, skins.SKINS["online"])
    screen = skins.on_desktop(window)
    for work, data in {
        "Reading an expert window": skins.saved(window),
        "Reading it on a 1920x1080 desktop": skins.saved(screen),
        "Reading it on a 3840x2160 desktop": skins.saved(screen, scale=2),
    }.items():
        check(_ours(data) == skins.expected(expert), work)
        (seconds,) = best_times(lambda data=data: read_screenshot(data))
        yield Row(work, "", duration(seconds), "1 s", seconds < 1)


def _accuracy(work: str, cases: list[Case], *, every: bool = False) -> Row:
    # ms-toollib is asked only for the numbers.
    unflagged = [(data, text.replace("F", "H").replace("?", "H")) for data, text in cases]
    theirs = _told(_tally(_theirs, unflagged)) if MODEL_FOLDER else "not run, for lack of its model"
    ours = _tally(_ours, cases)
    met = ours["right"] == len(cases) if every else not ours["misread"]
    target = "all right" if every else "none misread"
    return Row(work, f"ms-toollib: {theirs}", _told(ours), target, met)


def _tally(read: Callable[[bytes], str | None], cases: list[Case]) -> Counter[str]:
    return Counter(
        {None: "refused", text: "right"}.get(read(data), "misread") for data, text in cases
    )


def _told(tally: Counter[str]) -> str:
    return ", ".join(f"{tally[it]} {it}" for it in ("right", "refused", "misread"))


def _ours(data: bytes) -> str | None:
    try:
        return skins.as_text(read_screenshot(data))
    except GridError:
        return None


def _theirs(data: bytes) -> str | None:
    command = [sys.executable, "-c", _RIVAL]
    done = subprocess.run(command, input=data, capture_output=True, cwd=MODEL_FOLDER, check=False)
    if done.returncode:
        return None
    board = json.loads(done.stdout.splitlines()[-1])
    return "\n".join("".join(str(it) if 0 <= it <= 8 else "H" for it in row) for row in board)


def _real(scale: float, quality: int | None) -> Iterator[Case]:
    for path in sorted((SHARED / "cases" / "screenshots").glob("*.png")):
        _, *lines = path.with_suffix(".mine").read_text(encoding="utf-8").split()
        with Image.open(path) as picture:
            yield skins.saved(picture, scale=scale, quality=quality), "\n".join(lines)


def _drawn() -> Iterator[Case]:
    rng = random.Random(0)
    for skin in skins.SKINS.values():
        for size in [(9, 9, 10), (16, 16, 40), (16, 30, 99)]:
            moves, lost = rng.choice([1, 10, 50]), rng.random() < 0.2
            lines = skins.position(*size, seed=rng.randrange(10**6), moves=moves, lost=lost)
            window = skins.draw_window(lines, skin, rng.randint(18, 40))
            scale, quality = rng.choice([1, rng.uniform(0.8, 1.5)]), rng.choice([None, 85, 60])
            yield skins.saved(window, scale=scale, quality=quality), skins.expected(lines)
