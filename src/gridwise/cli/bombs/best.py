"""gridwise bombs best"""

from gridwise import bombs
from gridwise.bombs.single import NoPlacement
from gridwise.cli import NOT_FOUND, inputs, options, output, tiles
from gridwise.core.arrays import Codes
from gridwise.core.types import Progress


def command(
    file: inputs.GridFile,
    radius: options.Radius = None,
    *,
    reading: inputs.BombsReading,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    out: options.Out = None,
) -> int:
    """Find the cell where one bomb kills the most enemies.

    The grid holds W for a wall, E for an enemy and 0 for an empty cell. A blast runs along its row
    and column to the nearest walls. Exits with 1 if no cell is empty. A large text, .npy or Zarr
    grid is read a tile at a time.

    \b
    Example:
      gridwise bombs best 0E00/E0WE/0E00
    """
    output.check_target(out)

    def in_tiles(report: Progress) -> tuple[bombs.Placement | None, Codes | None]:
        from gridwise import large

        return large.best(file, radius=radius, progress=report), None

    def in_memory() -> tuple[bombs.Placement | None, Codes | None]:
        grid, example = inputs.load_bomb_example(file, reading)
        best = bombs.best(grid, radius=radius)
        if radius is None:
            inputs.compare(example, best.kills if best else 0)
        return best, grid

    placement, grid = tiles.GridArguments(file, reading, scheduler, out).search(in_tiles, in_memory)
    answer = placement or NoPlacement(grid)
    result = output.Result.of(answer, grid, lambda: [answer.summary()])
    output.show(result, as_json=as_json, out=out)
    return NOT_FOUND if placement is None else 0
