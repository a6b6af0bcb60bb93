"""Games played through a Session with no screen, for tests and benchmarks."""

import random

from gridwise import mines
from gridwise.core.grids import cells_where
from gridwise.core.stopwatch import Stopwatch
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.session import Session


class Table:
    """A session whose background work is done only by `settle`, and whose clock by `wait`."""

    def __init__(self, store, played):
        self.workers, self.round = [], played
        self.session = Session(played, store, self._worker, lambda _: None)
        self.session.start()

    @classmethod
    def on(cls, store, field, *, no_guess=False):
        """As if the field had been dealt at a click on its start."""
        played = Round(Setup(*field.shape, field.count, no_guess))
        played.begin(field)
        return cls(store, played)

    def wait(self, seconds):
        self.round.clock = StillClock(self.round.clock.seconds + seconds)

    def open(self, *cells, after=1):
        for cell in cells:
            self.wait(after)
            self.session.open(cell)
        return self

    def flag(self, *cells, after=1):
        for cell in cells:
            self.wait(after)
            self.session.flag(cell)
        return self

    def win(self, *, after=1):
        game = self.round.game
        while game.state == "playing":
            self.open(cells_where((game.view < 0) & ~game.field.mask)[0], after=after)
        return self

    def settle(self):
        while worker := next((each for each in self.workers if each.busy), None):
            (work, then), worker.question = worker.question, None
            then(work())
        return self

    def _worker(self):
        self.workers.append(HeldWorker())
        return self.workers[-1]


class StillClock(Stopwatch):
    @property
    def seconds(self):
        return self._banked


class HeldWorker:
    question, waited = None, 0

    @property
    def busy(self):
        return self.question is not None

    def ask(self, work, then):
        self.question = work, then

    def drop(self):
        self.question = None


def like_a_person(preset, seed, *, slips=0.1):
    """A finished round of a player who flags, thinks longer over what one number does not settle,
    and then sometimes clicks at random."""
    chance, size = random.Random(seed), mines.PRESETS[preset]
    played = Round(Setup(*size, no_guess=False))
    played.begin(mines.generate(*size, seed=seed, opening=True))
    game, seconds = played.game, 0.0

    def play(action, cell, wait):
        nonlocal seconds
        seconds += wait * chance.uniform(0.5, 1.5)
        played.clock = StillClock(seconds)
        game.play((action, cell))
        played.time_moves()

    while game.state == "playing":
        hint = mines.hint(game)
        if hint.kind == "one number":
            for mine in hint.mines:
                if game.view[mine] == mines.HIDDEN:
                    play("flag", mine, 0.5)
            play("reveal", hint.cell, 0.5)
        elif chance.random() < slips:
            play("reveal", chance.choice(cells_where(game.view == mines.HIDDEN)), 3)
        else:
            play("reveal", hint.cell, 1 + len(hint.numbers))
    return played
