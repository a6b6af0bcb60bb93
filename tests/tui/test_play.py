import threading

import numpy as np
import pytest
from textual import events

from gridwise import GaveUp, mines
from gridwise.mines.clicks import three_bv
from gridwise.mines.coach.hints import hint
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.play import advice, dealer, session
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.store import Store
from gridwise.tui.play.app import PlayApp

BEGINNER, EXPERT = Setup(9, 9, 10), Setup(16, 30, 99)
RIGHT = 3


def given(*rows, start):
    field = mines.Field.from_mask([[cell == "*" for cell in row] for row in rows], start=start)
    return Round(Setup(*field.shape, field.count), given=field)


def one_two_one():
    """Rows 1 and 2 open, and show 1 1 2 1 1."""
    return given(".*.*.", ".....", ".....", start=(2, 2))


@pytest.mark.slow
def test_a_whole_game_by_mouse_sets_a_best_time(drive, store, monkeypatch):
    monkeypatch.setattr("gridwise.mines.lay.choose_seed", lambda seed: 1)

    async def script(player):
        await player.sees("Beginner, no-guess", "Mines 10")
        await player.click((0, 8))
        await player.until(lambda: player.app.session.round.game)
        game = player.app.session.round.game
        assert game.view[0, 8] == 0
        for cell in np.argwhere(~game.field.mask).tolist():
            if game.view[tuple(cell)] < 0:
                await player.click(cell)
        clicks = three_bv(game.field)
        await player.sees("Won in", f"3BV {clicks},", "3BV/s", "new best", game_id(game.field))
        await player.press("l")
        await player.sees(f"{store.records(BEGINNER)[0].seconds:.2f} s")

    assert not drive(PlayApp(Round(BEGINNER), store), script).saved
    assert len(store.records(BEGINNER)) == 1
    assert store.records(BEGINNER._replace(no_guess=False)) == []
    assert store.resume() is None


def test_a_whole_game_by_keyboard(drive, store):
    async def script(player):
        await player.sees("3x5, no-guess")
        await player.press("up", "w", "left", "f")
        await player.sees("Mines 1")
        await player.press("down", "space")
        assert [player.face_of((0, col)) for col in range(5)] == ["1", "⚑", "2", "", ""]
        await player.press("end", "up", "enter")
        await player.sees("Won in")

    drive(PlayApp(one_two_one(), store), script)


def test_flags_and_chords_by_mouse(drive, store):
    async def script(player):
        view = player.app.session.round.game.view
        await player.click((0, 1), button=RIGHT)
        await player.click((0, 3), control=True)
        await player.click_on("m Flag")
        await player.click((0, 0))
        assert view[0].tolist() == [mines.FLAG, mines.FLAG, mines.HIDDEN, mines.FLAG, mines.HIDDEN]
        await player.click((1, 1))  # too many flags
        assert view[0, 2] == mines.HIDDEN
        await player.click((1, 2))
        await player.click((0, 4), button=RIGHT)
        assert view[0, 2:].tolist() == [2, mines.FLAG, 1]

    drive(PlayApp(one_two_one(), store), script)


def test_a_loss_shows_mines_wrong_flags_and_the_safe_move(drive, store):
    async def script(player):
        await player.click((0, 0), button=RIGHT)
        await player.click((1, 0))
        await player.sees(
            "0,1 was a mine, and the flag at 0,0 was wrong", "A safe move existed: 0,"
        )
        assert [player.face_of((0, col)) for col in range(5)] == ["✗", "✱", "S", "✱", "S"]
        await player.press("u")
        await player.until(lambda: "LOST" not in player.text)
        assert [player.face_of((0, col)) for col in range(5)] == ["⚑", "", "", "", ""]

    assert drive(PlayApp(one_two_one(), store), script).saved


def test_a_forced_guess_is_called_one(drive, store):
    async def script(player):
        await player.until(lambda: not player.app.session.busy)
        await player.sees("may need guesses")
        await player.click((0, 0))
        await player.sees("at a risk of 50%. No safe move existed")

    drive(PlayApp(given("*.", "..", "..", start=(2, 0)), store), script)


