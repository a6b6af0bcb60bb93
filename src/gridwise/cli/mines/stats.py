"""gridwise mines stats"""

import sys
from collections.abc import Iterator
from statistics import median

import numpy as np

from gridwise import mines
from gridwise.cli import options, output, streams
from gridwise.cli.mines import history
from gridwise.core.text import counted

PLOT_WIDTH = 30


def command(as_json: options.Json = False) -> None:
    """Show your win rate, streaks and speed at each level, and the patterns to work on.

    Assisted games are left out of the figures. Each plot runs from your first win to your last.

    \b
    Example:
      gridwise mines stats
    """
    found = mines.statistics(history.load())
    output.show(output.Result(lambda: _lines(found), found.to_dict), as_json=as_json)
    if not found.levels:
        streams.note(history.NO_GAMES)


def _lines(found: mines.Statistics) -> Iterator[str]:
    for level in found.levels:
        yield from _level_lines(level)
        yield ""
    if advice := list(found.advice()):
        yield "What to work on"
        yield from (f"  {pattern:<12}{reason}" for pattern, reason in advice)
        yield "'gridwise mines drill' sets you positions from your mistakes."
    elif found.levels:
        yield "Your latest games show no pattern that you miss or hesitate on."


def _level_lines(level: mines.LevelStatistics) -> Iterator[str]:
    yield str(level.level)
    assisted = f"{level.assisted:,} assisted, not counted"
    if level.games:
        played = f"{level.games:,}, with {counted(level.wins, 'win')} ({level.win_rate:.0%})"
        yield f"  Games       {played}" + (f"; {assisted}" if level.assisted else "")
        yield f"  Streak      {level.streak:,} now, {level.best_streak:,} at best"
    elif level.assisted:
        yield f"  Games       {assisted}"
    if losses := level.games - level.wins:
        causes = f"{level.lost_by_mistake:,} by mistake, {level.lost_by_luck:,} by bad luck"
        unjudged = losses - level.lost_by_mistake - level.lost_by_luck
        yield f"  Losses      {causes}" + (f", {unjudged:,} not judged" if unjudged else "")
    for name, values, best, form in (
        ("Time", level.seconds, min, "{:.2f} s"),
        ("3BV/s", level.three_bv_per_second, max, "{:.2f}"),
        ("Efficiency", level.efficiency, max, "{:.0%}"),
    ):
        if values:
            figures = f"best {form.format(best(values))}, median {form.format(median(values))}"
            yield f"  {name:<12}{figures:<33}{_plot(values)}".rstrip()


def _plot(values: list[float]) -> str:
    """One line of bars, each the median of some wins in a row."""
    if len(values) < 2:
        return ""
    bars = "▁▂▃▄▅▆▇█" if sys.stdout.encoding.lower().startswith("utf") else "_.-=*#"
    parts = np.array_split(values, min(len(values), PLOT_WIDTH))
    heights = [median(part.tolist()) for part in parts]
    low, span = min(heights), max(heights) - min(heights) or 1
    return "".join(bars[round((height - low) / span * (len(bars) - 1))] for height in heights)
