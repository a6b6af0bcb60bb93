"""The word that a line of a vocabulary list stands for, without its notes and other forms."""

import re

_BRACKETS = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]|（[^（）]*+）")
_ENDING = re.compile(r"[,;] *+[-–¨=].*")
_ALTERNATIVES = re.compile(r"([^\W\d]{1,3})(?:/[^\W\d]{1,3})++(?= \S)")


def headword(entry: str) -> str:
    """`l'eau (f)` is l'eau, `bonito(a)` is bonito, and `busy/business` is busy."""
    if entry.isalpha():
        return entry
    word = _ENDING.sub("", _BRACKETS.sub("", entry))  # as in "bueno, -a"
    if re.fullmatch(r"[A-Z]{1,3}(?:/[A-Z]{1,3})++", word.strip()):  # one name, as AC/DC is
        word = word.replace("/", "")
    elif (articles := _ALTERNATIVES.match(word)) and "/" not in word[articles.end() :]:
        word = articles[1] + word[articles.end() :]  # as in "el/la estudiante"
    elif re.search(r"[^\W\d]", first := re.split(r"[/|]", word)[0]):
        word = first
    return " ".join(word.split()) if any(map(str.isalnum, word)) else entry
