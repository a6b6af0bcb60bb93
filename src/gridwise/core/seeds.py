"""Seeds: what a user gives, and the 64 bits that start the generator in rng.pxd."""

import os
import struct

from gridwise.core.checks import check_int

# Fresh seeds are fetched many at a time, since a system call costs as much as a small board.
_BATCH = 256
_fresh: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_fresh.clear)


def choose_seed(seed: object) -> int:
    """The user's seed, checked, or a fresh one that is short enough to retype and exact in JSON."""
    if seed is not None:
        return check_int(seed, "seed")
    while True:
        try:
            return _fresh.pop() >> 16
        except IndexError:
            _fresh.extend(struct.unpack(f"{_BATCH}Q", os.urandom(8 * _BATCH)))


def seed_bits(seed: int) -> int:
    """A checked seed of any size as 64 bits. Boards are pinned to this: it must never change."""
    if seed < 2**64:
        return seed
    import hashlib

    digits = seed.to_bytes((seed.bit_length() + 7) // 8)
    return int.from_bytes(hashlib.sha256(digits).digest()[:8])
