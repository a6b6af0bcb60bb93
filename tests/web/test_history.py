"""The History screen, links to boards, and finished games after a restart."""

import asyncio

from gridwise import mines
from gridwise.mines.play.store import Store
from gridwise.web.app import make_app
from tests.mines.play.players import Table
from tests.mines.play.test_drills import solution
from tests.mines.play.test_session import WALL
from tests.web.pages import Tab
from tests.web.serving import Server
from tests.web.test_classroom import ACCESS, pupil

BOARD = mines.game_id(WALL)


def test_each_pupil_has_a_history_and_drills_of_their_own(store):
    owners = Table.on(store, WALL).open((0, 1)).round.name
    app = make_app(store.folder, ACCESS)

    async def listed(client):
        found = (await client.post("/api/history", json={"count": 9})).json()
        return [game["id"] for game in found["games"]]

    async def lesson():
        one, other = pupil(app), pupil(app)
        for each in one, other:
            await each.get(ACCESS.link)
        name = (await one.post("/api/games/given", json={"board": BOARD})).json()["id"]
        await one.post(f"/api/games/{name}/moves", json={"action": "open", "cell": [0, 3]})
        assert (await listed(one), await listed(other)) == ([name], [])
        assert (await one.post("/api/history/drills", json={})).json()["id"] == f"{name}/1"
        for game in name, owners, f"..%5C..%5C..%5Cfinished%5C{owners}":
            assert (await other.post(f"/api/history/games/{game}/review")).status_code == 404
            assert (await other.get(f"/api/games/{game}")).status_code == 404
            answer = {"drill": f"{game}/1", "safe": [], "mines": []}
            assert (await other.post("/api/history/drills/answer", json=answer)).status_code == 422
        await app.state.jobs.close()

    asyncio.run(lesson())
    assert [game.id for game in mines.history()] == [owners]


def test_a_lost_board_and_its_review_outlast_a_restart(browser, tmp_path):
    with Server(tmp_path) as server, Tab(browser, server.link, "wide") as tab:
        page = tab.open("play#3x3:u0")
        tab.shows("#paste .error", "The game ID is cut off")
        page.fill("#board-id", f" http://elsewhere:1/play#{BOARD}\n")
        page.keyboard.press("Enter")
        page.wait_for_selector("[data-cols='5']")
        tab.press(0, 1)
        tab.shows("#message", "Lost: 0,1 was a mine, provably")
        assert page.input_value("#share input") == f"{server.url}/play#{BOARD}"

        server.stop()
        server.start("--port", server.port)
        page.reload()
        tab.shows("#message", "Lost: 0,1 was a mine, provably")
        page.click("nav >> text=History")
        page.click("#games a")
        tab.shows("#review-move", "Move 2 of 2, reveal 0,1: blunder")
        page.click("#review-back")
        page.reload()
        tab.shows("#review-move", "Move 1 of 2")
        tab.check_access()
        page.click("#play-again")
        page.wait_for_selector("[data-moves='1'] [data-cols='5']")
        assert page.url == f"{server.url}/play"
        tab.open("history#game/unknown")
        tab.shows("#status .error", "Your history has no such game")
        tab.shows("#count", "1 game")


def test_progress_replays_and_a_drill_on_a_phone(browser, tmp_path):
    store = Store(tmp_path / "gridwise")
    for seconds in range(1, 14):
        Table.on(store, WALL).win(after=seconds)
    Table.on(store, WALL).open((0, 1))
    elsewhere = mines.history()[1].recording().game.to_json().encode()
    with Server(tmp_path) as server, Tab(browser, server.link, "phone") as tab:
        page = tab.open("history")
        tab.shows("#figures", "Games1413 winsWin rate93%.*best 13Lost by mistake10 by bad luck")
        assert page.locator(".plot > div path").first.get_attribute("d").count("M") == 13
        tab.shows("#advice", "1-2-1.*Missed 1 time")
        page.click("#more")
        page.wait_for_selector("#games li:nth-child(14)")
        files = [("bad.avf", b"?"), ("good.json", elsewhere), ("copy.json", elsewhere)]
        page.set_input_files(
            "#opener input",
            [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files],
        )
        tab.shows("#opener .error", "bad.avf: ")
        tab.shows("#opener", "in your history: 1 replay")
        tab.shows("#count", "15 games")
        tab.check_access()

        page.click("#drill-mine")
        tab.shows("#drill-text", "You went wrong here")
        tab.press(0, 1)
        page.click("#drill-go")
        tab.shows("#drill-text", "Not quite. You marked 0,1 as safe. .*1-2-1")
        tab.check_access()
        tab.open("api/health")
        answers = []

        def keep_answer(route):  # Chromium may forget a body that the page read as a stream
            answers.append(route.fetch())
            route.fulfill(response=answers[-1])

        page.route("**/history/drills", keep_answer)
        tab.open("history#drill/1-1")
        tab.shows("#stage-title", "Drill: 1-1")
        name = answers[0].text().partition('"id":"')[2].partition('"')[0]
        right = solution(mines.Drills().drill(name))
        for cell in right["safe"] + right["mines"] * 2:
            tab.press(*cell)
        page.click("#drill-go")
        tab.shows("#drill-text", "Right. The pattern: 1-1")
        tab.shows("#stage-note", "1 of 1 right")
