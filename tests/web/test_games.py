import json
import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

from gridwise import mines
from gridwise.mines.play import dealer
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.store import Store
from gridwise.web.access import OWNER
from gridwise.web.games import Players
from gridwise.web.shares import FOR_ALL
from tests.web.serving import Server

LEVEL = {"rows": 9, "cols": 9, "mines": 10}


class Player:
    def __init__(self, api, **wanted):
        self.api = api
        self.game = api.post("games", json={"setup": LEVEL, "new": True} | wanted).json()
        self.path = f"games/{self.game['id']}"
        self.wait()

    def move(self, action, cell=None):
        cell = None if cell is None else [*map(int, cell)]
        self.game = self.api.post(
            f"{self.path}/moves", json={"action": action, "cell": cell}
        ).json()
        return self.wait()

    def wait(self):
        while self.game["busy"]:
            self.game = self.api.get(self.path, params={"after": self.game["revision"]}).json()
        return self.game

    def view(self):
        codes = {"H": -1, "F": -2}
        return np.array([[int(codes.get(c, c)) for c in row] for row in self.game["cells"]])


def described(game, pattern):
    """The cells of its picture of which a screen reader is told this."""
    cells, looks = game["picture"]["cells"], game["picture"]["looks"]
    texts = {(row, col): looks[cells[row][col]]["description"] for row, col in np.ndindex(9, 9)}
    return [cell for cell, text in texts.items() if re.search(pattern, text)]


def field_of(seed):
    return dealer.deal(Setup(**LEVEL), None, seed)


def test_moves_match_the_library_and_the_layout_stays_hidden_until_the_end(api):
    player, game = Player(api, seed=5), mines.Game(field := field_of(5))
    game.reveal(field.start)
    for cell in np.argwhere(~field.mask):
        if game.state == "playing":
            assert np.array_equal(player.view(), game.view)
            assert player.game["board"] is None
            assert described(player.game, "^hidden$") == [*map(tuple, np.argwhere(game.view < 0))]
            assert len(player.game["picture"]["looks"]) == len(np.unique(game.view))
            assert mines.game_id(field) not in json.dumps(player.game)
            assert api.post(f"{player.path}/review").status_code == 409
        if game.view[*cell] < 0:
            game.reveal(tuple(cell))
            player.move("open", cell)
    assert (player.game["state"], player.game["board"]) == ("won", mines.game_id(field))


def test_a_win_by_logic_is_a_best_time(api):
    player = Player(api)
    player.move("open", (4, 4))
    while player.game["state"] == "playing":
        player.move("open", mines.hint(player.view(), 10).cell)
    times = api.get("records").json()["beginner"]["times"]["no-guess"]
    assert player.game["board"] in [record["board"] for record in times]


def test_hints_odds_a_loss_its_review_and_undo(api):
    player, field = Player(api, seed=5), field_of(5)
    start, stages = player.game["cells"], [player.move("hint")]
    while stages[-1]["more_hint"]:
        stages.append(player.move("hint"))
    assert not described(stages[0], "marked as safe")
    assert not field.mask[described(stages[-1], "marked as safe")[0]]
    risks, odds = mines.probabilities(player.view(), 10), player.move("odds")
    uncertain = np.argwhere((risks > 0) & (risks < 1))
    assert len(uncertain)
    for row, col in uncertain:
        assert (row, col) in described(odds, f" {round(100 * risks[row, col])}% risk")
    assert not described(odds, "^(exploded )?mine")
    lost = player.move("open", np.argwhere(field.mask)[0])
    assert (len(described(lost, "^exploded mine")), len(described(lost, "^mine"))) == (1, 9)
    review = api.post(f"{player.path}/review").json()
    assert review["first_mistake"] == 1
    opened = {(row, col) for row, col, _ in review["moves"][1]["changes"]}
    assert opened >= {(row, col) for row, col in np.ndindex(9, 9) if start[row][col] != "H"}
    assert player.move("undo")["cells"] == start


