"""The values that record.py stores. The same calls give the same values in every release."""

import gymnasium

from gridwise import mines, words

MASK = [[0, 0, 0, 1, 0], [0, 0, 0, 0, 0], [1, 0, 0, 0, 1]]
ENVIRONMENT = "gridwise.envs:gridwise/Minesweeper-v0"


def game():
    played = mines.Game(mines.Field.from_mask(MASK, start=(0, 0)))
    played.reveal((0, 0))
    played.flag((0, 3))
    played.reveal((2, 2))
    return played


def lost_game():
    played = game()
    played.reveal((2, 0))
    return played


def puzzle():
    answers = [words.Match("CAT", [(0, 0), (0, 1), (0, 2)])]
    grid = [["C", "A", "T"], ["X", "É", ""]]
    return words.Puzzle(grid, answers, ["cat"], ["right"], 7, "Pets", "X", "en")


def environment():
    env = gymnasium.make(ENVIRONMENT, rows=6, cols=7, mines=8, rewards={"win": 5})
    env.reset(seed=1)
    env.step(0)
    return env


def environments():
    envs = gymnasium.make_vec(ENVIRONMENT, 3, rows=6, cols=7, mines=8)
    envs.reset(seed=1)
    envs.step([0, 1, 2])
    return envs


def picklable():
    return {
        "Game": game(),
        "lost-Game": lost_game(),
        "unlaid-Game": mines.Game.deal(6, 7, 8, seed=3),
        "Lexicon": words.Lexicon(["oath", "pea", "été"]),
        "environment": environment(),
        "environments": environments(),
    }
