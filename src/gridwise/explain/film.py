"""A lesson as a drawing of one moment, or as an animated GIF."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from PIL import Image

from gridwise.core.text import printable
from gridwise.core.types import Progress
from gridwise.explain.frames import comparison
from gridwise.explain.limits import MAX_GIF_FRAMES, MAX_GIF_PIXELS, MAX_GIF_SHAPES, MAX_GIF_SIDE
from gridwise.explain.method import Lesson
from gridwise.explain.pictures import frontier_text, memory_lines
from gridwise.explain.replay import Replay
from gridwise.picture.colours import FAINT, INK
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

    def __init__(self, lesson: Lesson, most: int, progress: Progress | None) -> None:
        self._lesson = lesson
        self._replays = [Replay(method) for method in lesson.methods]
        self._progress = progress or (lambda done, total: None)
        self._work = most * len(self._replays)
        """For the progress: running the steps is one half of the work, and drawing the other."""
        for index, replay in enumerate(self._replays):
            while not replay.seek(most, 0.1):
                self._progress(index * most + replay.frame.number, 2 * self._work)
        self._steps = max(replay.frame.number for replay in self._replays)
        finished = all(replay.finished for replay in self._replays)
        self.caveat = "" if finished else f"Stopped after {most:,} steps, before the end."
        """What has been left out. It is also written on each picture."""

    def drawing(self, longest_side: int = MAX_PICTURE_SIDE) -> Drawing:
        return _still(self._lesson, self._replays, self.caveat, longest_side)

    def close(self) -> None:
        for replay in self._replays:
            replay.close()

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
            self._progress(self._work + self._work * index // len(numbers), 2 * self._work)
            for replay in self._replays:
                replay.seek(number)
            image = to_image(self.drawing(MAX_GIF_SIDE))
            yield image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def _still(lesson: Lesson, replays: Sequence[Replay], footnote: str, longest_side: int) -> Drawing:
    """The methods side by side, as they stand. Every step gives a drawing of the same size."""
    shapes: list[Shape] = [Text(MARGIN, 22, printable(lesson.title), 18, INK, "start")]
    left = height = 0
    for replay in replays:
        grid, frame = lay_out(replay.picture(), longest_side), replay.frame
        width = max(grid.width, _NARROWEST_PANEL)
        room = int((width - MARGIN) / (TEXT_SIZE * LETTER_WIDTH))
        shapes.append(Text(left + MARGIN, 54, replay.method.title, 16, INK, "start"))
        shapes += [_moved(shape, left, _HEADING) for shape in grid.shapes]
        bottom = _HEADING + grid.height
        code = dict(replay.method.listing()).get(frame.step.line or 0, "").strip()
        texts = [(frame.counts(), 1, INK), (frame.note, 3, INK)]
        texts.append((code and f"Line {frame.step.line}: {code}", 2, FAINT))
        held = [frontier_text(frame, room), *memory_lines(frame, room), ""]
        texts += [(text, 1, FAINT) for text in held[:2]]
        for text, lines, ink in texts:
            for index, line in enumerate(textwrap.wrap(printable(text), room, max_lines=lines)):
                y = bottom + index * _LINE
                shapes.append(Text(left + MARGIN, y, line, TEXT_SIZE, ink, "start"))
            bottom += lines * _LINE
        left += width
        height = max(height, bottom)
    if len(replays) == 2:
        sentence = comparison(lesson, [replay.frame for replay in replays])
        room = int((left - 2 * MARGIN) / (TEXT_SIZE * LETTER_WIDTH))
        for index, line in enumerate(textwrap.wrap(sentence, room, max_lines=3)):
            shapes.append(Text(MARGIN, height + index * _LINE, line, TEXT_SIZE, INK, "start"))
        height += 3 * _LINE
    shapes.append(Text(MARGIN, height, footnote, 12, FAINT, "start"))
    return Drawing(left, height + MARGIN, shapes)


def _moved(shape: Shape, right: int, down: int) -> Shape:
    if isinstance(shape, Line | Polygon):
        return shape._replace(points=[(x + right, y + down) for x, y in shape.points])
    return shape._replace(x=shape.x + right, y=shape.y + down)  # type: ignore[arg-type]
