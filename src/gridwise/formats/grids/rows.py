"""Turns the lines of a grid, and nothing but the grid, into a rectangle of cells."""

import re

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.notices import notify
from gridwise.core.text import letters
from gridwise.formats.cells import Cells, Row, packed, qu_tiles, rectangle, row_of_letters
from gridwise.formats.grids.lines import FORMAT_OF, Line
from gridwise.formats.pages import check_readable
from gridwise.formats.symbols import Symbols

_IF_HOLES = Message("if each space is a hole, give ", Option("format", "plain"))
_SAMPLE = 100


def cells_of(lines: list[Line], *, empty: list[int], format: str | None, symbols: Symbols) -> Cells:
    """`empty` has the numbers of the lines among and around these that hold only separators."""
    for line in lines:
        check_readable(line.text)
    if format == "plain":
        return _every_character(lines, symbols)
    separator = lines[0].separator
    if all(len(line.cells) == 1 for line in lines):
        separator = max(line.separator for line in lines)
    elif any(line.separator != separator for line in lines):
        odd = next(line for line in lines if line.separator != lines[0].separator)
        fault = f"row {lines.index(odd)} (line {odd.number}) is laid out unlike row 0"
        raise _uneven(f"{fault}: all rows must be equally long, with one separator", lines, symbols)
    rows = {line.number: line.cells for line in lines}
    if separator in ("", " "):
        _check_indents(lines)
    else:
        rows = _without_margins(rows, empty, format, symbols)
    if not symbols.known and not separator:
        rows = _with_qu_tiles(rows)
    elif not symbols.known and format is None:
        rows = _checked_tiles(rows, separator)
    try:
        return rectangle([*rows.values()], [*rows])
    except GridError as error:
        raise _uneven(str(error), lines, symbols) from None


def _uneven(fault: str, lines: list[Line], symbols: Symbols) -> GridError:
    """With the option that makes the rows even, where one would."""
    advice: list[str | Option] = []
    first, *rest = lines
    if len({line.shape for line in rest}) == 1 and first.shape != rest[0].shape:
        advice += [
            f"; if line {first.number} is a title, give ",
            Option("skip_lines", first.number),
        ]
    odd = next(line for line in lines if line.shape != first.shape or line is lines[-1])
    if odd.is_apart and not symbols.known:
        advice += [f"; if line {odd.number} begins a list, put a line Words: above it"]
    widest = max((len(line.text) for line in lines if not line.separator), default=0)
    spaced = [len(line.text) for line in lines if " " in line.text.rstrip()]
    if spaced and symbols.is_map:
        advice += ["; if each space is an empty cell, give ", Option("symbols", "empty= ")]
    elif spaced and max(spaced) <= widest and not symbols.known:
        advice += ["; ", _IF_HOLES]
    return GridError(Message(fault, *advice))


def _every_character(lines: list[Line], symbols: Symbols) -> Cells:
    """A space is a hole. An editor may have trimmed those at the end of a row."""
    rows = [line.cells for line in lines]
    if any(" " in row for row in rows) and not symbols.known:
        width = max(map(len, rows))
        rows = [[cell.strip(" ") for cell in row] + [""] * (width - len(row)) for row in rows]
    return rectangle(rows, [line.number for line in lines])


def _check_indents(lines: list[Line]) -> None:
    if len({len(line.text) - len(line.text.lstrip()) for line in lines}) > 1:
        if len({len(line.text) for line in lines}) == 1 and not lines[0].separator:
            raise GridError(Message("the rows are indented unevenly: ", _IF_HOLES))
        notify("ignored uneven spaces before the rows: they are not cells")


def _with_qu_tiles(rows: dict[int, Row]) -> dict[int, Row]:
    """Boggle's Qu is one cell where that alone makes the rows equally long."""
    if len({len(row) for row in rows.values()}) == 1:
        return rows
    if len({len(row) - "".join(row).lower().count("qu") for row in rows.values()}) > 1:
        return rows
    return {number: packed(qu_tiles("".join(row))) for number, row in rows.items()}


def _without_margins(
    rows: dict[int, Row], empty: list[int], format: str | None, symbols: Symbols
) -> dict[int, Row]:
    """Drop empty rows and columns around the grid. A row that ends too soon stays ragged."""
    spans = [_filled_span(row) for row in rows.values()]
    left, right = min(span.start for span in spans), max(span.stop for span in spans)
    top, bottom = min(rows), max(rows)
    inner = [number for number in empty if top < number < bottom]
    if not symbols.known:
        keeps_margins = format is not None
    elif keeps_margins := not any(set(row) & set(symbols.empty) for row in rows.values()):
        keeps_margins = (
            symbols.is_map
            or bool(inner)
            or any("" in list(row[left:right]) for row in rows.values())
        )
        inner = inner if keeps_margins else []
    else:
        inner = []  # Blank is no cell in this grid, so such rows only space it out.
    if keeps_margins:
        left, right, inner = 0, max(right, min(map(len, rows.values()))), empty
    elif left or empty[:1] == [1]:
        notify("rows and columns count from the first filled one")
    if inner and not keeps_margins:
        notify(f"line {inner[0]} has only empty cells: read as holes")
    kept = {n: row if isinstance(row, str) else packed(row[left:right]) for n, row in rows.items()}
    return dict(sorted((kept | {number: [""] * (right - left) for number in inner}).items()))


def _filled_span(row: Row) -> range:
    first = next((col for col, cell in enumerate(row) if cell), 0)
    return range(first, next((col for col in range(len(row), 0, -1) if row[col - 1]), 0))


def _checked_tiles(rows: dict[int, Row], separator: str) -> dict[int, Row]:
    """Cells of several letters may be tiles, or a sign that the separator is another."""
    cells = [cell for row in [*rows.values()][:_SAMPLE] for cell in row[:_SAMPLE] if cell]
    long = [cell for cell in cells if len(letters(cell[:20])) > 1 and cell.lower() != "qu"]
    if long == cells and all(len(row) == 1 for row in rows.values()):
        return {number: row_of_letters(row[0]) for number, row in rows.items()}  # whole rows
    for number, row in rows.items() if 2 * len(long) < len(cells) else ():
        if isinstance(row, list) and 2 * sum(map(_is_word, row)) > len(row):
            fault = f"line {number} holds words, not a row: if it is a title, end it with a colon"
            raise GridError(f"{fault}; if it is a list, put a line Words: above it")
    if separator not in FORMAT_OF:
        return rows
    if_tiles = Message("if each is one tile, give ", Option("format", FORMAT_OF[separator]))
    odd = [cell for cell in long if _is_word(cell) or (separator == " " and not cell.istitle())]
    if 2 * len(odd) >= len(cells) + (1 if separator != " " else 0):
        fault = f"most cells have several letters, such as {quote(odd[0])}: "
        holes = ["; ", _IF_HOLES] if separator == " " else []
        raise GridError(
            Message(fault, if_tiles, *holes, "; if each is a row, put it on a line of its own")
        )
    for cell in long:
        if re.fullmatch(r"(?:[^ ,;|\t][ ,;|\t]++)++[^ ,;|\t]?", cell):
            raise GridError(Message(f"the cell {quote(cell)} holds another separator: ", if_tiles))
    if words := list(filter(_is_word, long)):
        notify(f"read {quote(words[0])} as one cell of the grid")
    return rows


def _is_word(cell: str) -> bool:
    return len(cell) > 2 and len(letters(cell[:20])) > 2
