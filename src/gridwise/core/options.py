"""Groups of options: frozen dataclasses whose fields are keywords, flags and fields of the API.

The docstring under each field is the option's help in all three.
"""

import ast
import inspect
import sys
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Options = TypeVar("Options", bound="DataclassInstance")
Function = TypeVar("Function", bound=Callable[..., object])


def take_options(group: type[Options], values: dict[str, Any]) -> Options:
    """Make `group` of those `values` that are its fields, and remove them from `values`."""
    names = [field.name for field in fields(group) if field.name in values]
    return group(**{name: values.pop(name) for name in names})


def lists_options(*groups: "type[DataclassInstance]") -> Callable[[Function], Function]:
    """Show a function's `**options` in `help()` as the fields of these groups.

    They take its place in the signature, and replace the line "**options" of the docstring.
    """

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        parameters = {parameter.name: parameter for parameter in own}
        entries = []
        for group in groups:
            for name, parameter in inspect.signature(group).parameters.items():
                parameters.setdefault(name, parameter)
                entries.append(f"{name}: {field_docstring(group, name)}")
        vars(function)["__signature__"] = signature.replace(parameters=list(parameters.values()))
        lines = "\n    ".join(entry.replace("\n", "\n        ") for entry in entries)
        function.__doc__ = (inspect.getdoc(function) or "").replace("**options", lines)
        return function

    return decorate


def field_docstring(group: type, name: str) -> str:
    """The string under a field of a dataclass, or "" if it has none."""
    found = (_field_docstrings(base.__module__).get((base.__name__, name)) for base in group.mro())
    return next(filter(None, found), "")


def field_summary(group: type, name: str) -> str:
    """The first paragraph of that string, as one line of plain text."""
    return " ".join(field_docstring(group, name).partition("\n\n")[0].replace("`", "").split())


@cache
def _field_docstrings(module: str) -> dict[tuple[str, str], str]:
    """By class and field. Python keeps them only in the source, which a frozen program lacks."""
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (OSError, TypeError):
        return {}
    docstrings = {}
    for definition in ast.walk(tree):
        if isinstance(definition, ast.ClassDef):
            for pair in pairwise(definition.body):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        docstrings[definition.name, name] = inspect.cleandoc(text)
    return docstrings
