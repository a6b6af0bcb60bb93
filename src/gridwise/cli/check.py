"""gridwise check"""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from gridwise.cli import options, output, streams
from gridwise.cli.progress import progress
from gridwise.core.errors import GridError
from gridwise.problems import all_problems

FAILED = 1


def command(
    solution: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE.py | -- PROGRAM ...",
            help="Your Python file, - for standard input, or a program and its arguments.",
        ),
    ] = None,
    problem: Annotated[
        str | None,
        typer.Option(
            "--problem", metavar="P", help="A name or number, if the function's name won't tell."
        ),
    ] = None,
    template: Annotated[
        bool, typer.Option("--template", help="Print the problem and an empty function.")
    ] = False,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> int:
    """Test your own solution, and show a smallest input on which it fails.

    The verdict is passed (exit status 0), or wrong, error or slow (1). Your code runs with limits
    on time and memory, but this is no sandbox: check only code that you trust.

    \b
    Problems and their functions (camelCase and class Solution work too):
    {problems}

    \b
    Example:
      gridwise check --problem 361 --template > mine.py
      gridwise check mine.py
      gridwise check --problem 361 -- node mine.js
    """
    from gridwise import check

    first, *rest = solution or [""]
    if template:
        if rest or bool(first) == bool(problem):
            raise GridError("--template prints one problem: give only --problem")
        streams.write(check.template(problem or first).splitlines())
        return 0
    if not first:
        raise GridError("give the file to check, or --problem P --template for one to start from")
    is_program = rest or (Path(first).suffix.lower() != ".py" and problem and shutil.which(first))
    with progress("Checking") as report:
        if not is_program:
            source = sys.stdin.buffer if first == "-" and sys.stdin else Path(first)
            result = check.check_solution(source, problem=problem, seed=seed or 0, progress=report)
        elif problem is None:
            raise GridError("give one Python file, or --problem P -- PROGRAM")
        else:
            result = check.check_program(
                [first, *rest], problem=problem, seed=seed or 0, progress=report
            )
    streams.write([output.json_text(result.to_dict())] if as_json else str(result).splitlines())
    return 0 if result.passed else FAILED


def _problem_lines() -> str:
    return "\n    ".join(
        f"  {name:<14}{problem.text.number or '':>5}  {problem.signature.call}"
        for name, problem in all_problems().items()
    )


command.__doc__ = (command.__doc__ or "").format(problems=_problem_lines())
