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
from typing import Any

from gridwise.check import finding
from gridwise.check.checker import Checker
from gridwise.check.child import Function, Program
from gridwise.check.problems import find_problem
from gridwise.check.problems.base import Problem
from gridwise.check.report import Report
from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, quote
from gridwise.reading.source import Document

_OTHER_LANGUAGES = ".c .cc .cpp .cs .exe .go .java .js .kt .mjs .php .rb .rs .swift .ts"


def check_solution(
    solution: Any,
    *,
    problem: str | None = None,
    seed: int = 0,
    progress: Callable[[float, float], None] | None = None,
) -> Report:
    """Test a Python solution: a function, a class such as `Solution`, or a file's path or text.

    Its name tells the problem, unless `problem` does. It runs in a child process with limits on
    time and memory, but with all your rights: this is no sandbox.
    """
    known, seed = None if problem is None else find_problem(problem), check_int(seed, "seed")
    if not (isinstance(solution, str | bytes | os.PathLike) or hasattr(solution, "read")):
        known, setup = _object_setup(solution, known)
        lines = linecache.getlines(setup["file"])
    else:
        document = Document.open(solution)
        file = document.name or "<solution>"
        try:
            with document.naming_errors():
                known, setup = _file_setup(document, file, known)
        except SyntaxError as error:
            message, code = f"{type(error).__name__}: {error.msg}", (error.text or "").strip()
            return Report(
                known.name if known else None, "error", message, line=error.lineno, code=code
            )
        lines = setup["source"].split("\n")
    report = Checker(known, Function(setup), seed, progress).run()
    has_line = report.line is not None and 0 < report.line <= len(lines)
    return replace(report, code=lines[(report.line or 0) - 1].strip()) if has_line else report


def check_program(
    command: Sequence[str | os.PathLike[str]],
    *,
    problem: str,
    seed: int = 0,
    progress: Callable[[float, float], None] | None = None,
) -> Report:
    """Test a program in any language, such as `["node", "bomb.js"]`. This is no sandbox.

    For each line that it reads, a JSON object of the arguments, it prints the answer as a line of
    JSON.
    """
    known, seed = find_problem(problem), check_int(seed, "seed")
    if isinstance(command, str | bytes | os.PathLike) or not command:
        raise GridError(f"expected a list of a program and its arguments, not {quote(command)}")
    name, *arguments = (os.fspath(part) for part in command)
    if not (program := shutil.which(name)):
        raise GridError(f"{quote(name)} is not a program that can be run here")
    return Checker(known, Program([program, *arguments]), seed, progress).run()


def _file_setup(
    document: Document, file: str, problem: Problem | None
) -> tuple[Problem, dict[str, Any]]:
    if document.suffix == ".ipynb":
        raise GridError("this is a notebook: call gridwise.check.check_solution(function) in it")
    if document.suffix in _OTHER_LANGUAGES.split():
        raise GridError("this is not Python: to run it, use gridwise check --problem P -- PROGRAM")
    source, tree = finding.read_source(document)
    entry, problem = finding.choose(finding.entries_of_file(tree), problem)
    setup = {"source": source, "file": file, "path": [str(Path(file).resolve().parent)]}
    # A method that was copied out of its class.
    stray_self = not entry.owner and list(entry.parameters[:1]) == ["self"]
    return problem, {**_setup(entry, problem), **setup, "self": stray_self}


def _object_setup(solution: Any, problem: Problem | None) -> tuple[Problem, dict[str, Any]]:
    functions = finding.entries_of_object(solution)
    entry, problem = finding.choose([entry for entry, _ in functions], problem)
    function = next(function for each, function in functions if each is entry)
    code = getattr(inspect.unwrap(getattr(function, "func", function)), "__code__", None)
    return problem, _setup(entry, problem) | {
        "function": None if function is solution else entry.name,
        "pickle": _pickled(solution, inspect.getmodule(getattr(function, "func", function))).hex(),
        "file": code.co_filename if code else "",
        "line": code and code.co_firstlineno,
        "path": list(map(str, sys.path)),
        "self": False,
    }


def _setup(entry: finding.Entry, problem: Problem) -> dict[str, Any]:
    """What loading.py needs, wherever the solution comes from."""
    switches = {"diagonal", "diagonals", "allow_diagonal", "allow_diagonals"} & {*entry.parameters}
    return {
        "function": entry.name,
        "class": entry.owner,
        "line": entry.line,
        "keywords": dict.fromkeys(switches, problem.name == "word-diagonal"),
        "in_place": problem.in_place,
    }


def _pickled(solution: Any, module: Any) -> bytes:
    """With its code, since the child cannot import a notebook, and perhaps not a test file."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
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


def _cached(function: Callable[..., Any], size: int | None, typed: bool) -> Callable[..., Any]:
    return lru_cache(size, typed)(function)
