"""Makes docs/reference/ from the docstrings: python scripts/reference.py"""

import inspect
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

import griffe

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "docs" / "reference"
SUBPACKAGES = ["problems", "check", "explain", "mines", "words", "bombs", "large", "envs"]
PACKAGES = ["gridwise", *(f"gridwise.{name}" for name in SUBPACKAGES)]
HEADER = "<!-- Made from the docstrings by scripts/reference.py. Edit those, and run it. -->"
WIDTH = 88
FOR_USERS = {"Problem": ["name", "text", "examples", "read", "to_dict"]}
"""Of these classes, the other members are for whoever writes a subclass."""

Definition: TypeAlias = griffe.Object | griffe.Alias


def load() -> dict[str, griffe.Module]:
    """The public packages. They are read from the source, which has the types as written."""
    root = griffe.load("gridwise", search_paths=[ROOT / "src"], allow_inspection=False)
    return {name: root.modules_collection[name] for name in PACKAGES}


def exports(package: griffe.Module) -> list[Definition]:
    """Functions, then classes, then constants."""
    order = ["function", "class", "attribute"]
    found = [package[name] for name in import_module(package.path).__all__]
    return sorted(
        (each for each in found if not each.is_module),
        key=lambda each: (order.index(each.kind.value), each.name),
    )


def members(definition: Definition) -> list[Definition]:
    """A class's public methods and attributes, with those of our own base classes."""
    if not definition.is_class:
        return []
    found = definition.all_members
    names = FOR_USERS.get(definition.name) or [name for name in found if not name.startswith("_")]
    return [found[name] for name in names if not is_incidental(found[name])]


def is_constant(member: Definition) -> bool:
    """A member of an enum, whose value can stand for its docstring."""
    return member.is_attribute and member.name.isupper() and member.parent.is_class


def is_incidental(member: Definition) -> bool:
    """An attribute that is only assigned, such as those that Gymnasium asks for."""
    return member.is_attribute and not (
        member.annotation or member.docstring or is_constant(member)
    )


def docstring(definition: Definition) -> str:
    if any("lists_options" in str(each.value) for each in getattr(definition, "decorators", [])):
        # That decorator adds the options when the module is imported.
        return inspect.getdoc(pkgutil.resolve_name(definition.canonical_path))
    return definition.docstring.value if definition.docstring else ""


def undocumented(packages: dict[str, griffe.Module]) -> list[str]:
    public = [each for package in packages.values() for each in exports(package)]
    public += [member for each in public for member in members(each) if not is_constant(member)]
    return sorted({each.canonical_path for each in public if not docstring(each)})


def parameters(function: Definition) -> Iterator[str]:
    starred = False
    for each in function.parameters:
        if each.name in ("self", "cls"):
            continue
        if each.kind.name == "keyword_only" and not starred:
            yield "*"
        starred = starred or each.kind.name in ("keyword_only", "var_positional")
        stars = {"var_positional": "*", "var_keyword": "**"}.get(each.kind.name, "")
        annotation = f": {each.annotation}" if each.annotation else ""
        default = f" = {each.default}" if each.default and not stars else ""
        yield f"{stars}{each.name}{annotation}{default}"


def signature(name: str, function: Definition) -> str:
    listed = list(parameters(function))
    returns = f" -> {function.returns}" if function.returns and function.name != "__init__" else ""
    text = f"{name}({', '.join(listed)}){returns}"
    if len(text) > WIDTH:
        text = "\n".join([f"{name}(", *(f"    {each}," for each in listed), f"){returns}"])
    return f"```python\n{text}\n```"


def assignment(attribute: Definition) -> str:
    value = f" = {attribute.value}" if attribute.value else f": {attribute.annotation}"
    return f"```python\n{attribute.name}{value}\n```"


def one_line(text: str) -> str:
    return " ".join(text.split())


