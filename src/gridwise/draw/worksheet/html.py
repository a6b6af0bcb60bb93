"""Puzzles as one web page that needs no other file, and is played by pointer or keyboard."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from gridwise.draw.fonts import Fonts
from gridwise.draw.picture import light_colour
from gridwise.draw.worksheet.headings import headings
from gridwise.words import Puzzle
from gridwise.words.puzzle.directions import is_right_to_left

_ARROWS = dict(
    zip(
        ("right", "down", "down-right", "up-right", "left", "up", "up-left", "down-left"),
        "→↓↘↗←↑↖↙",
        strict=True,
    )
)


def to_html(puzzles: Sequence[Puzzle], fonts: Fonts, style: object, *, large_print: bool) -> str:
    """Users' text is only ever escaped markup: the script reads what it needs from the page."""
    first = puzzles[0]
    numbers = [f"{number} / {len(puzzles)}" for number in range(1, len(puzzles) + 1)]
    body = "\n".join(map(_section, puzzles, numbers if len(puzzles) > 1 else [""]))
    rules, families = fonts.embedded_css([body, _asset("play.js")])
    return Template(_asset("page.html")).substitute(
        language=first.language or "",
        title=escape(first.title or headings(first.language).title),
        font_rules=rules,
        families=families,
        scale=1.4 if large_print else 1,
        style=_asset("page.css"),
        body=body,
        script=_asset("play.js"),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _section(puzzle: Puzzle, number: str) -> str:
    names = headings(puzzle.language)
    hidden = set(puzzle.message_cells)

    def cell(row: int, col: int, letter: str) -> str:
        mark = ' class="secret"' if (row, col) in hidden else ""
        if not letter:
            return '<td class="hole"></td>'
        return f'<td tabindex="-1"{mark}>{escape(letter)}</td>'

    rows = [
        "<tr>" + "".join(cell(row, col, letter) for col, letter in enumerate(letters)) + "</tr>"
        for row, letters in enumerate(puzzle.grid)
    ]
    words = [
        f'<li data-ends="{cells[0][0]},{cells[0][1]} {cells[-1][0]},{cells[-1][1]}" '
        f'data-colour="{light_colour(index)}"><bdi>{escape(typed)}</bdi></li>'
        for index, (typed, (_, cells)) in enumerate(zip(puzzle.words, puzzle.answers, strict=True))
    ]
    message = f"{names.message}: <bdi hidden>{escape(puzzle.message)}</bdi>"
    return Template(_asset("section.html")).substitute(
        direction="rtl" if is_right_to_left(puzzle.words) else "ltr",
        title=escape(puzzle.title or names.title),
        number=number,
        height=len(puzzle.grid),
        width=len(puzzle.grid[0]),
        rows="\n".join(rows),
        words="\n".join(words),
        directions=", ".join(puzzle.directions),
        # The selector asks for an arrow as text, not as an emoji.
        arrows=" ".join(f"{_ARROWS[name]}\ufe0e" for name in puzzle.directions),
        message=message if puzzle.message else "",
    )
