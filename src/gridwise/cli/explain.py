"""gridwise explain"""

import inspect
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwise.cli import groups, inputs, options, output, screen, streams
from gridwise.cli.progress import progress
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, Message, Option
from gridwise.core.seeds import choose_seed
from gridwise.problems import Problem, all_problems

if TYPE_CHECKING:
    from gridwise.explain import Lesson


def command(
    topic: Annotated[str | None, typer.Argument(metavar="TOPIC | FILE.py")] = None,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Your own grid; - for standard input.")
    ] = None,
    given_input: Annotated[
        str | None,
        typer.Option(
            "--input",
            metavar="TEXT_OR_FILE",
            help='All the arguments, as a problem page gives them or as "board=EE/EM click=0,0".',
        ),
    ] = None,
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="NAME", help="One of the approaches; twice for a pair."),
    ] = None,
    problem: Annotated[
        str | None,
        typer.Option(
            "--problem", metavar="P", help="For FILE.py, if its function's name won't tell."
        ),
    ] = None,
    click: Annotated[
        str | None,
        typer.Option("--click", metavar="R,C", help="The cell to click."),
    ] = None,
    word: Annotated[
        str | None, typer.Option("--word", metavar="WORD", help="The word to trace.")
    ] = None,
    words: Annotated[
        str | None,
        typer.Option("--words", metavar="LIST", help="A file of words, or sea,seat,tea."),
    ] = None,
    diagonal: Annotated[
        bool, typer.Option("--diagonal", help="A path may go to 8 neighbours.")
    ] = False,
    match_case: Annotated[bool, typer.Option("--match-case", help="Tell a from A.")] = False,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    seed: options.Seed = None,
    speed: Annotated[float, typer.Option("--speed", metavar="N", help="Steps per second.")] = 4,
    steps: Annotated[
        int | None,
        typer.Option("--steps", metavar="N", help="Print or save only the first N steps."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON per step.")] = False,
    out: Annotated[
        Path | None,
        options.out_option(
            "Save a page that plays it (.html), an animation (.gif), its last frame (.png, .svg) "
            "or the steps (.txt)."
        ),
    ] = None,
    *,
    reading: inputs.Reading,
) -> int:
    """Step through a solution beside its code: one of ours, or your own Python file.

    A terminal shows it, forward and back; a pipe gets the steps as text. With no TOPIC, the
    examples are shown in turn. Your file runs as in gridwise check, which is no sandbox.

    \b
    Topics (a problem's name or number works too):
    {topics}

    \b
    Example:
      gridwise explain 361
      gridwise explain 79 ABC/DEF --word ABED -o lesson.html
      gridwise explain mine.py --input "grid=110/011"
    """
    from gridwise.explain import solution_lesson, topics
    from gridwise.explain.files import FILE_KINDS, check_pace, save_lesson
    from gridwise.explain.transcript import records, text_lines

    output.check_target(out, FILE_KINDS)
    check_pace(steps, speed)
    given: dict[str, Any] = {"click": click, "word": word, "words": words, "seed": seed}
    given |= {"rows": rows, "cols": cols, "count": mines, "diagonal": diagonal or None}
    given = {keyword: value for keyword, value in given.items() if value is not None}
    flags: dict[str | Option, str] = {Option(keyword): keyword for keyword in given}
    flags |= dict.fromkeys(groups.given(reading) if file is None else ["FILE"], "grid")
    if match_case:
        flags["--match-case"] = "ignore_case"

    on_screen = not as_json and out is None and steps is None
    if topic is None:
        if out or given_input or methods or problem:
            raise GridError(f"name one topic ({', '.join(topics.all_topics())}) or a Python file")
        for flag, keyword in flags.items():
            topics.check_option(None, keyword, flag)
        is_tour = on_screen and screen.attach()
        names = [name for name, (_, each) in topics.all_topics().items() if is_tour or each.classic]
        lessons = [*map(topics.make_lesson, names)]
    elif problem or topic == "-" or Path(topic).suffix or os.path.dirname(topic):  # noqa: PTH120
        if unused := next(
            (flag for flag in flags if flag != Option("seed")), methods and "--method"
        ):
            raise GridError(Message(unused, " is for our lessons: give your file --input"))
        source = sys.stdin.buffer if topic == "-" and sys.stdin else Path(topic)
        text = None if given_input is None else inputs.load_call(given_input)
        lessons = [solution_lesson(source, text, problem=problem, seed=seed or 0)]
    else:
        known, _ = topics.find_topic(topic)
        for flag, keyword in flags.items():
            topics.check_option(known, keyword, flag)
        if given_input is not None:
            given["input"] = inputs.load_call(given_input)
        elif "ignore_case" in known.settings:
            given["ignore_case"] = not match_case
        lessons = [_topic_lesson(topic, known, _parsed(known, file, reading, given), methods)]
    on_screen = on_screen and screen.attach()

    if out is not None:
        with progress("Running the steps") as report:
            save_lesson(lessons[0], out, steps=steps, speed=speed, progress=report)
        streams.note(f"Wrote {out}")
    if as_json:
        streams.write(map(output.json_text, records(lessons, steps)))
    elif on_screen:
        from gridwise.tui.explain import ExplainApp

        return screen.run(ExplainApp(lessons, speed=speed))
    elif out is None:
        streams.write(text_lines(lessons, steps))
    return 0


def _topic_lesson(
    topic: str, problem: Problem, given: dict[str, Any], methods: list[str] | None
) -> "Lesson":
    from gridwise.explain import make_lesson

    is_drawn = problem.draws and "seed" not in given and given.keys() & {"rows", "input"}
    if is_drawn:
        given = given | {"seed": choose_seed(None)}
    lesson = make_lesson(topic, methods=methods or None, **given)
    if is_drawn:
        streams.note(f"Seed {given['seed']}.")
    return lesson


def _parsed(
    problem: Problem, file: str | None, reading: inputs.Reading, typed: dict[str, Any]
) -> dict[str, Any]:
    """The arguments of `make_lesson`: what was typed, and what the file holds."""
    parsers: dict[str, Callable[[str], Any]] = {
        "click": _cell,
        "word": lambda text: options.typed_text(text).strip(),
        "words": _words,
    }
    given = typed | {name: parsers[name](typed[name]) for name in parsers if name in typed}
    if file is None:
        return given
    if "input" in given:
        raise GridError("give either FILE or --input, not both")
    if problem.game is None:
        if unused := groups.given(reading):
            raise GridError(
                f"{unused[0]} does not apply to {problem.name}, whose FILE is plain text"
            )
        return given | {"input": inputs.load_call(file)}
    if problem.game == "bombs":
        return given | {"grid": inputs.load_bombs(file, reading)}
    if problem.game == "words":
        letters = inputs.load_letters(file, reading)
        pasted = {"word": letters.word, "words": letters.words}
        wanted = {each.keyword for each in problem.signature.parameters} & pasted.keys()
        return {"grid": letters.grid} | {keyword: pasted[keyword] for keyword in wanted} | given
    from gridwise.mines.board import to_symbols

    board, cells = inputs.load_clicks(file, reading, [given["click"]] if "click" in given else [])
    return {"grid": to_symbols(board, "letters"), "click": cells[0]}


def _cell(text: str) -> Cell:
    return options.parse_cell(text, "--click")


def _words(text: str) -> list[str]:
    if text == "-" or os.path.lexists(text) or Path(text).suffix:
        return inputs.load_words(text)
    return options.typed_text(text).replace(",", " ").split()


def _topic_lines() -> str:
    lines = []
    for problem in all_problems().values():
        for topic in problem.text.topics:
            lines.append(f"  {topic.name:<14} {topic.about}")
        alone = [name for each in problem.text.approaches for name in each.topics[:1]]
        if alone:
            lines.append(f"  {'':<14} One method alone: {', '.join(alone)}")
    return "\n".join(lines)


# Only from 3.13 on does Python take the indent off a docstring itself.
command.__doc__ = inspect.cleandoc(command.__doc__ or "").format(topics=_topic_lines())
