"""Code runs only for the owner, on loopback. Each test's code would leave a file if it ran."""

import asyncio
import time
from contextlib import suppress

import httpx
import psutil
import pytest

from gridwise.web.access import Access
from gridwise.web.app import make_app

SOLUTION = "solutions/islands/python"
ROUTES = [("PUT", ""), *(("POST", f"/{end}") for end in ("run", "check", "trace", "replaced"))]


@pytest.fixture
def marker(tmp_path):
    return tmp_path / "it-ran"


@pytest.fixture
def code(marker):
    return f"open({str(marker)!r}, 'w').close()\ndef numIslands(grid):\n    return -1\n"


def bodies(code):
    for method, end in ROUTES:
        yield method, SOLUTION + end, {"text": code} | ({} if end else {"revision": ""})


def in_process(folder, access, address, requests):
    """The answers of an app whose socket would have this address. Nothing listens."""

    async def ask():
        app = make_app(folder, access)
        headers = {"Authorization": f"Bearer {access.token}", "Host": "localhost"}
        transport, base = httpx.ASGITransport(app), f"http://{address}/api"
        async with (
            app.router.lifespan_context(app),
            httpx.AsyncClient(transport=transport, base_url=base, headers=headers) as client,
        ):
            return [await client.request(method, url, json=body) for method, url, body in requests]

    return asyncio.run(ask())


def test_only_the_secret_in_a_header_runs_code(api, server, code, marker):
    cookie = f"gridwise-token={server.token}; gridwise-token-{server.port}={server.token}"
    attempts = [
        ({}, 401),
        ({"headers": {"Cookie": cookie}}, 401),
        ({"params": {"token": server.token}}, 401),
        ({"headers": {"Authorization": "Bearer wrong"}}, 401),
        ({"headers": server.headers | {"Origin": "http://127.0.0.1:1"}}, 403),
        ({"headers": server.headers | {"Host": "example.com"}}, 403),
    ]
    with server.client(owner=False) as stranger:
        for method, url, body in bodies(code):
            for how, status in attempts:
                assert stranger.request(method, url, json=body, **how).status_code == status
    assert not marker.exists()
    assert api.get(SOLUTION).json()["text"] != code
    assert api.post(f"{SOLUTION}/run", json={"text": code}).status_code == 200
    assert marker.exists()


@pytest.mark.parametrize(
    ("host", "address"),
    [("0.0.0.0", "127.0.0.1"), ("0.0.0.0", "192.0.2.1"), ("localhost", "192.0.2.1")],
    ids=["the teacher's own browser", "a pupil", "a localhost that is not loopback"],
)
def test_off_loopback_nobody_runs_or_stores_code(tmp_path, host, address, code, marker):
    requests = [*bodies(code), ("GET", SOLUTION, None), ("GET", "solutions", None)]
    answers = in_process(tmp_path / "data", Access(host, 80, "token"), address, requests)
    assert [answer.status_code for answer in answers] == [403] * len(requests)
    assert not marker.exists()
    assert not list(tmp_path.rglob("*.py"))


@pytest.mark.slow
def test_what_a_pupil_may_send_is_only_read(tmp_path, code, marker):
    call = f"open({str(marker)!r}, 'w')"
    lessons = [
        {"problem": "islands", "methods": ["recursive"], "input": None},
        {"problem": "word", "methods": ["backtrack"], "input": {"grid": "AB", "word": repr(call)}},
        {"problem": "islands", "methods": [code], "input": None},
        {"problem": "islands", "methods": ["recursive"], "input": f"grid=[[{call}]]"},
        {"problem": "islands", "methods": ["recursive"], "input": None, "text": code},
    ]
    requests = [
        ("GET", "problems/islands", None),
        ("POST", "problems/colours", {"text": code, "language": "python"}),
        *(("POST", "lessons", body) for body in lessons),
    ]
    answers = in_process(tmp_path, Access("0.0.0.0", 80, "token"), "192.0.2.1", requests)
    assert [answer.status_code for answer in answers] == [200] * 4 + [422] * 3
    assert not marker.exists()


def test_these_routes_are_internal(api, server):
    paths = api.get(f"{server.url}/openapi.json").json()["paths"]
    tags = [
        route["tags"]
        for path, routes in paths.items()
        for route in routes.values()
        if path.startswith(("/api/solutions", "/api/problems"))
    ]
    assert tags == [["internal"]] * 10


@pytest.mark.parametrize("name", ["..%2F..%2Fx/python", "islands/..%2Fx", "x/python", "islands/x"])
def test_a_request_names_no_file(api, server, name):
    before = set(server.folder.rglob("*x*"))
    answer = api.put(f"solutions/{name}", json={"text": "", "revision": ""})
    assert answer.status_code in (404, 405, 422)
    assert set(server.folder.rglob("*x*")) == before


def test_hanging_up_ends_the_code_too(api, marker):
    # The sum holds the GIL, so this process cannot notice that its parent has gone.
    code = f"""import os, pathlib
def numIslands(grid):
    pathlib.Path({str(marker)!r}).write_text(str(os.getpid()))
    return sum(range(10**15))
"""
    lines, end = {"Accept": "application/x-ndjson"}, time.monotonic() + 60
    with api.stream("POST", f"{SOLUTION}/run", json={"text": code}, headers=lines):
        while not (marker.exists() and marker.read_text()):
            assert time.monotonic() < end
            time.sleep(0.02)
        process = psutil.Process(int(marker.read_text()))
    with suppress(psutil.NoSuchProcess):
        try:
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < end
                time.sleep(0.05)
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()