def test_hint_and_odds(drive, store):
    async def script(player):
        game = player.app.session.round.game
        await player.press("h")
        await player.sees("No cell is safe")
        await player.press("h", "h")
        assert player.face_of(hint(game.view, 1).cell) == "?"
        await player.press("o")
        await player.until(lambda: [player.face_of((0, col)) for col in (0, 1)] == ["50", "50"])
        await player.press("o")
        await player.until(lambda: [player.face_of((0, col)) for col in (0, 1)] == ["?", ""])
        await player.sees("so guess 0,0")

    drive(PlayApp(given("*.", "..", "..", start=(2, 0)), store), script)


def test_advice_never_hides_a_flag(drive, store):
    async def script(player):
        await player.press("h", "o")
        await player.until(lambda: not player.app.session.busy)
        for col in range(5):
            await player.click((0, col), button=RIGHT)
        assert [player.face_of((0, col)) for col in range(5)] == ["✗", "⚑", "✗", "⚑", "✗"]

    drive(PlayApp(one_two_one(), store), script)


@pytest.mark.slow
@pytest.mark.parametrize("key", "hobu")
def test_any_help_keeps_a_time_from_the_records(drive, store, key):
    played = Round(BEGINNER)
    played.begin(mines.generate(9, 9, 10, seed=1, no_guess=True))

    async def script(player):
        await player.click(mines.hint(played.game).cell)
        await player.press(key)
        await player.until(lambda: played.assisted)
        for row, col in np.argwhere(~played.game.field.mask).tolist():
            player.app.session.open((row, col))
        await player.sees("Assisted, so not ranked")

    drive(PlayApp(played, store), script)
    assert store.records(BEGINNER) == []


def test_the_bot_wins_through_a_wrong_flag(drive, store, monkeypatch):
    monkeypatch.setattr(session, "BOT_PAUSE", 0)

    async def script(player):
        await player.click((0, 0), button=RIGHT)
        await player.press("b")
        await player.sees("Won in")

    drive(PlayApp(one_two_one(), store), script)


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["n", "nn", "rr", "rn", "le"])
def test_a_game_that_is_left_comes_back(drive, store, keys):
    async def leave(player):
        await player.click((0, 0))
        await player.press(*keys)
        await player.sees("Press g to go back")
        assert player.face_of((0, 0)) == ""

    async def come_back(player):
        await player.press("g")
        await player.sees("3x5, ", "2 moves in 0:0")
        await player.press("enter")
        await player.sees("resumed")
        assert player.face_of((0, 0)) == "1"

    drive(PlayApp(one_two_one(), store), leave)
    assert drive(PlayApp(Round(BEGINNER), Store(store.folder)), come_back).saved


def test_a_full_disk_is_said_until_the_win_is_recorded(drive, store, full_disk, monkeypatch):
    monkeypatch.setattr(session, "SECONDS_BETWEEN_SAVES", 0)
    played = Round(BEGINNER)
    played.begin(mines.generate(9, 9, 10, seed=1, no_guess=True))

    async def script(player):
        await player.click(np.argwhere(played.game.field.mask)[0].tolist(), button=RIGHT)
        full_disk.add("gridwise")
        for row, col in np.argwhere(~played.game.field.mask).tolist():
            player.app.session.open((row, col))
        await player.press("left")
        await player.sees("Won in", "This game is not saved: No space left")
        assert len(store.unfinished()) == 1
        full_disk.clear()
        await player.sees("A new best time")
        assert "not saved" not in player.text

    drive(PlayApp(played, store), script)
    assert (len(store.records(BEGINNER)), store.unfinished()) == (1, [])


def test_pages_hide_the_board_and_stop_the_clock(drive, store):
    async def script(player):
        clock = player.app.session.round.clock
        await player.click((0, 1), button=RIGHT)
        for key, text in ("question_mark", "flag mode"), ("p", "Paused"), ("l", "Best times"):
            await player.press(key)
            await player.sees(text)
            assert "⚑" not in player.text
            assert not clock.running
            await player.press("escape")
            await player.until(lambda: clock.running)

    drive(PlayApp(one_two_one(), store), script)


