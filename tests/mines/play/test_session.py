import re

import numpy as np
import pytest

from gridwise import mines
from gridwise.mines.play import advice
from gridwise.mines.play.history.drills import Correction
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.store import Store
from tests.mines.play.players import Table

BEGINNER = Setup(9, 9, 10)
FIELD = mines.generate(9, 9, 10, seed=1, no_guess=True)
# From the start it shows 1 1 2 1 1 under a hidden row, whose mines are at 0,1 and 0,3.
WALL = mines.Field.from_mask([[0, 1, 0, 1, 0], [0] * 5, [0] * 5], start=(2, 2))


@pytest.fixture
def table(store):
    return Table.on(store, WALL)


def test_the_first_click_lays_the_mines_around_it_and_starts_the_clock(store):
    table = Table(store, Round(BEGINNER))
    session = table.session
    session.flag((0, 0))
    assert session.message.startswith("Open a cell first")
    session.open((8, 0))
    assert (session.dealing, table.round.game) == (True, None)
    session.open((0, 0))
    table.settle()
    assert (table.round.game.moves, table.round.game.view[8, 0]) == ((("reveal", (8, 0)),), 0)
    assert table.round.clock.running
    assert [game.name for game in store.unfinished()] == [table.round.name]


def test_a_board_that_is_not_found_is_replaced_only_on_a_yes(store):
    table = Table(store, Round(Setup(3, 3, 8)))
    table.session.open((1, 1))
    assert "Deal one that may need guesses instead?" in table.settle().session.message
    assert table.round.game is None
    table.session.accept()
    assert table.settle().round.state == "won"
    assert store.last_setup() == Setup(3, 3, 8, no_guess=False)


def test_a_number_is_chorded_and_a_click_that_does_nothing_is_counted(table):
    table.open((1, 0)).flag((0, 1)).open((1, 0))
    game, _, clicks = recording = table.round.recording()
    assert game.moves[1:] == (("flag", (0, 1)), ("chord", (1, 0)))
    assert (clicks, [round(time) for time in recording.times]) == (4, [0, 2, 3])


def test_a_win_is_ranked_and_takes_the_place_of_its_save(store):
    table = Table.on(store, FIELD, no_guess=True).win()
    assert table.session.result.endswith("A new best time!")
    assert [record.board for record in store.records(BEGINNER)] == [mines.game_id(FIELD)]
    assert (store.unfinished(), table.round.clock.running) == ([], False)


def test_a_loss_is_explained_and_can_be_undone(table):
    table.open((0, 1)).settle()
    assert table.session.message.startswith("Lost: 0,1 was a mine, provably.")
    table.session.undo()
    assert (table.round.state, table.round.assisted) == ("playing", True)


def test_a_hint_comes_in_stages_and_one_that_is_overtaken_is_dropped(table):
    table.session.hint()
    said = [table.settle().session.message]
    while table.session.advice.later:
        table.session.hint()
        said.append(table.session.message)
    assert (said[0][:7], said[-1][-8:]) == ("Look at", "is safe.")
    table.session.hint()
    assert table.open((0, 0)).settle().session.message == ""


def test_the_odds_follow_the_moves(store):
    table = Table.on(store, FIELD)
    table.session.toggle_odds()
    table.settle().open(mines.best_move(table.round.game)).settle()
    assert (table.session.odds == mines.probabilities(table.round.game)).all()


def test_the_bot_wins_unranked(store, monkeypatch):
    monkeypatch.setattr("gridwise.mines.play.session.BOT_PAUSE", 0)
    table = Table(store, Round(BEGINNER))
    table.session.toggle_bot((4, 4))
    while table.settle().session.bot_on:
        table.session.tick()
    assert table.session.result.endswith("Assisted, so not ranked.")
    assert (store.records(BEGINNER), mines.statistics(mines.history()).patterns) == ([], [])


def test_a_pause_stops_the_clock(table):
    table.open((0, 0)).session.pause()
    assert not table.round.clock.running
    table.session.unpause()
    assert table.round.clock.running


def test_a_review_waits_for_the_end(table):
    reviews = []
    table.session.review(reviews.append)
    assert table.settle().session.message == "The review comes when the game has ended."
    table.open((0, 1)).session.review(reviews.append)
    table.settle()
    assert [walk.review.first_mistake for walk in reviews] == [1]


def test_a_save_that_failed_is_tried_again(store, full_disk, monkeypatch):
    monkeypatch.setattr("gridwise.mines.play.session.SECONDS_BETWEEN_SAVES", -1)
    full_disk.add("records")
    table = Table.on(store, FIELD, no_guess=True).win()
    assert store.warning(table.round).startswith("This game is not saved")
    full_disk.clear()
    table.session.tick()
    assert (store.warning(table.round), table.round.place, len(mines.history())) == ("", 1, 1)


HELP = {
    "hint": lambda session: session.hint(),
    "odds": lambda session: session.toggle_odds(),
    "bot": lambda session: session.toggle_bot((0, 0)),
}


@pytest.mark.parametrize("ask", HELP.values(), ids=HELP)
def test_help_unranks_a_game_once_it_is_shown_and_that_is_saved(store, table, ask):
    ask(table.open((0, 0)).session)
    table.open((0, 2)).session.odds_on = False
    table.session.close()
    assert not table.settle().round.assisted
    ask(table.session)
    table.settle()
    store.leave(table.round)
    saved = Store(store.folder).resume()
    assert (saved.assisted, saved.helped_at) == (True, 3)


def test_keys_that_show_nothing_leave_a_game_ranked(store):
    table = Table(store, Round(BEGINNER))
    session = table.session
    for press in session.undo, session.hint, session.toggle_odds:
        press()
    for _ in range(2):
        session.toggle_bot((4, 4))
    table.settle()
    for press in session.undo, *[session.toggle_odds] * 2, *[lambda: HELP["bot"](session)] * 2:
        press()
    hidden = mines.hint(table.round.game).cell
    table.flag(hidden).session.undo()
    assert table.round.game.view[hidden] == mines.HIDDEN
    table.settle().win()
    for ask in HELP.values():
        ask(session)
    assert (table.settle().round.is_ranked, table.round.place) == (True, 1)


def test_every_number_that_a_proof_names_is_marked():
    game = mines.Game(FIELD)
    game.reveal(FIELD.start)
    found = mines.hint(game)
    named = {(int(row), int(col)) for row, col in re.findall(r"\d at (\d),(\d)", found.reason)}
    assert named > set(found.numbers)  # one of them only forces a mine
    where, why, answer = found.stages
    assert where.numbers == found.numbers
    assert set(why.numbers) == set(answer.numbers) == named
    for stage in advice.next_move(game.view, game.count).later:
        assert set(stage.marks.numbers) == named
    correction = Correction("", mines.explain_cell(game, cell=found.cell))
    assert set(correction._marks.numbers) == named
    picture = mines.analyze(game)._picture()
    assert {at for at, kind in np.ndenumerate(picture.kinds) if picture.looks[kind].marked} == named
