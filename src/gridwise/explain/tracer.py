"""Runs a solution a line at a time, by `sys.settrace`. It imports nothing heavy."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import FrameType, GeneratorType, ModuleType
from typing import Any, TypeAlias

from gridwise.core.cells import Cell, cell_name
from gridwise.core.text import counted
from gridwise.explain.board import Board
from gridwise.explain.limits import MAX_TRACED_CELLS
from gridwise.explain.numbering import Numbering
from gridwise.explain.source import Pair, Source, Statement
from gridwise.explain.step import Step, Structure
from gridwise.explain.structures import CellReader, cell_in, find_structure
from gridwise.explain.values import is_trie, short_text, trie_lines

Listener: TypeAlias = Callable[[Callable[[], Step]], None]
"""Hears of each step, and is given a function that records it. If it does not call that, the
step's writes go into the next one that is recorded."""

_LISTED_CALLS = 12
_OUTER_SCOPES = 3


@dataclass
class _Call:
    frame: FrameType
    source: Source
    arguments: Sequence[object]
    cell: Cell | None
    """What a recursive call is about."""
    statement: Statement | None = None
    """The one that is running."""
    is_told: bool = False
    """It has had its step already, when it made a call or raised."""
    is_raising: bool = False
    pairs: dict[Pair, None] = field(default_factory=dict)
    """Those that its statements have named, the latest last."""

    def __str__(self) -> str:
        return f"{self.frame.f_code.co_name}({', '.join(map(short_text, self.arguments))})"


class Tracer:
    def __init__(
        self,
        board: Board,
        source_of: Callable[[FrameType], Source | None],
        listener: Listener,
        *,
        comments_only: bool = False,
    ) -> None:
        """`source_of` gives None for code that is not the solution's. With `comments_only`, a line
        without a comment is no step, and what it does counts towards the next."""
        self._board, self._source_of, self._listener = board, source_of, listener
        self._comments_only = comments_only
        self._cells = CellReader(board)
        self._calls: list[_Call] = []
        self._call_cells: list[int] = []
        self._examined_before = 0
        self._is_streamed = False
        self._numbering = Numbering(())

    def run(self, function: Callable[[], object], *, is_streamed: bool = False) -> object:
        """Its answer. What it raises is passed on."""
        self._is_streamed, before = is_streamed, sys.gettrace()
        sys.settrace(self._on_call)
        try:
            answer = function()
            return list(answer) if isinstance(answer, GeneratorType) else answer
        finally:
            sys.settrace(before)

    def last_step(self, answer: object) -> Step:
        board = self._board
        return Step(
            board.step,
            effect=f"The answer is {short_text(answer)}.",
            reads=board.reads,
            writes=board.writes,
            examined=board.examined - self._examined_before,
            total_examined=board.examined,
            done=True,
            answer=answer,
        )

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        if (source := self._source_of(frame)) is None:
            return None
        code = frame.f_code
        # A comprehension or a lambda is part of its line.
        is_inline = code.co_name.startswith("<") and self._calls
        if is_inline or (self._comments_only and code.co_name not in source.narrated):
            return None
        if not self._calls:
            self._numbering = source.numbering(code.co_firstlineno)
        values = frame.f_locals
        given = {name: values.get(name) for name in code.co_varnames[: code.co_argcount]}
        for value in given.values():
            self._board.consider(value)
        cell = self._cell_of_call(given, source) if code.co_name in source.recursive else None
        simple = [value for value in given.values() if isinstance(value, int | str | tuple)]
        call = _Call(frame, source, simple, cell)
        is_resumed = code.co_flags & inspect.CO_GENERATOR and frame.f_lineno != code.co_firstlineno
        if self._calls and not (is_resumed and self._calls[-1].is_told):
            self._end_line(ending=lambda: f"{'Resumes' if is_resumed else 'Calls'} {call}.")
        self._calls.append(call)
        self._call_cells += cell or ()
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        call = self._calls[-1]
        if event == "line" and frame.f_lineno:
            statement = call.source.statement(frame.f_lineno)
            if statement is not call.statement or statement.repeats:
                if not call.is_raising:
                    self._end_line(next_line=frame.f_lineno)
                call.statement, call.is_told = statement, False
                for pair in reversed(statement.pairs):
                    call.pairs[pair] = call.pairs.pop(pair, None)
            call.is_raising = False
        elif event == "exception" and value[0] not in (StopIteration, GeneratorExit):
            if not call.is_told:
                self._end_line(ending=lambda: f"Raises {value[0].__name__}.")
            call.is_raising = True
        elif event == "return":
            if not call.is_raising:
                self._end_line(next_line=0, ending=lambda: _returned(frame, value))
            self._calls.pop()
            if call.cell:
                del self._call_cells[-2:]
        return self._on_event

    def _end_line(
        self, next_line: int | None = None, ending: Callable[[], str] | None = None
    ) -> None:
        """The running line has ended, or with no `next_line`, is being interrupted."""
        call, board = self._calls[-1], self._board
        if (statement := call.statement) is None:
            return
        if statement.changes:
            values = call.frame.f_locals
            for name in statement.changes:
                board.consider(_look_up(name, values, call.frame))
        board.catch_up()
        is_told, call.is_told = call.is_told, True
        decides = next_line is not None and bool(statement.body)
        if self._comments_only:
            is_step = bool(statement.comment) and (decides or not is_told)
        else:
            assigns = next_line is not None and statement.assigns
            touches = board.examined > self._examined_before
            is_step = bool(not is_told or decides or assigns or touches or ending or board.wrote)
        if is_step:
            self._listener(lambda: self._record(call, statement, next_line, ending))
            self._examined_before = board.examined
            board.begin_step()

    def _record(
        self, call: _Call, line: Statement, next_line: int | None, ending: Callable[[], str] | None
    ) -> Step:
        board, local = self._board, dict(_variables(call.frame.f_locals))
        writes, board.writes = board.writes, {}
        structures = self._structures(call)
        drawn = {each.name for each in structures}
        variables = {
            name: short_text(value)
            for name, value in local.items()
            if name not in drawn and not board.is_watched(value)
        }
        effects = []
        if next_line is not None and line.body:
            effects.append(_decision(line, next_line in line.body))
        if not line.comment:
            effects += _touches(board, writes, board.examined - self._examined_before)
        if next_line is not None and (not line.is_for or next_line in line.body):
            assigned = [f"{name} = {variables[name]}" for name in line.assigns if name in variables]
            effects.append(", ".join(assigned))
        if not line.comment:
            changed = (each for each in structures if each.name in line.changes)
            effects += [
                f"{each.name} holds {counted(each.size, 'cell')}."
                for each in changed
                if each.kind not in ("columns", "trie")
            ]
        if ending and not self._comments_only:
            effects.append(ending())
        return Step(
            board.step,
            line.line,
            line.comment,
            " ".join(filter(None, effects)) or ("" if line.comment else line.code[:100]),
            self._current_cell(call, local) or next(reversed([*board.reads, *writes]), None),
            board.reads,
            writes,
            board.examined - self._examined_before,
            board.examined,
            variables,
            structures,
            [str(each) for each in self._calls[-_LISTED_CALLS:]],
            len(self._calls),
        )

    def _structures(self, current: _Call) -> list[Structure]:
        board = self._board
        if self._is_streamed:  # the solution's own row numbers count from the top of its window
            held = board.rows_held()
            size = len(held) * board.shape[1]
            cols = range(board.shape[1] if size <= MAX_TRACED_CELLS else 0)
            cells = [(row, col) for row in held for col in cols]
            return [Structure("cells in memory", "set", size, [n for cell in cells for n in cell])]
        shared = current.frame.f_globals
        values = {name: shared[name] for name in current.frame.f_code.co_names if name in shared}
        for call in (*self._calls[:-1][:_OUTER_SCOPES], current):
            values |= call.frame.f_locals
        found, seen, tries = [], set(), {}
        values = dict(_variables(values))
        for name, value in values.items():
            if id(value) in seen or board.is_watched(value):
                continue
            seen.add(id(value))
            cells_held = self._numbering.with_cells(name, values, board.shape)
            if structure := find_structure(name, cells_held, self._cells, current.source):
                found.append(structure)
            elif is_trie(value):
                tries[name] = value
        if size := len(self._call_cells) // 2:
            cells_shown = self._call_cells[-2 * MAX_TRACED_CELLS :]
            found.append(Structure("calls", "call stack", size, cells_shown))
        if tries:
            name = min(tries, key=lambda name: "trie" not in name and "root" not in name)
            lines = trie_lines(tries[name], self._spelled())
            found.append(Structure(name, "trie", len(lines), (), lines))
        return found

    def _spelled(self) -> str:
        """What the cells of the call stack held at first."""
        board, cells = self._board, zip(self._call_cells[::2], self._call_cells[1::2], strict=True)
        return "".join(
            str(board.given[r][c]) for r, c in cells if board.given and board.holds(r, c)
        )

    def _current_cell(self, call: _Call, values: Mapping[str, object]) -> Cell | None:
        named = (cell_in((values.get(row), values.get(col))) for row, col in reversed(call.pairs))
        cells = () if self._is_streamed else (*named, call.cell)
        return next((cell for cell in cells if cell and self._board.holds(*cell)), None)

    def _cell_of_call(self, given: Mapping[str, object], source: Source) -> Cell | None:
        named = [(given[row], given[col]) for row, col in source.pairs(given)]
        whole = [value for value in given.values() if isinstance(value, tuple) and len(value) == 2]
        numbered = (self._numbering.cell(name, given, self._board.shape[1]) for name in given)
        numbers = tuple(value for value in given.values() if type(value) is int)
        return next(filter(None, map(cell_in, (*named, *whole, *numbered, numbers[:2]))), None)


