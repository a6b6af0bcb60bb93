"""Random games in random windows, cut into tiles, with what each tile is."""

import random

import numpy as np
import symbols
from colours import any_colour, between, chance, dull_colour, ink_on, shaded
from PIL import Image, ImageDraw
from skins import Skin
from spoiling import add_marking, add_pointer, degraded

from gridwise import mines
from gridwise.mines.screenshots.context import KINDS
from gridwise.mines.screenshots.network import TILE
from gridwise.mines.solver.numbers import beside

ROOM = 4
"""Cells of window that are drawn on each side of a board."""
MISPLACED = 0.08
WORDS = "Game Help Options Mines: Time New Pause 010 099 000 3/40 00:12 Expert 7 25 Score"


def example(shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """So many rows and columns of tiles, from a board and what is around it, and their kinds."""
    margins = _margins(shape)
    # A few grids are not the board's: their tiles are too large, too small or out of step.
    stride = random.choice([2, 2, 1, 1 / 2, 1 / 3, 1 / 3]) if chance(MISPLACED) else None
    rows, cols = np.multiply(shape, 2 if stride == 2 else 1) - margins.sum(axis=1)
    skin, pitch = Skin(), random.choice([16, 16, random.randint(13, 24), random.randint(20, 32)])
    names = _position(
        rows, cols, untouched=0 if skin.family == "merged" else 0.5 if stride else 0.08
    )
    kinds = np.pad(_kinds(names), ROOM, constant_values=KINDS.index("outside"))
    picture = _window(skin, skin.board(_as_drawn(names), pitch), pitch)
    _spoil(picture, kinds, pitch)
    scale = 1 if chance(0.5) else between(max(0.6, 12 / pitch), 1.4)
    corner = ROOM - margins[:, 0]
    kinds = kinds[corner[0] :, corner[1] :][: shape[0], : shape[1]]
    start, size = corner + np.random.normal(0, 0.03, 2), np.array(shape, float)
    if stride:
        kinds[:] = KINDS.index("outside")
        start, size = start + 0.5 * (stride == 1), size * stride
    picture, full = degraded(picture, scale), np.array(picture.size[::-1])
    ends = np.array([start, start + size + np.random.normal(0, 0.03, 2)]) * pitch
    box = (ends.clip(0, full) / full * picture.size[::-1])[:, ::-1].ravel().tolist()
    cut = picture.resize((shape[1] * TILE, shape[0] * TILE), Image.Resampling.BICUBIC, box)
    return np.asarray(cut).reshape(shape[0], TILE, shape[1], TILE, 3).swapaxes(1, 2), kinds


def _margins(shape: tuple[int, int]) -> np.ndarray:
    """The rows above and below the board, and the columns beside it. Below 0, it goes on."""
    while True:
        margins = np.random.choice([-2, 0, 1, 2, 3], (2, 2), p=[0.05, 0.25, 0.2, 0.4, 0.1])
        if chance(0.08):
            margins[:] = 0
        if (shape - margins.sum(axis=1) >= 5).all():
            return margins


def _position(rows: int, cols: int, *, untouched: float) -> np.ndarray:
    field = mines.generate(
        rows, cols, round(rows * cols * between(0.08, 0.24)), seed=random.getrandbits(30)
    )
    game, safe = mines.Game(field), np.argwhere(~field.mask).tolist()
    random.shuffle(safe)
    if chance(0.7):  # most games begin with an opening
        is_by_mine = beside(field.mask)
        safe.sort(key=lambda cell: is_by_mine[tuple(cell)])
    is_untouched = chance(untouched)
    for cell in safe[: 0 if is_untouched else random.choice([1, 1, 2, 5, 15])]:
        game.reveal(tuple(cell))
    for _ in range(random.choice([0, 0, 1, 2, 4, 8])):
        share = between(0.3, 1)
        for cell in np.argwhere(beside(game.view >= 0) & (game.view < 0) & ~field.mask).tolist():
            if chance(share):
                game.reveal(tuple(cell))
    names = np.array(["empty", *"12345678", "hidden"], "U8")[game.view]
    hidden, luck = game.view < 0, np.random.random((2, rows, cols))
    near = hidden & (beside(game.view > 0) | (luck[1] < 0.03 * chance(0.3)))
    flags = near & (luck[0] < random.choice([0, between(0, 1), 1]) * np.where(field.mask, 1, 0.02))
    names[hidden & (luck[1] > 1 - 0.06 * chance(0.15))] = "question"
    if not is_untouched and chance(0.12):
        names[field.mask & (luck[1] < random.choice([1, 1, 1, 0.05]))] = "mine"
        names[flags & ~field.mask] = "cross"
        flags &= field.mask
    elif is_untouched and chance(0.2):
        names[tuple(safe[0])] = "cross"
    names[flags] = "flag"
    if chance(0.04):  # a flag that was taken off again can leave a cell beside a 0
        names[(names == "empty") & (luck[0] < 0.04)] = "hidden"
    return names


def _as_drawn(names: np.ndarray) -> np.ndarray:
    """A few games write 0, and a cell looks opened while the mouse button is down on it."""
    names = names.copy()
    if chance(0.03):
        names[names == "empty"] = "0"
    elif chance(0.03) and (names == "hidden").any():
        names[tuple(random.choice(np.argwhere(names == "hidden")))] = "empty"
    return names


def _kinds(names: np.ndarray) -> np.ndarray:
    named = {"question": "hidden"} | dict.fromkeys("12345678", "number")
    return np.array([[KINDS.index(named.get(name, name)) for name in row] for row in names])


def _window(skin: Skin, board: Image.Image, pitch: int) -> Image.Image:
    room = ROOM * pitch
    size = board.width + 2 * room, board.height + 2 * room
    box = np.array([room, room, room + board.width - 1, room + board.height - 1])
    outwards = np.array([-1, -1, 1, 1])
    picture = Image.new("RGB", size, skin.page)
    if chance(0.5):  # the window ends, and a desktop shows
        grain = random.choice([1, 1, 2, 5, 20, 60])
        noise = np.random.normal(any_colour(), between(5, 50), (grain, grain, 3)).clip(0, 255)
        picture = Image.fromarray(noise.astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
        reach = np.random.uniform(0.1, [1.5, 4, 1.5, 2]) * pitch * (not chance(0.15))
        ImageDraw.Draw(picture).rectangle((box + outwards * reach).tolist(), skin.page)
    draw = ImageDraw.Draw(picture)
    for _ in range(random.choice([0, 0, 1, 2])):  # bars for the title, menus and the status
        near = between(0, 2.5) * pitch * chance(0.8)
        far, colour = near + between(0.1, 2.5) * pitch, random.choice([any_colour(), dull_colour()])
        top, bottom = (
            (box[1] - far, box[1] - near) if chance(0.7) else (box[3] + near, box[3] + far)
        )
        left = random.choice([0, room])
        draw.rectangle((left, top, size[0] - left, bottom), colour)
    for _ in range(random.choice([0, 3, 8, 20])):
        _add_control(picture, skin, box, pitch)
    if chance(0.08):
        _add_rulers(draw, skin.page, box, pitch)
    widths = np.random.uniform(0.04, 0.4, random.choice([0, 0, 1, 1, 2, 3])).cumsum() * pitch
    for width in widths[::-1]:
        colour = random.choice([skin.page, skin.page, skin.gap, dull_colour(), any_colour()])
        _add_panel(draw, box + outwards * round(width), colour, pitch)
    picture.paste(board, (room, room))
    return picture


def _add_panel(draw: ImageDraw.ImageDraw, box: np.ndarray, colour: tuple, pitch: int) -> None:
    left, top, right, bottom = box.tolist()
    style, width = random.random(), max(1, round(pitch * between(0.03, 0.2)))
    outline = shaded(colour, between(-120, 60)) if style < 0.3 else None
    radius = pitch * between(0, 0.4) * chance(0.3)
    draw.rounded_rectangle((left, top, right, bottom), radius, colour, outline, width)
    if style > 0.6:
        light = between(30, 80) * random.choice([-1, 1])
        draw.line([(left, bottom), (left, top), (right, top)], shaded(colour, light), width)
        draw.line([(left, bottom), (right, bottom), (right, top)], shaded(colour, -light), width)


def _add_control(picture: Image.Image, skin: Skin, board: np.ndarray, pitch: int) -> None:
    """A button, a counter, a label or an icon, somewhere beside the board."""
    draw, size = ImageDraw.Draw(picture), np.random.uniform(0.7, [5, 1.8]) * pitch
    corner = np.random.uniform(board[:2] - 2 * pitch, board[2:])
    axis, away = random.choice([0, 1, 1]), between(0.15, 1.6) * pitch
    corner[axis] = board[axis] - away - size[axis] if chance(0.6) else board[axis + 2] + away
    colour = random.choice([skin.page, skin.page, (0, 0, 0), dull_colour(), any_colour()])
    if chance(0.15):
        side = round(pitch * between(0.9, 1.6))
        tile = skin.tile(random.choice(["flag", "mine", "hidden"]))
        picture.paste(tile.resize((side, side)), corner.astype(int).tolist())
        return
    if chance(0.6):
        _add_panel(draw, np.array([*corner, *(corner + size)]).astype(int), colour, pitch)
    if chance(0.15):
        draw.circle((corner + size / 2).tolist(), size[1] * 0.4, any_colour(), "black")
    else:
        font = symbols.font_of(random.randrange(12), int(size[1] * between(0.4, 0.9)))
        draw.text((corner + 2).tolist(), random.choice(WORDS.split()), ink_on(colour), font)


def _add_rulers(draw: ImageDraw.ImageDraw, page: tuple, board: np.ndarray, pitch: int) -> None:
    """Numbers for the rows and columns, which are not cells."""
    font = symbols.font_of(random.randrange(12), int(pitch * between(0.4, 0.8)))
    ink, first, away = ink_on(page), random.randrange(2), pitch * between(0.4, 0.7)
    for number, x in enumerate(range(board[0] + pitch // 2, board[2], pitch), first):
        draw.text((x, board[1] - away), str(number), ink, font, "mm")
    for number, y in enumerate(range(board[1] + pitch // 2, board[3], pitch), first):
        draw.text((board[0] - away, y), str(number), ink, font, "mm")


def _spoil(picture: Image.Image, kinds: np.ndarray, pitch: int) -> None:
    def somewhere() -> np.ndarray:
        return np.random.uniform(ROOM, np.subtract(kinds.shape[::-1], ROOM))

    for _ in range(random.choice([0, 0, 1, 2])):
        add_pointer(picture, *somewhere() * pitch, pitch)
    for _ in range(random.choice([0] * 8 + [1, 4])):
        add_marking(picture, *somewhere().astype(int) * pitch, pitch)
    if chance(0.12):  # a tooltip or a dialog
        corner, colour = somewhere() - 1, random.choice([dull_colour(), any_colour()])
        box = np.array([*corner, *(corner + np.random.uniform([1.5, 0.9], [6, 4]))])
        draw = ImageDraw.Draw(picture)
        _add_panel(draw, (box * pitch).astype(int), colour, pitch)
        font = symbols.font_of(random.randrange(12), int(pitch * 0.6))
        draw.text(
            (corner * pitch + 3).tolist(), random.choice(WORDS.split())[:4], ink_on(colour), font
        )
        left, top, right, bottom = np.ceil(box + np.array([-0.6, -0.6, -0.4, -0.4])).astype(int)
        under = kinds[top:bottom, left:right]
        under[under != KINDS.index("outside")] = KINDS.index("obscured")
