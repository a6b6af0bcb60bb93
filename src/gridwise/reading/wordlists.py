"""Word lists: one a line, separated, a column of a sheet, or JSON. A phrase stays one entry."""

from typing import Any

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LINES, MAX_WORD_LENGTH
from gridwise.reading.decoding import read_text, tidy
from gridwise.reading.grids import binary_kind, is_literal
from gridwise.reading.source import Document, Source

WORD_FORMATS = ("lines", "spaces", "csv", "json", "xlsx")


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
        from gridwise.reading.entries import table_words
        from gridwise.reading.workbooks import sheet_lines

        words = table_words(sheet_lines(document), document, is_sheet=True)
    else:
        words = _text_words(read_text(document), document)
    if not words:
        raise GridError("there are no words here")
    return _distinct(words)


def listed_words(value: Any) -> list[str]:
    """The entries of a list in a literal: strings, rows of one string, or objects with a "word"."""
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


def _text_words(text: str, document: Document) -> list[str]:
    _check_count(sum(map(text.count, " ,;|\t•")))
    if is_literal(text, document):
        from gridwise.reading.pastes import main_value, named_values

        values = named_values(text, document)
        words = values[main_value(values, ("words",), "the words")]
        return listed_words(words.split("\n") if isinstance(words, str) else words)
    if document.format == "spaces":
        return text.split()
    if document.format == "lines":
        return [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    if _is_dictionary(text):
        return text.split()
    from gridwise.reading.entries import text_words

    is_sheet = document.suffix in (".csv", ".tsv") or document.format == "csv"
    return text_words(text, document, is_sheet=is_sheet)


def _is_dictionary(text: str) -> bool:
    """Thousands of bare words, with no header above them, need no look at each line."""
    return (
        len(text) > 10_000
        and not text.lstrip()[:10].lower().startswith(("word", "vocabulary", "'"))
        and "\n'" not in text
        and text.replace("\n", "").replace("'", "").isalpha()
    )


def _distinct(words: list[str]) -> list[str]:
    _check_count(len(words))
    if words and len(longest := max(words, key=len)) > MAX_WORD_LENGTH:
        raise GridError(
            f"the word {quote(longest)} is past the limit of {MAX_WORD_LENGTH:,} characters"
        )
    return list(dict.fromkeys(words))


def _check_count(entries: int) -> None:
    if entries > MAX_LINES:
        raise GridError(f"the list is past the limit of {MAX_LINES:,} words")
