"""Finds the problems' folders, and a problem by its name."""

import os
import pkgutil
import sys
from collections.abc import Mapping
from functools import cache
from importlib.util import module_from_spec
from pathlib import Path

from gridwise.core.errors import GridError, quote
from gridwise.problems.problem import Problem


def all_problems() -> Mapping[str, Problem]:
    """By name, in teaching order. The variable GRIDWISE_PROBLEMS may name a folder of more."""
    return _load(os.environ.get("GRIDWISE_PROBLEMS", ""))


def find_problem(name: str | int) -> Problem:
    """By its name, or by its number on the practice sites."""
    problems = all_problems()
    wanted = str(name).lower() if isinstance(name, str | int) else None
    for problem in problems.values():
        if wanted == problem.name or (problem.text.number and wanted == str(problem.text.number)):
            return problem
    raise GridError(f"unknown problem {quote(name)}: expected one of {', '.join(problems)}")


@cache
def _load(extra_folder: str) -> Mapping[str, Problem]:
    if extra_folder and not Path(extra_folder).is_dir():
        raise GridError(f"GRIDWISE_PROBLEMS names {quote(extra_folder)}, which is not a folder")
    problems: list[Problem] = []
    for found in pkgutil.iter_modules(filter(None, [str(Path(__file__).parent), extra_folder])):
        name = f"{__package__}.{found.name}"
        spec = found.module_finder.find_spec(name, None)
        if found.ispkg and spec and spec.loader:
            if name not in sys.modules:
                sys.modules[name] = module_from_spec(spec)
                spec.loader.exec_module(sys.modules[name])
            problems.append(sys.modules[name].PROBLEM)
    return {each.name: each for each in sorted(problems, key=lambda each: each.text.order)}
