"""One pupil cannot take what another needs."""

import asyncio
import threading

import pytest
from starlette.testclient import TestClient

from gridwise.mines.play.background import Worker
from gridwise.web import games, workers
from gridwise.web.access import Access
from gridwise.web.app import make_app
from gridwise.web.limits import MAX_WEB_GAMES, MAX_WEB_WAITING
from gridwise.web.problems import Problem
from gridwise.web.shares import FOR_A_PUPIL, FOR_ALL, ThreadPlaces

NEW = {"setup": {"rows": 9, "cols": 9, "mines": 10, "no_guess": False}, "new": True}


def test_new_games_close_only_their_own_players_games(tmp_path):
    access = Access("classroom.test", 80, "class-token")
    app = make_app(tmp_path, access)
    greedy, other = (TestClient(app, base_url="http://classroom.test") for _ in range(2))
    for each in greedy, other:
        each.get(access.link)
    kept = other.post("/api/games", json=NEW).json()["id"]
    names = [greedy.post("/api/games", json=NEW).json()["id"] for _ in range(201)]
    app.state.games.tidy()
    assert other.get(f"/api/games/{kept}").status_code == 200
    assert greedy.get(f"/api/games/{names[-MAX_WEB_GAMES]}").status_code == 200
    assert greedy.get(f"/api/games/{names[-MAX_WEB_GAMES - 1]}").status_code == 404
    app.state.games.close()


def test_full_memory_closes_only_games_whose_pages_are_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "MAX_WEB_GAMES_IN_ALL", 1)
    everyone = games.Games(tmp_path, FOR_A_PUPIL)
    tables = [everyone.of(name).begin(None, new=True, seed=None) for name in "abc"]
    tables[1].seen_at -= 2 * games.IDLE_SECONDS
    everyone.tidy()
    assert [table.closed for table in tables] == [False, True, False]
    everyone.close()


@pytest.mark.parametrize("long", [False, True])
def test_a_flood_of_jobs_neither_refuses_nor_delays_another_pupils(long, monkeypatch):
    async def never_ready(_):
        nonlocal running
        running += 1
        await asyncio.Event().wait()

    async def flood():
        pool = workers.Workers(FOR_A_PUPIL)
        for _ in range(FOR_A_PUPIL.quick + MAX_WEB_WAITING):
            pool.start("greedy", print, {}, long=long)
        with pytest.raises(Problem) as refused:
            pool.start("greedy", print, {}, long=long)
        assert refused.value.status == 429
        await asyncio.sleep(0)
        share = FOR_A_PUPIL.slow if long else FOR_A_PUPIL.quick
        assert running == share
        pool.start("other", print, {}, long=long)
        await asyncio.sleep(0)
        assert running == share + 1
        await pool.close()

    running = 0
    monkeypatch.setattr(workers.Workers, "_take", never_ready)
    asyncio.run(flood())


@pytest.mark.parametrize("kind", ["quick", "slow"])
def test_endless_deals_leave_a_place_for_another_pupils_hint(kind):
    whole = ThreadPlaces(FOR_ALL)
    greedy, other = (getattr(ThreadPlaces(FOR_A_PUPIL, whole), kind) for _ in range(2))
    end, answered = threading.Event(), threading.Event()
    for _ in range(2 * FOR_ALL.quick):
        Worker(lambda call: call(), greedy).ask(end.wait, bool)
    Worker(lambda call: call(), other).ask(answered.set, bool)
    try:
        assert answered.wait(30)
    finally:
        end.set()
