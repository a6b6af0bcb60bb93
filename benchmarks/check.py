"""`gridwise check` as a whole command, on right solutions and on right but slow ones."""

import json
import tempfile
from pathlib import Path

from benchmarks.harness import GRIDWISE, Row, check, duration, measured
from tests.check.solutions import RIGHT, SLOW


def checked(source, status):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "solution.py")).write_text(source, "utf-8")
        text, seconds, _ = measured([*GRIDWISE, "check", file, "--json"], status=status)
    return json.loads(text), seconds


def rows():
    for name, source in RIGHT.items():
        report, seconds = checked(source, 0)
        result = f"{report['cases']:,} cases in {duration(seconds)}"
        yield Row(f"A right solution: {name}", "", result, "about 5 s", seconds <= 5.5)
    for name, source in SLOW.items():
        report, seconds = checked(source, 1)
        check(report["verdict"] == "slow", name)
        result = f"slow, at a power of {report['growth']['power']}, in {duration(seconds)}"
        yield Row(f"A slow solution of {report['problem']}: {name}", "", result)
