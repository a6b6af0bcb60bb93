"""A lesson as text or data, a step at a time, for a pipe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridwise.core.cells import cell_name
from gridwise.core.text import printable
from gridwise.core.types import JsonObject, Progress
from gridwise.explain.frames import Frame, comparison, first_frame, frames
from gridwise.explain.method import Lesson, Method
from gridwise.explain.pictures import Canvas, frontier_text, memory_lines
from gridwise.picture.terminal import picture_lines


def text_lines(
    lessons: Sequence[Lesson], most: int | None, progress: Progress | None = None
) -> Iterator[str]:
    """The fields of a step are separated by tabs. Every other line is blank or begins with #."""
    for lesson in lessons:
        yield f"# {printable(lesson.title)}"
        yield from _grid(lesson.methods[0])
        ends: list[Frame] = []
        for index, method in enumerate(lesson.methods):
            yield from ["", f"# {method.title}", "# step\texamined\tcell\tnote\tpending\tline"]
            for frame in frames(method, most):
                if progress and most:
                    progress(index * most + frame.number, len(lesson.methods) * most)
                cell, line = frame.step.cell, frame.step.line
                counts = frame.number, frame.examined, cell_name(cell) if cell else "-"
                fields = *counts, printable(frame.note), frontier_text(frame) or "-", line or "-"
                yield "\t".join(map(str, fields))
            ends.append(frame)
        yield ""
        for method, frame in zip(lesson.methods, ends, strict=True):
            cut = "" if frame.is_last else ", stopped before the end"
            yield f"# {method.title}. {frame.counts()}{cut}."
        if sentence := comparison(lesson, ends):
            yield f"# {sentence}"
        yield ""


def records(lessons: Sequence[Lesson], most: int | None) -> Iterator[JsonObject]:
    for lesson in lessons:
        ends: list[Frame] = []
        for method in lesson.methods:
            for frame in frames(method, most):
                step, frontier = frame.step, frame.step.frontier
                yield {
                    "method": method.name,
                    "step": frame.number,
                    "examined": frame.examined,
                    "cell": step.cell and list(step.cell),
                    "note": frame.note,
                    "reads": [list(cell) for cell in step.reads],
                    "writes": [[*cell, str(value)] for cell, value in step.writes.items()],
                    "pending": frontier.size if frontier else 0,
                    "done": frame.is_last,
                    "line": step.line,
                    "variables": step.variables,
                    "calls": step.calls,
                    "memory": memory_lines(frame),
                    "wrong": frame.is_wrong,
                    "comparison": comparison(lesson, [*ends, frame]) or None,
                }
            ends.append(frame)


def _grid(method: Method) -> Iterator[str]:
    picture = replace(Canvas(method).picture(first_frame(method)), keys=())
    for line in picture_lines(picture, 98, colour=False):
        yield "# " + printable("".join(segment.text for segment in line)).rstrip()
