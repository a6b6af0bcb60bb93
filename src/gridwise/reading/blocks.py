"""Splits text into blocks: at blank lines, rules and frames, labels, and changes of shape."""

import re
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from gridwise.core.limits import MAX_HEADING_LINES
from gridwise.core.text import letters
from gridwise.reading.splitting import GAPS, SEPARATORS, Texts, tokens

LIST_LABEL = re.compile(r'(?i)"?(?:words|word ?list|word bank|words to find):"?(?!\s*+\[)')
_DRAWN = r"[-=_~*#+|:./\\'`‾¯▀-▟ ]"
_ROW_LABEL = re.compile(r'[ |]*+"?(\d{1,9}|[A-Za-z])"?[.:)]?(?: *+[,;|\t]| ++)')


class Shape(NamedTuple):
    separator: str
    width: int
    is_words: bool
    """Its cells have several letters each."""


def shape_of(line: str) -> Shape:
    bare = (re.sub(r'"[^"]*"', "x", line) if '"' in line else line).strip(" ")
    separator = max(SEPARATORS, key=bare.count)
    is_words = bare[1:2] != separator and all(len(letters(t[:9])) > 1 for t in tokens(line[:100]))
    if separator in bare:
        return Shape(separator, bare.count(separator) + 1, is_words)
    if " " in bare:
        return Shape(" ", len(bare.split()), is_words)
    return Shape("", len(bare) if bare.isascii() else len(letters(bare)), False)


def numbers_on(line: str) -> list[int]:
    """Those of a line that holds nothing else, as a size or a count does."""
    bare = line.strip(GAPS + '"') if len(line) < 2000 else ""
    is_numbers = re.fullmatch(r"[0-9]{1,18}(?:(?: *[x×X,;\t] *| +)[0-9]{1,18}){0,3}", bare)
    return [int(number) for number in re.findall("[0-9]+", bare)] if is_numbers else []


def is_rule(line: str) -> bool:
    return re.fullmatch(r"([-=_~*#])(?: ?\1){2,}+", line.strip(GAPS)) is not None


def is_label(line: str) -> bool:
    return line.rstrip(GAPS + '"').endswith(":")


def filled(lines: Texts) -> Texts:
    return [line for line in lines if line[1][-1:] not in GAPS or line[1].strip(GAPS)]


def paragraphs(lines: Texts) -> list[Texts]:
    """The filled lines, split at blank ones and before labels. Double spacing splits nothing."""
    lines = filled(lines)
    step = min((after[0] - line[0] for line, after in pairwise(lines)), default=1)
    found = [lines[:1]]
    for line, after in pairwise(lines):
        if after[0] - line[0] > step or is_label(after[1]):
            found.append([])
        found[-1].append(after)
    return found if lines else []


def even_blocks(lines: Texts) -> list[range]:
    """Where two or more lines in a row have one shape, from the most cells to the fewest."""
    found, start = [], 0
    for shape, group in groupby(None if is_label(t) else shape_of(t) for _, t in lines):
        block = range(start, start := start + len(list(group)))
        if shape and len(block) > 1:
            found.append((not shape.is_words, len(block) * shape.width, block))
    return [block for *_, block in sorted(found, key=lambda one: one[:2], reverse=True)]


def cases(lines: Texts) -> list[Texts]:
    """One part for each size line, or else for each grid. All share what is above the first."""
    starts = _size_lines(lines)
    if len(starts) < 2:
        starts, separators, title = [], set[str](), 0
        for part in paragraphs(lines):
            has_title = len(part) > 2 or is_label(part[0][1])
            shape, *others = {shape_of(line) for _, line in part[has_title:][:20] or part}
            is_even = not others and len(part) > 1 and not LIST_LABEL.match(part[0][1])
            if is_even and not shape.is_words and separators <= {shape.separator}:
                starts.append(title or part[0][0])
                separators.add(shape.separator)
            is_title = len(part) == 1 and not re.search(r"^[^:]*\w, ?\w", part[0][1])
            title = (title or part[0][0]) * is_title
    parts: list[Texts] = [[]]
    ahead = starts[::-1]
    for line in lines:
        if ahead and line[0] == ahead[-1]:
            parts.append([])
            ahead.pop()
        parts[-1].append(line)
    shared = parts.pop(0)
    if len(parts) > 1 and numbers_on(parts[0][0][1]) == [len(parts)]:
        del parts[0][0]
    shared = [line for line in shared if numbers_on(line[1]) != [len(parts)]]
    return [shared + part for part in parts] if len(parts) * len(shared) < 10**7 else []


def _size_lines(lines: Texts) -> list[int]:
    """Each is followed by that many rows, which may look like sizes themselves."""
    starts, after = [], 0
    for at, (number, line) in enumerate(lines):
        size = numbers_on(line) if number > after else []
        following = "".join(text for _, text in lines[at + 1 : at + 2]) if size else ""
        if size and size[0] and (len(size) > 1 or shape_of(following).width == size[0] > 1):
            starts.append(lines[at - 1][0] if at and is_label(lines[at - 1][1]) else number)
            after = number + (size[0] if "x" not in line else min(size[:2]))
    return starts


