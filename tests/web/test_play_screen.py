"""The Play screen loses no game, and deals only what was asked for."""

import numpy as np

from tests.web.test_screens import seeded_game


def test_a_double_click_on_new_game_loses_nothing(tab, api):
    game, page = seeded_game(tab, api), tab.page
    mine = np.argwhere(game.field.mask)[0].tolist()
    tab.alternate(*mine, then="[data-moves='2']")
    page.dblclick("#new")
    page.wait_for_selector("[data-moves='0']")
    page.reload()
    tab.shows("#saved-games", "Beginner, no-guess: 2 moves")
    tab.check_access()
    page.click("#back")
    page.wait_for_selector("[data-moves='2']")
    tab.says(*mine, "flag")


def test_another_kind_of_board_is_dealt_only_if_the_player_agrees(wide, api):
    setup = {"rows": 5, "cols": 5, "mines": 20, "difficulty": "evil"}
    name = api.post("games", json={"setup": setup, "new": True}).json()["id"]
    wide.open("api/health").evaluate("name => sessionStorage['gridwise-game'] = name", name)
    page = wide.open("play")
    wide.press(2, 2)
    for kind, offer in ("evil", "no-guess"), ("no-guess", "classic"):
        wide.shows("#message", f"No {kind} board")
        wide.shows("#accept", offer)
        page.wait_for_selector(f"select:has([value={kind}]:checked) >> visible=true")
        assert page.get_attribute("#board", "data-moves") == "0"
        page.click("#accept")
    page.wait_for_selector("[data-moves='1']")
    page.wait_for_selector("select:has([value=classic]:checked)")
