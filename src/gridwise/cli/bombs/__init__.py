"""Bomb placement: the best bomb, or the best several."""
