"""Exact odds, no-guess and graded boards, hints, and the bot's speed (not its win rates)."""

import json
import shutil
import time
from functools import partial

import ms_toollib
import numpy as np

from benchmarks.harness import SHARED, Row, best_times, check, command, duration, faster, within
from gridwise import mines

TATHAM = shutil.which("sgt-mines") or shutil.which("/usr/games/sgt-mines")


def rows():
    yield odds()
    yield from no_guess(16, 30, 99, boards=200, reach=3, floor=162)
    yield from no_guess(16, 30, 170, boards=30, reach=2, floor=205)
    yield from no_guess(100, 100, 2000, boards=10, reach=2)
    yield from graded("easy")
    yield from graded("medium")
    yield from graded("hard", most=0.1)
    yield from graded("evil", most=1)
    yield from hints()
    yield bot(opening=False)
    yield bot(opening=True)
    yield loop()


def odds():
    work = "`mines.probabilities`, 150 expert positions"
    against = "`ms_toollib.cal_probability_onboard`"
    path = SHARED / "cases/expert-positions.jsonl"
    if not path.exists():
        return Row(work, against, "skipped: ../shared is not here")
    cases = [json.loads(line)["view"] for line in path.read_text().splitlines()]
    boards = [[[10 if c == "H" else int(c) for c in row] for row in case] for case in cases]
    views = [np.where(np.equal(board, 10), mines.HIDDEN, board).astype(np.int8) for board in boards]

    def ours():
        return [mines.probabilities(view, 99) for view in views]

    def theirs():
        return [ms_toollib.cal_probability_onboard(board, 99)[0] for board in boards]

    hidden = np.less(views, 0)
    check(np.allclose(np.array(ours())[hidden], np.array(theirs())[hidden], 0, 1e-7), work)
    return faster(work, against, *best_times(ours, theirs), 10)


def no_guess(rows, cols, count, *, boards, reach, floor=None):
    work = f"No-guess board, {rows}x{cols} with {count:,}"

    def ours(boards=boards):
        return [mines.generate(rows, cols, count, seed=s, no_guess=True) for s in range(boards)]

    if floor is not None:
        mean = np.mean([mines.three_bv(field) for field in ours(1000)])
        yield Row(f"{work}: mean 3BV", "", f"{mean:.1f}", f"at least {floor}", bool(mean >= floor))
    if TATHAM is None:
        yield Row(work, "`sgt-mines --generate`", "skipped: sgt-puzzles is not installed")
        return
    theirs = command([TATHAM, "--generate", str(boards), f"{cols}x{rows}n{count}"])
    start_up = command([TATHAM, "--generate", "1", "3x4n1"])
    check(len(theirs().split()) == boards, work)
    our_time, their_time, idle = best_times(ours, theirs, start_up)
    each = our_time / boards, (their_time - idle) / boards
    yield faster(work, "`sgt-mines --generate`, less its start-up", *each, reach)


def graded(difficulty, *, most=None, boards=300):
    work = f"{difficulty.capitalize()} expert board, {boards} seeds"
    times, clicks = [], []
    for seed in range(boards):
        start = time.perf_counter()
        field = mines.generate(16, 30, 99, seed=seed, difficulty=difficulty)
        times.append(time.perf_counter() - start)
        check(mines.grade(field) == difficulty, work)
        clicks.append(mines.three_bv(field))
    target = ("", None) if most is None else (f"under {duration(most)}", max(times) < most)
    yield Row(work, "", _spread(times), *target)
    mean = np.mean(clicks)
    yield Row(f"{work}: mean 3BV", "", f"{mean:.1f}", "at least 162", bool(mean >= 162))


def hints(games=20):
    work, times, steps = f"`mines.hint`, every move of {games} evil expert games", [], []
    for seed in range(games):
        game = mines.Game(mines.generate(16, 30, 99, seed=seed, difficulty="evil"))
        game.reveal(game.field.start)
        while game.state == "playing":
            start = time.perf_counter()
            found = mines.hint(game.view, 99)
            times.append(time.perf_counter() - start)
            steps.append(len(found.steps))
            check(found.risk == 0 and found.steps[-1].rule != "all layouts", work)
            game.reveal(found.cell)
    yield Row(work, "", f"{_spread(times)}; mean {np.mean(steps):.1f} steps, most {max(steps)}")


def _spread(times):
    return f"mean {duration(np.mean(times))}, worst {duration(max(times))}"


def bot(*, opening, games=1000):
    start = time.perf_counter()
    mines.simulate(16, 30, 99, games=games, seed=1, opening=opening, workers=1)
    each = (time.perf_counter() - start) / games
    work = f"The bot, an expert game from {'an opening' if opening else 'a safe corner'}, one core"
    return Row(work, "", duration(each), "at most 10 ms", each <= 0.01)


def loop(games=200):
    work = "Expert games by a Python loop over `best_move`"
    built_in = partial(mines.simulate, 16, 30, 99, games=games, seed=1, workers=1)
    looped = partial(built_in, policy=mines.best_move)
    check(np.array_equal(built_in().outcomes, looped().outcomes), work)
    each = (seconds / games for seconds in best_times(looped, built_in))
    return within(work, "`simulate`, one core", *each, 3)
