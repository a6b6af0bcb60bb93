"""Laying mines, revealing a click and placing a bomb. Tracing a word is in words.py."""

import tempfile
from pathlib import Path

import cv2
import ms_toollib
import numpy as np
from scipy import ndimage

import gridwise
from benchmarks import plain
from benchmarks.harness import GRIDWISE, IMPORT_NUMPY, best_times, check, command, faster, within
from gridwise import bombs, mines

SIDE = 4096
SQUARE = np.ones((3, 3), np.uint8)


def rows():
    cv2.setNumThreads(1)
    yield from laying()
    for share in (0.001, 0.01, 0.05):
        yield from revealing(share)
    yield best_bomb()
    yield from on_lists()
    yield from whole_commands()


def is_field(cells, count):
    mask = cells == 9
    around = ndimage.convolve(mask.view(np.uint8), SQUARE, mode="constant")
    return mask.sum() == count and np.array_equal(cells, np.where(mask, 9, around))


def laying():
    count = SIDE * SIDE // 5
    rng = np.random.default_rng(1)

    def with_scipy():
        mask = np.zeros(SIDE * SIDE, np.uint8)
        mask[rng.choice(mask.size, count, replace=False, shuffle=False)] = 1
        mask = mask.reshape(SIDE, SIDE)
        cells = ndimage.convolve(mask, SQUARE, mode="constant")
        return np.maximum(cells, mask * np.uint8(9), out=cells)

    def ours():
        return mines.generate(SIDE, SIDE, count).cells

    work = "`mines.generate`, 4096x4096, 20% mines"
    check(is_field(ours(), count) and is_field(with_scipy(), count), work)
    yield faster(work, "`Generator.choice` + SciPy `convolve`", *best_times(ours, with_scipy), 80)

    def expert():
        return mines.generate(16, 30, 99, start=(0, 0))

    def with_rust():
        return ms_toollib.laymine(16, 30, 99, 0, 0)

    work = "`mines.generate`, 16x30 with 99"
    theirs = np.array(with_rust())
    check(is_field(expert().cells, 99) and is_field(np.where(theirs < 0, 9, theirs), 99), work)
    yield faster(work, "`ms_toollib.laymine`", *best_times(expert, with_rust), 10)


def revealing(share):
    field = mines.generate(SIDE, SIDE, int(SIDE * SIDE * share), seed=1)
    labels, _ = ndimage.label(field.cells == 0, SQUARE)
    largest = np.bincount(labels[labels > 0]).argmax()
    row, col = divmod(int((labels == largest).argmax()), SIDE)

    def with_opencv():
        reached = np.zeros((SIDE + 2, SIDE + 2), np.uint8)
        flags = 8 | cv2.FLOODFILL_MASK_ONLY | cv2.FLOODFILL_FIXED_RANGE | 1 << 8
        cv2.floodFill(image, reached, (col, row), 0, 0, 0, flags)
        return cv2.dilate(reached[1:-1, 1:-1], SQUARE)

    def with_opencv_in_place():
        flooded = image.copy()
        cv2.floodFill(flooded, None, (col, row), 255, flags=8)
        return cv2.dilate(flooded, SQUARE) == 255

    def ours():
        game = mines.Game(field)
        game.reveal((row, col))
        return game

    image = field.cells.copy()
    work = f"`Game(field).reveal`, 4096x4096, {share:.1%} mines"
    opened = ours().view >= 0
    check((opened == with_opencv()).all() and (opened == with_opencv_in_place()).all(), work)
    alone, viewed, *theirs = best_times(
        ours, lambda: ours().view, with_opencv, with_opencv_in_place
    )
    yield faster(work, "OpenCV `floodFill` + `dilate`", alone, min(theirs), 3)
    yield faster("The same, and then reading `.view`", "The same", viewed, min(theirs), 8)


def bomb_grid(side):
    symbols = np.frombuffer(b"EW0", np.uint8)
    return np.random.default_rng(1).choice(symbols, (side, side), p=[0.3, 0.1, 0.6])


def numpy_best(grid):
    def along_rows(grid):
        starts = grid == ord("W")
        starts[:, 0] = True
        first = np.flatnonzero(starts)
        enemies = np.add.reduceat((grid == ord("E")).ravel(), first, dtype=np.int32)
        return np.repeat(enemies, np.diff(first, append=grid.size)).reshape(grid.shape)

    kills = along_rows(grid) + along_rows(np.ascontiguousarray(grid.T)).T
    kills = np.where(grid == ord("0"), kills, -1)
    index = int(kills.argmax())
    return bombs.Placement(divmod(index, grid.shape[1]), int(kills.flat[index]))


def best_bomb():
    grid = bomb_grid(SIDE)
    work = "`bombs.best`, 4096x4096 array"
    check(bombs.best(grid) == numpy_best(grid), work)
    times = best_times(lambda: bombs.best(grid), lambda: numpy_best(grid))
    return faster(work, "NumPy `add.reduceat`", *times, 120)


def on_lists():
    def compare(work, job, reach, agree=lambda ours, theirs: ours == theirs):
        check(agree(job(gridwise), job(plain)), work)
        times = best_times(lambda: job(gridwise), lambda: job(plain))
        return faster(work, "Plain Python", *times, reach)

    def laid(side, count, reach):
        def valid(*boards):
            return all(is_field(np.char.replace(b, "M", "9").astype(int), count) for b in boards)

        work = f"`generate_minesweeper`, {side}x{side} with {count}"
        return compare(work, lambda by: by.generate_minesweeper(side, side, count), reach, valid)

    def clicked(board, click, reach):
        work = f"`update_board`, {len(board)}x{len(board[0])}, copying the board first"
        return compare(work, lambda by: by.update_board([r[:] for r in board], click), reach)

    def bombed(grid, reach):
        work = f"`max_killed_enemies`, {len(grid)}x{len(grid[0])}"
        return compare(work, lambda by: by.max_killed_enemies(grid), reach)

    yield laid(50, 500, 10)
    yield laid(3, 2, 1)
    sparse = mines.generate(50, 50, 125, seed=1, start=(25, 25), opening=True)
    yield clicked(np.where(sparse.mask, "M", "E").tolist(), [25, 25], 10)
    yield clicked([list(line) for line in ("EEEEE", "EEMEE", "EEEEE", "EEEEE")], [3, 0], 1)
    yield bombed(bomb_grid(500).view("S1").astype(str).tolist(), 10)
    yield bombed([list(line) for line in ("0E00", "E0WE", "0E00")], 1)


def whole_commands():
    jobs = [
        ("mines new", "", "--rows 3 --cols 3 --mines 9", "MMM"),
        ("mines reveal", "EEE\nEEE\nEEM\n", "--click 0,0", "B1M"),
        ("words find", "ABC\nDEF\nGHI\n", "ABED --json", "true"),
        ("bombs best", "0E0\nE0E\n0W0\n", "", "kills 3"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "grid.txt")
        for name, grid, rest, expected in jobs:
            file.write_text(grid)
            ours = command([*GRIDWISE, *name.split(), *([file] if grid else []), *rest.split()])
            work = f"`gridwise {name}` on 3x3"
            check(expected in ours(), work)
            times = best_times(ours, command(IMPORT_NUMPY), seconds=3)
            yield within(work, '`python -c "import numpy"`', *times, 2, peer=True)
