from .bombs import best as best
from .fields import write_zarr as write_zarr
from .words import find_lines as find_lines
from .words import find_path as find_path
from .words import solve_lines as solve_lines
