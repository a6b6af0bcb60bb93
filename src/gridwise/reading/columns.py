"""Finds the header of a word list, and its columns of words, clues and themes."""

import re
from collections.abc import Callable, Iterator, Sequence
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
    " erklärung hinweis indice"
    " définition traduction definición significado traducción pista перевод"
)
_THEMES = _names("theme topic category title list puzzle unit chapter group thema thème tema")
_SURE = _CLUES | _names("# no no. nr id number count frequency length category notes remarks")
_LIKELY = _names(
    "name type about info level lesson week rank freq pos part_of_speech gender example front back"
    " source target english spanish french german italian portuguese dutch latin russian chinese"
    " pinyin japanese korean arabic deutsch englisch français anglais español inglés italiano"
    " tier farbe land stadt hauptstadt nom nombre nome couleur pays país fruit food city place item"
    " object sound habitat picture image phrase sentence synonym noun verb adjective kanji kana"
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


class _Columns:
    """What each column under a header holds. The header may be empty."""

    def __init__(self, header: Row, rows: Sequence[Row]) -> None:
        width = max(len(row.cells) for row in [header, *rows[:_SAMPLE]])
        self.names = [_cell(header, col).lower().rstrip(":") for col in range(width)]
        cells = [_column(rows, col) for col in range(width)]
        self.texts = [col for col in range(width) if not _is_numbers(cells[col])]
        repeated = (col for col in self.texts if len(self.texts) > 1 and _repeats(cells[col]))
        self.theme = self.named(_THEMES, next(repeated, None))
        self.free = [col for col in self.texts if col != self.theme] or self.texts or [0]
        self.last = cells[self.free[-1]] if len(self.free) > 1 else []
        """Where clues would be."""
        self.first = "".join(cells[self.free[0]][:1]) if cells else ""
        has_gaps = any(
            not _cell(row, col)
            for row in rows[:-1][:_SAMPLE]
            for col in self.texts
            if _cell(rows[-1], col)
        )
        self.are_records = len(rows) > 2 and (has_gaps or self.theme is not None)
        """Words that are merely set out in columns have no gaps or repeats."""

    def named(self, names: set[str], default: int | None = None) -> int | None:
        return next((col for col, name in enumerate(self.names) if name in names), default)

    def entries(self, rows: Sequence[Row], col: int) -> Iterator[Entry]:
        rest = [one for one in self.free if one != col and self.names[one] not in _SURE - _CLUES]
        clue = next((one for one in rest if self.names[one] in _CLUES), rest[0] if rest else None)
        has_lists, theme = self.theme is not None and self.names[col] == "words", ""
        for row in rows:
            theme = _cell(row, self.theme) or theme  # A merged cell is filled only once.
            for word in re.split(r" *[,;] *", _cell(row, col)) if has_lists else [_cell(row, col)]:
                if word:
                    yield Entry(word, _cell(row, clue), theme * (self.theme != col) or row.heading)


def sheet_entries(sheet: Sheet, document: Document, clues: bool | None) -> list[Entry]:
    """`clues` says if a second column holds clues; None leaves that to the look of the sheet."""
    rows = [Row(n, [_bare(cell) for cell in cells], heading) for n, cells, heading in sheet.rows]
    rows = [row for row in rows if any(row.cells)]
    asked = str("" if document.column is None else document.column).strip().lower()
    is_picked = clues is not False or bool(asked)
    headers = (at for at in range(len(rows[:5])) if _is_header(rows, at, asked, sheet, is_picked))
    at = next(headers, None)
    header, rows = (Row(0, []), rows) if at is None else (rows[at], rows[at + 1 :])
    columns = _Columns(header, rows)
    if rows[1:] and rows[-1].cells[0].lower() == "total" and len(columns.texts) < len(header.cells):
        rows.pop()
    col = None
    if asked and asked != "all":
        col = columns.named({asked}, int(asked) - 1 if re.fullmatch(r"\d{1,5}", asked) else None)
        if col not in range(len(columns.names)):
            held = ", ".join(map(quote, header.cells[:20])) or f"1 to {len(columns.names)}"
            raise GridError(f"there is no column {quote(document.column)}, only {held}")
    elif not asked and at is not None:
        col = _column_by_header(columns, header, document)
    elif not asked:
        col = _column_by_look(columns, len(rows), sheet, document, clues)
    found = _every_cell(rows, header, document) if col is None else [*columns.entries(rows, col)]
    return _unmarked(found, document)


def _column_by_header(columns: _Columns, header: Row, document: Document) -> int | None:
    """None under a single name, which heads every column."""
    names, free = [name for name in header.cells if name], columns.free
    plain = next((col for col in free if columns.names[col] not in _CLUES), free[0])
    col = columns.named(_WORDS, plain) if len(names) > 1 else None
    under = quote(names[0] if col is None else _cell(header, col))
    others = ("; for another column, give ", _COLUMN) if len(free) > 1 else ()
    document.tell(Message(f"read the words under {under} on line {header.number}", *others))
    return col


def _column_by_look(
    columns: _Columns, rows: int, sheet: Sheet, document: Document, clues: bool | None
) -> int | None:
    """With no header: the first column of text if clues follow it, or else None for all."""
    col, last = columns.free[0], columns.last
    if clues or sheet.has_clues:
        return col
    are_sentences = _is_sentences(last, min(rows, _SAMPLE))
    if are_sentences and clues is False:
        fault = f"the last column looks like clues, such as {quote(last[0])}: give "
        rest = " to read the words alone, or put each entry on its own line"
        raise GridError(Message(fault, Option("column", col + 1), rest))
    is_table = sheet.is_table or len(columns.texts) < len(columns.names)
    if are_sentences or (clues is None and sheet.is_table and len(columns.free) == 2 < len(last)):
        note = f"read column {col + 1} as the words; if it has a header, give "
        others = ", and if every cell is a word, ", Option("column", "all")
        document.tell(Message(note, Option("column", columns.first), *others))
        return col
    if is_table and clues is None and columns.are_records and len(columns.texts) > 1:
        fault = "the columns hold different things: give the header or number of the words with "
        raise GridError(Message(fault, _COLUMN, ", or ", Option("column", "all")))
    if is_table and rows > 2 and len(columns.texts) > 1:
        document.tell(Message("read every column as words; for just one, give ", _COLUMN))
    return None


def _is_header(rows: Sequence[Row], at: int, column: str, sheet: Sheet, is_picked: bool) -> bool:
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
    odd = {cell.lower() for cell, is_odd in zip(filled.values(), stand_out, strict=True) if is_odd}
    if (names & _WORDS and names & _SURE) or odd & LIST_NAMES:
        return True
    if any(sum(map(bool, row.cells)) >= len(filled) for row in rows[:at]):
        return False  # Only titles, or names of several columns, stand above any other header.
    if len(rows) == 1:
        return sheet.is_table and names <= _HEADERS
    below = {cell.lower() for cells in under.values() for cell in cells}
    if sum(map(bool, under.values())) < 2 or any(re.fullmatch(NUMBER, name) for name in names):
        return False
    is_long = min(map(len, under.values())) > 1
    is_unlike = all(stand_out) or any(map(_is_numbers, under.values()))
    # Half of the names are enough only in a table whose columns hold different things.
    has_roles = any(_repeats(cells) or _is_sentences(cells, len(cells)) for cells in under.values())
    needs_most = not (sheet.is_table and (is_picked or is_unlike or has_roles))
    is_named = 2 * len(names & _HEADERS) >= len(names) + needs_most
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
    return 2 * sum(cell.count(" ") > 1 for cell in cells) > rows > 1


def _repeats(cells: Sequence[str]) -> bool:
    return len(cells) > 3 and 2 * len({*map(str.casefold, cells)}) <= len(cells)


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
