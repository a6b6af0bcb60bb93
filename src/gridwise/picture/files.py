"""A picture as a .png or .svg file."""

from gridwise.core.atomic import kind_of, writing_to
from gridwise.core.errors import GridError, quote
from gridwise.core.types import Target
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable
from gridwise.picture.layout import lay_out


def save_picture(result: object, path: Target, *, format: str | None = None) -> None:
    """Draw a field, game, board, puzzle or result, as it draws itself in Jupyter.

    Args:
        result: What to draw.
        path: A path that ends in .png or .svg, which is replaced atomically; or a binary file that
            is open for writing.
        format: "png" or "svg". By default the name's extension says which, and an open file with
            neither gets PNG.
    """
    kind = kind_of(path, format, ("png", "svg"))
    if (picture := picture_of(result)) is None:
        raise GridError(
            f"there is no picture of {quote(result)}: "
            "expected a field, game, board or puzzle, or a result that has its grid in memory"
        )
    data = picture_file(picture, kind)
    with writing_to(path) as stream:
        stream.write(data)


def picture_file(picture: Picture, kind: str) -> bytes:
    """As a .png or .svg file."""
    if kind == ".svg":
        from gridwise.picture.svg import to_svg

        return to_svg(lay_out(picture)).encode()
    from gridwise.picture.png import to_png

    return to_png(lay_out(picture))


def picture_of(result: object) -> Picture | None:
    return result._picture() if isinstance(result, Drawable) else None
