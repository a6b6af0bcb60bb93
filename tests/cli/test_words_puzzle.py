import csv
import json
import re
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from gridwise.words import Puzzle
from tests.words.puzzle.reference import SCRIPTS, SEA, check


@pytest.fixture
def make(run):
    def make(*args, words=SEA):
        Path("words.txt").write_text("\n".join(words) + "\n", "utf-8")
        return run("words", "puzzle", "words.txt", *args)

    return make


def test_a_worksheet(make):
    ran = make("-o", "sheet.pdf", "--title", "Under the sea")
    assert (ran.status, ran.out) == (0, "")
    assert re.fullmatch(r"Seed \d+\.\nWrote sheet.pdf\n", ran.err)
    puzzle, answers = (page.extract_text() for page in PdfReader("sheet.pdf").pages)
    assert all(text in puzzle for text in ("Under the sea", "Name", *SEA))
    assert "Answers" in answers


def test_a_class_set_has_its_answers_last(make):
    saved = make("-o", "class.pdf", "--copies", 3, "--json").json["puzzles"]
    assert len({str(puzzle["grid"]) for puzzle in saved}) == 3
    pages = [page.extract_text() for page in PdfReader("class.pdf").pages]
    assert ["Answers" in page for page in pages] == [False] * 3 + [True] * 3
    assert [page.rstrip()[-5:] for page in pages] == ["1 / 3", "2 / 3", "3 / 3"] * 2
    make("-o", "class.pdf", "--copies", 3, "--no-answers")
    assert len(PdfReader("class.pdf").pages) == 3


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
@pytest.mark.parametrize("shape", [[], ["--shape", "star"], ["--lowercase"]])
@pytest.mark.parametrize("language", ["en", "tr", "el", "he", "hi"])
def test_a_saved_puzzle_can_be_solved(make, run, kind, shape, language):
    words = SCRIPTS.get(language, SEA)
    options = ["--title", "a b c", "--language", language, "--seed", 1, *shape]
    saved = make("-o", f"p.{kind}", "--json", *options, words=words).json
    # The list in a text file is as it was typed, and these languages leave accents off the grid.
    loosely = ["--ignore-accents"] * (kind != "json" and language in ("el", "he"))
    solved = run("words", "solve", f"p.{kind}", "--lines", "--json", *loosely)
    assert solved.status == 0
    cells = [match["path"] for match in solved.json["words"]]
    assert sorted(cells) == sorted(answer["cells"] for answer in saved["answers"])


def test_a_saved_puzzle_is_printed_again(make, run):
    make("-o", "a.json", "--message", "hi", "--shape", "heart", "--seed", 1)
    make("-o", "a.svg", "--message", "hi", "--shape", "heart", "--seed", 1)
    assert run("words", "puzzle", "a.json", "-o", "b.svg").status == 0
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes()
    renamed = run(
        "words", "puzzle", "-", "--json", "--title", "New", stdin=Path("a.json").read_text()
    )
    assert renamed.json == json.loads(Path("a.json").read_text()) | {"title": "New"}
    assert "--rows cannot apply" in run("words", "puzzle", "a.json", "--rows", 9).err


def test_options_reach_the_puzzle(make):
    Path("rude.txt").write_text("ee\nsa\n")
    ran = make(
        *("--rows", 14, "--cols", 16, "--directions", "up,left", "--lowercase", "--seed", 5),
        *("--avoid", "rude.txt", "--message", "Hi", "--json"),
    )
    puzzle = Puzzle.from_json(ran.out)
    check(puzzle, ["ee", "sa"])
    assert (len(puzzle.grid), len(puzzle.grid[0]), puzzle.seed) == (14, 16, 5)
    assert (puzzle.directions, puzzle.message, ran.err) == (["left", "up"], "hi", "")


