"""The links that a classroom prints, and the page for a link that leads nowhere."""

import socket
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest

from gridwise.web import access
from gridwise.web.access import Access
from tests.web.pages import Tab
from tests.web.serving import Server

ADAPTERS = {
    "lo": "127.0.0.1",
    "virbr0": "192.168.122.1",
    "docker0": "172.17.0.1",
    "vpn": "10.8.0.6",
    "wifi": "172.20.4.17",
    "unplugged": "192.168.1.9",
    "unset": "169.254.3.3",
}


def mock_network(monkeypatch, adapters, default):
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    sockets = MagicMock(AF_INET=socket.AF_INET)
    sockets.socket.return_value.__exit__.return_value = False
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = default, 50000
    probe.connect.side_effect = None if default else OSError("Network is unreachable")
    monkeypatch.setattr(access, "socket", sockets)


@pytest.mark.parametrize(
    ("default", "order"),
    [("172.20.4.17", "wifi vpn virbr0 docker0"), (None, "vpn wifi virbr0 docker0")],
)
def test_every_network_is_printed_with_the_default_routes_first(monkeypatch, run, default, order):
    mock_network(monkeypatch, ADAPTERS, default)
    links = Access("0.0.0.0", 8642, "t").links
    monkeypatch.setattr(
        "gridwise.web.server.serve", lambda _, __, ready, *___, **____: ready(links)
    )
    first, about, *others = run("web").out.splitlines()
    name, *names = order.split()
    assert first == f"gridwise is running at http://{ADAPTERS[name]}:8642/?token=t"
    assert about.startswith(f"That is on {name}.")
    assert others == [f"  http://{ADAPTERS[name]}:8642/?token=t  ({name})" for name in names]


def test_with_no_network_the_link_is_for_this_computer(monkeypatch):
    mock_network(monkeypatch, {"lo": "127.0.0.1"}, None)
    assert Access("0.0.0.0", 8642, "t").link == "http://localhost:8642/?token=t"


def test_a_pupil_is_sent_to_the_teacher_for_a_new_link(browser, tmp_path):
    # This spelling of 127.0.0.1 makes a classroom that no other computer can reach.
    with Server(tmp_path, "--host", "127.1", "--port", "0") as server:
        url, old = f"http://127.0.0.1:{server.port}", server.token
        with Tab(browser, url, "phone") as tab:
            tab.open(f"play?token={old}").wait_for_selector("[data-moves]")
            server.stop()
            banner = tab.shows("#stopped", "teacher")
            assert "gridwise web" not in banner
            assert "carries on" not in banner
            server.start("--host", "127.1", "--port", server.port)
            tab.shows("#stopped", "started again. Ask your teacher")
            tab.open(f"?token={old}")
            tab.shows(".card", "This link is old")
            tab.check_access()


@pytest.mark.parametrize("path", ["plya", "plya/", "learn/no-such", "a/b/c", "api/none"])
def test_a_mistyped_address_gives_a_browser_a_page_and_a_program_json(api, server, path):
    page = api.get(f"{server.url}/{path}", headers={"Accept": "text/html,*/*;q=0.8"})
    assert page.status_code == 404
    assert "<h1>Page not found</h1>" in page.text
    assert '<a href="/">' in page.text
    assert api.get(f"{server.url}/{path}").json()["error"]["message"]
