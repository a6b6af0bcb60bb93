"""Reads a learner's file without running it, and finds the solution and its problem."""

import ast
import importlib.util
import inspect
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from gridwise.core.errors import GridError, Message, Option
from gridwise.core.limits import MAX_SOLUTION_BYTES
from gridwise.formats.source import Document
from gridwise.formats.text import read_text
from gridwise.problems import Problem, all_problems
from gridwise.problems.signature import Signature

_PROBLEM = Option("problem", ...)
_VARIANTS = (
    r"v?\d+|[bd]fs|dp|memo|trie|unionfind|stack|queue|backtrack(?:ing)?|recursive|iterative"
    r"|brute(?:force)?|naive|fast|slow|optimi[sz]ed"
)
"""After the function's name, these tell another approach, and not a helper."""
_Definition: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | None


class Entry(NamedTuple):
    """A function or method that may be the solution."""

    name: str
    owner: str | None
    """Its class."""
    parameters: Sequence[str]
    line: int | None
    """Where the statement that defines it begins."""
    is_called: bool = False
    """Another function calls it."""
    replaces: int | None = None
    """The line of an earlier definition with the same name."""

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


def read_source(document: Document) -> tuple[str, ast.Module]:
    """As Python reads it; or else as an editor or a copy from a web page may have left it."""
    if len(document.data) > MAX_SOLUTION_BYTES:
        raise GridError(f"the file is past the limit of {MAX_SOLUTION_BYTES >> 20} MiB")
    with suppress(SyntaxError, ValueError, LookupError):
        source = importlib.util.decode_source(document.data)
        return source, parse(source, document.name)
    source = textwrap.dedent(read_text(document))
    return source, parse(source, document.name)


def parse(source: str, file: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source, file)
        except (RecursionError, MemoryError):
            raise GridError("the code is nested too deeply for Python") from None


def entries_of_file(tree: ast.Module) -> list[Entry]:
    entries = []
    for statement in tree.body:
        for owner, name, function in _functions(statement, None):
            entry = Entry(name, owner, _parameters(function), statement.lineno)
            entries.append((entry, function))
    uses = {
        (entry.name, getattr(node, "id", None) or getattr(node, "attr", None))
        for entry, function in entries
        if function and entry.parameters not in ([], ["self"])
        for node in ast.walk(function)
    }
    called = {used for user, used in uses if used != user}
    # A later definition replaces an earlier one.
    latest: dict[str, Entry] = {}
    for entry, _ in entries:
        replaces = latest[entry.title].line if entry.title in latest else None
        latest[entry.title] = entry._replace(is_called=entry.name in called, replaces=replaces)
    return list(latest.values())


def _functions(node: ast.AST, owner: str | None) -> Iterator[tuple[str | None, str, _Definition]]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        yield owner, node.name, node
    elif isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
        if isinstance(node.value, ast.Lambda):
            yield owner, target.id, node.value
        elif isinstance(node.value, ast.Name | ast.Attribute):  # another name for a function
            yield owner, target.id, None
    elif isinstance(node, ast.If | ast.Try) or (isinstance(node, ast.ClassDef) and not owner):
        is_script = isinstance(node, ast.If) and "__main__" in ast.dump(node.test)
        for child in () if is_script else node.body:
            yield from _functions(child, getattr(node, "name", owner))


def _parameters(function: _Definition) -> list[str]:
    if function is None:
        return []
    arguments = function.args
    return [each.arg for each in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)]


def entries_of_object(solution: object) -> list[tuple[Entry, Callable[..., object]]]:
    """The function itself, or the methods of a class or object, each with its function."""
    functions: dict[str, Callable[..., object]]
    if callable(solution) and not inspect.isclass(solution):
        functions = {getattr(solution, "__name__", ""): solution}
    else:
        functions = dict(inspect.getmembers(solution, inspect.isroutine))
    found = []
    for name, function in functions.items():
        parameters = []
        with suppress(ValueError, TypeError):
            parameters = list(inspect.signature(function).parameters)
        found.append((Entry(name, None, parameters, None), function))
    return found


def choose(
    entries: Sequence[Entry], problem: Problem | None, declare: Callable[[Signature], str] = str
) -> tuple[Entry, Problem]:
    """By the usual names, then by other names, and with a problem given, by elimination.

    `declare` writes a signature as the language's template does.
    """
    wanted = [problem] if problem else list(all_problems().values())
    usual = [(each.signature.function, each) for each in wanted]
    names = [(name, each) for each in wanted for name in each.other_names]
    borrowed = [(name, problem) for name in problem.borrowed_names] if problem else []
    for choices in usual, names, borrowed:
        found = [(e, each) for name, each in choices for e in entries if _key(e.name) == _key(name)]
        # A follow-up's solution may call a helper that has the first problem's name.
        found = [(entry, each) for entry, each in found if not entry.is_called] or found
        if len(problems := dict.fromkeys(each.name for _, each in found)) > 1:
            many = f"this solves several problems ({', '.join(problems)}): choose one with "
            raise GridError(Message(many, _PROBLEM))
        if found:
            return min(found, key=lambda pair: pair[0].owner != "Solution")
    if problem is None:
        advice = "rename yours (gridwise check --help lists the names), or give "
        raise GridError(Message(f"no function is named as a problem's: {advice}", _PROBLEM))
    count = len(problem.signature.parameters)
    fitting = [e for e in entries if len(set(e.parameters) - {"self", "cls"}) >= count]
    fitting = [entry for entry in fitting if not entry.is_called and entry.name[:1] != "_"]
    exact = [e for e in fitting if len(set(e.parameters) - {"self", "cls"}) == count]
    if len(left := exact or fitting or entries) != 1:
        fault = "cannot tell which function is the solution" if left else "there is no function"
        raise GridError(f"{fault}: the problem asks for {declare(problem.signature)}")
    return left[0], problem


def approaches(entries: Sequence[Entry], chosen: Entry) -> list[Entry]:
    """It and its rivals, in the file's order: `Solution2`'s method, or a function `exist_bfs`."""
    name = _key(chosen.name)
    count = len(set(chosen.parameters) - {"self", "cls"})

    def is_rival(entry: Entry) -> bool:
        fits = len(set(entry.parameters) - {"self", "cls"}) == count
        if _key(entry.name) == name:
            return fits and (not entry.is_called or _is_solution(entry.owner))
        is_variant = re.fullmatch(f"{name}(?:{_VARIANTS})", _key(entry.name))
        return fits and bool(is_variant) and not entry.is_called

    return [entry for entry in entries if entry == chosen or is_rival(entry)]


def _is_solution(owner: str | None) -> bool:
    return "solution" in (owner or "").lower()


def _key(name: str) -> str:
    return name.replace("_", "").lower()
