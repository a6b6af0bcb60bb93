"""Random digits, flags, mines and other symbols, each as an RGBA picture."""

import io
import math
import random
from functools import cache
from pathlib import Path

import numpy as np
import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

FONT_FOLDERS = (
    "dejavu liberation roboto open-sans cantarell comic-neue freefont urw-base35 lato quicksand "
    "oxygen"
)
SYMBOL_FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
NOT_TEXT = ("D050000L", "StandardSymbols", "Z003", "Math", "Hair", "Thin", "ExtraLight")
# The Ubuntu and Cascadia fonts, and Pillow's own, are kept for the tests.
PACKAGED_FONTS = ("figo", "figbo", "fimo", "fimbo", "spacemo", "spacembo", "notos", "notosbo")

# Pixel fonts: a row is a hexadecimal number, whose bits are its pixels.
BITMAPS = {
    "1": ["2 6 2 2 7", "1 1 1 1 1", "3 1 1 1 1", "4 c 4 4 4 4 e", "c 1c 3c 7c 1c 1c 1c 1c 7f 7f"],
    "2": ["7 1 7 4 7", "e 11 1 2 4 8 1f", "1fe 3ff 387 7 1e 7c 1f0 3c0 3ff 3ff"],
    "3": ["7 1 7 1 7", "7 1 3 1 7", "e 11 1 6 1 11 e", "3fe 3ff 7 7 7e 7e 7 7 3ff 3fe"],
    "4": ["5 5 7 1 1", "2 6 a 12 1f 2 2", "ee ee 1ce 1ce 3ff 3ff e e e e"],
    "5": ["7 4 7 1 7", "1f 10 1e 1 1 11 e", "3ff 3ff 380 380 3fe 3ff 7 7 3ff 3fe"],
    "6": ["7 4 7 5 7", "6 8 10 1e 11 11 e", "1fe 3fe 380 380 3fe 3ff 387 387 3ff 1fe"],
    "7": ["7 1 1 1 1", "7 1 2 2 2", "1f 1 2 4 8 8 8", "3ff 3ff 7 7 e e 1c 1c 38 38"],
    "8": ["7 5 7 5 7", "e 11 11 e 11 11 e", "1fe 3ff 387 387 1fe 1fe 387 387 3ff 1fe"],
    "?": ["e 11 1 2 4 0 4", "1e 33 33 3 6 c c 0 c c"],
}


@cache
def font_files() -> list[bytes]:
    folders = (Path("/usr/share/fonts").glob(f"*type/{name}") for name in FONT_FOLDERS.split())
    paths = sorted(path for found in folders for it in found for path in it.rglob("*.[ot]tf"))
    paths = [path for path in paths if not any(word in path.name for word in NOT_TEXT)]
    upright = [path for path in paths if "Italic" not in path.name and "Oblique" not in path.name]
    files = [path.read_bytes() for path in paths[::6] + upright]
    return files + [pymupdf_fonts.myfont(name) for name in PACKAGED_FONTS]


@cache
def font_of(number: int, size: int) -> ImageFont.FreeTypeFont:
    data = font_files()[number] if number >= 0 else SYMBOL_FONT.read_bytes()
    return ImageFont.truetype(io.BytesIO(data), size)


