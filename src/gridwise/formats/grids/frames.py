"""What is drawn around a grid: a frame, and labels for its rows and columns."""

import re
from itertools import takewhile
from typing import NamedTuple

from gridwise.core.errors import GridError
from gridwise.formats.grids import MAX_HEADING_LINES
from gridwise.formats.pages import CELL_END, Numbered, is_blank

_EDGE = re.compile(r"[-=_~*#+|:./\\'`‾¯▀-▟ ]{3,}")
_SIDES = re.compile(r"([#*:!+▀-▟])\1|▌▐|\[]")
_ROW_LABEL = re.compile(r'[ |]*+"?(\d{1,9}|[A-Za-z])"?[.:)]?(?: *+[,;|\t\0]| ++)')


class Unlabelled(NamedTuple):
    lines: Numbered
    is_certain: bool
    """Both the rows and the columns had labels. One set alone may be cells."""


def without_frame(lines: Numbered) -> Numbered | None:
    """What is inside a frame of characters that might be cells instead."""
    edges = [at for at, (_, text) in enumerate(lines[:1000]) if _EDGE.fullmatch(text[:1000])]
    if not edges or edges[-1] < edges[0] + 2:
        return None
    inside = [(number, text.strip()) for number, text in lines[edges[0] + 1 : edges[-1]]]
    sides = {text[:1] + text[-1:] for _, text in inside}
    if len(sides) > 1 or not _SIDES.fullmatch(sides.pop()):
        return None
    return lines[: edges[0]] + [(n, text[1:-1]) for n, text in inside] + lines[edges[-1] + 1 :]


def without_labels(lines: Numbered) -> Unlabelled | None:
    """Without a line that numbers or letters the columns, and such labels before the rows."""
    filled = [line for line in lines if line[1].strip()]
    for at, (number, text) in enumerate(filled[: min(MAX_HEADING_LINES, len(filled) - 1)]):
        heads = _tokens(text)
        has_heads = _counts_up(heads)
        rows = filled[at + 1 :] if has_heads else filled[at:]
        marks = [mark for mark in takewhile(bool, (_ROW_LABEL.match(t) for _, t in rows)) if mark]
        names = [mark[1] for mark in marks]
        if _counts_up(names) and not (names[0] + (heads[0] if has_heads else "")).isalpha():
            bare = {n: t[mark.end() :] for (n, t), mark in zip(rows, marks, strict=False)}
            ending = text[-1] if text[-1] in ",;\t" else ""
            if has_heads and len(heads) != _width(bare[rows[0][0]].removesuffix(ending)):
                return None
            if has_heads and any(is_blank(bare[n]) for n in (min(bare), max(bare))):
                raise GridError("a labelled row at the edge is empty: delete it, or the labels")
            if has_heads or len(names) > 2:
                kept = [(n, bare.get(n, t)) for n, t in lines if n != number or not has_heads]
                return Unlabelled(kept, is_certain=has_heads)
        elif has_heads and heads[0][-1].isdigit() and len(heads) == _width(rows[0][1]) > 2:
            return Unlabelled([line for line in lines if line[0] != number], is_certain=False)
    return None


def _tokens(text: str) -> list[str]:
    if re.fullmatch(r"\s++0?123\d*+", text):
        return list(text.strip())
    return re.findall(r'[^ ,;|\t"\0]+', text) if len(text) < 10**5 else []


def _width(row: str) -> int:
    row = row.removesuffix(CELL_END).strip("| ")
    return max(map(row.count, ",;|\t\0")) + 1 if re.search("[,;|\t\0]", row) else _unseparated(row)


def _unseparated(row: str) -> int:
    return len(row.split()) if " " in row else len(row)


def _counts_up(labels: list[str]) -> bool:
    """0, 1, 2 or 1, 2, 3, perhaps after one prefix, as in col1; or A, B, C."""
    if len(labels) < 2:
        return False
    if first := re.fullmatch(r"(\D*?)0?([01])", labels[0]):
        numbered = enumerate(labels, int(first[2]))
        return all(label in (f"{first[1]}{n}", f"{first[1]}0{n}") for n, label in numbered)
    return all(label.upper() == chr(ord("A") + n) for n, label in enumerate(labels))
