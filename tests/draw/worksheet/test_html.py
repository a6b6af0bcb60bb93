"""Plays the web page in a real browser."""

import pytest

from gridwise import save_puzzles
from gridwise.words import make_puzzle
from tests.words.puzzle.reference import SCRIPTS, SEA


@pytest.fixture
def opened(browser, tmp_path):
    """Opens puzzles, and fails if the page complains or asks for anything but itself."""
    trouble, pages = [], []

    def opened(puzzles, **device):
        file = tmp_path / "puzzle.html"
        save_puzzles(puzzles, file)
        pages.append(page := browser.new_page(**device))
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda it: it.url.startswith(("file:", "data:")) or trouble.append(it))
        page.goto(file.as_uri())
        return page

    yield opened
    for page in pages:
        page.context.close()
    assert not trouble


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
