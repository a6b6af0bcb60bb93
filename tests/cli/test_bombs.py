import pytest
from PIL import Image

from gridwise import bombs
from tests.bombs.reference import random_codes

KILLED = [[0, 1], [1, 0], [2, 1]]
GRID = "0E00\nE0WE\n0E00\n"


def test_best(run):
    assert run("bombs", "best", "-", "--json", stdin=GRID).json == {
        "kills": 3,
        "cell": [1, 1],
        "killed": KILLED,
    }
    assert run("bombs", "best", "E00E/WWWW", "--radius", 1).out == "A bomb at 0,1 kills 1 enemy.\n"


def test_best_with_no_empty_cell(run):
    ran = run("bombs", "best", "WE/EW", "--json")
    assert (ran.status, ran.json) == (1, {"kills": 0, "cell": None, "killed": []})


def test_plan(run):
    ran = run("bombs", "plan", "-", "--bombs", 1, "--json", stdin=GRID)
    assert ran.json == {
        "cells": [[1, 1]],
        "kills": 3,
        "bound": 3,
        "optimal": True,
        "gap": 0,
        "killed": KILLED,
    }


def test_all_names_the_enemies_out_of_reach(run):
    assert run("bombs", "plan", "0EW/WWE", "--all").out.splitlines() == [
        "1 bomb kills 1 enemy, all that are in reach: proven the fewest.",
        "Bombs: 0,0",
        "Out of reach: 1,2",
    ]


def test_a_proof_that_is_too_large_is_not_blamed_on_the_time(run, monkeypatch):
    monkeypatch.setattr("gridwise.bombs.planner.search.MAX_TERMS", 100)
    grid = b"\n".join(map(bytes, random_codes("000000EEEW", (40, 40), 1))).decode()
    ran = run("bombs", "plan", "-", "--all", stdin=grid)
    assert "too large for a proof" in ran.err
    assert "--timeout" not in ran.err


def test_the_time_limit_prints_the_gap(run):
    ran = run("bombs", "plan", "00EE/WWWW/0EWE/WWW0", "--bombs", 2, "--timeout", 0)
    assert ran.status == 0
    assert "3 enemies: no plan kills over 4 (gap 25.00%)" in ran.out
    assert "--timeout" in ran.err


def test_ctrl_c_gives_the_best_plan_so_far(run, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("gridwise.bombs.planner.search.pricings", interrupted)
    ran = run("bombs", "plan", "00EE/WWWW/0EWE/WWW0", "--bombs", 2, "--json")
    assert (ran.status, ran.json["kills"], ran.json["optimal"]) == (130, 3, False)


@pytest.mark.parametrize("options", [[], ["--all", "--bombs", 1], ["--bombs", -1]])
def test_plan_refuses(run, options):
    ran = run("bombs", "plan", "-", *options, stdin=GRID)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)


def test_pictures(run, tmp_path):
    run("bombs", "best", "-", "-o", "best.png", stdin=GRID)
    run("bombs", "plan", "-", "--all", "-o", "plan.svg", stdin=GRID)
    assert Image.open(tmp_path / "best.png").format == "PNG"
    placed = len(bombs.plan_all(GRID.split()).cells)
    assert f"{placed} bombs kill 4" in (tmp_path / "plan.svg").read_text()
