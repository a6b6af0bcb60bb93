"""Makes docs/images/puzzle.png and book.png: python scripts/sample_puzzle.py

The book's pages need Poppler's pdftoppm.
"""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from gridwise import save_book, save_puzzles
from gridwise.words import make_puzzle

IMAGES = Path(__file__).resolve().parents[1] / "docs/images"
WORDS = [
    *("anemone", "barnacle", "clownfish", "coral", "crab", "dolphin", "hermit", "jellyfish"),
    *("kelp", "lobster", "manta ray", "narwhal", "octopus", "oyster", "plankton", "sea lion"),
    *("seahorse", "shark", "squid", "starfish", "turtle", "urchin", "walrus", "whale"),
]
PAGE = (595, 842)
DESK = "#d9dee5"


def worksheet(folder: Path) -> list[Image.Image]:
    puzzle = make_puzzle(
        WORDS, seed=1, case="upper", title="Under the sea", message="Time for a swim"
    )
    pages = []
    for answers in (False, True):
        save_puzzles(puzzle, folder / "page.png", answers=answers)
        with Image.open(folder / "page.png") as page:
            pages.append(page.resize(PAGE, Image.Resampling.LANCZOS))
    return pages


def book(folder: Path) -> list[Image.Image]:
    titles = ("Under the Sea", "Rock Pools", "The Reef", "Open Water", "Low Tide", "The Deep")
    lists = {title: WORDS[start : start + 16] for start, title in enumerate(titles)}
    save_book(lists, folder / "book.pdf", case="upper", rows=14, cols=14, seed=1)
    subprocess.run(["pdftoppm", "-r", "100", "-gray", "book.pdf", "page"], cwd=folder, check=True)
    return [Image.open(folder / f"page-{number:02}.pgm").convert("RGB") for number in (3, 10)]


def main() -> None:
    for name, draw in (("puzzle", worksheet), ("book", book)):
        with tempfile.TemporaryDirectory() as folder:
            pages = [ImageOps.expand(page, 8, DESK) for page in draw(Path(folder))]
        spread = Image.new("RGB", (2 * pages[0].width, pages[0].height))
        for number, page in enumerate(pages):
            spread.paste(page, (number * page.width, 0))
        spread.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
