"""A paperback's cover as one page: back, spine and front. Lengths are in points."""

from collections.abc import Sequence
from typing import TypeAlias

from gridwise.core.checks import argument_error
from gridwise.core.notices import notify
from gridwise.picture.shapes import Line, Page, Photo, Polygon, Text, Turned, starts_from_right
from gridwise.words.puzzle.book import artwork
from gridwise.words.puzzle.book.artwork import SCHEMES, WHITE
from gridwise.words.puzzle.book.layout import Layout
from gridwise.words.puzzle.book.trims import BLEED, INCH, SMALLEST_TYPE, spine_width
from gridwise.words.puzzle.spelling import Spelling
from gridwise.words.puzzle.worksheet.blocks import (
    Block,
    fitted,
    gap,
    line_height,
    paragraph,
    stack,
    wrap,
)
from gridwise.words.puzzle.worksheet.grid import rounded

Shapes: TypeAlias = list[Line | Text | Polygon | Photo | Turned]

BARCODE = 2 * INCH, 1.2 * INCH
BARCODE_INSET = 0.25 * INCH
"""From the spine and from the foot."""
FEWEST_PAGES_FOR_SPINE_TEXT = 79
SPINE_MARGIN = INCH / 16
"""A fold may be this far from where it should be."""


class Cover:
    """The cover of a book that is laid out. `picture` is a JPEG of the front with its bleed."""

    def __init__(self, layout: Layout, picture: bytes | None) -> None:
        self.layout, self.picture, self.options = layout, picture, layout.options
        self.fonts, self.names = layout.area.fonts, layout.parts.headings
        self.scheme, self.trim = SCHEMES[self.options.cover_scheme], layout.trim
        self.capitals = Spelling("upper", layout.puzzles[0].language).in_case
        self.spine = spine_width(layout.count, self.options.paper_stock)
        self.scale = min(self.trim.width / (6 * INCH), self.trim.height / (9 * INCH))
        self.margin = max(0.5 * self.scale, 0.4) * INCH
        self.width = self.trim.width - 2 * self.margin
        """That of the text on the front and the back."""
        self.top, self.foot = BLEED + self.margin, BLEED + self.trim.height - self.margin

    def page(self) -> Page:
        width, height = 2 * (BLEED + self.trim.width) + self.spine, self.trim.height + 2 * BLEED
        back, front = BLEED, BLEED + self.trim.width + self.spine
        if self.layout.right_to_left:
            back, front = front, back
        shapes: Shapes = [*artwork.background(width, height, self.scheme)]
        if self.picture:
            left = 0 if self.layout.right_to_left else front
            shapes.append(Photo(left, 0, self.trim.width + BLEED, height, self.picture))
        shapes += self._front(front + self.margin)
        shapes += self._spine(width / 2, height / 2)
        shapes += self._back(back + self.margin)
        return Page(width, height, shapes)

    def _text(self, text: str, size: float, share: float, colour: str, *, bold: bool) -> Block:
        """In no more than this share of the height."""
        sizes = max(size * self.scale, 10), SMALLEST_TYPE
        height = share * (self.foot - self.top)
        return fitted(self.fonts, text, sizes, self.width, height, bold=bold).coloured(colour)

    def _front(self, left: float) -> Shapes:
        scheme, space = self.scheme, 14 * self.scale
        title = self.capitals(self.layout.title)
        share = 0.2 if self.picture else 0.26
        parts = [self._text(title, 72, share, scheme.text, bold=True)]
        if self.options.subtitle:
            parts += [self._text(self.options.subtitle, 17, 0.12, scheme.accent, bold=False)]
        head = stack([*parts, gap(0.8 * space), self._selling_points()])
        author = self._text(self.capitals(self.options.author), 19, 0.1, scheme.text, bold=True)
        below = self.foot - author.height
        shapes: Shapes = []
        if self.picture:
            shapes += self._plate(left, self.top, head) + self._plate(left, below, author)
        else:
            top = self.top + head.height + space
            room = left, top, self.width, below - top - (space if author.height else 0)
            shapes += artwork.card(self.fonts, self.layout.puzzles[0], room, marked=True)
        return [*shapes, *head.at(left, self.top), *author.at(left, below)]

    def _plate(self, left: float, top: float, block: Block) -> Shapes:
        """A plain ground for text over a picture."""
        if not block.height:
            return []
        edge = 10 * min(self.scale, 1)
        size = self.width + 2 * edge, block.height + 2 * edge
        return [Polygon(rounded(left - edge, top - edge, *size, edge), self.scheme.ground)]

    def _selling_points(self) -> Block:
        names, count = self.names, len(self.layout.puzzles)
        labels = [
            names.count_of_puzzles.format(count) if count > 1 else "",
            names.large_print if self.options.large_print else "",
            names.with_solutions if self.layout.per_page else "",
        ]
        texts = [self.capitals(label) for label in labels if label]
        row = artwork.labels(self.fonts, texts, 14 * self.scale, self.width, self.scheme)
        return row.mirrored(self.width) if self.layout.right_to_left else row

    def _spine(self, x: float, y: float) -> Shapes:
        """The title and the author, read downwards; or the title alone, if both are too long."""
        if self.layout.count < FEWEST_PAGES_FOR_SPINE_TEXT:
            return []
        title, author = self.capitals(self.layout.title), self.capitals(self.options.author)
        for text in (f"{title}  ·  {author}" if author else title, title):
            ink = self.fonts.weight(True).set(text)
            across = (self.spine - 2 * SPINE_MARGIN - 0.3) / max(ink.above + ink.below, 0.5)
            size = min(across, (self.foot - self.top) / max(ink.width, 1), 26 * self.scale)
            if size >= SMALLEST_TYPE:
                shape = Text(x, y, text, size, self.scheme.text, bold=True)
                baseline = y + (ink.above - ink.below) * size / 2
                return [Turned(x, y, -90, [shape._replace(y=y + baseline - shape.baseline)])]
        notify(f"the spine is blank: the title would be under {SMALLEST_TYPE} points there")
        return []

    def _back(self, left: float) -> Shapes:
        scheme, space = self.scheme, 16 * self.scale
        barcode = self._barcode(left - self.margin)
        title = self._text(self.capitals(self.layout.title), 26, 0.14, scheme.accent, bold=True)
        room = min(y for _, y in barcode.points) - space - self.top
        lines = (self.options.back_text or self.names.back_text).split("\n")
        text = self._paragraphs(lines, room - title.height - space / 2).coloured(scheme.text)
        words = stack([title, gap(space / 2), text])
        sample = left, self.top + words.height + space, self.width, room - words.height - space
        card = artwork.card(self.fonts, self.layout.puzzles[-1], sample, marked=False)
        return [*words.at(left, self.top), *card, barcode]

    def _paragraphs(self, lines: Sequence[str], room: float) -> Block:
        """In smaller type if they are long, and at first so that a puzzle has room below."""
        usual = round(15 * self.scale)
        for size in range(max(usual, 10), SMALLEST_TYPE, -1):
            block = self._set(lines, size)
            if block.height <= (room / 2 if size > 0.8 * usual else room):
                return block
        raise argument_error("back_text", "is too long for the back of the cover: shorten it")

    def _set(self, paragraphs: Sequence[str], size: float) -> Block:
        """One paragraph is centred. Several, which may be a list, are flush at their start."""
        if len(paragraphs) == 1:
            return paragraph(self.fonts, paragraphs[0], size, self.width)
        lines = [
            line
            for text in paragraphs
            for line in wrap(self.fonts, text, self.width / size) or [""]
        ]
        height, middle = line_height(self.fonts, lines)
        left = (self.width - size * max(self.fonts.set(line).width for line in lines)) / 2
        text = Text(left, middle * size, "", size, self.scheme.text, "start")
        block = stack(
            [
                Block(height * size, [text._replace(text=line)]) if line else gap(0.7 * size)
                for line in lines
            ]
        )
        return block.mirrored(self.width) if starts_from_right(paragraphs[0]) else block

    def _barcode(self, left: float) -> Polygon:
        """A white place for the printer's barcode, a little larger than that, beside the spine."""
        (width, height), edge = BARCODE, 2
        inset = BARCODE_INSET
        x = left + (inset if self.layout.right_to_left else self.trim.width - inset - width)
        y = BLEED + self.trim.height - inset - height
        return Polygon(
            rounded(x - edge, y - edge, width + 2 * edge, height + 2 * edge, edge), WHITE
        )
