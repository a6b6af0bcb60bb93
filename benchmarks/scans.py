"""Reading pictures of letter grids: how many are exact, and how long it takes.

The reader was not tuned on these fonts. They are in Debian's packages fonts-cabin,
fonts-comic-neue, fonts-crosextra-caladea, fonts-crosextra-carlito, fonts-inconsolata, fonts-lato,
fonts-open-sans, fonts-quicksand and fonts-urw-base35. FONTS may name another folder that has them.
"""

import os
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from benchmarks.harness import Row, duration
from gridwise import GridError, words
from tests.words.scans.drawn import CAPTURES, LOOKS, drawn

FONTS = (
    "Cabin-Regular",
    "ComicNeue-Bold",
    "Caladea-Regular",
    "Carlito-Regular",
    "Inconsolata",
    "Lato-Black",
    "OpenSans-Regular",
    "Quicksand-Medium",
    "URWGothic-Book",
    "C059-Roman",
    "P052-Bold",
)
PUZZLES = 72


def rows() -> Iterator[Row]:
    folder = Path(os.environ.get("FONTS", "/usr/share/fonts"))
    files = [next(folder.rglob(f"{name}.[ot]tf"), None) for name in FONTS]
    if not (all(files) and find_spec("rapidocr")):
        yield Row("Reading pictures", "", "not run, for lack of the fonts or the ocr extra")
        return
    fonts = [file.read_bytes() for file in files]
    exact = refused = unmarked = clear = lists = right_lists = 0
    seconds, waits = [], []
    for seed in range(PUZZLES):
        look, capture = LOOKS[seed % len(LOOKS)], CAPTURES[seed // len(LOOKS) % len(CAPTURES)]
        data, grid, listed = drawn(seed, fonts[seed % len(fonts)], look, capture)
        lists += listed is not None
        start, began = time.process_time(), time.perf_counter()
        try:
            scan = words.read_scan(data)
        except GridError:
            refused += 1
            continue
        seconds.append(time.process_time() - start)
        waits.append(time.perf_counter() - began)
        exact += scan.grid == grid
        clear += scan.grid == grid and not scan.doubts
        right_lists += listed is not None and scan.words == listed
        wrong = {cell for cell, _ in _cells(scan.grid) ^ _cells(grid)}
        unmarked += len(wrong - set(scan.doubts))
    work = f"{PUZZLES} drawn and distorted puzzles"
    yield Row(work, "", f"{exact} exact, {refused} refused", "95%", exact >= 0.95 * PUZZLES)
    yield Row("Wrong letters that are not marked", "", str(unmarked), "none", not unmarked)
    yield Row("Exact, with no letter in doubt", "", f"{clear} of {PUZZLES}")
    yield Row("Word lists that are exact", "", f"{right_lists} of {lists}")
    for kind, times in ("by the clock", waits), ("in processor time", seconds):
        result = f"median {duration(median(times))}, at most {duration(max(times))}"
        yield Row(f"Reading one, {kind}", "", result, "3 s", max(times) < 3)


def _cells(grid: list[list[str]]) -> set[tuple[tuple[int, int], str]]:
    return {((row, col), text) for row, line in enumerate(grid) for col, text in enumerate(line)}
