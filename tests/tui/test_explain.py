from gridwise.bombs.grid import checked_grid
from gridwise.explain.lessons import bomb_lesson, reveal_lesson, word_lesson
from gridwise.tui.explain import ExplainApp

REVEAL = reveal_lesson(["EEEEE", "EEMEE", "EEEEE", "EEEEE"], (3, 0))
BOMB = bomb_lesson(checked_grid(["0E00", "E0WE", "0E00"]))


def test_steps_forward_and_back_side_by_side(drive):
    async def script(player):
        start = player.lines
        await player.press("right", "right")
        await player.sees("At 3,1", "At 2,0", "Stack (", "Queue (", "Cells examined: 10")
        await player.press("left", "left", "left")
        await player.until(lambda: player.lines == start)
        await player.click_on("end Last")
        await player.sees("finished", "Cells opened: 18.")

    drive(ExplainApp([REVEAL], speed=4), script)


def test_plays_to_the_end_of_each_lesson(drive):
    async def script(player):
        await player.press("n", "plus", "space")
        await player.sees("2/2", "300 steps/s, finished", "the best, at 1,1, kills 3")
        brute, segments = (panel.replay.frame.examined for panel in player.app.panels)
        assert brute > segments

    drive(ExplainApp([REVEAL, BOMB], speed=100), script)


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

    drive(ExplainApp([word_lesson(grid, "A" * 60 + "B", shown=grid)], speed=4), script)


def test_users_text_stays_text(drive):
    grid = [["[b]", "\x1b"]]

    async def script(player):
        await player.press("right")
        await player.sees("Trace the word '[b]'", "holds '[b]'", "\\x1b")

    drive(ExplainApp([word_lesson(grid, "[b]", shown=grid)], speed=4), script)


def test_the_code_stands_beside_the_grid_of_one_method(drive):
    async def script(player):
        await player.press("right", "c")
        await player.until(lambda: "By segments" not in player.text)
        await player.sees("def brute_force", "kills=0", "B bomb")
        [marked] = [line for line in player.lines if "> " in line and "yield" in line]
        assert marked.index("yield") > 35
        await player.press("c")
        await player.sees("By segments", "Row count: 0")
        await player.press("c")
        await player.sees("By segments", "Brute force")

    drive(ExplainApp([BOMB], speed=4), script)
