"""The rule and the list that a grid is solved by, in the API and on the Words screen."""

import random

import pymupdf_fonts
import pytest

from gridwise import words
from tests.words.scans.drawn import spoiled_puzzle

PRINTED = "C X X S\nX A X U\nX X T N\nD O G X\n\nWords:\nCAT\nDOG\nSUN\nGO"
PROBLEM = 'board = [["a","b"],["c","d"]], words = ["ab","ad","bc"]'


@pytest.mark.parametrize(
    ("asked", "rules", "count"),
    [
        ({"grid": PRINTED}, "lines", 4),
        ({"grid": PRINTED, "rules": "paths"}, "paths", 3),
        ({"grid": PROBLEM}, "paths", 1),
        ({"grid": [["a", "b"], ["c", "d"]], "words": ["ab", "ad", "bc"]}, "lines", 3),
        ({"grid": "CA\nXT", "min_length": 3}, "paths", 1),
        ({"grid": "CATXXXX\nXXXXXXX", "by_size": True, "min_length": None}, "lines", 1),
    ],
)
def test_the_api_chooses_as_the_command_does(api, asked, rules, count):
    solved = api.post("words/solve", json=asked).json()
    assert (solved["rules"], solved["count"]) == (rules, count)


def test_one_word_is_sought_by_the_puzzles_rule(api):
    found = api.post("words/find", json={"grid": PRINTED, "word": "cat"}).json()
    assert found["path"] == [[0, 0], [1, 1], [2, 2]]


def test_a_pasted_word_search_is_solved_in_lines_with_its_short_words(wide):
    page = wide.open("words")
    wide.shows("#summary", "points")
    page.click("#roll")
    page.wait_for_function("() => !document.forms.search.grid.value.startsWith('GARM')")
    page.fill("[name=grid]", PRINTED)
    wide.shows("#summary", "Found 4 words in straight lines")
    page.fill("[name=word]", "cat")
    wide.shows("#traced", "“cat” is in")
    page.get_by_text("Word list and options").click()
    page.fill("[name=min_length]", "3")
    wide.shows("#status", "1 word of the list as too short")


def test_a_files_list_goes_with_its_grid(tab):
    puzzle = words.make_puzzle(["tiger", "ox", "ice cream"], winding=True, seed=1)
    page = tab.open("words")
    for replace in lambda: page.click("#roll"), lambda: page.fill("[name=grid]", "PERS\nLATG"):
        tab.give_file("saved.json", puzzle.to_json().encode())
        tab.shows("#summary", "Found 3 words along paths")
        page.reload()
        tab.shows("#summary", "Found 3 words along paths")
        assert page.is_visible("[name=words]")
        tab.check_access()
        replace()
        tab.shows("#summary", r"[1-9]\d* points")
    page.click("#undo")
    tab.shows("#summary", "Found 3 words along paths")
    page.click("#clear-list")
    tab.shows("#summary", "points|straight lines")


def test_every_word_of_a_puzzle_is_drawn(wide):
    english = [word for word in words.english_words() if len(word) == 6]
    puzzle = words.make_puzzle(random.Random(1).sample(english, 70), rows=25, cols=25, seed=1)
    page = wide.open("words")
    wide.give_file("saved.json", puzzle.to_json().encode())
    wide.shows("#summary", "Found 70 words in straight lines")
    assert page.get_attribute("#board", "data-paths") == "70"


def test_a_pictures_doubts_and_near_misses_are_corrected(tab):
    pytest.importorskip("rapidocr", reason="needs the ocr extra")
    page = tab.open("words")
    tab.give_file("photo.png", spoiled_puzzle(pymupdf_fonts.myfont("notos")))
    tab.shows("#summary", "Found 4 words in straight lines; 1 not found")
    assert page.locator(".doubt img").count() == 2
    tab.check_access()
    page.get_by_role("button", name="Change it").click()
    tab.shows("#summary", r"Found 5 words in straight lines\.")
    page.reload()
    page.get_by_label("The letter in row 5, column 5").fill("r")
    page.keyboard.press("Enter")
    page.wait_for_selector("#doubts", state="hidden")
    assert page.input_value("[name=grid]").split()[4] == "DSGFROB"
    page.click("#undo")
    page.wait_for_selector(".doubt")
