"""Worksheets and books. The only paths here are those of the task's own temporary folder."""

import base64
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from gridwise.core.errors import GridError
from gridwise.web.problems import Problem, blaming, sentences
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import listed, name_or_number, typed, uploaded

if TYPE_CHECKING:
    from gridwise.words import Puzzle
    from gridwise.words.puzzle.collection import Part

_LOOK = ("listing", "grid_lines", "large_print")
_BOOK = ("trim", "subtitle", "author", "copyright", "contents", "solutions")


class _Order(NamedTuple):
    """A request, sorted by the library call that takes each part."""

    parts: Sequence["Part"]
    title: str
    recipe: dict[str, Any]
    look: dict[str, Any]
    folder: Path
    notices: list[str]

    def puzzles(self, copies: int) -> list["Puzzle"]:
        from gridwise.reading.wordlists import WordList
        from gridwise.words import Puzzle, make_puzzles
        from gridwise.words.puzzle.spelling import check_text

        if isinstance(first := self.parts[0], WordList):
            named: dict[str, Any] = {"title": self.title or first.name, "clues": first.clues}
            report = progress.stage("Placing words")
            return make_puzzles(first.words, copies, progress=report, **named, **self.recipe)
        saved = (part for part in self.parts if isinstance(part, Puzzle))
        texts = {"title": self.title, "instructions": self.recipe["instructions"]}
        given = {name: check_text(text, f"the {name}") for name, text in texts.items() if text}
        return [replace(puzzle, **given) for puzzle in saved]  # type: ignore[arg-type]


def make_sheet(
    kind: str, copies: int, paper: str, answers: bool | None, grid_only: bool, **asked: Any
) -> dict[str, Any]:
    from gridwise.words.puzzle.saving import check_kind, save_puzzles

    with blaming("kind"):
        check_kind(f".{kind}", copies, answers, grid_only)
    with _order(asked, several=False) as order:
        puzzles, path = order.puzzles(copies), order.folder / f"sheet.{kind}"
        how: dict[str, Any] = {"paper": paper, "answers": answers, "grid_only": grid_only}
        report = progress.stage("Drawing pages")
        notices = save_puzzles(puzzles, path, progress=report, **how, **order.look)
        notices += [notice for puzzle in puzzles for notice in puzzle.notices]
        return _file(path, puzzles[0].title, puzzles[0].seed, [*order.notices, *notices])


def make_book(**asked: Any) -> dict[str, Any]:
    from gridwise.words.puzzle.book.files import save_book

    own = {name: asked.pop(name) for name in _BOOK}
    with _order(asked, several=True) as order:
        path, report = order.folder / "book.pdf", progress.stage("Making the book")
        options = own | order.look | order.recipe
        book = save_book(order.parts, path, title=order.title, progress=report, **options)
        return _file(path, order.title, book.seed, [*order.notices, *book.notices])


def preview_page(
    paper: str, answers: bool | None, trim: str | None, page: int, **asked: Any
) -> dict[str, Any]:
    from gridwise.words.puzzle.saving import save_puzzles

    with _order(asked, several=trim is not None) as order:
        if trim is None:
            puzzle, path = order.puzzles(1)[0], order.folder / "page.svg"
            notices = save_puzzles(puzzle, path, paper=paper, answers=answers, **order.look)
            svg = path.read_text("utf-8")
        else:
            puzzle, svg = _book_page(order, trim, min(page, len(order.parts) - 1))
            notices = []
        return {
            "svg": svg,
            "lists": len(order.parts),
            "words": len(puzzle.words),
            "clues": len(puzzle.clues),
            "size": [len(puzzle.grid), len(puzzle.grid[0])],
            "notices": sentences([*order.notices, *puzzle.notices, *notices]),
        }


def read_lists(**file: Any) -> dict[str, Any]:
    from gridwise.reading.wordlists import WordList
    from gridwise.words.puzzle.collection import parts_of

    document = uploaded(**file)
    with blaming("file"):
        parts = parts_of(document, clues=None)
    lists = [
        part if isinstance(part, WordList) else WordList(part.title, part.words, part.clues)
        for part in parts
    ]
    return {
        "lists": [one._asdict() for one in lists],
        "saved": [part.to_dict() for part in parts if not isinstance(part, WordList)],
        "notices": sentences(document.notices),
    }


