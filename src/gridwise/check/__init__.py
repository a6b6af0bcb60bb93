"""Tests a learner's own solution of a classic problem, and says why it fails."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
