"""Draws boards in many skins. It shares no code and no font with what the network learned from.

A position is a list of rows: 0 to 8, H hidden, F flag, Q question mark, and, in a lost game,
M mine, X the mine that was hit, and W a wrong flag.
"""

import io
import random
from functools import cache
from typing import NamedTuple

import numpy as np
import pymupdf_fonts
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from gridwise import mines

CLASSIC = "#00f #008000 #f00 #000080 #800000 #008080 #000 #808080"
NIGHT = "#7cc7ff #66c266 #f78 #e8f #da2 #6cc #999 #d0d8e0"
GOOGLE = "#1976d2 #388e3c #d32f2f #7b1fa2 #ff8f00 #0097a7 #424242 #9e9e9e"
SEVEN = "#4050be #1e6800 #ab0507 #010083 #7b0100 #047b7d #ad0505 #ad0505"
PASTELS = "#dededc #ddfac3 #ecedbf #eddab4 #edc38a #f7a1a2 #fea785 #ff7d60 #ff323c"
UNIT = 96


class Skin(NamedTuple):
    page: str
    hidden: str
    """Colours. Two alternate as on a chequerboard."""
    opened: str
    """Colours. Two alternate; nine are one for each number."""
    inks: str
    font: str
    digit: float = 0.6
    bevel: float = 0
    lines: str = ""
    gap: float = 0
    radius: float = 0
    gloss: float = 0
    fade: float = 0
    """How much darker hidden cells get across the board."""
    frame: bool = False
    flag: str = "#e00 #000"
    mine: str = "#000"
    aspect: float = 1
    glow: float = 0
    merged: bool = False
    """Hidden cells form one area."""


