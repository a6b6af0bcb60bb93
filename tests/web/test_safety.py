import http.client
import socket
import subprocess
import sys

import pytest

from gridwise.web.access import Access
from gridwise.web.limits import MAX_WEB_BODY_BYTES
from gridwise.web.server import listen

SETUP = {"setup": {"rows": 9, "cols": 9, "mines": 20}, "seed": 1}


@pytest.mark.parametrize(
    "host", ["example.com", "127.0.0.1.example.com", "10.0.0.1", "a@localhost"]
)
def test_a_foreign_host_is_refused(api, server, host):
    assert api.get("health", headers={"Host": host}).status_code == 403
    assert api.get(f"{server.url}/play", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.com"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_foreign_page_is_refused(api, headers):
    assert api.post("games", json={}, headers=headers).status_code == 403
    assert api.get("records", headers=headers).status_code == 403


def test_our_own_page_is_not(api, server):
    assert api.get("health", headers={"Origin": server.url}).status_code == 200
    assert api.get("health", headers={"Host": f"localhost:{server.port}"}).status_code == 200


@pytest.mark.parametrize("path", ["play", "api/health", "static/lib/api.js", "nothing"])
def test_every_answer_has_the_policy(api, server, path):
    policy = api.get(f"{server.url}/{path}").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_large_body_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.putrequest("POST", "/api/mines/read")
    connection.putheader("Content-Length", MAX_WEB_BODY_BYTES + 1)
    connection.endheaders()
    assert connection.getresponse().status == 413
    connection.close()


def test_so_is_one_that_states_no_size(api):
    chunks = (bytes(2**20) for _ in range((MAX_WEB_BODY_BYTES >> 20) + 1))
    assert api.post("mines/read", content=chunks).status_code == 413


def test_a_path_in_a_request_is_only_text(api, server, tmp_path):
    (file := tmp_path / "list.txt").write_text("ZEBRA\nQUAIL\n")
    path = str(file)
    for route, body in [
        ("words/solve", {"grid": path, "words": ["zebra"]}),
        ("words/solve", {"grid": "ZEBRA\nQUAIL", "words": path}),
        ("worksheets/file", {"words": "cat", "mask": path}),
        ("worksheets/file", {"words": "cat", "shape": path}),
        ("worksheets/file", {"words": "cat", "font": path}),
        ("worksheets/book", {"words": "cat", "cover": True, "cover_image": path}),
    ]:
        answer = api.post(route, json=body).json()
        assert "error" in answer or answer["count"] == 0
    assert "ZEBRA" not in api.post("words/read", params={"name": path}, content=b"AB\nCD").text
    for name in "static/..%2fapp.py", "static/%2e%2e/pages/play.html", "explain/player.py":
        assert api.get(f"{server.url}/{name}").status_code == 404


@pytest.mark.parametrize(
    "body", [b"{", b"[" * 100_000, b'{"grid": "\\ud800"}', b'{"\\ud800": NaN}', b"\xff", b""]
)
def test_broken_json_is_refused(api, body):
    answer = api.post("bombs/best", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code in (400, 422)
    assert answer.json()["error"]["message"]


def test_every_address_answers_to_numbers_but_not_to_foreign_names():
    access = Access("0.0.0.0", 8642, "class-token")
    assert access.is_classroom
    assert access.answers_to("192.168.1.5:8642")
    assert not access.answers_to("example.com:8642")
    assert not Access("localhost", 1, "own-token").is_classroom


def test_a_busy_usual_port_gives_way_but_a_chosen_one_is_an_error(monkeypatch, run):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr("gridwise.web.server.USUAL_PORT", port)
        with listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != port
        ran = run("web", "--no-browser", "--port", port)
    assert ran.status == 2
    assert "try another --port" in ran.err


def test_other_commands_do_not_load_the_server():
    code = "import sys; from gridwise.cli import main; main(['--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"fastapi", b"uvicorn", b"gridwise.web"} & set(loaded.split())
