"""The names in a solution's syntax tree."""

import ast


def name_of(node: ast.AST) -> str | None:
    """Of a variable, or of an attribute of `self`."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name("self"), attribute):
            return f"self.{attribute}"
    return None


def called_name(call: ast.Call) -> str:
    """Of the function or the method."""
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")
