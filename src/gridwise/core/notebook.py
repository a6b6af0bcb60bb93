"""Lets fields, games and results draw themselves in Jupyter."""


class Drawable:
    """A base for what draw/results.py has a picture of."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        # The one import that points against the layers; only a notebook ever runs it.
        from gridwise.draw.results import svg_of

        return svg_of(self)
