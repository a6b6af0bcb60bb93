"""gridwise mines drill"""

from typing import Annotated

import typer

from gridwise import mines
from gridwise.cli import screen
from gridwise.cli.mines import history
from gridwise.core.checks import check_choice
from gridwise.core.errors import GridError
from gridwise.core.notices import notify


def command(
    pattern: Annotated[
        str | None,
        typer.Option(
            "--pattern",
            metavar="NAME",
            help=f"Fresh positions of one pattern: {', '.join(mines.PATTERNS)}.",
        ),
    ] = None,
) -> int:
    """Practise on positions from your own mistakes: mark what is certain, and see the proof.

    What you miss comes back more often. When no mistake is left, the positions are fresh ones.

    \b
    Example:
      gridwise mines drill --pattern 1-2-1
    """
    if pattern is not None:
        check_choice(pattern, "pattern", list(mines.PATTERNS))
    if not screen.attach():
        raise GridError("drills need a terminal; 'gridwise web' has them too")
    from gridwise.tui.play.drill import DrillApp

    history.load()  # so that any games that are new to it are judged under a progress bar
    app = DrillApp(mines.Drills(), pattern)
    status = screen.run(app)
    for notice in app.notices:
        notify(notice)
    return status
