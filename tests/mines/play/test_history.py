import json
import os
import pickle
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import gridwise
from gridwise import GridError, mines
from gridwise.mines.play.history import adding, archive, judging
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.store import Store
from tests.mines.play.players import Table, like_a_person
from tests.mines.play.test_session import FIELD, WALL

ROOT = Path(__file__).parents[3]
# Two cells are left, and one mine.
COIN = mines.Field.from_mask([[1, 0], [0, 0], [0, 0]], start=(2, 0))


def figures():
    [level] = mines.statistics(mines.history()).levels
    return level


def test_a_game_is_kept_with_the_time_of_each_move_also_across_a_restart(store):
    store.leave(Table.on(store, WALL).open((0, 0), after=2).round)
    Table(store, store.resume()).flag((0, 1), after=3).open((0, 2), (0, 4))
    [game] = mines.history()
    assert game.recording().times == pytest.approx([0, 2, 5, 6, 7], abs=0.1)
    review = mines.review(game).to_dict()
    for name in "state", "seconds", "three_bv", "clicks", "efficiency", "three_bv_per_second":
        assert game.to_dict()[name] == review[name]
    assert mines.read_board(game.board).field == WALL
    assert pickle.loads(pickle.dumps(mines.history())) == [game]


def test_streaks_and_causes_of_losses_leave_assisted_games_out(store):
    names = []
    for result in "WWLaWWWALW":
        table = Table.on(store, COIN)
        if result in "aA":
            table.session.hint()
        names.append(table.settle().open((0, 1) if result in "WA" else (0, 0)).round.name)
    assert [game.id for game in mines.history()] == names[::-1]
    level = figures()
    assert (level.games, level.wins, level.assisted, level.win_rate) == (8, 6, 2, 0.75)
    assert (level.streak, level.best_streak, len(level.seconds)) == (1, 3, 6)
    assert (level.lost_by_luck, level.lost_by_mistake) == (2, 0)


def test_an_undo_does_not_erase_a_loss(store):
    table = Table.on(store, WALL)
    for _ in range(3):
        table.open((0, 1)).session.undo()
    table.win()
    assert [game.outcome for game in mines.history()] == ["won, assisted", "lost: mistake"]
    assert (figures().wins, figures().lost_by_mistake, figures().assisted) == (0, 1, 1)
    assert sum(each.missed for each in mines.statistics(mines.history()).patterns) == 1
    assert store.finished(table.round.name).state == "won"


def test_patterns_that_are_missed_or_slow_are_named(store):
    wall = mines.Field.from_mask([[0, 0, 1, 0, 1, 0, 0], [0] * 7, [0] * 7], start=(2, 0))
    for _ in range(3):
        Table.on(store, wall).open((0, 3), after=6).flag((0, 2)).open((0, 1))
        Table.on(store, WALL).open((0, 2), after=60).flag((0, 1), after=2).open((0, 0), (0, 3))
    found = mines.statistics(mines.history())
    assert [(each.name, each.missed) for each in found.missed] == [("one number", 3)]
    assert [(each.name, round(each.seconds)) for each in found.slow] == [("1-1", 20)]


def test_only_the_moves_before_the_first_help_tell_of_the_player(store):
    table = Table.on(store, WALL).open((0, 2))
    table.session.toggle_odds()
    table.settle().open((0, 1))
    [pattern] = mines.statistics(mines.history()).patterns
    assert (pattern.used, pattern.missed) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_a_summary_agrees_with_a_review_and_with_each_moves_own_proof(store, seed):
    store.save(played := like_a_person("expert", seed, slips=0.3))
    [game], review, used = mines.history(), mines.review(played.game), Counter()
    for index, judged in enumerate(review):
        if index and not judged.is_notable:
            proof = mines.explain_cell(review.before(index), judged.move.cell)
            simple = all(step.rule in ("marked", "forced", "one number") for step in proof.steps)
            used["one number" if simple and len(proof.steps) <= 3 else "other"] += 1
    patterns = mines.statistics([game]).patterns
    assert sum(each.used for each in patterns) == used.total()
    assert sum(each.used for each in patterns if each.name == "one number") == used["one number"]
    assert all(review[move].is_mistake for move, _ in game._misses)
    if game.state == "lost":
        assert (game.loss == "mistake") == review[-1].is_mistake


def test_no_listing_judges_or_reads_a_game_that_was_judged_as_it_ended(store, monkeypatch):
    monkeypatch.setattr(adding.keep, "__defaults__", (60,))
    for _ in range(102):
        Table.on(store, COIN).open((0, 1))
    monkeypatch.setattr(judging, "summarise", None)
    to_read = []
    assert len(games := mines.history(progress=lambda _, total: to_read.append(total))) == 102
    assert to_read == []
    (store.folder / archive.INDEX).unlink()
    assert mines.history() == games


def test_a_game_that_takes_too_long_is_judged_when_it_is_listed(store, monkeypatch):
    monkeypatch.setattr(adding.keep, "__defaults__", (0,))
    Table.on(store, WALL).open((0, 1))
    assert not (store.folder / archive.INDEX).exists()
    assert mines.history()[0].loss == "mistake"


def test_a_damaged_file_costs_only_itself(store):
    names = [Table.on(store, WALL).open((0, 1)).round.name for _ in range(4)]
    cut, odd = (store.folder / "finished" / f"{name}.json" for name in names[:2])
    cut.write_bytes(cut.read_bytes()[:50])
    odd.write_text(json.dumps(json.loads(odd.read_text()) | {"summary": {"state": 5}}))
    index = store.folder / archive.INDEX
    index.write_bytes(
        index.read_bytes().replace(b'"clicks": 2', b'"clicks": "2"', 3)[:-9] + b"\xff"
    )
    with pytest.warns(gridwise.Notice, match="A damaged file was set aside"):
        games = mines.history()
    assert [game.id for game in games] == names[:0:-1]
    assert mines.history() == games
    assert figures().lost_by_mistake == 3


