"""Gives a command the options of a dataclass that the library declares.

    def command(file: str, *, page: Annotated[PageOptions, Group(title="The page")]): ...

Each field becomes a flag of its name, and the docstring under the field becomes its help.
"""

import dataclasses
import inspect
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import typer

from gridwise.cli import flags
from gridwise.cli.options import typed_text
from gridwise.core.errors import Option

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_METAVARS: dict[object, str] = {int: "N", float: "N", Path: "FILE", str: "TEXT", list[str]: "TEXT"}


class Flag(NamedTuple):
    """How a command spells one field, where the field's own name and type are not enough."""

    name: str | None = None
    metavar: str | None = None
    help: str | None = None
    value: object = None
    """Makes it a switch that sets the field to this, as `--lowercase` sets `case` to "lower"."""
    parse: Callable[[Any], object] | None = None
    """Makes the field's value from what was typed, which is a list if the flag can be repeated."""
    type: object = None
    """What is typed: `str`, `int`, `float`, `Path`, `list[str]` or a `Literal`."""


class Group(NamedTuple):
    """Which fields of a dataclass a command offers, and how. The others keep their defaults."""

    only: Collection[str] | None = None
    without: Collection[str] = ()
    prefix: str = ""
    """With "words", the field `format` is `--words-format`, and `words_format` in a message."""
    title: str | None = None
    """The heading of these options in the help."""
    flags: Mapping[str, Flag] = {}


class GroupOption:
    """One field of a dataclass, as an option of a command."""

    def __init__(self, parameter: str, owner: type, field: dataclasses.Field[object], group: Group):
        self.parameter, self.owner, self.field, self.title = parameter, owner, field, group.title
        self.name = f"{parameter}_{field.name}"
        self.keyword = f"{group.prefix}_{field.name}" if group.prefix else field.name
        self.flag = group.flags.get(field.name, Flag())
        self.type = self.flag.type or (_typed_as(field.type) if self.flag.value is None else bool)
        self.switches = self._switches() if self.type is bool else {}
        """The value that each flag sets, if the flags take none."""

    def _switches(self) -> dict[str, object]:
        on, off = flags.flag_name(self.keyword), flags.flag_name(f"no_{self.keyword}")
        if self.flag.value is not None:
            return {self.flag.name or on: self.flag.value}
        if self.field.default is None:
            on, off = self.flag.name.split("/") if self.flag.name else (on, off)
            return {on: True, off: False}
        if self.field.default:
            return {self.flag.name or off: False}
        return {self.flag.name or on: True}

    def spellings(self) -> list[flags.Spelling]:
        if self.switches:
            switches = self.switches.items()
            return [flags.Spelling(self.keyword, name, value=value) for name, value in switches]
        name = self.flag.name or flags.flag_name(self.keyword)
        return [flags.Spelling(self.keyword, name, self._metavar())]

    def _metavar(self) -> str:
        return self.flag.metavar or _METAVARS.get(self.type) or "|".join(get_args(self.type))

    def typer_parameter(self) -> inspect.Parameter:
        """Its default is None, so that the dataclass has the only real one."""
        option = typer.Option(
            "/".join(spelling.flag for spelling in self.spellings()),
            metavar=None if self.switches else self._metavar(),
            case_sensitive=False,
            rich_help_panel=self.title,
        )
        annotation = Annotated[self.type, option]  # type: ignore[name-defined]
        keyword_only = inspect.Parameter.KEYWORD_ONLY
        return inspect.Parameter(self.name, keyword_only, default=None, annotation=annotation)

    def value(self, typed: object) -> object:
        """The field's value, from what Typer parsed."""
        if self.switches:
            values = list(self.switches.values())
            return values[0] if typed else values[-1]
        if self.flag.parse:
            return self.flag.parse(typed)
        if isinstance(typed, list):
            return tuple(map(typed_text, typed))
        return typed_text(typed) if isinstance(typed, str) else typed

    def help(self) -> str:
        """Reads the dataclass's source, so it is for `--help` alone."""
        from gridwise.core.options import field_summary

        text = self.flag.help or field_summary(self.owner, self.field.name)
        default = self.field.default
        if not self.switches and isinstance(default, str | int | float) and default != "":
            return f"{text}  [default: {default}]"
        return text


def expand(command: Callable[..., object]) -> tuple[Callable[..., object], list[GroupOption]]:
    """The command as Typer needs it, with a parameter for each option of each of its groups."""
    owners: dict[str, type] = {}
    options: list[GroupOption] = []
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        owner, group = parameter.annotation, Group()
        if get_origin(owner) is Annotated:
            owner, group = get_args(owner)[:2]
        if isinstance(owner, type) and dataclasses.is_dataclass(owner):
            owners[name] = owner
            members = [GroupOption(name, owner, field, group) for field in _offered(owner, group)]
            options += members
            parameters += [member.typer_parameter() for member in members]
        else:
            parameters.append(parameter.replace(kind=parameter.KEYWORD_ONLY))

    def run(**arguments: object) -> object:
        values: dict[str, dict[str, object]] = {name: {} for name in owners}
        for option in options:
            if (typed := arguments.pop(option.name)) is not None:
                values[option.parameter][option.field.name] = option.value(typed)
        return command(**arguments, **{name: owners[name](**values[name]) for name in owners})

    run.__doc__ = command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(run)["__signature__"] = inspect.Signature(parameters)
    return run, options


def given(options: "DataclassInstance") -> list[str]:
    """The flags of the fields that differ from their defaults."""
    return [
        flags.name_of(Option(field.name, value))
        for field in dataclasses.fields(options)
        if (value := getattr(options, field.name)) != field.default
    ]


def _offered(owner: "type[DataclassInstance]", group: Group) -> list[dataclasses.Field[object]]:
    fields = {field.name: field for field in dataclasses.fields(owner)}
    if unknown := {*(group.only or ()), *group.without, *group.flags} - fields.keys():
        raise TypeError(f"{owner.__name__} has no field {min(unknown)}")
    names = fields if group.only is None else group.only
    return [fields[name] for name in names if name not in group.without]


def _typed_as(allowed: object) -> object:
    """Of the types that a field allows, the one that can be typed on a command line."""
    members = get_args(allowed) if get_origin(allowed) in (Union, UnionType) else (allowed,)
    types = {get_origin(member) or member: member for member in members if member is not NoneType}
    if types.keys() & {Path, os.PathLike}:
        return Path
    if types.keys() & {Sequence, list, tuple}:
        return list[str]
    for simple in (str, Literal, float, int, bool):
        if simple in types:
            return types[simple]
    raise TypeError(f"a field of type {allowed} needs Flag(type=...), or to be left out")
