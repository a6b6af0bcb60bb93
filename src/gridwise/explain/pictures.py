"""Describes a frame of a lesson: as a Picture, and as lines that tell what the method holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain

import numpy as np

from gridwise.core.arrays import ArrayOf
from gridwise.core.cells import Cell, cell_names
from gridwise.explain.frames import Frame
from gridwise.explain.method import Method
from gridwise.explain.step import PENDING_KINDS, Step, Structure
from gridwise.explain.values import cell_text
from gridwise.picture.colours import (
    BLUE,
    INK,
    PALE_BLUE,
    PAPER,
    RED,
    RING,
    Colour,
    mixed,
    path_colour,
)
from gridwise.picture.description import Look, Picture
from gridwise.problems.grids import shape_of

TABLE_INK = BLUE
_PENDING = Colour("#ffcf66", "#94650a")
_IN_SET = Colour("#d592ea", "#8440b0")
_READ = Colour("#6fdcd8", "#0f7a7d")
_SET_SHARE = 0.45
"""A set is often of all the visited cells, so it leaves more of their own colour."""
_LISTED_STRUCTURES = 4
_SORTED_CELLS = 100


class Canvas:
    """A method's board, with the writes so far."""

    def __init__(self, method: Method) -> None:
        self._method = method
        rows, cols = method.shape
        start = method.problem.picture(method.problem.grid(method.case) or [[""] * cols] * rows)
        self._kinds = start.kinds.astype(np.int32)
        self._kind_of = {look: kind for kind, look in enumerate(start.looks)}
        self._looks = list(start.looks)
        self._keys = [*start.keys, *_keys(method)]

    def write(self, frame: Frame) -> list[tuple[Cell, int]]:
        """Returns what it overwrote."""
        writes = frame.step.writes.items()
        before = [(cell, self._kinds.item(cell)) for cell, _ in writes]
        for cell, value in writes:
            self._kinds[cell] = self._kind(value)
        return before

    def picture(self, frame: Frame, undone: Iterable[tuple[Cell, int]] = ()) -> Picture:
        """`undone` is what later frames overwrote, the latest first."""
        kinds, step, ending = self._kinds.copy(), frame.step, frame.ending
        for cell, kind in undone:
            kinds[cell] = kind
        # The answer may be a board that the solution makes only in its last line.
        if frame.board and shape_of(frame.board) == kinds.shape:
            kinds[:] = [[self._kind(value) for value in row] for row in frame.board]
        layers = _Layers(kinds, self._looks.copy())
        for structure in step.structures:
            if structure.kind == "set" and structure.is_whole:
                layers.change(structure.coordinates, partial(_tinted, _IN_SET, _SET_SHARE))
            elif structure.kind == "table":
                layers.label(structure, self._written if self._is_blank else _with_label)
        layers.change(_flat(step.reads), partial(_tinted, _READ, 0.7))
        path = self._draw_frontier(frame, layers)
        for cell, look in ending.looks.items() if ending else ():
            layers.change(cell, partial(_replaced, look))
        wrong = self._method.wrong_write
        if wrong and wrong.step <= step.number:
            layers.change(wrong.cell, _wrong)
        # A terminal would paint the ring over the mark of the wrong write.
        rings = [step.cell] if step.cell and not frame.is_wrong else []
        return Picture(
            kinds, layers.looks, paths=[path] if path else [], rings=rings, keys=self._keys
        )

    @property
    def _is_blank(self) -> bool:
        return self._method.problem.signature.grid is None

    def _draw_frontier(self, frame: Frame, layers: "_Layers") -> Sequence[Cell]:
        """Tints the cells in hand, or if they are a path, returns them."""
        frontier = frame.step.frontier
        coordinates: Sequence[int]
        if frame.ending:
            coordinates, is_path = _flat(frame.ending.cells), frame.ending.is_path
        elif frontier:
            coordinates, is_path = frontier.coordinates, frontier.kind in ("path", "call stack")
        else:
            return ()
        if is_path:
            cells = layers.on_board(coordinates)
            if np.abs(np.diff(cells, axis=0)).max(initial=0) <= 1:
                return list(zip(*cells.T.tolist(), strict=True))
        layers.change(coordinates, _pending)
        return ()

    def _written(self, text: str, old: Look) -> Look:
        return self._method.problem.look(text)

    def _kind(self, value: object) -> int:
        look = self._method.problem.look(cell_text(value))
        if look not in self._kind_of:
            self._kind_of[look] = len(self._looks)
            self._looks.append(look)
        return self._kind_of[look]


