"""What the training of each network shares: the loop, and the files of weights."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn

from gridwise.mines.screenshots.network import load_layers


def fit(
    model: nn.Module, loss_of_a_batch: Callable[[], torch.Tensor], steps: int, rate: float
) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.08)
    losses = []
    for step in range(1, steps + 1):
        loss = loss_of_a_batch()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 200 == 0:
            print(f"step {step} of {steps}: loss {np.mean(losses[-200:]):.4f}", flush=True)


def save(model: nn.Module, path: Path) -> None:
    np.savez_compressed(path, *(it.numpy().astype(np.float16) for it in _as_stored(model)))


def load(model: nn.Module, path: Path) -> None:
    stored = (array for layer in load_layers(path) for array in layer)
    for weights, array in zip(_as_stored(model), stored, strict=True):
        weights.copy_(torch.from_numpy(array))


def _as_stored(model: nn.Module) -> Iterator[torch.Tensor]:
    """Views of the weights, with their axes in the order in which NumPy uses them."""
    for weights in model.parameters():
        axes = {1: [0], 2: [1, 0], 4: [2, 3, 1, 0]}[weights.ndim]
        yield weights.detach().permute(axes)
