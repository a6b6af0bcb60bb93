"""A lesson as text or data, a step at a time, for a pipe."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from gridwise.core.cells import cell_name
from gridwise.core.text import printable
from gridwise.explain.method import Lesson, Method
from gridwise.explain.replay import END, Frame, frames, pending_text
from gridwise.picture.description import Picture
from gridwise.picture.terminal import picture_lines


def text_lines(
    lessons: Sequence[Lesson],
    most: int | None,
    progress: Callable[[float, float], None] | None = None,
) -> Iterator[str]:
    """The fields of a step are separated by tabs. Every other line is blank or begins with #."""
    for lesson in lessons:
        yield f"# {lesson.title}"
        yield from _grid(lesson.methods[0].picture)
        totals = []
        for method in lesson.methods:
            yield ""
            yield f"# {method.title}"
            yield f"# step\texamined\tcell\tnote\t{method.pending}"
            for frame in _first(method, most):
                if progress:
                    progress(frame.number, most or END)
                cell = cell_name(frame.cell) if frame.cell else "-"
                fields = frame.number, frame.examined, cell, frame.note, pending_text(method, frame)
                yield "\t".join(map(str, fields)).rstrip()
            cut = "" if frame.is_answer else ", stopped before the end"
            totals.append(f"# {method.title}. {frame.counts()}{cut}.")
        yield from ["", *totals, ""]


def records(lessons: Sequence[Lesson], most: int | None) -> Iterator[dict[str, object]]:
    for method in (method for lesson in lessons for method in lesson.methods):
        for frame in _first(method, most):
            state = frame.state()
            yield {
                "method": method.name,
                "step": frame.number,
                "examined": frame.examined,
                "cell": frame.cell and list(frame.cell),
                "note": frame.note,
                "writes": [[*cell, text] for cell, text in frame.writes.items()],
                "pending": len(frame.pending),
                "done": frame.is_answer,
                "line": state.line,
                "variables": dict(state.variables),
                "memory": list(state.memory.lines),
            }


def _first(method: Method, most: int | None) -> Iterator[Frame]:
    return islice(frames(method), min(most or END, END))


def _grid(picture: Picture) -> Iterator[str]:
    for line in picture_lines(replace(picture, keys=()), 98, colour=False):
        yield "# " + printable("".join(segment.text for segment in line)).rstrip()
