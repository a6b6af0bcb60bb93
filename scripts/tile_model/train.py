"""Trains one of the networks that read screenshots, on pictures that are drawn at random.

Needs PyTorch, and the Debian packages of the fonts in symbols.FONT_FOLDERS.
"""

import argparse
import random
from importlib import import_module

import fitting
import numpy as np
import torch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["symbol", "context", "text"])
    parser.add_argument(
        "--afresh", action="store_true", help="do not start from the present weights"
    )
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(args.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    recipe = import_module(f"{args.network}_network")
    model = recipe.network()
    if not args.afresh:
        fitting.load(model, recipe.WEIGHTS)
    data = recipe.examples(recipe.EXAMPLES)
    fitting.fit(model, lambda: recipe.loss(model, data), recipe.STEPS, recipe.RATE)
    fitting.save(model, recipe.WEIGHTS)
    unseen = recipe.examples(recipe.EXAMPLES // 20)
    with torch.no_grad():
        print(
            f"loss on new examples: {np.mean([recipe.loss(model, unseen) for _ in range(60)]):.4f}"
        )


if __name__ == "__main__":
    main()
