"""Lines such as `cat 912`, `1 cat` or `A. cat`, whose numbers may also belong to the words."""

import re

from gridwise.core.errors import quote
from gridwise.formats.lists.headings import Line
from gridwise.formats.options import ReadOptions
from gridwise.formats.questions import Ambiguous, ask, when

NUMBER = r"\d[\d.,]*+(?:[eE][-+]?\d++|%)?+"

_COUNTED = re.compile(
    rf"(?:({NUMBER})(?: ++|-(?=[^\W\d]))(?=\S++ |\S*[^\d\s]))?+"
    r"([^\W\d][^,;|:=\t]{0,80}?(?<![-–—])|[^\s,;|]{0,80}[^\s,;|:]|\S)"
    rf"(?: ++(\(?{NUMBER}\)?(?: ++{NUMBER})*+))?"
)
_LETTERED = re.compile(r"([A-Za-z]|[ivx]++|[IVX]++)\. ++(\S.*)")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_LONG = 30
"""So many names with a number in each, such as Area 51, make no list that anyone has."""


def split_at_numbers(lines: list[Line], options: ReadOptions) -> list[list[str]] | None:
    """The cells, if every line has a count or a number beside its word; else None."""
    return (_lettered(lines, options) or _counted(lines, options)) if len(lines) > 1 else None


def _lettered(lines: list[Line], options: ReadOptions) -> list[list[str]] | None:
    found = []
    for n, line in enumerate(lines, 1):
        labels = chr(ord("a") + (n - 1) % 26), "x" * (n // 10) + _ROMAN[n % 10]
        if not (match := _LETTERED.fullmatch(line.text)) or match[1].lower() not in labels:
            return None
        found.append(match)
    are_initials = all(len(m[1]) == 1 and m[1].isupper() and m[2][0].isupper() for m in found)
    if are_initials and len(found) < 8 and options.column is None:
        raise _question(lines[0], found[0][1], column=2)
    return [[str(n), match[2]] for n, match in enumerate(found, 1)]


def _counted(lines: list[Line], options: ReadOptions) -> list[list[str]] | None:
    found = []
    for line in lines:
        if (match := _COUNTED.fullmatch(line.text)) and (match[1] or match[3]):
            found.append(match)
        elif line is not lines[0] or not re.fullmatch(
            r"[a-z]++ [a-z]++|[A-Z]\w++ [A-Z]\w++", line.text
        ):
            return None
    header = [lines[0].text.split()] if len(found) < len(lines) else []
    words = [match[2] for match in found]
    if len({word for word in words if word[0].isalpha()}) <= max(1, len(words) / 2):
        return None
    if len({(bool(match[1]), bool(match[3])) for match in found}) > 1:
        return None
    numbers = [match[3] or match[1] for match in found]
    are_names = 2 * sum(word[0].isupper() or " " in word for word in words) > len(words)
    are_counts = 2 * sum(len(number) > 2 for number in numbers) > len(numbers)
    is_numbering = [match[1] for match in found] == [str(n + 1) for n in range(len(found))]
    is_certain = (
        len(found) > _LONG
        or (is_numbering and len(found) > 3)
        or (not are_names and are_counts and (len(found) > 4 or not "".join(numbers).isdigit()))
        or (not are_names and len(found) > 7)
        or (not are_names and header and re.search("(?i)count|freq", lines[0].text))
    )
    if is_certain or options.column is not None:
        return header + [[cell for cell in match.groups() if cell] for match in found]
    if header or (are_names and not is_numbering):
        return None
    raise _question(lines[0], numbers[0], column=2 if found[0][1] else 1)


def _question(line: Line, part: str, column: int) -> Ambiguous:
    doubt = f"in {quote(line.text)} on line {line.number}, {quote(part)} may belong to the word"
    return ask(doubt, when("it does", format="lines"), when("it does not", column=column))
