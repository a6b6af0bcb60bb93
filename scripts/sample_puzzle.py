"""Makes docs/images/puzzle.png and book.png: python scripts/sample_puzzle.py"""

import io
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

from gridwise import collect_notices, save_book, save_puzzles
from gridwise.words import make_puzzle

IMAGES = Path(__file__).resolve().parents[1] / "docs/images"
WORDS = [
    *("anemone", "barnacle", "clownfish", "coral", "crab", "dolphin", "hermit", "jellyfish"),
    *("kelp", "lobster", "manta ray", "narwhal", "octopus", "oyster", "plankton", "sea lion"),
    *("seahorse", "shark", "squid", "starfish", "turtle", "urchin", "walrus", "whale"),
]
DESK = "#d9dee5"


def rendered(pdf: io.BytesIO, index: int, height: int) -> Image.Image:
    page = pypdfium2.PdfDocument(pdf.getvalue())[index]
    return page.render(scale=(height - 0.5) / page.get_height()).to_pil()


def worksheet() -> list[Image.Image]:
    puzzle = make_puzzle(
        WORDS, seed=1, case="upper", title="Under the sea", message="Time for a swim"
    )
    save_puzzles(puzzle, pdf := io.BytesIO())
    return [rendered(pdf, index, 842) for index in (0, 1)]


def book() -> list[Image.Image]:
    titles = ("Under the Sea", "Rock Pools", "The Reef", "Open Water", "Low Tide", "The Deep")
    lists = {title: WORDS[start : start + 16] for start, title in enumerate(titles)}
    pages, cover = io.BytesIO(), io.BytesIO()
    texts = {
        "title": "Ocean Words",
        "subtitle": "Word searches from the deep",
        "author": "Your Name",
    }
    with collect_notices():  # It is too thin to print, and its lists are alike.
        save_book(lists, pages, cover=cover, rows=14, cols=14, seed=1, **texts)
    whole = rendered(cover, 0, 720)
    front = whole.crop((whole.width // 2, 0, whole.width, whole.height))
    return [front, rendered(pages, 2, 720), rendered(pages, 8, 720)]


def main() -> None:
    for name, draw in (("puzzle", worksheet), ("book", book)):
        pages = [ImageOps.expand(page, 8, DESK) for page in draw()]
        spread = Image.new("RGB", (sum(page.width for page in pages), pages[0].height))
        for number, page in enumerate(pages):
            spread.paste(page, (sum(before.width for before in pages[:number]), 0))
        spread.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
