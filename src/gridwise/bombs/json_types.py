"""What each result's `to_dict` returns. The web API's schema is made from these types."""

from typing import NotRequired

from typing_extensions import TypedDict

from gridwise.core.types import JsonCell


class PlacementJson(TypedDict):
    """One bomb. `cell` is null if no cell is empty."""

    kills: int
    cell: JsonCell | None
    killed: list[JsonCell] | None


class PlanJson(TypedDict):
    """Several bombs. Only a plan to kill every enemy lists the `unreachable` ones."""

    cells: list[JsonCell]
    kills: int
    bound: int
    optimal: bool
    gap: float
    killed: list[JsonCell]
    unreachable: NotRequired[list[JsonCell]]
