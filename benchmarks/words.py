"""Tracing a word, hard paths, whole dictionaries and straight lines."""

import gc
import json
import random
import sys
import time
import tracemalloc
from contextlib import suppress
from itertools import product
from string import ascii_lowercase

import numpy as np
import pyggle

import gridwise
from benchmarks.harness import (
    GRIDWISE,
    IMPORT_NUMPY,
    SHARED,
    Row,
    best_times,
    check,
    command,
    duration,
    faster,
    within,
)
from gridwise import words
from gridwise.words.trie.boggle import POINTS
from tests.words import hard_cases, reference


def rows():
    yield from on_lists()
    yield from hard_paths()
    yield from few_letters()
    yield from two_letters()
    yield crowded_prefix()
    yield whole_command()
    if SHARED.is_dir():
        enable = (SHARED / "data/enable2k.txt").read_text().split()
        yield from dictionary(enable)
        yield from straight_lines(enable)
    else:
        print("The rows that need ../shared are left out.", file=sys.stderr)


def plain_exist(board, word):
    rows, cols, last = len(board), len(board[0]), len(word) - 1

    def search(row, col, at):
        if not (0 <= row < rows and 0 <= col < cols) or board[row][col] != word[at]:
            return False
        if at == last:
            return True
        board[row][col] = "#"
        found = (
            search(row - 1, col, at + 1)
            or search(row, col - 1, at + 1)
            or search(row, col + 1, at + 1)
            or search(row + 1, col, at + 1)
        )
        board[row][col] = word[at]
        return found

    for row in range(rows):
        for col in range(cols):
            if board[row][col] == word[0] and search(row, col, 0):
                return True
    return False


def on_lists():
    def compare(work, board, word, answer, reach):
        check(gridwise.exist(board, word) == plain_exist(board, word) == answer, work)
        times = best_times(lambda: gridwise.exist(board, word), lambda: plain_exist(board, word))
        return faster(f"`exist`, {work}", "Plain Python", *times, reach)

    rng = random.Random(1)
    for letters in ascii_lowercase, "ACGT":
        board = [rng.choices(letters, k=50) for _ in range(50)]
        word = "".join(
            board[25 + row][25 + col] for row, col in hard_cases.tour(rng, 10, 10, False)
        )
        work = f"50x50 of {len(letters)} letters, a word of 100"
        yield compare(f"{work} that starts mid-grid", board, word, True, 10)
        yield compare(f"{work} that is absent", board, "".join(rng.sample(word, 100)), False, 10)
    yield compare("ABED in ABC/DEF", [list("ABC"), list("DEF")], "ABED", True, 1)


def hard_paths():
    def slowest(work, cases):
        worst = 0
        for grid, word, diagonal, answer in cases:
            start = time.perf_counter()
            path = words.find_path(grid, word, diagonal=diagonal)
            worst = max(worst, time.perf_counter() - start)
            check(reference.is_path(grid, word, path, diagonal) if answer else not path, work)
        return Row(work, "", f"{duration(worst)} for the slowest", "under 100 ms", worst < 0.1)

    if SHARED.is_dir():
        cases = map(json.loads, (SHARED / "cases/hard-words.jsonl").read_text().splitlines())
        cases = [(c["grid"], c["word"], c["diagonal"], c["exists"]) for c in cases]
        yield slowest(f"`find_path`, {len(cases)} outside cases that stall backtracking", cases)
    cases = [hard_cases.make(*pair) for pair in product(hard_cases.FAMILIES, range(1000, 1100))]
    yield slowest(f"`find_path`, {len(cases):,} generated cases of the same kinds", cases)


def few_letters():
    def settled(work, cases, seconds, percent):
        found = absent = 0
        for grid, word, diagonal, *planted in cases:
            try:
                path = words.find_path(grid, word, diagonal=diagonal, timeout=seconds)
            except gridwise.GaveUp:
                continue
            check(reference.is_path(grid, word, path, diagonal) if path else not planted, work)
            found, absent = found + bool(path), absent + (not path)
        result = f"{found} found and {absent} ruled out, of {len(cases)}, within {seconds} s"
        met = 100 * (found + absent) >= percent * len(cases)
        return Row(f"`find_path`, {work}", "", result, f"{percent}%", met)

    for kind, route in ("random", hard_cases.tour), ("Warnsdorff", hard_cases.tight_tour):
        rng = random.Random(1)
        cases = [hard_cases.planted(rng, "AB", 10, 10, True, route=route) for _ in range(100)]
        yield settled(f"a {kind} tour of 10x10 of two letters, with diagonals", cases, 1, 100)
    rng = random.Random(1)
    cases = [hard_cases.random_word(rng, "ABC", 12, 100, True) for _ in range(100)]
    yield settled("a random word of 100 on 12x12 of three letters, with diagonals", cases, 2, 85)


