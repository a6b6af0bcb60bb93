"""In the child process: turns a learner's file, or a pickled function, into something to call."""

import __future__

import ast
import builtins
import os
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Literal, NotRequired, TypeAlias, TypedDict

# What practice sites import for a solution: all names of these modules, and then the modules.
# Of two that have a name, the later wins.
_MODULES = (
    "typing", "string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math",
    "random", "statistics", "itertools", "functools", "operator", "io", "sys", "json",
)  # fmt: skip
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_PRINTS = {"print", "pprint", "pp"}
_HARMLESS = {"str", "repr", "format", "join", "len", "map", "list", "sorted", "range", "enumerate"}

Prints: TypeAlias = Literal["kept", "dropped", "skipped"]
"""What becomes of the solution's prints. Skipped ones are not even evaluated, in a Python file."""


class Setup(TypedDict):
    """What to load and how to call it. It has a source or a pickle."""

    source: NotRequired[str]
    pickle: NotRequired[str]
    file: str
    path: list[str]
    """Where its imports are looked for."""
    owner: str | None
    """The class of a method."""
    function: str | None
    """None if the pickle is the function itself."""
    line: int | None
    first_line: NotRequired[int]
    """Of the file's first approach, below which the learner's own tests may stand."""
    needs_self: bool
    """It is a method that was copied out of its class."""
    keywords: dict[str, bool]
    in_place: bool
    is_streamed: bool
    """The first argument is an iterator of rows."""
    prints: Prints


def load(setup: Setup) -> tuple[Callable[..., object], list[str]]:
    """The solution as a function of a case's arguments, and notes on what was left out."""
    sys.path[:0] = setup["path"]
    failed: dict[str, BaseException] = {}
    notes: list[str] = []
    if "pickle" in setup:
        import pickle

        holder = pickle.loads(bytes.fromhex(setup["pickle"]))
    else:
        holder = _run_file(setup, failed, notes)
        holder = getattr(holder, setup["owner"]) if setup["owner"] else holder
    name, keywords = setup["function"], setup["keywords"]
    first = [None] if setup["needs_self"] else []

    def call(*arguments: object) -> object:
        try:
            # A new object for each case, as on practice sites.
            solution = holder() if isinstance(holder, type) else holder
            return (getattr(solution, name) if name else solution)(*first, *arguments, **keywords)
        except (NameError, AttributeError) as error:
            raise failed.get(error.name or "", error) from None

    return call, notes


def _run_file(setup: Setup, failed: dict[str, BaseException], notes: list[str]) -> ModuleType:
    """Run it a statement at a time, so that the learner's own tests can be left out."""
    file = setup["file"]
    module = sys.modules["solution"] = ModuleType("solution")
    vars(module).update(_ready_names(), __file__=os.path.abspath(file))  # noqa: PTH100
    sys.argv[:] = [file]
    tree = ast.parse(setup["source"], file)
    statements = (_WithoutPrints().visit(tree) if setup["prints"] == "skipped" else tree).body
    callers = _callers(statements, setup["function"] or "")
    reads_input = False
    for statement in statements:
        is_test = statement.lineno > setup.get("first_line", 0)
        if is_test and not isinstance(statement, _DEFINITIONS) and _called(statement) & callers:
            continue
        # Annotations are not evaluated, so they may name anything.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([statement], []), file, "exec", flags)
        try:
            exec(code, vars(module))
        except BaseException as error:
            reads_input = reads_input or isinstance(error, EOFError) or _uses_stdin(statement)
            # A confined solution cannot import gridwise, which its own tests may do.
            is_spare = is_test or reads_input or imports_gridwise(statement)
            if not is_spare or statement.lineno == setup["line"]:
                raise
            # It matters only if the solution turns out to need a name that this would have set.
            failed |= dict.fromkeys(_bound(statement), error)
            if not notes and not isinstance(error, NameError | SystemExit):
                notes.append(
                    f"Line {statement.lineno} raised {type(error).__name__}, and was skipped."
                )
    return module


def imports_gridwise(code: ast.AST) -> bool:
    """By a statement, or by a call such as `import_module` with its name."""
    for node in ast.walk(code):
        match node:
            case ast.Import(names=aliases):
                modules = [alias.name for alias in aliases]
            case ast.ImportFrom(module=str(name)):
                modules = [name]
            case ast.Call(func, [ast.Constant(str(name)), *_]) if "import" in ast.unparse(func):
                modules = [name]
            case _:
                continue
        if any(module.partition(".")[0] == "gridwise" for module in modules):
            return True
    return False


class _WithoutPrints(ast.NodeTransformer):
    """Drops the statements that only print: formatting a board at each step is not slowness."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        called = _called(node)
        to_file = any(getattr(part, "arg", "") == "file" for part in ast.walk(node))
        only_prints = called & _PRINTS and called <= _PRINTS | _HARMLESS and not to_file
        return ast.copy_location(ast.Pass(), node) if only_prints else node

    def visit_For(self, node: ast.For) -> ast.stmt:
        prints = _called(node) & _PRINTS
        self.generic_visit(node)
        is_empty = all(isinstance(part, ast.Pass) for part in (*node.body, *node.orelse))
        only_prints = prints and is_empty and _called(node) <= _HARMLESS
        return ast.copy_location(ast.Pass(), node) if only_prints else node


def _ready_names() -> dict[str, object]:
    names: dict[str, object] = {}
    for module in map(import_module, _MODULES):
        public = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
        names |= {name: getattr(module, name) for name in public if not hasattr(builtins, name)}
    return names | {name: import_module(name) for name in _MODULES}


def _callers(statements: list[ast.stmt], function: str) -> set[str]:
    """The solution's name, and those of the functions that lead to it, such as `main`."""
    calls = {each.name: _called(each) for each in statements if isinstance(each, ast.FunctionDef)}
    callers = {function}
    while more := {name for name, called in calls.items() if called & callers} - callers:
        callers |= more
    return callers


def _called(statement: ast.stmt) -> set[str]:
    calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return {getattr(called, "id", None) or getattr(called, "attr", "") for called in calls}


def _uses_stdin(statement: ast.stmt) -> bool:
    return any(getattr(node, "attr", "") in ("stdin", "argv") for node in ast.walk(statement))


def _bound(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, _DEFINITIONS):
            yield node.name
