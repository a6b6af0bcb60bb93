"""Random lines of text, such as counters and clocks, with the character in each strip of them."""

import random
from functools import cache
from string import ascii_letters

import numpy as np
import symbols
from colours import any_colour, between, chance, dull_colour, ink_on, shaded
from PIL import Image, ImageDraw
from spoiling import degraded

from gridwise.mines.screenshots.text import ALPHABET, CLOCK, FLAG, MINE, STRIP, cut_line

WIDTH = 112
"""Of an example, in pixels."""
TALL = 40
"""The height of a digit as it is drawn."""
LABELS = (
    "Mines Mines mines MINES Bombs Flags flags Marked left Left "
    "Time Time TIME Timer Score Level Best"
)
WORDS = (
    "Game Help Options New Pause Easy Hard Expert Beginner Settings Width Height "
    "of sec Online Solve"
)
_LIT = [
    "abcdef",
    "bc",
    "abdeg",
    "abcdg",
    "bcfg",
    "acdfg",
    "acdefg",
    "abc",
    "abcdefg",
    "abcdfg",
    "g",
]
SEGMENTS = dict(zip("0123456789- ", [*_LIT, ""], strict=True))
Glyph = tuple[str, Image.Image]
"""A character, and its picture, which is twice as high as a digit."""


