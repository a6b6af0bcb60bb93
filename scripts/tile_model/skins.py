"""Random skins: how a game draws its hidden and opened cells, and the symbols on them."""

import random
from typing import NamedTuple

import numpy as np
import symbols
from colours import any_colour, between, chance, contrast, dull_colour, ink_on, shaded, vivid_colour
from PIL import Image, ImageDraw

SIDE = 48
"""Pixels a tile is drawn with."""
FAMILIES = {"bevel": 3, "flat": 3, "glossy": 3, "chequer": 1, "merged": 1.5}
COVERED = ("hidden", "flag", "question", "cross")
_Y, _X = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]
_RING = np.maximum(abs(_X), abs(_Y))
_STEPS = (0, -1), (-1, 0), (0, 1), (1, 0)


class Face(NamedTuple):
    """A tile with no symbol on it."""

    colour: tuple
    relief: np.ndarray
    inset: int = 0
    radius: int = 0
    line: tuple | None = None
    """The colour and the width of a line, and whether it runs around all four sides."""

    def draw(self, gap: tuple, joined: tuple = (False,) * 4) -> Image.Image:
        """On the sides that are joined (left, top, right, bottom) it runs on into the next tile."""
        pixels = (self.relief[..., None] + self.colour).clip(0, 255).astype(np.uint8)
        insets = [-SIDE if it else self.inset for it in joined]
        box = *insets[:2], SIDE - 1 - insets[2], SIDE - 1 - insets[3]
        tile, mask = Image.new("RGB", (SIDE, SIDE), gap), Image.new("L", (SIDE, SIDE))
        ImageDraw.Draw(mask).rounded_rectangle(box, self.radius, 255)
        tile.paste(Image.fromarray(pixels), mask=mask)
        if self.line:
            colour, width, all_round = self.line
            draw = ImageDraw.Draw(tile)
            if all_round:
                draw.rounded_rectangle(box, self.radius, None, colour, width)
            else:
                draw.line([(0, SIDE), (0, 0), (SIDE, 0)], colour, 2 * width)
        return tile


def _bevel(inset: int, sign: int) -> np.ndarray:
    light, edge = between(15, 90) * sign, 1 - (inset + between(2, 8)) / SIDE * 2
    depth = (edge < _RING) if chance(0.7) else ((_RING - edge) / (1 - edge)).clip(0) * 1.5
    return depth * np.where(_X + _Y < 0, light, -light * between(0.5, 1.5))


def _shine(most: float) -> np.ndarray:
    glow, step = 0.6 - _X * _X - _Y * _Y, np.sign(_Y + between(0, 0.4)) / 2
    spot = 2 * np.exp(-((_X + between(0, 0.6)) ** 2 + (_Y + between(0, 0.6)) ** 2) * between(1, 5))
    shapes = [-_Y, -(_X + _Y) / 1.5, glow, glow, 0.5 - _RING**2, -step, spot]
    return random.choice(shapes) * between(-0.5, 1) * most


def _reflections() -> np.ndarray:
    """As on glass."""
    clouds = np.random.normal(0, between(3, 13), (random.randint(4, 9),) * 2).astype(np.float32)
    streak = (abs(_RING - between(0.5, 0.75)) < 0.05) & (between(-1.1, 0) > _X + _Y)
    smooth = Image.fromarray(clouds).resize((SIDE, SIDE), Image.Resampling.BICUBIC)
    return np.asarray(smooth) + streak * between(0, 45)


