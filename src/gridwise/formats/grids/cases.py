"""Splits a text that holds several grids."""

import re
from itertools import pairwise

from gridwise.formats.grids.lines import LIST_LABEL, Kind, Line, blocks
from gridwise.formats.pages import Numbered


def split_cases(page: Numbered, lines: list[Line]) -> list[Numbered]:
    """A part for each size line, or else for each grid. All share what is above the first."""
    starts = _sized(lines)
    starts = starts if len(starts) > 1 else _unsized(lines)
    parts: list[Numbered] = [[]]
    for line in page:
        if len(parts) <= len(starts) and line[0] == starts[len(parts) - 1]:
            parts.append([])
        parts[-1].append(line)
    shared, *parts = parts
    count = str(len(parts))  # Judges state it before the first case.
    if len(parts) > 1 and parts[0][0][1].strip() == count:
        del parts[0][0]
    shared = [line for line in shared if line[1].strip() != count]
    return [shared + part for part in parts] if len(parts) * len(shared) < 10**7 else []


def _sized(lines: list[Line]) -> list[int]:
    """The size lines. Each is followed by that many rows, which may look like sizes themselves."""
    starts, after = [], 0
    for at, (line, following) in enumerate(pairwise(lines)):
        size = line.numbers if line.number > after else []
        is_side = size == [len(following.cells)] != [1] and len(following.numbers) < 2
        if (len(size) > 1 and size[0]) or is_side:
            has_heading = at and lines[at - 1].kind is Kind.HEADING
            starts.append(lines[at - 1].number if has_heading else line.number)
            after = line.number + (min(size[:2]) if "x" in line.text else size[0])
    return starts


def _unsized(lines: list[Line]) -> list[int]:
    """The first line of each block of rows, or of the titles above it."""
    starts, separators, title = [], set[str](), 0
    for block in blocks(lines):
        rows = block[1:] if len(block) > 2 or block[0].kind is Kind.HEADING else block
        is_even = len(rows) > 1 and len({line.shape for line in rows}) == 1
        is_grid = is_even and rows[0].kind is not Kind.WORDS and not LIST_LABEL.match(block[0].text)
        if is_grid and separators <= {rows[0].separator}:
            starts.append(title or block[0].number)
            separators.add(rows[0].separator)
        is_title = len(block) == 1 and not re.match(r"[^:]*\w, ?\w", block[0].bare)
        title = (title or block[0].number) if is_title else 0
    return starts