def test_a_bad_move_or_level_names_its_field(api):
    path = Player(api, seed=5).path
    for cell in None, [9, 0]:
        refused = api.post(f"{path}/moves", json={"action": "open", "cell": cell})
        assert (refused.status_code, refused.json()["error"]["field"]) == (422, "cell")
    refused = api.post("games", json={"setup": LEVEL | {"rows": 201}}).json()["error"]
    assert (refused["field"], refused["message"]) == ("rows", "This should be at most 200.")


def test_moves_made_at_once_are_all_kept(api):
    player = Player(api, seed=5)
    hidden = np.argwhere(player.view() < 0)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda cell: player.move("flag", cell), hidden))
        list(pool.map(lambda _: api.post(f"{player.path}/leave"), range(3)))
    assert "".join(api.get(player.path).json()["cells"]).count("F") == len(hidden)


def test_the_terminal_and_the_browser_take_turns_at_one_saved_game(api, server):
    player, store = Player(api, seed=77), Store(server.folder / "gridwise")
    wanted, (one, other, *_) = Round(Setup(**LEVEL), seed=77), np.argwhere(player.view() < 0)
    player.move("flag", one)
    assert store.resume(wanted) is None
    api.post(f"{player.path}/leave")
    played = store.resume(wanted)
    assert api.get(player.path).status_code == 404
    played.game.flag(tuple(other))
    store.leave(played)
    assert api.get(player.path).json()["mines_left"] == 8


def test_moves_made_while_the_mines_are_laid_are_ignored(tmp_path, monkeypatch):
    release = threading.Event()
    field = field_of(5)
    monkeypatch.setattr(dealer, "deal", lambda *_: release.wait() and field)
    game = Players(tmp_path, FOR_ALL).named(OWNER).begin(Setup(**LEVEL), new=True, seed=None)
    game.act("open", field.start)
    for action in "open", "flag":
        assert game.act(action, tuple(np.argwhere(field.mask)[0]))["dealing"]
    release.set()
    while game.state()["busy"]:
        time.sleep(0.005)
    assert game.state()["moves"] == 1
    game.close()


def test_hiding_the_tab_on_a_full_disk_loses_no_move(tmp_path, full_disk):
    games = Players(tmp_path, FOR_ALL)
    owner = games.named(OWNER)
    game = owner.begin(Setup(**LEVEL), new=True, seed=5)
    while game.state()["busy"]:
        time.sleep(0.005)
    full_disk.add("games")
    name = game.act("flag", tuple(np.argwhere(field_of(5).mask)[0]))["id"]
    owner.leave(name)
    state = owner.find(name).state()
    assert (state["moves"], state["warning"][:22]) == (2, "This game is not saved")
    owner.abandon(name)
    full_disk.clear()
    games.tidy()
    assert Store(tmp_path).resume_named(name).game.mines_left == 9


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_a_running_job_cleanly_and_keeps_the_game(tmp_path):
    with Server(tmp_path) as server:
        api = server.client()
        player = Player(api, seed=5)
        player.move("flag", np.argwhere(player.view() < 0)[0])
        grid = np.random.default_rng(0).choice([*"000EW"], (150, 150)).tolist()
        plan = {"grid": grid, "count": None, "timeout": 200}
        lines = {"Accept": "application/x-ndjson"}

        def worker_at_work(answer):
            assert "progress" in json.loads(next(answer))
            (worker,) = psutil.Process(server.process.pid).children()
            return worker

        with api.stream("POST", "bombs/plan", json=plan, headers=lines) as answer:
            worker = worker_at_work(answer.iter_lines())
        while worker.is_running():  # hanging up cancels it
            assert time.time() - worker.create_time() < 150
            time.sleep(0.05)
        with api.stream("POST", "bombs/plan", json=plan, headers=lines) as answer:
            worker = worker_at_work(events := answer.iter_lines())
            assert server.stop() == "Press Ctrl-C to stop it.\n"
            assert "stopped" in json.loads([*events][-1])["error"]["message"]
        assert server.process.returncode == 0
        assert not worker.is_running()
    assert Store(tmp_path / "gridwise").resume().game.mines_left == 9
