import json
from xml.etree import ElementTree

import pytest
from PIL import Image

from gridwise.explain import film

ENDLESS = ("word", "/".join(["a" * 6] * 6), "--word", "a" * 30 + "b")


@pytest.mark.slow
def test_a_pipe_gets_every_method_of_the_examples(run):
    ran = run("explain", "--json")
    steps = [json.loads(line) for line in ran.out.splitlines()]
    done = [step["method"] for step in steps if step["done"]]
    assert done == ["depth-first", "breadth-first", "lay", "backtrack", "brute-force", "segments"]
    lines = run("explain").out.splitlines()
    assert len([line for line in lines if line and line[0] != "#"]) == len(steps)


def test_one_method_on_the_users_grid(run):
    ran = run("explain", "breadth-first", "-", "--click", "0,0", stdin="EEE\nEEE\nEEM\n")
    assert "the hidden neighbours, each once.\tqueue (3): 0,1 1,0 1,1\t23\n" in ran.out
    assert "Cells opened: 8." in ran.out
    assert "Depth-first" not in ran.out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "found"),
    [
        (("ABC/DEF", "--word", "abed"), True),
        (("ABC/DEF", "--word", "abed", "--match-case"), False),
        (("ABC/DEF", "--word", "aec"), False),
        (("ABC/DEF", "--word", "aec", "--diagonal"), True),
        (("maß/xxe", "--word", "MASSE"), True),
    ],
)
def test_a_word_is_traced_as_words_find_would(run, args, found):
    assert ("the word is in the grid" in run("explain", "word", *args).out) == found


def test_an_endless_search_prints_as_many_steps_as_asked(run):
    assert "Step 7. Cells examined: 7, stopped before" in run("explain", *ENDLESS, "--steps", 7).out


def test_a_gif_has_a_frame_for_each_step(run):
    assert run("explain", "word", "AB/CD", "--word", "AC", "-o", "a.gif").err == "Wrote a.gif\n"
    with Image.open("a.gif") as gif:
        assert gif.n_frames == 6  # the start, three cells, the last letter and the answer
        assert gif.info["duration"] == 250


@pytest.mark.slow
def test_a_gif_of_an_endless_search_is_bounded_and_says_so(run, monkeypatch):
    monkeypatch.setattr(film, "MAX_GIF_FRAMES", 5)
    monkeypatch.setattr("gridwise.explain.files.MAX_SAVED_STEPS", 1000)
    ran = run("explain", *ENDLESS, "-o", "a.gif")
    assert "One step in 250 is shown. Stopped after 1,000 steps" in ran.err
    with Image.open("a.gif") as gif:
        assert gif.n_frames == 5


@pytest.mark.slow
def test_a_picture_is_the_last_frame(run):
    for name in "a.svg", "a.png":
        assert run("explain", "bomb", "0E00/E0WE/0E00", "-o", name).status == 0
    svg = ElementTree.parse("a.svg").getroot()
    assert "".join(svg.itertext()).count("the best, at 1,1, kills 3.") == 2
    with Image.open("a.png") as png:
        assert png.width == int(svg.get("width"))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("bomb", "--word", "a"), "--word belongs to the topic word, word-diagonal"),
        (("lay", "a/b"), "FILE belongs to the topic flood-fill, islands"),
        (("word", "AB/CD"), "--word"),
        (("reveal", "EE/EM"), "--click"),
        (("reveal", "--click", "9,9"), "off the 6x9 grid"),
        (("lay", "--rows", 2, "--cols", 2, "--mines", 5), "at most 4"),
        (("lay", "--rows", 9999, "--cols", 9999, "--mines", 5), "limit of 1,000,000"),
        (("bomb", "--speed", "nan"), "--speed"),
        (("bomb", "--steps", 0), "--steps"),
        (("bomb", "-o", "a.pdf"), ".gif"),
        (("-o", "a.gif"), "one topic"),
        (("sort",), "unknown topic"),
        (("islands", "--method", "dfs"), "expected one of recursive, breadth-first, union-find"),
        (("islands", "--input", "grid=12/11"), "unknown symbol '2'"),
        (("islands", "--input", "none.txt"), "No such file"),
        (("islands", "11/01", "--input", "11"), "not both"),
        (("flood-fill", "11/01"), "one value each for image, sr, sc, color"),
        (("1091", "000/000"), "square"),
        (("sparse", "--input", "1000000000 1000000000 1"), "limit of 1,000,000"),
        (("none.py",), "No such file"),
        (("none.py", "--click", "0,0"), "give your file --input"),
    ],
)
def test_bad_input(run, args, cause):
    ran = run("explain", *args)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.slow
def test_a_gif_of_a_large_grid_fits_a_screen(run):
    run("explain", "bomb", "/".join(["0E0" * 30] * 90), "--steps", "2", "-o", "a.gif")
    with Image.open("a.gif") as gif:
        assert gif.width < 1300


@pytest.mark.slow
@pytest.mark.parametrize(
    ("short", "long"), [("dfs", "depth-first"), ("BFS", "breadth-first"), ("dp", "segments")]
)
def test_short_names(run, short, long):
    lines = run("explain", short, "--json").out.splitlines()
    assert {json.loads(line)["method"] for line in lines} == {long}


@pytest.mark.slow
def test_a_pair_ends_with_a_comparison_that_admits_an_upset(run):
    assert "and dynamic programming 179: brute force walks" in run("explain", "361").out
    last = json.loads(run("explain", "bomb", "E0/WE", "--json").out.splitlines()[-1])
    assert last["comparison"].startswith("Brute force wins on this input, with 6 cells examined")


def test_any_approach_on_a_pasted_example(run, tmp_path):
    page = 'Example 1:\n\nInput: grid = [\n ["1","0"],\n ["0","1"]\n]\nOutput: 2\n'
    (tmp_path / "case.txt").write_text(page, "utf-8")
    for given in ("--input", page), ("--input", "case.txt"), ("case.txt",), ("10/01",):
        assert "Done: 2 islands." in run("explain", "200", "--method", "recursive", *given).out


def test_words_are_typed_or_in_a_file_or_pasted(run, tmp_path):
    (tmp_path / "list.txt").write_text("ab\nad\n", "utf-8")
    pasted = 'board = [["a","b"],["c","d"]], words = ["ab","ad"]'
    for args in ("AB/CD", "--words", "ab,ad"), ("AB/CD", "--words", "list.txt"), (pasted,):
        assert "Words found: 1 of 2. 'AB'" in run("explain", "trie", *args).out
