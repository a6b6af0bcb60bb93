"""No single slip destroys what was typed or painted."""

import json
from pathlib import Path

import pytest

from tests.web.test_screens import DROP

RELEASED = json.loads((Path(__file__).parents[1] / "release/13d7948/drafts.json").read_text())
SHOWN = """async () => {
    const { values } = await import("/static/lib/form.js");
    return values(document.querySelector("main"));
}"""


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def holds(page, name, text):
    expect(page.locator(f"[name={name}]")).to_have_value(text, timeout=60_000)


def paste(page, text):
    page.evaluate(DROP, ["", text, "paste"])


@pytest.mark.parametrize(
    ("screen", "route"),
    [
        ("analyse", "mines/analyze"),
        ("bombs", "bombs/best"),
        ("words", "words/solve"),
        ("worksheets", "worksheets/file"),
    ],
)
def test_a_released_draft_opens_whole(wide, screen, route):
    def stored(name):
        return json.loads(RELEASED[f"gridwise-{name}"])["draft"]

    page, draft = wide.open("api/health"), stored(screen)
    page.evaluate("drafts => Object.assign(localStorage, drafts)", RELEASED)
    with page.expect_request(lambda sent: sent.url.endswith(route) and sent.post_data) as sent:
        wide.open(screen)
    asked = sent.value.post_data_json
    if screen == "analyse":
        assert asked["position"] == draft.pop("position")
    elif screen == "bombs":
        assert asked["grid"] == [list(row) for row in draft["grid"]]
        draft = draft["options"]
    elif screen == "worksheets":
        assert asked["mask"] == stored("worksheets-mask")["data"]
        assert draft.pop("clues")  # A second column holds clues, as it does by default.
    shown = page.evaluate(SHOWN)
    assert {name: shown[name] for name in draft} == draft


def test_a_list_outlives_each_way_of_replacing_it(wide):
    page, typed = wide.open("worksheets"), "otter\nheron"
    words = page.locator("[name=words]")
    words.fill("")
    words.press_sequentially(typed)
    for slip, result in [
        (lambda: paste(page, "stray"), "stray"),
        (lambda: page.evaluate(DROP, ["a.txt", [*b"one\ntwo"], "drop"]), "one\ntwo"),
        (lambda: (words.select_text(), words.press("x")), "x"),
    ]:
        slip()
        holds(page, "words", result)
        page.reload()
        page.click("#undo")
        holds(page, "words", typed)
    page.keyboard.press("Control+z")
    holds(page, "words", "")
    words.press("x")
    page.reload()
    page.click("#redo")
    holds(page, "words", typed)


def test_a_roll_is_undone(wide):
    page = wide.open("words")
    page.fill("[name=grid]", "AB\nCD")
    page.select_option("[name=rules]", "lines")
    page.click("#roll")
    expect(page.locator("[name=grid]")).not_to_have_value("AB\nCD", timeout=60_000)
    page.reload()
    page.click("#undo")
    holds(page, "grid", "AB\nCD")
    holds(page, "rules", "lines")


@pytest.mark.parametrize("screen", ["analyse", "bombs"])
def test_a_stroke_a_resize_and_the_example_are_each_one_step(wide, screen):
    def asked_after(action):
        with page.expect_request(lambda sent: sent.post_data) as sent:
            action()
        return sent.value.post_data_json

    def kept():
        return page.evaluate(f"JSON.parse(sessionStorage['gridwise-{screen}']).draft")

    def stroke():
        if screen == "analyse":
            page.get_by_label("Flag").check()
        page.mouse.move(*wide.point(0, 0))
        page.mouse.down()
        page.mouse.move(*wide.point(0, 3), steps=3)
        page.mouse.up()

    def resize():
        page.fill("[name=rows]", "2")
        page.keyboard.press("Tab")

    page, steps = wide.page, []
    first = asked_after(lambda: wide.open(screen))
    stroke()
    for change in resize, lambda: page.click("#example"):
        steps.append(kept())
        change()
    assert steps[0] != steps[1]
    page.reload()
    for step in *reversed(steps), None:
        page.click("#undo")
        assert step is None or kept() == step
    assert asked_after(page.reload) == first
    assert page.is_disabled("#undo")


@pytest.mark.parametrize("is_duplicate", [False, True])
def test_each_tab_keeps_its_own_draft_even_once_it_is_closed(tab, is_duplicate):
    page = tab.open("worksheets")
    page.fill("[name=words]", "first")
    if is_duplicate:  # as with Duplicate Tab, it has a copy of sessionStorage
        with tab.context.expect_page() as opened:
            page.evaluate("open(location.href)")
        other = opened.value
    else:
        other = tab.context.new_page()
        other.goto(page.url)
    holds(other, "words", "first")
    other.fill("[name=words]", "second")
    page.reload()
    holds(page, "words", "first")
    page.fill("[name=words]", "first again")
    other.reload()
    holds(other, "words", "second")
    other.close()
    page.get_by_text("Drafts from other tabs").click()
    page.get_by_role("button", name="second").click()
    holds(page, "words", "second")
    if not is_duplicate:
        tab.check_access()
    page.click("#undo")
    holds(page, "words", "first again")


def test_a_removed_shape_comes_back(wide):
    page = wide.open("worksheets")
    file = {"name": "box.txt", "mimeType": "text/plain", "buffer": (b"#" * 17 + b"\n") * 19}
    page.get_by_text("The grid", exact=True).click()
    page.set_input_files("[name=mask]", file)
    wide.shows("#about", "19 × 17")
    page.get_by_text("Remove box.txt").click()
    page.reload()
    assert "19 × 17" not in wide.shows("#about", "12 words")
    page.click("#undo")
    wide.shows("#about", "19 × 17")


def test_a_browser_with_no_room_says_so_until_there_is_some(wide):
    page = wide.open("worksheets")
    page.evaluate(
        """() => {
            for (let size = 2 ** 22; size >= 1; size /= 2) {
                try { localStorage[`filler ${size}`] = "x".repeat(size); } catch {}
            }
        }"""
    )
    page.fill("[name=words]", "otter")
    wide.shows("#history .error", "no room")
    page.evaluate("localStorage.removeItem(`filler ${2 ** 22}`)")
    page.fill("[name=words]", "heron")
    assert not page.locator("#history .error").count()
