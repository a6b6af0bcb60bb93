"""A problem's input as the editor holds it: a text for each argument, and some settings."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from gridwise.core.checks import check_area, check_cell, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LESSON_CELLS
from gridwise.core.text import composed, letters
from gridwise.core.types import JsonObject
from gridwise.picture.browser import brushes
from gridwise.problems import Problem, find_problem
from gridwise.problems.inputs import Case, read_value, typed_value
from gridwise.problems.signature import Parameter, Type
from gridwise.web.errors import RequestError, errors_about

Input: TypeAlias = str | Mapping[str, Any] | None
"""The editor's fields, the arguments by name, or a text as `--input` takes it. None is the
example of the problem's lesson."""

_NUMBER_BRUSHES = "012345"
_MOST_BRUSHES = 26


class Given(NamedTuple):
    case: Case
    diagonal: bool = False
    seed: int = 0


def case_in(problem: Problem, input: Input) -> Case:
    return given_in(problem, input).case


def given_in(problem: Problem, input: Input) -> Given:
    """Each error is about the field that causes it."""
    if input is None:
        input = _first_example(problem)
    if isinstance(input, str):
        with errors_about(None):
            input = problem.read(input)
    case = _pasted_case(problem, input) or {
        each.name: _argument(problem, each, input) for each in problem.signature.parameters
    }
    settings = {name: input.get(name) for name in problem.settings}
    if settings.get("ignore_case"):
        case = _in_one_case(problem, case)
    with errors_about("seed"):
        seed = typed_value(Parameter("seed", Type.INT), settings.get("seed") or 0)
        seed = check_int(seed, "the seed")
    return Given(_checked(problem, case), bool(settings.get("diagonal")), seed)


def describe_editor(problem: str) -> JsonObject:
    """The fields of a problem's editor, and the inputs that it offers."""
    with errors_about("problem"):
        known = find_problem(problem)
    first, parameters = _first_example(known), known.signature.parameters
    examples = [("A larger example", first)] if known.text.topics else []
    for number, example in enumerate(known.text.examples, 1):
        examples.append((f"Example {number}", _fields(known, Given(known.read(example.input)))))
    counts = Counter(chain.from_iterable(first.get("grid", ())))
    return {
        "fields": [
            {"name": _field_name(known, each), "label": each.name, "type": each.type.name.lower()}
            for each in parameters
        ],
        "settings": list(known.settings),
        "points": _points(known),
        "is_square": known.is_square,
        "has_symbols": bool(known.symbols),
        "blank": max(counts, key=lambda symbol: counts[symbol], default=""),
        "examples": examples,
        "topics": [topic.name for topic in known.text.topics],
    }


def read_input(problem: str, input: Input) -> JsonObject:
    """What the editor shows. A grid that is right can be painted while another field is wrong."""
    with errors_about("problem"):
        known = find_problem(problem)
    try:
        given = given_in(known, input)
    except RequestError as error:
        grid = known.signature.grid
        if error.field == "grid" or not grid or not isinstance(input, Mapping):
            raise
        case = _with_right_grid(known, {grid.name: _argument(known, grid, input)})
        return _painter(known, case) | {"refusal": error.to_dict()["error"]}
    is_pasted = isinstance(input, Mapping) and bool(_pasted_case(known, input))
    return _painter(known, given.case) | {"fields": _fields(known, given), "is_pasted": is_pasted}


def _painter(problem: Problem, case: Case) -> JsonObject:
    rows = [list(map(str, row)) for row in problem.grid(case) or ()]
    palette = dict(_palette(problem, case))
    looks = {symbol: problem.look(symbol) for symbol in set(palette).union(*rows)}
    return {"rows": rows, "palette": list(palette.items()), "brushes": brushes(looks)}


def _field_name(problem: Problem, parameter: Parameter) -> str:
    """Only the first grid is painted, and called "grid"."""
    is_further_grid = parameter.type.is_grid and parameter is not problem.signature.grid
    return parameter.name if is_further_grid else parameter.keyword


def _first_example(problem: Problem) -> JsonObject:
    topic = next(iter(problem.text.topics), None)
    case = problem.read((topic or problem.text.examples[0]).input)
    return _fields(problem, Given(case, seed=(topic and topic.seed) or 0))


