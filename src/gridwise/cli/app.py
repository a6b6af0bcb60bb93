"""The tree of commands, and their help. A command's module is imported only to run or list it."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

import gridwise
from gridwise.cli import flags, groups, streams

if TYPE_CHECKING:
    from typer._click import Command, Context, HelpFormatter, Parameter

# Each name is a module under cli/ with a function `command`, or a package of such modules.
COMMANDS = {
    "gridwise.cli": ("demo", "mines", "words", "bombs", "problems", "explain", "check", "web"),
    "gridwise.cli.mines": (
        "new",
        "reveal",
        "analyze",
        "play",
        "review",
        "history",
        "stats",
        "drill",
        "simulate",
        "convert",
        "huge",
    ),
    "gridwise.cli.words": ("find", "solve", "board", "puzzle", "book"),
    "gridwise.cli.bombs": ("best", "plan"),
}
_WIDEST_FLAG_COLUMN = 24


def app() -> typer.Typer:
    root = _typer(_LazyGroup)
    root.callback()(_root)
    return root


def _print_version(is_given: bool) -> None:
    if is_given:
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


def _typer(group: type[TyperGroup] | None = None) -> typer.Typer:
    return typer.Typer(
        cls=group,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def _print_help(ctx: "Context", _: "Parameter", is_given: bool) -> None:
    if is_given:
        streams.write(ctx.get_help().split("\n"))
        raise typer.Exit


def _printing_safely(help_option: TyperOption | None) -> TyperOption | None:
    """Typer's own way to print the help would turn a closed pipe into exit status 1."""
    if help_option:
        help_option.callback = _print_help
    return help_option


class _Command(TyperCommand):
    group_options: Sequence[groups.GroupOption] = ()

    def get_help_option(self, ctx: "Context") -> TyperOption | None:
        return _printing_safely(super().get_help_option(ctx))

    def collect_usage_pieces(self, ctx: "Context") -> list[str]:
        """Without the braces that Typer puts around a required argument."""
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        """Each group of options under its own heading."""
        group_help = {option.name: option.help() for option in self.group_options}
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            assert isinstance(parameter, TyperArgument | TyperOption)
            parameter.help = group_help.get(parameter.name or "", parameter.help)
            usual = "Arguments" if isinstance(parameter, TyperArgument) else "Options"
            if record := parameter.get_help_record(ctx):
                sections.setdefault(parameter.rich_help_panel or usual, []).append(record)
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records, col_max=_WIDEST_FLAG_COLUMN)

    def invoke(self, ctx: "Context") -> object:
        spellings: list[flags.Spelling] = []
        for option in self.params:
            if isinstance(option, TyperOption):
                metavar = None if option.is_flag else option.make_metavar(ctx)
                for flag in (*option.opts, *option.secondary_opts):
                    spellings += flags.spellings_of(flag, metavar)
        for member in self.group_options:
            spellings += member.spellings()
        flags.use(spellings)
        return super().invoke(ctx)


def make_command(name: str, function: Callable[..., object]) -> "Command":
    expanded, group_options = groups.expand(function)
    single = _typer()
    single.command(name, cls=_Command)(expanded)
    command = typer.main.get_command(single)
    assert isinstance(command, _Command)
    command.group_options = group_options
    return command


class _LazyGroup(TyperGroup):
    def get_help_option(self, ctx: "Context") -> TyperOption | None:
        return _printing_safely(super().get_help_option(ctx))

    def _package(self, ctx: "Context") -> str:
        return "gridwise.cli" if ctx.parent is None else f"gridwise.cli.{self.name}"

    def list_commands(self, ctx: "Context") -> list[str]:
        return list(COMMANDS[self._package(ctx)])

    def get_command(self, ctx: "Context", cmd_name: str) -> "Command | None":
        names = COMMANDS[self._package(ctx)]
        if cmd_name not in names:
            # Typer suggests a near name from these.
            self.commands = dict.fromkeys(names, self)
            return None
        module = import_module(f"{self._package(ctx)}.{cmd_name}")
        if module.__name__ in COMMANDS:
            return _LazyGroup(name=cmd_name, help=module.__doc__, rich_markup_mode=None)
        return make_command(cmd_name, module.command)

    def format_commands(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        """Each with its whole first sentence, which Typer would cut off at the margin."""
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, it.get_short_help_str(limit=200)) for name, it in commands.items() if it]
            )

    def parse_args(self, ctx: "Context", args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or ["--help"])
