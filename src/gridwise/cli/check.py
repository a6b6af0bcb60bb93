"""gridwise check"""

import shutil
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridwise.cli import inputs, options, output, streams
from gridwise.cli.progress import progress
from gridwise.core.errors import GridError, Message
from gridwise.problems import all_problems

if TYPE_CHECKING:
    from gridwise.check import Report

FAILED = 1


def command(
    solution: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE | -- PROGRAM ...",
            help="Your .py, .js, .java, .cpp, .c, .go or .rs file, - for standard input, or a "
            "program and its arguments.",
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
    language: Annotated[
        str | None,
        typer.Option(
            "--language",
            metavar="L",
            help="For --template or standard input: python, javascript, java, cpp, c, go or rust.",
        ),
    ] = None,
    given_input: Annotated[
        str | None,
        typer.Option(
            "--input",
            metavar="TEXT_OR_FILE",
            help='Run only this case, as a problem page gives it or as "board=EE/EM click=0,0".',
        ),
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Check again at each save, until Ctrl-C.")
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
      gridwise check --problem 361 --template --language java > Mine.java
      gridwise check Mine.java --watch --input "grid=0E0/EWE"
    """
    from gridwise import check
    from gridwise.check.languages import SUFFIXES

    first, *rest = solution or [""]
    if template:
        if rest or watch or given_input or bool(first) == bool(problem):
            raise GridError("--template prints one problem: give only --problem and --language")
        streams.write(check.template(problem or first, language=language or "python").splitlines())
        return 0
    if not first:
        raise GridError("give the file to check, or --problem P --template for one to start from")
    if first == given_input == "-":
        raise GridError("standard input can hold the solution or its --input, but not both")
    is_source = language or Path(first).suffix.lower() in (".py", *SUFFIXES)
    is_program = rest or (not is_source and problem and shutil.which(first))
    text = None if given_input is None else inputs.load_call(given_input)
    if watch:
        if is_program or first == "-":
            raise GridError("--watch takes one file")
        for outcome in check.watch_solution(
            first,
            problem=problem,
            language=language,
            input=text,
            seed=seed or 0,
            on_start=lambda: streams.note(f"--- {time.strftime('%X')} Checking {first}"),
        ):
            if isinstance(outcome, GridError):
                streams.note(Message("gridwise: error: ", outcome.message))
            else:
                _show(outcome, as_json)
            streams.note("--- Save it to check again. Ctrl-C stops.")
    with progress("Checking") as report:
        if not is_program:
            source = sys.stdin.buffer if first == "-" and sys.stdin else Path(first)
            result = check.check_solution(
                source,
                problem=problem,
                language=language,
                input=text,
                seed=seed or 0,
                progress=report,
            )
        elif problem is None:
            raise GridError("give one file, or --problem P -- PROGRAM")
        else:
            result = check.check_program(
                [first, *rest], problem=problem, input=text, seed=seed or 0, progress=report
            )
    _show(result, as_json)
    return 0 if result.passed else FAILED


def _show(report: "Report", as_json: bool) -> None:
    streams.write([output.json_text(report.to_dict())] if as_json else str(report).splitlines())


def _problem_lines() -> str:
    return "\n    ".join(
        f"  {name:<14}{problem.text.number or '':>5}  {problem.signature.call}"
        for name, problem in all_problems().items()
    )


command.__doc__ = (command.__doc__ or "").format(problems=_problem_lines())
