"""gridwise check"""

import inspect
import os
import shutil
import sys
import time
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ParamSpec

import typer

from gridwise.cli import flags, inputs, options, output, streams
from gridwise.cli.progress import progress
from gridwise.core.errors import GridError, Message
from gridwise.problems import all_problems

if TYPE_CHECKING:
    from gridwise.check import Report

FAILED = 1
_Options = ParamSpec("_Options")


def _with_errors_as_json(run: Callable[_Options, int]) -> Callable[_Options, int]:
    @wraps(run)
    def wrapper(*arguments: _Options.args, **keywords: _Options.kwargs) -> int:
        try:
            return run(*arguments, **keywords)
        except (GridError, OSError) as error:
            _show_error(error, bool(keywords.get("as_json")))
            raise

    return wrapper


@_with_errors_as_json
def command(
    solution: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE | FOLDER | -- PROGRAM ...",
            help="Your .py, .js, .java, .cpp, .c, .go or .rs file, or - for standard input; a "
            "folder or several files to mark; or a program and its arguments.",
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
    out: Annotated[
        Path | None, options.out_option("Mark the files, and write the marks as .csv or .json.")
    ] = None,
    trusted: Annotated[
        bool, typer.Option("--trusted", help="Mark the files without confining them.")
    ] = False,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> int:
    """Test your own solution, and show a smallest input on which it fails.

    The verdict is passed (exit status 0), or wrong, error or slow (1). Your code runs with limits
    on time and memory, but this is no sandbox: check only code that you trust.

    A folder, several files or -o is marked instead, each file confined under bubblewrap. The exit
    status is then 0, whatever the marks.

    \b
    Problems and their functions (camelCase and class Solution work too):
    {problems}

    \b
    Example:
      gridwise check --problem 361 --template > mine.py
      gridwise check mine.py
      gridwise check --problem 361 --template --language java > Mine.java
      gridwise check Mine.java --watch --input "grid=0E0/EWE"
      gridwise check class/ -o marks.csv
    """
    from gridwise import check
    from gridwise.check.languages import SUFFIXES

    first, *rest = solution or [""]
    if template:
        if rest or watch or given_input or bool(first) == bool(problem):
            raise GridError("--template prints one problem: give only --problem and --language")
        text = check.template(problem or first, language=language or "python")
        streams.write([output.json_text({"template": text})] if as_json else text.splitlines())
        return 0
    if not first:
        raise GridError("give the file to check, or --problem P --template for one to start from")
    if first == given_input == "-":
        raise GridError("standard input can hold the solution or its --input, but not both")
    is_source = language or Path(first).suffix.lower() in (".py", *SUFFIXES)
    # With --problem, a script and its arguments are a program.
    is_script = problem and not (is_source and all(map(os.path.exists, rest)))
    are_files = rest and not is_script and Path(first).exists()
    if out or trusted or are_files or Path(first).is_dir():
        if watch or given_input or language or first == "-":
            raise GridError("marking takes files or folders, and no --watch, --input or --language")
        _mark([first, *rest], problem, seed, out, trusted=trusted, as_json=as_json)
        return 0
    is_program = rest or (not is_source and problem and shutil.which(first))
    case = None if given_input is None else inputs.load_call(given_input)
    if watch:
        if is_program or first == "-":
            raise GridError("--watch takes one file")
        for outcome in check.watch_solution(
            first,
            problem=problem,
            language=language,
            input=case,
            seed=seed or 0,
            on_start=lambda: streams.note(f"--- {time.strftime('%X')} Checking {first}"),
        ):
            if isinstance(outcome, GridError):
                streams.note(Message("gridwise: error: ", outcome.message))
                _show_error(outcome, as_json)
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
                input=case,
                seed=seed or 0,
                progress=report,
            )
        elif problem is None:
            raise GridError("give one file, or --problem P -- PROGRAM")
        else:
            result = check.check_program(
                [first, *rest], problem=problem, input=case, seed=seed or 0, progress=report
            )
    _show(result, as_json)
    return 0 if result.passed else FAILED


def _mark(
    paths: list[str],
    problem: str | None,
    seed: int | None,
    out: Path | None,
    *,
    trusted: bool,
    as_json: bool,
) -> None:
    from gridwise.check import check_folder

    output.check_target(out, (".csv", ".json"))
    with progress("Marking") as report:
        marks = check_folder(paths, trusted=trusted, problem=problem, seed=seed, progress=report)
    summary = str(marks).splitlines()
    result = output.Result(
        lambda: [*marks.table(), "", *summary],
        marks.to_dict,
        writers={".csv": lambda stream: stream.write(marks.to_csv())},
    )
    output.show(result, as_json=as_json, out=out)
    if out and not as_json:
        streams.write(summary)


def _show_error(error: GridError | OSError, as_json: bool) -> None:
    """An editor that asks for JSON gets a report, also of a file that cannot be checked."""
    from gridwise.check import Report

    if as_json:
        cause = flags.spelled(error.message) if isinstance(error, GridError) else str(error)
        _show(Report(None, "error", cause), as_json)


def _show(report: "Report", as_json: bool) -> None:
    streams.write([output.json_text(report.to_dict())] if as_json else str(report).splitlines())


def _problem_lines() -> str:
    return "\n".join(
        f"  {name:<14}{problem.text.number or '':>5}  {problem.signature.call}"
        for name, problem in all_problems().items()
    )


# Only from 3.13 on does Python take the indent off a docstring itself.
command.__doc__ = inspect.cleandoc(command.__doc__ or "").format(problems=_problem_lines())
