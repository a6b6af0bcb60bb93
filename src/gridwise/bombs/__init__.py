"""Bomb placement: the best bomb, the kill map and plans for several bombs."""

from gridwise.bombs.single import Placement, best, kill_map

__all__ = ["Placement", "best", "kill_map"]
