"""The Analyse screen never works from a total or a size that nobody gave."""

from tests.mines.screenshots.skins import position, under_a_tooltip
from tests.mines.screenshots.test_cropping import cropped


def test_the_total_is_asked_for_and_never_carried_to_another_game(tab):
    page = tab.open("analyse")
    tab.shows("#summary", "of 17")
    tab.give_file("first.png", cropped(position(9, 9, 12, seed=11, moves=2)))
    tab.shows("#summary", "whatever the total")
    assert page.input_value("[name=mines]") == ""
    tab.shows("#total", "Use 10, as is usual")
    tab.check_access()
    page.fill("[name=mines]", "12")
    tab.shows("#summary", "of 12")

    tab.give_file("later.png", cropped(position(9, 9, 12, seed=11, moves=6)))
    tab.shows("#total", "same game, so the total of 12 is kept")
    tab.give_file("other.png", cropped(position(9, 9, 12, seed=4, moves=2)))
    tab.shows("#summary", "whatever the total")
    page.click("#undo")
    tab.shows("#summary", "of 12")
    page.click("#redo")
    page.get_by_text("Use 12, as before").click()
    tab.shows("#summary", "of 12")

    tab.give_file("typed.mine", b"3x1x1\nH1H\n")
    tab.shows("#total", "total of 1, in place of 12")
    page.reload()
    page.click("#undo")
    tab.shows("#summary", "of 12")


def test_the_size_of_a_cropped_board_is_asked_for(tab):
    page = tab.open("analyse")
    tab.give_file("cut.png", cropped(top=0, bottom=2))
    tab.shows("#opener .error", "9 rows and 12 columns")
    tab.check_access()
    page.get_by_label("Rows of the whole board").fill("11")
    page.get_by_text("Read it again").click()
    tab.shows("#opener .error", "9 of the 11 rows")
    page.get_by_label("Cut off at").select_option("bottom")
    page.get_by_text("Read it again").click()
    tab.shows("#opener .notice", "24 cells off the picture")
    assert page.input_value("[name=rows]") == "11"


def test_cells_in_doubt_are_marked_until_the_user_says_what_they_are(tab):
    rows = position(9, 9, 10, seed=3, moves=4)
    page = tab.open("analyse")
    tab.give_file("shot.png", under_a_tooltip(rows))
    tab.shows("#doubts", "2 cells marked ?")
    tab.shows("#summary", "whatever the total")
    tab.check_access()
    page.reload()
    for col in (3, 4):
        tab.shows("#doubts", f"What is at 4,{col}?")
        label = {"H": "Hidden", "F": "Flag"}.get(rows[4][col], rows[4][col])
        page.locator("#doubts").get_by_role("button", name=label).click()
    assert page.is_hidden("#doubts")
    page.click("#undo")
    tab.shows("#doubts", "What is at 4,4?")
