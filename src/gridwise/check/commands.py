"""The `gridwise explain` lines of a report, spelled so that sh, cmd and PowerShell agree."""

import re
import shlex
import sys

from gridwise.core.limits import MAX_LESSON_CELLS
from gridwise.problems.inputs import Case, write_case
from gridwise.problems.problem import Problem

_LONGEST = 4000


def lesson_command(problem: Problem, case: Case) -> str | None:
    """Shows a right method on this input. None if the input is too large for that."""
    return _command(problem.name, problem, case)


def trace_command(file: str, problem: Problem, case: Case, *, names_problem: bool) -> str | None:
    """Shows the learner's own file on this input."""
    subject = _quoted(f"./{file}" if file.startswith("-") else file)
    if names_problem or not file.lower().endswith(".py"):
        subject += f" --problem {problem.name}"
    return _command(subject, problem, case)


def _command(subject: str, problem: Problem, case: Case) -> str | None:
    command = f'gridwise explain {subject} --input "{write_case(problem.signature, case)}"'
    return command if len(command) <= _LONGEST and problem.cells(case) <= MAX_LESSON_CELLS else None


def _quoted(file: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(file)
    return file if re.fullmatch(r"[\w.:/\\-]+", file) else f'"{file}"'
