"""The tree of commands. A command's module is imported only when it is run or listed."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import gridwise
from gridwise.cli import streams

# Each name is a module under cli/ with a function `command`, or a package of such modules.
COMMANDS = {
    "gridwise.cli": ("demo", "mines", "words", "bombs", "explain"),
    "gridwise.cli.mines": ("new", "reveal", "analyze", "play", "simulate", "convert", "huge"),
    "gridwise.cli.words": ("find", "solve", "puzzle"),
    "gridwise.cli.bombs": ("best", "plan"),
}
_SETTINGS: dict[str, Any] = {
    "add_completion": False,
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}


class _LazyGroup(TyperGroup):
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
        single.command(cmd_name)(module.command)
        return typer.main.get_command(single)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or ["--help"])


def _print_version(wanted: bool) -> None:
    if wanted:
        streams.write([f"gridwise {gridwise.__version__}"])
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
