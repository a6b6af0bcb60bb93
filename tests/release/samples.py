"""One value of each public class. The same calls give the same values in every release."""

import gridwise
from gridwise import bombs, mines, words

MASK = [[0, 0, 0, 1, 0], [0, 0, 0, 0, 0], [1, 0, 0, 0, 1]]
BOMBS = ["0EWW", "EEEE", "0E0E"]


def game():
    played = mines.Game(mines.Field.from_mask(MASK, start=(0, 0)))
    played.reveal((0, 0))
    played.flag((0, 3))
    played.reveal((2, 2))
    return played


def puzzle():
    answers = [words.Match("CAT", [(0, 0), (0, 1), (0, 2)])]
    grid = [["C", "A", "T"], ["X", "É", ""]]
    return words.Puzzle(grid, answers, ["cat"], ["right"], 7, "Pets", "X", "en")


def values():
    return {
        "Field": mines.generate(4, 5, 3, seed=1, start=(0, 0)),
        "Game": game(),
        "Move": mines.Move("flag", (1, 2)),
        "State": mines.State.WON,
        "Board": mines.Board.of(game()),
        "Hint": mines.hint([[0, -1], [-1, -1], [-1, -1]], 1),
        "HintKind": mines.HintKind.CHAIN,
        "LazyField": mines.LazyField(6, 7, 8, seed=9),
        "Simulation": mines.Simulation(3, 10, 1),
        "Step": next(bombs.steps.brute_force([["0", "E"]])),
        "Lexicon": words.Lexicon(["oath", "pea", "été"]),
        "Match": words.Match("ab", [(0, 0), (0, 1)]),
        "path": words.find_path(["ab"], "ab"),
        "matches": words.find_lines(["ab"], ["ba"]),
        "Puzzle": puzzle(),
        "Placement": bombs.best(BOMBS),
        "Plan": bombs.plan(BOMBS, 2),
        "Clearing": bombs.plan_all(["0EW", "WWE"]),
        "GridError": gridwise.GridError("bad"),
        "GaveUp": gridwise.GaveUp("slow"),
        "FormatWarning": gridwise.FormatWarning("odd"),
    }
