"""Lets fields, games and results draw themselves, in Jupyter too."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwise.picture.description import Picture


class Drawable:
    __slots__ = ()

    def _picture(self) -> "Picture | None":
        """None for a result whose grid is not in memory."""
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        from gridwise.picture.files import picture_file

        picture = self._picture()
        return None if picture is None else picture_file(picture, ".svg").decode()
