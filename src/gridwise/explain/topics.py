"""The topics that the problems offer, and the one call that makes a lesson on any of them."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import replace

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_area, check_int, check_pair
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import Grid, cell_rows
from gridwise.core.limits import MAX_LESSON_CELLS, MAX_LESSON_LETTERS
from gridwise.core.seeds import choose_seed
from gridwise.explain.lessons import approaches_lesson, case_of, checked_methods
from gridwise.explain.method import Lesson
from gridwise.problems import Problem, all_problems
from gridwise.problems.inputs import Case
from gridwise.problems.signature import Parameter, Type
from gridwise.problems.text import Topic
from gridwise.words.folding import Folding
from gridwise.words.grid import check_letters, check_word
from gridwise.words.trie.index import check_strings


def all_topics() -> dict[str, tuple[Problem, Topic]]:
    """By name, in teaching order."""
    problems = all_problems().values()
    return {topic.name: (problem, topic) for problem in problems for topic in problem.text.topics}


TOPICS: Mapping[str, str] = {name: topic.about for name, (_, topic) in all_topics().items()}
"""Each lesson, and what it shows."""


def make_lesson(
    topic: str,
    grid: Grid | None = None,
    *,
    click: Cell | None = None,
    word: str | None = None,
    words: Iterable[str] | None = None,
    diagonal: bool = False,
    ignore_case: bool = False,
    rows: int | None = None,
    cols: int | None = None,
    count: int | None = None,
    seed: int | None = None,
    input: str | Mapping[str, object] | None = None,
    methods: Sequence[str] | None = None,
) -> Lesson:
    """A lesson on one of `TOPICS`, on a problem's number, or on one method such as "bfs".

    Without a grid or a size, it is on an example. Your own grid needs its `click`, `word` or
    `words` too; `rows`, `cols` and `count` of mines go together. `input` gives all the arguments
    of the problem's function instead, by name or as text such as "image=01/11 sr=0 sc=1 color=2".
    `methods` names one or two of the problem's approaches, in place of the topic's own.
    """
    given: dict[str, object] = {"grid": grid, "click": click, "word": word, "words": words}
    given |= {"diagonal": diagonal or None, "ignore_case": ignore_case or None}
    given |= {"rows": rows, "cols": cols, "count": count, "seed": seed}
    given = {name: value for name, value in given.items() if value is not None}
    problem, found = find_topic(topic)
    for keyword in given:
        check_option(problem, keyword, Option(keyword))
    case = _case(problem, found, given, input)
    if ignore_case:
        case = problem.checked(_folded(problem, case))
    if seed is None and input is None and "rows" not in given:
        seed = found.seed
    seed = choose_seed(seed) if problem.draws else 0
    names = found.methods if methods is None else checked_methods(problem, methods)
    return approaches_lesson(problem, names, case, diagonal=diagonal, seed=seed)


def find_topic(name: str | int) -> tuple[Problem, Topic]:
    """By its own name, its problem's name or number, or the name of one of its methods."""
    topics, others = all_topics(), {}
    for problem, topic in reversed(topics.values()):
        others[problem.name] = problem, topic
        if problem.text.number:
            others[str(problem.text.number)] = problem, topic
        for approach in problem.text.approaches:
            alone = problem, replace(topic, methods=[approach.name])
            others |= dict.fromkeys(approach.topics, alone)
    if found := isinstance(name, str | int) and (others | topics).get(str(name).lower()):
        return found
    raise GridError(f"unknown topic {quote(name)}: expected one of {', '.join(topics)}")


def keywords_of(problem: Problem) -> list[str]:
    """Those of `make_lesson` that apply to it."""
    return [*(parameter.keyword for parameter in problem.signature.parameters), *problem.settings]


def check_option(problem: Problem | None, keyword: str, called: str | Option) -> None:
    """Refuse an option of `make_lesson` that the topic would ignore."""
    if problem is None or keyword not in keywords_of(problem):
        takers = [name for name, (each, _) in all_topics().items() if keyword in keywords_of(each)]
        listed = " or ".join(filter(None, [", ".join(takers[:-1]), takers[-1]]))
        raise GridError(Message(called, f" belongs to the topic {listed}"))


def _case(
    problem: Problem,
    topic: Topic,
    given: Mapping[str, object],
    input: str | Mapping[str, object] | None,
) -> Case:
    parameters = problem.signature.parameters
    own = {
        each.name: _checked(each, given[each.keyword])
        for each in parameters
        if each.keyword in given
    }
    if input is not None:
        if own:
            extra = Option(next(each.keyword for each in parameters if each.name in own))
            raise GridError(Message("give either ", Option("input"), " or ", extra, ", not both"))
        return case_of(problem, input)
    if given.keys() & {"grid", "rows", "cols", "count"}:
        for parameter in (each for each in parameters if each.name not in own):
            if parameter.type is Type.INT and not parameter.alias:
                names = ", ".join(each.name for each in parameters)
                raise GridError(Message("give ", Option("input"), f" with all of {names}"))
            owned = "grid" if "grid" in given else "size"
            raise GridError(
                Message(f"a {owned} of your own needs ", Option(parameter.keyword), " too")
            )
    return case_of(problem, problem.read(topic.input) | own)


def _checked(parameter: Parameter, value: object) -> object:
    """A caller's value, as lists and plain values."""
    if parameter.type.is_grid:
        return _checked_rows(value, parameter.type)
    if parameter.type is Type.CELL:
        return check_pair(value, parameter.keyword)
    if parameter.type is Type.STRING:
        return check_word(value)
    if parameter.type is Type.STRINGS:
        if not (listed := check_strings(value, "word", MAX_LESSON_LETTERS)):
            raise GridError("the list of words is empty")
        return list(map(check_word, listed))
    return check_int(value, parameter.keyword)


def _checked_rows(grid: object, kind: Type) -> object:
    if isinstance(grid, Sequence | np.ndarray) and len(grid) and isinstance(grid[0], Sized):
        check_area(len(grid), len(grid[0]), MAX_LESSON_CELLS)
    if kind is Type.INT_GRID:
        return grid.tolist() if isinstance(grid, np.ndarray) else grid
    rows = cell_rows(grid)
    if not rows or not rows[0]:
        raise GridError("the grid has no cells, so there is nothing to explain")
    return rows


def _folded(problem: Problem, case: Case) -> Case:
    """With every letter in one case."""
    (name, rows), *others = case.items()
    folding = Folding().suited_to(check_letters(rows))

    def capitals(text: str) -> str:
        """Narration reads better in them. A letter that would not fold back stays as it is."""
        return "".join(c.upper() if c.upper().casefold() == c else c for c in folding.text(text))

    tiles = {tile: capitals(tile) for tile in set().union(*rows)}
    folded: Case = {name: [[tiles[tile] for tile in row] for row in rows]}
    for other, value in others:
        folded[other] = capitals(value) if isinstance(value, str) else list(map(capitals, value))
    return folded
