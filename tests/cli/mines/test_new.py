import pytest

from gridwise import mines
from gridwise.mines.grades import DIFFICULTIES, grade


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_graded_board_is_saved_with_its_start(run, tmp_path, difficulty):
    ran = run("mines", "new", "--difficulty", difficulty.upper(), "--seed", 1, "-o", "board.json")
    assert f"no guess is needed. Difficulty: {difficulty}. Seed 1." in ran.err
    assert grade(mines.read_board(tmp_path / "board.json").field) == difficulty


@pytest.mark.slow
def test_an_unknown_grade_and_one_that_is_out_of_reach(run):
    ran = run("mines", "new", "--difficulty", "expert")
    assert ran.status == 2
    assert "--difficulty must be easy, medium, hard or evil, not 'expert'" in ran.err
    ran = run("mines", "new", "--rows", 4, "--cols", 4, "--mines", 2, "--difficulty", "evil")
    assert ran.status == 3
    assert "out of reach at this size" in ran.err
