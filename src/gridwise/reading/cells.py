"""Splits the lines of a grid, and nothing but the grid, into a rectangle of cells."""

import re

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.text import letters
from gridwise.reading.blocks import filled
from gridwise.reading.source import Document
from gridwise.reading.splitting import FORMAT_OF, GAPS, Texts, find_separator, split_line
from gridwise.reading.table import Line, Packer, Row, Table, rectangle

_PLAIN = Option("format", "plain")
_SAMPLE = 100


def table_of(lines: Texts, document: Document, known: str, kept: set[int], depth: int = 0) -> Table:
    """`known` has a game's symbols; without them the cells are letters, tiles or holes.

    The `kept` lines are rows even if they are empty.
    """
    texts = [text for _, text in filled(lines)[-40:]]
    if not texts:
        raise GridError("there is no grid here: every cell is empty")
    separator = find_separator(texts, document.format) if depth < 2 else ""
    if document.is_guessed and not separator and depth < 2 and min(map(len, texts)) == 1:
        # One column of CSV, if a cell has a guard against formulas
        separator = "," * any(re.fullmatch("'[-=+@]", text) for _, text in lines)
    is_exact = document.format == "plain" and (not known or bool({*known} & {*GAPS}))
    rows = _rows(lines, separator, is_exact, known)
    if document.is_guessed and separator.strip(" ") and (inner := _one_column(rows)):
        return table_of(inner, document, known, kept, depth + 1)
    if separator or is_exact:
        rows = _without_margins(rows, document, kept, holes=not known)
    else:
        _check_joined(rows, known)
        rows = rows if known else _with_qu_tiles(rows, document)
    advice = f"; if line {rows[0].number} is a title, delete it or end it with a colon"
    table = Table(rectangle(rows, advice * (len({len(row.cells) for row in rows[1:100]}) == 1)))
    indents = {len(text) - len(text.lstrip()) for text in texts}
    if separator in ("", " ") and not is_exact and len(indents) > 1:
        document.tell("ignored uneven spaces before the rows: they are not cells")
    if document.is_guessed and separator and not known:
        _check_tiles(rows, separator, document)
    return table


def _rows(lines: Texts, separator: str, is_exact: bool, known: str) -> list[Line]:
    packer = Packer(len(lines))
    if is_exact and not known:
        return [Line(n, packer.cells([c.strip(" ") for c in packer.letters(t)])) for n, t in lines]
    if is_exact:
        return [Line(number, packer.letters(text)) for number, text in lines]
    if not separator:
        texts = [(number, text.strip().rstrip(GAPS)) for number, text in lines]
        return [Line(number, packer.letters(text)) for number, text in texts if text]
    # A line of tabs is a row of holes only if it is as long as a row.
    tabs = filled(lines)[-1][1].count("\t") if separator == "\t" else -1
    lines = [line for line in lines if line[1].strip() or 0 < line[1].count("\t") == tabs]
    if len(lines[-1][1]) > _SAMPLE and all(text.endswith(separator) for _, text in lines):
        lines = [(number, text[:-1]) for number, text in lines]  # Long rows stay strings.
    return [Line(number, _split(text, separator, number, packer)) for number, text in lines]


def _one_column(rows: list[Line]) -> Texts | None:
    """The lines of a single column whose cells are whole rows. One and two letters are tiles."""
    columns, lengths = set(), set()
    for _, cells in rows:
        if any(cells):
            first, end = _filled_span(cells)
            columns |= {first, end - 1}
            if len(columns) > 1:
                return None
            lengths.add(len(letters(cells[first][:_SAMPLE])))
    return None if lengths in ({1}, {1, 2}) else [(n, "".join(cells)) for n, cells in rows]


def _check_joined(rows: list[Line], known: str) -> None:
    for row, line in enumerate(rows):
        if stray := [mark for mark in GAPS if mark in line.cells]:
            fault = f"{line.place(row)} has {quote(stray[0])} between cells, unlike other rows"
            plain = "; with ", _PLAIN, ", each character is a cell and a space is a hole"
            raise GridError(Message(fault, ": if it is a title, delete it", *plain * (not known)))


