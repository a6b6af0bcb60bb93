"""Draws a picture as lines of Rich segments, for the terminal and for Textual."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from gridwise.core.cells import Cell
from gridwise.core.text import printable
from gridwise.picture.colours import INK, PAPER, RING, darker, path_colour
from gridwise.picture.description import HEAT_LOOKS, Look, Picture, ruler_step

MAX_TERMINAL_ROWS = 200

_DIM = Style(dim=True)


@cache
def _style(fill: str, ink: str, bold: bool = True) -> Style:
    return Style(color=ink, bgcolor=fill, bold=bold)


@cache
def _plain_style(reverse: bool, underline: bool, bold: bool) -> Style:
    return Style(reverse=reverse, underline=underline, bold=bold)


def highlights(picture: Picture) -> dict[Cell, Style]:
    """A terminal has no lines or rings, so their cells are coloured instead."""
    styles = {
        cell: _style(path_colour(number), INK)
        for number, path in enumerate(picture.paths)
        for cell in path
    }
    return styles | dict.fromkeys(picture.rings, _style(RING, PAPER))


def row_segments(
    picture: Picture,
    row: int,
    cols: range,
    width: int,
    highlighted: dict[Cell, Style],
    shaded: bool = False,
) -> list[Segment]:
    """One row in colour, each cell `width` characters wide; `highlighted` is from `highlights`."""
    segments = []
    for col in cols:
        look, text = picture.cell(row, col)
        fill = darker(darker(look.fill)) if shaded and (row + col) % 2 else look.fill
        style = highlighted.get((row, col)) or _style(fill, look.ink, bold=len(text) < width)
        segments.append(Segment(_padded(text, width), style))
    return segments


def plain_segments(
    picture: Picture, row: int, cols: range, width: int, highlighted: dict[Cell, Style]
) -> list[Segment]:
    """One row without colour: brackets in the gaps between cells enclose the marked ones.

    For screens that show styles, rings are in reverse video. A text that is too wide for its cell
    takes the gap too, and is underlined, every other one in bold, to keep them apart.
    """
    segments, inside = [], False
    for col in cols:
        look, text = picture.cell(row, col)
        marked = look.marked or (row, col) in highlighted
        gap = " " if marked == inside else "[" if marked else "]"
        text = _padded(text, width - 1)
        crowded = cell_len(text) >= width
        style = _plain_style((row, col) in picture.rings, crowded, crowded and col % 2 == 0)
        segments += [Segment("" if crowded else gap), Segment(text, style)]
        inside = marked
    return [*segments, Segment("]" if inside else "")]


def picture_lines(picture: Picture, screen: int, *, colour: bool) -> Iterator[list[Segment]]:
    """The picture with rulers and legend.

    If it is wider than `screen`, its cells lose their gaps, or it is shown in two halves. Failing
    that it is cropped, with a line that says so.
    """
    focus = next(iter(picture.rings or next(iter(picture.paths), ())), (0, 0))
    rows, cols, width = visible_part(picture, screen, MAX_TERMINAL_ROWS, focus, colour=colour)
    total, room = picture.shape[1], screen - _margin(picture) - 2
    if len(cols) < total and colour and width == 3 and 2 * total <= room:
        cols = range(total)
        picture = _without_commonest(picture, rows, cols)
        yield from grid_lines(picture, rows, cols, 2, colour=colour, shaded=True)
    elif len(cols) < total <= 2 * len(cols) and len(rows) == picture.shape[0]:
        cols, half = range(total), (total + 1) // 2
        for part in cols[:half], cols[half:]:
            yield from grid_lines(picture, rows, part, width, colour=colour)
    else:
        yield from grid_lines(picture, rows, cols, width, colour=colour)
    if (len(rows), len(cols)) != picture.shape:
        top, left = picture.origin
        shown = f"rows {top + rows[0]}-{top + rows[-1]}, columns {left + cols[0]}-{left + cols[-1]}"
        yield [Segment(f"Only {shown} fit here; -o FILE.png draws them all.", _DIM)]
    yield from legend_lines(picture, screen, colour=colour)


def _without_commonest(picture: Picture, rows: range, cols: range) -> Picture:
    """With no gaps, a wall of one number would hide the rest, so that goes into the legend."""
    cells = (picture.cell(row, col) for row in rows for col in cols)
    wide = Counter((look, text) for look, text in cells if cell_len(text) == 2)
    (look, text), count = wide.most_common(1)[0]
    if look.text is not None or 4 * count < len(rows) * len(cols):
        return picture

    def label(row: int, col: int) -> str:
        return "." if (own := picture.label(row, col)) == text else own

    return replace(picture, label=label, keys=[*picture.keys, (look._replace(text="."), text)])


def visible_part(
    picture: Picture, screen: int, height: int, focus: Cell, *, colour: bool
) -> tuple[range, range, int]:
    """The rows and columns around `focus` that fit beside the ruler, and the width of a cell."""
    room = screen - _margin(picture) - 2
    rows = _window(picture.shape[0], height, focus[0])
    cols = _window(picture.shape[1], room // 2, focus[1])
    texts = {picture.cell(row, col)[1] for row in rows for col in cols}
    width = 1 + max([1, *(cell_len(printable(text)) for text in texts)])
    if width == 2 and colour and 3 * len(cols) <= min(room, 36):
        width = 3  # a small board has room to centre its letters
    return rows, _window(picture.shape[1], room // width, focus[1]), width


def grid_lines(
    picture: Picture, rows: range, cols: range, width: int, *, colour: bool, shaded: bool = False
) -> Iterator[list[Segment]]:
    """A part of the picture under a ruler, with the number of each row."""
    top, left = picture.origin
    margin = _margin(picture)
    indent = margin + 1 + (width - (1 if colour else 2)) // 2
    ruler = " " * indent + column_ruler(range(left + cols.start, left + cols.stop), width)
    yield [Segment(whole_numbers(ruler, margin + 2 + width * len(cols)), _DIM)]
    highlighted = highlights(picture)
    for row in rows:
        number = f"{top + row:>{margin}}"
        if colour:
            yield [
                Segment(number + " ", _DIM),
                *row_segments(picture, row, cols, width, highlighted, shaded),
            ]
        else:
            yield [Segment(number), *plain_segments(picture, row, cols, width, highlighted)]


def _margin(picture: Picture) -> int:
    return len(str(picture.origin[0] + picture.shape[0] - 1))


def whole_numbers(ruler: str, room: int) -> str:
    """A number that is cut short would read as another, so it is left out."""
    ruler = ruler.rstrip()
    return ruler if len(ruler) <= room else ruler[: room + 1].rpartition(" ")[0].rstrip()


def _window(length: int, most: int, focus: int) -> range:
    size = min(length, max(most, 1))
    start = min(max(focus - size // 2, 0), length - size)
    return range(start, start + size)


def _padded(text: str, width: int) -> str:
    text = printable(text)
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def column_ruler(numbers: range, width: int) -> str:
    """As many of the numbers as fit over cells of this width."""
    step = ruler_step(width, len(str(numbers.stop - 1)) + 1)
    marks = (f"{number:<{step * width}}" for number in numbers if number % step == 0)
    return " " * (-numbers.start % step * width) + "".join(marks)


def _key(look: Look, colour: bool) -> Segment:
    text = look.text or " "
    if colour:
        return Segment(f" {text} ", _style(look.fill, look.ink))
    return Segment(f"[{text}]" if look.marked else text)


def legend_lines(picture: Picture, screen: int, *, colour: bool) -> Iterator[list[Segment]]:
    line: list[Segment] = []
    for look, meaning in picture.keys:
        if not (colour or look.marked or (look.text or "").strip()):
            continue
        entry = [_key(look, colour), Segment(f" {meaning}  ")]
        if line and Segment.get_line_length(line + entry) > screen:
            yield line
            line = []
        line += entry
    if line:
        yield line
    if scale := picture.scale:
        swatches = [Segment(" ", _style(look.fill, INK)) for look in HEAT_LOOKS[::2]]
        between = swatches if colour else [Segment("to")]
        yield [Segment(f"{scale.title}: {scale.low} "), *between, Segment(f" {scale.high}")]
