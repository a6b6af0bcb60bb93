"""What the puzzle maker writes, the solver reads and solves."""

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from gridwise import save_puzzles, words

SCRIPTS = {
    None: ["abcdéñßœxyz", "iıİIşğparIs", "абвгдёйж", "カタナーひらが", "漢字語文本日", "კარგიდ"],
    "tr": ["iıİIşğçab"],
    "el": ["αάβγεέςσϊ"],
    "fa": ["میخواهد"],
    "he": ["שלוםבית"],
    "hi": ["कमलनहर"],
}
JOINS = [" ", "-", "'", "’", ". ", ", ", "・", "·", "\u200c", ": ", "; ", " & ", "/"]
FRAMES = ["{}", "{}", "{}!", "{}?", "¿{}?", "{} ({})", '"{}"', "{}…", "{}.", "«{}»", "[{}]"]


@st.composite
def lists(draw):
    language = draw(st.sampled_from(list(SCRIPTS)))
    word = st.text(draw(st.sampled_from(SCRIPTS[language])), min_size=2, max_size=4)
    joined = st.builds(str.join, st.sampled_from(JOINS), st.lists(word, min_size=1, max_size=2))
    phrase = st.builds(str.format, st.sampled_from(FRAMES), joined, word)
    return draw(st.lists(phrase, min_size=1, max_size=4)), language


@pytest.mark.slow
@pytest.mark.parametrize("kind", [".txt", ".csv", ".json"])
@settings(max_examples=40, phases=[Phase.explicit, Phase.generate], report_multiple_bugs=False)
@example((["Mamma Mia!", "Who Am I?", "Cats (musical)"], None), "upper", 0)
@example((["İzmir", "Paris", "Diyarbakır"], None), "upper", 0)
@example((["می\u200cخواهم", "کتاب"], None), "upper", 0)
@example((["ハリー・ポッター", "col·legi"], None), "lower", 0)
@example((["שָׁלוֹם", "בַּיִת"], "he"), "upper", 0)
@example((["Washington, D.C.", "12,345", "R2-D2", "C++", "C#"], None), "upper", 0)
@example((["1. Mose", "-ing", "=sum", "Title: x", "cat*", "x"], None), "upper", 1)
@given(lists(), st.sampled_from(["upper", "lower"]), st.integers(0, 99))
def test_a_saved_puzzle_solves(run, kind, listed, case, seed):
    phrases, language = listed
    extras = [
        {},
        {"title": "Words: a, b"},
        {"shape": "circle", "title": "1 2"},
        {"clues": {phrases[0]: 'one, or: "two"'}},
        {"clues": dict.fromkeys(phrases, "qqq"), "shape": "diamond"},
    ][seed % 5]
    size = {"rows": 18, "cols": 18} if "shape" in extras else {"rows": 12, "cols": 12}
    puzzle = words.make_puzzle(phrases, case=case, language=language, seed=seed, **size, **extras)
    save_puzzles(puzzle, f"puzzle{kind}")
    ran = run("words", "solve", f"puzzle{kind}", "--lines", "--json")
    assert (ran.status, ran.json["missing"]) == (0, [])
    assert len({match["word"] for match in ran.json["words"]}) == len(puzzle.words)
    found = [{*map(tuple, match["path"])} for match in ran.json["words"]]
    assert all({*answer.cells} in found for answer in puzzle.answers)


def test_a_turkish_word_does_not_hide_the_others():
    found = words.find_lines(
        ["İZMİR", "PARIS", "ILIKX"], ["Paris", "ılık", "izmir", "ızmır"], ignore_case=True
    )
    assert [match.word for match in found] == ["Paris", "ılık", "izmir"]


def test_marks_count_only_where_the_grid_holds_them():
    assert [match.word for match in words.find_lines(["a.b", "abx"], ["a.b", "abx!", "?"])] == [
        "a.b",
        "abx!",
    ]
    assert words.find_lines(["a.b", "abx"], ["a.b"])[0].cells == [(0, 0), (0, 1), (0, 2)]


def test_one_word_in_a_line(run):
    find = "words", "find", "XMAS/ABCD", "--lines"
    assert run(*find, "samx").out == "Found 'samx' at 0,3 0,2 0,1 0,0\n"
    assert run(*find, "xmb")[:2] == (1, "No line spells 'xmb'.\n")
