"""A problem that is only a folder works in every part of gridwise."""

import json
import os
import subprocess
import sys

import pytest

from gridwise.web.tasks import cases, lessons

CODE = """
from gridwise.picture.description import Look
from gridwise.problems import Problem, grids
from gridwise.problems.problem import Series, Symbol
from gridwise.problems.signature import Parameter, Signature, Type

class Stars(Problem):
    signature = Signature("count_stars", (Parameter("sky", Type.CHAR_GRID),), Type.INT)
    symbols = {"s": Symbol(Look("#ffee00", text="*"), "star")}
    symbols["o"] = Symbol(Look("#dddddd", text="."))

    def tiny(self):
        return ({"sky": sky} for sky in grids.every_grid("so", grids.shapes_up_to(3)))

    def sampled(self, rng):
        return [{"sky": grids.random_grid(rng, 5, 5, "so")} for _ in range(20)]

    large = sampled

    def series(self, rng):
        return Series([(n * n, {"sky": [["s"] * n] * n}) for n in (5, 20)], "cells", 1.6, "Count.")

    def expected(self, case, got=None):
        return len(grids.cells_of(case["sky"], "s"))

    def smaller(self, case):
        return ({"sky": sky} for sky in grids.cropped(case["sky"]))

    def mistakes(self):
        yield "Every cell is counted.", self.cells

PROBLEM = Stars()
"""
TEXT = """
title = "Count the stars"
number = 9999
order = 1
teaches = "loops"
statement = "Return the number of stars in the sky."
limits = "Up to 20 rows and columns."
edge_cases = ["No star."]
hints = ["Look up.", "Look at each cell.", "Add."]
examples = [{ input = "sos/oso", explanation = "Three." }]
topics = [{ name = "stars", about = "Count stars", methods = ["scan"], input = "sos/oso" }]

[[approaches]]
name = "scan"
title = "One scan"
idea = "Look at each cell."
time = "O(mn)"
space = "O(1)"
question = "Can you do better?"
answer = "No."
"""
SOLUTION = """
def count_stars(sky):
    stars = 0
    for line in sky:
        # Add this row's stars.
        stars += line.count("s")
    return stars
"""


def write_toy(problems):
    folder = problems / "stars"
    (folder / "solutions").mkdir(parents=True)
    for name, text in ("__init__.py", CODE), ("text.toml", TEXT), ("solutions/scan.py", SOLUTION):
        (folder / name).write_text(text, "utf-8")


@pytest.fixture(autouse=True)
def toy(tmp_path, monkeypatch):
    write_toy(tmp_path / "more")
    monkeypatch.setenv("GRIDWISE_PROBLEMS", str(tmp_path / "more"))
    yield
    sys.modules.pop("gridwise.problems.stars", None)


@pytest.mark.slow
def test_its_page_template_check_and_lessons(run, tmp_path):
    assert run("problems").out.startswith("stars")
    assert "s o s" in run("problems", "9999").out
    assert (
        "def count_stars(sky: list[list[str]]) -> int:" in run("check", "--template", "stars").out
    )
    assert run("check", "-", stdin=SOLUTION).status == 0
    (tmp_path / "a.py").write_text(SOLUTION.replace('line.count("s")', "len(line)"), "utf-8")
    report = run("check", "a.py", "--json").json
    assert (report["slip"], report["trace"]) == (
        "Every cell is counted.",
        'gridwise explain a.py --input "sky=o"',
    )
    assert "expected 0, got 1" in run("explain", "a.py", "--input", "sky=o").out
    *steps, last = map(json.loads, run("explain", "stars", "--json").out.splitlines())
    assert (steps[0]["note"], last["examined"]) == ("Add this row's stars. stars = 2", 6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "line"), [("check", "count_stars(sky)"), ("explain", "Count stars")]
)
def test_the_help_lists_it(command, line):
    arguments = [sys.executable, "-m", "gridwise", command, "--help"]
    assert line in subprocess.run(arguments, capture_output=True, text=True, env=os.environ).stdout


def test_the_app_offers_it():
    editor = cases.describe_editor("stars")
    assert editor["fields"] == [{"name": "grid", "label": "sky", "type": "char_grid"}]
    assert cases.read_input("stars", None)["palette"] == [("s", "star"), ("o", "")]
    lesson = lessons.record_lesson("stars", {"grid": "ss\nso"}, ["scan"])
    assert lesson["methods"][0]["frames"][-1]["note"] == "Done: the answer is 3."
