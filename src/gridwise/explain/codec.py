"""Steps as JSON, on their way from the child process."""

from array import array
from collections.abc import Sequence
from operator import ne

from gridwise.core.types import JsonObject
from gridwise.explain.step import Step, Structure
from gridwise.explain.structures import shared_length

_NEAR_THE_END = 16


class StepCodec:
    """One for each end. A structure is sent without the cells that it began with the last time."""

    def __init__(self) -> None:
        self._encoded: dict[str, Sequence[int]] = {}
        self._decoded: dict[str, array[int]] = {}

    def encode(self, step: Step) -> JsonObject:
        structures = []
        for name, kind, size, coordinates, texts in step.structures:
            kept = _kept(self._encoded.get(name, []), coordinates)
            structures.append([name, kind, size, kept, coordinates[kept:], texts])
            self._encoded[name] = coordinates
        writes = [[*cell, value] for cell, value in step.writes.items()]
        return vars(step) | {"writes": writes, "structures": structures}

    def decode(self, data: JsonObject) -> Step:
        structures = []
        for name, kind, size, kept, added, texts in data["structures"]:
            # An array is copied, and read by NumPy, without a look at each number.
            coordinates = self._decoded.get(name, array("q"))[:kept] + array("q", added)
            self._decoded[name] = coordinates
            structures.append(Structure(name, kind, size, coordinates, texts))
        typed: JsonObject = {
            "cell": data["cell"] and tuple(data["cell"]),
            "reads": [(row, col) for row, col in data["reads"]],
            "writes": {(row, col): value for row, col, value in data["writes"]},
            "structures": structures,
        }
        return Step(**data | typed)


def _kept(before: Sequence[int], after: Sequence[int]) -> int:
    """Most structures change only near their end, and slices compare far quicker than items."""
    start = max(min(len(before), len(after)) - _NEAR_THE_END, 0)
    if before is not after and before[:start] != after[:start]:
        start = 0
    return start + shared_length(before[start:], after[start:], ne)
