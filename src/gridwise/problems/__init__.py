"""The practice problems. Each is a folder here, and nothing else in gridwise names one."""

from gridwise.problems.problem import Problem
from gridwise.problems.table import all_problems, find_problem

__all__ = ["Problem", "all_problems", "find_problem"]
