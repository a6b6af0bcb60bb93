"""The tree of commands. A command's module is imported only when it is run or listed."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import gridwise
from gridwise.cli import flags, streams

# Each name is a module under cli/ with a function `command`, or a package of such modules.
COMMANDS = {
    "gridwise.cli": ("demo", "mines", "words", "bombs", "explain", "check", "web"),
    "gridwise.cli.mines": (
        "new",
        "reveal",
        "analyze",
        "play",
        "review",
        "simulate",
        "convert",
        "huge",
    ),
    "gridwise.cli.words": ("find", "solve", "board", "puzzle", "book"),
    "gridwise.cli.bombs": ("best", "plan"),
}
_SETTINGS: dict[str, Any] = {
    "add_completion": False,
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}


def _print_help(ctx: Any, _: Any, wanted: bool) -> None:
    """Typer's own would turn a closed pipe into exit status 1."""
    if wanted:
        streams.write(ctx.get_help().split("\n"))
        raise typer.Exit


class _OwnHelp:
    def get_help_option(self, ctx: Any) -> Any:
        option = super().get_help_option(ctx)  # type: ignore[misc]
        option.callback = _print_help
        return option


class _Command(_OwnHelp, TyperCommand):
    pass


class _LazyGroup(_OwnHelp, TyperGroup):
    def _package(self, ctx: Any) -> str:
        return "gridwise.cli" if ctx.parent is None else f"gridwise.cli.{self.name}"

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS[self._package(ctx)])

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        names = COMMANDS[self._package(ctx)]
        if cmd_name not in names:
            # Typer suggests a near name from these.
            self.commands = dict.fromkeys(names, self)
            return None
        module = import_module(f"{self._package(ctx)}.{cmd_name}")
        if module.__name__ in COMMANDS:
            return _LazyGroup(name=cmd_name, help=module.__doc__, rich_markup_mode=None)
        single = typer.Typer(**_SETTINGS)
        single.command(cmd_name, cls=_Command)(_with_groups(module.command))
        command = typer.main.get_command(single)
        flags.use({flag: each.metavar for each in command.params for flag in each.opts})
        return command

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or ["--help"])


def _with_groups(command: Callable[..., Any]) -> Callable[..., Any]:
    """Typer has no groups of options, so a parameter that is a dataclass of them is spread out."""
    groups: dict[str, Any] = {}
    spread = []
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            members = inspect.signature(groups[name]).parameters.values()
            spread += [member.replace(name=f"{name}_{member.name}") for member in members]
        else:
            spread.append(parameter)

    def run(**given: Any) -> Any:
        for name, group in groups.items():
            given[name] = group(*(given.pop(f"{name}_{field.name}") for field in fields(group)))
        return command(**given)

    run.__doc__ = command.__doc__
    run.__annotations__ = {each.name: each.annotation for each in spread}
    keywords = [each.replace(kind=each.KEYWORD_ONLY) for each in spread]
    vars(run)["__signature__"] = inspect.Signature(keywords)
    return run


def _print_version(wanted: bool) -> None:
    if wanted:
        from gridwise.core._build import describe

        streams.write([f"gridwise {gridwise.__version__}", f"Kernels built with {describe()}"])
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Generate, play and solve grid puzzles: Minesweeper, word search and bomb placement.

    A cell is ROW,COL, counted from 0. Exit status: 0 done or found, 1 not found, 2 bad input,
    3 gave up, 130 interrupted.

    \b
    Example:
      gridwise demo
    """


def app() -> typer.Typer:
    root = typer.Typer(cls=_LazyGroup, **_SETTINGS)
    root.callback()(_root)
    return root
