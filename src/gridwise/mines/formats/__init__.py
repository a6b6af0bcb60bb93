"""The formats in which players exchange boards, read and written."""

from gridwise.mines.formats.board import Board as Board
