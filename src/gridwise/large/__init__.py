"""Grids larger than memory, and long runs, on Dask."""
