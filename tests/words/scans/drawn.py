"""Draws puzzles as other makers do, and spoils them as scanners and phones do."""

import io
import random
import string
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from gridwise import words

LOOKS = ("plain", "frame", "lines", "dark", "tiles", "marked")
CAPTURES = ("screenshot", "scan", "photo")
_COLOURS = [("#ffffff", "#000000"), ("#fdf6e3", "#333333"), ("#e3f0fb", "#16316b")]
_DARK = [("#14161c", "#f0f0f0"), ("#1d4d3a", "#fff3c4"), ("#35208a", "#ffffff")]


class Drawn(NamedTuple):
    data: bytes
    grid: list[list[str]]
    words: list[str] | None


def drawn(seed, font, look, capture, side=None):
    """`font` is a font file's bytes."""
    rng = random.Random(seed)
    if look == "tiles":
        page, grid, listed = _board(rng, font)
    else:
        page, grid, listed = _word_search(rng, font, look, side or rng.randint(8, 20))
    return Drawn(_CAPTURES[capture](rng, page), grid, listed)


def spoiled_puzzle(font):
    """A PNG in which glare hides the G of TIGER, and a stain the cell 4,4."""
    rows = ["LAMBQWJ", "TI ERXK", "PUHCVDY", "WZEBRAH", "DSGF OB", "MOOSENL", "FROGKTU"]
    page = Image.new("RGB", (460, 540), "white")
    pen, letters = ImageDraw.Draw(page), _font(font, 30)
    for row, col in np.ndindex(7, 7):
        pen.text((80 + 50 * col, 60 + 50 * row), rows[row][col], "black", letters, "mm")
    pen.circle((280, 260), 19, "#5b3a1e")
    pen.text((65, 420), "LAMB, TIGER, ZEBRA, MOOSE, FROG", "black", _font(font, 20))
    return _saved(page, "PNG")


def _font(data, size):
    return ImageFont.truetype(io.BytesIO(data), round(size))


def _word_search(rng, font, look, side):
    common = [word for word in words.english_words() if 4 <= len(word) <= min(side - 1, 9)]
    case = str.lower if rng.random() < 0.2 else str.upper
    listed = [case(word) for word in rng.sample(common, side - 2)]
    puzzle = words.make_puzzle(
        listed, side, side + rng.randint(0, 1), seed=rng.getrandbits(30), filler="alphabet"
    )
    grid, cell = puzzle.grid, 56
    wide = cell * rng.choice([1, 1, 0.9, 1.2])
    width, height = wide * len(grid[0]), cell * side
    is_beside, type_size = rng.random() < 0.35, cell * rng.uniform(0.42, 0.55)
    column, line = 8.5 * type_size, 1.5 * type_size
    columns = 1 if is_beside else max(int(width / column), 1)
    rows = -(-len(listed) // columns)
    size = width + 160 + is_beside * (column + 30), height + 290 + (not is_beside) * rows * line
    paper, ink = rng.choice(_DARK if look == "dark" else _COLOURS)
    page = Image.new("RGB", tuple(map(round, size)), paper)
    pen, (left, top) = ImageDraw.Draw(page, "RGBA"), (80, 150)

    def centre(row, col):
        return left + (col + 0.5) * wide, top + (row + 0.5) * cell

    pen.text((size[0] / 2, 65), "Puzzle of the Week", ink, _font(font, 44), "mm")
    if look == "marked":  # by someone who found a few words
        for number, (_, cells) in enumerate(puzzle.answers[:3]):
            ends = [centre(*cells[0]), centre(*cells[-1])]
            if number:
                pen.line(ends, rng.choice(["#ffe60070", "#ff60c060"]), round(0.7 * cell))
            else:
                _ring(page, ends, 0.42 * cell)
    if look == "lines":
        for row in range(side + 1):
            pen.line([(left, top + row * cell), (left + width, top + row * cell)], ink, 2)
        for col in range(len(grid[0]) + 1):
            pen.line([(left + col * wide, top), (left + col * wide, top + height)], ink, 2)
    elif look != "plain":
        pen.rectangle([left - 8, top - 8, left + width + 8, top + height + 8], None, ink, 3)
    letters = _font(font, cell * rng.uniform(0.52, 0.72))
    for row, col in np.ndindex(side, len(grid[0])):
        pen.text(centre(row, col), grid[row][col], ink, letters, "mm")
    x, y = (left + width + 60, top) if is_beside else (left, top + height + 60)
    for number, word in enumerate(listed):
        place = x + number // rows * column, y + number % rows * line
        pen.text(place, word, ink, _font(font, type_size))
    return page, grid, listed


def _ring(page, ends, radius):
    mask = Image.new("L", page.size)
    pen = ImageDraw.Draw(mask)
    for level, reach in (255, radius + 1), (0, radius - 1):
        pen.line(ends, level, round(2 * reach))
        for end in ends:
            pen.circle(end, reach, level)
    page.paste("#2a3fa0", mask=mask)


def _board(rng, font):
    side, cell = rng.choice([4, 4, 5, 6]), 140
    grid = [rng.choices(string.ascii_uppercase.replace("Q", ""), k=side) for _ in range(side)]
    grid[rng.randrange(side)][rng.randrange(side)] = "Qu"
    board, tile, ink = rng.choice(
        [
            ("#1f4fa3", "#f7f1dc", "#14213d"),
            ("#ffffff", "#30343f", "#ffffff"),
            ("#e8e8e8", "#f2a33c", "#201000"),
        ]
    )
    page = Image.new("RGB", (side * cell + 120, side * cell + 300), board)
    pen, radius = ImageDraw.Draw(page), rng.choice([8, 24, 62])
    pen.text((60, 70), "Score 120    2:45", tile, _font(font, 44))
    for row, col in np.ndindex(side, side):
        x, y = 60 + (col + 0.5) * cell, 190 + (row + 0.5) * cell
        pen.rounded_rectangle([x - 63, y - 63, x + 63, y + 63], radius, tile)
        size = 66 if grid[row][col] == "Qu" else 80
        pen.text((x, y), grid[row][col], ink, _font(font, size), "mm")
    return page, grid, None


def _saved(picture, kind, **options):
    stream = io.BytesIO()
    picture.save(stream, kind, **options)
    return stream.getvalue()


def _screenshot(rng, page):
    return _saved(ImageOps.scale(page, rng.uniform(0.45, 1)), "PNG", compress_level=1)


def _noisy(rng, levels, noise):
    levels = levels + np.random.default_rng(rng.getrandbits(32)).normal(0, noise, levels.shape)
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def _scan(rng, page):
    page = page.rotate(rng.uniform(-4, 4), Image.BICUBIC, True, fillcolor=page.getpixel((0, 0)))
    page = ImageOps.scale(page.convert("L"), rng.uniform(0.6, 1.2))
    page = page.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.9)))
    return _saved(_noisy(rng, np.asarray(page), 7), "JPEG", quality=rng.randint(45, 85))


