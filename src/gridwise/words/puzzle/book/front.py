"""A book's title page, and its page on how to play."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from gridwise.core.errors import GridError
from gridwise.picture.shapes import Line
from gridwise.words.puzzle.book.pages import Area, as_listed, spelling_of
from gridwise.words.puzzle.book.trims import SMALLEST_TYPE
from gridwise.words.puzzle.building import build_puzzle
from gridwise.words.puzzle.directions import STEPS
from gridwise.words.puzzle.options import BookOptions, PuzzleOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet import blocks
from gridwise.words.puzzle.worksheet.blocks import BLACK, DARK_GREY, Block, gap, stack
from gridwise.words.puzzle.worksheet.grid import rounded
from gridwise.words.puzzle.worksheet.parts import Parts

EXAMPLE_WORDS = 5


def _spread(area: Area, parts: Sequence[Block], shares: Sequence[float]) -> Block:
    """The parts, each under its share of the height that they leave."""
    spare = area.height - sum(part.height for part in parts)
    pairs = zip(parts, shares, strict=True)
    return stack([block for part, share in pairs for block in (gap(share * spare), part)])


def _fitted(area: Area, text: str, size: float, share: float, *, bold: bool = False) -> Block:
    """In no more than this share of the page's height."""
    height = share * area.height
    return blocks.fitted(area.fonts, text, (size, SMALLEST_TYPE), area.width, height, bold=bold)


def title_page(area: Area, parts: Parts, options: BookOptions, count: int) -> Block:
    title = _fitted(area, options.title, 44 * area.scale, 0.35, bold=True)
    subtitle = _fitted(area, options.subtitle, area.size(16), 0.22)
    author = _fitted(area, options.author, area.size(18), 0.22, bold=True)
    names = parts.headings
    label = names.count_of_puzzles.format(count) if count > 1 else names.title
    ringed = _ringed(area, spelling_of(parts.puzzle)._replace(case="upper").in_case(label))
    return _spread(area, [title, subtitle, ringed, author], [0.3, 0.03, 0.09, 0.42])


def _ringed(area: Area, text: str) -> Block:
    """Like a word that has been found."""
    ems = area.fonts.weight(True).set(text).width + 2
    size = min(area.size(13), area.width / ems)
    line = blocks.paragraph(area.fonts, text, size, area.width, bold=True)
    height = line.height + 0.7 * size
    ring = rounded((area.width - ems * size) / 2, 0, ems * size, height, height / 2)
    return Block(height, [Line(ring, 1.5, BLACK), *line.at(0, 0.3 * size)])


def rules_page(area: Area, parts: Parts, puzzles: Sequence[Puzzle], copyright: str) -> Block:
    """How to play, with a small solved puzzle of the book's own words; and the copyright."""
    names, size = parts.headings, area.size(12)
    used = [name for name in STEPS if any(name in puzzle.directions for puzzle in puzzles)]
    winding = all(puzzle.winding for puzzle in puzzles)
    arrow = min(14 * area.scale, area.width / 12)
    left = (area.width - (1.5 * len(used) - 0.5) * arrow) / 2
    how = stack(
        [
            parts.text(names.how_to_play, area.size(22), bold=True),
            gap(size / 2),
            _fitted(area, names.winding if winding else names.rules, size, 0.25),
            Block(2.6 * arrow, list(blocks.arrows(used, arrow, left, 1.3 * arrow))),
            _fitted(area, names.marking, size, 0.18),
        ]
    )
    notice = _fitted(area, copyright, area.size(9), 0.2).coloured(DARK_GREY)
    room = area.height - how.height - notice.height - 2 * size
    options = PuzzleOptions(
        seed=1,
        directions=None if winding else used,
        winding=winding,
        language=parts.puzzle.language,
        case=spelling_of(parts.puzzle).case,
    )
    example = next(_examples(area, parts, options, room), gap(0))
    return _spread(area, [how, example, notice], [0.1, 0.3, 0.6])


def _examples(area: Area, first: Parts, options: PuzzleOptions, room: float) -> Iterator[Block]:
    """Solved puzzles of fewer and fewer of the first puzzle's short words, if they fit."""
    pairs = zip(first.puzzle.words, first.puzzle.answers, strict=True)
    short = [word for word, _ in sorted(pairs, key=lambda pair: abs(len(pair[1].cells) - 5))]
    label = first.text(first.headings.example, area.size(13), bold=True)
    style = area.style._replace(listing="words")
    for count in range(min(EXAMPLE_WORDS, len(short)), 0, -1):
        with suppress(GridError):
            example = build_puzzle(short[:count], options)
            parts = Parts(as_listed(example, style), area.fonts, style, area.width)
            words = parts.whole_list(area.size(12))
            side = min(parts.side(room - label.height - words.height - 16), 34 * area.scale)
            if side >= parts.smallest_side:
                yield stack([label, gap(6), parts.grid(side, 0.6, solved=True), gap(10), words])
