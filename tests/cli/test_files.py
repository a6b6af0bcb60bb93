"""Whole commands on files as people save them, and on what they type in a file's place."""

import json
import shutil
from pathlib import Path

import pytest

ODDS = " 100%    0%  100%    0%\n"
FOUND = "FOX\t0,0 0,1 0,2\nFLY\t0,0 1,0 2,0\nHEN\t2,1 2,2 2,3\n"
POINTS = "5 points in 5 words.\n"
# A part of the output for each of the shared cases, by the file that it reads.
RIGHT = {
    **dict.fromkeys(["hunspell.dic", "frequency.txt", "boggle-words.txt"], POINTS),
    "vocab-columns.csv": "Words:\ngatto: cat\ncane: dog\npesce: fish\n",
    "footnote-marks.txt": '"words": ["OTTER", "BADGER", "WEASEL"]',
    "framed-one-row.txt": "M11M2M\n",
    "framed-stars.txt": "M22M\n23M2\n1M21\n1110\n",
    "x-for-safe.txt": "01M1\n1211\nM100\n",
    "list-as-wide-as-grid.txt": "CATS\t0,0 0,1 0,2 0,3\nWREN\t2,0 2,1 2,2 2,3\n",
    "words-first-2x2.txt": "GO\t0,0 0,1\nTO\t1,1 0,1\n",
    "question-hidden-small.txt": '[["0", "1", "H"], ["0", "1", "1"]], "symbols": "mine"',
    **dict.fromkeys(
        ["words-first-commas.txt", "grid-blank-words.txt", "size-grid-words.txt"], FOUND
    ),
    "judge-word-search.txt": FOUND.title(),
    "judge-several-fields.txt": "M21\n12M\n",
    "testcase-box-many-words.txt": "hat\t0,0 0,1 0,2\nhen\t0,0 1,0 1,1\ntan\t0,2 0,1 1,1\n",
    **dict.fromkeys(["testcase-box-two-cases.txt", "problem-page-chinese.txt"], "'hen' at 0,0 1,0"),
    **{
        f"hidden-{name}.txt": ODDS
        for name in ("question", "hash", "x", "x-dot-zero", "dot", "emoji")
    },
    "zero-one-mask.json": "111\n1M2\n12M\n",
    "hidden-code-11.txt": "--symbols hidden=11",
    "bomber-level.txt": "--symbols",
}


def test_the_shared_cases(run, shared, monkeypatch):
    monkeypatch.chdir(shared / "cases" / "files")
    for line in Path("cases.jsonl").read_text(encoding="utf-8").splitlines():
        args = json.loads(line)["args"]
        (right,) = (RIGHT[arg] for arg in args if arg in RIGHT)
        ran = run(*args)
        assert right in (ran.err if right.startswith("--") else ran.out), args
    symbols = "--symbols", "wall=#*", "--symbols", "enemy=12", "--symbols", "empty= p"
    assert "1,1 kills 2" in run("bombs", "best", "bomber-level.txt", *symbols).out
    analyze = "mines", "analyze", "hidden-code-11.txt", "--mines", 2
    assert ODDS in run(*analyze, "--symbols", "hidden=11").out


