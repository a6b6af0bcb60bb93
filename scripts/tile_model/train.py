"""Trains the network that names a screenshot's tiles, on tiles that are drawn at random.

Needs PyTorch, and the Debian packages fonts-NAME for the folders in symbols.FONT_FOLDERS.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import tiles
import torch
from torch import nn

from gridwise.mines.screenshots.network import LABELS, WEIGHTS, normalised

BATCH = 128


def examples(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    random.seed(seed)
    np.random.seed(seed)
    pictures, labels = zip(*(tiles.sheet() for _ in range(count // tiles.ACROSS**2)), strict=True)
    return np.concatenate(pictures), np.concatenate(labels)


def network() -> nn.Sequential:
    """The layers of network.log_odds, with batch normalisation, which `save` folds in."""
    layers: list[nn.Module] = []
    for before, after, size, stride in [
        (3, 24, 4, 2),
        (24, 32, 3, 1),
        (32, 48, 4, 2),
        (48, 64, 4, 2),
    ]:
        convolution = nn.Conv2d(before, after, size, stride, padding=1, bias=False)
        layers += [convolution, nn.BatchNorm2d(after), nn.ReLU()]
    layers += [nn.Conv2d(64, 96, 3, bias=False), nn.BatchNorm2d(96), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(96, len(LABELS)))


def as_input(pictures: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(normalised(pictures)).permute(0, 3, 1, 2)


def train(model: nn.Sequential, pictures: np.ndarray, labels: np.ndarray, epochs: int) -> None:
    batches = len(labels) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, epochs * batches, pct_start=0.1)
    for epoch in range(epochs):
        total = 0.0
        for batch in np.array_split(np.random.permutation(len(labels)), batches):
            inputs = as_input(pictures[batch])
            inputs[: BATCH // 6] *= -1  # other colours for the same shapes
            inputs[: BATCH // 3] = inputs[: BATCH // 3, torch.randperm(3)]
            loss = nn.functional.cross_entropy(model(inputs), torch.from_numpy(labels[batch]))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / batches:.4f}", flush=True)


def save(model: nn.Sequential, path: Path) -> None:
    arrays = []
    for convolution, norm in zip(model[:-2:3], model[1:-2:3], strict=True):
        fused = nn.utils.fuse_conv_bn_eval(convolution, norm)
        arrays += [fused.weight.permute(2, 3, 1, 0), fused.bias]
    arrays += [model[-1].weight.T, model[-1].bias]
    np.savez_compressed(path, *(it.detach().numpy().astype(np.float16) for it in arrays))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiles", type=int, default=200_000)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model = network().to(memory_format=torch.channels_last)
    train(model, *examples(args.tiles, seed=0), args.epochs)
    save(model.eval(), args.out)
    pictures, labels = examples(8000, seed=1)
    with torch.no_grad():
        right = model(as_input(pictures)).argmax(1).numpy() == labels
    print(f"{right.mean():.2%} of new tiles are named rightly")


if __name__ == "__main__":
    main()
