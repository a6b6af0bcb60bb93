"""Font files: the bundled ones, the user's, and those that are installed."""

import os
import re
import unicodedata
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.core.overwrites import check_input
from gridwise.core.types import FilePath

FEATURES = {"liga": False}
"""Whoever looks for "fish" in a grid should see an f and an i in the list."""
_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")
_ON_WINDOWS = (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts"))


class Font:
    """One face of a font file."""

    def __init__(self, blob: hb.Blob) -> None:
        self.face = hb.Face(blob)
        self.shaper = hb.Font(self.face)

    @property
    def has_outlines(self) -> bool:
        """Fonts of coloured pictures have none, or only empty ones."""
        tables = set(self.face.table_tags)
        return bool(tables & {"glyf", "CFF "}) and not tables & {"CBDT", "sbix", "COLR"}

    @property
    def allows_embedding(self) -> bool:
        """Whether fsType in the OS/2 table lets a document carry a subset of the outlines."""
        flags = int.from_bytes(self.face.reference_table("OS/2").data[8:10])
        is_restricted = flags & 0x000E == 0x0002  # of several permissions, the widest holds
        return not is_restricted and not flags & 0x0300

    def shape(self, text: str, right_to_left: bool = False) -> hb.Buffer:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if right_to_left else "ltr"
        hb.shape(self.shaper, buffer, FEATURES)
        return buffer

    def has(self, letter: str) -> bool:
        return all(glyph.codepoint for glyph in self.shape(letter).glyph_infos)

    def subset(self, text: str) -> bytes:
        """A font file with only what this text needs, in either direction."""
        request = hb.SubsetInput()
        # Shaping may take a letter apart, or put one together.
        forms = (unicodedata.normalize(form, text) for form in ("NFC", "NFD", "NFKD"))
        request.unicode_set.update(map(ord, text + "".join(forms)))
        return bytes(hb.subset(self.face, request).blob.data)


def installed_files() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111
    folders = [
        *map(Path, ("/usr/share/fonts", "/usr/local/share/fonts")),
        Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share", "fonts"),
        home / ".fonts",
        *map(Path, ("/System/Library/Fonts", "/Library/Fonts")),
        home / "Library/Fonts",
        *(Path(os.environ[name], folder) for name, folder in _ON_WINDOWS if name in os.environ),
    ]
    paths = (path for folder in folders for path in folder.rglob("*"))
    # macOS's LastResort has a placeholder for every letter.
    return [
        path for path in paths if path.suffix.lower() in _FONT_FILES and path.stem != "LastResort"
    ]


def plainest_first(path: Path) -> tuple[bool, bool, str]:
    name = path.stem.lower()
    styled = re.search("bold|italic|oblique|light|thin|black|condensed|narrow|mono|math", name)
    return bool(styled), "serif" in name, name


@cache
def bundled(name: str) -> Font:
    import pymupdf_fonts

    return Font(hb.Blob(bytes(pymupdf_fonts.myfont(name))))


def users_font(source: FilePath | bytes, embedded: bool) -> Font:
    """The font at a path, or in a file's bytes. It must allow embedding if it is `embedded`."""
    if isinstance(source, bytes):
        return _usable_font(source, embedded)
    path = Path(source)
    check_input(path)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise GridError(f"the font is past the limit of {MAX_FILE_BYTES >> 20} MiB")
        return _usable_font(path.read_bytes() if path.is_file() else b"", embedded)
    except GridError as error:
        raise GridError(f"{path}: {error}") from None


def _usable_font(data: bytes, embedded: bool) -> Font:
    font = Font(hb.Blob(data))
    try:
        usable = font.has_outlines and font.face.unicodes and font.subset("a")
    except RuntimeError:
        usable = False
    if not usable:
        raise GridError("expected a font of outlines, in a .ttf, .otf or .ttc file")
    if embedded and not font.allows_embedding:
        raise GridError(
            "this font's licence does not allow it to be embedded: "
            "use another font, or write a .png"
        )
    return font