def test_messages_that_arrive_while_the_app_closes_do_no_harm(drive, store):
    app = drive(PlayApp(one_two_one(), store), lambda player: player.press("right", "q"))
    app.on_board_view_moved()
    app.on_resize(events.Resize(app.size, app.size))
    assert app.return_code == 0


def test_a_custom_level_is_checked_and_the_game_before_stays_saved(drive, store):
    async def script(player):
        await player.click((0, 0))
        await player.press("l", "g", "c", "4", "tab", "6", "tab", "2", "4", "enter")
        await player.sees("holds at most 23")
        await player.press("backspace", "enter")
        await player.sees("4x6, may need guesses", "Mines 2")

    drive(PlayApp(one_two_one(), store), script)
    assert store.last_setup() == Setup(4, 6, 2, False)
    assert store.resume().game.view[0, 0] == 1


def test_every_move_is_saved_at_once_and_resumes(drive, store):
    async def play(player):
        await player.click((0, 1), button=RIGHT)
        assert '["flag", 0, 1]' in next(store.folder.glob("games/*.json")).read_text()

    async def resume(player):
        await player.sees("resumed", "Mines 1", "⚑")

    first = drive(PlayApp(one_two_one(), store), play)
    saved = store.resume()
    assert saved.clock.seconds == pytest.approx(first.session.round.clock.seconds, abs=0.001)
    drive(PlayApp(saved, store), resume)


@pytest.mark.slow
@pytest.mark.parametrize("plain", [False, True])
def test_expert_fits_80x24_with_its_win(drive, store, monkeypatch, plain):
    if plain:
        monkeypatch.setenv("NO_COLOR", "1")

    async def script(player):
        await player.sees("The start is open")
        game = player.app.session.round.game
        for row, col in np.argwhere(~game.field.mask).tolist():
            player.app.session.open((row, col))
        await player.sees("Won in", "q Quit")
        await player.until(lambda: game_id(game.field) in player.text.replace(" ", ""))
        assert player.app.board.max_scroll_x == player.app.board.max_scroll_y == 0
        assert player.text.isascii() == plain

    drive(PlayApp(Round(EXPERT, seed=3), store), script)


def test_a_large_board_scrolls_and_clicks_land_on_their_cells(drive, store):
    async def script(player):
        await player.sees("The start is open")
        await player.press("end", *["pagedown"] * 5)
        await player.sees("199,199")
        await player.click((198, 197), button=RIGHT)
        assert player.app.session.round.game.moves[-1] == ("flag", (198, 197))
        assert player.face_of((198, 197)) == "⚑"

    drive(PlayApp(Round(Setup(200, 200, 8000, False), seed=1), store), script)


@pytest.mark.parametrize(
    ("module", "name", "key", "text"),
    [(dealer, "deal", "space", "Laying the mines"), (advice, "next_move", "h", "Thinking")],
)
def test_slow_work_never_freezes_the_screen(drive, store, monkeypatch, module, name, key, text):
    release, real = threading.Event(), getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: release.wait() and real(*args))
    monkeypatch.setattr(session, "PATIENCE", 0)

    async def script(player):
        await player.press(key, "home")
        await player.sees(text, ",0 ")
        release.set()
        await player.until(lambda: text not in player.text)

    drive(PlayApp(Round(BEGINNER) if module is dealer else one_two_one(), store), script)


