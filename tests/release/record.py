"""Stores a file of each of our formats: `python -m tests.release.record FOLDER`, at a release."""

import base64
import json
import pickle
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from gridwise import large, mines, save_book, save_puzzles, words
from gridwise.check import Practice
from gridwise.core.stopwatch import Stopwatch
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.store import Store
from gridwise.problems import find_problem
from tests.conftest import OFFLINE
from tests.release import samples
from tests.web.pages import Tab
from tests.web.serving import Server

CLUES = {"cat": "It purrs", "sea lion": "It barks, at sea", "émeu": "It runs"}
LOCAL_STORAGE = "() => ({...localStorage})"


def record(folder):
    folder.mkdir()
    record_pickles(folder)
    record_files(folder)
    record_data_folder(folder / "data")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        record_progress(folder, browser)
        record_drafts(folder, browser)


def record_pickles(folder):
    pickles = {
        f"{name} {protocol}": base64.b64encode(pickle.dumps(value, protocol)).decode()
        for name, value in samples.picklable().items()
        for protocol in (2, 5)
    }
    write_json(folder / "pickles.json", pickles)


def record_files(folder):
    mines.write_board(samples.game(), folder / "board.json")
    no_guess = mines.generate(9, 9, 10, seed=1, start=(4, 4), no_guess=True)
    mines.write_board(no_guess, folder / "no-guess-board.json")
    mines.write_board(mines.read_board(b"3x2x1\n01H\n01F\n"), folder / "position.json")
    large.write_zarr(mines.LazyField(6, 7, 8, seed=9), folder / "field.zarr", tile=(6, 4))

    save_puzzles(samples.puzzle(), folder / "puzzle.json")
    with_clues = words.make_puzzle(CLUES, seed=1, title="Zoo", shape="circle", language="fr")
    save_puzzles(with_clues, folder / "clues.json")
    save_puzzles(words.make_puzzle(list(CLUES), seed=1, winding=True), folder / "winding.json")
    class_set = [words.make_puzzle(list(CLUES), seed=seed) for seed in (1, 2)]
    save_puzzles(class_set, folder / "class-set.json")

    with tempfile.TemporaryDirectory() as scratch:
        lists = {"Farm": ["cow", "sheep", "goat"], "Pets": CLUES}
        book = save_book(lists, Path(scratch, "book.pdf"), trim="A5", title="Animals", seed=1)
    (folder / "book.json").write_text(json.dumps(book.to_dict()) + "\n")


def record_data_folder(folder):
    store = Store(folder)
    played = Round(Setup(3, 5, 3, False))
    played.game, played.clock = samples.game(), Stopwatch(12.5)
    store.leave(played)

    graded = Round(Setup(9, 9, 10, True, "easy"), seed=4)
    graded.begin(mines.generate(9, 9, 10, seed=4, start=(4, 4), difficulty="easy"))
    graded.clock, graded.idle_clicks = Stopwatch(3.25), 2
    store.leave(graded)

    lost = Round(Setup(3, 5, 3, False))
    lost.game, lost.clock = samples.lost_game(), Stopwatch(14.0)
    store.save(lost)

    store.remember(Setup(16, 30, 99, True, "hard"))
    board = mines.game_id(mines.generate(9, 9, 10, seed=1))
    store.add_record(Setup(9, 9, 10), 21.25, 17, board)
    store.add_record(Setup(9, 9, 10, True, "easy"), 30.5, 17, board)
    practice, code = Practice(folder), find_problem("islands").text.approaches[0].code
    practice.save("islands", "python", code, revision="")
    practice.check("islands")
    for lock in folder.rglob("*.lock"):
        lock.unlink()


def record_progress(folder, browser):
    """What the playable page of clues.json keeps once its first word is found."""
    puzzle = words.Puzzle.from_json((folder / "clues.json").read_bytes())
    with tempfile.TemporaryDirectory() as scratch:
        save_puzzles(puzzle, file := Path(scratch, "puzzle.html"))
        page = browser.new_page()
        page.goto(file.as_uri())
        cells = puzzle.answers[0].cells
        for row, col in (cells[0], cells[-1]):
            box = page.locator("tr").nth(row).locator("td").nth(col).bounding_box()
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_selector("li.found")
        write_json(folder / "progress.json", page.evaluate(LOCAL_STORAGE))


def record_drafts(folder, browser):
    typed = {
        "analyse": {"rows": "3", "cols": "4", "mines": "2"},
        "words": {"grid": "oaan\netae\nihkr", "word": "oath"},
        "worksheets": {"title": "My pets", "words": "cat: It purrs\ndog: It barks"},
        "bombs": {"rows": "3", "cols": "5"},
        "learn/word?view=watch": {"grid": "ab\ncd", "word": "abd"},
    }
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data)) as server,
        Tab(browser, server.url, "wide") as tab,
    ):
        tab.page.goto(server.link)
        for screen, fields in typed.items():
            page = tab.open(screen)
            page.wait_for_load_state("networkidle")
            for name, value in fields.items():
                page.locator(f"main [name={name}]:visible").fill(value)
                page.keyboard.press("Tab")
            if screen == "worksheets":
                shape = {"name": "shape.txt", "mimeType": "text/plain", "buffer": b"####\n" * 4}
                page.set_input_files("[name=mask]", shape)
            page.wait_for_timeout(2000)
        write_json(folder / "drafts.json", tab.page.evaluate(LOCAL_STORAGE))


def write_json(path, entries):
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in sorted(entries.items()))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
