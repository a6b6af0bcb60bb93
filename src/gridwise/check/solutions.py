"""The calls that check a file, a function or a program."""

import inspect
import io
import linecache
import os
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from gridwise.check import finding
from gridwise.check.checker import Checker
from gridwise.check.child import Function, Program
from gridwise.check.commands import trace_command
from gridwise.check.loading import Setup
from gridwise.check.report import Report
from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.types import Progress
from gridwise.formats.source import Document
from gridwise.problems import Problem, find_problem

_OTHER_LANGUAGES = ".c .cc .cpp .cs .exe .go .java .js .kt .mjs .php .rb .rs .swift .ts"


def check_solution(
    solution: object,
    *,
    problem: str | int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Report:
    """Test a Python solution: a function, a class such as `Solution`, or a file's path or text.

    Its name tells the problem, unless `problem` does. It runs in a child process with limits on
    time and memory, but with all your rights: this is no sandbox.
    """
    given, seed = None if problem is None else find_problem(problem), check_int(seed, "seed")
    try:
        known, setup = prepare(solution, given)
    except SyntaxError as error:
        message, code = f"{type(error).__name__}: {error.msg}", (error.text or "").strip()
        return Report(given.name if given else None, "error", message, line=error.lineno, code=code)
    report = Checker(known, Function(setup), seed, progress).run()
    lines = source_of(setup).split("\n")
    if report.line is not None and 0 < report.line <= len(lines):
        report = replace(report, code=lines[report.line - 1].strip())
    is_saved = "source" in setup and os.path.isfile(setup["file"])  # noqa: PTH113
    if is_saved and report.input and report.verdict != "slow":
        command = trace_command(setup["file"], known, report.input, names_problem=bool(given))
        report = replace(report, trace=command)
    return report


def prepare(solution: Any, problem: Problem | None) -> tuple[Problem, Setup]:
    """Which problem it solves, and how a child process loads it. It runs nothing.

    Raises SyntaxError for a file that Python cannot read.
    """
    if not (isinstance(solution, str | bytes | os.PathLike) or hasattr(solution, "read")):
        return _object_setup(solution, problem)
    document = Document.open(solution)
    with document.naming_messages():
        return _file_setup(document, document.name or "<solution>", problem)


def source_of(setup: Setup) -> str:
    return setup.get("source") or "".join(linecache.getlines(setup["file"]))


def check_program(
    command: Sequence[str | os.PathLike[str]],
    *,
    problem: str | int,
    seed: int = 0,
    progress: Progress | None = None,
) -> Report:
    """Test a program in any language, such as `["node", "bomb.js"]`. This is no sandbox.

    For each line that it reads, a JSON object of the arguments, it prints the answer as a line of
    JSON.
    """
    known, seed = find_problem(problem), check_int(seed, "seed")
    if known.signature.is_streamed:
        raise GridError(f"{known.name} passes an iterator, so it takes only a solution in Python")
    if isinstance(command, str | bytes | os.PathLike) or not command:
        raise GridError(f"expected a list of a program and its arguments, not {quote(command)}")
    name, *arguments = (os.fspath(part) for part in command)
    if not (program := shutil.which(name)):
        raise GridError(f"{quote(name)} is not a program that can be run here")
    return Checker(known, Program([program, *arguments]), seed, progress).run()


def _file_setup(document: Document, file: str, problem: Problem | None) -> tuple[Problem, Setup]:
    if document.suffix == ".ipynb":
        raise GridError("this is a notebook: call gridwise.check.check_solution(function) in it")
    if document.suffix in _OTHER_LANGUAGES.split():
        raise GridError("this is not Python: to run it, use gridwise check --problem P -- PROGRAM")
    source, tree = finding.read_source(document)
    entry, problem = finding.choose(finding.entries_of_file(tree), problem)
    setup = _setup(entry, problem, file, [str(Path(file).resolve().parent)])
    setup["source"] = source
    setup["needs_self"] = not entry.owner and list(entry.parameters[:1]) == ["self"]
    return problem, setup


def _object_setup(solution: object, problem: Problem | None) -> tuple[Problem, Setup]:
    functions = finding.entries_of_object(solution)
    entry, problem = finding.choose([entry for entry, _ in functions], problem)
    function = next(function for each, function in functions if each is entry)
    code = getattr(inspect.unwrap(getattr(function, "func", function)), "__code__", None)
    setup = _setup(entry, problem, code.co_filename if code else "", list(map(str, sys.path)))
    module = inspect.getmodule(getattr(function, "func", function))
    setup["pickle"] = _pickled(solution, module).hex()
    setup["function"] = None if function is solution else entry.name
    setup["line"] = code.co_firstlineno if code else None
    return problem, setup


def _setup(entry: finding.Entry, problem: Problem, file: str, path: list[str]) -> Setup:
    """What loading.py needs, wherever the solution comes from."""
    return Setup(
        file=file,
        path=path,
        owner=entry.owner,
        function=entry.name,
        line=entry.line,
        needs_self=False,
        keywords={name: on for name, on in problem.switches.items() if name in entry.parameters},
        in_place=problem.in_place,
        is_streamed=problem.signature.is_streamed,
        prints="dropped",
    )


def _pickled(solution: object, module: ModuleType | None) -> bytes:
    """With its code, since the child cannot import a notebook, and perhaps not a test file."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> object:
            if isinstance(value, type(cache(len))) and inspect.getmodule(value) is module:
                settings = value.cache_parameters()
                return _cached, (value.__wrapped__, settings["maxsize"], settings["typed"])
            return super().reducer_override(value)

    with ExitStack() as stack:
        if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            Pickler(stream := io.BytesIO()).dump(solution)
        except Exception as error:
            cause = f"the solution cannot be sent to another process ({error})"
            raise GridError(f"{cause}: save it in a file, and pass the path") from None
    return stream.getvalue()


def _cached(
    function: Callable[..., object], size: int | None, typed: bool
) -> Callable[..., object]:
    return lru_cache(size, typed)(function)
