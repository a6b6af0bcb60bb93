"""The picture of each field, game and result: for a file, a terminal or Jupyter."""

import os

from gridwise import bombs, mines, words
from gridwise.core.atomic import check_target, suffix_of, writing_to
from gridwise.core.checks import refusal
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import mask_of
from gridwise.core.text import counted
from gridwise.core.types import Target
from gridwise.draw.bombs import blast_picture, kill_map_picture
from gridwise.draw.layout import lay_out
from gridwise.draw.mines import (
    analysis_picture,
    board_picture,
    field_picture,
    game_picture,
    position_picture,
    review_picture,
)
from gridwise.draw.picture import Picture
from gridwise.draw.shapes import Drawing
from gridwise.draw.words import solution_picture, words_picture

PICTURE_KINDS = (".png", ".svg")


def save_picture(result: object, path: Target, *, format: str | None = None) -> None:
    """Draw a field, game, board, puzzle or result, as it draws itself in Jupyter.

    Args:
        result: What to draw.
        path: A path that ends in .png or .svg, which is replaced atomically; or a binary file that
            is open for writing.
        format: "png" or "svg". By default the name's extension says which, and an open file with
            neither gets PNG.
    """
    check_target(path)
    kind = _picture_kind(path, format)
    if (picture := picture_of(result)) is None:
        raise GridError(
            f"there is no picture of {quote(result)}: "
            "expected a field, game, board or puzzle, or a result that has its grid in memory"
        )
    data = drawing_file(lay_out(picture), kind)
    with writing_to(path) as stream:
        stream.write(data)


def _picture_kind(target: Target, format: str | None) -> str:
    suffix = suffix_of(target)
    if format is None:
        if suffix not in PICTURE_KINDS and isinstance(target, str | os.PathLike):
            name = quote(str(target), 100)
            raise GridError(f"a picture's name must end in .png or .svg, not {name}")
        return suffix if suffix in PICTURE_KINDS else ".png"
    kind = f".{format}"
    if kind not in PICTURE_KINDS:
        raise refusal("format", f"must be 'png' or 'svg', not {quote(format)}")
    if suffix in PICTURE_KINDS and suffix != kind:
        raise refusal("format", f"is {quote(format)}, but the picture's name ends in {suffix}")
    return kind


def svg_of(thing: object) -> str | None:
    picture = picture_of(thing)
    return None if picture is None else drawing_file(lay_out(picture), ".svg").decode()


def drawing_file(drawing: Drawing, kind: str) -> bytes:
    """As one of PICTURE_KINDS."""
    if kind == ".svg":
        from gridwise.draw.svg import to_svg

        return to_svg(drawing).encode()
    from gridwise.draw.png import to_png

    return to_png(drawing)


def picture_of(thing: object) -> Picture | None:
    match thing:
        case mines.Field():
            return field_picture(thing.cells, start=thing.start)
        case mines.Game():
            return game_picture(thing)
        case mines.Hint() if thing._view is not None:
            marked = mask_of(thing.numbers, thing._view.shape)
            rings = [thing.cell]
            return position_picture(thing._view, marked=marked, rings=rings, caption=thing.reason)
        case mines.Board():
            return board_picture(thing)
        case mines.Analysis():
            return analysis_picture(thing)
        case mines.Review():
            return review_picture(thing)
        case words.Matches() if thing._grid is not None:
            paths = [match.cells for match in thing]
            caption = ", ".join(match.word for match in thing[:100])
            if len(thing) > 100:
                caption = f"The first 100 of {len(thing):,}: {caption}"
            return words_picture(thing._grid, paths[:100], caption=caption)
        case words.WordPath() if thing._grid is not None:
            return words_picture(thing._grid, [thing] if thing else [], ring_starts=True)
        case words.Solution() if thing._grid is not None:
            return solution_picture(thing, thing._grid)
        case words.ScoredBoard():
            return words_picture(thing.grid, caption=counted(thing.score, "point") + ".")
        case words.Puzzle():
            paths = [answer.cells for answer in thing.answers]
            return words_picture(thing.grid, paths, caption=", ".join(thing.words))
        case bombs.Placement() if thing._grid is not None:
            return kill_map_picture(thing._grid, thing.cell, thing._radius, caption=thing.summary())
        case bombs.Plan() | bombs.Clearing() if thing._grid is not None:
            return blast_picture(thing._grid, thing.cells, thing._radius, caption=thing.summary())
    return None
