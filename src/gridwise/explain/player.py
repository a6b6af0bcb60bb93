"""A lesson as the JSON that player.js plays, and as one web page that needs no other file."""

import base64
import json
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import chain
from string import Template

import numpy as np

from gridwise.core.checks import check_area, check_int
from gridwise.core.limits import MAX_PLAYER_CELLS
from gridwise.core.text import printable
from gridwise.core.types import JsonObject, Progress
from gridwise.explain.frames import Frame, comparison, first_frame, frames
from gridwise.explain.limits import MAX_PLAYER_STEPS, MAX_SAVED_STEPS
from gridwise.explain.method import Lesson, Method
from gridwise.explain.pictures import Canvas, column_numbers, frontier_text, memory_lines
from gridwise.picture.description import Look
from gridwise.picture.icons import icon_shapes
from gridwise.picture.shapes import Box, Drawing
from gridwise.picture.svg import to_svg

VERSION = 2
_LONGEST_PATH = 200
"""Every frame repeats its path, so of a deep recursion a page draws only the latest calls."""


def lesson_data(lesson: Lesson, steps: int | None, progress: Progress | None) -> JsonObject:
    """The typedefs in panel.js describe it."""
    most = MAX_PLAYER_STEPS if steps is None else check_int(steps, "steps", least=1)
    most = min(most, MAX_SAVED_STEPS)
    check_area(*lesson.methods[0].shape, MAX_PLAYER_CELLS)
    ends: list[Frame] = []

    def reported(method: Method) -> Iterator[Frame]:
        for frame in chain([first_frame(method)], frames(method, most)):
            if progress:
                progress(len(ends) * most + frame.number, len(lesson.methods) * most)
            yield frame
        ends.append(frame)

    methods = [_method_data(method, reported(method)) for method in lesson.methods]
    finished = all(frame.is_last for frame in ends)
    return {
        "version": VERSION,
        "title": lesson.title,
        "caveat": "" if finished else f"Stopped after {most:,} steps, before the end.",
        "comparison": comparison(lesson, ends),
        "methods": methods,
    }


def to_html(data: JsonObject, speed: float) -> str:
    # In one script, the two modules need no import.
    player = [line for line in _asset("player.js").splitlines() if not line.startswith("import ")]
    return Template(_asset("page.html")).substitute(
        title=escape(data["title"]),
        style=_asset("player.css"),
        lesson=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script="\n".join([_asset("panel.js"), *player]),
        speed=float(speed),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _method_data(method: Method, run: Iterator[Frame]) -> JsonObject:
    """Each frame is a Picture, of which only the cells that changed are listed."""
    canvas, (rows, cols) = Canvas(method), method.shape
    numbers: dict[Look, int] = {}
    before = np.full(rows * cols, -1)
    recorded = []
    for frame in run:
        canvas.write(frame)
        picture = canvas.picture(frame)
        looks = np.array([numbers.setdefault(look, len(numbers)) for look in picture.looks])
        kinds = looks[picture.kinds.ravel()]
        changed, before = np.flatnonzero(kinds != before), kinds
        held = [frontier_text(frame), *memory_lines(frame)]
        recorded.append(
            {
                "changes": np.column_stack([changed, kinds[changed]]).tolist(),
                "rings": [list(cell) for cell in picture.rings],
                "paths": [[list(cell) for cell in path[-_LONGEST_PATH:]] for path in picture.paths],
                "columns": list(column_numbers(frame.step)),
                "counts": frame.counts(),
                "note": frame.note,
                "line": frame.step.line,
                "variables": frame.step.variables,
                "memory": [printable(line) for line in held if line],
                "wrong": frame.is_wrong,
                "done": frame.is_last,
            }
        )
    return {
        "name": method.name,
        "title": method.title,
        "rows": rows,
        "cols": cols,
        "looks": [_look_data(look) for look in numbers],
        "legend": [{"look": _look_data(look), "text": text} for look, text in picture.keys],
        "source": [{"number": number, "text": text} for number, text in method.listing()],
        "frames": recorded,
    }


def _look_data(look: Look) -> dict[str, str | None]:
    image = None
    if look.icon:
        shapes = [Box(0, 0, 40, 40, look.fill), *icon_shapes(look, 20, 20, 40)]
        svg = to_svg(Drawing(40, 40, shapes)).encode()
        image = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return {"fill": look.fill, "ink": look.ink, "text": printable(look.text or ""), "image": image}
