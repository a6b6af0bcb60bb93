"""A tracer for any Python solution, and lessons that replay and narrate what it records."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
