"""Which characters of a phrase take a cell: one rule for making puzzles and for solving them."""

from collections.abc import Container

from gridwise.core.text import composed

_SPACES = " \t\n\r\xa0\u1680\u200b\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_HYPHENS = "-\xad\u05be\u2010\u2011\u2012\u2013\u2014"
_NAME_DOTS = "・･·"
# With the Arabic stretching stroke, and marks that cannot be seen. Symbols stay, for C++; so does
# the zero-width joiner, for emoji.
_PUNCTUATION = ".,:;!?¡¿…()[]'‘’‚\"“”„«»、。！？，،؛؟।׳״\u0640\u061c\u200c\u200e\u200f\u2060\ufeff"

MARKS = _PUNCTUATION + _NAME_DOTS
"""They take no cell in our puzzles, though other people's grids may hold some."""

_WITHOUT_GAPS = dict.fromkeys(map(ord, _SPACES + _HYPHENS))
_WITHOUT_PUNCTUATION = dict.fromkeys(map(ord, _PUNCTUATION))
_LETTERS_ONLY = _WITHOUT_GAPS | dict.fromkeys(map(ord, MARKS))


def unpunctuated(phrase: str) -> str:
    """A phrase that keeps only what separates its words: spaces, hyphens and name dots."""
    return composed(phrase).translate(_WITHOUT_PUNCTUATION).strip()


def run_together(phrase: str, keep: Container[str] = ()) -> str:
    """A phrase as a grid holds it: without spaces, hyphens, or any of MARKS but those to `keep`."""
    if not keep:
        return composed(phrase.translate(_LETTERS_ONLY))
    dropped = dict.fromkeys(ord(mark) for mark in MARKS if mark not in keep)
    return composed(phrase.translate(_WITHOUT_GAPS | dropped))
