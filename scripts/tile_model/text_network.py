"""Trains the network of `screenshots/text.py`, which reads counters, clocks and their labels."""

import captions
import numpy as np
import torch
from torch import nn

from gridwise.mines.screenshots.text import ALPHABET, STRIDES_AND_PADDING, WEIGHTS

__all__ = ["EXAMPLES", "RATE", "STEPS", "WEIGHTS", "examples", "loss", "network"]
EXAMPLES, STEPS, RATE = 30_000, 6000, 4e-3
BATCH = 24


def network() -> nn.Module:
    shapes = [(3, 16, 4), (16, 32, 3), (32, 48, 4), (48, 80, 3), (80, 80, (1, 3))]
    layers: list[nn.Module] = []
    for shape, steps in zip(shapes, STRIDES_AND_PADDING, strict=True):
        layers += [nn.Conv2d(*shape, *steps), nn.ReLU()]
        nn.init.kaiming_normal_(layers[-2].weight)
    model = nn.Sequential(*layers, nn.Conv2d(80, len(ALPHABET), 1))
    return model.to(memory_format=torch.channels_last)


def examples(count: int) -> list[tuple[np.ndarray, np.ndarray]]:
    return [captions.example() for _ in range(count)]


def loss(model: nn.Module, data: list[tuple[np.ndarray, np.ndarray]]) -> torch.Tensor:
    batch = [data[at] for at in np.random.randint(len(data), size=BATCH)]
    lines, labels = (torch.from_numpy(np.stack(it)) for it in zip(*batch, strict=True))
    lines = lines.float()
    lines[: BATCH // 3] = lines[: BATCH // 3, ..., torch.randperm(3)]
    with torch.autocast("cpu"):
        scores = model(lines.permute(0, 3, 1, 2)).float()
    return nn.functional.cross_entropy(scores[:, :, 0, 2:-2], labels[:, 2:-2])
