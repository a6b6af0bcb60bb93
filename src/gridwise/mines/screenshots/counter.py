"""Works out a game's total of mines from its counter, where that is certain."""

import re
from dataclasses import dataclass

import numpy as np
from PIL import Image

from gridwise.mines.field import FLAG, MINE, View
from gridwise.mines.screenshots import text
from gridwise.mines.screenshots.captions import Word, words_around
from gridwise.mines.screenshots.lines import Grid
from gridwise.mines.usual import USUAL_MINES, allows_total

_DENSITIES = 0.04, 0.35
"""A number that gives fewer or more mines a cell is taken for something else."""
_OF_MINES = re.compile(f"[{text.FLAG}{text.MINE}]|.*(mine|bomb|flag|left).*")
_OF_TIME = re.compile(f"{text.CLOCK}|.*(time|sec|score|level|best).*|s")
_WHOLE_NUMBER = re.compile(r"-?\d{1,4}")


def read_total(picture: Image.Image, board: Grid, view: View, *, unknown: int) -> int | None:
    """`unknown` is how many cells are in doubt or off the picture. Each might hold a flag."""
    game = _Game(view, int((view == FLAG).sum()), USUAL_MINES.get(view.shape))
    words = words_around(picture, board)
    totals = _from_fractions(words, game, unknown)
    # A lost game may have put mines in the place of its flags.
    if not totals and not unknown and not (view == MINE).any():
        displays = [it for it in words if _is_display(it, picture, board)]
        totals = (
            _from_displays(displays, words, board, game)
            if displays
            else _from_labels(words, game) or _beside_a_clock(words, game)
        )
    return totals.pop() if len(totals) == 1 else None


@dataclass(frozen=True)
class _Game:
    view: View
    flags: int
    usual: int | None

    def allows(self, total: int) -> bool:
        least, most = _DENSITIES
        return least <= total / self.view.size <= most and allows_total(self.view, total)

    def total_if_left(self, word: Word) -> int | None:
        """The total, if this word can be the number of mines that are left."""
        if not _WHOLE_NUMBER.fullmatch(word.text):
            return None
        total = int(word.text) + self.flags
        return total if self.allows(total) else None


def _from_fractions(words: list[Word], game: _Game, unknown: int) -> set[int]:
    """As in 3/40, where the first number is that of the flags, or of the mines that are left."""
    totals = set()
    for word in words:
        if found := re.fullmatch(r"(\d{1,4})/(\d{1,4})", word.text):
            part, total = map(int, found.groups())
            if any(0 <= it - game.flags <= unknown for it in (part, total - part)):
                totals.add(total)
    return set(filter(game.allows, totals))


def _is_display(word: Word, picture: Image.Image, board: Grid) -> bool:
    """Whether a word is three or four red digits on black, above the board."""
    if not re.fullmatch(r"[-\d?]{3,4}", word.text) or word.middle > board.ys[0]:
        return False
    box = word.left, word.middle - word.height / 3, word.right, word.middle + word.height / 3
    red, green, _ = np.asarray(picture.crop(box), int).reshape(-1, 3).T
    return bool((red - green > 90).mean() > 0.08 and np.median(green) < 70)


def _from_displays(displays: list[Word], words: list[Word], board: Grid, game: _Game) -> set[int]:
    """The classic window has its counter on the left, and its clock on the right."""
    first, *others = sorted(displays, key=lambda it: it.left)
    total = game.total_if_left(first)
    is_left = first.right < (board.xs[0] + board.xs[-1]) / 2
    if total is None or not is_left or _OF_TIME.fullmatch(_label(first, words)):
        return _from_labels(words, game)
    may_be_swapped = game.usual not in (None, total) and game.usual in map(
        game.total_if_left, others
    )
    return set() if may_be_swapped else {total}


def _from_labels(words: list[Word], game: _Game) -> set[int]:
    """From a number beside a mine, a flag, or a word for one."""
    has_settings = any(it.text in ("width", "height") for it in words)
    totals = set()
    for word in words:
        label, total = _label(word, words), game.total_if_left(word)
        if total is None or not _OF_MINES.fullmatch(label) or (has_settings and label.isalpha()):
            continue
        # It might also count the flags, or be the total itself.
        number = int(word.text)
        may_be_total = number == game.usual or (
            label.isalpha() and "left" not in label and game.allows(number)
        )
        if not game.flags or total == game.usual or (number != game.flags and not may_be_total):
            totals.add(total)
    return totals


def _beside_a_clock(words: list[Word], game: _Game) -> set[int]:
    """From a bare number that gives the usual total, if the other in its row must be the time."""
    numbers = [it for it in words if re.search(r"[\d?]", it.text)]

    def is_clock(word: Word) -> bool:
        if ":" in word.text or _OF_TIME.fullmatch(_label(word, words)):
            return True
        return word.text.isdigit() and game.total_if_left(word) is None

    for word in numbers:
        others = [it for it in numbers if it is not word and it.is_level_with(word)]
        is_beside_clock = len(others) == 1 and is_clock(others[0]) and not is_clock(word)
        if game.usual and game.total_if_left(word) == game.usual and is_beside_clock:
            return {game.usual}
    return set()


def _label(number: Word, words: list[Word]) -> str:
    """The word or icon that says what a number is. It must be clearly the nearest."""
    gaps = sorted(
        (number.gap_to(it), it.text)
        for it in words
        if it.is_level_with(number)
        and (_OF_MINES.fullmatch(it.text) or _OF_TIME.fullmatch(it.text))
        # A button's edge may pass for a tall 1, and the sign on it for a small icon.
        and not (it.text in (text.FLAG, text.MINE) and 2 * it.height < number.height)
    )
    if not gaps or gaps[0][0] > 2.5 * number.height:
        return ""
    (gap, label), *others = gaps
    is_of_time = bool(_OF_TIME.fullmatch(label))
    rivals = [far for far, it in others if bool(_OF_TIME.fullmatch(it)) != is_of_time]
    return "" if rivals and rivals[0] < 1.3 * gap else label
