"""Makes docs/images/web.png. Run `python -m scripts.web_picture`; it needs Chromium."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import sync_playwright

from gridwise import mines
from gridwise.mines.play.dealer import deal
from gridwise.mines.play.round import Setup
from tests.conftest import OFFLINE
from tests.web.pages import Tab
from tests.web.serving import Server

TARGET = Path(__file__).resolve().parents[1] / "docs" / "images" / "web.png"
SETUP, SEED, MOVES = Setup(16, 30, 99), 4, 75


def game_with_a_hint(tab, api):
    """An expert game that the solver has played for a while."""
    wanted = {"setup": SETUP._asdict(), "seed": SEED}
    name = api.post("games", json=wanted).json()["id"]
    game = mines.Game(deal(SETUP, None, SEED))
    game.reveal(game.field.start)
    for _ in range(MOVES):
        found = mines.analyze(game)
        unflagged = [cell for cell in found.mines if game.view[cell] == mines.HIDDEN]
        for action, cell in [*(("flag", cell) for cell in unflagged), ("open", found.hint.cell)]:
            (game.flag if action == "flag" else game.reveal)(cell)
            api.post(f"games/{name}/moves", json={"action": action, "cell": cell})
    page = tab.open("play")
    page.wait_for_selector("[data-moves]")
    for button, then in ("#odds", "percent"), ("#hint", "^(?!The chance)."), ("#hint", "mine"):
        page.click(button)
        tab.shows("#message", then)
    page.mouse.move(0, 0)


def picture(tab):
    tab.page.wait_for_timeout(1000)
    return Image.open(io.BytesIO(tab.page.screenshot())).convert("RGBA")


def lay(sheet, shot, left, top, radius):
    """With round corners and a shadow."""
    box = (left, top, left + shot.width, top + shot.height)
    shadow = Image.new("RGBA", sheet.size, (20, 26, 50, 0))
    ImageDraw.Draw(shadow).rounded_rectangle(box, radius, (20, 26, 50, 80))
    sheet.alpha_composite(shadow.filter(ImageFilter.GaussianBlur(14)))
    mask = Image.new("L", (4 * shot.width, 4 * shot.height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 4 * radius, 255)
    sheet.paste(shot, (left, top), mask.reduce(4))


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        server.client() as api,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        window = {"width": 1240, "height": 780}
        with Tab(browser, server.link, "wide", viewport=window, device_scale_factor=1.25) as tab:
            game_with_a_hint(tab, api)
            wide = picture(tab)
        with Tab(browser, server.link, "phone", device_scale_factor=1.2) as tab:
            tab.open("words")
            tab.shows("#summary", "points")
            phone = picture(tab)
    margin = 36
    sheet = Image.new("RGBA", (wide.width + phone.width + 3 * margin, wide.height + 2 * margin))
    lay(sheet, wide, margin, margin, 18)
    lay(sheet, phone, wide.width + 2 * margin, (sheet.height - phone.height) // 2, 32)
    sheet.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
