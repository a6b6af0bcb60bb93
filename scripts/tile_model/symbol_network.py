"""Trains the network of `screenshots/network.py`, which names the symbol on a tile."""

import numpy as np
import tiles
import torch
from torch import nn

from gridwise.mines.screenshots.network import LABELS, WEIGHTS, normalised

__all__ = ["EXAMPLES", "RATE", "STEPS", "WEIGHTS", "examples", "loss", "network"]
EXAMPLES, STEPS, RATE = 130_000, 4000, 1.5e-3
BATCH = 128


def network() -> nn.Module:
    layers: list[nn.Module] = []
    for shape in [
        (3, 24, 4, 2, 1),
        (24, 32, 3, 1, 1),
        (32, 48, 4, 2, 1),
        (48, 64, 4, 2, 1),
        (64, 96, 3),
    ]:
        layers += [nn.Conv2d(*shape), nn.ReLU()]
    model = nn.Sequential(*layers, nn.Flatten(), nn.Linear(96, len(LABELS)))
    return model.to(memory_format=torch.channels_last)


def examples(count: int) -> tuple[np.ndarray, np.ndarray]:
    sheets = (tiles.sheet() for _ in range(count // tiles.ACROSS**2))
    pairs = [(normalised(pictures).astype(np.float16), labels) for pictures, labels in sheets]
    pictures, labels = zip(*pairs, strict=True)
    return np.concatenate(pictures), np.concatenate(labels)


def scores(model: nn.Module, pictures: torch.Tensor) -> torch.Tensor:
    with torch.autocast("cpu"):
        return model(pictures.permute(0, 3, 1, 2)).float()


def loss(model: nn.Module, data: tuple[np.ndarray, np.ndarray]) -> torch.Tensor:
    batch = np.random.randint(len(data[0]), size=BATCH)
    pictures, labels = (torch.from_numpy(it[batch]) for it in data)
    pictures = pictures.float()
    pictures[: BATCH // 6] *= -1  # other colours for the same shapes
    pictures[: BATCH // 3] = pictures[: BATCH // 3, ..., torch.randperm(3)]
    return nn.functional.cross_entropy(scores(model, pictures), labels)
