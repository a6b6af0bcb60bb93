"""On the Worksheets screen, saved puzzles print as they are, and text keeps the answers back."""

import json
from pathlib import Path

from pypdf import PdfReader

SAVED = Path(__file__).parents[1] / "release/13d7948"


def downloaded(page, kind):
    with page.expect_download() as made:
        page.locator(f"[data-kind={kind}]").click()
    return Path(made.value.path())


def test_a_saved_book_is_printed_again_until_it_is_changed(tab):
    page = tab.open("worksheets")
    tab.give_file("book.json", (SAVED / "book.json").read_bytes())
    tab.shows("#about", "as it was saved. The book has 2 puzzles")
    page.reload()
    tab.shows("#about", "as it was saved")
    tab.check_access()
    pages = PdfReader(downloaded(page, "book")).pages
    for number, puzzle in enumerate(json.loads((SAVED / "book.json").read_bytes())["puzzles"], 2):
        letters = "".join(letter for row in puzzle["grid"] for letter in row)
        assert letters in "".join(pages[number].extract_text().split())
    page.click("#shuffle")
    tab.shows("#about", r"\d\. The book has 2 puzzles")
    page.click("#undo")
    tab.shows("#about", "as it was saved")


def test_text_has_the_answers_only_if_they_are_shown(wide):
    page = wide.open("worksheets")
    page.fill("[name=words]", "cat\tgato\ndog\tperro\nhorse\tcaballo")
    wide.shows("#about", "3 clues")
    page.get_by_text("Class set and other files").click()
    for kind in ("txt", "csv"):
        text = downloaded(page, kind).read_text("utf-8")
        assert ("caballo" in text, "horse" in text) == (True, False)
    page.check("[name=answers]")
    assert "horse: caballo" in downloaded(page, "txt").read_text("utf-8")
