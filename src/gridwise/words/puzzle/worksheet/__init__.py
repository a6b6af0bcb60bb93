"""Puzzles as worksheets to print: PDF, PNG and SVG."""
