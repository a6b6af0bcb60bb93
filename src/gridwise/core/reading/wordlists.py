"""Word lists: one a line, separated, a column of a sheet, or JSON. A phrase stays one entry."""

import re
from collections.abc import Sequence
from typing import Any

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LINES, MAX_WORD_LENGTH
from gridwise.core.reading.decoding import read_text, tidy
from gridwise.core.reading.grids import binary_kind, is_literal
from gridwise.core.reading.source import Document, Source
from gridwise.core.reading.splitting import SEPARATORS, split_line
from gridwise.core.reading.table import Line

WORD_FORMATS = ("lines", "spaces", "csv", "json", "xlsx")
_HEADERS = {"word", "words", "word list", "wordlist", "word bank", "vocabulary"}
_COLUMN_HEADERS = _HEADERS | {"term", "terms", "answer", "answers", "entry", "spelling"}
_MARKER = (
    r"(?:(?:[•◦▪▫‣●○■□·☐☑✓✔➢►\uf0b7\uf0a7]|[-*+–—>](?![-*])|\[[ xX]?\]|\(\d+\)"
    r"|\d+(?:[.)](?!\d)|: | [-–] )|[a-z]\)|[a-z]\.(?=\s))\s*)+"
)


def read_words(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> list[str]:
    """Read a word list: the entries in order and as typed, without bullets, numbers or repeats.

    The arguments are those of `read_grid`; the formats are lines, spaces, csv, json and xlsx.
    """
    document = Document.open(source, format=format, encoding=encoding, sheet=sheet)
    with document.naming_errors():
        words = word_list(document)
    document.warn()
    return words


def word_list(document: Document) -> list[str]:
    document.check_format(WORD_FORMATS)
    kind = binary_kind(document)
    if kind == "npy":
        raise GridError("a word list must be text, JSON or an .xlsx workbook, not an array")
    if kind == "xlsx":
        from gridwise.core.reading.workbooks import sheet_lines

        words = _table_words(sheet_lines(document), document, is_sheet=True)
    else:
        words = _text_words(read_text(document), document)
    if not words:
        raise GridError("there are no words here")
    return _distinct(words)


def listed_words(value: Any) -> list[str]:
    """The entries of a list in a literal: strings, rows of strings, or objects with a "word"."""
    words = []
    for number, item in enumerate(value if isinstance(value, list) else [value]):
        if isinstance(item, dict):
            item = {name.lower(): member for name, member in item.items()}.get("word", item)
        if isinstance(item, list) and len(item) == 1:
            item = item[0]
        if not isinstance(item, str | None):
            raise GridError(f"entry {number} of the words must be a string, not {quote(item)}")
        words.append(" ".join(tidy(item or "").split()))
    return _distinct([word for word in words if word])


def _distinct(words: list[str]) -> list[str]:
    _check_count(len(words))
    if words and len(longest := max(words, key=len)) > MAX_WORD_LENGTH:
        raise GridError(
            f"the word {quote(longest)} is past the limit of {MAX_WORD_LENGTH:,} characters"
        )
    return list(dict.fromkeys(words))


def _check_count(entries: int) -> None:
    if entries > MAX_LINES:
        raise GridError(f"the list is past the limit of {MAX_LINES:,} entries")


def _text_words(text: str, document: Document) -> list[str]:
    if document.format != "lines":
        _check_count(sum(map(text.count, " " if document.format == "spaces" else SEPARATORS)))
    if is_literal(text, document):
        from gridwise.core.reading.pastes import main_value, named_values

        values = named_values(text, document)
        return listed_words(values[main_value(values, ("words",), "the words")])
    if document.format == "spaces":
        return text.split()
    if document.format == "lines":
        return [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    is_sheet = document.suffix in (".csv", ".tsv") or document.format == "csv"
    # A dictionary is bare words, and needs no look at each line.
    if text.replace("\n", "").replace("'", "").isalpha():
        words = text.split()
        may_have_title = words[0].lower() in _COLUMN_HEADERS or "\n\n" in text[:100].strip()
        if not may_have_title and "\n'" not in text:
            return words
    lines = [(number, line.strip(" ")) for number, line in enumerate(text.split("\n"), 1)]
    lines = _without_titles([line for line in lines if line[1].strip()], document)
    rows = [Line(number, _entries(line, number)) for number, line in lines]
    words = _table_words(rows, document, is_sheet=is_sheet)
    if len(words) == 1 and words[0].count(" ") > 1 and not is_sheet and "," not in text:
        raise GridError(
            f"{quote(words[0])} may be one phrase or several words: "
            "put each word on a line of its own, or a comma after each entry"
        )
    return words


def _without_titles(lines: list[tuple[int, str]], document: Document) -> list[tuple[int, str]]:
    """Drop what cannot be an entry: headings, rules, and a line above a list with bullets."""
    marked = [bool(re.match(_MARKER, line)) for _, line in lines[:20]]
    first_marked = marked.index(True) if True in marked else 0
    if first_marked > 2 or len(marked) - first_marked < 2 or not all(marked[first_marked:]):
        first_marked = 0
    kept, skipped = [], []
    for index, (number, line) in enumerate(lines):
        bare = line.rstrip(" " + SEPARATORS)
        if (len(bare) > 2 and not bare.strip("-=*_+|: ")) or re.fullmatch("sep=.", line):
            continue
        underlined = index + 1 < len(lines) and re.fullmatch("===+|---+", lines[index + 1][1])
        if index < first_marked or bare.startswith("#") or bare.endswith(":") or underlined:
            skipped.append((number, bare))
            continue
        label, colon, rest = line.partition(": ")
        if colon and "," in rest and not re.search(r'[,;|\t"\d]', label):
            skipped.append((number, label))
            line = rest
        kept.append((number, line))
    if skipped:
        more = f", and {len(skipped) - 1} more" if len(skipped) > 1 else ""
        document.tell(f"skipped the heading {quote(skipped[0][1])} on line {skipped[0][0]}{more}")
    return kept


def _entries(line: str, number: int) -> list[str]:
    """The cells of a line. People mix separators in a list, so each line is judged alone."""
    unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
    separators = [separator for separator in SEPARATORS if separator in unquoted]
    if len(separators) > 1 and '"' not in line:
        return split_line(re.sub(r"[|;,]\t?|\t", ",", line), ",", number)
    return split_line(line, separators[0] if separators else ",", number)


def _table_words(lines: Sequence[Line], document: Document, *, is_sheet: bool) -> list[str]:
    lines = [Line(number, [_bare(cell) for cell in cells]) for number, cells in lines]
    lines = [line for line in lines if any(line.cells)]
    column = None
    for index, (number, cells) in enumerate(lines[: min(5, len(lines) - 1)]):
        column = _word_column(cells, lines[index + 1 : index + 20], is_sheet, index == 0)
        if column is not None:
            document.tell(f"read the words under {quote(cells[column])} on line {number}")
            lines = lines[index + 1 :]
            break
    if column is not None and sum(map(bool, cells)) > 1:
        return [cells[column] for _, cells in lines if column < len(cells) and cells[column]]
    set_apart = len(lines) > 2 and lines[1].number > lines[0].number + 1
    if set_apart and lines[-1].number - lines[1].number == len(lines) - 2 and column is None:
        first = next(filter(None, lines[0].cells))
        document.tell(f"read {quote(first)} as a word; if it is a title, end it with a colon")
    return _without_numbering([[cell for cell in cells if cell] for _, cells in lines], document)


def _word_column(
    cells: Sequence[str], below: Sequence[Line], is_sheet: bool, is_first: bool
) -> int | None:
    """The column that a header names. "word" may be a word, so it takes more than the name."""
    names = [cell.lower().rstrip(":") for cell in cells]
    columns = [col for col, name in enumerate(names) if name in _COLUMN_HEADERS]
    if not columns:
        return None
    col = columns[0]
    others = [name for name in names if name and name not in _COLUMN_HEADERS]
    if others:
        beside = "# no no. nr id number clue hint definition meaning count frequency category"
        return col if set(others) & {*beside.split(), "length", "notes", "translation"} else None
    under = [line.cells[col] for line in below if col < len(line.cells)]
    stands_out = cells[col].istitle() and not any(cell.istitle() for cell in under)
    stands_out |= cells[col].isupper() and not any(cell.isupper() for cell in under)
    if names[col] in _HEADERS and len(columns) == 1:
        return col if stands_out or " " in names[col] or (is_sheet and is_first) else None
    return None


def _bare(cell: str) -> str:
    if cell.isalpha():
        return cell
    marker = re.match(_MARKER, cell)
    return " ".join(cell[marker.end() if marker else 0 :].split())


def _without_numbering(rows: list[list[str]], document: Document) -> list[str]:
    """Numbers beside every word are not words, though a list may be of numbers alone."""
    words = [cell for cells in rows for cell in cells]
    if len(words) > 1 and all(word.startswith(f"{n} ") for n, word in enumerate(words, 1)):
        return [word.partition(" ")[2] for word in words]
    for col in (0, -1):
        numbered = all(len(cells) > 1 and cells[col].isdecimal() for cells in rows)
        if numbered and len(rows) > 1 and (kept := [w for w in words if not w.isdecimal()]):
            document.tell("skipped the numbers beside the words")
            return kept
    return words
