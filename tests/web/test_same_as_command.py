"""Each public route answers as the command does. It may add to the answer, for the pages."""

import json
from pathlib import Path
from random import Random

import pytest

from gridwise import mines

STORED = Path(__file__).parents[1] / "release" / "13d7948"
PUZZLE, WINDING = ((STORED / name).read_text("utf-8") for name in ("puzzle.json", "winding.json"))
LETTERS = "PERS\nLATG\nSINE\nTERS\n"
ONE_WORD = 'board = [["a","B"],["C","d"]], word = "AB"\n'
MANY_WORDS = 'board = [["o","a"],["t","H"]], words = ["oa","at","ah","aH"]\n'
SWITCHES = {"ignore_case": "--match-case", "ignore_accents": "--ignore-accents"}


def flags_for(options):
    flags = []
    for name, value in options.items():
        if name == "rules":
            flags.append(f"--{value}")
        elif name in SWITCHES:
            flags.append(SWITCHES[name])
        elif name == "count":
            flags += ["--all"] if value is None else ["--bombs", value]
        else:
            text = ",".join(map(str, value)) if isinstance(value, list) else value
            flags += [f"--{name.replace('_', '-')}", text]
    return flags


def assert_same(ran, reply):
    assert (ran.status in (0, 1), reply.status_code) == (True, 200), (ran.err, reply.text)
    answer = reply.json()
    assert ran.json == {key: answer.get(key, "absent") for key in ran.json}


def random_rows(seed, symbols):
    rng = Random(seed)
    cols = rng.randint(3, 7)
    return "".join("".join(rng.choices(symbols, k=cols)) + "\n" for _ in range(rng.randint(3, 7)))


def played_game(seed):
    game = mines.Game(mines.generate(8, 8, 12, seed=seed, start=(4, 4), opening=True))
    game.reveal((4, 4))
    return game


@pytest.mark.parametrize(
    ("grid", "word", "options"),
    [
        (LETTERS, "plate", {}),
        (LETTERS, "zebra", {}),
        (LETTERS, "plate", {"ignore_case": False}),
        (LETTERS, "pan", {"rules": "diagonal"}),
        (LETTERS, "pans", {"rules": "lines"}),
        (LETTERS, "plâte", {"ignore_accents": True}),
        ("C?\nXT\n", "cat", {"wildcard": "?"}),
        ("qu,i\ns,t\n", "quit", {}),
        (ONE_WORD, "AB", {}),
        (ONE_WORD, "ac", {}),
        *((saved, json.loads(saved)["words"][0], {}) for saved in (PUZZLE, WINDING)),
    ],
    ids=lambda value: str(value)[:12],
)
def test_words_find(run, api, grid, word, options):
    ran = run("words", "find", "-", word, "--json", *flags_for(options), stdin=grid)
    assert_same(ran, api.post("/words/find", json={"grid": grid, "word": word, **options}))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (LETTERS, {}),
        (LETTERS, {"rules": "boggle"}),
        (LETTERS, {"rules": "lines", "min_length": 4}),
        (LETTERS, {"words": ["plate", "pan", "Sine", "a"], "min_length": 2}),
        (LETTERS, {"words": ["plate", "SINE"], "ignore_case": False}),
        (LETTERS, {"words": ["pans", "sine", "zebra"], "rules": "lines"}),
        (LETTERS, {"words": ["pän", "tin"], "rules": "diagonal", "ignore_accents": True}),
        ("perslatgsineters\n", {"rules": "boggle"}),
        ("C?\nXT\n", {"words": ["cat", "cut"], "wildcard": "?"}),
        (MANY_WORDS, {}),
        (PUZZLE, {}),
        (WINDING, {}),
    ],
    ids=lambda value: str(value)[:12],
)
def test_words_solve(run, api, grid, options):
    ran = run("words", "solve", "-", "--json", *flags_for(options), stdin=grid)
    assert_same(ran, api.post("/words/solve", json={"grid": grid, **options}))


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{}, {"rows": 3, "cols": 5}, {"min_score": 300}, {"containing": ["cat", "dog"]}],
    ids=str,
)
def test_words_board(run, api, options):
    options = {"seed": 5, **options}
    ran = run("words", "board", "--json", *flags_for(options))
    assert_same(ran, api.post("/words/board", json=options))


