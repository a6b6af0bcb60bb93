"""The player and the editor of its input, on a problem's page."""

import json

from tests.web.test_drafts import RELEASED, expect, holds

LESSON = ".watch > :not(.stale) > .lesson-player"


def watch(tab, problem, link=""):
    page = tab.open(f"learn/{problem}?view=watch{link}")
    page.wait_for_selector(LESSON)
    if page.is_hidden("[name=grid]") and page.locator("[name=grid]").count():
        page.click("#input-to-watch summary")
    return page


def finish(tab, pattern):
    tab.page.locator(f"{LESSON} [type=range]").press("End")
    tab.shows(".narration", pattern)


def test_a_pair_is_in_view_together_with_its_whole_code(tab):
    page = watch(tab, "reveal")
    page.get_by_role("button", name="Step", exact=True).click()
    for part in page.locator(".narration, .lesson-figure canvas").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    page.locator(".lesson-code").last.evaluate("code => code.scrollIntoView({block: 'center'})")
    one, other = (each.bounding_box() for each in page.locator(".lesson-figure canvas").all())
    assert 0 <= one["y"] == other["y"] < 100
    clipped = "all => all.some((each) => each.scrollHeight > each.clientHeight)"
    assert not page.locator(".lesson-code, .lesson-figure .board-view").evaluate_all(clipped)
    heights = (
        "all => [...new Set(all.map((line) => Math.round(line.getBoundingClientRect().height)))]"
    )
    assert len(page.locator(".lesson-code .line").evaluate_all(heights)) == 1
    tab.check_access()


def test_painting_is_played_undone_and_kept_in_the_link(wide):
    rest, linked = "\nEEE" * 7, "/EEE" * 7
    page = watch(wide, "reveal", f"#grid=EEE/EEE{linked}&click=1,2")
    page.select_option(".lesson-controls select", "1")
    with page.expect_response("**/api/lessons"):
        page.mouse.move(*wide.point(0, 0))
        page.mouse.down()
        page.mouse.move(*wide.point(0, 1), steps=2)
        page.mouse.up()
        page.keyboard.press("Space")
    wide.shows(".narration", r"Cells opened: 1\.")
    holds(page, "grid", f"MME\nEEE{rest}")
    assert page.input_value(".lesson-controls select") == "1"
    assert page.url.endswith(f"#grid=MME/EEE{linked}&click=1,2")
    page.get_by_label("Columns").fill("2")
    page.keyboard.press("Tab")
    wide.shows(".lesson-title", "1,1")
    page.reload()
    for grid in "MME\nEEE", "EEE\nEEE":
        page.click("#undo")
        holds(page, "grid", grid + rest)
    wide.shows(".lesson-title", "1,2")
    wide.says(1, 0, "hidden")
    page.keyboard.type("m ")
    holds(page, "grid", f"EEE\nMME{rest}")


def test_a_swipe_scrolls_and_a_resting_finger_paints(tabs):
    phone = tabs["phone"]
    page = watch(phone, "bomb", "#grid=000/000/000")
    touch = phone.context.new_cdp_session(page)

    def finger(kind, *points):
        places = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": places})

    (x, y), before = phone.point(2, 0), page.evaluate("scrollY")
    finger("Start", (x, y))
    for moved in 30, 60:
        finger("Move", (x, y - moved))
    page.wait_for_timeout(200)  # so that the page does not fly on
    finger("End")
    assert page.evaluate("scrollY") > before
    holds(page, "grid", "000\n000\n000")
    end, start = phone.point(2, 1), phone.point(0, 1)
    finger("Start", start)
    holds(page, "grid", "0W0\n000\n000")
    finger("Move", end)
    finger("End")
    phone.press(0, 0)
    holds(page, "grid", "WW0\n0W0\n0W0")
    phone.reset()


def test_an_error_is_under_its_field_and_no_lesson_stays(wide):
    page = watch(wide, "word")
    page.fill("[name=word]", "sea tea")
    wide.shows(".row:has([name=word]) .error", "one word")
    expect(page.locator(".lesson-player")).to_have_count(0)
    page.fill("[name=word]", "search ")
    finish(wide, "the word is in the grid")
    page.fill("[name=grid]", 'Input: board = [["a","b"]], word = "ba"')
    holds(page, "word", "ba")
    holds(page, "grid", "ab")


def test_a_long_lesson_plays_before_all_of_it_has_come(wide):
    held = []

    def hold_the_rest(route):
        return (
            held.append(route) if route.request.post_data_json["steps"] > 1000 else route.fallback()
        )

    wide.page.route("**/api/lessons", hold_the_rest)
    grid = "/".join(["E" * 19] * 19)
    page = watch(wide, "reveal", f"&method=depth-first#grid={grid}&click=0,0")
    finish(wide, "Take the newest cell")
    wide.shows("#player .working", "more steps")
    held[0].continue_()
    expect(page.locator(".caveat")).to_be_empty(timeout=60_000)
    wide.shows(".counts", "Step 1,000")
    finish(wide, "Cells opened: 361")
    page.unroute_all()


def test_the_released_drafts_open(wide):
    stored = json.loads(RELEASED["gridwise-learn"])
    # In the shape that the release gives these topics.
    stored["draft"]["reveal"] = {"grid": ["EM", "EE"], "click": [1, 0]}
    stored["draft"]["recursive"] = {"grid": ["EEM"], "click": [0, 1]}
    stored["draft"]["lay"] = {"rows": 2, "cols": 3, "count": 1, "seed": None}
    stored["draft"]["trie"] = {"grid": "ab\ncd", "diagonal": True, "words": "ad, ax"}
    page = wide.open("api/health")
    page.evaluate("text => localStorage['gridwise-learn'] = text", json.dumps(stored))
    watch(wide, "word")
    holds(page, "grid", "ab\ncd")
    holds(page, "word", "abd")
    watch(wide, "words")
    finish(wide, "1 of 2")
    watch(wide, "generate")
    wide.shows(".lesson-title", "1 on 2x3")
    watch(wide, "reveal")
    holds(page, "grid", "EM\nEE")
    page.get_by_label("Start from").select_option(label="Your earlier input (recursive)")
    wide.shows(".lesson-title", "0,1")
    holds(page, "grid", "EEM")
