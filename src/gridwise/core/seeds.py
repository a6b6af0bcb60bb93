"""Seeds: what a user gives, and the 64 bits that start the generator in rng.pxd."""

import os
from typing import Any

from gridwise.core.checks import check_int


def choose_seed(seed: Any) -> int:
    """The user's seed, checked, or a fresh one that is short enough to retype and exact in JSON."""
    if seed is None:
        return int.from_bytes(os.urandom(6))
    return check_int(seed, "seed")


def seed_bits(seed: int) -> int:
    """A checked seed of any size as 64 bits. Boards are pinned to this: it must never change."""
    if seed < 2**64:
        return seed
    import hashlib

    digits = seed.to_bytes((seed.bit_length() + 7) // 8)
    return int.from_bytes(hashlib.sha256(digits).digest()[:8])
