"""Trains the network that corrects the bot's scores, on files from collect.py. Needs PyTorch."""

import argparse
import pickle
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn

from gridwise.mines.solver.bot._bot import WEIGHTS

OPTIONS, WIDTH = 8, 64  # as in _features.pxd and _network.pxd
BATCH = 256
SCALE = 0.02
"""About the size of a large correction."""
STAGES = [40, 80, 250, 430, 470]
"""Hidden cells. Positions of one stage and board are taken to be worth the same."""


def read(path: Path) -> Iterator[dict]:
    with path.open("rb") as file:
        while file.peek(1):
            yield from pickle.load(file)


class Examples:
    """Arrays by position and option; but `rows` is by the numbers that the options may show."""

    def __init__(self, found: list[dict]) -> None:
        scores, worths = np.zeros((2, len(found), OPTIONS), np.float32)
        chances = np.zeros((len(found), OPTIONS, 9), np.float32)
        for at, example in enumerate(found):
            size = len(example["scores"])
            scores[at, :size], worths[at, :size] = example["scores"], example["worths"]
            chances[at, :size] = example["chances"]
        self.rows = torch.from_numpy(np.concatenate([example["rows"] for example in found]))
        self.row_option = np.nonzero(chances)[1]
        self.row_chance = torch.from_numpy(chances[chances > 0])
        self.sizes = np.count_nonzero(chances, axis=(1, 2))
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.listed, self.worths = torch.from_numpy(scores > 0), torch.from_numpy(worths)
        self.log_scores = torch.from_numpy(np.log(np.where(scores > 0, scores, 1)))
        self.weights = torch.tensor([float(example["weight"]) for example in found])

        hidden = [np.count_nonzero(example["view"] < 0) for example in found]
        stages = np.digitize(hidden, STAGES) + [10 * example["count"] for example in found]
        totals, counts = np.bincount(stages, worths[:, 0]), np.bincount(stages)
        self.typical = torch.tensor(totals[stages] / counts[stages], dtype=torch.float32)
        sample = self.rows[::20].float()
        self.mean, self.spread = sample.mean(0), sample.std(0) + 1e-4

    def scores(self, network: nn.Module, some: np.ndarray) -> torch.Tensor:
        """As Bot.best_option works them out."""
        sizes = self.sizes[some]
        at = np.arange(sizes.sum()) + np.repeat(self.starts[some] - np.cumsum(sizes) + sizes, sizes)
        slots = np.repeat(np.arange(len(some)) * OPTIONS, sizes) + self.row_option[at]
        outputs = network((self.rows[at].float() - self.mean) / self.spread)[:, 0]
        corrections = SCALE * outputs * self.row_chance[at]
        scores = self.log_scores[some].flatten().index_add(0, torch.from_numpy(slots), corrections)
        return scores.view(-1, OPTIONS)

    def errors(self, scores: torch.Tensor, some: np.ndarray) -> torch.Tensor:
        """Squared, by position. Only the differences between a position's options count."""
        listed = self.listed[some]
        misses = (scores * self.typical[some, None] - self.worths[some]) * listed
        misses = misses - misses.sum(1, keepdim=True) / listed.sum(1, keepdim=True)
        return (misses**2 * listed).sum(1)


def fit(examples: Examples, some: np.ndarray, epochs: int, decay: float) -> nn.Sequential:
    network = nn.Sequential(
        nn.Linear(examples.rows.shape[1], WIDTH),
        nn.ReLU(),
        nn.Linear(WIDTH, WIDTH),
        nn.ReLU(),
        nn.Linear(WIDTH, 1, bias=False),
    )
    network[-1].weight.data *= 0.1
    steps = len(some) // BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3, epochs * steps, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(epochs):
        for batch in np.array_split(np.random.permutation(some), steps):
            errors = examples.errors(examples.scores(network, batch), batch)
            optimiser.zero_grad()
            (100 * errors * examples.weights[batch].sqrt()).mean().backward()
            optimiser.step()
            schedule.step()
    return network.requires_grad_(False)


def save(network: nn.Sequential, examples: Examples, path: Path) -> None:
    """In the order of _network.pxd, with the scaling of inputs and output folded in."""
    first, second, last = network[::2]
    inputs = first.weight.T / examples.spread[:, None]
    biases = first.bias - examples.mean @ inputs
    rows = [inputs, biases, second.weight.T, second.bias, SCALE * last.weight]
    np.save(path, np.ascontiguousarray(torch.vstack(rows).numpy()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--decay", type=float, default=0.3)
    options = parser.parse_args()
    torch.manual_seed(0)
    np.random.seed(0)
    examples = Examples([example for path in options.files for example in read(path)])
    network = fit(examples, np.arange(len(examples.sizes)), options.epochs, options.decay)
    save(network, examples, WEIGHTS)
    print(f"Fitted {len(examples.sizes):,} positions, and wrote {WEIGHTS}")


if __name__ == "__main__":
    main()
