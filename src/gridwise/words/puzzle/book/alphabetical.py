"""The order of a dictionary."""

from gridwise.core.text import letters
from gridwise.words.folding import Folding
from gridwise.words.phrases import run_together

_CYRILLIC = "гґ еє иіїй уў"
_OWN_LETTERS = {
    "az": "cç eə gğ hxı kq oö sş uü",
    "cs": "cč rř sš zž",
    "da": "zæøå",
    "es": "nñ",
    "fi": "zåäö",
    "hr": "cčć dđ sš zž",
    "no": "zæøå",
    "pl": "aą cć eę lł nń oó sś zźż",
    "ro": "aăâ iî sș tț",
    "sl": "cč sš zž",
    "sv": "zåäö",
    "tr": "cç gğ hı oö sş uü",
}
"""In each group, the letters that follow the first in the alphabet. Other accents do not count."""


def sort_key(word: str, language: str | None) -> tuple[list[tuple[str, int]], str]:
    """Letter by letter, as the grid holds the word."""
    groups = f"{_CYRILLIC} {_OWN_LETTERS.get(language or '', '')}".split()
    own = {letter: (group[0], rank) for group in groups for rank, letter in enumerate(group)}
    small = Folding(turkish=language in ("tr", "az")).text(run_together(word))
    bare = Folding(case=False, accents=True).text
    ranks = []
    for letter in letters(small):
        ranks += [own[letter]] if letter in own else [(char, 0) for char in bare(letter)]
    return ranks, small
