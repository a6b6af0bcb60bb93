"""Derives the built-in word lists and their licence notice from Debian's scowl package.

Run `python scripts/derive_english.py` after `apt install scowl`. The same release of SCOWL
always gives the same words.
"""

import fnmatch
import gzip
import re
import unicodedata
from pathlib import Path

from gridwise.words.puzzle.proofreading import correction

LISTS = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).resolve().parents[1] / "src/gridwise/words/data"
OFFENSIVE = Path(__file__).with_name("offensive_words.txt")
SIZE = 60

NOTICE = f"""\
english.txt.gz is derived from SCOWL (Spell Checker Oriented Word Lists) by Kevin Atkinson, as
Debian packages it. It is a modified version: it holds the English and American word lists up to
size {SIZE}, without names, abbreviations, possessives, accents, lone letters but "a", slurs and
obscenities. spelling.txt.gz holds more of SCOWL's words and names, in small letters and without
accents, to check spelling against.
Debian's copyright file for SCOWL follows, unchanged.

"""


def offensive() -> re.Pattern[str]:
    patterns = re.sub("#.*", "", OFFENSIVE.read_text(encoding="utf-8")).split()
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def read(kind: str, size: int) -> set[str]:
    """The words of each list up to this size whose name matches `kind`, without accents."""
    paths = [path for path in LISTS.glob(f"{kind}.*") if int(path.suffix[1:]) <= size]
    text = unicodedata.normalize("NFD", "\n".join(path.read_text("utf-8") for path in paths))
    return set(re.sub("[\u0300-\u036f]", "", text).split())


def derive() -> list[str]:
    # Names, capitalised words, abbreviations and contractions are in files of their own.
    words = read("english-words", SIZE) | read("american-words", SIZE)
    barred = offensive()
    return sorted(
        word for word in words if re.fullmatch("a|[a-z]{2,}", word) and not barred.match(word)
    )


def derive_spelling(usual: set[str]) -> tuple[list[str], list[str]]:
    """Well-known names, and other right words. A rare one is kept only if it looks misspelt."""

    def plain(words: set[str]) -> set[str]:
        return {word.lower() for word in words if word.isascii() and word.isalpha()} - usual

    barred = offensive()
    names = {name for name in plain(read("english-upper", 50)) if not barred.match(name)}
    others = plain(read("*", 70))
    # The largest list of words holds misspellings too, such as "wierd".
    rare = plain(read("*", 80) | read("*-upper", 95) | read("*-proper-names", 95)) - others
    others |= {word for word in rare if correction(word, usual, names)}
    return sorted(names), sorted(others - names)


def write(name: str, lines: list[str]) -> None:
    text = "".join(line + "\n" for line in lines)
    (DATA / name).write_bytes(gzip.compress(text.encode("ascii"), mtime=0))


if __name__ == "__main__":
    words = derive()
    if not words:
        raise SystemExit(f"no word lists in {LISTS}: install Debian's scowl package")
    write("english.txt.gz", words)
    names, others = derive_spelling(set(words))
    write("spelling.txt.gz", [*names, "", *others])
    (DATA / "english-LICENSE.txt").write_bytes(NOTICE.encode() + COPYRIGHT.read_bytes())
    print(f"{len(words):,} words")
