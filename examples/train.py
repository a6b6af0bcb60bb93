"""Trains a small network to play Minesweeper, with NumPy alone: python examples/train.py

From the 5x5 cells around a hidden cell, it learns that cell's chance of a mine, with the exact odds
as its targets. It plays the cell that it rates safest, and so makes its own training positions.
"""

import os

# On matrices this small, more threads are slower, above all on a busy machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridwise.envs import VectorOneHot

WINDOW, PLANES, UNITS = 5, 10, 32
LEARNING_RATE, MOMENTUM = 1.0, 0.9


def make_boards(count, **options):
    name = "gridwise.envs:gridwise/Minesweeper-v0"
    return VectorOneHot(gymnasium.make_vec(name, num_envs=count, **options))


class Network:
    def __init__(self, rng):
        shapes = (PLANES * WINDOW**2, UNITS), (UNITS,)
        self.weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.velocities = [np.zeros_like(weight) for weight in self.weights]

    def predict(self, planes, mask):
        """A risk for each action; infinity for an open cell."""
        padded = np.pad(planes, [(0, 0), (0, 0), (WINDOW // 2,) * 2, (WINDOW // 2,) * 2])
        windows = sliding_window_view(padded, (WINDOW, WINDOW), axis=(2, 3))
        self.hidden = mask == 1
        around = np.moveaxis(windows, 1, 3)[planes[:, -1] == 1]
        self.inputs = around.reshape(len(around), -1)
        self.units = np.maximum(self.inputs @ self.weights[0], 0)
        self.risks = 0.5 + 0.5 * np.tanh(self.units @ self.weights[1] / 2)  # the logistic function
        risks = np.full(mask.shape, np.inf)
        risks[self.hidden] = self.risks
        return risks

    def learn(self, odds):
        """One step down the cross-entropy between the last prediction and the exact odds."""
        targets = odds.reshape(self.hidden.shape)[self.hidden].astype(np.float32)
        errors = (self.risks - targets) / len(targets)
        unit_errors = np.outer(errors, self.weights[1]) * (self.units > 0)
        gradients = self.inputs.T @ unit_errors, errors @ self.units
        for layer, gradient in enumerate(gradients):
            self.velocities[layer] = MOMENTUM * self.velocities[layer] + gradient
            self.weights[layer] -= LEARNING_RATE * self.velocities[layer]


def train(steps, **board):
    network, boards = Network(np.random.default_rng(0)), make_boards(64, odds=True, **board)
    planes, info = boards.reset(seed=0)
    for _ in range(steps):
        actions = network.predict(planes, info["action_mask"]).argmin(axis=1)
        network.learn(info["odds"])
        planes, _, _, _, info = boards.step(actions)
    return network


def win_rate(rate_cells, games, **board):
    """Only each board's first game counts, or short games would count more often than long ones."""
    boards = make_boards(games, **board)
    planes, info = boards.reset(seed=1_000_000)  # not the seeds of training
    playing, wins = np.ones(games, bool), 0
    while playing.any():
        actions = rate_cells(planes, info["action_mask"]).argmin(axis=1)
        planes, _, terminated, truncated, info = boards.step(actions)
        wins += np.count_nonzero(playing & info["is_success"])
        playing &= ~(terminated | truncated)
    return wins / games


def compare(steps, games, **board):
    """The win rates of random clicks on hidden cells, and of the trained network."""
    rng = np.random.default_rng(1)
    random = win_rate(lambda _, mask: rng.random(mask.shape) - mask, games, **board)
    return random, win_rate(train(steps, **board).predict, games, **board)


if __name__ == "__main__":
    random, trained = compare(steps=2000, games=1000, rows=9, cols=9, mines=10)
    print(f"Of 1,000 beginner games, random play wins {random:.1%} and the network {trained:.1%}.")