def test_masks(make):
    Path("mask.txt").write_text("#####\n#...#\n#####\n")
    assert make("--mask", "mask.txt", "--json", words=["otter"]).json["grid"][1][1:4] == [""] * 3
    image = Image.new("RGB", (500, 300), "white")
    ImageDraw.Draw(image).ellipse((50, 50, 450, 250), "red")
    image.save("mask.png")
    grid = make("--mask", "mask.png", "--json").json["grid"]
    assert len(grid[0]) / len(grid) == pytest.approx(2, rel=0.1)
    assert (grid[0][0], grid[len(grid) // 2][0].isalpha()) == ("", True)


@pytest.mark.slow
def test_pictures_show_answers_only_on_request(make):
    for options, coloured in (([], False), (["--answers"], True)):
        make("-o", "p.png", *options)
        image = Image.open("p.png")
        assert image.size == (1785, 2526)
        assert (image.getchannel("R") != image.getchannel("B")) == coloured


def test_no_cell_of_a_csv_is_a_formula(make):
    make("-o", "p.csv", "--title", "=1+1", words=["=SUM(A1)", "@żx", "b+c"])
    with Path("p.csv").open(encoding="utf-8-sig", newline="") as stream:
        cells = [cell for row in csv.reader(stream) for cell in row]
    assert "'=SUM(A1)" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


@pytest.mark.slow
def test_notices_are_few(make):
    notes = make("--seed", 1, words=["ab" + "c" * count for count in range(20)]).err.splitlines()
    assert notes[0] == "gridwise: note: 'ab' is also inside 'abc'; it has a place of its own"
    assert len(notes) == 12
    assert "more" in notes[-1]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--rows 6 --cols 6 -o p.pdf", r"'sea turtle' has 9 letters\): \d+x\d+ works"),
        ("-o p.docx", "must end in one of .pdf"),
        ("-o p.png --copies 2", "one puzzle"),
        ("-o p.pdf --copies 0", "from 1 to 200"),
        ("-o p.txt --answers", "show the answers"),
        ("-o p.pdf --font words.txt", "expected a font"),
        ("-o p.pdf --font none.ttf", "none.ttf: (No such file|File not found|The system cannot)"),
        ("-o p.pdf --mask none.png", "none.png: No such file"),
        ("--mask words.txt --shape star", "not both"),
        ("--rows 1000000 --cols 1000000", "limit of 200"),
    ],
)
def test_refusals_leave_no_file(make, args, cause):
    ran = make(*args.split())
    assert ran.status == 2
    assert re.search(cause, ran.err)
    assert [path.name for path in Path().iterdir()] == ["words.txt"]


FRENCH = ["cœur: heart", "pomme de terre: a potato, raw: or not", "élève: =pupil", "ex æquo: tied"]


@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
@pytest.mark.parametrize("options", [[], ["--no-accents"], ["--lowercase"]])
def test_a_saved_puzzle_with_clues_can_be_solved(make, run, kind, options):
    options = [*options, "--instructions", "Trouve les mots, vite", "--title", "Mots", "--seed", 1]
    saved = make("-o", f"p.{kind}", "--json", *options, words=FRENCH).json
    assert [f"{answer['typed']}: {answer['clue']}" for answer in saved["answers"]] == FRENCH
    solved = run("words", "solve", f"p.{kind}", "--lines", "--json").json
    cells = [match["path"] for match in solved["words"]]
    assert sorted(cells) == sorted(answer["cells"] for answer in saved["answers"])
    assert not solved["missing"]


@pytest.mark.parametrize(
    ("listing", "seen", "unseen"),
    [
        ("words", "cœur", "heart"),
        ("clues", "heart", "cœur"),
        ("first-letters", "C _ _ _", "cœur"),
        ("none", "", "heart"),
    ],
)
def test_the_list_is_what_the_pupil_sees(make, listing, seen, unseen):
    piped = make("--list", listing, words=FRENCH).out
    make("--list", listing, "-o", "p.pdf", words=FRENCH)
    sheet, answers = (" ".join(page.extract_text().split()) for page in PdfReader("p.pdf").pages)
    for text in (piped, sheet):
        assert seen in text
        assert unseen not in text
    assert re.search("heart ?cœur", answers)


def test_the_options_for_a_class_reach_the_puzzle(make):
    ran = make("--no-overlap", "--filler", "alphabet", "--rows", 25, "--seed", 1, "--json")
    puzzle = Puzzle.from_json(ran.out)
    cells = [cell for answer in puzzle.answers for cell in answer.cells]
    assert len(cells) == len(set(cells))
    assert {"Q", "X", "Z"} & {letter for row in puzzle.grid for letter in row}


def test_a_grid_alone(make):
    for options, lines in (([], 1), (["--grid-lines"], 60)):
        make("-o", "p.svg", "--grid-only", *options, words=["cat"])
        svg = Path("p.svg").read_text("utf-8")
        assert (svg.count("<text"), svg.count("<polyline")) == (25, lines)
    assert "--grid-only needs a .png or .svg" in make("-o", "p.pdf", "--grid-only").err


@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
@pytest.mark.parametrize(("words", "options"), [(SEA, []), (FRENCH, ["--no-accents"])])
def test_a_saved_winding_puzzle_can_be_solved(make, run, kind, words, options):
    saved = make("-o", f"p.{kind}", "--json", "--winding", "--seed", 1, *options, words=words).json
    solved = run("words", "solve", f"p.{kind}", "--json").json
    cells = [match["path"] for match in solved["words"]]
    assert sorted(cells) == sorted(answer["cells"] for answer in saved["answers"])