def _with_qu_tiles(rows: list[Line], document: Document) -> list[Line]:
    """Boggle's Qu is one cell where that alone makes the rows equally long."""
    if len({len(cells) for _, cells in rows}) == 1:
        return rows
    if len({len(cells) - "".join(cells).lower().count("qu") for _, cells in rows}) > 1:
        return rows
    document.tell("read Qu as one cell, which makes the rows equally long")
    packer = Packer(len(rows))
    return [Line(number, packer.cells(qu_tiles("".join(cells)))) for number, cells in rows]


def qu_tiles(text: str) -> list[str]:
    parts = re.split("([Qq][Uu])", text)
    return [cell for n, part in enumerate(parts) for cell in ([part] if n % 2 else letters(part))]


def _without_margins(
    lines: list[Line], document: Document, kept: set[int], holes: bool
) -> list[Line]:
    """Drop empty rows and columns around the grid. A line that ends too soon stays ragged."""
    rows = [line for line in lines if any(line.cells)]
    if not rows:
        raise GridError("there is no grid here: every cell is empty")
    spans = [_filled_span(cells) for _, cells in rows]
    left, right = min(first for first, _ in spans), max(end for _, end in spans)
    top, bottom = rows[0].number, rows[-1].number
    inner = [line for line in lines if top <= line.number <= bottom or line.number in kept]
    blanks = sum(row.count("") for _, row in lines if isinstance(row, list))
    if holes and not document.is_guessed:
        rows, left, right = lines, 0, max(right, min(len(cells) for _, cells in lines))
    elif holes and len(inner) > len(rows):  # A path must not cross them.
        rows, empty = inner, next(number for number, cells in inner if not any(cells))
        document.tell(f"line {empty} has only empty cells: read as holes")
    elif not holes and blanks > len(lines) and not any({*row} & {*"0Oo."} for _, row in rows):
        document.tell("blank cells are not part of the grid; write . for an empty one")
    if left or rows[0] is not lines[0]:
        document.tell("rows and columns count from the first filled one")
    packer = Packer(len(rows))
    return [
        Line(
            n,
            row
            if isinstance(row, str)
            else packer.cells(row[left:right] if any(row) else [""] * (right - left)),
        )
        for n, row in rows
    ]


def _check_tiles(lines: list[Line], separator: str, document: Document) -> None:
    """Cells of several letters may be tiles, or a sign that the separator is another."""
    cells = [cell for line in lines[:_SAMPLE] for cell in line.cells[:_SAMPLE] if cell]
    long = [c for c in cells if len(c) > 1 and c.lower() != "qu" and len(letters(c[:_SAMPLE])) > 1]
    if document.format is None:
        advice = Message("if each is one tile, give ", Option("format", FORMAT_OF[separator]))
        is_space = separator == " "
        odd = [cell for cell in long if len(cell) > 2 or (is_space and not cell.istitle())]
        if 2 * len(odd) + is_space > len(cells):
            fault = f"most cells have several letters, such as {quote(odd[0])}: "
            holes = ("; if spaces are holes, give ", _PLAIN) * is_space
            rows = "; if each is a row, put it on a line of its own"
            raise GridError(Message(fault, advice, *holes, rows))
        for cell in long:
            if re.fullmatch(r"(?:[^ ,;|\t][ ,;|\t]++)++[^ ,;|\t]?", cell):
                raise GridError(
                    Message(f"the cell {quote(cell)} holds another separator: ", advice)
                )
    if words := [cell for cell in long if len(letters(cell[:_SAMPLE])) > 2]:
        document.tell(f"read {quote(words[0])} as one cell of the grid")


def _split(text: str, separator: str, number: int, packer: Packer) -> Row:
    """Single characters at even steps are sliced out, with no object for each."""
    text = text.strip(" ")
    for gap in (separator, f"{separator} ", f" {separator} "):
        step = len(gap) + 1
        cells, gaps = text[::step], len(text) // step
        if (
            text.isascii()
            and len(text) % step == 1
            and all(text[at::step] == char * gaps for at, char in enumerate(gap, 1))
            and not any(mark in cells for mark in (separator, " ", "\t", '"', "\\"))
        ):
            return cells
    return packer.cells(split_line(text, separator, number))


def _filled_span(cells: Row) -> tuple[int, int]:
    if cells[0] and cells[-1]:
        return 0, len(cells)
    first = next(col for col, cell in enumerate(cells) if cell)
    return first, next(col for col in range(len(cells), 0, -1) if cells[col - 1])
