"""gridwise demo"""

import numpy as np

from gridwise import bombs, mines, words
from gridwise.bombs.grid import checked_grid
from gridwise.bombs.pictures import kill_map_picture
from gridwise.cli import options, output, streams
from gridwise.core.cells import cell_name, cell_names
from gridwise.mines.pictures import field_picture, position_picture
from gridwise.picture.description import Picture
from gridwise.words.pictures import words_picture

LETTERS, WORD = ["PGRAT", "LOIDE", "UNEWL", "MOSIT"], "GRIDWISE"
BOMB_GRID = ["0E00W0E", "E0E0EE0", "0E0W00E", "00E00W0"]
NEXT = """\
Next:
  gridwise mines play    play Minesweeper, with fair boards and honest hints
  gridwise explain       watch these algorithms work, step by step"""


def command(seed: options.Seed = None) -> None:
    """See the four classic problems solved.

    \b
    Example:
      gridwise demo --seed 7
    """
    field = mines.generate(7, 10, 9, seed=seed, start=(3, 4), opening=True)
    caption = f"{field.count} mines, from seed {field.seed}."
    _section("Lay mines", "mines new", field_picture(field.cells, caption=caption))

    game = mines.Game(field)
    caption = f"A click at 3,4 opens {game.reveal((3, 4))} cells."
    opened = np.greater_equal(game.view, 0)
    picture = position_picture(game.view, marked=opened, rings=[(3, 4)], caption=caption)
    _section("Reveal a click", "mines reveal", picture)

    path = words.find_path(LETTERS, WORD) or words.WordPath()
    caption = f"{WORD} runs through {cell_names(path)}."
    _section("Trace a word", "words find", words_picture(LETTERS, [path], caption=caption))

    if bomb := bombs.best(BOMB_GRID):
        caption = f"A bomb at {cell_name(bomb.cell)} kills {bomb.kills} enemies."
        picture = kill_map_picture(checked_grid(BOMB_GRID), bomb.cell, None, caption=caption)
        _section("Place a bomb", "bombs best", picture)
    streams.write(NEXT.splitlines())


def _section(title: str, name: str, picture: Picture) -> None:
    streams.write([f"{title} (gridwise {name})"])
    output.print_picture(picture)
    streams.write([""])
