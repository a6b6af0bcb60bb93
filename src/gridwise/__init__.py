"""Generate, play and solve grid puzzles: Minesweeper, word search and bomb placement."""

import lazy_loader

__version__ = "0.1.0"

# Each package lists its exports in __init__.pyi, and loads them on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