class _Layers:
    """Changes the looks of some cells, and then of others on top."""

    def __init__(self, kinds: ArrayOf[np.int32], looks: list[Look]) -> None:
        self._kinds, self.looks = kinds, looks

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._kinds.shape[0] and 0 <= cell[1] < self._kinds.shape[1]

    def on_board(self, coordinates: Sequence[int]) -> ArrayOf[np.int64]:
        """A row for each of these cells that is not off the edge."""
        cells = np.asarray(coordinates, np.int64).reshape(-1, 2)
        # Without its sign, a negative number is past any edge.
        (rows, cols), (height, width) = cells.view(np.uint64).T, self._kinds.shape
        is_inside = (rows < height) & (cols < width)
        return cells if is_inside.all() else cells[is_inside]

    def change(self, coordinates: Sequence[int], restyle: Callable[[Look], Look]) -> None:
        if not coordinates:
            return
        rows, cols = self.on_board(coordinates).T
        places = rows * self._kinds.shape[1] + cols
        kinds = self._kinds.take(places)
        [old] = np.bincount(kinds).nonzero()
        new = np.empty(len(self.looks), np.int32)
        new[old] = np.arange(len(self.looks), len(self.looks) + len(old))
        self._kinds.put(places, new.take(kinds))
        self.looks += [restyle(self.looks[kind]) for kind in old.tolist()]

    def label(self, table: Structure, restyle: Callable[[str, Look], Look]) -> None:
        made: dict[tuple[str, int], int] = {}
        for cell, text in zip(table.cells, table.texts, strict=True):
            if self.holds(cell):
                if (key := (text, self._kinds.item(cell))) not in made:
                    made[key] = len(self.looks)
                    self.looks.append(restyle(text, self.looks[key[1]]))
                self._kinds[cell] = made[key]


@lru_cache(maxsize=1024)
def _tinted(tint: str, share: float, look: Look) -> Look:
    is_dark = sum(bytes.fromhex(look.fill[1:])) < 3 * 128
    if is_dark:  # light ink would not read on the mixture
        return look._replace(fill=mixed(look.fill, tint, 0.75), ink=INK)
    return look._replace(fill=mixed(look.fill, tint, share))


def _replaced(new: Look, old: Look) -> Look:
    return new


@lru_cache(maxsize=1024)
def _pending(look: Look) -> Look:
    return _tinted(_PENDING, 0.9, look)._replace(ink=INK, marked=True)


def _wrong(look: Look) -> Look:
    return look._replace(fill=RED, ink=PAPER, marked=True)


def _with_label(text: str, look: Look) -> Look:
    return look if text == look.text else Look(PALE_BLUE, TABLE_INK, text)


def _flat(cells: Iterable[Cell]) -> list[int]:
    return list(chain.from_iterable(cells))


def _keys(method: Method) -> Iterator[tuple[Look, str]]:
    """The legend stays the same at every step, so it goes by the text of the code."""
    blank, source = Look(PAPER, text=" "), method.source
    is_streamed, used = method.problem.signature.is_streamed, source.kinds.values()
    if is_streamed or "set" in used:
        names = [name for name, kind in source.kinds.items() if kind == "set"]
        yield _tinted(_IN_SET, _SET_SHARE, blank), "in memory" if is_streamed else names[0]
    if not is_streamed:
        for kind in ("queue", "stack", "heap"):
            if kind in used:
                yield _pending(blank), kind
        if "path" in used or source.recursive:
            path = blank._replace(fill=path_colour(0), marked=True)
            yield path, "path" if "path" in used else "call stack"
        elif source.builds_lists and not {"queue", "stack", "heap"} & set(used):
            yield _pending(blank), "in a list"
    yield _tinted(_READ, 0.7, blank), "read"
    yield Look(RING, PAPER, " "), "current"
    if method.wrong_write:
        yield _wrong(blank._replace(text="!")), "first wrong write"


def column_numbers(step: Step) -> Sequence[str]:
    """To show under the grid."""
    return next((each.texts for each in step.structures if each.kind == "columns"), ())


def frontier_text(frame: Frame, room: int = 72) -> str:
    """The stack, queue or path, oldest first."""
    if frame.ending and frame.ending.is_path and (path := frame.ending.cells):
        return _described(Structure("path", "path", len(path), _flat(path)), room)
    return _described(frame.step.frontier, room) if frame.step.frontier else ""


def memory_lines(frame: Frame, room: int = 72) -> list[str]:
    """The other structures. Plain lists are left out beside a stack or queue: they tell little."""
    frontier, lines = frame.step.frontier, []
    others = [each for each in frame.step.structures if each is not frontier]
    if frontier and frontier.kind != "list":
        others = [each for each in others if each.kind != "list"]
    for structure in others[:_LISTED_STRUCTURES]:
        lines.append(_described(structure, room))
        if structure.kind == "trie":
            lines += [f"  {line}" for line in structure.texts]
    return lines


def _described(structure: Structure, room: int) -> str:
    """Past `room` characters it loses its middle."""
    name, kind, size, coordinates, texts = structure
    if kind == "trie":
        return f"{name} (* ends a word):"
    if kind == "columns":
        return f"{name}, under the grid: {' '.join([*texts[:12], '...'] if size > 12 else texts)}"
    if kind == "call stack":
        name = kind
    heading = f"{name} ({size:,})" if kind in (*name.lower().split("_"), name, "list") else ""
    heading = heading or f"{name} ({kind} of {size:,})"
    if kind == "table" or (kind not in PENDING_KINDS and size > _SORTED_CELLS):
        return heading
    if not size:
        return f"{heading}: empty"
    if kind != "set" and size > _SORTED_CELLS:  # only its ends can be shown
        coordinates = [*coordinates[:_SORTED_CELLS], *coordinates[-_SORTED_CELLS:]]
    cells = structure._replace(coordinates=coordinates).cells
    if kind == "set":
        cells.sort()
    most = max((room - len(heading) - 5) // (2 * len(str(max(coordinates, default=0))) + 2), 2)
    if size <= most:
        return f"{heading}: {cell_names(cells)}"
    return (
        f"{heading}: {cell_names(cells[: most // 2])} ... {cell_names(cells[most // 2 - most :])}"
    )
