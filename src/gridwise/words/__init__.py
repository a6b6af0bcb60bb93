"""Word search: one word along a path, every word of a list, and words in straight lines."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
