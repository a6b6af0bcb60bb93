"""`trace`: the tracer as an iterator, in the caller's own process."""

import inspect
import linecache
import queue
import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from functools import partial
from types import FrameType
from typing import Any

from gridwise.core.checks import check_area
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LESSON_CELLS
from gridwise.explain.board import Board
from gridwise.explain.source import Source
from gridwise.explain.step import Step
from gridwise.explain.tracer import Tracer


class _Abandoned(BaseException):
    """Unwinds a solution whose steps nobody wants any more."""


def trace(function: Callable[..., object], /, **arguments: Any) -> Generator[Step, None, object]:
    """Run a solution in Python, and yield a `Step` for each line, as it is asked for.

    `function` may also be a method, or a class such as `Solution`. The first argument that is a
    grid, or an iterator of rows, is the board; the solution gets a copy. With no grid, the first
    two numbers are taken for its size. The last step holds the answer; what the solution raises
    is raised here. It runs in this process, in a thread of its own, with no limits.
    """
    if inspect.isclass(function):
        function = _method_of(function)
    inner = inspect.unwrap(getattr(function, "func", function))
    if not hasattr(inner, "__code__"):
        raise GridError(f"expected a function that is written in Python, not {quote(function)}")
    try:
        inspect.signature(function).bind(**arguments)
    except TypeError as error:
        raise GridError(f"the arguments do not fit {inner.__name__}: {error}") from None
    name, board = _board_in(arguments)
    is_streamed = isinstance(arguments.get(name), Iterator)
    if name:
        arguments[name] = board.stream() if is_streamed else board.argument()
    sources: dict[str, Source | None] = {}

    def source_of(frame: FrameType) -> Source | None:
        file = frame.f_code.co_filename
        # In a notebook, each cell is a file.
        if frame.f_globals is not inner.__globals__:
            return None
        if file not in sources:
            text = "".join(linecache.getlines(file, frame.f_globals))
            sources[file] = Source(text) if text or file == inner.__code__.co_filename else None
        return sources[file]

    return _steps(partial(function, **arguments), board, source_of, is_streamed)


def _steps(
    function: Callable[[], object],
    board: Board,
    source_of: Callable[[FrameType], Source | None],
    is_streamed: bool,
) -> Generator[Step, None, object]:
    """A trace function is called and cannot yield, so it hands each step over and waits."""
    made: queue.SimpleQueue[Step | BaseException] = queue.SimpleQueue()
    wanted: queue.SimpleQueue[bool] = queue.SimpleQueue()

    def hand_over(record: Callable[[], Step]) -> None:
        made.put(record())
        if not wanted.get():
            raise _Abandoned

    def run() -> None:
        tracer = Tracer(board, source_of, hand_over)
        try:
            answer = tracer.run(function, is_streamed=is_streamed)
            made.put(tracer.last_step(board.plain(answer)))
        except BaseException as error:
            made.put(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        while True:
            if isinstance(step := made.get(), BaseException):
                raise step
            yield step
            if step.done:
                return step.answer
            wanted.put(True)
    finally:
        wanted.put(False)


def _method_of(solution: type) -> Callable[..., object]:
    from gridwise.check.finding import choose, entries_of_object

    methods = {entry.name: (entry, method) for entry, method in entries_of_object(solution())}
    public = [name for name in methods if not name.startswith("_")]
    name = public[0] if len(public) == 1 else choose([e for e, _ in methods.values()], None)[0].name
    return methods[name][1]


def _board_in(arguments: Mapping[str, Any]) -> tuple[str, Board]:
    """With the name of the argument that it comes from, if any does."""
    for position, (name, value) in enumerate(arguments.items()):
        rows = value.tolist() if hasattr(value, "tolist") else value
        rows = list(rows) if isinstance(rows, Iterator) and position == 0 else rows
        # After the first argument, a list of strings is more likely to be words.
        kinds = (list, tuple, str) if position == 0 else (list, tuple)
        if isinstance(rows, list | tuple) and rows and all(isinstance(r, kinds) for r in rows):
            if len({len(row) for row in rows}) > 1 or not rows[0]:
                raise GridError(f"the rows of {name} must have cells, and all the same number")
            check_area(len(rows), len(rows[0]), MAX_LESSON_CELLS)
            return name, Board((len(rows), len(rows[0])), rows)
    height, width, *_ = (*(value for value in arguments.values() if type(value) is int), 0, 0)
    is_drawn = min(height, width) > 0 and height * width <= MAX_LESSON_CELLS
    return "", Board((height, width) if is_drawn else (0, 0), None)
