"""Checks a proof, as plain data, by trying every layout of the few cells that each step names.

It imports nothing from the solver, and knows none of its rules.
"""

import re
from itertools import product

import numpy as np

from tests.mines.solver.reference import around, cells

FLAG, MINE = -2, 9


def verify(view, count, steps, cell, is_mine, certain):
    """Fail unless the steps prove the cell. `certain` holds the mines that flags may stand for."""
    scopes, suppositions, groups, refuted = [{}], [], [], False
    for step in steps:
        known, rule = scopes[-1], step["rule"]
        numbers, among = ([tuple(each) for each in step[key]] for key in ("numbers", "among"))
        claims = {tuple(each): key == "mines" for key in ("safe", "mines") for each in step[key]}
        assert len(numbers) <= 2
        assert all(0 <= view[number] <= 8 for number in numbers)
        assert all(view[each] < 0 or view[each] == MINE for each in claims)
        assert refuted == (rule == "conclusion")
        assert bool(claims) == (rule not in ("contradiction", "at least", "at most"))
        _check_words(view, step, numbers, claims)

        if rule == "marked":
            assert all(view[c] == MINE or (view[c] == FLAG and c in certain) for c in claims)
            assert all(claims.values())
        elif rule == "forced":
            for mine, claimed in claims.items():
                nearby = numbers or [n for n in around(mine, view.shape) if 0 <= view[n] <= 8]
                assert claimed
                assert any(
                    mine in _closed(view, n) and len(_closed(view, n)) == view[n] for n in nearby
                )
        elif rule == "suppose":
            assert len(claims) == 1
            assert not claims.keys() & known.keys()
            suppositions.append(claims)
            scopes.append(dict(known))
        elif rule == "conclusion":
            scopes.pop()
            assert claims == {each: not value for each, value in suppositions.pop().items()}
        elif step["uses_total"]:
            _check_total(view, count, known, groups, claims)
            groups = []
        else:
            fitting = list(_layouts(view, numbers, known))
            assert bool(fitting) == (rule != "contradiction")
            assert all(
                layout[each] == value for layout in fitting for each, value in claims.items()
            )
            held = [sum(layout[each] for each in among) for layout in fitting]
            if rule in ("at least", "at most"):
                assert not known.keys() & among
                assert (min(held) if rule == "at least" else max(held)) == step["amount"]
                groups.append((rule, among, step["amount"]))
            elif among:
                assert set(held) <= {step["amount"]}
            _check_pattern(view, known, numbers, step["pattern"])
        refuted = rule == "contradiction"
        scopes[-1].update(claims)
        assert step["depth"] == len(suppositions)
    assert not suppositions
    assert not groups
    assert claims[cell] == is_mine


def _closed(view, number):
    return {each for each in around(number, view.shape) if not 0 <= view[each] <= 8}


def _layouts(view, numbers, known):
    near = {number: _closed(view, number) for number in numbers}
    every = set().union(*near.values())
    free, fixed = sorted(every - known.keys()), {each: known[each] for each in every & known.keys()}
    for values in product([False, True], repeat=len(free)):
        layout = fixed | dict(zip(free, values, strict=True))
        if all(sum(layout[each] for each in near[number]) == view[number] for number in numbers):
            yield layout


def _check_total(view, count, known, groups, claims):
    """The groups' bounds and the total rule out the opposite of the claims."""
    grouped = [each for _, among, _ in groups for each in among]
    assert len(grouped) == len(set(grouped))
    assert not claims.keys() & grouped
    for case in [{each: not value} for each, value in claims.items()] or [{}]:
        settled = known | case
        others = np.count_nonzero((view < 0) | (view == MINE)) - len(settled) - len(grouped)
        least = sum(amount for rule, _, amount in groups if rule == "at least")
        most = sum(amount if rule == "at most" else len(among) for rule, among, amount in groups)
        assert not least <= count - sum(settled.values()) <= most + others


def _check_pattern(view, known, numbers, name):
    """The name is what a line of numbers through these two still needs."""
    if name is None:
        return
    assert name in ("1-1", "1-2", "1-2-1", "1-2-2-1")
    first, second = sorted(numbers)
    step, length = np.subtract(second, first), name.count("-") + 1
    assert abs(step).sum() == 1
    opened = set(cells((view >= 0) & (view <= 8)))
    lines = [
        [tuple(first + step * (i - back)) for i in range(length)] for back in range(length - 1)
    ]
    assert {name, name[::-1]} & {
        "-".join(str(view[n] - sum(known.get(c, 0) for c in _closed(view, n))) for n in line)
        for line in lines
        if opened.issuperset(line)
    }


def _check_words(view, step, numbers, claims):
    text = step["text"]
    quoted = re.findall(r"[Tt]he (\d) at (\d+),(\d+)", text)
    assert {(int(row), int(col)) for _, row, col in quoted} == set(numbers)
    assert all(view[int(row), int(col)] == int(value) for value, row, col in quoted)
    assert len(claims) > 6 or all(f"{row},{col}" in text for row, col in claims)
    assert (step["pattern"] or "") in text
    assert len(text) < 400
