"""Picks the entries out of a typed word list: past titles, bullets and other columns."""

import re
from collections.abc import Callable, Iterator, Sequence

from gridwise.core.errors import GridError, quote
from gridwise.reading.source import Document
from gridwise.reading.splitting import SEPARATORS, plain_separators, split_line, without_frame
from gridwise.reading.table import Line, check_lines

_HEADERS = {"word", "words", "word list", "wordlist", "word bank", "vocabulary"}
_COLUMN_HEADERS = _HEADERS | {"term", "terms", "answer", "answers", "entry", "spelling"}
_OTHER_HEADERS = {
    *("#", "no", "no.", "nr", "id", "number", "count", "frequency", "length", "category"),
    *("clue", "clues", "hint", "definition", "meaning", "translation", "notes", "remarks"),
}
_BULLETS = "•◦▪▫‣●○■□·☐☑✓✔➢►\uf0b7\uf0a7"
_MARKER = re.compile(
    rf"(?:(?:[{_BULLETS}]|[-*+>](?= )|[–—]|\[[ xX]?\]|\(\d++\)|#\d++[.)]?(?= )"
    r"|\d++(?:[.)](?!\d)|: | [-–] )|[a-z]\)|[①-⑳])\s*+)++"
)
# Columns that are lined up with spaces, and bullets or numbers within a line
_GAP = re.compile(r"(?<=\S)(?: {3,}+| *+• *+| ++(?=\d++[.)] ))(?=\S)")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# These may begin a word, as in "t. rex" or "7-Up", so they are numbering only if they count up.
_COUNTERS: tuple[Callable[[int], str], ...] = (
    lambda n: f"{n} ",
    lambda n: f"{n}-",
    lambda n: f"{chr(ord('A') + (n - 1) % 26)}. ",
    lambda n: f"{chr(ord('a') + (n - 1) % 26)}. ",
    lambda n: f"{'x' * (n // 10)}{_ROMAN[n % 10]}. ",
    lambda n: f"{'X' * (n // 10)}{_ROMAN[n % 10].upper()}. ",
)
_SAMPLE = 20


def text_words(text: str, document: Document, *, is_sheet: bool) -> list[str]:
    lines = _without_titles(list(_records(plain_separators(text))), document)
    if lines and lines[-1][1].startswith("|"):
        lines = without_frame(lines)
    rows = [Line(number, _cells(line, number)) for number, line in lines]
    words = table_words(rows, document, is_sheet=is_sheet)
    if len(words) == 1 and words[0].count(" ") > 1 and not is_sheet and "," not in text:
        raise GridError(
            f"{quote(words[0])} may be one phrase or several words: "
            "put each entry on a line of its own, or a comma after each"
        )
    if len(words) > 1 and all(word.count(" ") > 1 for word in words):
        document.tell(f"read {quote(words[0])} as one phrase; commas would part its words")
    return words


def puzzle_parts(text: str) -> tuple[str, list[str]]:
    """The grid and the words of a saved puzzle, which has a Title: line and a Words: list."""
    grid, *lists = re.split(r'\n"?(?:Words|WORDS|words):"?(?!\s*+\[\s*+["\'\]])', text, maxsplit=2)
    if len(lists) > 1:
        raise GridError("this file holds several puzzles: keep only one")
    check_lines("".join(lists).count(","))
    lines = [split_line(line, ",", number) for number, line in _records("".join(lists))]
    words = [word for cells in lines for cell in cells if (word := cell.strip(";\t "))]
    return re.sub(r'\A"?Title:.*', "", grid), words


def table_words(lines: Sequence[Line], document: Document, *, is_sheet: bool) -> list[str]:
    lines = [Line(number, [_bare(cell) for cell in cells]) for number, cells in lines]
    lines = [line for line in lines if any(line.cells)]
    for index, (number, cells) in enumerate(lines[: min(5, len(lines) - 1)]):
        below = lines[index + 1 :]
        col = _word_column(cells, below[:_SAMPLE], is_header=is_sheet and index == 0)
        if col is not None:
            document.tell(f"read the words under {quote(cells[col])} on line {number}")
            if sum(map(bool, cells)) == 1:
                return _all_words(below, document)
            return [row[col] for _, row in below if col < len(row) and row[col]]
    set_apart = len(lines) > 2 and lines[1].number > lines[0].number + 1
    if set_apart and lines[-1].number - lines[1].number == len(lines) - 2:
        first = next(filter(None, lines[0].cells))
        document.tell(f"read {quote(first)} as a word; if it is a title, end it with a colon")
    return _all_words(lines, document)


