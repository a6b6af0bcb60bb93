"""What the text of a solution tells the tracer: statements, comments and how names are used."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from gridwise.explain.numbering import Numbering
from gridwise.explain.step import Kind
from gridwise.explain.syntax import called_name, name_of

Pair: TypeAlias = tuple[str, str]
"""The names of two variables that hold a row and a column."""

_AXES = ("row", "col"), ("Row", "Col"), ("row", "column"), ("r", "c"), ("i", "j"), ("x", "y")
_NOT_A_PLACE = re.compile(r"d_?[rix](ow)?|(delta|dir|off|num|n_|max).*|.*rows", re.IGNORECASE)
_NOT_NARRATION = re.compile(r"#\s*(noqa|type:|pragma|fmt:|pylint)")
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef


class Statement(NamedTuple):
    """A simple statement, or the head of an `if`, a loop or the like."""

    line: int
    code: str = ""
    """Its first line."""
    comment: str = ""
    assigns: Sequence[str] = ()
    changes: Sequence[str] = ()
    """The variables that it assigns, or may change in place."""
    pairs: Sequence[Pair] = ()
    body: range = range(0)
    """Of an `if` or a loop: the lines that run if it is entered."""
    is_for: bool = False
    repeats: bool = False
    """It is a whole loop on one line."""


class Source:
    def __init__(self, text: str) -> None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(text)
            comments = _comments(text)
        except (SyntaxError, ValueError, tokenize.TokenError):  # it has changed since it was loaded
            tree, comments = ast.parse(""), {}
        nodes, self._lines = list(ast.walk(tree)), re.split(r"\r\n?|\n", text)
        self._indexes = {pair for node in nodes if (pair := _index_pair(node))}
        self._statements: dict[int, Statement] = {}
        for node in nodes:  # outer ones first, so that they keep a line that they share
            if isinstance(node, ast.stmt | ast.ExceptHandler):
                self._add(node, comments)
        functions = [node for node in nodes if isinstance(node, _FUNCTIONS)]
        self.recursive = {each.name for each in functions if each.name in _called(each)}
        self.narrated = {
            each.name
            for each in functions
            if any(each.lineno < line <= (each.end_lineno or 0) for line in comments)
        }
        """The functions that have a comment."""
        self._tops = tree.body
        self._numberings: dict[int, Numbering] = {}
        self.builds_lists = any(map(_adds_tuples, nodes))
        self.kinds: dict[str, Kind] = {}
        """What a variable is used as, judged by how items leave or join it."""
        self.offsets: dict[str, int] = {}
        """Where the row stands in its items, as in `steps, row, col = queue.popleft()`."""
        for node in nodes:
            self._note_use(node)

    def statement(self, line: int) -> Statement:
        return self._statements.get(line) or self._statements.setdefault(line, Statement(line))

    def numbering(self, line: int) -> Numbering:
        """For a run that begins at this line. The rest of the file may use its names otherwise."""
        if line not in self._numberings:
            self._numberings[line] = Numbering(_nodes_used(self._tops, line))
        return self._numberings[line]

    def pairs(self, names: Iterable[str]) -> list[Pair]:
        """Those that index a grid together somewhere, or are named like a row and a column."""
        listed = list(dict.fromkeys(names))
        return [
            (row, col)
            for row in listed
            for col in listed
            if (row, col) in self._indexes
            or (_are_axes(row, col) and (col, row) not in self._indexes)
        ]

    def _add(self, node: ast.stmt | ast.ExceptHandler, comments: dict[int, str]) -> None:
        inner = [child for child in ast.iter_child_nodes(node) if _holds_statements(child)]
        heads = [child for child in ast.iter_child_nodes(node) if child not in inner]
        parts = [part for head in heads for part in ast.walk(head)]
        ends = (getattr(part, "end_lineno", 0) for part in parts if inner)
        last = max([node.lineno, *ends]) if inner else node.end_lineno or node.lineno
        body, is_loop = range(0), isinstance(node, ast.For | ast.While)
        if isinstance(node, ast.If | ast.For | ast.While) and node.body[0].lineno > last:
            body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
        elif inner:
            on_line = (child for child in inner if getattr(child, "lineno", 0) == last)
            parts += [part for child in on_line for part in ast.walk(child)]
        lines = range(node.lineno, last + 1)
        named = [(name, part) for part in parts if (name := name_of(part))]
        own = {
            name_of(target)
            for part in parts
            if isinstance(part, ast.comprehension)
            for target in ast.walk(part.target)
        }
        stored = [name for name, part in named if _is_stored(part) and name not in own]
        changed = [name for part in parts if (name := _changed(part))]
        statement = Statement(
            node.lineno,
            self._lines[node.lineno - 1].strip(),
            " ".join(comments[line] for line in lines if line in comments),
            list(dict.fromkeys(stored)),
            list(dict.fromkeys(stored + changed)),
            self.pairs(name for name, _ in named if name not in own),
            body,
            isinstance(node, ast.For),
            is_loop and not body,
        )
        for line in lines:
            self._statements.setdefault(line, statement)

    def _note_use(self, node: ast.AST) -> None:
        if isinstance(node, ast.Call) and (use := _use(node)):
            name, kind = use
            if self.kinds.get(name, "set") == "set":
                self.kinds[name] = kind
        elif isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Tuple):
            names = [name_of(part) or "" for part in target.elts]
            use = _use(node.value) if isinstance(node.value, ast.Call) else None
            if use and (pairs := self.pairs(names)):
                self.offsets[use[0]] = names.index(pairs[0][0])


def _nodes_used(tops: Sequence[ast.stmt], line: int) -> list[ast.AST]:
    """Those of the definition around this line, and of each that it names, however indirectly."""
    unused = {top.name: top for top in tops if isinstance(top, (*_FUNCTIONS, ast.ClassDef))}
    used = [top for top in tops if line <= (top.end_lineno or 0)][:1]
    nodes: list[ast.AST] = []
    while used:
        nodes += (new := list(ast.walk(used.pop())))
        used += [unused.pop(name) for node in new if (name := name_of(node)) in unused]
    return nodes


def _comments(text: str) -> dict[int, str]:
    """By the line that each is about: its own, or if it stands alone, the next one with code."""
    comments: dict[int, str] = {}
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT and not _NOT_NARRATION.match(token.string):
            line, column = token.start
            words = f"{comments.pop(line, '')} {token.string.lstrip('# ')}".strip()
            comments[line if token.line[:column].strip() else line + 1] = words
    return comments


def _holds_statements(node: ast.AST) -> bool:
    return isinstance(node, ast.stmt | ast.ExceptHandler | ast.match_case)


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _changed(node: ast.AST) -> str | None:
    """The variable in `name[i][j] = ...` or `name[i].append(...)`."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func.value
    elif not (isinstance(node, ast.Subscript) and _is_stored(node)):
        return None
    while isinstance(node, ast.Subscript):
        node = node.value
    return name_of(node)


