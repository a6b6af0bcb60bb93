"""Several bombs, beside taking the best bomb again and again. 30% enemies and 10% walls."""

import json
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.harness import GRIDWISE, Row, check, duration, measured
from gridwise import GaveUp, bombs
from gridwise.bombs.grid import ENEMY, blast_mask


def random_grid(side, seed):
    symbols = np.frombuffer(b"EW0", np.uint8)
    return np.random.default_rng(seed).choice(symbols, (side, side), p=[0.3, 0.1, 0.6])


def kills_of(grid, cells):
    return int((blast_mask(grid, cells, None) & (grid == ENEMY)).sum())


def rows():
    work, slowest, kills, greedy, proven = "50x50, 10 bombs, 20 grids", 0, 0, 0, 0
    for seed in range(20):
        grid, start = random_grid(50, seed), time.perf_counter()
        plan = bombs.plan(grid, 10, timeout=2)
        slowest = max(slowest, time.perf_counter() - start)
        check(plan.kills == kills_of(grid, plan.cells), work)
        kills, proven = kills + plan.kills, proven + plan.optimal
        greedy += bombs.plan(grid, 10, timeout=0).kills
    result = f"{kills:,} kills; {proven} proven, the slowest in {duration(slowest)}"
    yield Row(work, f"Greedy: {greedy:,} kills", result, "proven within 2 s", proven == 20)

    grid = random_grid(500, 1)
    plan, cost, small = whole_command(grid, "--bombs", "100")
    against = f"Greedy: {bombs.plan(grid, 100, timeout=0).kills:,} kills"
    result = f"{plan['kills']:,} kills, {cost}"
    target, met = "within 1% in 30 s and 1 GB", plan["gap"] <= 0.01 and small
    yield Row("500x500, 100 bombs, whole command", against, result, target, met)

    plan, cost, _ = whole_command(grid, "--all")
    against = f"Greedy: {len(bombs.plan_all(grid, timeout=0).cells):,} bombs"
    yield Row("500x500, `--all`, whole command", against, f"{len(plan['cells']):,} bombs, {cost}")
    yield from rows_at_the_limit()


def rows_at_the_limit():
    for side, limit in (2400, 1), (5000, 1), (5000, 5):
        for walls, symbols in ("no", b"0E"), ("10%", b"000000EEEW"):
            grid = np.random.default_rng(0).choice(np.frombuffer(symbols, np.uint8), (side, side))
            start, outcome = time.perf_counter(), "a plan"
            try:
                bombs.plan_all(grid, timeout=limit)
            except GaveUp:
                outcome = "refused"
            seconds = time.perf_counter() - start
            work = f"`plan_all(timeout={limit})`, {side}x{side}, {walls} walls"
            result = f"{outcome} after {duration(seconds)}"
            yield Row(work, "", result, "within 1.5x the limit", seconds <= 1.5 * limit)


def whole_command(grid, *options):
    with tempfile.TemporaryDirectory() as folder:
        np.save(file := Path(folder, "grid.npy"), grid)
        text, seconds, peak = measured([*GRIDWISE, "bombs", "plan", file, "--json", *options])
    plan = json.loads(text)
    check(plan["kills"] == kills_of(grid, plan["cells"]), "bombs plan")
    cost = f"gap {plan['gap']:.2%}, in {duration(seconds)} and {peak:.0f} MB"
    return plan, cost, seconds <= 30 and peak < 1000
