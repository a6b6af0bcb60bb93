"""`gridwise check FOLDER` on a class, confined."""

import json
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.harness import GRIDWISE, Row, check, duration, measured
from tests.check.solutions import BOMB, BOMB_MEMO, RIGHT, SLOW, WRONG, edit

ENDLESS = "def max_killed_enemies(grid):\n    while True: pass\n"
SECONDS = 120


def rows():
    right = [*RIGHT.values(), *[BOMB] * 8]
    wrong = [edit(*each[:3]) for each in list(WRONG.values())[::5][:10]]
    errors = [ENDLESS, edit(BOMB_MEMO, "0 <= r < len(g) and ", "")]
    kinds = {"passed": right, "slow": [*SLOW.values()], "wrong": wrong, "error": errors}
    with tempfile.TemporaryDirectory() as folder:
        for verdict, sources in kinds.items():
            for index, source in enumerate(sources):
                Path(folder, f"{verdict}-{index}.py").write_text(f"{source}\n# {index}\n", "utf-8")
        text, seconds, _ = measured([*GRIDWISE, "check", folder, "--json"])
    marks = json.loads(text)["marks"]
    for mark in marks:
        check(mark["file"].startswith(mark["verdict"]), f"{mark['file']}: {mark['message']}")
    counts = Counter(mark["verdict"] for mark in marks).most_common()
    work = f"Marking {len(marks)} in Python: {', '.join(f'{n} {kind}' for kind, n in counts)}"
    yield Row(work, "", duration(seconds), f"{SECONDS} s", seconds <= SECONDS)
