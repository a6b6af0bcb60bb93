"""Derives the built-in word list and its licence notice from Debian's scowl package.

Run `python scripts/derive_english.py` after `apt install scowl`. The same release of SCOWL
always gives the same words.
"""

import fnmatch
import gzip
import re
import unicodedata
from pathlib import Path

LISTS = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).resolve().parents[1] / "src/gridwise/words/data"
OFFENSIVE = Path(__file__).with_name("offensive_words.txt")
SIZE = 60

NOTICE = f"""\
english.txt.gz is derived from SCOWL (Spell Checker Oriented Word Lists) by Kevin Atkinson, as
Debian packages it. It is a modified version: it holds the English and American word lists up to
size {SIZE}, without names, abbreviations, possessives, accents, lone letters but "a", slurs and
obscenities.
Debian's copyright file for SCOWL follows, unchanged.

"""


def offensive() -> re.Pattern[str]:
    patterns = re.sub("#.*", "", OFFENSIVE.read_text(encoding="utf-8")).split()
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def derive() -> list[str]:
    words = set()
    for spelling in "english", "american":
        # Names, capitalised words, abbreviations and contractions are in files of their own.
        for path in LISTS.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= SIZE:
                text = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
                words.update(re.sub("[\u0300-\u036f]", "", text).split())
    barred = offensive()
    return sorted(
        word for word in words if re.fullmatch("a|[a-z]{2,}", word) and not barred.match(word)
    )


if __name__ == "__main__":
    words = derive()
    if not words:
        raise SystemExit(f"no word lists in {LISTS}: install Debian's scowl package")
    text = "".join(word + "\n" for word in words)
    (DATA / "english.txt.gz").write_bytes(gzip.compress(text.encode("ascii"), mtime=0))
    (DATA / "english-LICENSE.txt").write_bytes(NOTICE.encode() + COPYRIGHT.read_bytes())
    print(f"{len(words):,} words")
