"""The tracer, on solutions in many styles."""

import copy
import heapq
import json
import sys
import threading
from collections import deque
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError
from gridwise.explain import trace
from gridwise.explain.codec import StepCodec
from gridwise.problems import all_problems

MAP = [["1", "1", "0"], ["0", "1", "0"]]
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def largest(steps, kind):
    found = [each for step in steps for each in step.structures if each.kind == kind]
    return max(found, key=lambda each: each.size)


def writes(steps):
    return [write for step in steps for write in step.writes.items()]


def nested(grid):
    def sink(i, j):
        if 0 <= i < len(grid) and 0 <= j < len(grid[0]) and grid[i][j] == "1":
            grid[i][j] = "0"  # Sink it.
            for a, b in SIDES:
                sink(i + a, j + b)

    # Start in the corner,
    # and see what happens.
    sink(0, 0)
    return grid


def test_nested_functions_and_recursion():
    grid = copy.deepcopy(MAP)
    steps = [*trace(nested, grid=grid)]
    assert grid == MAP
    assert [step.number for step in steps] == [*range(1, len(steps) + 1)]
    assert writes(steps) == [((0, 0), "0"), ((0, 1), "0"), ((1, 1), "0")]
    assert steps[1].note == "Start in the corner, and see what happens."
    third = [step for step in steps if step.writes][2]
    assert (third.note, third.cell, third.line) == (
        "Sink it.",
        (1, 1),
        nested.__code__.co_firstlineno + 3,
    )
    assert third.calls == ["nested()", "sink(0, 0)", "sink(0, 1)", "sink(1, 1)"]
    assert third.pending == [(0, 0), (0, 1), (1, 1)]
    assert third.variables == {"i": "1", "j": "1"}
    assert [each.kind for each in third.structures] == ["call stack"]
    assert (steps[-1].done, steps[-1].answer) == (True, [["0"] * 3] * 2)
    assert all(step.to_dict() == json.loads(json.dumps(step.to_dict())) for step in steps)


class Solution:
    def numIslands(self, grid):
        self.seen = [[False] * len(grid[0]) for _ in grid]
        self.todo = deque([(0, 0, 0)])
        while self.todo:
            steps, y, x = self.todo.popleft()
            if y < 2 and x < 3 and grid[y][x] == "1" and not self.seen[y][x]:
                self.seen[y][x] = True
                self.todo += [(steps + 1, y + 1, x), (steps + 1, y, x + 1)]


@pytest.mark.parametrize("solution", [Solution, Solution().numIslands])
def test_a_class_with_its_state_in_attributes(solution):
    steps = [*trace(solution, grid=MAP)]
    assert largest(steps, "set").cells == [(0, 0), (0, 1), (1, 1)]
    assert (largest(steps, "queue").name, largest(steps, "queue").cells) == (
        "self.todo",
        [(0, 2), (2, 1), (1, 2)],
    )
    assert [step.cell for step in steps if step.reads][:3] == [(0, 0), (1, 0), (0, 1)]
    assert not writes(steps)


def appended(grid):
    made = []
    for row in grid:
        line = list(row)
        made.append(line)
    return made


@pytest.mark.parametrize(
    "copied",
    [
        copy.deepcopy,
        appended,
        lambda grid: [row[:] for row in grid],
        lambda grid: [row.copy() for row in grid],
        lambda grid: list(map(list, grid)),
        lambda grid: [[cell for cell in row] for row in grid],  # noqa: C416
    ],
)
def test_a_copy_of_the_board_is_the_board(copied):
    def solve(grid):
        mine = copied(grid)
        mine[1][2] = mine[0][0]
        return mine, grid[1][2]

    steps = [*trace(solve, grid=MAP)]
    [step] = [step for step in steps if step.writes]
    assert (step.reads, step.writes, step.total_examined) == ([(0, 0)], {(1, 2): "1"}, 7)
    assert steps[-1].answer[1] == "0"


