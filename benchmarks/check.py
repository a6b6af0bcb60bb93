"""`gridwise check` on right, wrong and slow solutions, and the opening of a lesson."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.harness import GRIDWISE, Row, check, duration, measured
from gridwise.check.languages import LANGUAGES
from gridwise.explain import TOPICS
from gridwise.problems import all_problems
from tests.check.languages import samples
from tests.check.solutions import BOMB, RIGHT, SLOW, edit


def checked(source, status):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "solution.py")).write_text(source, "utf-8")
        text, seconds, _ = measured([*GRIDWISE, "check", file, "--json"], status=status)
    return json.loads(text), seconds


def save_anew(file, text):
    """With a comment that no cached build has."""
    file.write_text(f"{text}\n{'#' if file.suffix == '.py' else '//'} {time.time_ns()}\n", "utf-8")


def save_to_verdict(file, wrong):
    save_anew(file, wrong)
    command = [*GRIDWISE, "check", file, "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watch:
        watch.stdout.readline()
        time.sleep(0.5)
        save_anew(file, wrong)
        start = time.perf_counter()
        verdict = json.loads(watch.stdout.readline())["verdict"]
        seconds = time.perf_counter() - start
        watch.kill()
    check(verdict == "wrong", file.name)
    return seconds


def language_rows(title, suffix, wrong, right):
    """Of bomb, which has the most cases and the largest boards."""
    most = 1 if suffix in (".py", ".js") else 4
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"mine{suffix}")
        watched = save_to_verdict(file, wrong)
        save_anew(file, wrong)
        alone = measured([*GRIDWISE, "check", file], status=1)[1]
        save_anew(file, right)
        _, passing = (measured([*GRIDWISE, "check", file])[1] for _ in range(2))
    result = f"{duration(watched)} under --watch, {duration(alone)} as a new command"
    met = max(watched, alone) < most
    yield Row(f"From a save to the verdict wrong: {title}", "", result, f"{most} s", met)
    yield Row(f"A right solution, once built: {title}", "", duration(passing), "6 s", passing <= 6)


def rows():
    yield from language_rows("Python", ".py", edit(BOMB, '== "0"', '!= "W"'), BOMB)
    for name, language in LANGUAGES.items():
        if language.find_tool():
            wrong, right = samples.WRONG[name], samples.BEST[name]
            yield from language_rows(language.title, language.suffixes[0], wrong, right)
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
        yield Row(f"A right solution: {name}", "", result, "6 s", seconds <= 6)
    for name, source in SLOW.items():
        report, seconds = checked(source, 1)
        check(report["verdict"] == "slow", name)
        result = f"slow, at a power of {report['growth']['power']}, in {duration(seconds)}"
        yield Row(f"A slow solution of {report['problem']}: {name}", "", result)
