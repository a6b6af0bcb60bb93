"""The library, the command and the API make the same worksheets and books."""

import base64
import io
import os
import re
from dataclasses import fields
from pathlib import Path
from typing import get_args, get_origin

import numpy as np
import pytest
from PIL import Image

from gridwise import save_book, save_puzzles, words
from gridwise.web.routes import worksheets
from gridwise.web.tasks.pdf_pages import page_png
from gridwise.words.puzzle.options import BookOptions, PuzzleOptions, SheetOptions

PETS = ["cat", "dog", "rabbit", "élan"]
THEMES = "# Pets\ncat\ndog\n\n# Fish\ncod\neel\nsole\n"
MASK = b".#####.\n" * 2 + b"#######\n" * 5


def encoded(data):
    return base64.b64encode(data).decode()


def made(api, route, **body):
    answer = api.post(f"worksheets/{route}", json=body)
    assert answer.status_code == 200, answer.text
    return base64.b64decode(answer.json()["data"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "flags", "making", "page"),
    [
        ("pdf", "--copies 2 --paper letter", {"copies": 2}, {"paper": "letter"}),
        ("json", "--copies 3 --pick 2", {"copies": 3, "pick": 2}, {}),
        ("json", "--winding --filler none", {"winding": True, "filler": "none"}, {}),
        ("csv", "--lowercase --no-accents", {"case": "lower", "accents": False}, {}),
        ("txt", "--title Pets --list none", {"title": "Pets"}, {"listing": "none"}),
        ("html", "--directions up --grid-lines", {"directions": ["up"]}, {"grid_lines": True}),
        ("svg", "--shape star --answers", {"shape": "star"}, {"answers": True}),
    ],
)
def test_a_sheet_is_the_same(api, run, kind, flags, making, page):
    Path("pets.txt").write_text("\n".join(PETS), "utf-8")
    ran = run("words", "puzzle", "pets.txt", "--seed", 3, "-o", f"out.{kind}", *flags.split())
    assert ran.status == 0
    puzzles = words.make_puzzles(PETS, seed=3, **{"copies": 1, "case": "upper"} | making)
    save_puzzles(puzzles, stream := io.BytesIO(), format=kind, **page)
    served = made(api, "file", words=PETS, kind=kind, seed=3, **making, **page)
    assert served == Path(f"out.{kind}").read_bytes() == stream.getvalue()


@pytest.mark.slow
def test_a_book_is_the_same(api, run):
    Path("themes.txt").write_text(THEMES)
    Path("mask.txt").write_bytes(MASK)
    flags = "--seed 3 --trim A5 --title Animals --contents --solutions 2 --mask mask.txt"
    assert run("words", "book", "themes.txt", "-o", "out.pdf", *flags.split()).status == 0
    options = {"seed": 3, "trim": "A5", "title": "Animals", "contents": True, "solutions": 2}
    save_book("themes.txt", stream := io.BytesIO(), mask="mask.txt", **options)
    served = made(api, "book", words=THEMES, mask=encoded(MASK), **options)
    assert served == Path("out.pdf").read_bytes() == stream.getvalue()


def test_a_cover_is_the_same(api):
    options = {"seed": 3, "title": "Animals", "cover_scheme": "berry", "back_text": "One\nTwo"}
    lists = {"Pets": ["cat", "dog"], "Fish": ["cod", "eel", "sole"]}
    book = save_book(lists, io.BytesIO(), cover=(cover := io.BytesIO()), **options)
    served = api.post("worksheets/book", json={"words": THEMES, "cover": True, **options}).json()
    assert base64.b64decode(served["cover"]["data"]) == cover.getvalue()
    assert (served["spine"], *served["cover_size"]) == (book.spine, *book.cover_size)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "route"), [("puzzle", "file"), ("book", "book")])
def test_saved_puzzles_print_the_same_and_refuse_a_new_grid(api, run, command, route):
    save_puzzles(words.make_puzzle(PETS, seed=1, instructions="Go"), "saved.json")
    body = {"words": "", "saved": encoded(Path("saved.json").read_bytes()), "title": "New"}
    arguments = "words", command, "saved.json", "--title", "New", "-o", "out.pdf"
    assert run(*arguments).status == 0
    files = made(api, route, **body), Path("out.pdf").read_bytes()
    assert len({re.sub(rb"/(CreationDate|ID) .*", b"", data) for data in files}) == 1
    assert "--rows cannot apply" in run(*arguments, "--rows", 9).err
    refused = api.post(f"worksheets/{route}", json=body | {"rows": 9})
    assert refused.json()["error"]["field"] == "rows"


def test_every_option_that_can_be_a_path_is_a_file_s_bytes_here():
    for group in (PuzzleOptions, SheetOptions, BookOptions):
        for field in fields(group):
            if os.PathLike in map(get_origin, get_args(field.type)):
                assert worksheets._NARROWER[field.name] == worksheets.File | None


def test_winding_words_can_fill_the_grid(tab):
    page = tab.open("worksheets")
    page.fill("[name=words]", "\n".join(PETS))
    page.get_by_text("The grid", exact=True).click()
    assert page.locator("#no-filler").get_attribute("disabled") is not None
    page.check("[name=winding]")
    page.select_option("[name=filler]", "none")
    tab.shows("#about", "4 words in a grid of 4 × 4")
    page.uncheck("[name=winding]")
    assert page.input_value("[name=filler]") == "words"
    tab.shows("#about", "4 words in a grid of [6-9]")


def downloaded(page, label):
    with page.expect_download() as file:
        page.get_by_role("button", name=label).click()
    return Path(file.value.path()).read_bytes()


def assert_shows(page, alt, pdf, number):
    source = page.locator(f"#page[alt^='{alt}']:not(.stale)").get_attribute("src")
    assert base64.b64decode(source.partition(",")[2]) == page_png(pdf, number)


def test_the_preview_is_the_file_that_is_downloaded(wide):
    page = wide.open("worksheets")
    page.get_by_text("The grid", exact=True).click()
    page.fill("[name=seed]", "")
    page.fill("[name=pick]", "5")
    wide.shows("#about", "5 words.*The puzzle number is")
    sheet = downloaded(page, "Download PDF")
    assert_shows(page, "Page 1 of 2", sheet, 1)
    page.get_by_label("Next page").click()
    assert_shows(page, "Page 2 of 2", sheet, 2)
    page.get_by_text("Class set and other files").click()
    puzzle = words.Puzzle.from_json(downloaded(page, "JSON"))
    wide.shows("#about", f"number is {puzzle.seed}")

    page.fill("[name=words]", THEMES)
    assert page.locator("#page.stale").count() == 1
    page.get_by_label("Book", exact=True).check()
    page.fill("[name=page]", "2")
    wide.shows("#about", "3 words.*2 puzzles on 6 pages.*12.264 × 9.250")
    book = downloaded(page, "Download book")
    assert_shows(page, "Page 4 of 6", book, 4)

    page.get_by_text("Author and cover").click()
    small = io.BytesIO()
    Image.fromarray(np.zeros((90, 60), np.uint8)).save(small, "PNG")
    file = {"name": "small.png", "mimeType": "image/png", "buffer": small.getvalue()}
    page.set_input_files("[name=cover_image]", file)
    wide.shows("#cover-options .error", "“Your own picture” has 60x90 pixels")
    assert page.locator("#page").is_hidden()
    page.get_by_text("Remove small.png").click()
    assert_shows(page, "The cover", downloaded(page, "Download cover"), 1)
    assert page.locator(".error:visible").count() == 0
    wide.check_access()
