from gridwise import mines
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


def test_alone_it_reviews_the_last_finished_game(run, store):
    assert "no finished game" in run("mines", "review").err
    store.save(older := lost_round())
    store.save(lost_round((0, 3)))
    assert "reveal 0,3: a blunder" in run("mines", "review").out
    assert "reveal 0,1: a blunder" in run("mines", "review", older.name).out
    assert store.resume() is None


def test_a_mistyped_game_is_not_called_a_missing_file(run):
    assert "the history has no game '3a45c052f4a'" in run("mines", "review", "3a45c052f4a").err
