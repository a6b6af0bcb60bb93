"""Grids as lines of text or rows of a sheet: cells run together, or parted by a separator."""

import re
from collections.abc import Sequence

from gridwise.core.errors import GridError, quote
from gridwise.core.reading.headings import Headings, is_filled
from gridwise.core.reading.source import Document
from gridwise.core.reading.splitting import SEPARATORS, find_separator, split_line
from gridwise.core.reading.table import Line, Packer, Row, Symbols, Table, rectangle
from gridwise.core.text import letters

_SEPARATOR_OF = {"plain": "", "spaces": " ", "tsv": "\t", "markdown": "|"}
_FORMAT_OF = {" ": "spaces", "\t": "tsv", "|": "markdown", ",": "csv", ";": "csv"}


def delimited_table(text: str, document: Document, symbols: Symbols | None) -> Table:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    return _text_table(lines, document, symbols, SEPARATORS)


def sheet_table(lines: list[Line], document: Document, symbols: Symbols | None) -> Table:
    packer = Packer(len(lines))
    lines = [Line(number, packer.cells(list(cells))) for number, cells in lines]
    return _cell_table(lines, "", document, symbols, SEPARATORS)


def _text_table(
    lines: list[tuple[int, str]], document: Document, symbols: Symbols | None, candidates: str
) -> Table:
    """Numbered lines of text, whose separator is one of `candidates`, a space, or none."""
    texts = [line for _, line in lines if not line.isspace()]
    if not texts:
        raise GridError("there is no grid here: it is empty")
    if declared := re.fullmatch(r"sep=([,;|\t]) *", texts[0]):  # Excel's hint
        lines, separator = [line for line in lines if line[1] is not texts[0]], declared[1]
    else:
        separator = _choose_separator(texts, document.format, candidates)
    if not separator:
        return _joined_table(lines, document, symbols)
    # A line of tabs between rows is as likely to be blank as to be a row of holes.
    lines = [line for line in lines if not line[1].isspace() or _all_holes(line[1], texts[-1])]
    if separator == "|":
        lines = _without_frame(lines)
    packer = Packer(len(lines))
    split = [Line(number, _split(line, separator, number, packer)) for number, line in lines]
    if separator == " " and symbols is None:
        _check_indents(lines[-len(split) + 1 :], document)
    return _cell_table(split, separator, document, symbols, candidates.replace(separator, ""))


def _choose_separator(texts: Sequence[str], format: str | None, candidates: str) -> str:
    if format in _SEPARATOR_OF:
        return _SEPARATOR_OF[format]
    if format == "csv":
        return find_separator(texts, ";,") or ","
    if found := find_separator(texts, candidates):
        return found
    quoted = all(line.lstrip().startswith('"') for line in texts[-3:])
    if "," in candidates and quoted and not re.search(r'" +"', texts[-1]):
        return ","  # One column of CSV
    # Titles have spaces too, and may outnumber the rows.
    spaced = [" " in line.strip() for line in texts[-40:]]
    return " " if spaced[-1] and 2 * sum(spaced) >= len(spaced) else ""


def _all_holes(line: str, last: str) -> bool:
    return line.count("\t") == last.count("\t") > 0 and "\t" in last.strip()


def _split(line: str, separator: str, number: int, packer: Packer) -> Row:
    line = line.strip(" ")
    cells = line[::2]
    alternates = line.isascii() and line[1::2] == separator * (len(cells) - 1)
    if alternates and not any(mark in cells for mark in (separator, " ", "\t", '"', "\\")):
        return cells
    return packer.cells(split_line(line, separator, number))


