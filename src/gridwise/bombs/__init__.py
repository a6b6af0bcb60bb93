"""Bomb placement: the best bomb, the kill map and plans for several bombs."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
