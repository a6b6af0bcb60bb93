"""The built-in word list. data/english-LICENSE.txt has its credits."""

import zlib
from pathlib import Path


def english_words() -> list[str]:
    """About 77,000 English words from SCOWL, sorted, in a to z, with no slur or obscenity."""
    packed = Path(__file__).with_name("data").joinpath("english.txt.gz").read_bytes()
    return zlib.decompress(packed, wbits=31).decode("ascii").split()
