"""Prints the benchmark tables as Markdown."""

import argparse
import os
import pkgutil
from importlib import import_module

import benchmarks

SUPPORT = {"__main__", "harness", "plain"}


def main() -> None:
    # Both sides run on one thread, and commands start from bytecode, as they do once installed.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    topics = [m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name not in SUPPORT]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(topics)}")
    wanted = parser.parse_args().topics or topics
    if unknown := set(wanted) - set(topics):
        parser.error(f"no such topic: {', '.join(sorted(unknown))}")
    for topic in wanted:
        print(f"\n## {topic.capitalize()}\n")
        print("| Work | Against | Result | Target |\n| --- | --- | --- | --- |", flush=True)
        for row in import_module(f"benchmarks.{topic}").rows():
            verdict = "" if row.met is None or row.met else ": **missed**"
            print(f"| {' | '.join(row[:4])}{verdict} |", flush=True)


if __name__ == "__main__":
    main()
