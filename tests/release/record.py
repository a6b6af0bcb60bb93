"""Pins a release: `python -m tests.release.record FOLDER`, with that release installed."""

import base64
import json
import pickle
import sys
from contextlib import suppress
from pathlib import Path

from gridwise import large, mines
from gridwise.core.clocks import Stopwatch
from gridwise.draw.sheet import save_puzzles
from gridwise.play.round import Round, Setup
from gridwise.play.store import Store
from tests.release import samples, surface


def record(folder):
    folder.mkdir()
    signatures = {name: surface.describe(name) for name in surface.public_names()}
    write_json(folder / "signatures.json", signatures)
    write_json(folder / "commands.json", surface.commands())
    pickles = {}
    for name, value in samples.values().items():
        for protocol in (0, 2, 5):
            with suppress(TypeError):  # what a release could not pickle, nobody has stored
                data = pickle.dumps(value, protocol)
                pickles[f"{name} {protocol}"] = base64.b64encode(data).decode()
    write_json(folder / "pickles.json", pickles)

    mines.write_board(samples.game(), folder / "board.json")
    save_puzzles(samples.puzzle(), folder / "puzzle.json")
    large.write_zarr(mines.LazyField(6, 7, 8, seed=9), folder / "field.zarr", tile=(6, 4))
    played = Round(Setup(3, 5, 3, False))
    played.game, played.clock = samples.game(), Stopwatch(12.5)
    store = Store(folder / "data")
    store.leave(played)
    store.remember(Setup(16, 30, 99, False))
    store.add_record(Setup(9, 9, 10), 21.25, 17, mines.game_id(mines.generate(9, 9, 10, seed=1)))
    for lock in folder.rglob("*.lock"):
        lock.unlink()


def write_json(path, entries):
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
