"""What a grid's rows look like, by which to tell a title from a row that is damaged."""

import re
from unicodedata import category

from gridwise.core.text import letters
from gridwise.formats.grids import MAX_TITLE_LENGTH
from gridwise.formats.grids.lines import Kind, Line


class Look:
    def __init__(self, rows: list[Line], known: str) -> None:
        """`known` has a game's symbols, and is empty for a grid of letters."""
        sample = rows[1:][-20:] or rows
        self.shape = self.separator, self.width = sample[-1].shape
        self.is_game = bool(known)
        cells = "".join("".join(row.cells[:100]) for row in sample if row.kind is not Kind.RULE)
        self.symbols = {*cells.replace("Qu", ""), *known}
        self.categories = set(map(category, self.symbols))
        self.has_digits = "1" in known if known else "Nd" in self.categories

    def is_size(self, line: Line) -> bool:
        """Is it a size or a count, and certainly not a row of digits?"""
        if line.kind is not Kind.SIZE or line.bare.startswith("0"):
            return False
        if re.search("[x×X]", line.bare) or (len(line.numbers) > 1 and not self.separator):
            return True
        if line.shape == self.shape:
            return not self.has_digits and len(line.numbers) > 1
        return len(line.numbers) > 1 or not self.has_digits or self.width > 3

    def is_title(self, line: Line, *, is_alone: bool) -> bool:
        """Is it unlike a row, even one that is too short or has a mistyped cell?

        It `is_alone` if no line that may be a row touches it.
        """
        if line.kind is Kind.HEADING:
            return True
        if line.kind is Kind.SIZE or len(line.text) > 2 * MAX_TITLE_LENGTH:
            return False
        if line.kind is Kind.RULE:
            is_symbol = line.bare[0] in self.symbols or (self.is_game and line.bare[0] == "#")
            return line.shape != self.shape or not is_symbol
        length, foreign = len(letters(re.sub(r"[ ,;|\t]", "", line.bare))), self._foreign(line)
        if not is_alone and (length < 2 or (self.is_game and not foreign)):
            return False
        if line.kind is Kind.WORDS:
            has_word = any(len(cell) > 2 for cell in line.cells)
            may_have_holes = not self.separator and len(line.text.rstrip()) <= self.width
            is_other_length = abs(length - self.width) > 1 and not may_have_holes
            is_unlike = is_alone or foreign > 1 or is_other_length
            return is_unlike and (has_word or line.shape != self.shape)
        if line.separator:  # as in "Puzzle 1 A"
            return line.separator != self.separator and foreign > 1 and line.kind is Kind.ROW
        if line.shape == self.shape:
            return self.is_game and foreign > 0 and line.bare.istitle() and line.bare[:3].isalpha()
        if self.separator:  # Only a row that has lost its separators could look so.
            return is_alone or foreign > 1 or length != self.width or self.separator in line.text
        return is_alone or (foreign > 1 and 2 * foreign >= length)

    def is_footer(self, line: Line, *, is_apart: bool) -> bool:
        """That takes more than a title does, since it may be a last row that is cut off."""
        if line.kind is Kind.RULE:
            return self.is_title(line, is_alone=is_apart)
        is_prose = not line.bare.isalnum() and re.search(r"[^\W\d]{3}", line.bare) is not None
        return is_prose and (is_apart or self.is_game) and self.is_title(line, is_alone=is_apart)

    def may_be_title(self, first: Line, rest: list[Line]) -> bool:
        """Might the first row be a title that happens to be as long as a row?"""
        if self.is_game or self.separator or first.kind is Kind.SIZE:
            return False
        is_word = first.bare[0].isupper() and all(map(str.islower, first.bare[1:]))
        is_name = is_word or re.fullmatch(r"[^\W\d]{2,}\W?\d+", first.bare)
        is_apart = len(rest) > 1 and rest[0].is_apart and not rest[1].is_apart
        return is_apart or bool(is_name and self.width > 2 and self._foreign(first))

    def _foreign(self, line: Line) -> int:
        """How many of its letters and digits are of a sort that no row holds."""
        chars = [char for char in line.bare.replace("Qu", "") if char.isalnum()]
        if self.is_game:
            return sum(char not in self.symbols for char in chars)
        return sum(category(char) not in self.categories for char in chars)
