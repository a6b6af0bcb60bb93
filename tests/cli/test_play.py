import pytest

from gridwise.cli import screen
from gridwise.mines.play.dealer import deal


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((), "needs a terminal"),
        (("--rows", 3, "--cols", 3, "--mines", 9), "holds at most 8"),
        (("--rows", 1001, "--cols", 3, "--mines", 9), "at most 1,000 cells a side"),
        (("--rows", 3), "--cols and --mines"),
        (("--seed", -1), "seed"),
        (("5x3:2,2,u5000", "--preset", "expert"), "FILE is the whole board"),
        (("5x3:2,2,u50",), "cut off"),
        (("**/**",), "holds at most 3"),
        (("HH/11",), "position"),
    ],
)
def test_bad_input(run, args, cause):
    ran = run("mines", "play", *args)
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.slow
def test_which_game_resumes(run, monkeypatch):
    played = []

    def play_a_little(app):
        one = app.session.round
        played.append(one.name)
        if one.game is None:
            one.begin(one.given or deal(one.setup, None, 1))
        one.clock.run(True)
        app.keep_work()
        return 0

    def game(*args):
        assert "is saved" in run("mines", "play", *args).err
        return played[-1]

    monkeypatch.setattr(screen, "attach", lambda: True)
    monkeypatch.setattr(screen, "run", play_a_little)
    kinds = ("--preset", "expert"), ("--classic",), ("--seed", 1), ("5x3:2,2,u5000",)
    names = [game(*kind) for kind in kinds]
    assert len(set(names)) == len(kinds)
    assert [game(*kind) for kind in kinds] == names
    assert game() == names[-1]
    assert game("--preset", "expert", "--new") not in names
