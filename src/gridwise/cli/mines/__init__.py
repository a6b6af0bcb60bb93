"""Minesweeper: make boards, play them and work out the odds."""