def example() -> tuple[np.ndarray, np.ndarray]:
    is_display = chance(0.3)
    paper = (
        shaded((0, 0, 0), between(0, 30))
        if is_display and chance(0.8)
        else random.choice([dull_colour(), any_colour()])
    )
    ink = (
        (random.randint(200, 255), *[random.randint(0, 50)] * 2)
        if max(paper) < 40 and chance(0.7)
        else ink_on(paper, least=80)
    )
    glyphs = _display(ink, paper) if is_display else _caption(ink, paper)
    ends = np.cumsum([2 * TALL] + [it.width for _, it in glyphs])
    line = Image.new("RGBA", (ends[-1] + 2 * TALL, 3 * TALL))
    for (_, glyph), x in zip(glyphs, ends, strict=False):
        line.paste(glyph, (x, TALL // 2))
    box = np.array(line.getbbox() or (0, 0, TALL, TALL), float)
    picture = Image.new("RGB", line.size, paper)
    if chance(0.85 if is_display else 0.3):
        room = np.random.uniform([1, 1], [6, 5] if is_display and chance(0.7) else [30, 16])
        panel = [ends[0] - room[0], box[1] - room[1], ends[-1] + room[0], box[3] + room[1]]
        picture.paste(random.choice([dull_colour(), any_colour()]), (0, 0, *picture.size))
        ImageDraw.Draw(picture).rectangle(panel, paper, random.choice([None, dull_colour()]), 2)
        box = np.array(panel) if chance(0.25) else box
    picture.paste(line, mask=line)
    small = picture.resize([side // 2 for side in picture.size], Image.Resampling.BOX)
    small = degraded(small, between(13 if is_display else 8, 26) / TALL * 2)
    scale = small.width / picture.width
    box = (box + np.random.uniform(-1, 5, 4) * [-1, -1, 1, 1]) * scale
    pixels, places = cut_line(small, box, between(0.03, 0.2))
    return _fitted(pixels, _labels(places / scale, glyphs, ends))


def _labels(places: np.ndarray, glyphs: list[Glyph], ends: np.ndarray) -> np.ndarray:
    """Each character labels the strips in its middle. The rest are 0."""
    labels = np.zeros(len(places), int)
    for (character, glyph), start in zip(glyphs, ends, strict=False):
        away = abs(places - start - glyph.width / 2)
        if character != " ":
            labels[(away < glyph.width * 0.22) | (away == away.min())] = ALPHABET.index(
                character.lower()
            )
    return labels


def _fitted(pixels: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A part of a long line, or a short one over and over."""
    strips = (random.randrange(len(labels)) + np.arange(WIDTH // STRIP)) % len(labels)
    columns = (strips[:, None] * STRIP + np.arange(STRIP)).ravel()
    return pixels[:, columns].astype(np.float16), labels[strips]


def _number() -> str:
    return str(random.randrange(random.choice([10, 100, 100, 1000])))


def _caption(ink: tuple, paper: tuple) -> list[Glyph]:
    clock = f"{random.randrange(12):0{random.randint(1, 2)}}:{random.randrange(60):02}"
    share = _number() + random.choice(["/", "/", " / "]) + _number()
    others = [
        f"[{clock}]",
        f"{_number()}.{_number()}",
        f"-{_number()}",
        f"{_number()}%",
        f"{_number()}s",
    ]
    value = random.choice(
        [_number(), _number(), _number().zfill(3), share, share, clock, random.choice(others)]
    )
    label = random.choice(LABELS.split()) + random.choice([": ", ": ", " ", ":"])
    word = random.choice(
        [*WORDS.split(), *["".join(random.choices(ascii_letters + "#(&", k=4))] * 8]
    )
    icon = random.choice([FLAG, MINE, MINE, CLOCK, "#"])
    forms = [
        value,
        value,
        label + value,
        label + value,
        f"{icon} {value}",
        f"{value} {icon}",
        word,
        icon,
    ]
    font, spacing = (
        random.randrange(len(symbols.font_files())),
        random.choice([0, 0, between(-2, 5)]),
    )
    glyphs = []
    for character in random.choice(forms):
        if character in (FLAG, MINE, CLOCK, "#"):
            glyphs.append((character, _icon(character, random.choice([ink, ink_on(paper)]), paper)))
            continue
        mask = _character(character, font)
        glyph = Image.new("RGBA", mask.size, ink)
        glyph.putalpha(mask)
        known = character if character.lower() in ALPHABET + " " else "#"
        glyphs.append((known, glyph.crop((0, 0, max(4, mask.width + round(spacing)), 2 * TALL))))
    return glyphs


@cache
def _character(character: str, number: int) -> Image.Image:
    font = symbols.font_of(number, 56)
    mask = Image.new("L", (round(font.getlength(character)), 2 * TALL))
    ImageDraw.Draw(mask).text((0, 1.5 * TALL), character, 255, font, "ls")
    return mask


def _icon(character: str, ink: tuple, paper: tuple) -> Image.Image:
    side = round(TALL * between(0.9, 1.8))
    glyph = Image.new("RGBA", (side + 6, 2 * TALL))
    if chance(0.2):  # on a badge
        paper = any_colour()
        ink = ink_on(paper)
        ImageDraw.Draw(glyph).circle((side / 2 + 3, TALL), side / 2, paper)
        side = side * 3 // 4
    icon = {
        FLAG: lambda: symbols.flag(ink, random.choice([ink, ink_on(paper)])),
        MINE: lambda: symbols.mine(ink, paper),
        CLOCK: lambda: symbols.clock(ink, paper),
        "#": lambda: symbols.sign(ink),
    }[character]()
    icon.thumbnail((side, side))
    glyph.alpha_composite(icon, ((glyph.width - icon.width) // 2, TALL - icon.height // 2))
    return glyph


def _display(ink: tuple, paper: tuple) -> list[Glyph]:
    """Seven segments a digit. Those that are off may still show."""
    wide, thick, gap = between(18, 25), between(3, 7.5), between(0.3, 1.8)
    dim = np.add(paper, np.subtract(ink, paper) * random.choice([0, between(0.1, 0.36)]))
    outer = random.choice([0, 0, 0.5])  # where a segment's tips are: at its outer side, or midway
    space, slant = random.randint(2, 8), between(0.05, 0.15) * chance(0.15)
    half = TALL / 2

    def bar(length: float, tip: float) -> np.ndarray:
        start, end, bevel = gap + tip * thick, length - gap - tip * thick, thick + gap
        sides = [(length - bevel, thick), (bevel, thick), (start, tip * thick)]
        flat = [(bevel, 0), (length - bevel, 0)] if tip else []
        return np.array([*flat, (end, tip * thick), *sides])

    top, upper = bar(wide, outer), bar(half + outer * thick, outer)[:, ::-1]
    shapes = {"a": top, "g": np.add(bar(wide, 0.5), (0, half - thick / 2)), "f": upper}
    shapes["b"] = upper * (-1, 1) + (wide, 0)
    shapes |= {low: shapes[high] * (1, -1) + (0, TALL) for low, high in ("da", "ef", "cb")}
    digits = random.choice(
        [_number().zfill(3)] * 5
        + [_number().rjust(3), _number().zfill(4), f"-{random.randrange(100):02}"]
    )
    glyphs = []
    for digit in digits:
        glyph = Image.new("RGBA", (2 * round(wide + space), 4 * TALL))
        for name, shape in shapes.items():
            corners = np.add(shape, (space / 2, half)) + np.outer(half - shape[:, 1], (slant, 0))
            colour = ink if name in SEGMENTS[digit] else tuple(dim.astype(int).tolist())
            ImageDraw.Draw(glyph).polygon((2 * corners).ravel().tolist(), colour)
        glyphs.append((digit, glyph.reduce(2)))
    return glyphs