def _index_pair(node: ast.AST) -> Pair | None:
    match node:
        case ast.Subscript(ast.Subscript(_, ast.Name(row)), ast.Name(col)) if row != col:
            return row, col
    return None


def _are_axes(row: str, col: str) -> bool:
    is_alike = any(old in row and row.replace(old, new) == col for old, new in _AXES)
    return is_alike and not _NOT_A_PLACE.fullmatch(row)


def _called(function: ast.AST) -> Iterator[str]:
    return (called_name(node) for node in ast.walk(function) if isinstance(node, ast.Call))


def _adds_tuples(node: ast.AST) -> bool:
    match node:
        case ast.ListComp(ast.Tuple()) | ast.Call(ast.Attribute(_, "append"), [ast.Tuple()]):
            return True
    return False


def _use(call: ast.Call) -> tuple[str, Kind] | None:
    kind: Kind
    match call.func, call.args:
        case ast.Name("heappop") | ast.Attribute(_, "heappop"), [variable]:
            kind = "heap"
        case (ast.Attribute(variable, "popleft"), []) | (
            ast.Attribute(variable, "pop"),
            [ast.Constant(0)],
        ):
            kind = "queue"
        case ast.Attribute(variable, "pop"), [] | [ast.UnaryOp()]:
            kind = "stack"
        case ast.Attribute(variable, "add" | "update"), [_]:
            kind = "set"
        case _:
            return None
    if not (name := name_of(variable)):
        return None
    return name, "path" if kind == "stack" and "path" in name.lower() else kind