def _variables(values: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """Those that hold data. `self` stands for its attributes."""
    for name, value in values.items():
        if name == "self":
            yield from _variables(
                {f"self.{k}": v for k, v in getattr(value, "__dict__", {}).items()}
            )
        elif not (callable(value) or isinstance(value, ModuleType | range) or _is_internal(name)):
            yield name, value


def _is_internal(name: str) -> bool:
    return name == "_" or name.startswith((".", "__"))


def _look_up(name: str, values: Mapping[str, object], frame: FrameType) -> object:
    if name.startswith("self."):
        return getattr(values.get("self"), "__dict__", {}).get(name.removeprefix("self."))
    return values[name] if name in values else frame.f_globals.get(name)


def _decision(statement: Statement, is_entered: bool) -> str:
    if statement.is_for:
        return "" if is_entered else "The loop is over."
    if "?" in statement.comment:
        return "Yes." if is_entered else "No."
    return "True." if is_entered else "False."


def _touches(board: Board, writes: Mapping[Cell, object], examined: int) -> Iterator[str]:
    if examined == 1 and board.reads:
        yield f"Reads {cell_name(board.reads[0])}."
    elif examined:
        yield f"Makes {examined:,} reads."
    if len(writes) == 1:
        [(cell, value)] = writes.items()
        yield f"Writes {short_text(value)} at {cell_name(cell)}."
    elif writes:
        yield f"Writes {len(writes):,} cells."


def _returned(frame: FrameType, value: object) -> str:
    if frame.f_code.co_flags & inspect.CO_GENERATOR and value is not None:
        return f"Yields {short_text(value)}."
    return "Returns." if value is None else f"Returns {short_text(value)}."
