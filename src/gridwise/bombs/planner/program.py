"""The integer program for a set of candidate cells, and HiGHS solving it.

A 0/1 variable for each candidate says that a bomb stands there. An arm, a range of enemies along
one axis, fires only if a bomb that has it stands. An enemy dies only if an arm over it fires.
Without a radius the arms are the segments between walls, which many candidates share.
"""

import math
import queue
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import highspy
import numpy as np

from gridwise.bombs.planner.blasts import Blasts, Goal
from gridwise.core.arrays import Floats, Ints, Mask


class Finding(NamedTuple):
    bombs: Ints | None
    """A better plan, if there is one."""
    bound: float
    """No plan of these candidates scores more."""


def terms(blasts: Blasts, candidates: Ints) -> int:
    """Roughly the size of the model, without building it."""
    arms = np.concatenate([np.unique(arm.keys(candidates)) for arm in blasts.arms])
    return 3 * len(candidates) + int(((arms & 0xFFFFFFFF) - (arms >> 32)).sum())


def findings(
    blasts: Blasts, candidates: Ints, goal: Goal, start: Ints, deadline: float
) -> Iterator[Finding]:
    """What HiGHS finds, as it goes. `start` is a plan among the sorted `candidates`."""
    solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.silent()
    # Scores are whole numbers, so a gap below 1 is a proof.
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.setOptionValue("mip_abs_gap", 0.9)
    solver.setOptionValue("time_limit", max(deadline - time.monotonic(), 0.0))
    model, first_answer = _model(blasts, candidates, goal, np.isin(candidates, start))
    solver.passModel(model)
    solver.setSolution(
        len(first_answer), np.arange(len(first_answer), dtype=np.int32), first_answer
    )

    found: queue.SimpleQueue[Finding | None] = queue.SimpleQueue()
    stop = threading.Event()

    def report(values: Iterable[float] | None, bound: float) -> None:
        standing = None if values is None else np.asarray(values)[: len(candidates)] > 0.5
        found.put(Finding(None if standing is None else candidates[standing], -bound))

    def on_interrupt_check(event: Any) -> None:
        report(None, event.data_out.mip_dual_bound)
        event.interrupt(stop.is_set())

    def solve() -> None:
        try:
            solver.run()
            if solver.getModelStatus().name in ("kOptimal", "kTimeLimit"):
                answer = solver.getSolution()
                values = answer.col_value if answer.value_valid else None
                report(values, solver.getInfo().mip_dual_bound)
        finally:
            found.put(None)

    solver.cbMipInterrupt += on_interrupt_check
    solver.cbMipImprovingSolution += lambda event: report(event.data_out.mip_solution, -math.inf)
    # On a thread, so that Ctrl-C and the deadline do not wait for HiGHS to call back.
    threading.Thread(target=solve, name="HiGHS").start()
    try:
        while (left := deadline - time.monotonic()) > 0:
            try:
                finding = found.get(timeout=min(left, 0.2))
            except queue.Empty:
                finding = Finding(None, math.inf)
            if finding is None:
                return
            yield finding
    finally:
        stop.set()


def _model(
    blasts: Blasts, candidates: Ints, goal: Goal, start: Mask
) -> tuple[highspy.HighsLp, Floats]:
    """The model, which minimises minus the score, and the value of each variable at `start`."""
    bombs = len(candidates)
    # Arms and enemies each have a variable, and a row that caps it by the sum of its causes.
    causes, effects, size = [], [], bombs
    covering, victims = [], []
    for arm in blasts.arms:
        keys, which = np.unique(arm.keys(candidates), return_inverse=True)
        causes.append(np.arange(bombs))
        effects.append(size + which)
        first, lengths = keys >> 32, (keys & 0xFFFFFFFF) - (keys >> 32)
        offsets = np.repeat(first - (np.cumsum(lengths) - lengths), lengths)
        covering.append(size + np.repeat(np.arange(len(keys)), lengths))
        victims.append(arm.enemies[offsets + np.arange(len(offsets))])
        size += len(keys)
    enemies, which = np.unique(np.concatenate(victims), return_inverse=True)
    cause, effect = np.concatenate(causes + covering), np.concatenate([*effects, size + which])
    is_enemy = np.arange(size + len(enemies)) >= size
    size += len(enemies)

    values = np.zeros(size)
    values[:bombs] = start
    for _ in ("arms", "enemies"):
        values[effect[values[cause] > 0]] = 1

    capped = np.arange(bombs, size)
    count_row = size - bombs
    rows = np.concatenate([effect - bombs, capped - bombs, np.full(bombs, count_row)])
    columns = np.concatenate([cause, capped, np.arange(bombs)])
    order = np.argsort(columns, kind="stable")

    is_bomb = np.arange(size) < bombs
    model: Any = highspy.HighsLp()
    model.num_col_, model.num_row_ = size, count_row + 1
    model.col_cost_ = (
        np.where(is_bomb, 1.0, 0.0) if goal.kill_all else np.where(is_enemy, -1.0, 0.0)
    )
    model.col_lower_, model.col_upper_ = (is_enemy & goal.kill_all).astype(float), np.ones(size)
    model.row_lower_ = np.full(count_row + 1, -np.inf)
    model.row_upper_ = np.append(np.zeros(count_row), min(goal.max_bombs, bombs))
    model.a_matrix_.start_ = np.searchsorted(columns[order], np.arange(size + 1))
    model.a_matrix_.index_ = rows[order]
    model.a_matrix_.value_ = np.where(order < len(cause), -1.0, 1.0)
    kinds = highspy.HighsVarType
    model.integrality_ = [kinds.kInteger] * bombs + [kinds.kContinuous] * (size - bombs)
    return model, values
