"""Reads grids and word lists as people save them. It knows no game.

A result rests only on what the file shows or the user said. Where two readings differ, a GridError
names the option that settles it. docs/internals/readers.md describes the steps.
"""
