"""Puzzles as a web page to play on."""
