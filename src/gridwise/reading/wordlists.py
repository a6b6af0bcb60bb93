"""Word lists, with their clues and themes, from text, JSON or a workbook."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_LINES, MAX_WORD_LENGTH
from gridwise.reading.columns import Entry, sheet_entries
from gridwise.reading.decoding import read_text, tidy
from gridwise.reading.entries import Row, Sheet, text_sheet
from gridwise.reading.grids import binary_kind, is_literal
from gridwise.reading.source import Document, Source, SymbolsGiven
from gridwise.reading.splitting import plain_separators

WORD_FORMATS = ("lines", "spaces", "csv", "json", "xlsx")


class WordList(NamedTuple):
    name: str
    """Its title, theme or sheet; "" if it has none."""
    words: list[str]
    clues: dict[str, str]
    """Of those words that have one."""


def read_words(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    symbols: SymbolsGiven | None = None,
    column: str | int | None = None,
    case: int | None = None,
) -> list[str]:
    """Read a word list: the entries in order and as typed, without bullets, numbers or repeats.

    `column` is the column of words, by its header or by number from 1, or "all". `case` picks one
    of a file's lists, such as a theme, by number from 1. The other arguments are those of
    `read_grid`; the formats are lines, spaces, csv, json and xlsx.
    """
    document = Document.open(source, "", format, encoding, sheet, symbols, column, case)
    with document.naming_errors():
        words = word_list(document)
    document.warn()
    return words


def word_list(document: Document) -> list[str]:
    return clued_list(document, clues=False).words


def clued_list(document: Document, *, clues: bool | None = None) -> WordList:
    """All the words of a file as one list.

    `clues` is True if the user asked for clues, so that any second column holds them. None takes
    them only from a file that looks so, and False reads two plain columns as words.
    """
    if document.case is not None:
        lists = named_lists(replace(document, case=None), clues=clues)
        return lists[document.choose(len(lists), "lists")]
    (found,) = _lists(document, clues, themes=False)
    return found


def named_lists(document: Document, *, clues: bool | None = None) -> list[WordList]:
    """A list for each sheet of a workbook, and for each theme in a column or heading in a text."""
    return list(_lists(document, clues, themes=True))


def listed_entries(value: Any) -> list[Entry]:
    """The entries of a literal: strings, objects with a "word", or an object of clues or lists."""
    if isinstance(value, dict) and "word" not in value:
        return [
            entry._replace(theme=name) if isinstance(member, list) else Entry(name, entry.word)
            for name, member in value.items()
            for entry in listed_entries(member)
        ]
    entries = []
    for number, item in enumerate(value if isinstance(value, list) else [value]):
        fields = {name.lower(): one for name, one in item.items()} if isinstance(item, dict) else {}
        item = fields.get("word", item[0] if isinstance(item, list) and len(item) == 1 else item)
        if not isinstance(item, str | None):
            raise GridError(f"entry {number} of the words must be a string, not {quote(item)}")
        clue = next(filter(None, map(fields.get, ("clue", "hint", "definition"))), "")
        entries.append(Entry(" ".join(tidy(item or "").split()), str(clue)))
    return [entry for entry in entries if entry.word]


def distinct(words: Iterable[str]) -> list[str]:
    words = list(words)
    _check_count(len(words))
    if words and len(longest := max(words, key=len)) > MAX_WORD_LENGTH:
        raise GridError(
            f"the word {quote(longest)} is past the limit of {MAX_WORD_LENGTH:,} characters"
        )
    return list(dict.fromkeys(words))


def _lists(document: Document, clues: bool | None, themes: bool) -> Iterator[WordList]:
    document.check_format(WORD_FORMATS)
    if document.symbols:
        raise GridError(Message(Option("symbols"), " is for a grid, and this is a word list"))
    kind = binary_kind(document)
    if kind == "npy":
        raise GridError("a word list must be text, JSON or an .xlsx workbook, not an array")
    if kind == "xlsx":
        from gridwise.reading.workbooks import read_sheets

        sheets = read_sheets(document, several=themes)
        for name, rows in sheets:
            sheet = Sheet([Row(*row) for row in rows], is_table=True)
            is_default = re.fullmatch(r"(?i)(?:sheet|tabelle|feuil|hoja|foglio|лист) ?\d*", name)
            entries = sheet_entries(sheet, document, clues)
            yield from _grouped(entries, "" if is_default or not themes else name, themes)
        return
    text = read_text(document)
    _check_count(sum(map(text.count, " ,;|\t•")))
    if is_literal(text, document):
        from gridwise.reading.pastes import pasted_words

        title, value = pasted_words(text, document)
        yield from _grouped(listed_entries(value), title, themes)
    elif words := _plain_words(text, document):
        yield WordList("", distinct(words), {})
    else:
        yield from _grouped(_text_entries(text, document, clues, themes), "", themes)


def _grouped(entries: list[Entry], title: str, themes: bool) -> Iterator[WordList]:
    if not entries:
        raise GridError(f"there are no words {f'in {quote(title)}' if title else 'here'}")
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.theme.casefold(), []).append(entry)
    for group in groups.values() if themes else [entries]:
        name = group[0].theme if themes or len(groups) == 1 else ""
        clues = {word: clue for word, clue, _ in reversed(group) if clue}
        yield WordList(name or title, distinct(entry.word for entry in group), clues)


def _plain_words(text: str, document: Document) -> list[str]:
    """The lists that need no look at each line: a stated format, or a dictionary."""
    if document.format == "spaces":
        return text.split()
    if document.format == "lines":
        return [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    count = re.match(r"\s*+\d++[^\S\n]*+(?:[#\t].*+)?\n", text)
    if (count and re.search(r"\w/\w", text)) or (document.suffix == ".dic" and "/" in text):
        document.tell("read only the stems of this Hunspell dictionary, not their other forms")
        entry = re.compile(r"(?m)^(?![#\s])((?:\\/|(?! ++\w\w:)[^/\t\n])++)")
        stems = entry.findall(text, count.end() if count else 0)
        return [stem.replace("\\/", "/").strip() for stem in stems]
    if count and document.suffix == ".dic":
        text = text[count.end() :]
    has_header = text.lstrip()[:10].lower().startswith(("word", "vocabulary", "'"))
    if (len(text) > 10_000 or document.suffix == ".dic") and not has_header and "\n'" not in text:
        return text.split() if text.replace("\n", "").replace("'", "").isalpha() else []
    return []


def _text_entries(text: str, document: Document, clues: bool | None, themes: bool) -> list[Entry]:
    lines = list(enumerate(plain_separators(text).split("\n"), 1))
    sheet = text_sheet(lines, document, clues=bool(clues))
    if sheet.headings and not themes:
        (number, first), *rest = sheet.headings
        more = f", and {len(rest)} more" if rest else ""
        document.tell(f"skipped the heading {quote(first)} on line {number}{more}")
    entries = sheet_entries(sheet, document, clues)
    if entries and all(entry.word.count(" ") > 1 for entry in entries):
        first = quote(entries[0].word)
        if len(entries) > 1:
            document.tell(f"read {first} as one phrase; commas would separate its words")
        elif not sheet.is_table and "," not in text:
            raise GridError(
                f"{first} may be one phrase or several words: "
                "put each entry on a line of its own, or a comma after each"
            )
    return entries


def _check_count(entries: int) -> None:
    if entries > MAX_LINES:
        raise GridError(f"the list is past the limit of {MAX_LINES:,} words")