def _photo(rng, page):
    """On a table, tilted, in perspective, bent, in uneven light with a shadow, and held any way."""
    width, height = page.size
    corners = np.array([0, width, width + 1j * height, 1j * height])
    seen = corners + [
        complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * 0.08 * width for _ in "1234"
    ]
    seen = seen * np.exp(1j * np.radians(rng.uniform(-15, 15))) * rng.uniform(0.8, 1.2)
    seen += complex(60 - seen.real.min(), 60 - seen.imag.min())
    size = round(seen.real.max()) + 60, round(seen.imag.max()) + 60
    equations = []
    for (x, y), (u, v) in zip(
        *(zip(z.real, z.imag, strict=True) for z in (seen, corners)), strict=True
    ):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y, u], [0, 0, 0, x, y, 1, -v * x, -v * y, v]]
    factors = np.linalg.solve(np.array(equations)[:, :8], np.array(equations)[:, 8])
    table = rng.choice(["#6b4a2f", "#c9c4ba", "#22252a"])
    photo = _bent(page, rng.uniform(-0.015, 0.015) * height).transform(
        size, Image.PERSPECTIVE, factors.tolist(), Image.BICUBIC, fillcolor=table
    )
    photo = photo.filter(ImageFilter.GaussianBlur(rng.uniform(0.6, 1.5)))
    y, x = np.mgrid[-1 : 1 : size[1] * 1j, -1 : 1 : size[0] * 1j].astype(np.float32)
    light = 0.75 + 0.12 * (rng.uniform(-1, 1) * x + rng.uniform(-1, 1) * y)
    edge = x * rng.uniform(-1, 1) + y * rng.uniform(-1, 1) - rng.uniform(0, 0.5)
    light *= 1 - rng.uniform(0, 0.22) * (1 + np.tanh(25 * edge))
    photo = _noisy(rng, (np.asarray(photo) * 0.85 + 30) * light[..., None], 4)
    exif = Image.Exif()
    exif[0x0112], turn = rng.choice([(1, 0), (6, 90), (8, 270), (3, 180)])
    return _saved(photo.rotate(turn, expand=True), "JPEG", quality=rng.randint(65, 90), exif=exif)


def _bent(page, sag):
    def drop(x):
        return sag * np.sin(np.pi * (x / page.width) ** 0.8)

    mesh, height = [], page.height
    for left in range(0, page.width, 20):
        right = min(left + 20, page.width)
        one, other = drop(left), drop(right)
        quad = left, one, left, height + one, right, height + other, right, other
        mesh.append(((left, 0, right, height), quad))
    return page.transform(
        page.size, Image.MESH, mesh, Image.BICUBIC, fillcolor=page.getpixel((0, 0))
    )


_CAPTURES = dict(zip(CAPTURES, (_screenshot, _scan, _photo), strict=True))
