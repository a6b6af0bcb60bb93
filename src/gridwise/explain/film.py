"""A lesson as a drawing of one moment, or as an animated GIF."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

from PIL import Image

from gridwise.core.limits import MAX_GIF_FRAMES, MAX_GIF_PIXELS, MAX_GIF_SHAPES, MAX_GIF_SIDE
from gridwise.core.text import printable
from gridwise.explain.method import Lesson
from gridwise.explain.replay import Replay, pending_text
from gridwise.picture.description import FAINT, INK
from gridwise.picture.layout import LETTER_WIDTH, MARGIN, MAX_PICTURE_SIDE, TEXT_SIZE, lay_out
from gridwise.picture.png import to_image, to_png
from gridwise.picture.shapes import Drawing, Line, Polygon, Shape, Text
from gridwise.picture.svg import to_svg

LAST_FRAME_MS = 3000
_LINE = 21
_HEADING = 62
_NARROWEST_PANEL = 400


class Film:
    """A lesson that has been run to its end, or for `most` steps if that comes first."""

    def __init__(self, lesson: Lesson, most: int, progress: Callable[[float, float], None]) -> None:
        self._title = lesson.title
        self._replays = [Replay(method) for method in lesson.methods]
        self._progress = progress
        for replay in self._replays:
            while not replay.seek(most, 0.1):
                progress(replay.frame.number, most)
        self._steps = max(replay.frame.number for replay in self._replays)
        finished = all(replay.finished for replay in self._replays)
        self.caveat = "" if finished else f"Stopped after {most:,} steps, before the end."
        """What has been left out. It is also written on each picture."""

    def drawing(self, longest_side: int = MAX_PICTURE_SIDE) -> Drawing:
        return _still(self._title, self._replays, self.caveat, longest_side)

    def last_frame(self, kind: str) -> bytes:
        """As a .svg or .png file."""
        return to_svg(self.drawing()).encode() if kind == ".svg" else to_png(self.drawing())

    def write_gif(self, stream: BinaryIO, speed: float) -> None:
        """`speed` frames a second. A long run has several steps in each."""
        width, height, shapes = self.drawing(MAX_GIF_SIDE)
        most = max(
            min(MAX_GIF_FRAMES, MAX_GIF_PIXELS // (width * height), MAX_GIF_SHAPES // len(shapes)),
            2,
        )
        stride = -(-self._steps // (most - 1))
        if stride > 1:
            self.caveat = f"One step in {stride:,} is shown. {self.caveat}".strip()
        numbers = [*range(0, self._steps, stride), self._steps]
        # Browsers slow down a frame that is shorter than 20 ms.
        durations = [max(round(1000 / speed), 20)] * (len(numbers) - 1) + [LAST_FRAME_MS]
        images = self._images(numbers)
        first = next(images)
        first.save(stream, "GIF", save_all=True, append_images=images, duration=durations, loop=0)

    def _images(self, numbers: Sequence[int]) -> Iterator[Image.Image]:
        for index, number in enumerate(numbers):
            self._progress(index, len(numbers))
            for replay in self._replays:
                replay.seek(number)
            image = to_image(self.drawing(MAX_GIF_SIDE))
            yield image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def _still(title: str, replays: Sequence[Replay], footnote: str, longest_side: int) -> Drawing:
    """The methods side by side, as they stand. Every step gives a drawing of the same size."""
    shapes: list[Shape] = [Text(MARGIN, 22, printable(title), 18, INK, "start")]
    left = height = 0
    for replay in replays:
        grid, frame = lay_out(replay.picture(), longest_side), replay.frame
        width = max(grid.width, _NARROWEST_PANEL)
        room = int((width - MARGIN) / (TEXT_SIZE * LETTER_WIDTH))
        shapes.append(Text(left + MARGIN, 54, replay.method.title, 16, INK, "start"))
        shapes += [_moved(shape, left, _HEADING) for shape in grid.shapes]
        bottom = _HEADING + grid.height
        pending = pending_text(replay.method, frame)
        texts = [(frame.counts(), 1, INK), (frame.note, 3, INK), (pending, 2, FAINT)]
        texts += [(line, 2, FAINT) for line in [*frame.state().memory.lines, ""][:1]]
        for text, lines, ink in texts:
            for index, line in enumerate(textwrap.wrap(printable(text), room, max_lines=lines)):
                y = bottom + index * _LINE
                shapes.append(Text(left + MARGIN, y, line, TEXT_SIZE, ink, "start"))
            bottom += lines * _LINE
        left += width
        height = max(height, bottom)
    shapes.append(Text(MARGIN, height, footnote, 12, FAINT, "start"))
    return Drawing(left, height + MARGIN, shapes)


def _moved(shape: Shape, right: int, down: int) -> Shape:
    if isinstance(shape, Line | Polygon):
        return shape._replace(points=[(x + right, y + down) for x, y in shape.points])
    return shape._replace(x=shape.x + right, y=shape.y + down)  # type: ignore[arg-type]
