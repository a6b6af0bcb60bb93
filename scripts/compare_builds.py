"""Builds the kernels in several ways, and compares each build's CPU time with the first's.

Needs a C compiler, and setuptools, cython and ziglang installed. The builds take a few minutes,
and are kept in build/compare.
"""

import json
import os
import random
import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "build/compare"
HEADER = FOLDER / "stable_abi.h"
ROUNDS = 25  # on a noisy machine, a few rounds can all be slow for one build

# Stand-ins for the macros that the stable ABI lacks. The last two cheat in its favour, so its true
# cost is higher than the one measured.
STABLE_ABI = """
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#undef PySequence_Fast_ITEMS
#define PyByteArray_AS_STRING PyByteArray_AsString
#define PyList_GET_SIZE PyList_Size
#define PyList_SET_ITEM PyList_SetItem
#define PyUnicode_GET_LENGTH PyUnicode_GetLength
#define PyUnicode_1BYTE_DATA(text) ((unsigned char*)PyUnicode_AsUTF8AndSize(text, NULL))
#define PyUnicode_IS_COMPACT_ASCII(text) 1
#define PySequence_Fast_ITEMS(list) (*(PyObject***)((PyVarObject*)(list) + 1))
"""
BUILDS = {
    "System compiler": {},
    "Zig": {"GRIDWISE_COMPILER": "zig"},
    "Stable ABI": {"CPPFLAGS": f"-include {shlex.quote(str(HEADER))}"},
}


def jobs():
    import numpy as np

    import gridwise
    from gridwise import bombs, mines, words
    from tests.words import hard_cases

    rng = np.random.default_rng(1)
    field = mines.generate(2048, 2048, 40_000, seed=1, start=(9, 9), opening=True)
    small_field = mines.generate(512, 512, 40_000, seed=1)
    lazy = mines.LazyField(10**6, 10**6, 2 * 10**11, seed=1)
    arena = rng.choice(np.frombuffer(b"EW0", np.uint8), (2048, 2048), p=[0.3, 0.1, 0.6])
    letters = rng.integers(97, 123, (500, 500), dtype=np.uint8)
    english = list(words.english_words())
    lexicon = words.Lexicon(english)
    rolls = ["".join(map(chr, row[:16])) for row in letters]
    theme = random.Random(1).sample([word for word in english if 4 < len(word) < 9], 30)
    hard = [hard_cases.make(family, seed) for family in hard_cases.FAMILIES for seed in range(3)]
    small_arena = arena[:500, :500].view("S1").astype(str).tolist()
    board = np.where(field.mask[:50, :50], "M", "E").tolist()
    return {
        "Lay mines": lambda: mines.generate(2048, 2048, 800_000, seed=1).cells,
        "Reveal": lambda: mines.Game(field).reveal((9, 9)),
        "3BV": lambda: mines.three_bv(small_field),
        "A window of a lazy field": lambda: lazy.window(0, 0, 512, 512),
        "No-guess boards": lambda: [
            mines.generate(16, 30, 130, seed=seed, no_guess=True) for seed in range(10)
        ],
        "The bot": lambda: mines.simulate(16, 30, 99, games=10, seed=1, workers=1),
        "The best bomb": lambda: bombs.best(arena),
        "Greedy bombs": lambda: bombs.plan(arena[:300, :300], 100, timeout=0),
        "Hard paths": lambda: [words.find_path(g, word, diagonal=d) for g, word, d, _ in hard],
        "Build a lexicon": lambda: words.Lexicon(english),
        "Every word of a grid": lambda: words.find_all(letters[:40, :40], lexicon, diagonal=True),
        "Boggle scores": lambda: words.boggle_scores(rolls, lexicon),
        "Straight lines": lambda: words.find_lines(letters, theme),
        "A word puzzle": lambda: words.make_puzzle(theme, 15, 15, seed=1),
        "`generate_minesweeper`": lambda: gridwise.generate_minesweeper(50, 50, 500, seed=1),
        "`update_board`": lambda: gridwise.update_board([row[:] for row in board], [9, 9]),
        "`exist`": lambda: gridwise.exist(board, "EMMEMM"),
        "`max_killed_enemies`": lambda: gridwise.max_killed_enemies(small_arena),
    }


def measure():
    """The least CPU time of a call of each job, with whichever gridwise is first on the path."""

    def timed(job, calls):
        start = time.process_time()
        for _ in range(calls):
            job()
        return (time.process_time() - start) / calls

    times = {}
    for name, job in jobs().items():
        job()
        calls = max(1, int(0.005 / max(timed(job, 1), 1e-6)))
        times[name] = min(timed(job, calls) for _ in range(5))
    return times


def build(name, variables):
    """One build, as a folder to put on the path. All builds share the C that Cython wrote."""
    folder = FOLDER / name
    command = ["build", "--build-lib", folder / "lib", "--build-temp", folder / "temp"]
    subprocess.run(
        [sys.executable, "setup.py", "-q", *command],
        cwd=ROOT,
        env=os.environ | variables,
        stdout=sys.stderr,
        check=True,
    )
    return folder / "lib"


def measure_in(folder):
    variables = {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, __file__, "--measure"]
    return json.loads(subprocess.check_output(command, env=os.environ | variables))


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    HEADER.write_text(STABLE_ABI, encoding="ascii")
    folders = [build(name, variables) for name, variables in BUILDS.items()]
    # The builds take turns, so that noise hits all alike.
    rounds = [[measure_in(folder) for folder in folders] for _ in range(ROUNDS)]
    first, *others = (
        {job: min(times[job] for times in runs) for job in runs[0]}
        for runs in zip(*rounds, strict=True)
    )
    print(f"| Work | {' | '.join(BUILDS)} |\n|{' --- |' * (len(BUILDS) + 1)}")
    for job, seconds in first.items():
        ratios = " | ".join(f"{times[job] / seconds:.2f}x" for times in others)
        print(f"| {job} | {seconds * 1000:.3g} ms | {ratios} |")
    means = (geometric_mean(times[job] / first[job] for job in first) for times in others)
    print(f"| Geometric mean | | {' | '.join(f'{mean:.2f}x' for mean in means)} |")


if __name__ == "__main__":
    print(json.dumps(measure())) if sys.argv[1:] == ["--measure"] else main()
