"""In a game and its review, what matters stays in view, and no press does what was not meant."""

import time

import numpy as np
import pytest

from gridwise import mines
from gridwise.mines.play.round import Setup
from gridwise.web.access import OWNER
from gridwise.web.games import Players
from gridwise.web.shares import FOR_ALL
from tests.web.pages import SIZES
from tests.web.test_screens import seeded_game

IS_IN_SIGHT = """(part) => {
    const {left, top, width, bottom} = part.getBoundingClientRect();
    const isOnTop = (y) => part.contains(document.elementFromPoint(left + width / 2, y));
    return isOnTop(top + 2) && isOnTop(bottom - 2);
}"""
PLACES = "(buttons) => buttons.map((each) => JSON.stringify(each.getBoundingClientRect()))"


@pytest.fixture
def phone(tabs):
    yield tabs["phone"]
    tabs["phone"].page.set_viewport_size(SIZES["phone"]["viewport"])
    tabs["phone"].reset()


def out_of_sight(page, *selectors):
    page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }")
    return [each for each in selectors if not page.locator(each).evaluate(IS_IN_SIGHT)]


def test_a_phone_shows_the_board_the_buttons_and_the_text_at_once(phone, api):
    game, page = seeded_game(phone, api), phone.page
    buttons = page.locator(".moves button:visible")
    page.evaluate("document.fonts.ready")
    out_of_sight(page)
    places = buttons.evaluate_all(PLACES)
    page.tap("#hint")
    phone.shows("#hint", "more")
    page.tap("#hint")
    hint = phone.shows("#message", "is a mine")
    page.tap("#odds")
    page.wait_for_selector("#odds[aria-pressed=true]")
    assert (page.text_content("#message"), buttons.evaluate_all(PLACES)) == (hint, places)

    def check_every_size(*selectors):
        for width, height in (360, 560), (740, 320), (360, 740):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo(0, 0)")
            assert not out_of_sight(page, ".board-view", *selectors), (width, height)
            assert page.eval_on_selector(".board-view", "v => v.scrollHeight <= v.clientHeight")

    check_every_size("#hint", "#undo", "#message")
    phone.press(*np.argwhere(game.field.mask)[-1].tolist())
    page.tap("#show-review")
    phone.shows("#review-move", "Move 2 of 2")
    check_every_size("#review-back", "#review-next", "#review-move strong")


def test_no_press_opens_a_cell_that_it_was_not_meant_to(wide, api):
    game, page = seeded_game(wide, api), wide.page
    mine, number = (1, 2), (0, 1)
    assert (game.field.mask[mine], game.view[number]) == (True, 1)
    x, y = wide.point(*mine)
    page.mouse.click(x, y, button="middle")
    for action in page.mouse.down, page.mouse.up:
        for button in "left", "right":
            action(button=button)

    def hold_stylus(until):
        stylus = wide.context.new_cdp_session(page)
        event = {"x": x, "y": y, "button": "left", "pointerType": "pen", "clickCount": 1}
        stylus.send("Input.dispatchMouseEvent", event | {"type": "mousePressed"})
        wide.shows("#left", until)
        stylus.send("Input.dispatchMouseEvent", event | {"type": "mouseReleased"})

    hold_stylus("^9$")
    page.keyboard.press("m")
    hold_stylus("^10$")
    hold_stylus("^9$")
    assert page.get_attribute("#board", "data-moves") == "4"
    page.mouse.click(*wide.point(*number), button="middle")
    page.wait_for_selector("[data-moves='5']")
    page.keyboard.press("n")
    page.wait_for_selector("#flagging[aria-pressed=false]")

    page.get_by_label("Custom").check()
    page.wait_for_selector("[data-cols='24']")
    for name, value in ("rows", 16), ("cols", 16), ("mines", 40):
        page.fill(f"[name={name}]", str(value))
    page.keyboard.press("Enter")
    wide.shows("#no-times", "Win without")
    assert page.is_visible("#custom")


def test_a_review_shows_its_cells_and_outlives_a_reload(phone):
    game = mines.Game(field := mines.generate(16, 30, 99, seed=5, no_guess=True, start=(2, 2)))
    game.reveal(field.start)
    game.reveal(mine := tuple(np.argwhere(field.mask)[-1].tolist()))
    judgement = mines.review(game)[1]
    page = phone.open("analyse")
    phone.shows("#summary", "safe cells")
    phone.give_file("game.json", game.to_json().encode())
    phone.shows("#review-other", f"Show {mine[0]},{mine[1]}")
    assert not out_of_sight(page, ".board-view", "#review-next")
    page.tap("#review-other")
    phone.shows("#review-other", "Show {},{}".format(*judgement.better))
    phone.says(*judgement.numbers[0], "marked")
    page.tap("#review-next")
    page.reload()
    phone.shows("#review-move", "after the last move")
    page.locator(".board-view").focus()
    for key in "End", "PageDown", "PageDown", *["ArrowLeft"] * (29 - mine[1]):
        page.keyboard.press(key)
    phone.shows("#board [aria-live]", f"Row {mine[0]}, column {mine[1]}: .*explo")
    page.focus("#review-next")
    page.keyboard.press("Escape")
    assert page.is_hidden("#review")
    assert page.evaluate("document.activeElement.matches('.board-view')")


def test_a_hidden_tab_keeps_its_hint_and_odds_unless_a_terminal_has_moved(tmp_path):
    everyone = Players(tmp_path, FOR_ALL)
    owner = everyone.named(OWNER)

    def settled(game):
        while (state := game.state())["busy"]:
            time.sleep(0.005)
        return {key: state[key] for key in ("message", "picture", "odds_on", "more_hint")}

    game = owner.begin(Setup(9, 9, 10), new=True, seed=5)
    settled(game)
    mine = tuple(np.argwhere(game.session.round.game.field.mask)[0])
    for action in "flag", "hint", "odds":
        name = game.act(action, mine)["id"]
        shown = settled(game)
    assert (shown["odds_on"], shown["more_hint"]) == (True, True)
    owner.leave(name)
    assert settled(owner.find(name)) == shown

    owner.leave(name)
    store = owner.store()
    played = store.resume_named(name)
    played.game.flag(tuple(np.argwhere(played.game.view < 0)[0]))
    store.leave(played)
    shown = settled(owner.find(name))
    assert (shown["odds_on"], shown["more_hint"]) == (True, False)
    everyone.close()
