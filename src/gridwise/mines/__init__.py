"""Minesweeper: fields, games, and a solver that sees only what a player sees."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
