"""A picture as a .png or .svg file."""

import os

from gridwise.core.atomic import check_target, suffix_of, writing_to
from gridwise.core.checks import argument_error
from gridwise.core.errors import GridError, quote
from gridwise.core.types import Target
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable
from gridwise.picture.layout import lay_out
from gridwise.picture.shapes import Drawing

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
    data = picture_file(picture, kind)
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
        raise argument_error("format", f"must be 'png' or 'svg', not {quote(format)}")
    if suffix in PICTURE_KINDS and suffix != kind:
        raise argument_error(
            "format", f"is {quote(format)}, but the picture's name ends in {suffix}"
        )
    return kind


def picture_file(picture: Picture, kind: str) -> bytes:
    return drawing_file(lay_out(picture), kind)


def drawing_file(drawing: Drawing, kind: str) -> bytes:
    """As one of PICTURE_KINDS."""
    if kind == ".svg":
        from gridwise.picture.svg import to_svg

        return to_svg(drawing).encode()
    from gridwise.picture.png import to_png

    return to_png(drawing)


def picture_of(result: object) -> Picture | None:
    return result._picture() if isinstance(result, Drawable) else None
