"""What the lines around a grid must be for a reading to stand: titles, rules or its size."""

import re
from collections import Counter
from itertools import pairwise

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_HEADING_LINES, MAX_TITLE_LENGTH
from gridwise.core.text import letters
from gridwise.reading.blocks import is_rule, numbers_on, paragraphs
from gridwise.reading.source import Document
from gridwise.reading.splitting import GAPS, Texts, find_separator, tokens
from gridwise.reading.table import Table


class Rows:
    """What a grid's rows look like, judged by the last ones, which no heading reaches.

    `known` has a game's symbols, and is empty for letters. `last_lines` end the text's paragraphs.
    """

    def __init__(self, lines: Texts, document: Document, known: str, last_lines: set[int]) -> None:
        self.last_lines = last_lines
        self.is_guessed, self.known = document.is_guessed, known
        self.is_exact = document.format == "plain" and (not known or " " in known)
        texts = [text for _, text in lines[-40:]]
        self.separator = find_separator(texts, document.format)
        bare = [text.strip(GAPS) for text in texts]
        if self.is_guessed and not any(self.separator in text or len(text) < 3 for text in bare):
            self.separator = find_separator(bare)  # One column, whose cells are whole rows
        start = max(len(lines) - 20, min(len(lines) // 2, MAX_HEADING_LINES))
        sample = [text for _, text in lines[start:]]
        self.width = Counter(map(self._width, reversed(sample))).most_common(1)[0][0]
        cells = {cell for text in sample for cell in tokens(text[:400])}
        self.text = "".join(cells).replace("Qu", "")
        self.longest = max((len(letters(cell)) for cell in cells if self.separator), default=1)

    def fits(self, text: str) -> bool:
        return self._width(text) == self.width

    def is_rule(self, text: str) -> bool:
        return is_rule(text) and text.strip(GAPS)[0] not in self.known

    def is_count(self, text: str, below: Texts, *, if_possible: bool = False) -> bool:
        """Is it a size or a count, and not a row of digits? It may be either."""
        if not (size := numbers_on(text)) or re.match(r"\W*0", text):
            return False
        has_digits = any(re.search("[0-9]", row[:400]) for _, row in below[-200:])
        is_stray = len(size) == 1 and (self.width == 1 or size != [len(below)])
        are_cells = "1" in self.known if self.known else has_digits or is_stray
        is_split = re.search(r"\d *[xX×]" if self.separator else r"\d[xX× ,;\t]+\d", text)
        if not self.fits(text):
            return len(size) > 1 or not (are_cells and has_digits) or self.width > 3
        if not are_cells or is_split:
            return self.is_guessed or bool(self.known)
        is_size = size == [len(below), self.width] and self.is_guessed
        return is_size and (if_possible or not has_digits)

    def is_title(self, text: str, is_apart: bool) -> bool:
        """Is it unlike a row, even one that is too short or has a mistyped cell?"""
        bare, fits = text.strip(GAPS + '"'), self.fits(text)
        if re.match("(?:Title|Instructions): ", bare):
            return True
        if len(bare) >= MAX_TITLE_LENGTH or not bare:
            return False
        cells = (
            [cell.strip(' "') for cell in bare.split(self.separator) if cell.strip()]
            if self.separator
            else tokens(bare)
        )
        is_alone = len(cells) == 1 < self.width and bool(self.separator)  # as in a spreadsheet
        if fits and not self.is_guessed and not is_alone:
            return False
        if (re.search(r"\w:$", bare) and ":" not in self.text) or is_rule(bare):
            is_unlike = is_alone or not fits or self.width == self.longest == 1
            return bare[-1] == ":" or (
                self.is_rule(bare) and is_unlike and bare[0] not in self.text
            )
        if self.known:
            return self._is_foreign(bare, cells, fits and not is_alone, is_apart)
        sizes, other_case = [len(letters(cell)) for cell in cells], self._differs_in_case(bare)
        has_marks = self.text.isalpha() and not "".join(cells).isalpha()
        if self.separator:
            short = sum(
                len(letters(cell)) <= self.longest and (cell.isalpha() or not has_marks)
                for cell in cells
            )
            lacks_separators = sum(sizes) == self.width and not (other_case or (fits and is_apart))
            if lacks_separators or max(sizes) <= max(2, self.longest) or 2 * short > len(cells):
                return False
            is_prose = re.fullmatch(r"[\w #:,;.!'|\t]+", bare) and max(sizes) > max(
                3, self.longest + 1
            )
            return not fits or is_alone or bool(is_prose and (other_case or not short))
        if len(cells) > 1:
            is_as_wide = fits or sum(sizes) == self.width
            return max(sizes) > 1 and (not is_as_wide or is_apart or other_case or has_marks)
        # A word processor capitalises the first letter of a row too, so that alone is too little.
        is_far = abs(sizes[0] - self.width) > 1 or (
            bare[0].isupper() and self._differs_in_case(bare[1:])
        )
        return not fits and (is_apart or (sizes[0] > 2 and other_case and is_far))

    def check_around(self, above: Texts, rows: Texts, below: Texts, *, has_list: bool) -> int:
        """Refuse other lines that may be rows. Counts those that are as long, yet clearly not."""
        is_apart = rows[-1][0] in self.last_lines or bool(below and is_rule(below[0][1]))
        drawn = "".join(text[:100] for _, text in rows[:100]) + "*#" * (
            not self.known and not has_list
        )
        support = 0
        for number, text in (above + below)[: 2 * MAX_HEADING_LINES + 1]:
            is_title = has_list and above == [(number, text)] and number in self.last_lines
            if is_title or (self.is_rule(text) and not (self.fits(text) and text[0] in drawn)):
                support += self.fits(text) and not self.known
            elif number < rows[0][0] and self.is_title(text, number in self.last_lines):
                continue
            elif number < rows[0][0] or not self._is_footer(text, is_apart):
                raise GridError(f"line {number} is not a row, a title or a listed word")
        if len(above + below) > 2 * MAX_HEADING_LINES or self.is_title(rows[0][1], False):
            raise GridError("these lines are not a grid")
        return support

    def stands_out(self, rows: Texts) -> bool:
        """Might the first row be a title that happens to be as long as a row?"""
        text = rows[0][1].strip()
        is_word = len(text) > 2 and text.istitle() and self._differs_in_case(text)
        is_numbered = self.text.isalpha() and re.fullmatch(r"[^\W\d]{2,}\W?\d+", text)
        is_apart = [*map(len, paragraphs(rows[:3]))] == [1, 2]
        return not (self.known or self.separator) and bool(is_word or is_numbered or is_apart)

    def _is_footer(self, text: str, is_apart: bool) -> bool:
        """It takes more than a title does, since it may be a last row that is cut off."""
        is_prose = re.search(r"[^\W\d]{3}", text) and not text.strip(GAPS).isalnum()
        return bool(is_prose and (is_apart or self.known)) and self.is_title(text, is_apart)

    def _is_foreign(self, text: str, cells: list[str], fits: bool, is_apart: bool) -> bool:
        """In a game of few symbols, a title is a line with several others in it."""
        known = {*self.known, *GAPS, *(char for char in self.text if not char.isalpha())}
        foreign = [char for char in text if char not in known]
        if not any(map(str.isalnum, foreign)):
            return False
        if self.separator:
            has_word = any(len(cell) > 2 and not known.issuperset(cell) for cell in cells)
            return has_word and sum(cell in known for cell in cells) <= len(cells) // 2 * (not fits)
        is_word = text[:3].isalpha() and (text.istitle() or not self.text.strip("*."))
        if fits and " " not in text:
            return is_word and (len(set(foreign)) > 2 or not self.text.strip("*."))
        is_mostly = len(foreign) * (4 if " " in text else 2) >= len(text)
        return is_word or is_apart or (len(set(foreign)) > 1 and is_mostly)

    def _width(self, text: str) -> int:
        if self.separator == " ":
            return len(text.strip(GAPS).split())
        if self.separator:
            return (re.sub(r'"[^"]*"', "", text) if '"' in text else text).count(self.separator) + 1
        bare = text if self.is_exact else text.strip(GAPS)
        return len(bare) if bare.isascii() else len(letters(bare))

    def _differs_in_case(self, text: str) -> bool:
        """Is `text` in a case, or a script with case, that the rows do not use?"""
        upper, lower = self.text != self.text.lower(), self.text != self.text.upper()
        text = text.replace("Qu", "")
        return (text != text.upper() and not lower) or (text != text.lower() and not upper)


def check_counts(
    counts: Texts, table: Table, words: int, apart: set[int], document: Document
) -> None:
    """The numbers above a grid must give its size, so that a file that is cut off is caught."""
    rows, cols = shape = len(table.cells), len(table.cells[0])
    stated = [numbers_on(text) for _, text in counts]
    is_sized = any(len(numbers) > 1 or numbers == [rows] for numbers in stated)
    for (number, text), numbers in zip(counts, stated, strict=True):
        pairs = {*pairwise(numbers)}
        if len(numbers) == 1 and (is_sized or numbers[0] in (1, words) or number in apart):
            what = "the number of rows" if numbers == [rows] else "a count or a title"
            document.tell(f"took line {number} for {what}")
        elif pairs & {shape, shape[::-1]} or numbers == [rows, words] == [cols, words]:
            if shape[::-1] in pairs and shape not in pairs and len(numbers) == 2:
                document.tell(f"line {number} gives the columns before the rows")
        else:
            raise GridError(
                f"line {number} says {quote(text.strip(GAPS))}, but there are {rows} rows of "
                f"{cols}: the file is cut off, or that line is wrong"
            )