@cache
def _letter(text: str, font: int, size: int, stroke: int) -> Image.Image:
    mask = Image.new("L", (size * 4, size * 2))
    draw = ImageDraw.Draw(mask)
    draw.fontmode = "L" if size > 20 else "1"
    draw.text((size // 2, size // 4), text, 255, font_of(font, size), stroke_width=stroke)
    mask = mask.crop(mask.getbbox())
    return mask if size > 20 else _enlarged(mask)


def _enlarged(mask: Image.Image) -> Image.Image:
    return mask.resize((mask.width * 5, mask.height * 5), Image.Resampling.NEAREST)


def _bitmap(rows: str) -> Image.Image:
    numbers = np.array([int(row, 16) for row in rows.split()])
    bits = numbers[:, None] >> np.arange(int(numbers.max()).bit_length())[::-1] & 1
    return _enlarged(Image.fromarray((bits * 255).astype(np.uint8)))


def _filled(mask: Image.Image, colour: tuple) -> Image.Image:
    picture = Image.new("RGBA", mask.size, colour)
    picture.putalpha(mask)
    return picture


def typeface() -> tuple[int, float]:
    """A font, and a number that chooses how it is drawn."""
    return random.randrange(len(font_files())), random.random()


def text(letters: str, colour: tuple, face: tuple[int, float] | None = None) -> Image.Image:
    font, style = face or typeface()
    if style < 0.15 and letters in BITMAPS:
        return _filled(_bitmap(random.choice(BITMAPS[letters] + BITMAPS[letters][-1:])), colour)
    if style < 0.27:
        return _filled(_letter(letters, font, random.choice([12, 14, 17]), 0), colour)
    return _filled(_letter(letters, font, 56, random.choice([0, 0, 0, 1, 1, 2])), colour)


def flag(cloth: tuple, pole: tuple) -> Image.Image:
    if random.random() < 0.06:
        return text(random.choice("F!"), cloth)
    if random.random() < 0.06:
        return _filled(_letter(random.choice("⚑⚐"), -1, 56, random.randrange(2)), cloth)
    picture = Image.new("RGBA", (96, 64))
    draw, between = ImageDraw.Draw(picture), random.uniform
    x, thick, reach, drop = 40, between(3, 9), between(24, 48), between(24, 44)
    top, shape = random.choice([0, 0, between(0, 6)]), random.random()
    if shape < 0.6:
        tip = top + drop * random.choice([0.5, 0.5, 0.5, between(0.2, 1)])
        outline = [(x, top), (x + reach, tip), (x, top + drop)]
    else:
        wave, phase = random.choice([0, between(1, 5)]), between(0, 6.3)
        upper = [
            (x + reach * t / 8, top + wave * (1 + math.sin(phase + t * 0.7))) for t in range(9)
        ]
        notch = [(x + reach * random.choice([1, 1, 0.7]), upper[-1][1] + drop * 0.45)]
        outline = upper + notch + [(u, v + drop * 0.9) for u, v in upper[::-1]]
    draw.rectangle((x - thick / 2, random.choice([0, 0, drop * 0.8]), x + thick / 2, 63), pole)
    if random.random() < 0.07:
        draw.line([*outline, outline[0]], cloth, int(thick))
    else:
        draw.polygon(outline, cloth, random.choice([None, None, None, pole]), 2)
    half, high, base = between(7, 28), between(4, 12), random.random()
    shift = random.choice([0, 0, between(0, 6)])
    if base < 0.4:
        draw.rectangle((x - half + shift, 63 - high, x + half + shift, 63), pole)
    if base < 0.2:
        draw.rectangle((x - half / 2 + shift, 57 - high, x + half / 2 + shift, 63), pole)
    if 0.4 < base < 0.52:
        draw.polygon([(x - half, 63), (x, 58 - high), (x + half, 63)], pole)
    if 0.52 < base < 0.6:
        draw.ellipse((x - half, 63 - high, x + half, 63 + high), pole)
    if random.random() < 0.25:
        picture = picture.rotate(between(-22, 22), Image.Resampling.BILINEAR, expand=True)
    if random.random() < 0.45:
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return picture.crop(picture.getbbox())


def mine(colour: tuple, other: tuple) -> Image.Image:
    if random.random() < 0.1:
        star = random.choice("✱✲✳✴✵✶✷✸✹✺✻✼✽✿❀☠☀")
        return _filled(_letter(star, -1, 56, random.randrange(2)), colour)
    if random.random() < 0.04:
        return text("*", colour)
    picture = Image.new("RGBA", (72, 72))
    draw, between = ImageDraw.Draw(picture), random.uniform
    radius, style = between(17, 27), random.random()
    if style < 0.65:
        spikes, thick = random.choice([4, 6, 8, 8, 8, 8, 10, 12]), random.randint(3, 9)
        short, turn = random.choice([34, between(27, 34)]), random.choice([0, 0, between(0, 1)])
        knob = random.choice([0, 0, between(3, 6)])
        for spike in range(spikes):
            angle, length = turn + spike * math.tau / spikes, short if spike % 2 else 34
            end = (36 + (length - knob) * math.cos(angle), 36 + (length - knob) * math.sin(angle))
            draw.line([(36, 36), end], colour, thick)
            draw.circle(end, knob, colour)
    elif style < 0.82:
        side = random.choice([-1, 0, 1, 1])
        draw.line([(36, 36), (36 + side * radius * 0.9, 32 - radius)], colour, 12)
        draw.line([(36 + side * radius * 0.9, 32 - radius), (41 + side * 27, 4)], other, 4)
    draw.circle((36, 36), radius, colour)
    if random.random() < 0.55:
        off = random.choice([0, radius / 3, radius / 3])
        draw.circle((36 - off, 36 - off), between(3, 8), random.choice([other, (255, 255, 255)]))
    return picture.crop(picture.getbbox())


def cross(colour: tuple, under: Image.Image | None) -> Image.Image:
    picture = Image.new("RGBA", (64, 64))
    if under:
        picture.alpha_composite(under.resize((52, 56)), (6, 4))
    draw, thick = ImageDraw.Draw(picture), random.randint(6, 13)
    draw.line((3, 3, 60, 60), colour, thick)
    draw.line((3, 60, 60, 3), colour, thick)
    return picture


def maybe(banner: Image.Image, colour: tuple, on_cloth: tuple) -> Image.Image:
    """A flag with a question mark under its cloth, or on it."""
    picture = banner.resize((52, 64))
    if random.random() < 0.3:
        cloth = np.asarray(picture)[8:28, :, 3].sum(axis=0)
        x = int(np.average(np.arange(52), weights=cloth + 1))
        picture.alpha_composite(text("?", on_cloth).resize((16, 28)), (max(0, x - 8), 4))
        return picture
    height = random.randint(22, 32)
    mark = text("?", colour).resize((round(height * random.uniform(0.5, 0.7)), height))
    is_pole_left = np.asarray(picture)[44:52, :, 3].sum(axis=0).argmax() < 26
    x = 52 - mark.width - random.randint(0, 6) if is_pole_left else random.randint(0, 4)
    picture.alpha_composite(mark, (x, 64 - height))
    return picture


def clock(colour: tuple, other: tuple) -> Image.Image:
    picture = Image.new("RGBA", (64, 72))
    draw, thick = ImageDraw.Draw(picture), random.randint(4, 8)
    is_solid = random.random() < 0.4
    draw.circle((32, 40), 30, colour if is_solid else random.choice([None, other]), colour, thick)
    for length in (14, 21):
        angle = random.uniform(0, math.tau)
        end = 32 + length * math.cos(angle), 40 + length * math.sin(angle)
        draw.line([(32, 40), end], other if is_solid else colour, thick)
    if random.random() < 0.4:  # a stopwatch
        draw.rectangle((22, 0, 42, 8), colour)
    return picture.crop(picture.getbbox())


def pointer() -> Image.Image:
    arrow = [(1, 1), (40, 40), (24, 40), (32, 59), (24, 63), (15, 43), (1, 54)]
    dart = [(1, 1), (40, 44), (18, 44), (1, 62)]
    hand = [(12, 1), (20, 1), (20, 20), (41, 26), (41, 48), (36, 62), (15, 62), (1, 34), (12, 36)]
    picture = Image.new("RGBA", (42, 64))
    fill, outline = random.choice([("white", "black"), ("white", "black"), ("black", "white")])
    corners = random.choice([arrow, arrow, arrow, dart, hand])
    ImageDraw.Draw(picture).polygon(corners, fill, outline, random.randint(2, 4))
    return picture


def sign(colour: tuple) -> Image.Image:
    """An icon that says nothing of mines or of time."""
    return _filled(_letter(random.choice("☺☻★♥◆●■□▲▶▼↻✓✕≡⌂♛♪⚡✎"), -1, 56, 0), colour)
