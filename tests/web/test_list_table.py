"""A word list on the Worksheets screen, as a table with a header box and roles."""

import io

import openpyxl


def roles(page):
    return page.eval_on_selector_all("#list-roles select", "all => all.map((one) => one.value)")


def test_a_question_is_answered_with_the_controls(tab):
    page = tab.open("worksheets")
    page.fill(
        "[name=words]", "nombre\tname\tx\nedad\tage\tyears lived so far\ncalle\tstreet\ta road"
    )
    text = tab.shows("#list-question", "may be a header")
    assert "--" not in text
    assert page.eval_on_selector("#list-header", "box => box.indeterminate")
    tab.check_access()
    page.get_by_role("button", name="It is part of the list").click()
    tab.shows("#list-question", "may hold (words or clues|the clues)")
    page.get_by_label("What column 2 holds").select_option("clue")
    tab.shows("#about", "3 words and 3 clues")
    assert roles(page) == ["word", "clue", "skip"]
    page.get_by_label("The first row is a header").check()
    tab.shows("#about", "2 words and 2 clues")
    page.reload()
    tab.shows("#about", "2 words and 2 clues")
    page.get_by_label("What column 2 holds").select_option("word")
    tab.shows("#about", "4 words in")
    page.fill("[name=words]", "cat\ndog\nhen")
    tab.shows("#about", "3 words in")


def test_an_opened_workbook_keeps_its_columns(wide):
    book = openpyxl.Workbook()
    for row in ["English", "French", "German"], ["cat", "chat", "Katze"], ["a, b", "x", "y"]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    page = wide.open("worksheets")
    wide.give_file("Animals.xlsx", saved.getvalue())
    wide.shows("#list-question", "the clues")
    assert page.get_by_label("The first row is a header").is_checked()
    page.get_by_role("button", name="It is that of 'German'").click()
    wide.shows("#about", "2 words and 2 clues")
    assert (roles(page), page.input_value("[name=title]")) == (["word", "skip", "clue"], "Animals")


def test_a_question_about_a_grid_is_a_pair_of_buttons(wide):
    page = wide.open("analyse")
    wide.give_file("board.txt", b"01#\n011\n")
    wide.shows("#opener .error", "may mean two things")
    page.get_by_role("button", name="It is a hidden cell").click()
    page.wait_for_selector("#opener .error", state="detached")
