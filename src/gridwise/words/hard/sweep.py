"""Decides whether a narrow set of cells holds a path of some length, by dynamic programming.

The cells are taken in an order that keeps few of them on the frontier between those that are done
and those to come. All that a choice of edges among the done cells means for the rest is how its
pieces end on that frontier. So of all the choices that end alike, the one with most edges is kept.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.arrays import Array

Graph: TypeAlias = Mapping[int, Sequence[int]]
"""Each cell's neighbours."""

# A state has a slot for each cell of the frontier. It holds the slot at the other end of the
# cell's piece, which is its own if the cell has no edge yet, or else one of the next two.
SLOTS = 14
FULL = 14  # the cell has both its edges
ENDED = 15  # the other end has left the frontier, so it is an end of the whole path
NO_EDGES = np.arange(SLOTS, dtype=np.uint8)
PLACES = 16 ** np.arange(SLOTS, dtype=np.int64)

ORDERS = 12
"""The narrowest of this many orders is taken."""
MAX_STATES = 4_000_000
"""Summed over the edges."""


class Step(NamedTuple):
    edge: tuple[int, int]
    slots: tuple[int, int]
    leaving: list[int]
    """The slots of the cells that have no later edge."""
    cells_left: int


class Origins(NamedTuple):
    """For each state after a step, the state before it, and whether it took the step's edge."""

    parents: Array
    took_edge: Array


def long_path(graph: Graph, length: int, clock: Clock) -> list[int] | None:
    """A path of `length` cells, 2 or more, in a connected graph; an empty list if it has none.

    None if the graph is too wide to tell.
    """
    starts = sorted(graph)[:: len(graph) // ORDERS + 1]
    cost, order = min(_narrow_order(graph, start, clock) for start in starts)
    steps = list(_steps(graph, order))
    if cost > 4 * MAX_STATES or any(max(step.slots) >= SLOTS for step in steps):
        return None
    states, edges = np.array([NO_EDGES]), np.zeros(1, np.int32)
    history: list[Origins] = []
    room = MAX_STATES
    for step in steps:
        room -= len(states)
        if room < 0:
            return None
        clock.spend(50 * len(states) + 20_000)
        sources, joined, closed = _join(states, *step.slots)
        winners = sources[(_count_ends(joined) + 2 * closed == 2) & (edges[sources] + 2 >= length)]
        if winners.size:
            taken = [step.edge, *_edges_of(int(winners[0]), steps, history)]
            return _follow(taken)[:length]
        parents = np.concatenate([np.arange(len(states)), sources[~closed]])
        took_edge = np.arange(len(parents)) >= len(states)
        states, edges = np.concatenate([states, joined[~closed]]), edges[parents] + took_edge
        viable = edges + step.cells_left >= length
        for slot in step.leaving:
            viable &= _leave(states, slot)
        kept = _best_of_each(states, edges, viable)
        history.append(Origins(parents[kept], took_edge[kept]))
        states, edges = states[kept], edges[kept]
    return []


def _narrow_order(graph: Graph, start: int, clock: Clock) -> tuple[int, list[int]]:
    """A guess at the number of states, and the order: each cell widens the frontier least."""
    waiting = {cell: len(graph[cell]) for cell in graph}  # its neighbours that are not done
    done: dict[int, None] = {}
    options, width, cost = {start: None}, 0, 0

    def widening(cell: int) -> tuple[int, int]:
        freed = sum(other in done and waiting[other] == 1 for other in graph[cell])
        return (waiting[cell] > 0) - freed, waiting[cell]

    while options:
        clock.spend(300 * len(options))
        cell = min(reversed(options), key=widening)
        width += widening(cell)[0]
        cost += 3**width
        done[cell] = options.pop(cell)
        for other in graph[cell]:
            waiting[other] -= 1
            if other not in done:
                options[other] = None
    return cost, list(done)


def _steps(graph: Graph, order: list[int]) -> Iterator[Step]:
    waiting = {cell: len(graph[cell]) for cell in graph}
    slot_of: dict[int, int] = {}
    cells_left = len(graph)
    for cell in order:
        earlier = [other for other in graph[cell] if other in slot_of]
        slot_of[cell] = min(set(range(len(slot_of) + 1)) - set(slot_of.values()))
        for other in sorted(earlier, key=waiting.__getitem__):
            slots = slot_of[other], slot_of[cell]
            waiting[other] -= 1
            waiting[cell] -= 1
            leaving = [slot_of.pop(end) for end in (other, cell) if not waiting[end]]
            cells_left -= len(leaving)
            yield Step((other, cell), slots, leaving, cells_left)


def _join(states: Array, one: int, other: int) -> tuple[Array, Array, Array]:
    """The states that can take an edge, what they become, and whether it closes a whole path."""
    makes_loop = states[:, one] == other
    sources = np.flatnonzero((states[:, one] != FULL) & (states[:, other] != FULL) & ~makes_loop)
    joined = states[sources]
    first, second = joined[:, one].copy(), joined[:, other].copy()
    joined[:, [one, other]] = FULL
    _set_slots(joined, first, second)
    _set_slots(joined, second, first)
    return sources, joined, (first == ENDED) & (second == ENDED)


def _leave(states: Array, slot: int) -> Array:
    """Take a cell off the frontier, and return which states can still grow into one path."""
    far_ends = states[:, slot].copy()
    _set_slots(states, far_ends, np.full_like(far_ends, ENDED))
    states[:, slot] = slot
    viable: Array = (far_ends != ENDED) & ((states == ENDED).sum(axis=1) <= 2)
    return viable


def _set_slots(states: Array, slots: Array, values: Array) -> None:
    rows = np.flatnonzero(slots < SLOTS)
    states[rows, slots[rows]] = values[rows]


def _count_ends(states: Array) -> Array:
    is_end = (states != NO_EDGES) & (states != FULL)
    ends: Array = is_end.sum(axis=1) + (states == ENDED).sum(axis=1)
    return ends


def _best_of_each(states: Array, edges: Array, viable: Array) -> Array:
    best_first = np.flatnonzero(viable)[np.argsort(-edges[viable], kind="stable")]
    _, firsts = np.unique(states[best_first] @ PLACES, return_index=True)
    return best_first[firsts]


def _edges_of(state: int, steps: list[Step], history: list[Origins]) -> Iterator[tuple[int, int]]:
    for number in reversed(range(len(history))):
        if history[number].took_edge[state]:
            yield steps[number].edge
        state = history[number].parents[state]


def _follow(edges: list[tuple[int, int]]) -> list[int]:
    """The cells of a path in order, from its edges in any order."""
    beside: dict[int, list[int]] = {}
    for one, other in edges:
        beside.setdefault(one, []).append(other)
        beside.setdefault(other, []).append(one)
    path = [next(cell for cell in beside if len(beside[cell]) == 1)]
    while beside[path[-1]]:
        path.append(beside[path[-1]].pop())
        beside[path[-1]].remove(path[-2])
    return path
