"""Makes the pictures in docs/images: python scripts/screenshots.py

The game's screen is painted in DejaVu Sans Mono, which must be installed.
"""

import asyncio
import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual.strip import Strip

from gridwise import mines
from gridwise.core.stopwatch import Stopwatch
from gridwise.mines.coach.hints import hint
from gridwise.mines.pictures import odds_picture
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.store import Store
from gridwise.mines.solver.odds import probabilities
from gridwise.picture.layout import lay_out
from gridwise.picture.png import to_png
from gridwise.tui.play.app import PlayApp

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
EXPERT = mines.PRESETS["expert"]
SCREEN = (128, 42)
WIDTH, HEIGHT, MARGIN = 12, 24, 16
"""A character and the border, in pixels."""
THEME = TerminalTheme((24, 28, 36), (226, 230, 236), [(0, 0, 0)] * 8)


def play_until(game: mines.Game, opened: int) -> None:
    """Follow the hints until this many cells are open and the next one rests on several cells."""
    while game.state is mines.State.PLAYING:
        step = hint(game.view, game.field.count)
        if np.count_nonzero(game.view >= 0) >= opened and len(step.cells) > 2:
            return
        game.reveal(step.cell)
    raise SystemExit("The game ended first: choose another seed.")


async def game_screen(folder: Path) -> list[Strip]:
    played = Round(Setup(*EXPERT))
    played.begin(mines.generate(*EXPERT, seed=4, no_guess=True))
    game = played.game
    assert game is not None
    play_until(game, 150)
    for row, col in np.argwhere(probabilities(game.view, game.field.count) == 1).tolist():
        game.flag((row, col))
    played.clock = Stopwatch(47)
    app = PlayApp(played, Store(folder))
    async with app.run_test(size=SCREEN) as pilot:
        await pilot.press("h")
        while app.session.busy:
            await pilot.pause()
        await pilot.press("h")
        await pilot.press("shift+down", "shift+down", "shift+right", "shift+right", "shift+right")
        await pilot.pause(0.1)
        return app.screen._compositor.render_strips()


def paint(lines: list[Strip]) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{kind}.ttf", 20) for kind in ("", "-Bold")]
    size = (SCREEN[0] * WIDTH + 2 * MARGIN, SCREEN[1] * HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, THEME.background_color)
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(lines):
        letters = [(letter, style or Style()) for text, style, _ in line for letter in text]
        for col, (letter, style) in enumerate(letters):
            x, y = MARGIN + col * WIDTH, MARGIN + row * HEIGHT
            ink = style.color.get_truecolor(THEME) if style.color else THEME.foreground_color
            if style.bgcolor:
                fill = style.bgcolor.get_truecolor(THEME, foreground=False)
                pen.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), fill)
            if letter in "▀▄":  # Terminals draw these themselves, with no seams.
                top = y + HEIGHT // 2 * (letter == "▄")
                pen.rectangle((x, top, x + WIDTH - 1, top + HEIGHT // 2 - 1), ink)
            else:
                pen.text((x, y), letter, ink, fonts[bool(style.bold)])
    return image


def heat_map() -> bytes:
    """Of some games played until a guess is needed, the one with the most varied odds."""
    positions = []
    for seed in range(60):
        game = mines.Game(mines.generate(*EXPERT, seed=seed, start=(8, 15), opening=True))
        safe = [(8, 15)]
        while safe and game.state is mines.State.PLAYING:
            for cell in safe:
                game.reveal(cell)
            odds = probabilities(game.view, game.field.count)
            safe = np.argwhere((game.view < 0) & (odds == 0)).tolist()
        positions.append((game.view, odds))
    view, odds = max(positions, key=lambda position: len(np.unique(position[1].round(2))))
    return to_png(lay_out(odds_picture(view, odds)))


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        paint(asyncio.run(game_screen(Path(folder)))).save(IMAGES / "play.png", optimize=True)
    (IMAGES / "odds.png").write_bytes(heat_map())


if __name__ == "__main__":
    main()