@pytest.mark.slow
def test_processes_that_finish_games_at_once_lose_none(store):
    program = (
        "from tests.mines.play.test_history import *\n"
        "store = Store(Path(sys.argv[1])); print(flush=True); input()\n"
        "for _ in range(25): Table.on(store, COIN).open((0, 1)); mines.history()"
    )
    command = [sys.executable, "-c", program, store.folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        for process in one, other:
            process.stdout.readline()
        for process in one, other:
            process.stdin.write(b"\n")
            process.stdin.flush()
    assert (one.returncode, other.returncode, figures().wins) == (0, 0, 50)


def test_games_and_records_of_the_releases_count_and_get_no_times(store):
    for release in "f146cb9", "13d7948":
        shutil.copytree(ROOT / "tests/release" / release / "data", store.folder, dirs_exist_ok=True)
    [path] = store.folder.glob("finished/*.json")
    os.utime(path, (10**9, 10**9))
    before, [game] = path.read_bytes(), mines.history()
    assert (game.to_dict()["ended"], game.seconds) == ("2001-09-09T01:46:40+00:00", 14.0)
    assert (game.recording().times[1:], path.read_bytes()) == ((None,) * 3, before)
    found = mines.statistics(mines.history())
    assert [(str(level.level), level.games, level.seconds) for level in found.levels] == [
        ("3x5 with 3, classic", 1, []),
        ("Beginner, easy", 0, [30.5]),
        ("Beginner, no-guess", 0, [21.25, 21.25]),
    ]
    assert {each.seconds for each in found.patterns} == {None}
    Table(store, store.resume_named("21b6cb16c783")).open((2, 0))
    assert mines.history()[0].recording().times[1:] == (None, None, pytest.approx(13.5, abs=0.1))


def test_a_best_time_and_its_game_count_once(store):
    Table.on(store, FIELD).win()
    assert (len(store.records(Setup(9, 9, 10, False))), len(figures().seconds)) == (1, 1)
    next(store.folder.glob("finished/*.json")).unlink()
    Table(store, Round(Setup(9, 9, 10), given=FIELD)).win()
    assert (figures().games, figures().assisted, len(figures().seconds)) == (0, 1, 1)


def test_a_replay_is_added_once_with_its_times(shared):
    path = min(shared.glob("data/replays/*.rawvf"))
    game, original = mines.add_to_history(path), mines.read_recording(path)
    with pytest.warns(gridwise.Notice, match="already"):
        assert mines.add_to_history(path.read_bytes()) == game
    kept = mines.history()[0].recording()
    assert (kept.game.moves, *kept[1:]) == (original.game.moves, *original[1:])
    assert kept.times == original.times
    assert kept.times[-1] == pytest.approx(original.seconds, abs=1.5)
    assert (figures().level.kind, figures().games) == ("replay", 1)


def test_games_from_elsewhere(store, tmp_path):
    game = mines.Game(WALL)
    game.flag((0, 3))
    with pytest.raises(GridError, match="has not ended"):
        mines.add_to_history(game)
    game.reveal((0, 1))
    added = mines.add_to_history(game)
    assert (added.loss, added.seconds, added.recording().game.moves) == ("luck", None, game.moves)
    assert "1 forced guess" in mines.review(added).summary()[1]
    assert mines.statistics([game]).to_dict() == mines.statistics([added]).to_dict()

    other = Store(tmp_path / "other")
    Table(other, Round(Setup(3, 5, 2), given=WALL)).win()
    [path] = other.folder.glob("finished/*.json")
    assert mines.add_to_history(path).outcome == "won, assisted"
    with pytest.warns(gridwise.Notice, match="already"):
        mines.add_to_history(path, folder=other.folder)
    assert (len(mines.history()), len(mines.history(folder=other.folder))) == (2, 1)


@pytest.mark.parametrize("games", [None, "abc", [1]])
def test_statistics_takes_only_games(games):
    with pytest.raises(GridError):
        mines.statistics(games)


def test_the_commands(run, store):
    assert "No finished game" in run("mines", "history").err + run("mines", "stats").out
    for seed in range(22):
        Table.on(store, WALL).open((0, 2), after=1 + seed).open((0, 0), (0, 4 if seed % 2 else 3))
    games = mines.history()
    assert run("mines", "history", "--json").json == games.to_dict()
    assert run("mines", "stats", "--json").json == mines.statistics(games).to_dict()
    listed = run("mines", "history", "--boards")
    assert (listed.out.count(games[0].board), "2 earlier games" in listed.err) == (20, True)
    assert run("mines", "review", games[1].id, "--json").json == mines.review(games[1]).to_dict()
    stats = run("mines", "stats").out
    for text in "22, with 11 wins (50%)", "11 by mistake, 0 by bad luck", "▁▂", "Missed 11 times":
        assert text in stats

    Path("a.json").write_text(games[0].recording().game.to_json())
    Path("b.avf").write_text("")
    added = run("mines", "history", "--add", "b.avf", "missing.avf", "a.json")
    assert (added.status, added.out.count("replay"), added.err.count("error")) == (2, 1, 2)
    assert run("mines", "history", "a.json").status == 2


def test_a_game_whose_file_lost_its_date_in_copying_is_listed(run, store):
    shutil.copytree(ROOT / "tests/release/13d7948/data", store.folder)
    [path] = store.folder.glob("finished/*.json")
    os.utime(path, (0, 0))
    listed = run("mines", "history").out
    assert "1970-01-01" in listed or "1969-12-31" in listed
