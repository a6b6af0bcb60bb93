"""Arguments from the total of mines: numbers need more mines, or more safe cells, than exist."""

from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from gridwise.core.cells import Cell
from gridwise.mines.coach.proofs.facts import NO_CELLS, Cells, Clue, Fact, Known, Rule, split

WAYS_KEPT = 100
"""Ways of choosing among the first clues that are kept while the next one is considered."""


class Total(NamedTuple):
    """How many of the unknown cells are mines, and how many are safe."""

    mines: int
    safe: int

    def given(self, safe: Collection[Cell], mines: Collection[Cell]) -> "Total":
        return Total(self.mines - len(mines), self.safe - len(safe))


def claim(clue: Clue, counted: Cells, counts_mines: bool) -> int:
    """How many mines, or safe cells, the clue needs beyond the cells that are counted already."""
    need = clue.need if counts_mines else len(clue.cells) - clue.need
    return need - len(clue.cells & counted)


def overrun(clues: Sequence[Clue], total: Total, known: Known) -> Fact | None:
    """A contradiction of the total, from as few of the known cells as will do."""
    found = []
    for counts_mines in True, False:
        chosen = _too_many(clues, total, known, counts_mines)
        if chosen is None:
            continue
        premises = known
        for cell in sorted(known, key=lambda cell: -known[cell].effort):
            fewer = {other: fact for other, fact in premises.items() if other != cell}
            if (others := _too_many(clues, total, fewer, counts_mines)) is not None:
                premises, chosen = fewer, others
        found.append(Fact(Rule.TOTAL, chosen, premises=premises, counts_mines=counts_mines))
    return min(found, key=lambda fact: fact.effort, default=None)


def _too_many(
    clues: Sequence[Clue], total: Total, known: Known, counts_mines: bool
) -> tuple[Clue, ...] | None:
    """Clues that together claim more than there is, if any do."""
    safe, mines = split(known)
    total = total.given(safe, mines)
    supply = total.mines if counts_mines else total.safe
    if supply < 0:
        return ()
    rest = [clue.given(safe, mines) for clue in clues]
    # Choices that leave the same cells to the later clues are equivalent: keep the best of them.
    ways: dict[Cells, tuple[int, int, tuple[Clue, ...]]] = {NO_CELLS: (0, 0, ())}
    for whole, clue, later in zip(clues, rest, _later_cells(rest), strict=True):
        before, ways = ways, {}
        for counted, way in before.items():
            options = [(counted, way)]
            if (more := claim(clue, counted, counts_mines)) > 0:
                options.append(
                    (counted | clue.cells, (way[0] + more, way[1] - 1, (*way[2], whole)))
                )
            for cells, option in options:
                if (key := cells & later) not in ways or option[:2] > ways[key][:2]:
                    ways[key] = option
        if len(ways) > WAYS_KEPT:
            ways = dict(nlargest(WAYS_KEPT, ways.items(), key=lambda item: item[1][:2]))
    claimed, _, chosen = ways[NO_CELLS]
    return chosen if claimed > supply else None


def _later_cells(clues: Sequence[Clue]) -> Iterator[Cells]:
    """For each clue, the cells up to and in it that a later clue has too."""
    last = {cell: index for index, clue in enumerate(clues) for cell in clue.cells}
    shared = NO_CELLS
    for index, clue in enumerate(clues):
        shared = frozenset(cell for cell in shared | clue.cells if last[cell] > index)
        yield shared
