"""What the name of a column says that it holds. The names are in names.toml."""

import re
from functools import cache

WORD, LIST, CLUE, THEME, OTHER = "word", "list", "clue", "theme", "other"
THING, VAGUE = "thing", "vague"


def meaning_of(cell: str) -> str:
    """One of the above, or the code of a language; "" for what is no usual name."""
    name = " ".join(re.sub(r"\(.*\)|[\d_:.]", " ", cell[:60].casefold()).split())
    if name in _meanings():
        return _meanings()[name]
    parts = [_meanings().get(part, "") for part in re.split("[ /]+", name)]
    if not all(parts) or len(parts) > 3:
        return LIST if re.search(r" (?:words|word list|vocabulary|spellings)$", name) else ""
    # "Spanish word" holds Spanish, but "Spanish example" holds examples.
    languages = [part for part in parts if len(part) == 2]
    return [*(meaning for meaning in (OTHER, CLUE) if meaning in parts), *languages, parts[-1]][0]


@cache
def _meanings() -> dict[str, str]:
    import tomllib
    from importlib.resources import files

    groups = tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))
    names = groups["languages"] | groups["columns"]
    return {name.replace("_", " "): meaning for meaning in names for name in names[meaning].split()}
