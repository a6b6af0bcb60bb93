"""Opens a user's picture file."""

import io
import re
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from gridwise.core.errors import GridError

if TYPE_CHECKING:
    from PIL.Image import Image

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF....WEBP",
    "BMP": rb"BM....\0\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
}


def is_picture(data: bytes) -> bool:
    """Whether a file begins as one of the kinds that `open_picture` reads."""
    return bool(re.match(b"|".join(_SIGNATURES.values()), data, re.DOTALL))


def open_picture(
    data: bytes, most_pixels: int, *, stretch_greys: bool = False, keep_cmyk: bool = False
) -> "Image":
    """The picture upright, as RGB, or as RGBA if it can be transparent.

    With `stretch_greys`, the darkest and lightest of a picture in more than 8 bits of grey become
    black and white, since it may use any part of its range, such as 0 to 1 or 0 to 4095. With
    `keep_cmyk`, a picture that was made for a press stays as it is.
    """
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):  # of size, and of damaged metadata
            picture: Image.Image = Image.open(io.BytesIO(data), formats=list(_SIGNATURES))
            if picture.width * picture.height > most_pixels:
                raise Image.DecompressionBombError
            picture.load()
            with suppress(Exception):  # damaged EXIF loses only the orientation
                ImageOps.exif_transpose(picture, in_place=True)
            if keep_cmyk and picture.mode == "CMYK":
                return picture
            if picture.mode.startswith(("I", "F")):
                picture = _in_8_bits(picture, stretch_greys)
            return picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise GridError(f"the picture is past the limit of {most_pixels:,} pixels") from None
    except Exception:  # Pillow's decoders raise many kinds
        raise GridError("the picture is cut off or damaged") from None


def on_white(picture: "Image") -> "Image":
    """What `open_picture` gave, as RGB: white shows through where it is transparent."""
    from PIL import Image

    if picture.mode == "RGB":
        return picture
    page = Image.new("RGB", picture.size, "white")
    page.paste(picture, mask=picture)
    return page


def _in_8_bits(picture: "Image", stretch: bool) -> "Image":
    """Scale deep greys down. Pillow's own conversion clips them at 255."""
    from PIL import Image

    levels = np.nan_to_num(np.array(picture, np.float32), copy=False)
    if stretch or picture.mode == "F":
        levels -= levels.min()
        levels *= 255 / (levels.max() or 1)
    else:
        levels /= 256
    return Image.fromarray(levels.astype(np.uint8))
