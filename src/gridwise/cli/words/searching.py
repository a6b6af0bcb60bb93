"""What `words find` and `words solve` share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

import typer

from gridwise.cli.options import typed_text
from gridwise.core.errors import GaveUp, GridError
from gridwise.words.folding import Matching
from gridwise.words.rules import Rules


def rule_option(flag: str, help: str) -> object:
    return typer.Option(flag, help=help, rich_help_panel="How a word may run")


def _matching_option(flag: str, help: str, metavar: str | None = None) -> object:
    return typer.Option(flag, help=help, metavar=metavar, rich_help_panel="How letters match")


Paths = Annotated[bool, rule_option("--paths", "Paths of side-by-side cells, which may bend.")]
Diagonal = Annotated[bool, rule_option("--diagonal", "A path may move diagonally too.")]
Lines = Annotated[
    bool, rule_option("--lines", "Straight lines in 8 directions, as in a printed puzzle.")
]
MatchCase = Annotated[bool, _matching_option("--match-case", "Tell capitals from small letters.")]
IgnoreAccents = Annotated[
    bool, _matching_option("--ignore-accents", "Let a letter match with or without its accents.")
]
Wildcard = Annotated[
    str | None, _matching_option("--wildcard", "This cell, such as ?, matches any letter.", "CELL")
]


def matching_of(match_case: bool, ignore_accents: bool, wildcard: str | None) -> Matching:
    return Matching(
        ignore_case=not match_case,
        ignore_accents=ignore_accents,
        wildcard=wildcard and typed_text(wildcard),
    )


def given_rules(flags: Mapping[Rules, bool]) -> Rules | None:
    given = [rules for rules, is_set in flags.items() if is_set]
    if len(given) > 1:
        raise GridError(f"give only one of --{given[0]} and --{given[1]}")
    return given[0] if given else None


@contextmanager
def timeout_advice() -> Iterator[None]:
    try:
        yield
    except GaveUp as error:
        raise GaveUp(f"{error}; --timeout gives it longer") from None
