"""Finds the header of a word list, and its columns of words, clues and themes."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.reading.entries import MARKER, NUMBER, Row, Sheet
from gridwise.reading.source import Document


def _names(text: str) -> set[str]:
    return {name.replace("_", " ") for name in text.split()}


LIST_NAMES = _names("word words word_list wordlist word_bank vocabulary")
_WORDS = LIST_NAMES | _names(
    "term terms answer answers entry spelling lemma headword wort wörter begriff mot mots palabra"
    " palabras parola palavra woord слово"
)
_CLUES = _names(
    "clue clues hint definition meaning translation description question bedeutung übersetzung"
    " définition traduction definición significado traducción pista перевод"
)
_THEMES = _names("theme topic category title list puzzle unit chapter group thema thème tema")
_SURE = _CLUES | _names("# no no. nr id number count frequency length category notes remarks")
_LIKELY = _names(
    "name type about info level lesson week rank freq pos part_of_speech gender example front back"
    " source target english spanish french german italian portuguese dutch latin russian chinese"
    " pinyin japanese korean arabic deutsch englisch français anglais español inglés italiano"
    " inglese en es fr de it singular plural animal country capital colour color"
)
_HEADERS = _WORDS | _THEMES | _SURE | _LIKELY
_FOOTNOTE = re.compile(r"(?<=[^\W\d]{2})(?: ?+(?:[*†‡]++|\[\d++\])|(?<=\w{3})[¹²³⁴⁵⁶⁷⁸⁹]++)$")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# These may begin a word, as in "t. rex" or "7-Up", so they are numbering only if they count up.
_COUNTERS: tuple[Callable[[int], str], ...] = (
    lambda n: f"{n} ",
    lambda n: f"{n}-",
    lambda n: f"{chr(ord('a') + (n - 1) % 26)}. ",
    lambda n: f"{'x' * (n // 10)}{_ROMAN[n % 10]}. ",
)
_COLUMN = Option("column", ...)
_SAMPLE = 50


class Entry(NamedTuple):
    word: str
    clue: str = ""
    theme: str = ""


def sheet_entries(sheet: Sheet, document: Document, clues: bool | None) -> list[Entry]:
    """`clues` says if a second column holds clues; None leaves that to the look of the sheet."""
    rows = [Row(n, [_bare(cell) for cell in cells], heading) for n, cells, heading in sheet.rows]
    rows = [row for row in rows if any(row.cells)]
    column = str("" if document.column is None else document.column).strip().lower()
    at = next((at for at in range(len(rows[:5])) if _is_header(rows, at, column, sheet)), None)
    header, rows = (Row(0, []), rows) if at is None else (rows[at], rows[at + 1 :])
    width = max(len(row.cells) for row in [header, *rows[:_SAMPLE]])
    names = [_cell(header, col).lower().rstrip(":") for col in range(width)]
    texts = [col for col in range(width) if not _is_numbers(_column(rows, col) or ["0"])]
    named = {name: col for col, name in reversed(list(enumerate(names))) if name}
    theme = next((col for name, col in named.items() if name in _THEMES), None)
    if theme is None and len(texts) > 1:
        theme = next((col for col in texts if _repeats(_column(rows, col))), None)
    free = [col for col in texts if col != theme] or texts or [0]
    is_clued = len(free) > 1 and _is_sentences(_column(rows, free[-1]), len(rows))
    is_pairs = len(free) == 2 and len(_column(rows, free[1])) > 2 and sheet.is_table
    col: int | None = None
    if column and column != "all":
        col = named.get(column, int(column) - 1 if re.fullmatch(r"\d{1,5}", column) else -1)
        if not 0 <= col < width:
            held = ", ".join(map(quote, filter(None, header.cells[:20]))) or f"1 to {width}"
            raise GridError(f"there is no column {quote(document.column)}, only {held}")
    elif not column and (len(named) > 1 or (at is not None and theme is not None)):
        unnamed = next((col for col in free if names[col] not in _CLUES), free[0])
        col = next((col for name, col in named.items() if name in _WORDS), unnamed)
    elif not column and is_clued and clues is False and not sheet.has_clues:
        fault = f"the last column looks like clues, such as {quote(_column(rows, free[-1])[0])}: "
        fix = Message("give ", Option("column", free[0] + 1), " to read the words alone")
        raise GridError(Message(fault, fix, ", or put each entry on its own line"))
    elif not column and (sheet.has_clues or clues or is_clued or (is_pairs and clues is None)):
        col = free[0]
    if at is not None and not column:
        under = _cell(header, col) if col is not None else next(filter(None, header.cells))
        others = ("; for another column, give ", _COLUMN) if len(free) > 1 else ()
        document.tell(Message(f"read the words under {quote(under)} on line {header[0]}", *others))
    elif len(texts) > 1 and not (column or clues or sheet.has_clues):
        if col is not None:
            advice = "; if every cell is a word, give ", Option("column", "all")
            document.tell(Message(f"read column {col + 1} as the words", *advice))
        elif len(rows) > 2 and (sheet.is_table or len(texts) < width):
            document.tell(Message("read every column as words; for just one, give ", _COLUMN))
    if col is None:
        return _unmarked(_every_cell(rows, header, document), document)
    rest = [other for other in free if other != col and names[other] not in _SURE - _CLUES]
    clue = next((other for other in rest if names[other] in _CLUES), rest[0] if rest else None)
    entries, last = [], ""
    for row in rows:
        last = (_cell(row, theme) if theme != col else "") or last  # A merged cell is filled once.
        is_list = theme is not None and names[col] == "words"
        for word in re.split(r" *[,;] *", _cell(row, col)) if is_list else [_cell(row, col)]:
            entries += [Entry(word, _cell(row, clue), last or row.heading)] if word else []
    return _unmarked(entries, document)


def _is_header(rows: Sequence[Row], at: int, column: str, sheet: Sheet) -> bool:
    """A name such as "word" may be a word, so the line must also be unlike those under it."""
    filled = {col: cell for col, cell in enumerate(rows[at].cells) if cell}
    names = {cell.lower().rstrip(":") for cell in filled.values()}
    if column and not column.isdecimal() and column != "all":
        return column in names
    under = {col: _column(rows[at + 1 : at + _SAMPLE], col) for col in filled}
    stand_out = [_stands_out(cell, under[col]) for col, cell in filled.items()]
    if len(filled) == 1:
        (cell,), is_first = filled.values(), sheet.is_table and at == 0
        is_label = len(rows) > at + 1 and (" " in cell or cell.endswith(":") or stand_out[0])
        return bool(names & LIST_NAMES and is_label) or bool(is_first and names & _WORDS)
    if names & _WORDS and (names & _SURE or (names & LIST_NAMES and any(stand_out))):
        return True
    if any(sum(map(bool, row.cells)) > 1 for row in rows[:at]):
        return False  # Only titles stand above any other header.
    if len(rows) == 1:
        return sheet.is_table and names <= _HEADERS
    below = {cell.lower() for cells in under.values() for cell in cells}
    if sum(map(bool, under.values())) < 2 or any(re.fullmatch(NUMBER, name) for name in names):
        return False
    is_named = 2 * len(names & _HEADERS) >= len(names) + (not sheet.is_table)
    is_long = min(map(len, under.values())) > 1
    is_unlike = all(stand_out) or any(map(_is_numbers, under.values()))
    return (is_named and 4 * len(below & _HEADERS) < len(below)) or (is_long and is_unlike)


def _stands_out(cell: str, under: Sequence[str]) -> bool:
    same_case = str.isupper if cell.isupper() else lambda text: text.capitalize()[:2] == text[:2]
    return cell != cell.lower() and 2 * sum(map(same_case, under)) < len(under)


def _cell(row: Row, col: int | None) -> str:
    return row.cells[col] if col is not None and col < len(row.cells) else ""


def _column(rows: Sequence[Row], col: int) -> list[str]:
    return [cell for row in rows[:_SAMPLE] if (cell := _cell(row, col))]


def _is_numbers(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(NUMBER, cell) for cell in cells)


def _is_sentences(cells: Sequence[str], rows: int) -> bool:
    return rows > 1 and 2 * sum(cell.count(" ") > 1 for cell in cells) > min(rows, _SAMPLE)


def _repeats(cells: Sequence[str]) -> bool:
    return len(cells) > 3 and 2 * len(set(cells)) <= len(cells)


def _bare(cell: str) -> str:
    if cell.isalpha():
        return cell
    marker = MARKER.match(cell)
    return " ".join(cell[marker.end() if marker else 0 :].split())


def _every_cell(rows: Sequence[Row], header: Row, document: Document) -> list[Entry]:
    """Every cell, except numbers beside words. A list may be of numbers alone, though."""
    entries = [
        Entry(cell, "", _cell(header, col) if document.column else row.heading)
        for row in rows
        for col, cell in enumerate(row.cells)
        if cell
    ]
    steps = [after.number - row.number for row, after in pairwise(rows[:_SAMPLE])]
    if len(steps) > 1 and steps[0] > max(steps[1:]) and not header.cells:
        first = quote(entries[0].word)
        document.tell(f"read {first} as a word; if it is a title, end it with a colon")
    if len(rows) < 2:
        return entries
    if entries[0].word == str(len(entries) - 1) and not entries[1].word.isdecimal():
        document.tell(f"took line {rows[0].number} for the number of words")
        return entries[1:]
    for side in (0, -1) if len(entries) > len(rows) else ():
        numbered = _is_numbers([[*filter(None, row.cells)][side] for row in rows])
        if numbered and (kept := [entry for entry in entries if not _is_numbers([entry.word])]):
            document.tell("skipped the numbers beside the words")
            return kept
    return entries


def _unmarked(entries: list[Entry], document: Document) -> list[Entry]:
    """Without footnote marks, and without numbering that only the whole list shows to be such."""
    words = typed = [entry.word for entry in entries]
    if len(words) > 1 and {word[0] for word in words} in ({"-"}, {"*"}):
        words = [word[1:] for word in words]
    for counter in _COUNTERS if len(words) > 1 else ():
        if all(word.lower().startswith(counter(n)) for n, word in enumerate(words, 1)):
            words = [word[len(counter(n)) :].strip() for n, word in enumerate(words, 1)]
            break
    if marked := next((w for w in words if not w.isalpha() and _FOOTNOTE.search(w)), None):
        document.tell(f"dropped the footnote marks after words such as {quote(marked)}")
        words = [_FOOTNOTE.sub("", word) for word in words]
    if words is typed:
        return entries
    return [old._replace(word=word) for old, word in zip(entries, words, strict=True) if word]
