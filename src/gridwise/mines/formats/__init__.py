"""The formats in which players exchange boards, read and written."""

from gridwise.mines.formats.board import Board
from gridwise.mines.formats.reading import read_board
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.formats.writing import write_board

__all__ = ["Board", "game_id", "read_board", "write_board"]
