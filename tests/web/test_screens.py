"""Each screen in Chromium, on a phone and on a wide screen."""

import re

import numpy as np
from pypdf import PdfReader

from gridwise import mines
from gridwise.mines.play import dealer
from gridwise.mines.play.round import Setup
from tests.mines.screenshots.skins import SKINS, draw_window, position, saved
from tests.web.pages import Tab
from tests.web.serving import Server

MARKUP = "<img src=x onerror=alert(1)>"
DROP = """([name, bytes, how]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([new Uint8Array(bytes)], name));
    else data.setData("text/plain", bytes);
    document.body.dispatchEvent(how === "drop"
        ? new DragEvent("drop", {dataTransfer: data, bubbles: true})
        : new ClipboardEvent("paste", {clipboardData: data, bubbles: true}));
}"""


def seeded_game(tab, api):
    """Opens a beginner game whose layout we know."""
    wanted = {"setup": {"rows": 9, "cols": 9, "mines": 10}, "seed": 5, "new": True}
    name = api.post("games", json=wanted).json()["id"]
    tab.open_game(name)
    game = mines.Game(field := dealer.deal(Setup(9, 9, 10), None, 5))
    game.reveal(field.start)
    return game


def test_play(tab, api):
    game, page = seeded_game(tab, api), tab.page
    field, hidden = game.field, game.view < 0

    def around(row, col, mask):
        return [
            (r, c) for r, c in np.argwhere(mask).tolist() if max(abs(r - row), abs(c - col)) == 1
        ]

    ones = np.argwhere(game.view == 1).tolist()
    number = next(cell for cell in ones if around(*cell, hidden & ~field.mask))
    (mine,), safe = around(*number, field.mask), around(*number, hidden & ~field.mask)[0]
    covered = tab.pixel(*safe)
    tab.alternate(*mine, then="[data-moves='2']")
    tab.shows("#left", "^9$")
    tab.press(*number)
    page.wait_for_selector("[data-moves='3']")
    assert tab.pixel(*safe) != covered
    page.reload()
    tab.shows("#message", "resumed")
    page.click("#undo")
    page.wait_for_selector("[data-moves='2']")
    assert tab.pixel(*safe) == covered

    page.click("#hint")
    tab.shows("#hint", "more")
    while "more" in page.text_content("#hint"):
        with page.expect_response("**/moves"):
            page.click("#hint")
        page.wait_for_timeout(50)
    row, col = map(int, re.search(r"So (\d),(\d) is safe", tab.shows("#message", "So")).groups())
    tab.says(row, col, "marked as safe")
    page.keyboard.press("o")
    tab.says(*mine, "flag, (a mine|.*risk)")
    page.keyboard.press("f")
    page.keyboard.press("Space")
    tab.shows("#message", "Lost")
    page.keyboard.press("v")
    tab.shows("#review-move", "Move 4 of 4.*(blunder|needless guess)")
    page.keyboard.press("Home")
    tab.shows("#review-move", "Move 1 of 4.*safe")
    tab.check_access()


def test_levels(wide, api):
    seeded_game(wide, api)
    page = wide.page
    page.get_by_label("Custom").check()
    page.wait_for_selector("[data-cols='24']")
    page.fill("[name=mines]", "5000")
    page.keyboard.press("Enter")
    wide.shows("#custom .error", "mines")
    assert page.input_value("[name=mines]") == "5000"
    for name in "rows", "cols":
        page.fill(f"[name={name}]", "200")
    page.select_option("[name=kind]", "classic")
    page.wait_for_selector("[data-cols='200']")
    page.locator(".board-view").focus()
    for key in ["End", *["PageDown"] * 20, "Enter"]:
        page.keyboard.press(key)
    wide.shows("#board [aria-live]", "Row 199, column 199: empty")
    page.keyboard.press("n")
    page.wait_for_selector("[data-moves='0']")


