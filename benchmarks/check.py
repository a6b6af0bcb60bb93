"""`gridwise check` on right solutions and on right but slow ones, and the opening of a lesson."""

import json
import tempfile
from pathlib import Path

from benchmarks.harness import GRIDWISE, Row, check, duration, measured
from gridwise.explain import TOPICS
from gridwise.problems import all_problems
from tests.check.solutions import RIGHT, SLOW


def checked(source, status):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "solution.py")).write_text(source, "utf-8")
        text, seconds, _ = measured([*GRIDWISE, "check", file, "--json"], status=status)
    return json.loads(text), seconds


def rows():
    openings = {
        topic: measured([*GRIDWISE, "explain", topic, "--steps", "1"])[1] for topic in TOPICS
    }
    topic = max(openings, key=openings.get)
    result = f"at most {duration(openings[topic])} ({topic})"
    yield Row("The first step of each lesson", "", result, "1 s", openings[topic] <= 1)
    best = {name: problem.text.approaches[-1].code for name, problem in all_problems().items()}
    for name, source in (best | RIGHT).items():
        report, seconds = checked(source, 0)
        result = f"{report['cases']:,} cases in {duration(seconds)}"
        yield Row(f"A right solution: {name}", "", result, "about 5 s", seconds <= 5.5)
    for name, source in SLOW.items():
        report, seconds = checked(source, 1)
        check(report["verdict"] == "slow", name)
        result = f"slow, at a power of {report['growth']['power']}, in {duration(seconds)}"
        yield Row(f"A slow solution of {report['problem']}: {name}", "", result)
