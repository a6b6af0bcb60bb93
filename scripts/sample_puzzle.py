"""Makes docs/images/puzzle.png, a worksheet beside its answers: python scripts/sample_puzzle.py"""

import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from gridwise import save_puzzles
from gridwise.words import make_puzzle

TARGET = Path(__file__).resolve().parents[1] / "docs/images/puzzle.png"
WORDS = [
    *("anemone", "barnacle", "clownfish", "coral", "crab", "dolphin", "hermit", "jellyfish"),
    *("kelp", "lobster", "manta ray", "narwhal", "octopus", "oyster", "plankton", "sea lion"),
    *("seahorse", "shark", "squid", "starfish", "turtle", "urchin", "walrus", "whale"),
]
PAGE = (595, 842)
DESK = "#d9dee5"


def main() -> None:
    puzzle = make_puzzle(
        WORDS, seed=1, case="upper", title="Under the sea", message="Time for a swim"
    )
    pages = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "page.png")
        for answers in (False, True):
            save_puzzles(puzzle, file, answers=answers)
            with Image.open(file) as page:
                pages.append(ImageOps.expand(page.resize(PAGE, Image.Resampling.LANCZOS), 8, DESK))
    spread = Image.new("RGB", (2 * pages[0].width, pages[0].height))
    for number, page in enumerate(pages):
        spread.paste(page, (number * page.width, 0))
    spread.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