def test_a_stopped_server_is_announced_and_the_game_goes_on_after_it(browser, tmp_path):
    with Server(tmp_path) as server, Tab(browser, server.link, "wide") as tab:
        # The first request for the presets is never answered, so the choice comes before it.
        with tab.page.expect_request("**/api/records"):
            tab.page.route("**/api/records", lambda route: None, times=1)
            page = tab.open("")
        page.get_by_label("Expert").check()
        page.wait_for_selector("[data-cols='30']")
        tab.press(8, 8)
        page.wait_for_selector("[data-moves='1']")
        server.stop()
        tab.shows("#stopped", "has stopped")
        server.start("--port", server.port)
        tab.shows("#message", "resumed")
        assert page.is_hidden("#stopped")
        tab.says(8, 8, "empty")


def test_analyse(tab):
    page = tab.open("analyse")
    tab.shows("#summary", "safe cells")
    tab.check_access()
    page.evaluate(DROP, ["", "HHHHH\nH121H\nHHHHH", "paste"])
    tab.shows("#total", "How many mines")
    page.fill("[name=mines]", "2")
    tab.shows("#summary", "of 2")
    tab.press(0, 0)
    tab.shows("#advice", "0,0")
    page.get_by_label("7", exact=True).check()
    tab.press(1, 2)
    tab.shows("#status .error", ".")
    tab.says(1, 2, "7, clashes")
    page.reload()
    tab.says(1, 2, "7, clashes")
    page.keyboard.press("2")
    tab.shows("#summary", "of 2")
    assert not page.locator(".error").count()


def test_analyse_a_screenshot_a_recording_and_a_broken_file(wide, tmp_path):
    page = wide.open("analyse")
    wide.shows("#summary", "safe cells")
    picture = saved(draw_window(position(9, 9, 10, moves=2), next(iter(SKINS.values()))))
    page.evaluate(DROP, ["shot.png", list(picture), "paste"])
    page.get_by_text("Use 10, as is usual").click()
    wide.shows("#summary", "of 10")
    game = mines.Game(mines.generate(6, 7, 8, seed=1, start=(0, 0)))
    game.reveal((0, 0))
    game.reveal(tuple(np.argwhere(game.field.mask)[0]))
    page.evaluate(DROP, ["game.json", list(game.to_json().encode()), "drop"])
    wide.shows("#review-summary", "Lost after 2 moves")
    wide.give_file("x.png", picture[:200])
    wide.shows("#opener .error", ".")
    assert page.input_value("[name=cols]") == "7"
    (huge := tmp_path / "huge.png").write_bytes(bytes(21 * 2**20))
    page.set_input_files("#opener input[type=file]", huge)
    wide.shows("#opener .error", "limit of 20 MiB")
    wide.give_file("mine.txt", b"11,11,1\n11,2,1\n")
    page.get_by_label("Symbols").fill("flag=11")
    page.get_by_text("Read it again").click()
    page.wait_for_selector("#opener details", state="detached")
    wide.says(1, 0, "flag")


def test_words(tab):
    page = tab.open("words")
    tab.shows("#summary", "points")
    page.fill("[name=grid]", "CATS\nXOXX\nXXWX\nDOGX")
    page.select_option("[name=rules]", "lines")
    page.get_by_text("Word list and options").click()
    page.fill("[name=words]", f"cats\ncow\ndog\n{MARKUP}")
    tab.shows("#missing", re.escape(MARKUP))
    page.get_by_role("button", name="cow").click()
    assert page.get_attribute("#board", "data-path") == "0,0; 1,1; 2,2"
    page.keyboard.press("ArrowRight")
    assert page.get_attribute("#board", "data-path") == "3,0; 3,1; 3,2"
    for col in 2, 1, 0:
        tab.press(3, col)
    tab.shows("#traced", "“GOD” is in")
    page.fill("[name=word]", "cod")
    tab.shows("#traced", "“cod” is not in")
    tab.check_access()
    page.fill("[name=words]", "")
    page.get_by_label("5 × 5").check()
    page.click("#roll")
    page.wait_for_selector("[data-rows='5']")
    tab.shows("#summary", "points")


