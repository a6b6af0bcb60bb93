"""A lesson as the JSON that player.js plays, and as one web page that needs no other file."""

import json
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import chain
from string import Template

from gridwise.core.checks import check_area, check_int
from gridwise.core.limits import MAX_PLAYER_CELLS
from gridwise.core.text import printable
from gridwise.core.types import JsonObject, Progress
from gridwise.explain.colours import colours_of
from gridwise.explain.frames import Frame, comparison, first_frame, frames
from gridwise.explain.limits import MAX_PLAYER_STEPS, MAX_SAVED_STEPS
from gridwise.explain.method import Lesson, Method
from gridwise.explain.pictures import Canvas, column_numbers, frontier_text, memory_lines
from gridwise.picture import browser

VERSION = 3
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
    modules = [*browser.SCRIPTS, "explain/panel.js", "explain/player.js"]
    # In one script, the modules need no import.
    lines = [line for name in modules for line in _asset(name).splitlines()]
    return Template(_asset("explain/page.html")).substitute(
        title=escape(data["title"]),
        style=_asset("picture/board.css") + _asset("explain/player.css"),
        lesson=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script="\n".join(line for line in lines if not line.startswith("import ")),
        speed=float(speed),
    )


def _asset(name: str) -> str:
    return files("gridwise").joinpath(name).read_text("utf-8")


def _method_data(method: Method, run: Iterator[Frame]) -> JsonObject:
    """Each frame is a Picture, of which only the cells that changed are listed."""
    canvas = Canvas(method)
    pictures = browser.PictureSeries(canvas.picture(first_frame(method)))
    listing, recorded = method.listing(), []
    for frame in run:
        canvas.write(frame)
        picture = canvas.picture(frame)
        held = [frontier_text(frame), *memory_lines(frame)]
        recorded.append(
            {
                "changes": pictures.add(picture),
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
        "picture": pictures.to_dict(),
        "source": [{"number": number, "text": text} for number, text in listing],
        "colours": colours_of("\n".join(text for _, text in listing), "python"),
        "frames": recorded,
    }
