"""Puzzles as one web page that needs no other file, and is played by pointer or keyboard."""

import hashlib
import json
import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from gridwise.picture.colours import path_colour
from gridwise.picture.fonts import Fonts, MissingLetter
from gridwise.picture.shapes import starts_from_right
from gridwise.words.match import Match
from gridwise.words.puzzle.directions import STEPS, is_right_to_left
from gridwise.words.puzzle.listing import Item, items
from gridwise.words.puzzle.options import PageOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.headings import (
    copy_numbers,
    heading_language,
    headings,
    instructions_of,
)

_ARROWS = dict(zip(STEPS, "→↓↘↗←↑↖↙", strict=True))
_STYLES = ("grid.css", "page.css", "media.css")
_SCRIPTS = ("board.js", "selection.js", "list.js", "play.js")


def to_html(puzzles: Sequence[Puzzle], options: PageOptions) -> str:
    """Users' text is only ever escaped markup: the script reads what it needs from the page."""
    first, fonts = puzzles[0], Fonts(options.font)
    numbered = zip(puzzles, copy_numbers(len(puzzles)), strict=True)
    body = "\n".join(_section(puzzle, number, options, fonts) for puzzle, number in numbered)
    # The modules become one, and so need not import each other.
    script = re.sub(r"(?m)^import .*\n", "", "\n".join(map(_asset, _SCRIPTS)))
    css = "\n".join(map(_asset, _STYLES))
    rules, families = fonts.embedded_css([body, script, css])
    return Template(_asset("page.html")).substitute(
        language=first.language or "en",
        title=escape(first.title or headings(first.language).title),
        font_rules=rules,
        families=families,
        scale=1.4 if options.large_print else 1,
        style=css,
        body=body,
        script=script,
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text("utf-8")


def _section(puzzle: Puzzle, number: str, options: PageOptions, fonts: Fonts) -> str:
    names, listed = headings(puzzle.language), items(puzzle, options.listing)
    has_clues = any(item.clue for item in listed)
    is_backwards = is_right_to_left(puzzle.words)
    # The page's own words may be in another language and direction than the puzzle's.
    spoken = heading_language(puzzle.language), _direction(starts_from_right(names.drag))
    message = (
        f'<p class="message" dir="{spoken[1]}">{escape(names.message)}: '
        f"<bdi hidden>{escape(puzzle.message)}</bdi></p>"
    )
    told = instructions_of(puzzle)
    instructions = f'<p class="instructions" dir="auto">{escape(told)}</p>'
    blank = 8 if has_clues else 0
    widths = sorted(len(item.clue) + blank + len(item.shown or item.word) for item in listed)
    classes = {"clues": has_clues, "ruled": options.grid_lines, "winding": puzzle.winding}
    return Template(_asset("section.html")).substitute(
        {name: escape(text) for name, text in names._asdict().items()},
        id=_identity(puzzle),
        classes=" ".join(name for name, applies in classes.items() if applies),
        language=puzzle.language or "en",
        direction=_direction(is_backwards),
        spoken='lang="{}" dir="{}"'.format(*spoken),
        title=escape(puzzle.title or names.title),
        number=number,
        height=len(puzzle.grid),
        width=len(puzzle.grid[0]),
        entry=max(widths[len(widths) * 4 // 5] + 1, 6),
        word=f"{_widest_word(listed, fonts):.2f}",
        rows=_rows(puzzle),
        items="\n".join(map(_item, range(len(listed)), listed, puzzle.answers)),
        # The selector asks for an arrow as text, not as an emoji.
        arrows=" ".join(f"{_ARROWS[name]}\ufe0e" for name in puzzle.directions),
        message=message if puzzle.message else "",
        instructions=instructions if told else "",
    )


def _widest_word(listed: Sequence[Item], fonts: Fonts) -> float:
    """In ems. A phrase may wrap, but a word must not."""
    words = [word for item in listed for word in (*item.word.split(), *item.shown.split())]
    try:
        return max(fonts.set(word).width for word in words)
    except MissingLetter:  # which the browser may have
        return max(map(len, words))


def _direction(right_to_left: bool) -> str:
    return "rtl" if right_to_left else "ltr"


def _identity(puzzle: Puzzle) -> str:
    """The name under which a browser keeps the progress. Stored games depend on it."""
    places = [answer.cells for answer in puzzle.answers]
    return hashlib.sha256(json.dumps([puzzle.grid, places]).encode()).hexdigest()[:20]


def _rows(puzzle: Puzzle) -> str:
    hidden = set(puzzle.message_cells)

    def cell(row: int, col: int, letter: str) -> str:
        mark = ' class="secret"' if (row, col) in hidden else ""
        if not letter:
            return '<td class="hole"></td>'
        return f'<td tabindex="-1"{mark}>{escape(letter)}</td>'

    rows = "\n".join(
        "<tr>" + "".join(cell(row, col, letter) for col, letter in enumerate(letters)) + "</tr>"
        for row, letters in enumerate(puzzle.grid)
    )
    return rows.replace('tabindex="-1"', 'tabindex="0"', 1)  # Tab stops at one cell


def _item(index: int, item: Item, answer: Match) -> str:
    """A word that is not shown has a blank, which the script fills when it is found."""
    blank = escape(item.shown or ("" if item.clue else "?"))
    content = f"<bdi>{blank}</bdi>"
    if item.shown != item.word:
        content = f'<bdi data-blank="{blank}">{blank}</bdi>'
    if item.clue:
        content = f"<bdi>{escape(item.clue)}</bdi> {content}"
    cells = json.dumps(answer.cells, separators=(",", ":"))
    return (
        f'<li data-cells="{cells}" data-word="{escape(item.word)}" '
        f'data-colour="{path_colour(index)}">{content}</li>'
    )
