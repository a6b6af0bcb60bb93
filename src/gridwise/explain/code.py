"""Looks into a running method: its source, the line that it has reached, and its variables."""

import inspect
from collections.abc import Callable, Iterator
from functools import cache
from types import FrameType
from typing import Any, NamedTuple

from gridwise.core.errors import quote
from gridwise.core.steps import Steps, run_calls
from gridwise.explain.method import Memory, Method

_NARRATION = ("note", "holds", "name")


class State(NamedTuple):
    line: int | None = None
    """In the method's steps.py. None before the first step and after the last."""
    variables: tuple[tuple[str, str], ...] = ()
    """The names and values of the current function's numbers, letters and cells."""
    memory: Memory = Memory()


def state_of(method: Method, steps: Steps[Any]) -> State:
    """Of a method that has just yielded a step."""
    calls = list(_calls(steps))
    scopes = [call.f_locals for call in calls]
    shown = tuple(
        (name, quote(value, 20))
        for name, value in scopes[-1].items()
        if _is_simple(value) and name not in _NARRATION
    )
    variables = {name: value for scope in scopes for name, value in scope.items()}
    return State(calls[-1].f_lineno, shown, method.memory(variables))


def _is_simple(value: object) -> bool:
    return isinstance(value, int | str) or (isinstance(value, tuple) and len(value) == 2)


def _calls(steps: Any) -> Iterator[FrameType]:
    """Outermost first. Of a recursion, only the deepest call."""
    while steps is not None:
        if steps.gi_code is run_calls.__code__:
            steps = steps.gi_frame.f_locals["calls"][-1]
        yield steps.gi_frame
        steps = steps.gi_yieldfrom


def listing(method: Method) -> list[tuple[int | None, str]]:
    """The method's source lines with their numbers, and a blank line between functions."""
    return [line for function in method.functions for line in [(None, ""), *_source(function)]][1:]


@cache
def _source(function: Callable[..., object]) -> list[tuple[int | None, str]]:
    try:
        lines, first = inspect.getsourcelines(function)
    except OSError:
        return [(None, f"# The source of {function.__name__} is not installed.")]
    return list(enumerate(map(str.rstrip, lines), first))