def _records(text: str) -> Iterator[tuple[int, str]]:
    """Filled lines. A cell in quotes may go on over several, as a clue from a spreadsheet does."""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if '"' in line and line.count('"') % 2 and re.search(r'(?:^|[,;\t])"', line):
            parts = [line]
            for _, more in lines:
                parts.append(more)
                if more.count('"') % 2:
                    break
            line = " ".join(parts)
        if line and not line.isspace():
            yield number, line.strip(" ")


def _without_titles(lines: list[tuple[int, str]], document: Document) -> list[tuple[int, str]]:
    """Drop what cannot be an entry: headings, rules, and lines above a list with bullets."""
    marked = [_MARKER.match(line) or re.match(r"[a-z]\. ", line) for _, line in lines[:_SAMPLE]]
    above = next((n for n in range(3) if len(marked) > n + 1 and all(marked[n:])), 0)
    kept, skipped = [], []
    for index, (number, line) in enumerate(lines):
        bare = line.rstrip(" " + SEPARATORS)
        if index >= above and bare.isalpha() and index > _SAMPLE:
            kept.append((number, line))
            continue
        if (len(bare) > 2 and not bare.strip("-=*_+|: ")) or re.fullmatch("sep=.", line):
            continue
        underlined = index < 3 and any(
            re.fullmatch("===+|---+", following) for _, following in lines[index + 1 : index + 2]
        )
        is_comment = re.match(r"#++(?: |[^\W\d]++ )", bare)
        if index < above or is_comment or bare.endswith(":") or underlined:
            skipped.append((number, bare))
            continue
        label, _, rest = line.partition(": ")
        if "," in rest and not re.search(r'[,;|\t"]|^\d++$', label):
            skipped.append((number, label))
            line = rest
        kept.append((number, line))
    if skipped:
        more = f", and {len(skipped) - 1} more" if len(skipped) > 1 else ""
        document.tell(f"skipped the heading {quote(skipped[0][1])} on line {skipped[0][0]}{more}")
    return kept


def _cells(line: str, number: int) -> list[str]:
    """People mix separators in a list, so each line is judged alone."""
    if line.isalpha():
        return [line]
    if '"' in line:
        unquoted = re.sub(r'"[^"]*+"', "", line)
        return split_line(line, next((s for s in SEPARATORS if s in unquoted), ","), number)
    line = re.sub(r"[|;,]\t?|\t", ",", line)
    if "," not in line:
        return split_line(_GAP.sub(",", line), ",", number)
    if line.count(",") > 1:  # A list written as a sentence
        line = re.sub(r", and ([^,]+?)\.?$", r", \1", line)
    return split_line(line, ",", number)


def _bare(cell: str) -> str:
    if cell.isalpha():
        return cell
    marker = _MARKER.match(cell)
    return " ".join(cell[marker.end() if marker else 0 :].split())


def _word_column(cells: Sequence[str], below: Sequence[Line], *, is_header: bool) -> int | None:
    """The column that a header names. "word" may be a word, so it takes more than the name."""
    names = [cell.lower().rstrip(":") for cell in cells]
    col = next((col for col, name in enumerate(names) if name in _COLUMN_HEADERS), None)
    if col is None:
        return None
    others = {name for name in names if name} - {names[col]}
    if others & _OTHER_HEADERS:
        return col
    if names[col] not in _HEADERS:
        return None
    under = [row[col] for _, row in below if col < len(row) and row[col]]
    same_case = str.isupper if cells[col].isupper() else str.istitle
    stands_out = not cells[col].islower() and 2 * sum(map(same_case, under)) < len(under)
    is_label = " " in names[col] or cells[col].endswith(":")
    return col if stands_out or (not others and (is_header or is_label)) else None


def _all_words(lines: Sequence[Line], document: Document) -> list[str]:
    """Every cell, except numbering. A list may be of numbers alone, though."""
    rows = [[cell for cell in cells if cell] for _, cells in lines]
    words = [cell for cells in rows for cell in cells]
    if len(rows) < 2:
        return words
    if {word[0] for word in words} in ({"-"}, {"*"}):  # Bullets with no space after them
        return [word[1:] for word in words if word[1:]]
    for counter in _COUNTERS:
        if all(word.startswith(counter(n)) for n, word in enumerate(words, 1)):
            bare = (word.removeprefix(counter(n)).strip() for n, word in enumerate(words, 1))
            return list(filter(None, bare))
    for col in (0, -1):
        numbered = all(cells[col].isdecimal() for cells in rows) and len(words) > len(rows)
        if numbered and (kept := [word for word in words if not word.isdecimal()]):
            document.tell("skipped the numbers beside the words")
            return kept
    sentences = [cells[-1] for cells in rows if len(cells) > 1 and cells[-1].count(" ") > 1]
    if 2 * len(sentences) > len(rows):
        raise GridError(
            f"the last column looks like clues, such as {quote(sentences[0])}: "
            "add a first line word,clue to read the first column, or put each entry on its own line"
        )
    return words