SKINS = {
    "xp": Skin(
        "#c0c0c0",
        "#c0c0c0",
        "#c0c0c0",
        CLASSIC,
        "cascadiab",
        bevel=0.125,
        lines="#808080",
        frame=True,
    ),
    "seven": Skin(
        "#c5d3e8",
        "#7fa6f5",
        "#ccd6ea",
        SEVEN,
        "ubuntubo",
        0.68,
        lines="#202838",
        gap=0.03,
        gloss=40,
        fade=70,
        flag="#e00 #eee",
    ),
    "online": Skin(
        "#c6c6c6",
        "#c6c6c6",
        "#c6c6c6",
        CLASSIC,
        "ubuntmbo",
        0.64,
        bevel=0.12,
        lines="#808080",
        frame=True,
    ),
    "online-dark": Skin(
        "#464e56",
        "#4c545c",
        "#384048",
        NIGHT,
        "cascadiab",
        0.64,
        bevel=0.12,
        lines="#1e262e",
        frame=True,
        flag="#f75050 #d8e0e8",
    ),
    "google": Skin(
        "#4a752c",
        "#aad751 #a2d149",
        "#e5c29f #d7b899",
        GOOGLE,
        "ubuntubo",
        flag="#f23607 #d32f06",
        mine="#8e2123",
    ),
    "gnome": Skin(
        "#f6f5f4",
        "#babdb6",
        PASTELS,
        "#2e3436",
        "ubuntubo",
        0.45,
        gap=0.06,
        radius=0.06,
        flag="#2e3436 #2e3436",
    ),
    "tatham": Skin(
        "#e6e6e6", "#e6e6e6", "#dadada", CLASSIC, "ubuntubo", 0.66, bevel=0.1, lines="#b0b0b0"
    ),
    "oxygen": Skin(
        "#999", "#c8c8c8", "#b0b0b0", CLASSIC, "ubuntu", 0.7, gap=0.03, radius=0.12, gloss=18
    ),
    "flat": Skin("#fff", "#5b9bd5", "#eef1f5", GOOGLE, "default", 0.5, gap=0.04),
    "midnight": Skin(
        "#121212",
        "#3d5afe",
        "#242424",
        "#eee",
        "ubuntu",
        0.45,
        gap=0.05,
        radius=0.2,
        flag="#fff #fff",
        mine="#eee",
    ),
    "borderless": Skin(
        "#fafafa",
        "#d32f2f",
        "#fafafa",
        "#333",
        "ubuntubo",
        0.45,
        gap=0.05,
        radius=0.12,
        flag="#fff #fff",
    ),
    "paper": Skin("#fff", "#bbb", "#fff", "#000", "cascadia", 0.5, lines="#000", flag="#000 #000"),
    "candy": Skin(
        "#2b1d3a",
        "#6b5b8a",
        "#45385c #29b6f6 #66bb6a #ef5350 #ab47bc #ffa726 #26a69a #8d6e63 #78909c",
        "#fff",
        "default",
        0.55,
        gap=0.05,
        radius=0.25,
        flag="#fd0 #fff",
        mine="#fff",
    ),
    "wide": Skin(
        "#f0f0f0",
        "#d4d0c8",
        "#e8e8e8",
        CLASSIC,
        "ubuntm",
        0.55,
        bevel=0.08,
        lines="#aaa",
        aspect=1.15,
    ),
    "metro": Skin(
        "#1d2b3a",
        "#3aa0e8",
        "#f4f4f4",
        "#1bb0d8 #709020 #c01860 #1850b0 #a01010 #086030 #602080 #804010",
        "ubuntubo",
        0.6,
        gap=0.025,
        gloss=14,
        fade=30,
        flag="#fc0 #fff",
    ),
    "glow": Skin(
        "#23292b",
        "#58a8f8",
        "#fbfbfb",
        GOOGLE,
        "ubuntubo",
        gap=0.045,
        radius=0.08,
        glow=45,
        flag="#fb0 #fff",
    ),
    "merged": Skin(
        "#fff",
        "#455a64",
        "#fff #f6f6f6",
        GOOGLE,
        "ubuntubo",
        0.4,
        gap=0.04,
        radius=0.1,
        flag="#fff #fff",
        merged=True,
    ),
    "terminal": Skin(
        "#000",
        "#063",
        "#010",
        "#3f6",
        "cascadia",
        0.62,
        lines="#042",
        flag="#ff0 #ff0",
        mine="#fff",
    ),
}


def position(rows, cols, count, *, seed=0, moves=10, flags=0.5, questions=0.0, lost=False):
    rng = random.Random(seed)
    field = mines.generate(rows, cols, count, seed=seed)
    game, is_mine = mines.Game(field), field.mask
    safe = [tuple(cell) for cell in np.argwhere(~is_mine).tolist()]
    for cell in rng.sample(safe, min(moves, len(safe))):
        game.reveal(cell)
    symbols = np.array(list("012345678H"))[game.view]
    for row, col in np.argwhere(game.view < 0):
        around = game.view[max(0, row - 1) : row + 2, max(0, col - 1) : col + 2]
        if around.max() > 0 and rng.random() < flags * (1 if is_mine[row, col] else 0.04):
            symbols[row, col] = "W" if lost and not is_mine[row, col] else "F"
        elif lost and is_mine[row, col]:
            symbols[row, col] = "M" if "X" in symbols else "X"
        elif rng.random() < questions:
            symbols[row, col] = "Q"
    return ["".join(row) for row in symbols]


def expected(rows):
    """As `str` shows a Board."""
    return "\n".join(rows).translate(str.maketrans("QMXW", "H??F"))


def as_text(screenshot):
    """With d for a cell in doubt."""
    symbols = np.array(list("012345678FH"))[screenshot.view]
    symbols[screenshot.exploded] = "?"
    for cell in screenshot.doubtful:
        symbols[cell] = "d"
    return "\n".join(map("".join, symbols))


