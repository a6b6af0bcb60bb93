"""Bomb placement: the best bomb, the kill map and plans for several bombs."""

from typing import TYPE_CHECKING

from gridwise.bombs.single import Placement, best, kill_map
from gridwise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gridwise.bombs import steps
    from gridwise.bombs.formats import read_grid
    from gridwise.bombs.several import Clearing, Plan, plan, plan_all
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {"read_grid": "formats", "steps": "steps"}
        | dict.fromkeys(["Clearing", "Plan", "plan", "plan_all"], "several"),
    )

__all__ = [
    "Clearing",
    "Placement",
    "Plan",
    "best",
    "kill_map",
    "plan",
    "plan_all",
    "read_grid",
    "steps",
]
