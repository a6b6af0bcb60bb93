"""Plays the web page in a real browser."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from gridwise import save_puzzles
from gridwise.words import Match, make_puzzle
from tests.words.puzzle.reference import SCRIPTS, SEA


@pytest.fixture
def opened(open_file, tmp_path):
    def opened(puzzles, listing=None, **device):
        file = tmp_path / "puzzle.html"
        save_puzzles(puzzles, file, listing=listing)
        return open_file(file, **device)

    return opened


def ends(page, answer):
    return page.evaluate(
        """cells => cells.map(([row, col]) => {
          const box = document.querySelector("table").rows[row].cells[col].getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        })""",
        [list(answer.cells[0]), list(answer.cells[-1])],
    )


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(end[0] + 4, end[1] - 4, steps=2)
    page.mouse.up()


def found(page):
    return page.locator("li.found").all_text_contents()


def test_a_whole_game_by_mouse(opened):
    words = ["cream", "ice cream", "stop", "pots", "level", "x", "melon"]
    puzzle = make_puzzle(words, seed=1, message="Well done", shape="circle")
    page = opened(puzzle)
    host = puzzle.answers[1]
    drag(page, *ends(page, host._replace(cells=host.cells[:4])))
    assert found(page) == []
    assert "well done" not in page.inner_text("body")
    for number, answer in enumerate(puzzle.answers):
        drag(page, *ends(page, answer)[:: 1 if number % 2 else -1])
    assert found(page) == words
    assert "7 / 7" in page.inner_text("[role=status]")
    assert "well done" in page.inner_text("body")
    page.wait_for_selector("g.miss, g.near", state="detached")  # The first drag's mark fades.
    assert page.locator("svg line").count() == 6


def test_by_finger_on_a_phone(opened):
    puzzle = make_puzzle(SEA, 15, 15, seed=1)
    page = opened(puzzle, has_touch=True, is_mobile=True, viewport={"width": 360, "height": 560})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    touch = page.context.new_cdp_session(page)
    upright = next(answer for answer in puzzle.answers if answer.cells[0][1] == answer.cells[1][1])
    start, end = sorted(ends(page, upright), reverse=True)  # upwards, which could scroll the page
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        fingers = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_selector("li.found")
    other = next(answer for answer in puzzle.answers if answer != upright)
    for point in ends(page, other):
        page.touchscreen.tap(*point)
    assert {word.upper().replace("'", "") for word in found(page)} == {upright.word, other.word}


def test_by_keyboard_in_a_script_read_from_the_right(opened):
    puzzle = make_puzzle(SCRIPTS["ar"], seed=1)
    page = opened(puzzle)
    assert page.locator("td").all_text_contents() == [cell for row in puzzle.grid for cell in row]
    page.keyboard.press("Tab")
    for key in ("Enter", "ArrowDown", "Escape", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    here = (0, 0)
    for answer in puzzle.answers:
        for there, key in ((answer.cells[0], "Enter"), (answer.cells[-1], "Space")):
            down, right = there[0] - here[0], there[1] - here[1]
            for arrow in ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right:
                page.keyboard.press(f"Arrow{arrow}")
            page.keyboard.press(key)
            here = there
    assert found(page) == puzzle.words


def test_markup_stays_text_and_each_copy_is_its_own_game(opened):
    title = '</title></script><script>alert(1)</script>" $body'
    words = ["</script>", "<b>x</b>", "a&amp;b", "$rows", "<!--ok"]
    puzzles = [make_puzzle(words, seed=seed, title=title, message="<i>") for seed in (1, 2)]
    page = opened(puzzles)
    assert page.title() == title
    assert page.locator("h1 bdi").all_text_contents() == [title] * 2
    assert page.locator("li").all_text_contents() == words * 2
    assert (page.locator("script").count(), page.locator("b, i").count()) == (1, 0)
    drag(page, *ends(page, puzzles[0].answers[0]))
    assert found(page) == ["</script>"]


PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 640}}
CLUES = {"otter": "It floats <b>on</b> its back", "sea lion": "It barks", "eel": "Long and thin"}


def tap(page, *cells):
    for cell in cells:
        page.touchscreen.tap(*ends(page, Match("", [cell]))[0])


def find(page, *answers):
    for answer in answers:
        tap(page, answer.cells[0], answer.cells[-1])


def swipe(page, start, end, hold=0):
    touch = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(np.linspace(start, end, 5)):
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(0 if step else hold)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def status(page):
    return " ".join(page.locator("[role=status]").first.inner_text().split())


def test_progress_outlasts_a_reload_and_can_be_erased(opened):
    puzzles = [make_puzzle(SEA, seed=seed) for seed in (1, 2)]
    page = opened(puzzles, **PHONE)
    find(page, *puzzles[0].answers[:2])
    page.reload()
    assert (found(page), page.locator("g.word").count()) == (SEA[:2], 2)
    for label, expected in (("Start again", []), ("Undo", SEA[:2]), ("Start again", [])):
        page.get_by_role("button", name=label).first.tap()
        assert found(page) == expected
        page.reload()
        assert found(page) == expected
    find(page, puzzles[0].answers[2])
    page.reload()
    assert page.locator(".restart").first.inner_text() == "Start again"


@pytest.mark.parametrize("stored", ["null", "{", '{"version": 1, "found": [99, "x", null]}'])
def test_damaged_progress_is_ignored(opened, stored):
    page = opened(make_puzzle(["otter"], seed=1))
    key = "gridwise-puzzle-" + page.locator("section").get_attribute("data-id")
    page.evaluate("pair => localStorage.setItem(...pair)", [key, stored])
    page.reload()
    assert status(page).startswith("0 / 1")


def test_a_stray_tap_does_no_harm_and_a_near_miss_is_answered(opened):
    puzzle = make_puzzle(SEA, seed=1)
    page = opened(puzzle, **PHONE)
    first, second, third, fourth = puzzle.answers[:4]
    for stray, answer in ((third.cells[2], first), (second.cells[0], second)):
        tap(page, stray)
        find(page, answer)
    assert found(page) == SEA[:2]
    tap(page, third.cells[0], third.cells[-2])
    assert "Almost" in status(page)
    tap(page, third.cells[-1])
    assert found(page) == SEA[:3]
    tap(page, fourth.cells[2], fourth.cells[3])
    assert "not one of the words" in status(page)


def test_a_legible_grid_fits_a_phone_and_its_long_list_shows_that_it_scrolls(opened):
    words = ["rain", "rainbow", *SEA, *(f"{word}{number}" for number, word in enumerate(SEA))]
    puzzle = make_puzzle(words, 16, 16, seed=1, directions=["right", "down"])
    page = opened(puzzle, **PHONE)
    box = page.locator("table").bounding_box()
    assert (box["x"], box["width"]) == (0, 360)
    assert box["height"] <= page.locator(".pane").bounding_box()["height"] + 1
    across = next(one for one in puzzle.answers[2:] if one.cells[0][0] == one.cells[1][0])
    swipe(page, *ends(page, across))
    page.wait_for_selector("li.found")

    rain, rainbow = puzzle.answers[:2]
    swipe(page, *ends(page, rainbow._replace(cells=rainbow.cells[:4])))
    page.wait_for_selector(".says .inside")
    area = page.locator(".area").bounding_box()
    assert area["width"] * area["height"] == pytest.approx(180 * 180, rel=0.02)
    for x, y in ends(page, rain):
        assert 0 < x - area["x"] < area["width"]
        assert 0 < y - area["y"] < area["height"]
    find(page, rain)
    assert page.locator(".area").count() == 0
    tap(page, rainbow.cells[3], rainbow.cells[0])
    assert status(page).endswith("✓ rain")

    assert int(page.inner_text(".more")) > 0
    page.locator(".more span").tap()
    assert page.evaluate("document.querySelector('.list').scrollTop") > 0
    page.evaluate("document.querySelector('.list').scrollTo(0, 9999)")
    page.wait_for_selector(".more", state="hidden")


def test_the_longest_word_of_a_list_is_not_broken(opened):
    puzzle = make_puzzle(["fog", "rain", "hail", "snow", "wind", "sun", "thermometer"], seed=1)
    page = opened(puzzle, viewport={"width": 360, "height": 640})
    lines = page.eval_on_selector_all("li bdi", "all => all.map(it => it.getClientRects().length)")
    assert lines == [1] * 7


def test_a_large_grid_on_a_phone_is_legible_and_pans(opened):
    puzzle = make_puzzle(SEA, 30, 30, seed=1)
    page = opened(puzzle, **PHONE)
    size = "parseFloat(getComputedStyle(document.querySelector('td')).fontSize)"
    assert page.evaluate(size) >= 16
    box = page.locator("li").first.bounding_box()
    assert 0 < box["y"] < 640 - box["height"]
    assert page.evaluate("document.documentElement.scrollHeight") <= 640
    assert "Swipe" in status(page)

    answer = puzzle.answers[SEA.index("eel")]
    row, col = answer.cells[1]
    middle = page.locator("tr").nth(row).locator("td").nth(col)
    middle.evaluate("cell => cell.scrollIntoView({block: 'center', inline: 'center'})")
    swipe(page, *ends(page, answer), hold=600)
    page.wait_for_selector("li.found")

    page.evaluate("document.querySelector('.pane').scrollTo(0, 0)")
    swipe(page, (30, 200), (330, 200))  # past the edge, where a browser would go back
    swipe(page, (300, 400), (100, 200))
    page.wait_for_function("() => document.querySelector('.pane').scrollTop > 50")
    for _ in range(4):
        page.get_by_role("button", name="Zoom out").click()
    assert page.locator("table").bounding_box()["width"] == pytest.approx(360, abs=1)


def test_clues_with_hints_answers_and_a_finish(opened):
    puzzle = make_puzzle(CLUES, clues=CLUES, seed=1, message="hi")
    page = opened(puzzle, **PHONE)
    assert [text.strip() for text in page.locator("li").all_inner_texts()] == [*CLUES.values()]
    for letters in ("o…", "ot…"):
        page.get_by_role("button", name="Hint").tap()
        assert status(page) == f"0 / 3 {letters}"
    line = page.locator("g.clue line")
    start = [int(line.get_attribute(name)) for name in ("y1", "x1")]
    assert tuple(start) == puzzle.answers[0].cells[0]
    for shown in (3, 0):
        page.get_by_role("button", name="Answers").tap()
        assert (page.locator("g.answer").count(), found(page)) == (shown, [])
        assert ("sea lion" in page.inner_text("ul")) == bool(shown)
    find(page, *puzzle.answers)
    assert status(page) == "3 / 3 You found them all!"
    assert found(page) == [f"{clue} {word}" for word, clue in CLUES.items()]


@pytest.mark.parametrize(("listing", "shown"), [("first-letters", "e _ _"), ("none", "?")])
def test_a_hidden_word_is_listed_once_it_is_found(opened, listing, shown):
    puzzle = make_puzzle(["eel", "otter"], seed=1)
    page = opened(puzzle, listing, **PHONE)
    assert page.locator("li").first.inner_text().replace("\xa0", " ") == shown
    find(page, puzzle.answers[0])
    assert found(page) == ["eel"]


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler's pdftoppm is not installed")
def test_printing_keeps_the_marks(opened):
    puzzle = make_puzzle(SEA, seed=1)
    page = opened(puzzle, **PHONE)

    def coloured():
        shown = subprocess.run(["pdftoppm", "-r", "30"], input=page.pdf(), capture_output=True)
        return (np.ptp(np.asarray(Image.open(io.BytesIO(shown.stdout))), axis=2) > 80).sum()

    assert coloured() == 0
    find(page, puzzle.answers[0])
    assert coloured() > 300


@pytest.mark.parametrize(
    ("language", "direction", "text"), [("he", "rtl", "גררו"), (None, "ltr", "Drag")]
)
def test_instructions_have_their_own_language_and_direction(opened, language, direction, text):
    page = opened(make_puzzle(SCRIPTS["he"], seed=1, language=language))
    assert text in status(page)
    for selector in (".drag", ".keys", ".hint"):
        assert page.locator(selector).evaluate("it => getComputedStyle(it).direction") == direction


@pytest.mark.parametrize(
    ("words", "options", "device"),
    [
        (CLUES, {"clues": CLUES, "message": "hi", "instructions": "Go", "shape": "heart"}, PHONE),
        (SCRIPTS["ar"], {"language": "ar"}, {"has_touch": True}),
    ],
)
def test_axe_finds_no_fault(opened, words, options, device):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    puzzle = make_puzzle(words, seed=1, **options)
    page = opened(puzzle, reduced_motion="reduce", **device)
    find(page, puzzle.answers[0])
    page.locator(".hint").tap()
    assert axe.run(page).response["violations"] == []
    find(page, *puzzle.answers[1:])
    assert page.locator(".solved").count() == 1
    assert axe.run(page).response["violations"] == []


def test_winding_words_are_dragged_along_or_tapped(opened):
    puzzle = make_puzzle(SEA[:4], seed=1, winding=True)
    page = opened(puzzle, **PHONE)
    assert "The words bend" in page.inner_text("header")
    first, second, third, fourth = puzzle.answers

    def trace(cells):
        touch = page.context.new_cdp_session(page)
        for step, cell in enumerate(cells):
            x, y = ends(page, Match("", [cell]))[0]
            event = {
                "type": "touchMove" if step else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            touch.send("Input.dispatchTouchEvent", event)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    trace(first.cells[:-1])
    page.wait_for_selector(".says .near")
    trace(first.cells)
    page.wait_for_selector("li.found")
    corners = page.locator("g.word line").evaluate_all(
        "lines => lines.map(line => [line.y2.baseVal.value, line.x2.baseVal.value])"
    )
    assert len(corners) > 1
    assert set(map(tuple, corners)) <= set(first.cells)
    tap(page, fourth.cells[1], *second.cells)
    find(page, third)
    assert found(page) == SEA[:3]
