import os

from gridwise import mines
from gridwise.mines.play import store as stores
from gridwise.mines.play.round import Round, Setup


def lost_round(mine=(0, 1)):
    played = Round(Setup(3, 5, 2))
    played.begin(mines.Field.from_mask([[0, 1, 0, 1, 0], [0] * 5, [0] * 5], start=(2, 2)))
    played.game.reveal((0, 0))
    played.game.reveal(mine)
    return played


def test_a_file_is_reviewed(run):
    game = lost_round().game
    ran = run("mines", "review", "-", stdin=game.to_json())
    assert ran.out.startswith("Move 3, reveal 0,1: blunder. 0,1 was provably a mine.")
    assert ran.out.endswith("The first mistake was move 3, reveal 0,1: a blunder.\n")
    assert run("mines", "review", "-", "--all", stdin=game.to_json()).out.count("Move ") == 3
    assert run("mines", "review", "-", "--move", 2, stdin=game.to_json()).out.startswith("Move 2,")
    assert run("mines", "review", "-", "--move", 4, stdin=game.to_json()).status == 2
    assert (
        run("mines", "review", "-", "--json", stdin=game.to_json()).json
        == mines.review(game).to_dict()
    )
    assert run("mines", "review", "-", "-o", "x.png", stdin=game.to_json()).status == 0


def test_alone_it_reviews_the_last_finished_game(run, store, monkeypatch):
    assert "no finished game" in run("mines", "review").err
    monkeypatch.setattr(stores, "GAMES_KEPT", 1)
    store.save(lost_round())
    [older] = store.folder.glob("finished/*.json")
    os.utime(older, (1, 1))
    store.save(lost_round((0, 3)))
    assert "reveal 0,3: a blunder" in run("mines", "review").out
    assert (older.exists(), store.resume()) == (False, None)
