"""A classroom lets in only its pupils, and none can take what another needs."""

import asyncio
import threading

import httpx
import pytest

from gridwise.mines.play.background import Worker
from gridwise.web import games, jobs
from gridwise.web.access import Access
from gridwise.web.app import make_app
from gridwise.web.errors import RequestError
from gridwise.web.limits import MAX_WEB_GAMES, MAX_WEB_WAITING
from gridwise.web.shares import FOR_A_PUPIL, FOR_ALL, ThreadPlaces

NEW = {"setup": {"rows": 9, "cols": 9, "mines": 10, "no_guess": False}, "new": True}
ACCESS = Access("classroom.test", 80, "class-token")


@pytest.fixture
def app(tmp_path):
    made = make_app(tmp_path, ACCESS)
    yield made
    made.state.players.close()


def pupil(app):
    """A browser of its own, which calls the app in this process."""
    transport = httpx.ASGITransport(app)
    return httpx.AsyncClient(transport=transport, base_url=ACCESS.address, follow_redirects=True)


def test_a_classroom_needs_the_token_and_keeps_browsers_apart(app, tmp_path):
    seeded = {"setup": {"rows": 9, "cols": 9, "mines": 20}, "seed": 1}

    async def lesson():
        one, other, program = (pupil(app) for _ in range(3))
        for path in "/play", "/api/health", "/openapi.json", "/?token=wrong", "/?token=é":
            assert (await one.get(path)).status_code == 401
        for each in one, other:
            assert (await each.get(ACCESS.link)).url == "http://classroom.test/play"
        name = (await one.post("/api/games", json=seeded)).json()["id"]
        await one.post(f"/api/games/{name}/moves", json={"action": "flag", "cell": [0, 0]})
        assert (await one.get(f"/api/games/{name}")).status_code == 200
        assert (await other.get(f"/api/games/{name}")).status_code == 404
        assert (await other.post("/api/games", json=seeded)).json()["id"] != name
        program.headers["Authorization"] = f"Bearer {ACCESS.token}"
        assert (await program.get("/api/health")).status_code == 200
        program.headers["Host"] = "example.com"
        assert (await program.get("/api/health")).status_code == 403

    asyncio.run(lesson())
    assert not (tmp_path / "games").exists()


@pytest.mark.slow
def test_new_games_close_only_their_own_players_games(app):
    async def begin(client):
        return (await client.post("/api/games", json=NEW)).json()["id"]

    async def lesson():
        async with pupil(app) as greedy, pupil(app) as other:
            for each in greedy, other:
                await each.get(ACCESS.link)
            kept = await begin(other)
            names = [await begin(greedy) for _ in range(201)]
            app.state.players.tidy()
            last_open, last_closed = names[-MAX_WEB_GAMES], names[-MAX_WEB_GAMES - 1]
            looks = (other, kept), (greedy, last_open), (greedy, last_closed)
            return [(await each.get(f"/api/games/{name}")).status_code for each, name in looks]

    assert asyncio.run(lesson()) == [200, 200, 404]


def test_full_memory_closes_only_games_whose_pages_are_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "MAX_WEB_GAMES_IN_ALL", 1)
    everyone = games.Players(tmp_path, FOR_A_PUPIL)
    opened = [everyone.named(name).begin(None, new=True, seed=None) for name in "abc"]
    opened[1].seen_at -= 2 * games.IDLE_SECONDS
    everyone.tidy()
    assert [game.closed for game in opened] == [False, True, False]
    everyone.close()


@pytest.mark.parametrize("long", [False, True])
def test_a_flood_of_jobs_neither_refuses_nor_delays_another_pupils(long, monkeypatch):
    async def never_ready(_):
        nonlocal running
        running += 1
        await asyncio.Event().wait()

    async def flood():
        pool = jobs.JobPool(FOR_A_PUPIL)
        for _ in range(FOR_A_PUPIL.quick + MAX_WEB_WAITING):
            pool.start("greedy", print, {}, long=long)
        with pytest.raises(RequestError) as refused:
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
    monkeypatch.setattr(jobs.JobPool, "_take", never_ready)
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
