"""Opens a picture file as plain RGB."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_SCREENSHOT_PIXELS

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")


def open_picture(data: bytes) -> Image.Image:
    """Upright, in 8 bits, and on white where it is transparent."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of size, and of damaged metadata
            picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height <= MAX_SCREENSHOT_PIXELS:
                ImageOps.exif_transpose(picture, in_place=True)
                return _as_rgb(picture)
    except Image.DecompressionBombError:
        pass
    except Exception:  # Pillow's decoders raise many kinds
        raise GridError("the picture is cut off or damaged") from None
    raise GridError(f"the picture is past the limit of {MAX_SCREENSHOT_PIXELS:,} pixels")


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip at 255
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    picture = picture.convert("RGBA")
    page = Image.new("RGB", picture.size, "white")
    page.paste(picture, mask=picture)
    return page
