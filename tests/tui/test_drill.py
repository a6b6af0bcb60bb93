from gridwise import mines
from gridwise.tui.play.drill import DrillApp
from tests.mines.play.players import Table
from tests.mines.play.test_drills import solution
from tests.mines.play.test_session import WALL


def test_a_wrong_answer_gets_each_proof_and_a_right_one_is_counted(drive, store):
    Table.on(store, WALL).open((0, 1))

    async def script(player):
        await player.sees("You went wrong here")
        await player.press("tab", "space", "enter")
        await player.sees("You marked 0,1 as safe.", "0 of 1 right")
        while player.app.corrections is not None:
            await player.press("enter")
        right = solution(player.app.drill)
        for key, cells in ("space", right["safe"]), ("f", right["mines"]):
            for cell in cells:
                player.app.board.move_cursor(cell)
                await player.press(key)
        await player.press("enter")
        await player.sees("Right. The pattern:", "1 of 2 right")

    drive(DrillApp(mines.Drills(), None), script)
