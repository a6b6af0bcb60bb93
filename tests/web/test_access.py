"""On loopback, stored data is for the owner alone."""

import os
import re
import stat
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from gridwise.mines.play.round import Setup
from gridwise.mines.play.store import Store
from gridwise.web.access import sign
from gridwise.web.owner import SECRET_FILE, owner_key, owner_secret
from tests.web.pages import Tab
from tests.web.serving import Server

STORE_NOTHING = ("/api/lessons", "/api/problems", "/read", "/page", "/draw", "/table", "/sign-in")
READ_CREDENTIALS = """async () => {
    const done = (request) => new Promise((resolve) => { request.onsuccess = resolve; })
        .then(() => request.result);
    const database = await done(indexedDB.open("gridwise-owner"));
    const key = await done(database.transaction("keys").objectStore("keys").get("owner"));
    const headers = await (await import("/static/lib/owner.js")).ownerHeaders();
    return {extractable: key.extractable, local: Object.keys(localStorage), headers};
}"""
needs_modes = pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.slow
def test_every_route_that_touches_stored_data_needs_the_secret_in_a_header(api, server):
    name = api.post("games", json={"new": True}).json()["id"]
    paths = api.get(f"{server.url}/openapi.json").json()["paths"]
    private = [
        (method, server.url + path.replace("{name}", name))
        for path, routes in paths.items()
        for method, route in routes.items()
        if route["tags"] != ["public"] and not any(part in path for part in STORE_NOTHING)
    ]
    assert len(private) >= 9
    cookie = f"gridwise-token={server.token}; gridwise-token-{server.port}={server.token}"
    with server.client(owner=False) as stranger:
        for method, url in private:
            for headers in {}, {"Authorization": "Bearer wrong"}, {"Cookie": cookie}:
                answer = stranger.request(method, url, json={}, headers=headers)
                assert answer.status_code == 401, (url, headers)
        assert "gridwise web" in answer.json()["error"]["message"]
        assert stranger.post("bombs/best", json={"grid": "0E\nE0"}).json()["kills"] == 2
        opened = stranger.get(server.link, follow_redirects=True)
        assert not stranger.cookies
        assert server.token not in opened.text
    assert api.get(f"games/{name}").status_code == 200


def test_a_browser_is_told_how_to_get_in_and_needs_the_link_once(browser, server):
    with Tab(browser, server.url, "phone") as tab:
        page = tab.open("")
        tab.shows("#locked-out", "open the whole link that gridwise web printed")
        tab.check_access()
        other = tab.context.new_page()
        other.goto(server.link)
        other.wait_for_selector("[data-moves]")
        assert other.url == f"{server.url}/play"
        page.wait_for_selector("[data-moves]")
        assert page.is_hidden("#locked-out")
        for wrong in "?token=wrong", f"play?token=wrong&token={server.token}":
            tab.open(wrong).wait_for_selector("[data-moves]")
        assert not tab.context.cookies()


def test_a_bookmark_outlasts_a_restart_but_nothing_that_a_script_can_read_does(browser, tmp_path):
    with Server(tmp_path) as server, Tab(browser, server.link, "wide") as tab:
        page = tab.open("api/health")
        readable = page.evaluate(READ_CREDENTIALS)
        assert (readable["extractable"], readable["local"]) == (False, [])
        first_link, headers = server.link, [readable["headers"], server.headers]

        def statuses():
            with server.client(owner=False) as client:
                return [client.get("records", headers=each).status_code for each in headers]

        assert statuses() == [200, 200]
        with server.client(owner=False) as client:
            assert client.get("sign-in", headers=readable["headers"]).json()["key"] is None
        server.stop()
        server.start("--port", server.port)
        assert statuses() == [401, 401]
        for bookmark in f"{server.url}/play", first_link:
            page.goto(bookmark)
            page.wait_for_selector("[data-moves]")


def test_a_key_is_for_one_port(server):
    with server.client(owner=False) as client:
        challenge = client.get("sign-in").json()["challenge"]
        for port, status in (int(server.port), 200), (int(server.port) + 1, 401):
            signed = sign(owner_key(server.folder / "gridwise", port), challenge)
            answer = client.get("records", headers={"Authorization": f"Bearer {signed}"})
            assert answer.status_code == status


@needs_modes
def test_the_browser_is_opened_through_a_private_file(browser, tmp_path, monkeypatch):
    (script := tmp_path / "browser").write_text(
        f"#!{sys.executable}\nimport sys\nopen(sys.argv[0] + '.log', 'w').write(sys.argv[1])"
    )
    script.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(script))
    log, end = tmp_path / "browser.log", time.monotonic() + 60
    with Server(tmp_path, browser=True) as server, Tab(browser, server.url, "wide") as tab:
        while not (log.exists() and (address := log.read_text())):
            assert time.monotonic() < end
            time.sleep(0.05)
        assert server.token not in address
        file = Path(url2pathname(urlsplit(address).path))
        assert (mode(file), mode(file.parent)) == (0o600, 0o700)
        page = tab.context.new_page()
        page.goto(address, wait_until="commit")
        page.wait_for_selector("[data-moves]")
    assert not file.exists()


@needs_modes
def test_a_secret_is_kept_unless_it_is_damaged_or_others_could_read_it(tmp_path):
    tmp_path.chmod(0o755)
    first, file = owner_secret(tmp_path), tmp_path / SECRET_FILE
    assert (mode(tmp_path), mode(file), owner_secret(tmp_path)) == (0o700, 0o600, first)
    file.chmod(0o644)
    assert owner_secret(tmp_path) != first
    assert mode(file) == 0o600
    for damaged in b"", b"a\n", b"\xff" * 43:
        file.write_bytes(damaged)
        assert re.fullmatch("[A-Za-z0-9_-]{43}", owner_secret(tmp_path))


@pytest.mark.slow
def test_with_no_folder_to_keep_a_secret_in_the_door_is_still_shut(tmp_path):
    (tmp_path / "gridwise").write_text("in the way")
    with Server(tmp_path) as server, server.client() as api, server.client(owner=False) as stranger:
        assert api.get("records").status_code == 200
        assert stranger.get("records").status_code == 401
        assert "only for this run" in server.stop()


@needs_modes
def test_the_terminal_closes_the_data_folder_too(tmp_path):
    (tmp_path / "old").mkdir(0o755)
    for folder in tmp_path / "old", tmp_path / "new":
        Store(folder).remember(Setup(9, 9, 10))
        assert mode(folder) == 0o700
