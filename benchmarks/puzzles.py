"""Making word-search puzzles: tight fits, even directions, worksheets and books."""

import json
import random
import tempfile
import time
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from statistics import median

from benchmarks.harness import (
    GRIDWISE,
    SHARED,
    Row,
    best_times,
    check,
    command,
    duration,
    measured,
    within,
)
from gridwise import GridError
from gridwise.words import english_words, find_lines, find_paths, make_puzzle

SEEDS = 10
PEER = "word-search-generator"


def rows():
    cases = SHARED / "cases/puzzle-words.jsonl"
    if cases.exists():
        lists = [json.loads(line) for line in cases.read_text().splitlines()]
        yield from tight_fits(lists)
        yield from peer(lists)
    yield from large_and_printed()
    yield from growth()
    yield from winding()
    yield from books()


def tight_fits(lists):
    work = f"`make_puzzle`, {len(lists)} sets of 30 words on 15x15, {SEEDS} seeds each"
    times, even = [], 0
    for words in lists:
        for seed in range(SEEDS):
            start = time.perf_counter()
            puzzle = make_puzzle(words, 15, 15, seed=seed)
            times.append(time.perf_counter() - start)
            check({match.word for match in find_lines(puzzle.grid, words)} == set(words), work)
            steps = Counter((b[0] - a[0], b[1] - a[1]) for _, (a, b, *_) in puzzle.answers)
            even += len(steps) == 8 and max(steps.values()) - min(steps.values()) <= 1
    result = f"every word placed; median {duration(median(times))}, worst {duration(max(times))}"
    yield Row(work, "", result, "each under 1 s", max(times) < 1)
    yield Row("The same: 3 or 4 words in each of the 8 directions", "", f"{even} of {len(times)}")


def peer(lists):
    """It pins other releases of fpdf2 and Pillow, so it is measured only where it was added."""
    try:
        from word_search_generator import WordSearch
    except ImportError:
        return
    times, lost = [], []
    for seed, words in enumerate(lists):
        random.seed(seed)
        start = time.perf_counter()
        made = WordSearch(",".join(words), level=3, size=15)
        times.append(time.perf_counter() - start)
        lost.append(len(words) - len(made.placed_words))
    result = f"it leaves out a median of {median(lost):g} words, in {duration(median(times))}"
    work = "`make_puzzle` places all of 30 words on 15x15"
    yield Row(work, f"`{PEER}` {version(PEER)}", result, peer=True)


def large_and_printed():
    english = random.Random(1).sample([word for word in english_words() if len(word) > 3], 100)
    (seconds,) = best_times(lambda: make_puzzle(english, 50, 50, seed=1))
    yield Row("`make_puzzle`, 100 words on 50x50", "", duration(seconds))
    with tempfile.TemporaryDirectory() as folder:
        words, sheet = Path(folder, "words.txt"), Path(folder, "sheet.pdf")
        words.write_text("\n".join(english[:20]))
        for copies in (1, 30):
            run = command([*GRIDWISE, "words", "puzzle", words, "-o", sheet, f"--copies={copies}"])
            work = f"`gridwise words puzzle --copies {copies}`, 20 words, to PDF with answers"
            yield Row(work, "", duration(*best_times(run)))


def growth():
    """Ten times the words on ten times the cells. A longer list also has more strays per cell."""
    english = [word for word in english_words() if len(word) > 3]
    few, many = (random.Random(count).sample(english, count) for count in (200, 2000))
    for work, small, large in (("on 200x200", 63, 200), ("in a snug grid", None, None)):
        times = best_times(
            lambda side=large: make_puzzle(many, side, side, seed=1),
            lambda side=small: make_puzzle(few, side, side, seed=1),
        )
        yield within(f"`make_puzzle`, 2,000 words {work}", "a tenth of the work", *times, 15)

    def refuse():
        try:
            make_puzzle(many, 100, 100, seed=1)
        except GridError as error:
            check(str(error).endswith("works"), "a refusal")
        else:
            check(False, "a refusal")

    work = "Refusing those words on 100x100, and finding a size that works"
    yield Row(work, "", duration(*best_times(refuse)))


def winding():
    english = [word for word in english_words() if 4 <= len(word) <= 10]
    for count, filler in ((12, "words"), (20, "none")):
        times = []
        for seed in range(30):
            rng = random.Random(seed)
            words = rng.sample(english, count)
            while filler == "none" and sum(map(len, words)) != 144:
                words = rng.sample(english, count)
            start = time.perf_counter()
            puzzle = make_puzzle(words, 12, 12, seed=seed, winding=True, filler=filler)
            times.append(time.perf_counter() - start)
            for word, cells in () if puzzle.notices else puzzle.answers:
                ways = list(find_paths(puzzle.grid, word))
                check(cells in ways and len(ways) == 1 + (word == word[::-1]), "a winding word")
        work = f"`make_puzzle`, {count} winding words on 12x12, filler {filler}, 30 lists"
        result = f"median {duration(median(times))}, worst {duration(max(times))}"
        yield Row(work, "", result, "each under 1 s", max(times) < 1)


def books():
    english = [word for word in english_words() if 4 <= len(word) <= 10]
    for count, most in ((100, 10), (500, 50)):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(count):
                words = random.Random(number).sample(english, 20)
                Path(folder, f"Theme {number}.txt").write_text("\n".join(words), "utf-8")
            book = Path(folder, "book.pdf")
            _, seconds, megabytes = measured(
                [*GRIDWISE, "words", "book", folder, "-o", book, "--seed=1"]
            )
        work = f"`gridwise words book`, {count} lists of 20 words"
        yield Row(work, "", f"{duration(seconds)}, {megabytes:.0f} MB", f"{most} s", seconds < most)
