"""A lesson as the JSON that player.js plays, and as one web page that needs no other file."""

import base64
import json
from collections.abc import Callable, Sequence
from html import escape
from importlib.resources import files
from itertools import chain, compress, count, islice, repeat
from operator import ne
from string import Template
from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_area, check_int
from gridwise.core.limits import MAX_PLAYER_CELLS, MAX_PLAYER_STEPS, MAX_SAVED_STEPS
from gridwise.core.text import printable
from gridwise.explain.code import listing
from gridwise.explain.method import Lesson, Method
from gridwise.explain.replay import START, frames, legend, pending_look, pending_text
from gridwise.picture.description import Look
from gridwise.picture.icons import icon_shapes
from gridwise.picture.shapes import Box, Drawing
from gridwise.picture.svg import to_svg

VERSION = 1


def lesson_data(
    lesson: Lesson, steps: int | None, progress: Callable[[float, float], None] | None
) -> dict[str, Any]:
    """The typedefs in panel.js describe it."""
    most = MAX_PLAYER_STEPS if steps is None else check_int(steps, "steps", least=1)
    most = min(most, MAX_SAVED_STEPS)
    check_area(*lesson.methods[0].picture.shape, MAX_PLAYER_CELLS)
    methods = [_method_data(method, most, progress) for method in lesson.methods]
    finished = all(method["frames"][-1]["done"] for method in methods)
    caveat = "" if finished else f"Stopped after {most:,} steps, before the end."
    return {"version": VERSION, "title": lesson.title, "caveat": caveat, "methods": methods}


def to_html(data: dict[str, Any], speed: float) -> str:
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


def _method_data(
    method: Method, most: int, progress: Callable[[float, float], None] | None
) -> dict[str, Any]:
    picture = method.picture
    rows, cols = picture.shape
    looks: dict[Look, int] = {}

    def look_number(look: Look) -> int:
        return looks.setdefault(look, len(looks))

    def place(cell: Cell | None) -> int | None:
        return None if cell is None else cell[0] * cols + cell[1]

    faces = (picture.cell(*cell) for cell in np.ndindex(rows, cols))
    cells = [look_number(look._replace(text=text)) for look, text in faces]
    recorded = []
    before: list[Cell] = []
    columns: Sequence[int] = ()
    for frame in chain([START], islice(frames(method), most)):
        if progress:
            progress(frame.number, most)
        state, pending = frame.state(), list(frame.pending)
        start, stop = _kept_part(before, pending)
        writes, counts = frame.writes.items(), state.memory.columns
        changed = compress(count(), map(ne, counts, columns or repeat(None)))
        recorded.append(
            {
                "counts": frame.counts(),
                "note": frame.note,
                "cell": place(frame.cell),
                "writes": [[place(at), look_number(method.written(text))] for at, text in writes],
                "keep": [start, stop],
                "add": list(map(place, pending[stop - start :])),
                "line": state.line,
                "variables": dict(state.variables),
                "memory": [pending_text(method, frame), *map(printable, state.memory.lines)],
                "columns": [[col, counts[col]] for col in changed],
                "marker": place(state.memory.marker),
                "done": frame.is_answer,
            }
        )
        before, columns = pending, counts
    return {
        "name": method.name,
        "title": method.title,
        "rows": rows,
        "cols": cols,
        "cells": cells,
        "marker": method.marker and look_number(method.marker),
        "joined": method.joined,
        "looks": [_look_data(look) for look in looks],
        "pendingLooks": [_look_data(pending_look(look)) for look in looks],
        "legend": [{"look": _look_data(look), "text": text} for look, text in legend(method)],
        "source": [{"number": number, "text": text} for number, text in listing(method)],
        "frames": recorded,
    }


def _kept_part(before: Sequence[Cell], after: Sequence[Cell]) -> tuple[int, int]:
    """The slice of `before` that `after` begins with: a stack keeps its start, a queue its end."""
    start = int(len(before) > 1 and len(after) > 0 and before[1] == after[0])
    differs = [*map(ne, before[start:], after), True]
    return start, start + differs.index(True)


def _look_data(look: Look) -> dict[str, str | None]:
    image = None
    if look.icon:
        shapes = [Box(0, 0, 40, 40, look.fill), *icon_shapes(look, 20, 20, 40)]
        svg = to_svg(Drawing(40, 40, shapes)).encode()
        image = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return {"fill": look.fill, "ink": look.ink, "text": printable(look.text or ""), "image": image}
