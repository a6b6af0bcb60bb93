"""gridwise explain"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from gridwise.cli import inputs, options, output, screen, streams
from gridwise.cli.progress import progress
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, Option
from gridwise.core.seeds import choose_seed


def command(
    topic: Annotated[str | None, typer.Argument(metavar="TOPIC")] = None,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Your own grid; - for standard input.")
    ] = None,
    click: Annotated[
        str | None,
        typer.Option("--click", metavar="R,C", help="reveal, recursive: the cell to click."),
    ] = None,
    word: Annotated[
        str | None, typer.Option("--word", metavar="WORD", help="word: the word to trace.")
    ] = None,
    words: Annotated[
        str | None,
        typer.Option("--words", metavar="LIST", help="trie: a file of words, or sea,seat,tea."),
    ] = None,
    diagonal: Annotated[bool, typer.Option("--diagonal", help="word, trie: 8 neighbours.")] = False,
    match_case: Annotated[
        bool, typer.Option("--match-case", help="word, trie: a is not A.")
    ] = False,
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
    """Step through a textbook method beside its code, on your grid or an example.

    A terminal shows it, forward and back; a pipe gets the steps as text. With no TOPIC, the
    examples are shown in turn.

    \b
    Topics:
      reveal     dfs beside bfs (depth-first, breadth-first); either name shows one alone
      recursive  depth-first by recursion, with the call stack
      lay        mines drawn into a set, then counted
      sparse     storing every cell beside storing only the mines
      word       one word, by backtracking
      trie       many words, with a trie
      bomb       brute-force beside dp (segments); either name shows one alone

    \b
    Example:
      gridwise explain dp
      gridwise explain word ABC/DEF --word ABED -o lesson.html
    """
    from gridwise.explain import topics
    from gridwise.explain.files import FILE_KINDS, check_pace, save_lesson
    from gridwise.explain.transcript import records, text_lines

    output.check_target(out, FILE_KINDS)
    check_pace(steps, speed)
    if topic is None and out is not None:
        raise GridError(f"-o saves one topic: name one of {', '.join(topics.TOPICS)}")
    name = None if topic is None else topics.find_topic(topic)[0]
    given: dict[str, Any] = {"click": click, "word": word, "words": words, "seed": seed}
    given |= {"rows": rows, "cols": cols, "count": mines, "diagonal": diagonal or None}
    given = {keyword: value for keyword, value in given.items() if value is not None}
    for keyword in given:
        topics.check_option(name, keyword, Option(keyword))
    for flag in ["FILE"] * (file is not None) + reading.given():
        topics.check_option(name, "grid", flag)
    if match_case:
        topics.check_option(name, "ignore_case", "--match-case")

    on_screen = not as_json and out is None and steps is None
    if topic is None:
        on_screen = on_screen and screen.attach()
        lessons = [*map(topics.make_lesson, topics.TOPICS if on_screen else topics.CLASSIC_TOPICS)]
    else:
        if name in ("word", "trie"):
            given["ignore_case"] = not match_case
        if is_random := rows is not None and seed is None:
            given["seed"] = choose_seed(None)
        lessons = [topics.make_lesson(topic, **_parsed(name, file, reading, given))]
        if is_random:
            streams.note(f"Seed {given['seed']}.")
        on_screen = on_screen and screen.attach()

    if out is not None:
        with progress("Running the steps") as report:
            caveat = save_lesson(lessons[0], out, steps=steps, speed=speed, progress=report)
        streams.note(f"Wrote {out}. {caveat}" if caveat else f"Wrote {out}")
    if as_json:
        streams.write(map(output.json_text, records(lessons, steps)))
    elif on_screen:
        from gridwise.tui.explain import ExplainApp

        return screen.run(ExplainApp(lessons, speed=speed))
    elif out is None:
        streams.write(text_lines(lessons, steps))
    return 0


def _parsed(
    topic: str | None, file: str | None, reading: inputs.Reading, typed: dict[str, Any]
) -> dict[str, Any]:
    """The arguments of `make_lesson`: what was typed, and what the file holds."""
    parsers: dict[str, Callable[[str], Any]] = {
        "click": _cell,
        "word": options.typed_text,
        "words": _words,
    }
    given = typed | {name: parsers[name](typed[name]) for name in parsers if name in typed}
    if file is None:
        return given
    if topic == "bomb":
        return {"grid": inputs.load_bombs(file, reading)}
    if topic in ("word", "trie"):
        letters = inputs.load_letters(file, reading)
        pasted = {"word": letters.word} if topic == "word" else {"words": letters.words}
        return {"grid": letters.grid, **pasted, **given}
    from gridwise.mines.board import to_symbols

    board, cells = inputs.load_clicks(file, reading, [given["click"]] if "click" in given else [])
    return {"grid": to_symbols(board, "letters"), "click": cells[0]}


def _cell(text: str) -> Cell:
    return options.parse_cell(text, "--click")


def _words(text: str) -> list[str]:
    if text == "-" or os.path.lexists(text) or Path(text).suffix:
        return inputs.load_words(text)
    return options.typed_text(text).replace(",", " ").split()