def prose(definition: Definition) -> Iterator[str]:
    """The docstring as paragraphs of Markdown."""
    text = docstring(definition)
    for section in griffe.Docstring(text).parse("google", warnings=False):
        match section.kind.value:
            case "parameters":
                yield "\n".join(f"- `{p.name}`: {one_line(p.description)}" for p in section.value)
            case "returns" | "yields":
                lines = " ".join(each.description for each in section.value)
                yield f"**{section.kind.value.capitalize()}:** {one_line(lines)}"
            case "raises":
                for each in section.value:
                    yield f"**Raises `{each.annotation}`:** {one_line(each.description)}"
            case "text":
                yield section.value
            case other:
                raise SystemExit(f"{definition.path}: cannot show a section of {other}")


def entry(definition: Definition) -> Iterator[str]:
    name = definition.name
    yield f"## `{name}`"
    if definition.is_function:
        yield signature(name, definition)
    elif definition.is_class and (init := definition.members.get("__init__")) and init.lineno:
        yield signature(name, init)
    elif definition.is_attribute:
        yield assignment(definition)
    yield from prose(definition)

    methods = [each for each in members(definition) if each.is_function]
    attributes = [each for each in members(definition) if not each.is_function]
    if attributes:
        yield "| Attribute | Meaning |\n| --- | --- |\n" + "\n".join(map(row, attributes))
    for method in methods:
        yield f"### `{name}.{method.name}`"
        yield signature(method.name, method)
        yield from prose(method)


def row(attribute: Definition) -> str:
    name = attribute.name
    if is_constant(attribute):
        name += f" = {attribute.value}"
    elif attribute.annotation:
        name += f": {attribute.annotation}"
    cells = [f"`{name}`", one_line(docstring(attribute))]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def file_name(package: griffe.Module) -> str:
    return f"{package.name}.md"


def links(definitions: list[Definition]) -> Iterator[str]:
    """To their headings. Of two that differ only in case, the second has a numbered anchor."""
    seen = set()
    for each in definitions:
        anchor = each.name.lower()
        yield f"[`{each.name}`](#{anchor}{'-1' if anchor in seen else ''})"
        seen.add(anchor)


def type_aliases(definitions: list[Definition]) -> dict[str, Definition]:
    """Those of ours that the signatures use, and those that they use in turn."""
    callables = [each for one in definitions for each in (one, *members(one)) if each.is_function]
    pending = [each.returns for each in callables]
    pending += [parameter.annotation for each in callables for parameter in each.parameters]
    found = {}
    while pending:
        annotation = pending.pop()
        for part in annotation.iterate(flat=True) if isinstance(annotation, griffe.Expr) else ():
            if isinstance(part, griffe.ExprName) and part.canonical_path.startswith("gridwise."):
                target = definitions[0].modules_collection[part.canonical_path]
                if target.is_attribute and part.name not in found:
                    found[part.name] = target
                    pending.append(target.value)
    return found


def page(package: griffe.Module) -> str:
    found = exports(package)
    parts = [HEADER, f"# `{package.path}`", *prose(package), ",\n".join(links(found))]
    parts += [part for each in found for part in entry(each)]
    if aliases := type_aliases(found):
        lines = "\n".join(f"{name} = {aliases[name].value}" for name in sorted(aliases))
        parts += ["## Types in these signatures", f"```python\n{lines}\n```"]
    return "\n\n".join(parts) + "\n"


def pages(packages: dict[str, griffe.Module]) -> dict[str, str]:
    """The text of each file of the reference, by name."""
    listed = [
        f"- [`{name}`]({file_name(package)}): {docstring(package).splitlines()[0]}"
        for name, package in packages.items()
    ]
    start = "[Using the library](../python.md) has what all calls share."
    index = "\n\n".join([HEADER, "# API reference", start, "\n".join(listed)]) + "\n"
    return {"README.md": index} | {file_name(each): page(each) for each in packages.values()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages(load()).items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
