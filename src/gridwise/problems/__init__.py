"""The practice problems: their statements, examples, hints and solutions."""

from gridwise.problems.problem import Problem
from gridwise.problems.table import all_problems, find_problem

__all__ = ["Problem", "all_problems", "find_problem"]
