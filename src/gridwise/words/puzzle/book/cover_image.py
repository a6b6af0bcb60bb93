"""The user's own picture for the front of a cover."""

import io
import math
import os
from contextlib import suppress
from pathlib import Path

from gridwise.core.checks import argument_error
from gridwise.core.errors import quote
from gridwise.core.limits import MAX_COVER_PIXELS
from gridwise.formats.source import Document
from gridwise.picture.opening import is_picture, on_white, open_picture
from gridwise.words.puzzle.book.trims import BLEED, INCH, Trim
from gridwise.words.puzzle.worksheet.printing import PRESS_DPI


def front_picture(source: object, trim: Trim) -> bytes:
    """The user's picture as a JPEG, cropped to fill the front and its bleed."""
    from PIL import ImageCms, ImageOps

    if not isinstance(source, str | os.PathLike | bytes):
        raise argument_error("cover_image", f"must be a path or bytes, not {quote(source)}")
    document = Document.open(source if isinstance(source, bytes) else Path(source))
    inches = (trim.width + BLEED) / INCH, (trim.height + 2 * BLEED) / INCH
    needed = [math.ceil(PRESS_DPI * side - 1e-6) for side in inches]
    with document.naming_messages():
        if not is_picture(document.data):
            raise argument_error(
                "cover_image", "must be a PNG, JPEG, TIFF, WebP, GIF or BMP picture"
            )
        picture = open_picture(document.data, MAX_COVER_PIXELS, keep_cmyk=True)
        if picture.width < needed[0] or picture.height < needed[1]:
            dpi = int(min(picture.width / inches[0], picture.height / inches[1]))
            raise argument_error(
                "cover_image",
                f"has {picture.width}x{picture.height} pixels, which is {dpi} dpi on this front "
                f"with its bleed: {PRESS_DPI} dpi needs at least {needed[0]}x{needed[1]}",
            )
    if picture.mode != "CMYK":
        profile, picture = picture.info.get("icc_profile"), on_white(picture)
        # Printers ignore profiles. One that is damaged, or is for greys, leaves the colours be.
        with suppress(ImageCms.PyCMSError):
            if profile:
                standard = ImageCms.createProfile("sRGB")
                ImageCms.profileToProfile(picture, io.BytesIO(profile), standard, inPlace=True)
    zoom = min(picture.width / needed[0], picture.height / needed[1], 2)
    picture = ImageOps.fit(picture, (round(needed[0] * zoom), round(needed[1] * zoom)))
    picture.info.clear()
    packed = io.BytesIO()
    picture.save(packed, "JPEG", quality=95, subsampling=0)
    return packed.getvalue()
