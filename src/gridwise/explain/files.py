"""Saves a lesson as the kind of file that its name asks for."""

from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from gridwise.core.atomic import replacing
from gridwise.core.checks import argument_error, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.notices import notify
from gridwise.core.types import FilePath, Progress
from gridwise.explain.limits import MAX_SAVED_STEPS
from gridwise.explain.method import Lesson

FILE_KINDS = (".html", ".gif", ".png", ".svg", ".txt")


def save_lesson(
    lesson: Lesson,
    path: FilePath,
    *,
    steps: int | None = None,
    speed: float = 4,
    progress: Progress | None = None,
) -> str:
    """Write a page that plays it (.html), an animation (.gif), its last frame (.png, .svg) or its
    steps (.txt). `speed` is in steps per second. Returns what had to be left out, or ""."""
    kind = Path(path).suffix.lower()
    if kind not in FILE_KINDS:
        raise GridError(f"{path}: the name must end in one of {', '.join(FILE_KINDS)}")
    check_pace(steps, speed)
    with replacing(path) as stream:
        caveat = _write(lesson, stream, kind, steps, speed, progress)
    if caveat:
        notify(caveat)
    return caveat


def _write(
    lesson: Lesson,
    stream: BinaryIO,
    kind: str,
    steps: int | None,
    speed: float,
    progress: Progress | None,
) -> str:
    if kind == ".html":
        from gridwise.explain.player import to_html

        data = lesson.to_dict(steps=steps, progress=progress)
        stream.write(to_html(data, speed).encode())
        return str(data["caveat"])
    if kind == ".txt":
        from gridwise.explain.transcript import text_lines

        lines = text_lines([lesson], steps or MAX_SAVED_STEPS, progress)
        stream.writelines(f"{line}\n".encode() for line in lines)
        return ""
    from gridwise.explain.film import Film

    with closing(Film(lesson, steps or MAX_SAVED_STEPS, progress)) as film:
        if kind == ".gif":
            film.write_gif(stream, speed)
        else:
            stream.write(film.last_frame(kind))
    return film.caveat


def check_pace(steps: object, speed: object) -> None:
    if not isinstance(speed, int | float) or not 0.01 <= speed <= 1_000_000:
        raise argument_error(
            "speed", f"must be from 0.01 to 1,000,000 steps per second, not {quote(speed)}"
        )
    if steps is not None:
        check_int(steps, "steps", least=1)
