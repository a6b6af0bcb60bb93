"""Steps as JSON, on their way from the child process."""

from collections.abc import Sequence
from operator import ne

from gridwise.core.types import JsonObject
from gridwise.explain.step import Step, Structure
from gridwise.explain.structures import shared_length


class StepCodec:
    """One for each end. A structure is sent without the cells that it began with the last time."""

    def __init__(self) -> None:
        self._last: dict[str, Sequence[int]] = {}

    def encode(self, step: Step) -> JsonObject:
        structures = []
        for name, kind, size, coordinates, texts in step.structures:
            kept = shared_length(self._last.get(name, ()), coordinates, ne)
            structures.append([name, kind, size, kept, coordinates[kept:], texts])
            self._last[name] = coordinates
        writes = [[*cell, value] for cell, value in step.writes.items()]
        return vars(step) | {"writes": writes, "structures": structures}

    def decode(self, data: JsonObject) -> Step:
        structures = []
        for name, kind, size, kept, added, texts in data["structures"]:
            self._last[name] = [*self._last.get(name, ())[:kept], *added]
            structures.append(Structure(name, kind, size, self._last[name], texts))
        typed: JsonObject = {
            "cell": data["cell"] and tuple(data["cell"]),
            "reads": [(row, col) for row, col in data["reads"]],
            "writes": {(row, col): value for row, col, value in data["writes"]},
            "structures": structures,
        }
        return Step(**data | typed)
