"""The review of a game, a move at a time."""

from typing import Self

from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp
from gridwise.mines.coach.judge_moves import review
from gridwise.mines.coach.review import Review
from gridwise.mines.formats.replays import Replay
from gridwise.mines.play.pictures import Marks, play_picture
from gridwise.picture.description import Picture

SECONDS = 30


class Walkthrough:
    """It stands before one move: at first the first mistake, or else the last move."""

    def __init__(self, judged: Review) -> None:
        self.review = judged
        self.index = len(judged) - 1 if judged.first_mistake is None else judged.first_mistake
        self._game = judged.before(self.index)

    @classmethod
    def of(cls, recording: Replay) -> Self | None:
        """None if the game cannot be judged in time."""
        try:
            return cls(review(recording, timeout=SECONDS))
        except GaveUp:
            return None

    @property
    def cell(self) -> Cell:
        return self.review[self.index].move.cell

    @property
    def text(self) -> str:
        return self.review.line(self.index)

    def picture(self) -> Picture:
        """The position before the move, with the better cell and its proof marked."""
        return play_picture(self._game, Marks.of_judgement(self.review[self.index]))

    def go(self, index: int) -> None:
        index = min(max(index, 0), len(self.review) - 1)
        for _ in range(index, self.index):
            self._game.undo()
        for judgement in self.review[self.index : index]:
            self._game.play(judgement.move)
        self.index = index

    def go_to_notable(self, way: int) -> None:
        """To the next (1) or previous (-1) guess, blunder or doubtful flag, if there is one."""
        ahead = range(self.index + way, len(self.review) if way > 0 else -1, way)
        self.go(next((at for at in ahead if self.review[at].is_notable), self.index))
