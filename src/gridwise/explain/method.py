"""What a lesson is made of: methods that are set up on a grid."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from gridwise.core.cells import Cell
from gridwise.core.steps import Steps
from gridwise.mines.pictures import letter_look
from gridwise.picture.description import Look, Picture

Variables: TypeAlias = Mapping[str, Any]


class Memory(NamedTuple):
    """What a method remembers at one step, besides its pending cells."""

    lines: Sequence[str] = ()
    columns: Sequence[int] = ()
    """A number to show under each column of the grid."""
    marker: Cell | None = None
    """Where `Method.marker` stands."""


class Ending(NamedTuple):
    note: str
    """The answer in a sentence."""
    cells: Sequence[Cell] = ()
    memory: Memory = Memory()


class Method(NamedTuple):
    name: str
    title: str
    start: Callable[[], Steps[Any]]
    """Gives the same steps each time, so that going back can run them again."""
    functions: Sequence[Callable[..., object]]
    """Those whose source is shown: every one in which a step can stop."""
    picture: Picture
    """The grid before the first step, and its legend."""
    pending: str
    """What the method calls `Step.pending`."""
    ending: Callable[[Any], Ending]
    memory: Callable[[Variables], Memory] = lambda variables: Memory()
    """Reads it from the variables of the running method."""
    written: Callable[[str], Look] = letter_look
    """The look of what a step writes."""
    marker: Look | None = None
    joined: bool = False
    """The pending cells are a path, to be drawn as a line."""


class Lesson(NamedTuple):
    """A problem, and the methods that solve it side by side."""

    title: str
    methods: Sequence[Method]

    def to_dict(
        self, *, steps: int | None = None, progress: Callable[[float, float], None] | None = None
    ) -> dict[str, Any]:
        """The first `steps` steps of each method, as the player in player.js takes them."""
        from gridwise.explain.player import lesson_data

        return lesson_data(self, steps, progress)