def _fields(problem: Problem, given: Given) -> JsonObject:
    """The grid is rows of texts, and each other argument is one text."""
    fields: JsonObject = {}
    for parameter in problem.signature.parameters:
        value = given.case[parameter.name]
        if parameter is problem.signature.grid:
            fields["grid"] = [list(map(str, row)) for row in value]
        elif parameter.type.is_grid:
            fields[parameter.name] = repr(value)
        else:
            items = value if isinstance(value, list) else [value]
            comma = "," if parameter.type is Type.CELL else ", "
            fields[parameter.keyword] = comma.join(map(str, items))
    settings: JsonObject = {"diagonal": given.diagonal, "seed": str(given.seed)}
    if "ignore_case" in problem.settings:
        settings["ignore_case"] = _in_one_case(problem, given.case) == given.case
    return fields | {name: settings[name] for name in problem.settings}


def _pasted_case(problem: Problem, fields: Mapping[str, Any]) -> Case | None:
    """A whole example, pasted where only the grid belongs."""
    text = fields.get("grid")
    if isinstance(text, str) and re.search(r"[=:]", text):
        with suppress(GridError):
            return problem.read(text)
    return None


def _argument(problem: Problem, parameter: Parameter, fields: Mapping[str, Any]) -> object:
    field = _field_name(problem, parameter)
    value = fields.get(parameter.name, fields.get(field))
    with errors_about(field):
        if value is None or (isinstance(value, str) and not value.strip()):
            raise GridError(f"fill in {quote(parameter.name)}")
        if not isinstance(value, str):
            return typed_value(parameter, value)
        return read_value(parameter, composed(value.strip()), hole=None if problem.symbols else ".")


def _in_one_case(problem: Problem, case: Case) -> Case:
    """That of the grid, so that a solution for small letters still gets them."""
    cells = "".join(map(str, chain.from_iterable(problem.grid(case) or ())))
    change = str.lower if cells == cells.lower() else str.upper

    def changed(value: object) -> object:
        if isinstance(value, list):
            return list(map(changed, value))
        if not isinstance(value, str):
            return value
        # The capital of ß is two letters, which no cell would match.
        return "".join(change(each) if len(change(each)) == 1 else each for each in value)

    return {name: changed(value) for name, value in case.items()}


def _with_right_grid(problem: Problem, case: Case) -> Case:
    with errors_about("grid"):
        return Problem.checked(problem, case)


def _checked(problem: Problem, case: Case) -> Case:
    parameters = problem.signature.parameters
    case = _with_right_grid(problem, case)
    values = {each.keyword: case[each.name] for each in parameters}
    for point in _points(problem):
        cell = [values[name] for name in point["fields"]]
        row_fits = len(cell) == 2 and 0 <= cell[0] < problem.shape(case)[0]
        with errors_about(point["fields"][-1 if row_fits else 0]):
            check_cell(cell if len(cell) == 2 else cell[0], problem.shape(case), "the cell")
    with errors_about(_field_name(problem, parameters[-1])):
        case = problem.checked(case)
    if problem.signature.returns.is_grid:
        with errors_about(parameters[0].keyword):
            check_area(*problem.shape(case), MAX_LESSON_CELLS)
    return case


def _points(problem: Problem) -> list[JsonObject]:
    """The cells among the arguments. Each is one field, or two: its row and its column."""
    if not problem.signature.grid:
        return []
    cells = [each for each in problem.signature.parameters if each.type is Type.CELL]
    named = {each.name: [each.keyword] for each in cells} | dict(problem.points)
    return [{"label": label, "fields": list(fields)} for label, fields in named.items()]


def _palette(problem: Problem, case: Case) -> Iterator[tuple[str, str]]:
    """The symbols to paint with, each with its meaning."""
    grid = problem.signature.grid
    if grid is None:
        return
    if problem.symbols:
        meanings = {symbol: known.meaning for symbol, known in problem.symbols.items()}
        named = {symbol: meaning for symbol, meaning in meanings.items() if meaning}
        yield from (named if len(named) > 1 else meanings).items()
        return
    used = set(map(str, chain.from_iterable(case[grid.name])))
    if grid.type is Type.INT_GRID:
        used.update(_NUMBER_BRUSHES)
    for each in problem.signature.parameters:
        if each.type in (Type.STRING, Type.STRINGS):
            used.update(letters("".join(case.get(each.name, ""))))
    yield from ((symbol, "") for symbol in sorted(used - {""})[:_MOST_BRUSHES])
    if any("" in row for example in problem.examples() for row in example[grid.name]):
        yield "", "hole"
