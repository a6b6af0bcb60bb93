"""The words of a proof's steps, up to what they settle. A clue is what a number still needs."""

from collections.abc import Collection

from gridwise.core.cells import Cell
from gridwise.core.text import capitalised, counted, plural
from gridwise.mines.coach.proofs.facts import Clue
from gridwise.mines.coach.proofs.patterns import Pattern
from gridwise.mines.field import View
from gridwise.mines.solver.phrases import named, place


def one_number(view: View, clue: Clue, found: Collection[Cell]) -> str:
    """A number with all its mines, or no cell to spare, or that cannot be met."""
    number = named(view, [clue.at])
    if clue.need < 0:
        return f"{number} would touch {counted(len(found), 'mine')}, {_at(found)}"
    if clue.need > 0:
        room = f"only {counted(len(clue.cells), 'cell')}" if clue.cells else "no cell"
        joint = "and" if clue.need == len(clue.cells) else "but"
        return f"{_needs(view, clue)} {joint} has {room} left"
    if found:
        return f"{number} already has its {plural(len(found), 'mine')}, {_at(found)}"
    return f"{number} touches no mine"


def two_numbers(view: View, heavy: Clue, light: Clue, *, clears: bool) -> str:
    """`heavy` puts into the shared cells all that `light` needs, or more.

    If `clears`, the words lead to the safe cells of `light`, and otherwise to the mines of `heavy`.
    """
    own, shared = heavy.cells - light.cells, _among(heavy.cells & light.cells)
    amount, other = heavy.need - len(own), named(view, [light.at])
    needs = _needs(view, heavy)
    if amount == light.need and not clears:
        return (
            f"{other} allows only {counted(amount, 'mine')} {shared}. "
            f"{capitalised(needs)} and has only {counted(len(own), 'other cell')}"
        )
    if own:
        least = "at least " if amount > light.need else ""
        needs += f" and can have only {len(own)} {_at(own)}, which puts {least}{amount}"
    if amount > light.need:
        return f"{needs} {shared}, but {other} allows only {light.need}"
    return f"{needs} {shared}. That is all that {other} still needs"


def pattern(view: View, found: Pattern) -> str:
    first, *between, last = found.numbers
    where = f"from {place(first)} to {place(last)}" if between else f"at {place(first, last)}"
    shown = sum(int(view[number]) for number in found.numbers)
    is_reduced = shown > sum(map(int, found.name.split("-")))
    reduced = "less their known mines, " if is_reduced else ""
    return f"{reduced}the numbers {where} make a {found.name} pattern"


def group(view: View, clue: Clue, cells: Collection[Cell], amount: int, *, least: bool) -> str:
    """A number's share in a count: the `least` or the most mines that it leaves to these cells."""
    number = named(view, [clue.at])
    if len(cells) == len(clue.cells):
        return f"{_needs(view, clue)} {_among(cells)}"
    if least:
        return f"{number} needs at least {counted(amount, 'mine')} {_among(cells)}"
    return f"{number} allows at most {counted(amount, 'mine')} {_among(cells)}"


def total(count: int, left: int, groups: list[int], others: int, *, least: bool) -> str:
    """A step from the total, where `left` of `count` mines are unknown.

    `groups` take some of them, and `others` cells are in no group.
    """
    if left < 0:
        return f"the board would hold {counted(count - left, 'mine')}, not {count:,}"
    if left == 0 and not groups:
        return "no mine is left to find"
    supply = f"the board has {counted(count, 'mine')}"
    if left < count:
        supply = f"with {count - left:,} of the {count:,} mines known, {left or 'none'} "
        supply += "are left" if left > 1 else "is left"
    those = "those groups" if len(groups) > 1 else "that group"
    room = sum(groups) + (0 if least else others)
    joint = "and" if room == left else "but"
    if least:
        share = str(room) if room > left else {1: "it", 2: "both"}.get(left, "them all")
        take = "take" if len(groups) > 1 else "takes"
        return f"{supply}, {joint} {those} {take} {share}"
    if not groups:
        return f"{supply}, {joint} there is room for only {room:,}"
    rest = f" and the {counted(others, 'other hidden cell')}" if others else ""
    return f"{supply}, {joint} {those}{rest} can hold only {room:,}"


def _needs(view: View, clue: Clue) -> str:
    need = counted(clue.need, "mine")
    if clue.need < view[clue.at]:
        need = need.replace(" ", " more ")
    return f"{named(view, [clue.at])} needs {need}"


def _at(cells: Collection[Cell]) -> str:
    return f"at {place(*sorted(cells))}"


def _among(cells: Collection[Cell]) -> str:
    return f"among {place(*sorted(cells))}" if len(cells) > 1 else _at(cells)