def draw_window(rows, skin, size=24, displays=("", "123")):
    """The board, under a title, a counter, a button and a clock."""
    wide = round(size * skin.aspect)
    width, height = wide * len(rows[0]), size * len(rows)
    left, top = round(size * 0.75), round(size * 3.4) + 22
    window = Image.new("RGB", (width + 2 * left, height + top + left), skin.page)
    draw = ImageDraw.Draw(window)
    draw.rectangle((0, 0, window.width, 21), "#0a54d8")
    draw.text((6, 3), "Minesweeper   Game  Help", "#fff", font("ubuntu", 13))
    for x, text in zip((left + 4, left + width - 2.2 * size), displays, strict=False):
        draw.rectangle((x, 22 + size, x + 2 * size, 22 + 2.3 * size), "#000")
        draw.text((x + 2, 22 + size), text, "#f00", font("cascadiab", size))
    draw.circle((window.width / 2, 22 + 1.6 * size), 0.55 * size, "#fe0", "#000")
    if skin.frame:
        rim = size * 3 // 16
        _bevel(
            draw,
            (left - rim, top - rim, left + width + rim, top + height + rim),
            rim,
            skin.page,
            -1,
        )
    for row, symbols in enumerate(rows):
        for col, symbol in enumerate(symbols):
            darker = round(skin.fade * (row / len(rows) + col / len(symbols)) / 2)
            tile = _tile(skin, symbol, (row + col) % 2, (wide, size))
            if darker:
                darker //= 1 if symbol in "HFQ" else 4
                tile = Image.fromarray((np.asarray(tile, int) - darker).clip(0).astype(np.uint8))
            window.paste(tile, (left + col * wide, top + row * size))
    return window


def under_a_tooltip(rows):
    """The bytes of a window in which the cells 4,3 and 4,4 cannot be seen."""
    window = draw_window(rows, SKINS["xp"])
    draw = ImageDraw.Draw(window)
    draw.rectangle((88, 201, 140, 222), "#ffffe1", "#000")
    draw.text((92, 204), "New mail", "#000", font("ubuntu", 11))
    return saved(window)


def on_desktop(window, seed=0, size=(1920, 1080)):
    """Among a wallpaper, icons, a page of text and a spreadsheet."""
    rng = np.random.default_rng(seed)
    size = max(size[0], window.width + 40), max(size[1], window.height + 40)
    noise = Image.fromarray(rng.integers(30, 220, (40, 70, 3), np.uint8))
    screen = noise.filter(ImageFilter.GaussianBlur(1)).resize(size, Image.Resampling.BILINEAR)
    draw = ImageDraw.Draw(screen)
    for y in range(20, 620, 75):
        for x in (20, 95, 170):
            draw.rounded_rectangle(
                (x, y, x + 44, y + 44), 8, tuple(rng.integers(0, 255, 3).tolist())
            )
            draw.text((x, y + 48), "My files", "#fff", font("ubuntu", 12))
    draw.rectangle((300, 40, 900, 440), "#1e1e1e")
    for y in range(50, 420, 18):
        words = "".join(rng.choice(list("abcdefgh 12345 "), 60))
        draw.text((310, y), words, "#ddd", font("cascadia", 15))
    for y in range(500, 900, 20):
        for x in range(900, 1600, 64):
            draw.rectangle((x, y, x + 64, y + 20), "#fff", "#ccc")
    corner = [int(rng.integers(room - side)) for room, side in zip(size, window.size, strict=True)]
    screen.paste(window, corner)
    return screen


def saved(picture, *, scale=1, quality=None, resample=Image.Resampling.BICUBIC):
    """The bytes of a PNG, or of a JPEG of this quality."""
    size = round(picture.width * scale), round(picture.height * scale)
    picture, stream = picture.convert("RGB").resize(size, resample), io.BytesIO()
    if quality:
        picture.save(stream, "JPEG", quality=quality)
    else:
        picture.save(stream, "PNG", compress_level=1)
    return stream.getvalue()


