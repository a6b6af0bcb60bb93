"""The public names, signatures and flags of the gridwise that is imported, as plain data."""

import importlib
import inspect

import typer

from gridwise.cli.app import app

PACKAGES = [
    "gridwise",
    *(f"gridwise.{name}" for name in ("mines", "words", "bombs", "large", "envs")),
]
STEPS = [f"gridwise.{game}.steps" for game in ("mines", "words", "bombs")]


def public_names():
    for module in map(importlib.import_module, [*PACKAGES, "gridwise.draw.sheet"]):
        for name in module.__all__:
            yield f"{module.__name__}:{name}"
            if inspect.isclass(value := getattr(module, name)):
                yield from (f"{module.__name__}:{name}.{member}" for member in _members(value))
    for module in map(importlib.import_module, STEPS):
        for name, value in vars(module).items():
            if inspect.isfunction(value) and value.__module__ == module.__name__ and name[0] != "_":
                yield f"{module.__name__}:{name}"


def _members(cls):
    return sorted(name for name in {*vars(cls), *cls.__annotations__} if name[0] != "_")


def describe(name):
    """A function's or class's parameters as [name, kind, default]; None for anything else."""
    module, path = name.split(":")
    value = importlib.import_module(module)
    for part in path.split("."):
        if not hasattr(value, part) and part in value.__annotations__:
            return None  # a dataclass field with no default
        value = getattr(value, part)
    is_ours = str(getattr(value, "__module__", "")).startswith("gridwise")
    if inspect.isclass(value) and (issubclass(value, BaseException) or issubclass(value, str)):
        return None
    if not (is_ours and (inspect.isroutine(value) or inspect.isclass(value))):
        return None
    parameters = inspect.signature(value).parameters.values()
    return [[each.name, each.kind.name, _default(each.default)] for each in parameters]


def _default(value):
    if value is inspect.Parameter.empty:
        return "required"
    return repr(value) if isinstance(value, str | int | float | tuple | None) else "optional"


def commands(command=None, path="gridwise", parent=None):
    """Each command's arguments in order, and each flag with its default."""
    command = command or typer.main.get_command(app())
    context = typer.Context(command, parent=parent)
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    found = {
        path: {
            "arguments": ["required" if each.required else "optional" for each in arguments],
            "flags": {
                flag: ["switch" if each.is_flag else "value", str(each.default)]
                for each in command.params
                if each not in arguments
                for flag in (*each.opts, *each.secondary_opts)
            },
        }
    }
    for name in command.list_commands(context) if hasattr(command, "list_commands") else ():
        found |= commands(command.get_command(context, name), f"{path} {name}", context)
    return found
