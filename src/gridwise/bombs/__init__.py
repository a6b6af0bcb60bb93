"""Bomb placement: the best bomb, the kill map and plans for several bombs."""
