"""gridwise explain"""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridwise.cli import inputs, options, output, screen, streams
from gridwise.cli.progress import progress
from gridwise.core.atomic import replacing
from gridwise.core.checks import check_int
from gridwise.core.errors import GridError

if TYPE_CHECKING:
    from gridwise.explain.lessons import Lesson

FILE_KINDS = (".gif", ".png", ".svg", ".txt")
STEPS_IN_A_FILE = 200_000


class Topic(StrEnum):
    REVEAL = "reveal"
    DEPTH_FIRST = "depth-first"
    BREADTH_FIRST = "breadth-first"
    LAY = "lay"
    WORD = "word"
    BOMB = "bomb"
    BRUTE_FORCE = "brute-force"
    SEGMENTS = "segments"


_PROBLEM_OF = {
    Topic.DEPTH_FIRST: Topic.REVEAL,
    Topic.BREADTH_FIRST: Topic.REVEAL,
    Topic.BRUTE_FORCE: Topic.BOMB,
    Topic.SEGMENTS: Topic.BOMB,
}
_READING = ("FILE", *(f"--{name}" for name in vars(inputs.DETECT)))
_TAKES = {
    Topic.REVEAL: (*_READING, "--click"),
    Topic.LAY: ("--rows", "--cols", "--mines", "--seed"),
    Topic.WORD: (*_READING, "--word", "--diagonal", "--match-case"),
    Topic.BOMB: _READING,
}


def command(
    topic: Annotated[Topic | None, typer.Argument(metavar="TOPIC", case_sensitive=False)] = None,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Your own grid; - for standard input.")
    ] = None,
    click: Annotated[
        str | None, typer.Option("--click", metavar="R,C", help="reveal: the cell to click.")
    ] = None,
    word: Annotated[
        str | None, typer.Option("--word", metavar="WORD", help="word: the word to trace.")
    ] = None,
    diagonal: Annotated[bool, typer.Option("--diagonal", help="word: 8 neighbours.")] = False,
    match_case: Annotated[bool, typer.Option("--match-case", help="word: a is not A.")] = False,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    seed: options.Seed = None,
    speed: Annotated[float, typer.Option("--speed", metavar="N", help="Steps a second.")] = 4,
    steps: Annotated[
        int | None,
        typer.Option(
            "--steps",
            metavar="N",
            help=f"Print or save only the first N steps; for -o, {STEPS_IN_A_FILE:,} unless told.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a step.")] = False,
    out: Annotated[
        Path | None,
        options.out_option(
            "Save the animation (.gif), its last frame (.png, .svg) or the steps (.txt)."
        ),
    ] = None,
    *,
    reading: inputs.Reading,
) -> int:
    """Step through a textbook method, on your grid or an example.

    A terminal shows it, forward and back; a pipe gets the steps as text. With no TOPIC, each
    problem is shown in turn.

    \b
    Topics:
      reveal  depth-first beside breadth-first; either name shows one alone
      lay     mines drawn into a set, then counted
      word    backtracking
      bomb    brute-force beside segments; either name shows one alone

    \b
    Example:
      gridwise explain bomb
      gridwise explain word ABC/DEF --word ABED -o word.gif
    """
    from gridwise.cli import lessons as load
    from gridwise.explain.transcript import records, text_lines

    output.check_target(out, FILE_KINDS)
    if not 0.01 <= speed <= 1_000_000:
        raise GridError(f"--speed must be from 0.01 to 1,000,000 steps a second, not {speed:g}")
    if steps is not None:
        check_int(steps, "--steps", least=1)
    if topic is None and out is not None:
        raise GridError(f"-o saves one topic: name one of {', '.join(Topic)}")
    problem = None if topic is None else _PROBLEM_OF.get(topic, topic)
    source = load.Source(file, reading)
    given: dict[str, object] = dict(zip(_READING, (file, *vars(reading).values()), strict=True))
    given |= {"--rows": rows, "--cols": cols, "--mines": mines, "--seed": seed, "--click": click}
    given |= {"--word": word, "--diagonal": diagonal or None, "--match-case": match_case or None}
    _refuse_strays(problem, given)
    loaders: dict[Topic, Callable[[], Lesson]] = {
        Topic.REVEAL: lambda: load.reveal(source, click),
        Topic.LAY: lambda: load.lay(rows, cols, mines, seed),
        Topic.WORD: lambda: load.word(source, word, diagonal=diagonal, match_case=match_case),
        Topic.BOMB: lambda: load.bomb(source),
    }
    lessons = [loader() for name, loader in loaders.items() if problem in (name, None)]
    if topic in _PROBLEM_OF:
        alone = [method for method in lessons[0].methods if method.name == topic]
        lessons = [lessons[0]._replace(methods=alone)]

    if out is not None:
        _save(lessons[0], out, steps or STEPS_IN_A_FILE, speed)
    if as_json:
        streams.write(map(output.json_text, records(lessons, steps)))
    elif out is None and steps is None and screen.attach():
        from gridwise.tui.explain import ExplainApp

        return screen.run(ExplainApp(lessons, speed=speed))
    elif out is None:
        streams.write(text_lines(lessons, steps))
    return 0


def _refuse_strays(problem: Topic | None, given: dict[str, object]) -> None:
    for name, value in given.items():
        if value is not None and (problem is None or name not in _TAKES[problem]):
            topics = " or ".join(topic for topic, names in _TAKES.items() if name in names)
            raise GridError(f"{name} belongs to the topic {topics}")


def _save(lesson: "Lesson", out: Path, most: int, speed: float) -> None:
    from gridwise.explain.film import Film
    from gridwise.explain.transcript import text_lines

    kind, caveat = out.suffix.lower(), ""
    with replacing(out) as stream, progress("Running the steps") as report:
        if kind == ".txt":
            streams.write_file(stream, text_lines([lesson], most))
        else:
            film = Film(lesson, most, report)
            if kind == ".gif":
                film.write_gif(stream, speed)
            else:
                stream.write(output.drawing_file(film.drawing(), kind))
            caveat = film.caveat
    streams.note(f"Wrote {out}. {caveat}" if caveat else f"Wrote {out}")