def without_bars(lines: Texts) -> Texts:
    """The rows of a Markdown or ASCII table, without its rules and outer bars."""
    barred = [line for line in lines if "|" in line[1]]
    if not barred:
        return lines
    is_framed = all(text.lstrip()[0] == "|" for _, text in barred)
    drawn = [
        (n, t.strip())
        for n, t in lines
        if re.fullmatch(_DRAWN + "++", t) and re.search(r"--|==|__|‾‾|¯¯|\+-\+", t)
    ]
    # Between two bars alone, dashes may be a row of cells.
    rules = {n for n, t in drawn if "+" in t or "|" in t.strip("|") or (is_framed and "|" not in t)}
    (header, names), (second, rule) = (barred * 2)[:2]
    if re.fullmatch(r"\|?(?: *:?-++:? *(?:\||$))++", rule.strip()) and header - 1 not in rules:
        # Markdown needs a header above its rule, so a grid may leave that one empty.
        rules |= {second} if names.strip("| ") else {header, second}
    lines = [line for line in lines if line[0] not in rules]
    # One column has no inner bar to show that its spaces are padding. Quotes keep an empty cell.
    if all(re.fullmatch(r'\| [^"|]? \|', t.strip()) for _, t in lines if "|" in t):
        form = '"{}"' if any(t.strip() in ("|  |", "|   |") for _, t in lines) else "{}"
        return [(n, form.format(t.strip()[2:-2]) if "|" in t else t) for n, t in lines if t.strip()]
    return [(n, t.strip()[1:].removesuffix("|") if is_framed and "|" in t else t) for n, t in lines]


def without_frame(lines: Texts) -> Texts | None:
    """What is inside a frame of other characters, which might be cells instead."""
    edges = [at for at, (_, line) in enumerate(lines[:1000]) if re.fullmatch(_DRAWN + "{3,}", line)]
    if not edges or edges[-1] < edges[0] + 2:
        return None
    inside = [(number, line.strip()) for number, line in lines[edges[0] + 1 : edges[-1]]]
    sides = "".join({line[:1] + line[-1:] for _, line in inside})
    if not re.fullmatch(r"([#*:!+▀-▟])\1|▌▐|\[]", sides):
        return None
    return lines[: edges[0]] + [(n, line[1:-1]) for n, line in inside] + lines[edges[-1] + 1 :]


def without_labels(lines: Texts) -> tuple[Texts, str, bool] | None:
    """Without column labels and row numbers; a note; and whether there were both."""
    lines = [line for line in lines if not line[1].isspace()]
    for at, (number, line) in enumerate(lines[: min(MAX_HEADING_LINES, len(lines) - 1)]):
        labels = [*line.strip()] if re.fullmatch(r"\s++0?123\d*+", line) else tokens(line)
        first = at + (is_header := _counts_up(labels[:100]))
        marks = [_ROW_LABEL.match(text) for _, text in lines[first : first + 2]]
        if _counts_up([mark[1] for mark in marks if mark]):
            marks = [*takewhile(bool, (_ROW_LABEL.match(text) for _, text in lines[first:]))]
        elif not is_header:
            continue
        names = [mark[1] for mark in marks if mark]
        rows = [(n, _ROW_LABEL.sub("", t, 1)) for n, t in lines[first : first + len(names)]]
        rest = lines[:at] + rows + lines[first + len(rows) :]
        note = f"skipped the labels that begin on line {number}"
        if not is_header:
            if len(names) > 2 and names[0].isdigit() and _counts_up(names):
                return rest, "skipped the numbers beside the rows", False
        elif _counts_up(names) and not (labels[0] + names[0]).isalpha():
            width = shape_of(rows[0][1].rstrip("| ")).width
            if any(
                shape_of(text) == shape_of(rows[0][1]) for _, text in rest[at + len(rows) :][:1]
            ):
                return None  # A row has lost its number.
            widths = [width - text.rstrip().endswith((",", ";")) for text in (line, rows[0][1])]
            if len(labels) in widths or len(line) > 2000:
                return rest, note, True
        elif labels[0][-1].isdigit() and shape_of(lines[first][1]).width == shape_of(line).width:
            return (lines[:at] + lines[first:], note, False) if labels != ["1", "2"] else None
    return None


def _counts_up(labels: list[str]) -> bool:
    """0, 1, 2 or 1, 2, 3, perhaps after one prefix, as in col1; or A, B, C."""
    if len(labels) > 1 and (first := re.fullmatch(r"(\D*?0?)([01])", labels[0])):
        prefix = first[1].rstrip("0")
        numbered = enumerate(labels, int(first[2]))
        return all(label in (f"{prefix}{n}", f"{prefix}0{n}") for n, label in numbered)
    return len(labels) > 1 and [*map(str.upper, labels)] == [*map(chr, range(65, 65 + len(labels)))]
