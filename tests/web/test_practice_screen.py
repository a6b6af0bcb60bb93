"""A learner's whole course in a browser."""

import shutil
import socket

import pytest

from gridwise.problems import find_problem
from tests.problems import test_toy
from tests.web.pages import PATIENCE, Tab
from tests.web.serving import Server

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"
WRONG = f"""def count_stars(sky):
    print("{MARKUP}")
    return sum(len(line) for line in sky)
"""
JAVA = """class Solution {
    public int countStars(char[][] sky) {
        int stars = 0;
        for (char[] line : sky)
            for (int i = 0; i <= line.length; i++) if (line[i] == 's') stars++;
        return stars;
    }
}
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A server with one more problem, which is quick to check, and which no page can know."""
    folder = tmp_path_factory.mktemp("practice")
    test_toy.write_toy(folder / "more")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDWISE_PROBLEMS", str(folder / "more"))
        with Server(folder) as server:
            yield server


def holds(page, text):
    expect(page.locator("#code")).to_have_value(text, timeout=PATIENCE)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_wrong_solution_is_understood_and_mended(browser, own):
    with Tab(browser, own.link, "wide") as tab:
        page = tab.open("learn")
        page.get_by_role("link", name="Count the stars").click()
        assert tab.shows("#reading", "Example 1").count("Look up.") == 0
        press(page, "Show hint 1 of 3")
        assert page.locator(".hints li").all_text_contents() == ["Look up."]
        assert page.is_hidden(".approach")
        press(page, "Show the approach")
        page.click(".approach > summary")
        tab.shows(".approach .colour-k", "def")

        page.fill("#code", f"def count_stars(sky):\n    raise ValueError('{MARKUP}')\n")
        page.keyboard.press("Control+Enter")
        tab.shows(".editor .faulty", MARKUP[:10])
        assert MARKUP in tab.shows("#reports", "ValueError")
        page.fill("#code", WRONG)
        press(page, "Check")
        tab.shows(".slip", "Every cell is counted")
        assert page.text_content("#reports .output") == MARKUP
        assert page.locator("main img, .faulty").count() == 0
        tab.check_access()
        press(page, "Watch my code")
        tab.shows("#player", "return sum")
        assert page.url.endswith("#grid=o")
        assert page.locator("main img").count() == 0

        page.get_by_label("Read and write").check()
        file = own.folder / "gridwise" / "solutions" / "my_stars.py"
        assert tab.shows("#saved", "^Saved") == f"Saved in {file}"
        assert file.read_text() == WRONG
        with page.expect_request("**/check") as sent:
            file.write_text(test_toy.SOLUTION)
        assert sent.value.post_data_json == {"text": None}
        tab.shows(".outcome", "Passed")
        holds(page, test_toy.SOLUTION)
        assert page.locator(".plot div polyline").count() == 2
        tab.shows("#solved", "Python")
        tab.open("learn")
        tab.shows(".problems .solved", "Count the stars.*Solved in Python")
        tab.check_access()


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_java_on_a_phone(browser, own):
    with Tab(browser, own.link, "phone") as tab:
        page = tab.open("learn/stars")
        page.get_by_label("Write").check()
        page.select_option("#language", "java")
        tab.shows(".editor", "class Solution")
        page.fill("#code", JAVA)
        press(page, "Run")
        tab.shows(".editor .faulty", "i <= line.length")
        tab.check_access()
        page.fill("#code", JAVA.replace("<=", "<"))
        press(page, "Check")
        tab.shows("#solved", "Java")


def test_the_editors_keys(wide):
    page = wide.open("learn/oranges?language=c")
    page.fill("#code", "")
    page.keyboard.type("f() {\nif (a) {\nb;\n}\n}")
    holds(page, "f() {\n    if (a) {\n        b;\n    }\n}")
    wide.shows(".editor .colour-k", "if")
    for keys, text in [
        ("Control+a Tab", "    f() {\n        if (a) {\n            b;\n        }\n    }"),
        ("Shift+Tab Shift+Tab", "f() {\nif (a) {\n    b;\n}\n}"),
        ("Control+z", "f() {\n    if (a) {\n        b;\n    }\n}"),
        ("Control+a Delete Tab Tab Backspace x y", "    xy"),
        ("Control+z Control+z Control+y", "    "),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        holds(page, text)
    for key, focused in ("Escape", "code"), ("Tab", ""), ("Shift+Tab", "code"), ("Tab", ""):
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement.id") == focused
    page.reload()
    page.click("#undo-code")
    holds(page, "        ")


def test_when_both_sides_change_the_file_neither_is_lost(wide, server):
    folder, route = server.folder / "gridwise", "**/api/solutions/oranges/rust"
    file, page = folder / "solutions" / "my_oranges.rs", wide.open("learn/oranges?language=rust")
    page.fill("#code", "first")
    wide.shows("#saved", "^Saved")
    for number, choice, kept in (1, "This one", "page"), (2, "The other", "file"):
        versions = {"page": f"page {number}", "file": f"file {number}"}
        page.route(route, lambda request: request.abort())
        page.fill("#code", versions["page"])
        file.write_text(versions["file"])
        page.reload()
        page.unroute(route)
        wide.shows("#conflict", versions["file"])
        holds(page, versions["page"])
        assert file.read_text() == versions["file"]
        press(page, choice)
        wide.shows("#saved", "^Saved")
        assert file.read_text() == page.input_value("#code") == versions.pop(kept)
        assert [(folder / "replaced" / f"my_oranges_{number}.rs").read_text()] == [
            *versions.values()
        ]
    press(page, "Start again")
    wide.shows("#file-news", "is kept as .*my_oranges_3.rs")
    assert "fn oranges_rotting" in page.input_value("#code")
    assert (folder / "replaced" / "my_oranges_3.rs").read_text() == "file 2"


def test_a_pupil_reads_watches_writes_and_downloads(browser, tmp_path):
    host = "127.0.0.2"  # a classroom, though no other computer can reach it
    try:
        socket.create_server((host, 0)).close()
    except OSError:
        pytest.skip("this system has one loopback address")
    code = find_problem("islands").text.approaches[0].code
    with (
        Server(tmp_path, "--host", host, "--port", "0") as server,
        Tab(browser, server.url, "wide") as tab,
    ):
        page, asked = tab.open(f"learn/islands?token={server.token}"), []
        page.on("request", lambda request: asked.append(request.url))
        page.fill("#code", code)
        page.reload()
        holds(page, code)
        assert page.is_hidden("#run")
        other = tab.context.new_page()
        other.goto(page.url)
        holds(other, code)
        other.fill("#code", code := f"{code}# mine\n")
        holds(page, code)
        with page.expect_download() as download:
            press(page, "Download")
        assert download.value.suggested_filename == "my_islands.py"
        assert download.value.path().read_text() == code
        press(page, "Start again")
        tab.shows("#file-news", "one Undo away")
        tab.shows("#saved", "^Saved")
        other.goto(f"{tab.url}/api/health")
        other.evaluate("sessionStorage.clear()")  # as a new tab has it
        other.goto(page.url)
        press(other, "Undo")
        holds(other, code)
        page.get_by_label("Watch", exact=True).first.check()
        tab.shows("#player", "def numIslands")
        assert "My code" not in page.text_content("#method")
        assert not [url for url in asked if "/api/solutions" in url]
    assert not list(tmp_path.rglob("*.py"))