@contextmanager
def _order(asked: dict[str, Any], *, several: bool) -> Iterator[_Order]:
    from gridwise.reading.wordlists import clued_list
    from gridwise.words.puzzle.collection import check_count, parts_of
    from gridwise.words.puzzle.formats import saved_puzzles
    from gridwise.words.puzzle.listing import wants_clues

    with TemporaryDirectory(ignore_cleanup_errors=True) as name, blaming("words"):
        folder, document, clues = Path(name), typed(asked.pop("words")), asked.pop("clues")
        document.column = name_or_number(asked.pop("column"))
        clues = wants_clues(asked["listing"]) if clues is None else clues
        parts: Sequence[Part]
        if (saved := asked.pop("saved")) is not None:
            parts = _saved(saved, folder)
        elif several:
            parts = parts_of(document, clues=clues)
        else:
            parts = saved_puzzles(document) or [clued_list(document, clues=clues)]
        check_count(len(parts))
        look = {name: asked.pop(name) for name in _LOOK} | {
            "font": _font(asked.pop("font"), folder)
        }
        asked["avoid"] = listed(asked["avoid"], "avoid") if asked["avoid"] else ()
        if asked["mask"] is not None:
            asked["shape"], asked["mask"] = _mask(asked["mask"], folder)
        yield _Order(parts, asked.pop("title"), asked, look, folder, document.notices)


def _written(data: str, folder: Path, field: str) -> Path:
    try:
        (folder / field).write_bytes(base64.b64decode(data, validate=True))
    except ValueError:
        raise Problem(422, "This should be a file's bytes in base64.", field) from None
    return folder / field


def _saved(data: str, folder: Path) -> list["Puzzle"]:
    from gridwise.words.puzzle.formats import read_puzzles

    path = _written(data, folder, "saved")
    with _about_file(path):
        return read_puzzles(path.read_bytes())


def _mask(data: str, folder: Path) -> tuple[Any, Any]:
    from gridwise.words.puzzle.masks import read_mask

    path = _written(data, folder, "mask")
    with _about_file(path):
        return read_mask(path)


def _font(data: str | None, folder: Path) -> Path | None:
    from gridwise.picture.fonts import Fonts

    if data is None:
        return None
    path = _written(data, folder, "font")
    with _about_file(path):
        Fonts(path)
    return path


@contextmanager
def _about_file(path: Path) -> Iterator[None]:
    """The temporary path means nothing to the user."""
    with blaming(path.name):
        try:
            yield
        except GridError as error:
            text = str(error).removeprefix(f"{path}: ").replace(str(path), "this file")
            raise GridError(text) from None


def _book_page(order: _Order, trim: str, index: int) -> tuple["Puzzle", str]:
    from gridwise.core.seeds import choose_seed
    from gridwise.picture.fonts import Fonts
    from gridwise.picture.shapes import Drawing
    from gridwise.picture.svg import to_svg
    from gridwise.words.puzzle.book.layout import Layout
    from gridwise.words.puzzle.book.trims import check_trim
    from gridwise.words.puzzle.listing import check_listing
    from gridwise.words.puzzle.worksheet.grid import Style
    from gridwise.words.puzzle.worksheet.printing import font_advice

    with blaming("trim"):
        size = check_trim(trim)
    recipe = order.recipe | {"seed": choose_seed(order.recipe["seed"]) + index}
    (puzzle,) = order._replace(parts=[order.parts[index]], title="", recipe=recipe).puzzles(1)
    look, fonts = order.look, Fonts(order.look["font"])
    style = Style(check_listing(look["listing"], [puzzle]), look["grid_lines"], for_press=True)
    with font_advice():
        large_print = look["large_print"]
        layout = Layout(
            [puzzle], size, fonts, style, large_print=large_print, contents=False, solutions=0
        )
        (page,) = layout.puzzle_pages(lambda _: None)
        if isinstance(page, GridError):
            raise page
        return puzzle, to_svg(
            Drawing(round(page.width), round(page.height), page.shapes), fonts, "pt"
        )


def _file(path: Path, title: str, seed: int, notices: list[str]) -> dict[str, Any]:
    stem = re.sub(r"\W+", "-", title.lower())[:60].strip("-") or "word-search"
    data = base64.b64encode(path.read_bytes()).decode()
    return {"name": stem + path.suffix, "data": data, "seed": seed, "notices": sentences(notices)}
