"""Minesweeper: fields, games, and a solver that sees only what a player sees."""

from gridwise.mines.field import FLAG, HIDDEN, MINE, Field

__all__ = ["FLAG", "HIDDEN", "MINE", "Field"]
