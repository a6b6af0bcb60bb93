"""The Bombs screen shows no answer that is not for the map and options on show."""

import re

import numpy as np

PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const options = {clipboardData, bubbles: true, cancelable: true};
    return field.dispatchEvent(new ClipboardEvent("paste", options));
}"""


def test_pasting_blank_fields_slow_answers_and_cancel(wide):
    page = wide.open("bombs")
    wide.shows("#opener", "Paste or drop a grid")
    reach = page.locator("[name=radius]")
    assert reach.evaluate(PASTE, "2"), "a number is left to the field"
    assert not reach.evaluate(PASTE, '[["0","E","0","0"],["E","0","W","E"],["0","E","0","0"]]')
    wide.shows("#summary", "A bomb at 1,1 kills 3")
    reach.evaluate(PASTE, "[]")
    wide.shows("#opener .error", "no cells")
    assert page.input_value("[name=rows]") == "3"

    page.route("**/api/bombs/best", lambda route: None)
    wide.press(0, 0)
    page.wait_for_selector("#board.stale")
    assert page.text_content("#summary") == ""
    page.unroute_all(behavior="ignoreErrors")

    page.get_by_label("Several").check()
    wide.shows("#summary", "proven")
    page.fill("[name=count]", "")
    wide.shows(".row .error", "1 or more")
    assert page.text_content("#summary") == ""

    page.get_by_label("Kill all").check()
    page.fill("[name=timeout]", "200")
    wide.shows("#summary", "proven")
    grid = np.random.default_rng(0).choice([*"000EW"], (150, 150))
    wide.give_file("map.txt", "\n".join(map("".join, grid)).encode())
    page.wait_for_selector("[data-rows='150']")
    assert "proven" not in page.text_content("#summary")
    wide.shows(".working", "So far")
    page.get_by_role("button", name="Cancel").click()
    wide.shows("#status", "Cancelled")
    wide.shows("#summary", "bombs kill .* it takes at least")
    row, col = map(int, re.search(r"(\d+),(\d+)", wide.shows("#key", "Bombs at")).groups())
    wide.says(row, col, "bomb")
