"""Prints the tables of docs/internals/benchmarks.md, and then that of docs/benchmarks.md."""

import argparse
import os
import pkgutil
import sys
import warnings
from importlib import import_module

import benchmarks
from benchmarks.harness import Row
from gridwise import Notice

SUPPORT = {"__main__", "harness", "plain"}


def main() -> None:
    # NumPy runs on one thread, and commands start from bytecode, as they do once installed.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    warnings.simplefilter("ignore", Notice)
    topics = [m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name not in SUPPORT]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(topics)}")
    wanted = parser.parse_args().topics or topics
    if unknown := set(wanted) - set(topics):
        parser.error(f"no such topic: {', '.join(sorted(unknown))}")
    with_peers = []
    for topic in wanted:
        rows = list(import_module(f"benchmarks.{topic}").rows())
        with_peers += [row for row in rows if row.peer]
        print_with_targets(topic, [row for row in rows if not row.peer])
    print_against_peers(with_peers)


def print_with_targets(topic: str, rows: list[Row]) -> None:
    if rows:
        print(f"\n## {topic.capitalize()}\n")
        print("| Work | Against | Result | Target |\n| --- | --- | --- | --- |")
    for row in rows:
        verdict = ": **missed**" if row.missed else ""
        print(f"| {row.work} | {row.against} | {row.result} | {row.target}{verdict} |", flush=True)


def print_against_peers(rows: list[Row]) -> None:
    """The table is for users, so a missed target goes to standard error."""
    if rows:
        print("\n## Against peers\n\n| Work | Against | Result |\n| --- | --- | --- |")
    for row in rows:
        print(f"| {row.work} | {row.against} | {row.result} |", flush=True)
    for row in rows:
        if row.missed:
            print(f"Missed the target of {row.target}: {row.work}: {row.result}", file=sys.stderr)


if __name__ == "__main__":
    main()
