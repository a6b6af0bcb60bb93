"""What an interviewer would say of a solution that has passed."""

import random
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal, TypedDict, cast

from gridwise.check.child import CannotLoad, Function, Program
from gridwise.check.limits import MAX_SMALL_CASE_SECONDS, PLAIN_DEPTH
from gridwise.check.trials import Trials
from gridwise.problems import Problem, all_problems
from gridwise.problems.grids import cells_of
from gridwise.problems.inputs import Case, write_case

_STALL_SECONDS = 0.5
"""A solution that prunes takes a few milliseconds, and one that does not would take years."""
_LONGEST_INPUT = 200


@dataclass(frozen=True)
class Remark:
    kind: Literal["recursion", "input", "harder", "next"]
    text: str
    input: Case | None = None
    """One that shows it."""


class _Seen(TypedDict):
    """What probe.py saw of one call."""

    depth: int
    overflows: bool
    changed: bool


def remarks(problem: Problem, program: Program, seed: int) -> tuple[Remark, ...]:
    found: list[Remark] = []
    if isinstance(program, Function) and not problem.signature.is_streamed:
        probe = program.probe()
        try:
            if not program.sets_recursion_limit:
                found += _recursion(problem, probe)
            found += _changed_input(problem, probe)
        except CannotLoad:
            pass  # it has passed, so this says nothing of it
        finally:
            probe.stop()
    harder = [each for each in all_problems().values() if each.extends == problem.name]
    failed = {each: remark for each in harder if (remark := _fails(each, program, seed))}
    return (*found, *failed.values(), *_next(problem, next(iter(failed), None)))


def _watch(probe: Program, case: Case) -> _Seen:
    with closing(probe.run([case], MAX_SMALL_CASE_SECONDS)) as outcomes:
        outcome = next(outcomes)
    nothing = _Seen(depth=0, overflows=False, changed=False)
    return nothing if outcome.trouble else cast(_Seen, outcome.answer)


def _recursion(problem: Problem, probe: Program) -> Iterator[Remark]:
    boards = problem.open_boards()
    if boards and (largest := _watch(probe, boards[-1]))["overflows"]:
        first = boards[bisect_left(boards, True, key=lambda case: _watch(probe, case)["overflows"])]
        text = (
            f"The recursion goes about {round(largest['depth'], -2):,} calls deep on an open "
            f"{_size(problem, boards[-1])} board. Plain Python allows {PLAIN_DEPTH:,}, and would "
            f"stop at {_size(problem, first)}. A stack or queue of your own has no such limit."
        )
        yield Remark("recursion", text, first)


def _changed_input(problem: Problem, probe: Program) -> Iterator[Remark]:
    cases = [] if problem.in_place else problem.examples()
    if changed := next((case for case in cases if _watch(probe, case)["changed"]), None):
        text = "The input was changed, and its owner may still need it. Ask first, or restore it."
        yield Remark("input", text, changed)


def _fails(harder: Problem, program: Program, seed: int) -> Remark | None:
    cases = sorted(harder.large(random.Random(seed)), key=harder.cells)
    if not isinstance(program, Function):  # other languages have no empty character
        cases = [case for case in cases if not cells_of(harder.grid(case) or [[]], [""])]
    try:
        failure = Trials(harder, program).first_failure(cases, _STALL_SECONDS)
    except CannotLoad:
        return None
    if failure is None:
        return None
    written = write_case(harder.signature, failure.case)
    if len(written) > _LONGEST_INPUT:
        written = f"a {_size(harder, failure.case)} board, which --json prints"
    cause = failure.outcome.message.rstrip(".") or "The answer is wrong"
    text = f"It fails the harder {harder.name}. {cause}, on this input: {written}"
    return Remark("harder", text, failure.case)


def _next(problem: Problem, failed: Problem | None) -> Iterator[Remark]:
    """The follow-up that it fails, or else the first."""
    links = problem.text.follow_ups
    for link in sorted(links, key=lambda link: not failed or link.problem != failed.name)[:1]:
        place = f"gridwise problems {link.problem}" if link.problem else link.url
        yield Remark("next", f"Next: {link.text} See {place}" if place else f"Next: {link.text}")


def _size(problem: Problem, case: Case) -> str:
    return "{}x{}".format(*problem.shape(case))
