"""Imports the packages of gridwise's optional extras."""

from importlib import import_module
from typing import Any

from gridwise.core.errors import GridError


def require(module: str, extra: str) -> Any:
    """The module, or an error that says how to install the extra that has it."""
    try:
        return import_module(module)
    except ImportError:
        raise GridError(
            f"this needs gridwise's '{extra}' extra, but {module} is not installed: "
            f'run pip install ".[{extra}]" in a clone of gridwise, '
            f'or add "gridwise[{extra}]" wherever you ask for gridwise'
        ) from None
