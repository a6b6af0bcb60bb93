"""The built-in word list. data/english-LICENSE.txt has its credits."""

import zlib
from pathlib import Path


def english_words() -> list[str]:
    """Return the built-in word list: about 77,000 English words from SCOWL, sorted.

    They are in the letters a to z, and hold no names, abbreviations, slurs or obscenities.
    """
    packed = Path(__file__).with_name("data").joinpath("english.txt.gz").read_bytes()
    return zlib.decompress(packed, wbits=31).decode("ascii").split()