# Parts of the output, or of the question, for each of the second set, by the file that it reads.
INPUTS = {
    "polish-1250.txt": ["żółty\nłódź\n", "read as Windows-1250"],
    "turkish-1254.txt": ["yıldız\ndağ\n"],
    "russian-clues-1251.csv": ["cat: кошка\n"],
    "french-1252.csv": ["élève\nchâteau\n"],
    "tab-pairs.txt": ["Words:\nperro: dog\n"],
    "semicolon-pairs.txt": ["Words:\nla lune: moon\n", "la pluie: rain, drizzle\n"],
    "capital-first-row.txt": ["Words:\nNavidad: Christmas\n"],
    "first-row-like-header.txt": ["give --header"],
    "language-header.txt": ["Words:\nKot: Cat\n"],
    "one-without-clue.txt": [": bathroom, toilet\n", ": stairs; ladder\nsofá\n"],
    "number-clues.txt": ["4. 4: _"],
    "semicolon-in-clue.csv": ["light: not heavy; not dark\n"],
    "comma-in-clue.csv": ["cat: small, furry pet\n"],
    "clue-first.csv": ["--column 2 if it is that of 'cat'"],
    "anki.txt": ["Words:\nperro: dog\n"],
    "anki-columns.txt": ["--clue-column 4 if it is that of 'a lamp"],
    "own-separator.txt": ["plateau: high flat ground\n"],
    "ending-in-numbers.txt": ["Area 51\nCatch 22\nApollo 11\n"],
    "initials.txt": ["--format lines"],
    "grammar-marks.txt": ["l'eau (f)\nle chien (m)\nbonito(a)\n"],
    "slashes.txt": ["Words:\nbusy/business\n"],
    "two-headings.txt": ["Title: Year 2 Spellings", "Words:\nbecause\nfriend\npeople\n"],
    "theme-per-column.csv": ["3 puzzles"],
    **dict.fromkeys(["theme-per-row.csv", "numbered-themes.txt"], ("2 puzzles",)),
    **dict.fromkeys(["theme-colon.txt", "hash-themes.txt"], ("2 puzzles",)),
    "printed.txt": ["CAT\t0,0 1,1 2,2\n"],
    "divider.txt": ["RED\t0,0 0,1 0,2\nTAN\t"],
    "spaces-as-holes.txt": ["--format plain"],
    "two-size-lines.txt": ["ivy\t0,0 0,1 0,2\nfern\t"],
    "blank-for-empty.json": ["1,1 kills 3"],
    "walled-map.txt": ['--symbols "wall=#"'],
    "star-for-hidden.txt": ['--symbols "hidden=*"'],
    "minus-one-for-mine.json": ["--symbols mine=-1"],
    "bad-guess.rawvf": ["66.7%", "4.8%"],
    "no-mines.rawvf": ["Won in 1 move"],
    "clone-2007.mvf": ["from Minesweeper Clone 2007"],
}


def test_the_shared_inputs(run, shared):
    shutil.copytree(shared / "cases" / "inputs", ".", dirs_exist_ok=True)  # Some write a book.
    for line in Path("cases.jsonl").read_text(encoding="utf-8").splitlines():
        args = json.loads(line)["args"]
        ran = run(*args)
        assert all(part in ran.out + ran.err for part in INPUTS[args[2]]), (args, ran)


def test_boggle_as_one_string_from_anywhere(run):
    Path("board").write_text("perslatgsineters\n")
    rest = "--boggle", "--words", "pelt,lasts,stern"
    typed = run("words", "solve", "pers/latg/sine/ters", *rest).out
    assert "stern" in typed
    for board in ("perslatgsineters", "board", "-"):
        assert run("words", "solve", board, *rest, stdin="perslatgsineters\n").out == typed


def test_words_typed_in_place(run):
    ran = run("words", "solve", "XMAS/ABCD", "--lines", "--words", "XMAS")
    assert (ran.out, "no file 'XMAS'" in ran.err) == ("XMAS\t0,0 0,1 0,2 0,3\n", True)
    assert run("words", "puzzle", "cat,ice cream").out.endswith("Words:\ncat\nice cream\n")


@pytest.mark.parametrize(
    "name", ["animals", "animls", "pets.txt", "lists/pets", "a,b.csv", "my_list"]
)
def test_a_mistyped_name_is_not_a_word(run, name):
    Path("animals.txt").write_text("cat\n")
    assert run("words", "solve", "cat/dog", "--words", name).status == 2
    assert run("words", "puzzle", name).status == 2


def test_the_column_of_a_list_beside_a_grid(run):
    Path("list.csv").write_text("xx,yy\ngatto,cat\ncane,dog\n")
    out = run("words", "solve", "cat/dog", "--words", "list.csv", "--column", "yy").out
    assert [line.split()[0] for line in out.splitlines()] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("command", "problem", "right", "wrong"),
    [
        ("words find", 'board = [["a","b"]], word = "AB"', "false", "true"),
        ("words solve", 'board = [["a","b"]], words = ["ba","AB","ab"]', '["ba","ab"]', "[]"),
        ("mines reveal", 'board = [["E","M"]], click = [0,0]', '[["1","M"]]', '[["E","M"]]'),
        ("bombs best", 'grid = [["0","E"],["E","W"]]', "2", "1"),
    ],
)
def test_a_problems_output_is_compared_with_ours(run, command, problem, right, wrong):
    for output, verdict in ((right, "matches"), (wrong, "differs")):
        ran = run(*command.split(), "-", stdin=f"Input: {problem}\nOutput: {output}\n")
        assert f"our answer {verdict}" in ran.err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("bombs best 0E/E0 --symbols mine=x", "--symbols must be ROLE=CHARS"),
        ("bombs best 0E/E0 --symbols wall=x --symbols enemy=x", "--symbols gives 'x' two roles"),
        ("mines convert 1M/11 --case 0", "--case must be 1"),
    ],
)
def test_a_bad_option_is_named(run, args, message):
    assert message in run(*args.split()).err
