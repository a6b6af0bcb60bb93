"""Trains the network of `screenshots/context.py`. Train the symbols' network first."""

import random

import fitting
import numpy as np
import symbol_network
import torch
import windows
from colours import chance
from torch import nn

from gridwise.mines.screenshots.context import KINDS, MEASURES, WEIGHTS, inputs, looks_of
from gridwise.mines.screenshots.network import TILE, normalised

__all__ = ["EXAMPLES", "RATE", "STEPS", "WEIGHTS", "examples", "loss", "network"]
EXAMPLES, STEPS, RATE = 8000, 7000, 4e-3
SHAPES = {(10, 10): 3, (12, 12): 5, (11, 15): 3, (14, 14): 2, (18, 19): 0.8, (18, 32): 0.25}
"""Of the tiles that the network is shown, with how often."""
BATCH = 6
FEATURES, WIDTH, NEAR, SETS, ROUNDS = 160, 48, 24, 6, 3
Example = tuple[torch.Tensor, ...]
"""What `inputs` gives, and the kinds of the tiles."""


class Round(nn.Module):
    """Each tile hears from those that look like it, those around it, its row and its column."""

    def __init__(self) -> None:
        super().__init__()
        self.gate = nn.Linear(WIDTH, SETS)
        self.around = nn.Conv2d(WIDTH, NEAR, 3, padding=1)
        self.mix = nn.Linear(WIDTH + 3 * NEAR + MEASURES * SETS, 64)
        self.out = nn.Linear(64, WIDTH)

    def forward(
        self, state: torch.Tensor, likeness: torch.Tensor, compared: torch.Tensor
    ) -> torch.Tensor:
        gates = torch.sigmoid(3 * self.gate(state.flatten(1, 2)[:, compared]))
        alike = torch.log(likeness.flatten(1, 2) @ gates + 1e-7) / 6 + 0.7
        alike = alike.unflatten(1, (MEASURES, *state.shape[1:3])).permute(0, 2, 3, 1, 4).flatten(3)
        near = self.around(state.permute(0, 3, 1, 2)).permute(0, 2, 3, 1).relu()
        lines = [near.mean(axis, keepdim=True).expand_as(near) for axis in (1, 2)]
        return state + self.out(self.mix(torch.cat([state, near, alike, *lines], 3)).relu())


def network() -> nn.Module:
    rounds = [Round() for _ in range(ROUNDS)]
    return nn.ModuleList([nn.Linear(FEATURES, WIDTH), *rounds, nn.Linear(WIDTH, len(KINDS))])


def examples(count: int) -> list[list[Example]]:
    """A list for each shape, since a batch has only one."""
    reader = symbol_network.network()
    fitting.load(reader, symbol_network.WEIGHTS)
    shapes = random.choices(list(SHAPES), list(SHAPES.values()), k=count)
    return [
        [_example(reader, *windows.example(shape)) for _ in range(shapes.count(shape))]
        for shape in SHAPES
    ]


def _example(reader: nn.Module, tiles: np.ndarray, kinds: np.ndarray) -> Example:
    pictures = torch.from_numpy(normalised(tiles.reshape(-1, TILE, TILE, 3)))
    with torch.no_grad():
        symbols = symbol_network.scores(reader, pictures).log_softmax(1).numpy()
    looks, symbols = looks_of(tiles), symbols.reshape(*kinds.shape, -1)
    if len(kinds) == len(kinds.T) and chance(0.25):  # a window with its bars at the sides
        looks, symbols, kinds = looks.transpose(1, 0, 3, 2, 4), symbols.swapaxes(0, 1), kinds.T
    features, likeness, compared = map(torch.from_numpy, inputs(looks, symbols))
    return features.half(), likeness.bfloat16(), compared, torch.from_numpy(kinds.copy())


def loss(model: nn.Module, data: list[list[Example]]) -> torch.Tensor:
    (group,) = random.choices(data, [len(it) for it in data])
    batch = random.choices(group, k=BATCH)
    features, likeness, compared, kinds = map(torch.stack, zip(*batch, strict=True))
    first, *rounds, last = model.children()
    state, likeness = first(features.float()).relu(), likeness.float()
    for layer in rounds:
        state = layer(state, likeness, compared[0])
    return nn.functional.cross_entropy(last(state).flatten(0, 2), kinds.ravel())
