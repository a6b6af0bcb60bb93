"""Makes the pictures of the app. Run `python -m scripts.web_picture`; it needs Chromium."""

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

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SETUP, SEED, MOVES = Setup(16, 30, 99), 4, 75
FOUR_WAY_FLOOD = """def update_board(board, click):
    rows, cols = len(board), len(board[0])
    stack = [tuple(click)]
    while stack:
        r, c = stack.pop()
        if board[r][c] == "M":
            board[r][c] = "X"
        if board[r][c] != "E":
            continue
        near = [(i, j) for i in range(r - 1, r + 2) if 0 <= i < rows
                       for j in range(c - 1, c + 2) if 0 <= j < cols]
        mines = sum(board[i][j] == "M" for i, j in near)
        board[r][c] = str(mines) if mines else "B"
        print("opened", r, c)
        if not mines:  # spread to the neighbours
            stack += [(i, j) for i, j in near if i == r or j == c]
    return board
"""


def wrong_solution(tab, folder):
    def with_usual_folder(route):
        text = route.fetch().text().replace(folder, "~/.local/share")
        route.fulfill(body=text, content_type="application/json")

    tab.page.route("**/api/solutions/reveal/python", with_usual_folder)
    page = tab.open("learn/reveal")
    page.fill("#code", FOUR_WAY_FLOOD)
    page.click("#check")
    tab.shows(".slip", "4 directions")
    page.mouse.move(0, 0)


def solution_under_way(tab):
    page = tab.open("learn/reveal?view=watch")
    tab.shows("#player", "stack.pop")
    page.select_option("[name=beside]", "breadth-first")
    tab.shows("#player", "deque")
    page.get_by_text("Stopped after").wait_for(state="hidden")
    page.locator("#player input[type=range]").fill("140")
    page.focus("#player-card")
    page.evaluate("document.getElementById('player-card').scrollIntoView(); scrollBy(0, -8)")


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


def save_pair(name, wide, phone):
    margin = 36
    sheet = Image.new("RGBA", (wide.width + phone.width + 3 * margin, wide.height + 2 * margin))
    lay(sheet, wide, margin, margin, 18)
    lay(sheet, phone, wide.width + 2 * margin, (sheet.height - phone.height) // 2, 32)
    sheet.save(IMAGES / name, optimize=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        server.client() as api,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        window = {"width": 1240, "height": 780}
        with (
            Tab(browser, server.link, "wide", viewport=window, device_scale_factor=1.25) as wide,
            Tab(browser, server.link, "phone", device_scale_factor=1.2) as phone,
        ):
            wrong_solution(wide, folder)
            solution_under_way(phone)
            save_pair("learn.png", picture(wide), picture(phone))
            game_with_a_hint(wide, api)
            phone.open("words")
            phone.shows("#summary", "points")
            save_pair("web.png", picture(wide), picture(phone))


if __name__ == "__main__":
    main()