def two_letters():
    def case(rng, rows, cols, share, share_in_word, length=100):
        grid = ["".join(rng.choices("ab", [share, 1 - share], k=cols)) for _ in range(rows)]
        return grid, "".join(rng.choices("ab", [share_in_word, 1 - share_in_word], k=length))

    def anywhere(rng):
        rows, share = rng.choice([rng.randint(6, 16), rng.randint(6, 50), 50]), rng.uniform(0.5, 1)
        cols = rng.choice([rows, rng.randint(3, 50)])
        length = min(rows * cols, rng.choice([100, 100, rng.randint(20, 100)]))
        return case(rng, rows, cols, share, rng.choice([1, share, rng.uniform(0.3, 1)]), length)

    def over_a_second(work, make, count):
        rng, times = random.Random(2026), []
        for _ in range(count):
            grid, word = make(rng)
            start = time.perf_counter()
            with suppress(gridwise.GaveUp):
                path = words.find_path(grid, word, timeout=10)
                check(not path or reference.is_path(grid, word, path, False), work)
            times.append(time.perf_counter() - start)
        slow = sum(seconds > 1 for seconds in times)
        result = f"{slow} of {count:,} over 1 s, the slowest {duration(max(times))}"
        return Row(f"`find_path`, {work}", "", result, "none", not slow)

    yield over_a_second("two letters in any proportion, to 50x50 and 100 letters", anywhere, 2000)
    yield over_a_second("a x 100 on 50x50 of 55% a", lambda rng: case(rng, 50, 50, 0.55, 1), 200)
    yield over_a_second(
        "a random word of 100 on 12x12, both 75% a", lambda rng: case(rng, 12, 12, 0.75, 0.75), 200
    )


def crowded_prefix():
    listed = ["a" * 8 + x + y for x, y in product(ascii_lowercase, repeat=2)]

    def ours():
        return words.find_all(["a" * 12] * 12, words.Lexicon(listed), diagonal=True)

    work = "`find_all`, 12x12 of a, 676 words of eight a's and two letters"
    check([match.word for match in ours()] == ["a" * 10], work)
    return Row(work, "", duration(*best_times(ours)))


def whole_command():
    ours = command([*GRIDWISE, "words", "solve", "pers/latg/sine/ters", "--boggle"])
    work = "`gridwise words solve --boggle` on 4x4, built-in list"
    check("plaster" in ours(), work)
    times = best_times(ours, command(IMPORT_NUMPY), seconds=3)
    return within(work, '`python -c "import numpy"`', *times, 3, peer=True)


def dictionary(enable):
    def load():
        return pyggle.Boggle("ab cd", enable)

    work = "`Lexicon` of ENABLE2K"
    # The collector would only slow the peer, which makes an object per node.
    gc.disable()
    times = best_times(lambda: words.Lexicon(enable), load)
    gc.enable()
    yield faster(work, "`pyggle`'s load", *times, 10)

    tracemalloc.start()
    lexicon = words.Lexicon((SHARED / "data/enable2k.txt").read_text().split())
    kept = (tracemalloc.get_traced_memory()[0] + lexicon._index.trie.nbytes) / 1e6
    tracemalloc.stop()
    check(len(lexicon) == len(enable), work)
    yield Row(work, "", f"{kept:.1f} MB kept, with the words", "under 20 MB", kept < 20)

    boards = (SHARED / "cases/boggle-dice-4x4.txt").read_text().split()
    sample, peer = [board for board in boards if "q" not in board][:200], load()

    def with_pyggle():
        """It has no working Qu tile, so it gets boards without one."""
        scores = []
        for board in sample:
            peer.board = [list(board[start : start + 4]) for start in range(0, 16, 4)]
            scores.append(sum(POINTS[min(len(word), 8)] for word in peer.solve()))
        return scores

    work = f"`boggle_scores`, a board of {len(boards):,}"
    check(words.boggle_scores(boards, lexicon).sum() == 2_810_976, work)
    check(words.boggle_scores(sample, lexicon).tolist() == with_pyggle(), work)
    ours, theirs = best_times(lambda: words.boggle_scores(boards, lexicon), with_pyggle)
    yield faster(work, "`pyggle`", ours / len(boards), theirs / len(sample), 70)


def with_str_find(text, listed):
    """How often the words occur, with a palindrome once at each place."""
    total = 0
    for word in listed:
        for spelling in {word, word[::-1]}:
            at = text.find(spelling)
            while at >= 0:
                total, at = total + 1, text.find(spelling, at + 1)
    return total


def straight_lines(enable):
    grid = np.random.default_rng(1).integers(97, 123, (2000, 2000), dtype=np.uint8)
    slants = [g.diagonal(k) for g in (grid, grid[::-1]) for k in range(-1999, 2000)]
    text = b"\n".join(line.tobytes() for line in (*grid, *grid.T, *slants)).decode()
    for count in 1000, 10_000:
        listed = random.Random(1).sample([word for word in enable if len(word) > 4], count)
        work = f"`find_lines`, {count:,} words on 2000x2000"
        sample = set(listed[:500])  # the peer takes a word at a time, and minutes for them all
        start = time.perf_counter()
        expected = with_str_find(text, sample)
        theirs = (time.perf_counter() - start) * count / len(sample)
        check(sum(m.word in sample for m in words.find_lines(grid, listed)) == expected, work)
        (ours,) = best_times(lambda listed=listed: words.find_lines(grid, listed))
        yield faster(work, "`str.find` over the lines, scaled from 500 words", ours, theirs)
