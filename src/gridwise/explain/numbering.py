"""Finds the variables that hold a cell as one number, row * width + col, by the code's text."""

import ast
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from gridwise.core.cells import Cell
from gridwise.explain.limits import MAX_TRACED_CELLS
from gridwise.explain.syntax import called_name, name_of

_ADDS = ("add", "append", "appendleft", "discard", "remove", "get", "setdefault")
_TAKES = ("pop", "popleft", "heappop")
_WRAPPERS = ("deque", "set", "list", "frozenset")


class _Place(NamedTuple):
    """Where a number may be: in a variable, among its indexes, or in its items."""

    name: str
    where: Literal["value", "index", "item"] = "value"
    part: int | None = None
    """Of an item that is a tuple."""


_End: TypeAlias = _Place | ast.AST
"""Of a link: a place, or an expression."""


class Numbering:
    """A number is a cell if the code builds it or takes it apart as one, or if it goes to or comes
    from a place that holds such numbers."""

    def __init__(self, nodes: Sequence[ast.AST]) -> None:
        self._widths: dict[_End, ast.expr] = {}
        self._fillers: dict[str, object] = {}
        self._functions = {each.name: each for each in nodes if isinstance(each, ast.FunctionDef)}
        # In `total * 10 + digit`, nothing is a row.
        rows = {name_of(node.slice) for node in nodes if isinstance(node, ast.Subscript)}
        links = []
        for node in nodes:
            match node:
                case ast.BinOp(ast.BinOp(row, ast.Mult(), width), ast.Add()) if not isinstance(
                    width, ast.Constant
                ) or name_of(row) in rows - {None}:
                    self._widths[node] = row if name_of(width) in rows - {None} else width
                case ast.Call(ast.Name("divmod"), [number, width]):
                    self._widths[_place(number)] = width
                case ast.Assign([target], ast.BinOp(ast.List([item]), ast.Mult())):
                    self._fillers[name_of(target) or ""] = _constant(item)
            links += [(_place(one), _place(other)) for one, other in self._links(node)]
        while self._widths and (new := self._reached(links)):
            self._widths |= new

    def cell(self, name: str, values: Mapping[str, object], cols: int) -> Cell | None:
        """The one in this variable, if it holds one."""
        width, number = self._width(_Place(name), values, cols), values.get(name)
        return divmod(number, width) if width and type(number) is int else None

    def with_cells(self, name: str, values: Mapping[str, object], shape: tuple[int, int]) -> object:
        """The variable's value, with a (row, col) for each number that is a cell."""
        value, (rows, cols) = values[name], shape
        if not self._widths or not isinstance(value, list | deque | set | dict | bytearray):
            return value
        if len(value) > MAX_TRACED_CELLS:
            return value
        if width := self._width(_Place(name, "index"), values, cols):
            if isinstance(value, list | bytearray) and len(value) == rows * width:
                filler = self._fillers.get(name, 0 if isinstance(value, bytearray) else None)
                value = {number: item for number, item in enumerate(value) if item != filler}
            if isinstance(value, dict) and all(type(key) is int for key in value):
                return {divmod(key, width): item for key, item in value.items()}
        for part in (None, 0, 1, 2) if isinstance(value, list | deque | set) else ():
            if width := self._width(_Place(name, "item", part), values, cols):
                numbers = [_part(item, part) for item in value]
                if cells := [divmod(each, width) for each in numbers if type(each) is int]:
                    kind = next(each for each in (set, deque, list) if isinstance(value, each))
                    return kind(cells) if len(cells) == len(value) else value
        return values[name]

    def _width(self, place: _Place, values: Mapping[str, object], cols: int) -> int:
        """0 if the place holds no cells. One that is no plain name, as a `len`, is the board's."""
        if (node := self._widths.get(place)) is None:
            return 0
        width = _constant(node) or values.get(name_of(node) or "", cols)
        return width if type(width) is int and width >= cols else 0

    def _reached(self, links: Sequence[tuple[_End, _End]]) -> dict[_End, ast.expr]:
        pairs = (pair for link in links for pair in (link, link[::-1]))
        known = self._widths
        return {to: known[start] for start, to in pairs if start in known and to not in known}

    def _links(self, node: ast.AST) -> Iterator[tuple[_End, _End]]:
        """Two places, of which both hold cells if one does."""
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                yield from _assigned(target, value)
            case ast.For(target, items) | ast.comprehension(target, items):
                yield from _held(items, target)
            case ast.Compare(item, [ast.In() | ast.NotIn()], [items]):
                yield from _held(items, item)
            case ast.Subscript(table, index) if name := name_of(table):
                yield _Place(name, "index"), index
            case ast.Call(ast.Attribute(items, method), [item, *_]) if method in _ADDS:
                yield from _held(items, item)
            case ast.Call(_, [items, item]) if called_name(node) == "heappush":
                yield from _held(items, item)
            case ast.Call(_, arguments) if function := self._functions.get(called_name(node)):
                names = [each.arg for each in function.args.args if each.arg != "self"]
                yield from zip(map(_Place, names), arguments, strict=False)
                returns = (each for each in ast.walk(function) if isinstance(each, ast.Return))
                yield from ((node, each.value) for each in returns if each.value)


def _assigned(target: ast.expr, value: ast.expr) -> Iterator[tuple[_End, ast.AST]]:
    match value:
        case ast.Tuple(parts) if isinstance(target, ast.Tuple):
            for pair in zip(target.elts, parts, strict=False):
                yield from _assigned(*pair)
        case ast.List(items) | ast.Set(items):
            for item in items:
                yield from _held(target, item)
        case ast.ListComp(item) | ast.SetComp(item):
            yield from _held(target, item)
        case ast.Call(_, [inner]) if called_name(value) in _WRAPPERS:
            yield from _assigned(target, inner)
        case ast.Call(_, [items]) if called_name(value) == "heappop":
            yield from _held(items, target)
        case ast.Call(ast.Attribute(items, method)) if method in _TAKES:
            yield from _held(items, target)
        case _:
            yield target, value


def _held(items: ast.expr, item: ast.expr) -> Iterator[tuple[_Place, ast.AST]]:
    if name := name_of(items):
        parts = enumerate(item.elts) if isinstance(item, ast.Tuple) else [(None, item)]
        yield from ((_Place(name, "item", index), part) for index, part in parts)


def _place(node: _End) -> _End:
    """A variable is the same place wherever it is named."""
    return _Place(name) if isinstance(node, ast.AST) and (name := name_of(node)) else node


def _constant(node: ast.expr) -> object:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return None


def _part(item: object, part: int | None) -> object:
    if part is None:
        return item
    return item[part] if isinstance(item, tuple) and part < len(item) else None