def test_rows_that_are_shared_or_replaced_behave_as_without_the_tracer():
    def solve(m, n):
        board = [["0"] * n] * m
        board[0][1] = "M"
        row = board[1] = ["a", "b"]
        row[0] = "c"
        return board

    steps = [*trace(solve, m=2, n=2)]
    assert steps[-1].answer == solve(2, 2)
    assert [step.writes for step in steps[1:4]] == [
        {(0, 1): "M", (1, 1): "M"},
        {(1, 0): "a", (1, 1): "b"},
        {(1, 0): "c"},
    ]


def test_a_cached_call_reads_nothing():
    def solve(grid):
        @cache
        def ones(r, c):
            return 0 if c < 0 else ones(r, c - 1) + int(grid[r][c])

        return ones(0, 2) + ones(0, 2) + ones(0, 1)

    steps = [*trace(solve, grid=MAP)]
    assert (steps[-1].answer, steps[-1].total_examined) == (6, 3)
    assert largest(steps, "call stack").cells == [(0, 2), (0, 1), (0, 0), (0, -1)]
    assert [*trace(cache(lambda n: n + 1), n=1)][-1].answer == 2


@pytest.mark.slow
def test_a_comprehension_is_one_step_with_all_its_reads():
    def solve(grid):
        land = {
            (r, c)
            for r, row in enumerate(grid)
            for c, cell in enumerate(row)
            if cell == "1" and len(land_names := [cell])  # noqa: F841
        }
        return sum(row.count("1") for row in grid) - len(land)

    first, second, last = trace(solve, grid=MAP)
    assert (first.examined, second.examined, last.answer) == (6, 6, 0)
    assert sorted(first.structures[0].cells) == [(0, 0), (0, 1), (1, 1)]


def test_heaps_tables_stacks_and_generators():
    def near(r, c):
        yield r, c + 1
        yield r + 1, c

    def solve(grid):
        moves = [(0, 1), (1, 0)]
        cost, heap, stack = [[-1] * 3 for _ in moves], [(0, 0, 0)], []
        while heap:
            d, r, c = heapq.heappop(heap)
            if r < 2 and c < 3 and cost[r][c] < 0:
                cost[r][c] = d
                stack.append([r, c])
                for cell in near(r, c):
                    heapq.heappush(heap, (d + 1, *cell))
        stack.pop()

    steps = [*trace(solve, grid=[[0] * 3] * 2)]
    assert largest(steps, "table").texts == ["0", "1", "2", "1", "2", "3"]
    assert largest(steps, "stack").size == 6
    assert [(0, 1), (1, 0)] in [
        s.cells for step in steps for s in step.structures if s.kind == "heap"
    ]
    assert "moves" not in {each.name for step in steps for each in step.structures}
    assert "Yields (0, 1)." in [step.note for step in steps]


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 1), st.integers(0, 2)), max_size=12))
def test_collections_are_true_at_every_step_also_through_the_codec(moves):
    truth = []

    def solve(grid):
        stack, seen = [], set()
        for pops, *cell in moves:
            if pops and stack:
                seen.discard(stack.pop())
            else:
                seen.add(stack.append(tuple(cell)) or tuple(cell))
            truth.append({"stack": stack.copy(), "seen": sorted(seen)})  # Compare.

    encoder, decoder, found = StepCodec(), StepCodec(), []
    for step in trace(solve, grid=MAP):
        step = decoder.decode(json.loads(json.dumps(encoder.encode(step))))
        if step.comment:
            cells = {each.name: each.cells for each in step.structures}
            found.append({"stack": cells["stack"], "seen": sorted(cells["seen"])})
    assert found == truth


def test_an_error_is_a_step_and_is_then_raised():
    steps = []
    with pytest.raises(IndexError):
        steps.extend(trace(lambda grid: grid[0][-1] + grid[0][3], grid=MAP))
    assert [step.note for step in steps] == ["Reads 0,2. Raises IndexError."]