@cache
def font(name, size):
    if name == "default":
        return ImageFont.load_default(size)
    return ImageFont.truetype(io.BytesIO(pymupdf_fonts.myfont(name)), size)


def _pick(colours, number):
    return colours.split()[number % len(colours.split())]


def _bevel(draw, box, width, face, sign=1):
    left, top, right, bottom = box
    light, dark = (
        tuple(it + by for it in ImageColor.getrgb(face)) for by in (55 * sign, -55 * sign)
    )
    draw.rectangle((left, top, right - 1, bottom - 1), dark)
    inner = [(right - width, top + width), (left + width, bottom - width)]
    draw.polygon([(left, top), (right - 1, top), *inner, (left, bottom - 1)], light)
    draw.rectangle((left + width, top + width, right - width - 1, bottom - width - 1), face)


@cache
def _tile(skin, symbol, odd, size):
    covered = symbol in "HFQW"
    number = int(symbol) if symbol.isdigit() else 0
    face = _pick(skin.opened, number if len(skin.opened.split()) == 9 else odd)
    face = _pick(skin.hidden, odd) if covered else "#e33" if symbol == "X" else face
    tile = Image.new("RGB", (UNIT, UNIT), skin.lines or skin.page)
    draw, gap = ImageDraw.Draw(tile), round(skin.gap * UNIT)
    if symbol == "H" and skin.merged:
        return Image.new("RGB", size, face)
    if covered and skin.bevel:
        _bevel(draw, (0, 0, UNIT, UNIT), round(skin.bevel * UNIT), face)
    else:
        near = gap or 6 * bool(skin.lines)
        draw.rounded_rectangle(
            (near, near, UNIT - 1 - gap, UNIT - 1 - gap), skin.radius * UNIT, face
        )
    if covered and skin.gloss:
        shine = np.linspace(skin.gloss, -skin.gloss, UNIT)[:, None, None]
        tile = Image.fromarray((np.asarray(tile) + shine).clip(0, 255).astype(np.uint8))
    if covered and skin.glow:
        away = np.hypot(*np.mgrid[-1 : 1 : UNIT * 1j, -1 : 1 : UNIT * 1j])[..., None]
        shine = skin.glow * (1 - away).clip(0)
        tile = Image.fromarray((np.asarray(tile) + shine).clip(0, 255).astype(np.uint8))
    _draw_symbol(ImageDraw.Draw(tile), skin, symbol)
    return tile.resize(size, Image.Resampling.BOX)


def _draw_symbol(draw, skin, symbol):
    cloth, pole = skin.flag.split()
    if symbol in "12345678Q":
        ink = pole if symbol == "Q" else _pick(skin.inks, int(symbol) - 1)
        face, text = font(skin.font, round(skin.digit * UNIT / 0.7)), symbol.replace("Q", "?")
        left, top, right, bottom = face.getbbox(text)
        draw.text((49 - (left + right) / 2, 49 - (top + bottom) / 2), text, ink, face)
    elif symbol == "F" and skin.bevel:
        draw.rectangle((48, 40, 53, 70), pole)
        draw.polygon(
            [(24, 77), (24, 66), (36, 66), (36, 60), (60, 60), (60, 66), (71, 66), (71, 77)], pole
        )
        draw.polygon([(53, 17), (53, 48), (23, 33)], cloth)
    elif symbol == "F":
        draw.rectangle((30, 20, 36, 76), pole)
        draw.polygon([(36, 19), (74, 35), (36, 52)], cloth)
    elif symbol in "MXW":
        draw.circle((49, 49), 24, skin.mine)
        for line in [(14, 49, 84, 49), (49, 14, 49, 84), (26, 26, 72, 72), (26, 72, 72, 26)]:
            draw.line(line, skin.mine, 6)
    if symbol == "W":
        draw.line((16, 16, 82, 82), "#f00", 10)
        draw.line((16, 82, 82, 16), "#f00", 10)