def test_worksheets(tab):
    page = tab.open("worksheets")
    tab.shows("#about", "12 words")
    page.fill("[name=words]", "cat\tgato\ndog\tperro\nhorse\tcaballo")
    page.fill("[name=title]", MARKUP)
    page.reload()
    tab.shows("#about", "3 words and 3 clues")
    page.wait_for_function("() => document.images.page.naturalWidth > 500")
    with page.expect_download() as made:
        page.get_by_text("Download PDF").click()
    text = PdfReader(made.value.path()).pages[0].extract_text()
    assert MARKUP in text
    assert "caballo" in text
    page.get_by_text("The grid", exact=True).click()
    for name in "rows", "cols":
        page.fill(f"[name={name}]", "2")
    tab.shows("details .row .error", "2x2")
    tab.check_access()


def test_a_class_set_a_playable_page_and_a_book(wide):
    page = wide.open("worksheets")

    def download(text):
        with page.expect_download() as made:
            page.get_by_role("button", name=text).click()
        return made.value.path()

    page.get_by_text("Class set and other files").click()
    page.fill("[name=copies]", "2")
    assert len(PdfReader(download("class set")).pages) == 4
    assert "dolphin" in download("Playable page").read_text("utf-8")
    wide.give_file("all.csv", b"theme,word,clue\nPets,cat,Purrs\nPets,dog,Barks\nFish,cod,Swims\n")
    wide.shows("#about", "2 words and 2 clues.*has 2 puzzles")
    assert "Swims" in "".join(p.extract_text() for p in PdfReader(download("Download book")).pages)
    page.click("#undo")
    page.get_by_text("The grid", exact=True).click()
    page.get_by_label("Words wind").check()
    page.uncheck("[name=class_set]")
    assert len(PdfReader(download("Download PDF")).pages) == 2
    wide.shows("#about", "12 words")


def test_bombs(tab):
    page = tab.open("bombs")
    tab.shows("#summary", "A bomb at")
    page.click("#clear")
    for cell in (0, 3), (2, 1), (7, 7):
        tab.press(*cell)
    tab.shows("#summary", "A bomb at 0,1 kills 2")
    tab.says(0, 2, "kills 1")
    page.keyboard.press("w")
    tab.shows("#summary", "A bomb at 0,7 kills 2")
    page.get_by_label("Kill all").check()
    tab.shows("#summary", "2 bombs kill 3 enemies")
    tab.check_access()


def test_dragging_paints_and_a_long_plan_shows_progress_and_is_cancelled(wide):
    page = wide.open("bombs")
    page.click("#clear")
    page.mouse.move(*wide.point(1, 1))
    page.mouse.down()
    page.mouse.move(*wide.point(1, 6))
    page.mouse.up()
    wide.shows("#summary", "kills 6")
    grid = np.random.default_rng(0).choice([*"000EW"], (150, 150))
    wide.give_file("map.txt", "\n".join(map("".join, grid)).encode())
    page.wait_for_selector("[data-rows='150']")
    page.get_by_label("Kill all").check()
    page.fill("[name=timeout]", "200")
    wide.shows(".working", "So far")
    page.get_by_role("button", name="Cancel").click()
    wide.shows("#status", "Cancelled")


def test_paint_shows_before_the_server_answers_and_the_rest_stays(wide):
    page = wide.open("bombs")
    wide.shows("#summary", "A bomb at")
    page.route("**/api/bombs/best", lambda route: None)
    before = wide.pixel(0, 0)
    page.get_by_label("Wall").check()
    wide.press(0, 0)
    wide.says(0, 0, "wall")
    assert wide.pixel(0, 0) != before
    wide.says(0, 2, "kills 1")
    page.unroute_all(behavior="ignoreErrors")