def test_every_step_has_a_note():
    def solve(grid):
        seen = set()
        try:
            cell = grid[5]
        except IndexError:
            cell = 0, 1
        seen.add(cell)

    assert [step.note for step in trace(solve, grid=MAP)] == [
        "seen holds 0 cells.",
        "try:",
        "Raises IndexError.",
        "except IndexError:",
        "cell = (0, 1)",
        "seen holds 1 cell. Returns.",
        "The answer is None.",
    ]


def test_an_endless_solution_runs_only_as_far_as_it_is_asked():
    def endless(grid):
        while True:
            grid[0][0] += 1

    before, tracing = set(threading.enumerate()), sys.gettrace()
    steps = trace(endless, grid=[[0]])
    assert writes(islice(steps, 6))[-1] == ((0, 0), 3)
    [thread] = set(threading.enumerate()) - before
    steps.close()
    thread.join(30)
    assert (thread.is_alive(), sys.gettrace()) == (False, tracing)


class Counting(list):
    reads = 0

    def __getitem__(self, index):
        Counting.reads += 1
        return super().__getitem__(index)


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from("01"), min_size=3, max_size=3), min_size=1, max_size=3))
def test_the_count_of_reads_and_the_answer_are_those_of_a_plain_run(grid):
    Counting.reads = 0
    answer = nested([Counting(row) for row in grid])
    steps = [*trace(nested, grid=grid)]
    assert steps[-1].answer == answer
    assert sum(step.examined for step in steps) == steps[-1].total_examined == Counting.reads


def test_code_with_no_source_file_and_rows_from_an_iterator():
    problem, names = all_problems()["word-stream"], {}
    exec(problem.text.approaches[1].code, names)
    steps = [*trace(names["exist_stream"], rows=iter(["AB", "CD"]), word="BD")]
    assert (steps[-1].answer, steps[-1].total_examined > 2) == (True, True)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (len, {}, "written in Python"),
        (nested, {"board": MAP}, "do not fit"),
        (nested, {"grid": ["a", ""]}, "same number"),
    ],
)
def test_bad_input(function, arguments, cause):
    with pytest.raises(GridError, match=cause):
        trace(function, **arguments)


def numbered_queue(grid):
    cols = len(grid[0])
    queue, seen, total = deque([0]), {0}, 0
    sizes = []
    while queue:
        number = queue.popleft()
        row, col = divmod(number, cols)
        total = total * 10 + 1
        sizes.append(len(queue))
        for r, c in (row + 1, col), (row, col + 1):
            if r < len(grid) and c < cols and grid[r][c] == "1" and r * cols + c not in seen:
                seen.add(r * cols + c)
                queue.append(r * cols + c)


def numbered_heap(grid):
    def key(r, c):
        return r * 1000 + c

    heap, seen = [(5, key(0, 0))], {}
    while heap:
        cost, at = heapq.heappop(heap)
        seen[at] = True
        for r, c in (at // 1000 + 1, at % 1000), (at // 1000, at % 1000 + 1):
            if r < 2 and c < 3 and grid[r][c] == "1":
                heapq.heappush(heap, (cost + 1, key(r, c)))


def numbered_calls(grid):
    width = len(grid[0])
    seen = [False] * (len(grid) * width)

    def visit(at):
        seen[at] = True
        row, col = at // width, at % width
        for r, c in (row + 1, col), (row, col + 1):
            if r < len(grid) and c < width and grid[r][c] == "1":
                visit(width * r + c)

    visit(0)


@pytest.mark.parametrize(
    ("solution", "kind"),
    [(numbered_queue, "queue"), (numbered_heap, "heap"), (numbered_calls, "call stack")],
)
def test_cells_that_are_stored_as_one_number(solution, kind):
    steps = [*trace(solution, grid=MAP)]
    land = [(0, 0), (0, 1), (1, 1)]
    found = [each for step in steps for each in step.structures]
    assert sorted(largest(steps, "set").cells) == land
    assert sorted({cell for each in found if each.kind == kind for cell in each.cells}) == land
    assert {each.kind for each in found} - {"columns"} == {"set", kind}
