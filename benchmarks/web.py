"""The web app: its start, a class of players beside a book, and how soon a move is drawn."""

import http.client
import json
import random
import shutil
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.harness import Row, check, duration
from gridwise import words
from tests.web.pages import Tab
from tests.web.serving import Server

PLAYERS, MOVES = 30, 40
PAUSE = 0.25
"""Mean seconds between a player's moves: quicker than most people."""
EXPERT = {"rows": 16, "cols": 30, "mines": 99}

# From the pointer's event to the end of the frame that shows the move.
TIME_MOVES = """() => {
    window.times = [];
    let pressed = 0;
    for (const type of ["pointerdown", "pointerup"]) {
        addEventListener(type, (event) => {
            if ((type === "pointerdown") === (event.button === 2)) pressed = event.timeStamp;
        }, true);
    }
    const drawn = () => setTimeout(() => times.push((performance.now() - pressed) / 1000));
    new MutationObserver(() => requestAnimationFrame(drawn))
        .observe(document.getElementById("board"), {attributeFilter: ["data-moves"]});
}"""
TIME_FRAMES = """async () => {
    const [view, times] = [document.querySelector(".board-view"), []];
    let before = await new Promise(requestAnimationFrame);
    for (let step = 0; step < 120; step++) {
        view.scrollBy(23, 17);
        const now = await new Promise(requestAnimationFrame);
        times.push((now - before) / 1000);
        before = now;
    }
    return times;
}"""


def percentile(times):
    return statistics.quantiles(times, n=20)[-1]


def timed_row(work, times, most):
    slow = percentile(times)
    result = f"95% within {duration(slow)}; median {duration(statistics.median(times))}"
    return Row(work, "", result, f"{most * 1000:g} ms", slow <= most)


def safe_cells(size, seed):
    """The cells without a mine in the game that the server deals from this seed."""
    from gridwise.mines.play.dealer import deal
    from gridwise.mines.play.round import Setup

    field = deal(Setup(**size, no_guess=False), None, seed)
    return {
        (r, c) for r in range(size["rows"]) for c in range(size["cols"]) if not field.mask[r, c]
    }


def hidden_cells(game):
    rows = enumerate(game["cells"])
    return [(row, col) for row, line in rows for col, cell in enumerate(line) if cell == "H"]


def connect(server, player=""):
    """A client that costs little, since thirty of them share the server's processors."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=300)
    headers = server.headers | {"Content-Type": "application/json"}
    if player:
        headers["Cookie"] = f"gridwise-player={player}"

    def call(path, body=None):
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        connection.request(method, f"/api/{path}", data, headers)
        answer = json.load(connection.getresponse())
        check("error" not in answer, f"{path}: {answer.get('error')}")
        return answer

    return call


def begin(server, seed):
    call = connect(server, f"pupil-{seed}")
    game = call("games", {"setup": EXPERT | {"no_guess": False}, "seed": seed, "new": True})
    while game["busy"]:
        game = call(f"games/{game['id']}?after={game['revision']}")
    return call, game, safe_cells(EXPERT, seed), random.Random(seed)


def play(call, game, safe, chance):
    """Opens safe cells and flags mines. Returns the times, once all the moves prove to be saved."""
    path, times = f"games/{game['id']}", []
    for _ in range(MOVES):
        time.sleep(chance.uniform(0, 2 * PAUSE))
        cell = chance.choice(hidden_cells(game))
        start = time.perf_counter()
        game = call(f"{path}/moves", {"action": "open" if cell in safe else "flag", "cell": cell})
        times.append(time.perf_counter() - start)
    call(f"{path}/leave", {})
    saved = call(path)
    check((saved["moves"], saved["cells"]) == (MOVES + 1, game["cells"]), "no move is lost")
    return times


def classroom(server):
    chance = random.Random(1)
    english = [word for word in words.english_words() if 5 <= len(word) <= 9]
    lists = ("\n".join([f"# List {n}", *chance.sample(english, 20)]) for n in range(300))
    book = {"words": "\n\n".join(lists), "seed": 1, "trim": "8.5x11"}
    players, publisher = [begin(server, seed) for seed in range(PLAYERS)], connect(server)
    with ThreadPoolExecutor(PLAYERS) as pool:
        games = [pool.submit(play, *player) for player in players]
        while not all(game.done() for game in games):
            publisher("worksheets/book", book)
    return [seconds for game in games for seconds in game.result()]


def drawn_moves(tab, call, size):
    """The times of 40 moves near the board's corner."""
    wanted = {"setup": size | {"no_guess": False}, "seed": 1, "new": True}
    game = call("games", wanted)
    page, safe = tab.open_game(game["id"]), safe_cells(size, 1)
    page.locator(".board-view").evaluate("view => view.scrollTo(0, 0)")
    game = call(f"games/{game['id']}")
    page.wait_for_timeout(1000)
    page.evaluate(TIME_MOVES)
    for number in range(1, 41):
        cell = next((row, col) for row, col in hidden_cells(game) if col < 30)
        with page.expect_response("**/moves") as answer:
            page.mouse.click(*tab.point(*cell), button="left" if cell in safe else "right")
        page.wait_for_function(f"() => times.length >= {number}")
        game = answer.value.json()
    check(game["moves"] == 41, "moves in the browser")
    return page.evaluate("times")


def browser_rows(server):
    from playwright.sync_api import sync_playwright

    from tests.conftest import OFFLINE

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        with Tab(browser, server.link, "wide") as tab:
            times = drawn_moves(tab, connect(server), EXPERT)
            yield timed_row("A move on expert, from click to frame", times, 0.05)
        with Tab(browser, server.link, "wide") as tab:
            times = drawn_moves(tab, connect(server), {"rows": 200, "cols": 200, "mines": 8000})
            yield timed_row("A move on 200x200", times, 0.05)
            yield timed_row(
                "A frame while scrolling 200x200", tab.page.evaluate(TIME_FRAMES), 0.034
            )


def rows():
    with tempfile.TemporaryDirectory() as folder:
        starts = []
        for _ in range(3):
            start = time.perf_counter()
            with Server(folder) as server:
                check(httpx.get(f"{server.url}/play", trust_env=False).is_success, "the first page")
                starts.append(time.perf_counter() - start)
        best = min(starts)
        yield Row("`gridwise web`, until it serves a page", "", duration(best), "2 s", best <= 2)
        # This spelling of 127.0.0.1 makes a classroom that no other computer can reach.
        with Server(folder, "--host", "127.1", "--port", "0") as server:
            work = f"{PLAYERS} players beside a book of 300 puzzles, with no move lost"
            yield timed_row(work, classroom(server), 0.1)
        if shutil.which("chromium"):
            with Server(folder) as server:
                yield from list(browser_rows(server))
