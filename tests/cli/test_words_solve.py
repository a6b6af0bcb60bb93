from pathlib import Path

import pytest

from gridwise import save_puzzles, words


def solve(run, grid, listed, *flags):
    return run("words", "solve", grid, "--words", "-", *flags, stdin="\n".join(listed))


def test_a_word_a_line_with_its_path(run):
    ran = solve(run, "OAAN/ETAE/IHKR/IFLV", ["pea", "Oath", "eat", "rain"])
    assert (ran.status, ran.out) == (0, "eat\t1,3 1,2 1,1\nOath\t0,0 0,1 1,1 2,1\n")


def test_diagonal_and_no_word_found(run):
    assert solve(run, "ab/cd", ["ad"], "--paths").status == 1
    assert solve(run, "ab/cd", ["ad"], "--diagonal", "--json").json == {
        "count": 1,
        "rules": "diagonal",
        "words": [{"word": "ad", "path": [[0, 0], [1, 1]]}],
    }


def test_the_built_in_list(run):
    found = run("words", "solve", "pers/late/sind", "--min-length", "5", "--json").json["words"]
    assert "plate" in {one["word"] for one in found}
    assert min(len(one["word"]) for one in found) == 5


def test_lines_list_what_is_missing(run):
    words = ["T-Rex", "ice cream", "O'X", "dodo"]
    ran = solve(run, "ICECREAM/XERTZOXZ", words, "--lines", "--json")
    assert [one["word"] for one in ran.json["words"]] == words[:3]
    assert ran.json["missing"] == ["dodo"]
    assert solve(run, "ICECREAM/XERTZOXZ", words, "--lines").out.endswith("dodo\tnot found\n")


def test_a_pasted_problem_brings_its_words(run):
    pasted = 'board = [["a","b"],["c","d"]], words = ["abd","ad"]'
    assert run("words", "solve", "-", stdin=pasted).out == "abd\t0,0 0,1 1,1\n"


SAVED = ["café noir", "tiger", "ox", "zebra", "monkey", "ice cream"]
PRINTED = "CXXS/XAXU/XXTN/DOGX"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["json", "txt", "csv"])
@pytest.mark.parametrize(
    ("options", "rules"),
    [({}, "lines"), ({"directions": ["E", "S"]}, "lines"), ({"winding": True}, "paths")],
)
def test_a_saved_puzzle_is_solved_by_its_own_rule(run, kind, options, rules):
    puzzle = words.make_puzzle(SAVED, seed=1, **options)
    save_puzzles(puzzle, f"saved.{kind}")
    solved = run("words", "solve", f"saved.{kind}", "--json").json
    assert solved["rules"] == rules
    assert sorted(match["path"] for match in solved["words"]) == sorted(
        list(map(list, answer.cells)) for answer in puzzle.answers
    )
    for word, answer in zip(puzzle.words, puzzle.answers, strict=True):
        path = run("words", "find", f"saved.{kind}", word, "--json").json["path"]
        assert path == list(map(list, answer.cells))


def test_each_puzzle_of_a_saved_set_keeps_its_rule_for_any_list(run):
    save_puzzles([words.make_puzzle(SAVED, seed=1, winding=w) for w in (False, True)], "set.json")
    for case, rules in ("1", "lines"), ("2", "paths"):
        ran = solve(run, "set.json", ["absent"], "--case", case, "--json")
        assert ran.json["rules"] == rules


def test_the_rule_is_named_and_can_be_forced(run):
    ran = solve(run, PRINTED, ["cat", "dog", "sun", "emu"])
    assert ran.out == "cat\t0,0 1,1 2,2\ndog\t3,0 3,1 3,2\nsun\t0,3 1,3 2,3\nemu\tnot found\n"
    assert ran.err == "Found 3 words in straight lines; 1 not found.\n"
    ran = solve(run, PRINTED, ["cat", "dog", "sun"], "--paths")
    assert (ran.out, ran.err) == ("dog\t3,0 3,1 3,2\nsun\t0,3 1,3 2,3\n", "")


def test_a_pasted_problem_is_solved_by_paths_whatever_lines_find(run):
    pasted = 'board = [["a","b"],["c","d"]], words = ["ab","ad","bc"]'
    solved = run("words", "solve", "-", "--json", stdin=pasted).json
    assert (solved["rules"], solved["count"]) == ("paths", 1)
    assert run("words", "find", "-", "ad", stdin=pasted).status == 1


def test_listed_words_that_are_too_short_are_reported(run):
    ran = solve(run, PRINTED, ["cat", "do", "go"], "--lines", "--min-length", "3")
    assert "skipped 2 words of the list as too short" in ran.err


@pytest.mark.parametrize("every", [1, 3])
def test_a_board_has_the_points_that_solving_it_gives_whatever_the_case(run, every):
    short = [word for word in words.english_words() if len(word) == 3]
    listed = (word if at % every else word.title() for at, word in enumerate(short))
    Path("list.txt").write_text("\n".join(listed))
    board = run("words", "board", "--seed", "1", "--words", "list.txt", "--json").json
    grid = "\n".join(map(",".join, board["grid"]))
    solved = run("words", "solve", "-", "--boggle", "--words", "list.txt", "--json", stdin=grid)
    assert solved.json["score"] == board["score"] > 0


def test_boggle_points(run):
    ran = solve(run, "QI/ET", ["it", "quite", "tie"], "--boggle")
    assert ran.out == "quite\t2\t0,0 0,1 1,1 1,0\ntie\t1\t1,1 0,1 1,0\n3 points in 2 words.\n"


@pytest.mark.parametrize(
    ("board", "score", "count"),
    [("pers/latg/sine/ters", 3625, 1045), ("streaedlp", 545, 267), ("QAICDRNEETASNNIL", 1391, 456)],
)
def test_published_boggle_boards(run, shared, board, score, count):
    words = shared / "data/enable2k.txt"
    data = run("words", "solve", board, "--boggle", "--words", words, "--json").json
    assert (data["score"], data["count"], len(data["words"])) == (score, count, count)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["ab/cd", "--lines", "--boggle"], "only one of"),
        (["-", "--words", "-"], "not both"),
        (["ab/cd", "--words", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_arguments(run, args, message):
    ran = run("words", "solve", *args)
    assert ran.status == 2
    assert message in ran.err


def test_a_picture(run):
    assert solve(run, "cat/dog", ["cat", "god"], "--lines", "-o", "lines.png").status == 0
    assert Path("lines.png").read_bytes().startswith(b"\x89PNG")


def test_the_list_may_have_an_encoding_of_its_own(run, tmp_path):
    (tmp_path / "grid.txt").write_text("привет\nдорога\n", encoding="utf-8")
    (tmp_path / "list.txt").write_text("привет\nдорога\n", encoding="cp1251")
    solve = ("words", "solve", "grid.txt", "--words", "list.txt")
    assert "read as Windows-1251; if letters look wrong, give --words-encoding" in run(*solve).err
    assert run(*solve, "--words-encoding", "cp1251").status == 0
