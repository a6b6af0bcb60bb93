"""Minesweeper: fields, games, and a solver that sees only what a player sees."""

from gridwise.mines.field import FLAG, HIDDEN, MINE, PRESETS, Field
from gridwise.mines.game import Game, Move, State
from gridwise.mines.lay import generate

__all__ = ["FLAG", "HIDDEN", "MINE", "PRESETS", "Field", "Game", "Move", "State", "generate"]