def _without_frame(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The rows of a Markdown or ASCII table, without its rules and outer bars."""
    barred = [number for number, line in lines if "|" in line]
    kept = []
    for number, line in lines:
        line = line.strip()
        if not line.strip("|+-=: ") and ("--" in line or "==" in line):
            continue
        if not line.strip("|-: ") and "-" in line and barred[1:2] == [number]:
            continue
        kept.append((number, line))
    if all(line.startswith("|") for _, line in kept if "|" in line):
        return [(number, line.removeprefix("|").removesuffix("|")) for number, line in kept]
    return kept


def _joined_table(
    lines: list[tuple[int, str]], document: Document, symbols: Symbols | None
) -> Table:
    """Each letter is a cell."""
    packer = Packer(len(lines))
    if document.format == "plain":
        rows = [Line(number, packer.letters(line)) for number, line in lines if line.strip()]
        if symbols is None:
            rows = [_spaces_as_holes(row, packer) for row in rows]
            return _cell_table(rows, "", document, symbols, None)
    texts = [(number, line.strip().rstrip(" " + SEPARATORS)) for number, line in lines]
    texts = [(number, line) for number, line in texts if line]
    if len(texts) == 1 and re.fullmatch(r"[^/]+(/[^/]+)+", texts[0][1]):
        texts = [(0, row) for row in texts[0][1].split("/")]
    rows = [Line(number, packer.letters(line)) for number, line in texts]
    if not rows:
        raise GridError("there is no grid here: it holds only separators")
    headings = Headings(document, symbols, separator=None)
    rows = headings.skip(rows)
    for row, (number, cells) in enumerate(rows):
        for mark in " " + SEPARATORS:
            if mark in cells and not (symbols and mark in symbols.known):
                raise GridError(
                    f"row {row} (line {number}) has {quote(mark)} between cells, but other rows "
                    "have not: delete the line if it is a title; with --format plain every "
                    "character is a cell and a space is a hole"
                )
    tiles = symbols is None and any("qu" in "".join(row.cells).lower() for row in rows[:100])
    table = Table(rectangle(rows, "; for a tile such as Qu, part the cells with commas" * tiles))
    headings.check_size(len(rows), len(rows[0].cells))
    if symbols is None:
        _check_indents([line for line in lines if line[0] >= rows[0].number], document)
    return table


def _spaces_as_holes(line: Line, packer: Packer) -> Line:
    if " " not in line.cells:
        return line
    return Line(line.number, packer.cells([cell.strip(" ") for cell in line.cells]))


def _check_indents(lines: Sequence[tuple[int, str]], document: Document) -> None:
    if len({len(line) - len(line.lstrip()) for _, line in lines if line.strip()}) > 1:
        document.tell("ignored the uneven spaces before the rows; write holes as empty CSV cells")


def _cell_table(
    lines: list[Line],
    separator: str,
    document: Document,
    symbols: Symbols | None,
    candidates: str | None,
) -> Table:
    """Lines that are split into cells. `candidates` may yet split a single column of text."""
    filled = [line for line in lines if is_filled(line.cells)]
    if not filled:
        raise GridError("there is no grid here: every cell is empty")
    guessing = document.format in (None, "xlsx")
    if guessing and candidates is not None and separator != " " and _is_row_strings(filled):
        texts = [(number, "".join(cells)) for number, cells in filled]
        inner = Document(b"", name=document.name)
        inner.notices = document.notices
        return _text_table(texts, inner, symbols, candidates.replace(separator or "\0", ""))
    headings = Headings(document, symbols, separator=separator)
    filled = headings.skip(filled)
    rows = filled
    if symbols is None:
        by_number = {line.number: line for line in filled}
        span = range(filled[0].number, filled[-1].number + 1)
        rows = [by_number.get(line.number, line) for line in lines if line.number in span]
        if empty := [line.number for line in rows if line.number not in by_number]:
            document.tell(f"line {empty[0]} has only empty cells: read as a row of holes")
    rows = _without_margins(rows, document)
    table = Table(rectangle(rows))
    headings.check_size(len(rows), len(rows[0].cells))
    if document.format is None and separator and symbols is None:
        _check_tiles(rows, separator)
    return table


def _is_row_strings(lines: Sequence[Line]) -> bool:
    """Is it one column whose cells are whole rows? Of mixed short cells, they are tiles."""
    columns = set()
    lengths = set()
    for _, cells in lines:
        if isinstance(cells, str) and len(cells) > 1:
            return False
        for col, cell in enumerate(cells):
            if cell:
                columns.add(col)
                lengths.add(len(letters(cell[:100])))
        if len(columns) > 1:
            return False
    return lengths not in ({1}, {1, 2})


def _without_margins(lines: list[Line], document: Document) -> list[Line]:
    """Drop the empty columns on either side. A line too short to reach the last is left ragged."""
    spans = [_filled_span(cells) for _, cells in lines if is_filled(cells)]
    left, right = min(first for first, _ in spans), max(last for _, last in spans)
    if left:
        document.tell(f"columns count from the first filled one, after {left} empty")
    packer = Packer(len(lines))
    return [
        Line(number, cells[:right] if isinstance(cells, str) else packer.cells(cells[left:right]))
        if is_filled(cells)
        else Line(number, [""] * (right - left))
        for number, cells in lines
    ]


def _filled_span(cells: Row) -> tuple[int, int]:
    first = next(col for col, cell in enumerate(cells) if cell)
    after_last = next(col for col in range(len(cells), 0, -1) if cells[col - 1])
    return first, after_last


def _check_tiles(lines: Sequence[Line], separator: str) -> None:
    """Cells of several letters may be tiles, or a sign that the separator was guessed wrong."""
    cells = [cell for line in lines[:100] for cell in line.cells[:100] if cell]
    advice = f"if each is one tile, give --format {_FORMAT_OF[separator]}"
    longest = 1 if separator == " " else 2
    doubtful = [
        cell
        for cell in cells
        if len(letters(cell)) > longest and not (len(cell) == 2 and cell.istitle())
        if cell.lower() != "qu"
    ]
    if 2 * len(doubtful) > len(cells) - (separator == " "):
        holes = "; if spaces are holes, give --format plain" * (separator == " ")
        raise GridError(
            f"most cells have several letters, such as {quote(doubtful[0])}: {advice}{holes}; "
            "if each is a row, put it on a line of its own"
        )
    for cell in cells:
        if len(cell) > 1 and any(mark in cell for mark in " " + SEPARATORS):
            raise GridError(f"the cell {quote(cell)} holds another separator: {advice}")
