"""The calls that check a file, a function or a program."""

import inspect
import io
import linecache
import os
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from gridwise.check import finding, languages, python2
from gridwise.check.checker import Checker
from gridwise.check.child import Function, Program
from gridwise.check.commands import trace_command
from gridwise.check.launch import TRUSTING, Launcher
from gridwise.check.loading import Setup
from gridwise.check.report import Report, combined
from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.types import Progress
from gridwise.formats.source import Document
from gridwise.problems import Problem, find_problem

_OTHER_LANGUAGES = ".cs .exe .kt .php .rb .swift .ts"


def check_solution(
    solution: object,
    *,
    problem: str | int | None = None,
    language: str | None = None,
    input: str | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Report:
    """Test a solution: a function, a class such as `Solution`, or a file's path or text.

    Its name tells the problem, unless `problem` does. A file's suffix tells its language, unless
    `language` does: python, javascript, java, cpp, c, go or rust. With `input`, typed or pasted
    from a problem page, only that case is run.

    It runs in a child process with limits on time and memory, but with all your rights: this is no
    sandbox.
    """
    given, seed = None if problem is None else find_problem(problem), check_int(seed, "seed")
    return check_with(TRUSTING, solution, given, seed, progress, language=language, input=input)


def check_with(
    launcher: Launcher,
    solution: object,
    given: Problem | None,
    seed: int,
    progress: Progress | None = None,
    *,
    language: str | None = None,
    input: str | None = None,
    with_remarks: bool = True,
) -> Report:
    """Each approach in it, in processes that `launcher` starts."""
    try:
        found = _find(solution, given, language, launcher)
    except SyntaxError as error:
        message, code = f"{type(error).__name__}: {error.msg}", (error.text or "").strip()
        name = given.name if given else None
        return python2.explained(Report(name, "error", message, line=error.lineno, code=code))
    reports = []
    case = None if input is None else found.problem.read(input)
    lines = found.source.split("\n")
    for index, (title, program) in enumerate(found.programs.items()):
        part = _part_of(progress, index, len(found.programs))
        report = Checker(found.problem, program, seed, part, with_remarks=with_remarks).run(case)
        report = replace(report, solution=title or None, notes=(*report.notes, *found.notes))
        if report.line is not None and 0 < report.line <= len(lines):
            report = replace(report, code=lines[report.line - 1].strip())
        if program is found.traced and found.file and report.input and report.verdict != "slow":
            names = bool(given)
            command = trace_command(found.file, found.problem, report.input, names_problem=names)
            report = replace(report, trace=command)
        reports.append(python2.explained(report) if isinstance(program, Function) else report)
    return combined(reports)


class _Approaches(NamedTuple):
    problem: Problem
    source: str
    programs: Mapping[str, Program]
    """By the name of the function that each runs."""
    file: str | None = None
    traced: Program | None = None
    """The one that `gridwise explain` would show, given `file`."""
    notes: Sequence[str] = ()


def _find(
    solution: Any, given: Problem | None, name: str | None, launcher: Launcher
) -> _Approaches:
    language = None if name is None else languages.find_language(name)
    if _is_file(solution):
        solution = solution if isinstance(solution, Document) else Document.open(solution)
        if language := language if name else languages.language_of(solution.suffix):
            with solution.naming_messages():
                return _Approaches(*languages.programs(solution, language, given, launcher))
    elif language:
        raise GridError(f"a solution in {language.title} is a file or text, not {quote(solution)}")
    return _python(solution, given, launcher)


def _is_file(solution: object) -> bool:
    return isinstance(solution, str | bytes | os.PathLike | Document) or hasattr(solution, "read")


def _python(solution: object, given: Problem | None, launcher: Launcher) -> _Approaches:
    problem, setup = prepare(solution, given)
    if "source" not in setup:
        name = getattr(solution, "__name__", type(solution).__name__)
        title = f"{name}.{setup['function']}" if setup["function"] else name
        return _Approaches(problem, source_of(setup), {title: Function(setup, launcher)})
    source, file = setup["source"], setup["file"]
    entries = finding.entries_of_file(finding.parse(source, file))
    chosen, _ = finding.choose(entries, given)
    every = finding.approaches(entries, chosen)
    first = min(entry.line or 0 for entry in every)
    programs = {
        entry.title: Function(_entry_setup(entry, problem, file, source, first), launcher)
        for entry in every
    }
    notes = [
        f"The {entry.title} of line {entry.replaces} was not run, since line {entry.line} defines "
        "it again. To check both, give one another name, such as Solution2."
        for entry in every
        if entry.replaces not in (None, entry.line)
    ]
    saved = file if os.path.isfile(file) else None  # noqa: PTH113
    return _Approaches(problem, source, programs, saved, programs[chosen.title], notes)


def _part_of(progress: Progress | None, index: int, count: int) -> Progress | None:
    if progress is None:
        return None
    return lambda done, total: progress(index * (total or 0) + done, count * (total or 0))


def prepare(solution: Any, problem: Problem | None) -> tuple[Problem, Setup]:
    """Which problem it solves, and how a child process loads it. It runs nothing.

    Raises SyntaxError for a file that Python cannot read.
    """
    if not _is_file(solution):
        return _object_setup(solution, problem)
    document = solution if isinstance(solution, Document) else Document.open(solution)
    with document.naming_messages():
        return _file_setup(document, document.name or "<solution>", problem)


def source_of(setup: Setup) -> str:
    return setup.get("source") or "".join(linecache.getlines(setup["file"]))


def check_program(
    command: Sequence[str | os.PathLike[str]],
    *,
    problem: str | int,
    input: str | None = None,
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
    case = None if input is None else known.read(input)
    return Checker(known, Program([program, *arguments]), seed, progress).run(case)


def _file_setup(document: Document, file: str, problem: Problem | None) -> tuple[Problem, Setup]:
    if document.suffix == ".ipynb":
        raise GridError("this is a notebook: call gridwise.check.check_solution(function) in it")
    if language := languages.language_of(document.suffix):
        raise GridError(f"this is {language.title}, not Python: gridwise check FILE takes it")
    if document.suffix in _OTHER_LANGUAGES.split():
        raise GridError("for this language, use gridwise check --problem P -- PROGRAM")
    source, tree = finding.read_source(document)
    entry, problem = finding.choose(finding.entries_of_file(tree), problem)
    return problem, _entry_setup(entry, problem, file, source, entry.line or 0)


def _entry_setup(
    entry: finding.Entry, problem: Problem, file: str, source: str, first_line: int
) -> Setup:
    setup = _setup(entry, problem, file, [str(Path(file).resolve().parent)])
    setup["source"], setup["first_line"] = source, first_line
    setup["needs_self"] = not entry.owner and list(entry.parameters[:1]) == ["self"]
    return setup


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
