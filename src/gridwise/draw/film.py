"""A lesson as a drawing of one moment, or as an animated GIF."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

from PIL import Image

from gridwise.core.text import printable
from gridwise.draw.layout import LETTER_WIDTH, MARGIN, TEXT_SIZE, lay_out
from gridwise.draw.picture import FAINT, INK
from gridwise.draw.png import to_image
from gridwise.draw.replay import Replay, pending_text
from gridwise.draw.shapes import Drawing, Line, Polygon, Shape, Text

MOST_FRAMES = 200
MOST_PIXELS = 120_000_000
"""Over all frames, which Pillow holds in memory at a byte a pixel."""
LAST_FRAME_MS = 3000
_LINE = 21
_HEADING = 62
_NARROWEST_PANEL = 400


def still(title: str, replays: Sequence[Replay], footnote: str = "") -> Drawing:
    """The methods side by side, as they stand. Every step gives a drawing of the same size."""
    shapes: list[Shape] = [Text(MARGIN, 22, printable(title), 18, INK, "start")]
    left = bottom = 0
    for replay in replays:
        grid, frame = lay_out(replay.picture()), replay.frame
        width = max(grid.width, _NARROWEST_PANEL)
        room = int((width - MARGIN) / (TEXT_SIZE * LETTER_WIDTH))
        shapes.append(Text(left + MARGIN, 54, replay.method.title, 16, INK, "start"))
        shapes += [_moved(shape, left, _HEADING) for shape in grid.shapes]
        bottom = _HEADING + grid.height
        pending = "" if replay.finished else pending_text(replay.method, frame.pending, 12)
        for text, lines, ink in (frame.counts(), 1, INK), (frame.note, 2, INK), (pending, 2, FAINT):
            for index, line in enumerate(textwrap.wrap(printable(text), room, max_lines=lines)):
                y = bottom + index * _LINE
                shapes.append(Text(left + MARGIN, y, line, TEXT_SIZE, ink, "start"))
            bottom += lines * _LINE
        left += width
    shapes.append(Text(MARGIN, bottom, footnote, 12, FAINT, "start"))
    return Drawing(left, bottom + MARGIN, shapes)


def stride(replays: Sequence[Replay], steps: int) -> int:
    """How many steps each frame must cover to keep a GIF of `steps` within its bounds."""
    width, height, _ = still("", replays)
    frames = max(min(MOST_FRAMES, MOST_PIXELS // (width * height)), 2)
    return max(-(-steps // (frames - 1)), 1)


def write_gif(
    stream: BinaryIO,
    title: str,
    replays: Sequence[Replay],
    numbers: Sequence[int],
    *,
    speed: float,
    footnote: str,
    report: Callable[[float, float], None],
) -> None:
    """A frame for each of these steps, `speed` of them a second."""

    def frames() -> Iterator[Image.Image]:
        for index, number in enumerate(numbers):
            report(index, len(numbers))
            for replay in replays:
                replay.seek(number)
            image = to_image(still(title, replays, footnote))
            yield image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)

    # Browsers slow down a frame shorter than 20 ms, and a GIF holds none longer than 655 s.
    durations = [min(max(round(1000 / speed), 20), 600_000)] * (len(numbers) - 1) + [LAST_FRAME_MS]
    images = frames()
    next(images).save(stream, "GIF", save_all=True, append_images=images, duration=durations, loop=0)


def _moved(shape: Shape, right: int, down: int) -> Shape:
    if isinstance(shape, Line | Polygon):
        return shape._replace(points=[(x + right, y + down) for x, y in shape.points])
    return shape._replace(x=shape.x + right, y=shape.y + down)  # type: ignore[arg-type]
