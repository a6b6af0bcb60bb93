"""The picture that each field, game and result shows in Jupyter."""

from gridwise import bombs, mines, words
from gridwise.core.grids import mask_of
from gridwise.draw.bombs import blast_picture, kill_map_picture
from gridwise.draw.layout import lay_out
from gridwise.draw.mines import field_picture, game_picture, position_picture
from gridwise.draw.picture import Picture
from gridwise.draw.svg import to_svg
from gridwise.draw.words import words_picture
from gridwise.words.match import Found, Match


def svg_of(thing: object) -> str | None:
    picture = _picture_of(thing)
    return None if picture is None else to_svg(lay_out(picture))


def _picture_of(thing: object) -> Picture | None:
    match thing:
        case mines.Field():
            return field_picture(thing.cells, start=thing.start)
        case mines.Game():
            return game_picture(thing)
        case mines.Hint() if thing._view is not None:
            marked = mask_of(thing.numbers, thing._view.shape)
            rings = [thing.cell]
            return position_picture(thing._view, marked=marked, rings=rings, caption=thing.reason)
        case Found([Match(), *_]):
            paths = [match.cells for match in thing]
            caption = ", ".join(match.word for match in thing[:100])
            return words_picture(thing._grid, paths[:100], caption=caption)
        case Found():
            return words_picture(thing._grid, [thing] if thing else [], ring_starts=True)
        case words.Puzzle():
            paths = [answer.cells for answer in thing.answers]
            return words_picture(thing.grid, paths, caption=", ".join(thing.words))
        case bombs.Placement() if thing._grid is not None:
            return kill_map_picture(thing._grid, thing.cell, thing._radius, caption=repr(thing))
        case bombs.Plan() | bombs.Clearing() if thing._grid is not None:
            caption = f"Bombs: {len(thing.cells)}. Kills: {thing.kills}. Optimal: {thing.optimal}."
            return blast_picture(thing._grid, thing.cells, thing._radius, caption=caption)
    return None
