"""The library's messages as a page shows them, with each option named as its control is."""

import re
from collections.abc import Sequence
from contextvars import ContextVar

from gridwise.core.errors import Message, Option

LABELS = {
    "accents": "Keep accents in the grid",
    "avoid": "Never spell these by chance",
    "back_text": "Text on the back",
    "cols": "Columns",
    "containing": "It must contain",
    "copies": "Different puzzles",
    "count": "Mines",
    "cover": "Make a cover",
    "cover_image": "Your own picture",
    "difficulty": "Difficulty",
    "directions": "Only these directions",
    "filler": "Fill the gaps with",
    "font": "Your own font",
    "grid_only": "Pictures of the grid alone",
    "ignore_accents": "Ignore accents",
    "ignore_case": "Ignore capitals",
    "language": "Language of the headings and filler",
    "mask": "Your own shape, from a picture",
    "message": "Hidden message",
    "min_length": "Shortest word",
    "min_score": "Lowest score",
    "mines": "Mines",
    "overlap": "Words may cross",
    "pick": "Words to pick for each puzzle",
    "radius": "Reach",
    "rows": "Rows",
    "rules": "Words run",
    "seed": "Puzzle number",
    "shape": "Shape",
    "solutions": "Solutions",
    "timeout": "Seconds",
    "title": "Title",
    "trim": "Page size",
    "wildcard": "A blank tile, which is any letter",
    "winding": "Words wind around corners",
}
"""The label of the control for each of the library's keywords."""
FILE_LABELS = {
    "case": "Part of the file",
    "puzzle": "Puzzle on the page",
    "cols": "Columns of the whole board",
    "column": "Column",
    "cut": "Cut off at",
    "encoding": "Encoding",
    "format": "Format",
    "rows": "Rows of the whole board",
    "sheet": "Sheet",
    "skip_lines": "Lines above the grid",
    "symbols": "Symbols",
}
"""Those that a page offers only for a file, under "Read it another way"."""
_CHOICES = {Option("filler", "none"): "Nothing"}
"""The values that a control shows under another name."""

is_about_file = ContextVar("is_about_file", default=False)

_NO_CONTROL = "\0"
"""Marks an option that the page cannot give, until the advice to give it is taken out."""
_ADVICE_WITHOUT_CONTROL = re.compile(
    rf", or (?:else )?(?:give )?{_NO_CONTROL}[^;]*"
    rf"|[;:] (?:if|give|for|say)\b[^;]*{_NO_CONTROL}[^;]*"
)


def in_page_words(message: str) -> str:
    labels = LABELS | FILE_LABELS if is_about_file.get() else LABELS
    text = "".join(_spelled(Message(message).parts, labels))
    return _ADVICE_WITHOUT_CONTROL.sub("", text).replace(_NO_CONTROL, "")


def _spelled(parts: Sequence[str | Option], labels: dict[str, str]) -> list[str]:
    words: list[str] = []
    for at, part in enumerate(parts):
        if not isinstance(part, Option):
            words.append(part)
        elif part.keyword not in labels:
            words.append(f"{_NO_CONTROL}the {part.keyword.replace('_', ' ')}")
        elif part.value is None or part.value is ... or part.value is True:
            if part.value is True and words:
                words[-1] = re.sub(r"\bgive $", "tick ", words[-1])
            words.append(f"“{labels[part.keyword]}”")
        else:
            # Of several values for one control, only the last names it.
            following = [
                each.keyword for each in parts[at + 2 : at + 3] if isinstance(each, Option)
            ]
            is_last = following != [part.keyword] or parts[at + 1] != " or "
            place = f" in “{labels[part.keyword]}”" if is_last else ""
            words.append(f"“{_CHOICES.get(part, str(part.value).strip())}”{place}")
    return words
