"""What the pages of the practice problems are sent."""

import re
from importlib.resources import files

import pytest

from gridwise.check import Practice, languages
from gridwise.explain.colours import colours_of
from gridwise.problems import all_problems, find_problem
from gridwise.web.tasks import problems, solutions


def test_every_problem_has_a_page(api, server):
    listed = api.get("problems").json()["problems"]
    assert [each["name"] for each in listed] == list(all_problems())
    for name, problem in all_problems().items():
        page = api.get(f"problems/{name}").json()
        assert all(
            each["drawing"]["boards"] or each["drawing"]["answers"] for each in page["examples"]
        )
        assert all(len(each["colours"]) == len(each["code"]) for each in page["approaches"])
        assert len(page["languages"]) == (1 if name in ("sparse", "word-stream") else 7)
        assert f"<title>{problem.text.title} " in api.get(f"{server.url}/learn/{name}").text
    for typed, own in [
        ("/learn/200?language=go", "/learn/islands?language=go"),
        ("/learn/islands/", "/learn/islands"),
        ("/learn/", "/learn"),
    ]:
        assert api.get(server.url + typed).headers["location"] == own
    assert api.get(f"{server.url}/learn/nothing").status_code == 404
    assert api.get(f"{server.url}/learn/word?token=old").headers["location"] == "/learn/word"


def test_the_pages_and_routes_name_no_problem():
    web = files("gridwise.web")
    paths = "routes/problems.py routes/solutions.py tasks/problems.py tasks/solutions.py site.py"
    paths += (
        " static/screens/learn.js static/screens/problem.js pages/learn.html pages/problem.html"
    )
    names = "|".join(all_problems().keys() - {"words"})  # which is a screen too
    for file in *map(web.joinpath, paths.split()), *(web / "static" / "practice").iterdir():
        assert not re.findall(f"[\"'`/]({names})[\"'`/]", file.read_text("utf-8")), file


@pytest.mark.parametrize("language", languages.TITLES)
def test_each_unit_of_any_text_gets_one_colour(language):
    for text in "", "\n\n", "\ufeff'😀' \ud800\r\n\tif (1) /* \"", "return 12":
        colours = colours_of(text, language)
        assert len(colours) == len(text.encode("utf-16-le", "surrogatepass")) // 2
    assert colours == "kkkkkk-nn"


def test_a_language_with_no_compiler_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "install a JDK" in problems.missing_tool("java")
    assert problems.missing_tool("python") is None


def test_a_stale_save_is_refused_and_a_broken_folder_is_named(api, server):
    url, file = "solutions/bomb/go", server.folder / "gridwise" / "solutions" / "my_bomb.go"
    assert api.put(url, json={"text": "one", "revision": ""}).status_code == 200
    assert api.put(url, json={"text": "two", "revision": ""}).status_code == 409
    assert (api.get(url).json()["path"], file.read_text()) == (str(file), "one")
    file.unlink()
    file.mkdir()
    assert "Cannot read the file" in api.get(url).json()["error"]["message"]
    assert api.put(url, json={"text": "two", "revision": ""}).status_code == 422
    file.rmdir()


def test_a_message_leaves_out_the_path(api):
    for route, text, message in [
        ("python/run", "", "There is no function: the problem asks for numIslands(grid"),
        ("python/run", "def a(x): 0\ndef b(x): 0", "Cannot tell which function"),
        ("rust/run", "", "There is no function: the problem asks for pub fn num_islands("),
        ("python/trace", "\ndef (", "Line 2"),
    ]:
        answer = api.post(f"solutions/islands/{route}", json={"text": text}).json()
        assert answer["error"]["message"].startswith(message)


@pytest.mark.slow
def test_a_slow_solution_is_plotted_beside_the_best(tmp_path):
    code = find_problem("bomb").text.approaches[0].code
    report = solutions.check(Practice(tmp_path), "bomb", "python", code)
    assert (report["verdict"], "drawing" in report) == ("slow", False)
    assert set(report["growth"]["sizes"]) <= set(report["best"]["sizes"])
