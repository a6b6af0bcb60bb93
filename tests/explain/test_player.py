"""Plays the saved page in a real browser."""

from importlib.resources import files

import pytest

from gridwise.explain import make_lesson, save_lesson, solution_lesson
from gridwise.explain.pictures import column_numbers
from gridwise.explain.replay import Replay
from tests.check.solutions import WRONG, edit

SPY = """window.pictures = [];
const { show } = Board.prototype;
Board.prototype.show = function (picture) { pictures.push(picture); show.call(this, picture); };
const lesson ="""


@pytest.fixture
def opened(open_file, tmp_path):
    def opened(lesson, spy=False, **device):
        save_lesson(lesson, file := tmp_path / "lesson.html", speed=1000)
        if spy:
            file.write_text(file.read_text("utf-8").replace("const lesson =", SPY), "utf-8")
        return open_file(file, **device)

    return opened


def test_buttons_keys_and_slider_show_the_true_step(opened):
    lesson = make_lesson("dp")
    page, replay = opened(lesson, spy=True), Replay(lesson.methods[0])

    def shows(step):
        replay.seek(step)
        picture = replay.picture()
        shown = page.evaluate("pictures.at(-1)")
        cells = [picture.cell(*divmod(cell, 8))[1].strip() for cell in range(40)]
        assert [shown["looks"][key]["text"] for row in shown["cells"] for key in row] == cells
        assert shown["footer"] == list(column_numbers(replay.frame.step))
        assert page.inner_text(".narration") == replay.frame.note
        lines = page.locator(".line.current .line-number").all_text_contents()
        assert lines == [str(line) for line in [replay.frame.step.line] if line]

    page.click("text='Step'")
    shows(1)
    for key, step in ("PageDown", 26), ("ArrowLeft", 25), ("Home", 0), ("End", 999):
        page.keyboard.press(key)
        shows(step)
    page.fill("input", "40")
    page.click("text='Back'")
    shows(39)
    page.keyboard.press("Space")
    page.wait_for_selector("text=Done")
    shows(999)


def test_a_pair_ends_with_its_comparison(opened):
    page = opened(make_lesson("oranges"))
    assert not page.is_visible(".comparison")
    page.keyboard.press("End")
    assert page.inner_text(".comparison").startswith("Brute force examined")


def test_play_stops_at_the_first_wrong_write(opened):
    page = opened(solution_lesson(edit(*WRONG["count of 4"][:3]), "EE/EM 0,0"))
    page.keyboard.press("Space")
    assert "writes 'B' at 0,0" in page.inner_text(".narration.wrong")
    assert page.is_visible("text='Play'")


def test_a_phone_shows_grid_code_and_controls_and_text_stays_text(opened):
    word = "</script><b>"
    lesson = make_lesson("word", [[word, "$x"]], word=word)
    page = opened(lesson, viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True)
    page.tap("text='Step'")
    assert word in page.inner_text("h1")
    assert word in page.inner_text(".variables")
    for part in ".board canvas", ".running", ".lesson-controls":
        box = page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= 360
        assert 0 <= box["y"] <= 740 - box["height"]


def test_the_grid_is_painted_without_offscreen_canvas_and_can_be_read_by_keys(opened):
    page = opened(make_lesson("reveal"))
    page.add_init_script("delete window.OffscreenCanvas")
    page.reload()
    board, voice = page.locator(".board-view").first, page.locator(".board-voice").first
    before = board.screenshot()
    board.click()
    page.keyboard.press("ArrowRight")
    assert page.locator(".counts").first.inner_text().startswith("Step 1.")
    page.keyboard.press("End")
    assert board.screenshot() != before
    board.focus()
    page.keyboard.press("ArrowDown")
    voice.filter(has_text="Row 1, column 0: ").wait_for()


def test_another_page_imports_the_player_as_a_module(browser):
    def serve(route):
        name = route.request.url.removeprefix("http://localhost/")
        if name.endswith(".js"):
            return route.fulfill(path=files("gridwise") / name)
        return route.fulfill(body="<main></main>", content_type="text/html")

    with browser.new_context() as context:
        context.route("**/*", serve)
        (page := context.new_page()).goto("http://localhost/")
        script = """async (lesson) => {
            const { mountPlayer } = await import("./explain/player.js");
            window.player = mountPlayer(document.querySelector("main"), lesson);
            player.seek(Infinity);
        }"""
        page.evaluate(script, make_lesson("trie").to_dict())
        assert page.inner_text(".narration").startswith("Done. Words found: 4 of 6.")
        page.evaluate("player.destroy()")
        assert page.inner_html("main") == ""