def _texture() -> np.ndarray:
    grain = random.choice([2, 3, 6])
    noise = np.random.normal(0, between(2, 10), (SIDE // grain,) * 2)
    dot = (between(0.01, 0.04) > _X * _X + _Y * _Y) * between(-90, 90)
    stripes = np.sin((_X + _Y * random.choice([-1, 0, 1])) * between(8, 20)) * between(3, 12)
    return random.choice([noise.repeat(grain, 0).repeat(grain, 1)] * 2 + [dot, stripes])


def stamped(
    face: Image.Image, symbol: Image.Image, size: float, scatter: float = 1.5
) -> Image.Image:
    height = SIDE * size
    width = min(SIDE * 0.88, height * symbol.width / symbol.height * between(0.8, 1.3))
    symbol = symbol.resize((max(3, int(width)), int(height)), Image.Resampling.BILINEAR)
    x, y = (round((SIDE - side) / 2 + random.gauss(0, scatter)) for side in symbol.size)
    tile = face.copy()
    if chance(0.12):  # a shadow or an outline
        shade = shaded(face.getpixel((24, 24)), random.choice([-90, -50, 60]))
        for right, down in random.choice([[(1, 2)], [(-1, -1), (1, -1), (-1, 1), (1, 1)]]):
            tile.paste(shade, (x + right, y + down), symbol)
    tile.paste(symbol, (x, y), symbol)
    return tile


def symbol_on(face: tuple, name: str, typeface: tuple | None = None) -> Image.Image:
    ink = ink_on(face, name)
    if name == "flag":
        return symbols.flag(ink, random.choice([ink, ink, ink_on(face, "mine"), any_colour()]))
    if name == "mine":
        return symbols.mine(ink, any_colour())
    if name == "cross":
        under = random.choice([None, "mine", "flag"])
        return symbols.cross(ink, symbol_on(face, under) if under else None)
    if name == "question" and chance(0.35):
        return symbols.maybe(symbols.flag(ink, ink), ink, ink_on(ink))
    return symbols.text("?" if name == "question" else name, ink, typeface)


class Skin:
    """Draws boards whose cells are named hidden, empty, flag, question, mine, cross or a digit."""

    def __init__(self) -> None:
        (self.family,) = random.choices(list(FAMILIES), list(FAMILIES.values()))
        self.page = dull_colour() if chance(0.7) else any_colour()
        self.gap = self.page if chance(0.6) else random.choice([dull_colour(), (10, 12, 20)])
        hidden, opened = getattr(self, f"_{self.family}_faces")()
        if chance(0.12):
            hidden = hidden._replace(relief=hidden.relief + _texture())
        self.faces = dict.fromkeys(COVERED, hidden)
        self.faces |= dict.fromkeys(["empty", "mine", *"012345678"], opened)
        self._vary_faces(hidden, opened)
        is_chequered = self.family == "chequer"
        self.chequer = between(4, 14) * np.array([is_chequered, is_chequered or chance(0.1)])
        if self.family == "merged" and chance(0.6):
            self.chequer[1] = between(3, 12)
        self.size, self.typeface = random.triangular(0.3, 0.88, 0.58), symbols.typeface()

    def _colours(self) -> tuple[tuple, tuple]:
        """Of hidden cells and of opened ones."""
        while True:
            opened = random.choice([dull_colour(), dull_colour(), any_colour(), self.page])
            hidden = shaded(opened, between(-70, 50)) if chance(0.3) else any_colour()
            if contrast(hidden, opened) > 14 and contrast(hidden, self.gap) > 14:
                return hidden, opened

    def _bevel_faces(self) -> tuple[Face, Face]:
        hidden, opened = self._colours()
        if chance(0.7):
            hidden = shaded((0, 0, 0), between(170, 235)) if chance(0.6) else hidden
            opened = shaded(hidden, random.choice([0, 0, between(-25, 25)]))
            self.page = hidden if chance(0.7) else self.page
        inset = random.choice([0, 0, 0, 1, 2])
        line = (
            shaded(opened, -between(20, 190 if chance(0.2) else 70)),
            random.randint(1, 3),
            chance(0.3),
        )
        sunken = _bevel(inset, -1) / 2 * chance(0.12)
        return (
            Face(hidden, _bevel(inset, 1), inset, 0, line if chance(0.25) else None),
            Face(opened, sunken, inset, 0, line if chance(0.92) else None),
        )

    def _flat_faces(self) -> tuple[Face, Face]:
        hidden, opened = self._colours()
        inset, radius = random.choice([0, 1, 1, 2, 3, 4]), random.choice([0, 0, 0, 3, 6, 10, 22])
        line = ink_on(hidden, least=20), random.randint(1, 2), chance(0.6)
        line = line if not inset or chance(0.15) else None
        lip = (between(0.6, 0.8) < _Y) * -between(15, 50) * chance(0.15)
        radius *= bool(inset)
        return Face(hidden, lip, inset, radius, line), Face(opened, 0 * _Y, inset, radius, line)

    def _glossy_faces(self) -> tuple[Face, Face]:
        hidden, opened = self._colours()
        if chance(0.4):  # pale tiles under vivid ones, with dark gaps
            hidden = vivid_colour()
            opened = tuple(int(it + (235 - it) * 0.85) for it in hidden)
            self.gap = shaded((0, 0, 0), between(0, 50))
        inset, radius = random.choice([1, 1, 2, 2, 3]), random.choice([0, 2, 4, 6, 10])
        relief = _shine(50) + _shine(25) * chance(0.5) + _bevel(inset, 1) * chance(0.5) * 0.7
        relief += _reflections() * chance(0.5)
        line = shaded(hidden, between(-160, 60)), random.randint(1, 2), True
        line = line if chance(0.4) else None
        dent = _shine(18) * chance(0.6) + _bevel(inset, random.choice([1, -1])) * chance(0.3) / 4
        return (
            Face(hidden, relief, inset, radius, line),
            Face(
                opened,
                dent,
                random.choice([inset, 1]),
                radius * chance(0.6),
                line if chance(0.5) else None,
            ),
        )

    def _chequer_faces(self) -> tuple[Face, Face]:
        hidden, opened = self._colours()
        return Face(hidden, 0 * _Y), Face(opened, 0 * _Y)

    def _merged_faces(self) -> tuple[Face, Face]:
        self.gap = self.page
        hidden, inset, radius = (
            ink_on(self.page, least=25),
            random.randint(0, 4),
            random.randint(0, 10),
        )
        line = (shaded(self.page, between(-40, 40)), 1, False) if chance(0.25) else None
        opened = shaded(self.page, random.choice([0, 0, between(-14, 14)]))
        return Face(hidden, 0 * _Y, inset, radius), Face(opened, 0 * _Y, inset, radius, line)

    def _vary_faces(self, hidden: Face, opened: Face) -> None:
        """Some games give flags, mines or each number a background of its own."""
        if chance(0.7 if self.family == "merged" else 0.2):
            colour = random.choice([any_colour(), shaded(hidden.colour, between(-50, 30))])
            self.faces["flag"] = self.faces["question"] = hidden._replace(colour=colour)
        if chance(0.5):
            self.faces["mine"] = random.choice([hidden, opened._replace(colour=any_colour())])
        if self.family in ("flat", "glossy") and chance(0.25):
            strength, is_one = between(0.15, 1), chance(0.25)
            tint = any_colour()
            for digit in "12345678":
                tint = tint if is_one else any_colour()
                colour = np.add(opened.colour, np.subtract(tint, opened.colour) * strength)
                self.faces[digit] = opened._replace(colour=tuple(colour.astype(int).tolist()))

    def tile(self, name: str, joined: tuple = (False,) * 4) -> Image.Image:
        face = self.faces[name]
        tile = face.draw(self.gap, joined)
        if name in ("hidden", "empty"):
            return tile
        size = self.size if name.isdigit() else random.triangular(0.38, 0.88, 0.62)
        return stamped(tile, symbol_on(face.colour, name, self.typeface), size)

    def board(self, names: np.ndarray, pitch: int) -> Image.Image:
        (rows, cols), drawn = names.shape, {}
        merges = np.pad((names == "hidden") & (self.family == "merged"), 1)
        cells = np.empty((rows, cols, pitch, pitch, 3), np.float32)
        for (row, col), name in np.ndenumerate(names):
            is_merged = merges[row + 1, col + 1]
            key = name, tuple(is_merged and merges[row + 1 + y, col + 1 + x] for y, x in _STEPS)
            if key not in drawn:
                drawn[key] = np.asarray(
                    self.tile(*key).resize((pitch, pitch), Image.Resampling.BOX)
                )
            cells[row, col] = drawn[key]
        self.light(cells, names)
        pixels = cells.clip(0, 255).astype(np.uint8).swapaxes(1, 2)
        return Image.fromarray(pixels.reshape(rows * pitch, cols * pitch, 3))

    def light(self, cells: np.ndarray, names: np.ndarray) -> None:
        """Add what differs from cell to cell: gradients, shadows, and the mouse's highlight."""
        covered = np.isin(names, COVERED)
        y, x = np.indices(names.shape)
        change = np.zeros((*names.shape, 3))
        change -= ((x + y) % 2 * np.where(covered, *self.chequer))[..., None]
        is_glossy = self.family == "glossy"
        if self.family != "merged" and chance(0.6 if is_glossy else 0.12):
            lamp = np.random.uniform(-0.2, random.choice([0.1, 1]), 2) * names.shape
            away = np.hypot(y - lamp[0], x - lamp[1])
            slope = (1 - away / away.max()) ** between(1, 2.5) - 0.3
            slope *= np.where(covered, 1, between(0, 0.25))
            change += slope[..., None] * between(20, 240) * np.random.uniform(0.3, 1, 3)
        if self.family != "merged" and chance(0.3 if is_glossy else 0.06):
            change += np.random.normal(0, between(1, 6), (*names.shape, 1))
        if chance(0.3):
            away = np.maximum(
                abs(y - random.randrange(len(y))), abs(x - random.randrange(len(x.T)))
            )
            lit = (away <= chance(0.1)) & (covered | chance(0.4))
            change[lit] += between(-25, 70) + np.random.normal(0, 15, 3) * chance(0.4)
        cells += change[:, :, None, None].astype(np.float32)
        if chance(0.6 if is_glossy or self.family == "chequer" else 0.08):
            self._edge_shadows(cells, covered)

    def _edge_shadows(self, cells: np.ndarray, covered: np.ndarray) -> None:
        """On opened cells, beside covered ones and beside the frame."""
        is_border = self.family == "chequer"
        colour = shaded(self.faces["hidden"].colour, -40) if is_border else (0, 0, 0)
        strength = 1 if is_border else between(0.15, 0.6)
        width = max(1, round(cells.shape[2] * between(0.05, 0.18)))
        padded = np.pad(covered, 1, constant_values=not is_border)
        sides = np.s_[:, :width], np.s_[:width, :], np.s_[:, -width:], np.s_[-width:, :]
        for (y, x), side in list(zip(_STEPS, sides, strict=True))[: 4 if is_border else 2]:
            shadowed = ~covered & np.roll(padded, (-y, -x), (0, 1))[1:-1, 1:-1]
            strips = cells[:, :, side[0], side[1]]
            strips[shadowed] += (colour - strips[shadowed]) * strength
