"""Grids larger than memory, a tile at a time, on this machine's cores or on a Dask cluster."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