def test_a_hint_for_an_earlier_position_is_dropped(drive, store, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(advice, "next_move", lambda *_: release.wait() and advice.Advice("Stale"))

    async def script(player):
        await player.press("h")
        await player.click((0, 0))
        release.set()
        await player.pilot.pause(0.1)
        assert "Stale" not in player.text

    drive(PlayApp(one_two_one(), store), script)


@pytest.mark.parametrize("seed", [None, 1])
def test_a_board_too_full_for_logic_is_dealt_only_if_the_player_agrees(drive, store, seed):
    async def script(player):
        await player.press("space")
        await player.sees("No no-guess board", "Deal one that may need guesses instead?")
        await player.press("f", "h", "space")
        await player.sees("5x5, no-guess", "instead?")
        assert player.app.session.round.game is None
        await player.press("y")
        await player.until(lambda: player.app.session.round.game)
        await player.sees("5x5, may need guesses")

    drive(PlayApp(Round(Setup(5, 5, 22), seed=seed), store), script)
    assert store.last_setup() == Setup(5, 5, 22, False)


def test_a_damaged_save_is_reported_on_screen(drive, store):
    (store.folder / "games").mkdir(parents=True)
    (store.folder / "games/a.json").write_text("{")
    assert store.resume() is None

    async def script(player):
        await player.sees("The start is open", "damaged file was set aside")
        await player.press("left")
        await player.until(lambda: "damaged" not in player.text)

    drive(PlayApp(Round(BEGINNER, seed=1), store), script)


def test_a_hint_comes_in_stages(drive, store):
    async def script(player):
        found = hint(player.app.session.round.game.view, 2)
        for stage in found.stages:
            assert player.face_of(found.cell) == ""
            await player.press("h")
            await player.sees(stage.text)
        assert player.face_of(found.cell) == "S"

    drive(PlayApp(one_two_one(), store), script)


def test_a_long_reason_is_given_a_step_at_a_time(monkeypatch):
    game = mines.Game(mines.generate(16, 30, 99, seed=1, difficulty="evil"))
    game.reveal(game.field.start)
    while len((found := hint(game.view, 99)).reason) < 300:
        game.reveal(found.cell)
    *steps, last = advice.next_move(game.view, 99).later
    assert [each.marks.numbers for each in steps] == [step.numbers for step in found.steps]
    assert not any(each.cells for each in steps)
    assert last.cells == [found.cell]


def test_a_loss_explains_the_clicked_cell_and_offers_the_review(drive, store):
    async def script(player):
        before = player.app.session.round.game.view.copy()
        await player.click((0, 3))
        await player.sees(mines.explain_cell(before, 2, (0, 3)).reason)
        await player.click_on("v Review")
        await player.sees("The first mistake was move 2", "Move 2, reveal 0,3: blunder.")
        await player.press("left")
        await player.sees("Move 1, reveal 2,2: safe.")
        await player.press("n", "s")
        await player.sees("Lost after 2 moves")
        await player.press("escape")
        await player.sees("Move 2,")
        await player.press("q")
        await player.sees("LOST")

    drive(PlayApp(one_two_one(), store), script)
    assert mines.history()[0].recording().game.exploded == ((0, 3),)


def test_a_graded_game_has_its_grade_and_best_times_of_its_own(drive, store):
    hard = BEGINNER._replace(difficulty="hard")

    async def script(player):
        await player.press("l", *"gggg")
        await player.sees("Boards: hard")
        await player.press("b")
        await player.sees("no-guess, hard", "Click any cell")
        await player.click((4, 4))
        await player.until(lambda: player.app.session.round.game)
        field = player.app.session.round.game.field
        assert mines.grade(field) == "hard"
        for row, col in np.argwhere(~field.mask).tolist():
            player.app.session.open((row, col))
        await player.sees("new best")

    drive(PlayApp(Round(BEGINNER), store), script)
    assert (len(store.records(hard)), store.records(BEGINNER), store.last_setup()) == (1, [], hard)


def test_a_grade_out_of_reach_is_asked_about(drive, store, monkeypatch):
    def only_easy(*size, difficulty, **options):
        if difficulty:
            raise GaveUp
        return mines.generate(*size, **options | {"seed": 1, "difficulty": "easy"})

    monkeypatch.setattr(dealer, "generate", only_easy)

    async def script(player):
        await player.press("space")
        await player.sees("No evil board", "of any grade instead?")
        await player.press("y")
        await player.until(lambda: player.app.session.round.game)
        await player.press("l")
        await player.sees("Boards: no-guess")

    app = drive(PlayApp(Round(Setup(16, 16, 40, True, "evil")), store), script)
    assert app.session.round.level == app.session.round.setup == Setup(16, 16, 40)


def test_the_rulers_stay_in_view(drive, store):
    async def script(player):
        await player.sees("The start is open")
        await player.press("end", *["pagedown"] * 5)
        await player.sees("199,199")
        x, y = player.place_of((198, 196))
        assert player.lines[y].split()[0] == "198"
        assert player.lines[player.app.board.region.y][x:].startswith("196")

    drive(PlayApp(Round(Setup(200, 200, 8000, False), seed=1), store), script)