@pytest.mark.parametrize(
    ("route", "options"),
    [
        ("best", {}),
        ("best", {"radius": 1}),
        ("plan", {"count": 2}),
        ("plan", {"count": 1, "radius": 2}),
        ("plan", {"count": None}),
    ],
    ids=str,
)
def test_bombs(run, api, route, options):
    grids = [
        "EW\nWE\n",
        'grid = [["0","E"],["E","W"]]',
        *(random_rows(n, "00EW") for n in range(3)),
    ]
    for grid in grids:
        ran = run("bombs", route, "-", "--json", *flags_for(options), stdin=grid)
        assert_same(ran, api.post(f"/bombs/{route}", json={"grid": grid, **options}))


@pytest.mark.parametrize("options", [{}, {"mines": 12}, {"mines": 12, "cell": [0, 0]}], ids=str)
def test_mines_analyze(run, api, options):
    for seed in range(3):
        position = played_game(seed).view_text()
        ran = run("mines", "analyze", "-", "--json", *flags_for(options), stdin=position)
        assert_same(ran, api.post("/mines/analyze", json={"position": position.split(), **options}))


@pytest.mark.parametrize("name", ["board.json", "position.json", "game.json", "view.txt"])
def test_mines_read(run, api, tmp_path, name):
    game = played_game(1)
    (tmp_path / "game.json").write_text(game.to_json())
    (tmp_path / "view.txt").write_text(game.view_text())
    file = tmp_path / name if (tmp_path / name).exists() else STORED / name
    assert run("mines", "convert", file, "-o", "read.json").status == 0
    board = mines.read_board(tmp_path / "read.json")
    answer = api.post("/mines/read", params={"name": name}, content=file.read_bytes()).json()
    assert (answer["position"], answer["mines"]) == (board.view_text().split(), board.count)


def test_mines_review(run, api):
    game = played_game(2)
    game.reveal(next(zip(*game.field.mask.nonzero(), strict=True)))
    printed = run("mines", "review", "-", "--json", stdin=game.to_json()).json
    answer = api.post("/mines/review", content=game.to_json()).json()
    assert len(printed["moves"]) == 2
    for ours, theirs in zip(printed.pop("moves"), answer["moves"], strict=True):
        assert ours.items() <= theirs.items()
    assert printed.items() <= answer.items()


def test_the_version(run, api):
    assert run("--version").out.split()[1] == api.get("/health").json()["version"]


@pytest.mark.parametrize(
    ("route", "grid", "options"),
    [
        ("bombs/best", "0X\nE0\n", {}),
        ("bombs/plan", "0E0\nE0\n0E0\n", {"count": 1}),
        ("words/solve", "\n", {}),
    ],
)
def test_bad_input_gets_the_same_reason(run, api, route, grid, options):
    ran = run(*route.split("/"), "-", *flags_for(options), stdin=grid)
    reply = api.post(f"/{route}", json={"grid": grid, **options})
    assert (ran.status, reply.status_code) == (2, 422)
    reason = reply.json()["error"]["message"].partition(";")[0].rstrip(".")
    assert reason.lower() in ran.err.lower()


def test_no_public_route_is_left_out(server, api):
    paths = api.get(f"{server.url}/openapi.json").json()["paths"]
    public = {path for path in paths for it in paths[path].values() if "public" in it["tags"]}
    assert {path.removeprefix("/api/") for path in public if "worksheets" not in path} == {
        "health",
        *("mines/analyze", "mines/read", "mines/review"),
        *("words/find", "words/solve", "words/board"),
        *("bombs/best", "bombs/plan"),
    }
