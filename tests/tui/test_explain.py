import pytest

from gridwise.explain import make_lesson, solution_lesson
from gridwise.tui.explain import ExplainApp
from tests.check.solutions import WRONG, edit

REVEAL = make_lesson("reveal", ["EEEEE", "EEMEE", "EEEEE", "EEEEE"], click=(3, 0))
BOMB = make_lesson("bomb", ["0E00", "E0WE", "0E00"])


@pytest.mark.slow
def test_steps_forward_and_back_side_by_side(drive):
    async def script(player):
        start = player.lines
        await player.press("right", "right", "right", "right")
        await player.sees("At 3,1", "At 2,0", "stack (2)", "queue (2)")
        await player.press(*["left"] * 5)
        await player.until(lambda: player.lines == start)
        await player.click_on("end Last")
        await player.sees("finished", "Cells opened: 18.", "both examined")

    drive(ExplainApp([REVEAL], speed=4), script)


def test_plays_to_the_end_of_each_lesson(drive):
    async def script(player):
        await player.press("n", "plus", "space")
        await player.sees("2/2", "300 steps/s, finished", "the best, at 1,1, kills 3")
        await player.sees("Brute force wins on this input")

    drive(ExplainApp([REVEAL, BOMB], speed=100), script)


@pytest.mark.slow
def test_a_jump_through_an_endless_search_can_be_stopped(drive):
    grid = ["A" * 40] * 40

    async def script(player):
        await player.press("end")
        await player.sees("seeking")
        await player.press("space")
        await player.sees("paused")
        step = player.app.step
        await player.press("left")
        await player.sees(f"Step {step - 1:,}.")

    drive(ExplainApp([make_lesson("word", grid, word="A" * 60 + "B")], speed=4), script)


def test_users_text_stays_text(drive):
    grid = [["[b]", "\x1b"]]

    async def script(player):
        await player.press("right")
        await player.sees("Trace the word '[b]'", "tile='[b]'", "\\x1b")

    drive(ExplainApp([make_lesson("word", grid, word="[b]")], speed=4), script)


@pytest.mark.slow
def test_the_code_stands_beside_the_grid_of_one_method(drive):
    async def script(player):
        await player.press("right", "c")
        await player.until(lambda: "by segments" not in player.text)
        await player.sees("def max_killed_enemies", "best=0", "E enemy")
        [marked] = [line for line in player.lines if ">  9" in line]
        assert marked.index('if grid[row][col] == "0"') > 35
        await player.press("c")
        await player.sees("by segments", "in_column, under the grid")
        await player.press("c")
        await player.sees("by segments", "Brute force")

    drive(ExplainApp([BOMB], speed=4), script)


@pytest.mark.slow
def test_play_stops_at_the_first_wrong_write_and_a_key_goes_there(drive):
    lesson = solution_lesson(edit(*WRONG["count of 4"][:3]), "EE/EM 0,0")

    async def script(player):
        await player.press("space")
        await player.sees("paused", "Wrong: this writes 'B' at 0,0")
        await player.press("home")
        await player.sees("Step 0.")
        await player.press("w")
        await player.sees("Wrong: this writes")

    drive(ExplainApp([lesson], speed=1000), script)
