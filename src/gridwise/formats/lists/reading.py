"""Word lists, with their clues and themes.

`headings` takes out the headings of a page, `tables` splits the other lines into cells, `header`
takes off the header, and `columns` finds the words, clues and themes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_LINES, MAX_PUZZLE_WORDS, MAX_WORD_LENGTH
from gridwise.core.notices import collect_notices, notify
from gridwise.formats.files import load, office
from gridwise.formats.files.literals import Literal
from gridwise.formats.lists.columns import Columns, Roles
from gridwise.formats.lists.header import without_header
from gridwise.formats.lists.names import LIST, WORD
from gridwise.formats.lists.separators import Style
from gridwise.formats.lists.tables import Row, Table, blocks_of, stands_out, table_of
from gridwise.formats.options import DETECT, GRID_OPTIONS, LIST_FORMATS, ReadOptions, SymbolsGiven
from gridwise.formats.pages import CELL_END, Page, check_readable
from gridwise.formats.questions import ask, when
from gridwise.formats.source import Document, Source
from gridwise.formats.text import read_text, tidy
from gridwise.formats.values import KNOWN_NAMES, Value

_FOOTNOTE = re.compile(r"(?<=[^\W\d]{2})(?: ?+(?:[*†‡]++|\[\d++\])|(?<=\w{3})[¹²³⁴⁵⁶⁷⁸⁹]++)$")
_UNNAMED_SHEET = re.compile(r"(?i)(?:sheet|tabelle|feuille|feuil|hoja|foglio|blad|лист) ?\d*")
_DICTIONARY_BYTES = 10_000
_WORDS = re.compile(rb"[-A-Za-z'\r\n\x80-\xff]++")


class WordList(NamedTuple):
    name: str
    """Its title, theme or sheet; "" if it has none."""
    words: list[str]
    clues: dict[str, str]
    """Of those words that have one."""


class Entry(NamedTuple):
    word: str
    clue: str = ""
    theme: str = ""
    block: int = 0
    """Tells apart the lists that have no name."""


def read_words(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    symbols: SymbolsGiven | None = None,
    column: str | int | None = None,
    case: int | None = None,
    header: bool | None = None,
    clue_column: str | int | None = None,
) -> list[str]:
    """Read a word list: the entries in order and as typed, without bullets, numbers or repeats.

    Two columns are words and their clues. `header` says whether the first row is a header.
    `column` is the column of words, by its header or by number from 1, or "all"; `clue_column`
    is that of the clues, which are left out. `case` picks one of a file's lists, such as a theme,
    by number from 1. The other arguments are those of `read_grid`; the formats are lines, spaces,
    csv, json, xlsx, ods, docx, anki and hunspell.
    """
    options = ReadOptions(
        format=format,
        encoding=encoding,
        sheet=sheet,
        symbols=symbols,
        column=column,
        case=case,
        header=header,
        clue_column=clue_column,
    )
    return read_lists(Document.open(source, options), clues=False)[0].words


def read_lists(
    document: Document, *, themes: bool = False, clues: bool | None = None
) -> list[WordList]:
    """All the words of a file as one list; or with `themes`, a list for each sheet and theme.

    `clues` is True if the user asked for clues, so that even numbers may be some; None if they are
    welcome; and False if they will not be used, so that no question about them is needed.
    """
    options = document.options
    with document.naming_messages():
        options.check_format(LIST_FORMATS)
        options.refuse(GRID_OPTIONS, "is for a grid, and this is a word list")
        lists = list(_lists(document, themes or options.case is not None, clues))
        if options.case is not None:
            lists = [lists[options.choose_case(len(lists), "lists")]]
    return lists


def page_words(page: Page, options: ReadOptions) -> list[str]:
    with collect_notices():
        return [entry.word for entry in _page_entries(page, options, False, False)]


def literal_words(value: Value) -> list[str]:
    return _distinct(entry.word for entry in _literal_entries(value))


def _lists(document: Document, themes: bool, clues: bool | None) -> Iterator[WordList]:
    if words := _dictionary(document):
        yield WordList("", _distinct(words), {})
        return
    _check_count(sum(map(document.data.count, b" ,;|\t")) if b"\0" not in document.data else 0)
    content = load(document)
    if isinstance(content, Literal):
        title, value = _literal_list(content, document.options)
        yield from _grouped(_literal_entries(value), title, themes)
    elif isinstance(content, list):
        for page in content if themes else [office.only_page(content)]:
            entries = _page_entries(page, document.options, themes, clues)
            is_named = themes and not _UNNAMED_SHEET.fullmatch(page.name)
            yield from _grouped(entries, page.name if is_named else "", themes)
    else:
        raise GridError("a word list must be text, a document or a workbook, not an array")


def _dictionary(document: Document) -> list[str]:
    """The quick path: a long file of nothing but one word to a line."""
    data = document.data
    if len(data) < _DICTIONARY_BYTES or document.options != DETECT or not _WORDS.fullmatch(data):
        return []
    _check_count(data.count(b"\n"))
    words = (data.decode() if data.isascii() else read_text(document)).split()
    is_plain = "".join(words).replace("'", "").replace("-", "").isalpha()
    if not is_plain or re.match("(?i)word|term|vocab", words[0]) or re.search(rb"\n[-']", data):
        return []
    return words


def _page_entries(
    page: Page, options: ReadOptions, themes: bool, clues: bool | None
) -> list[Entry]:
    table = table_of(page, options, themes=themes, clues=bool(clues))
    table, header = without_header(table, options, themes=themes)
    table = _without_counts(table, header)
    if not table.rows:
        return []
    columns = Columns(table, header)
    roles = columns.roles(options, themes=themes, clues=clues)
    if options.format not in ("lines", "spaces") and options.column != "all":
        _check_rows(table, header, roles)
    if options.column is None and roles.clue is not None:
        _check_for_headings(table, roles.words[0])
    are_lists = table.style is Style.RUNNING or options.header is False
    by_block = themes and are_lists and options.theme_column is None
    entries = _without_marks(list(_entries(columns, roles, by_block=by_block)))
    # A heading that names a list is not skipped, unless only the words are wanted.
    used = {entry.theme for entry in entries} if clues is not False else set()
    used = used if themes or len(used) == 1 else set()
    if skipped := [(number, name) for number, name in table.headings if name not in used]:
        more = f", and {len(skipped) - 1:,} more" if skipped[1:] else ""
        notify(f"skipped the heading {quote(skipped[0][1])} on line {skipped[0][0]}{more}")
    is_chosen = options.column is not None or columns.meanings[roles.words[0]] in (WORD, LIST)
    is_wide = len(columns.filled) > 2 and len(roles.words) == 1
    if header and is_wide and not is_chosen and page.columns is None:
        note = f"read the words under {columns.name(roles.words[0])}; for others, give "
        notify(Message(note, Option("column", ...)))
    return entries


def _without_counts(table: Table, header: Row | None) -> Table:
    """Without a first line that counts the words, or a last row that totals a column."""
    rows = table.rows
    if len(rows) > 2 and rows[0].filled == [str(len(rows) - 1)] and not rows[1].filled[0].isdigit():
        rows = rows[1:]
    last = rows[-1].cells if header and len(rows) > 1 else [""]
    if last[0].lower() == "total" and any(cell[:1].isdigit() for cell in last) and not all(last):
        rows = rows[:-1]
    return table._replace(rows=rows)


def _check_rows(table: Table, header: Row | None, roles: Roles) -> None:
    """Refuse rows that would lose part of a clue, or give a clue or a grid's row as a word."""
    words = [(row, row.cell(roles.words[0])) for row in table.rows[:MAX_PUZZLE_WORDS]]
    letter_rows = (row for row, word in words if re.fullmatch(r"\w(?: \w){3,}", word))
    if (row := next(letter_rows, None)) and next(letter_rows, None):
        raise GridError(f"line {row.number} is a row of a grid: keep only the list of words")
    if table.separator in (",", ";") and roles.clue is not None:
        widths = Counter(len(row.cells) for row in table.rows)
        width = len(header.cells) if header else widths.most_common(1)[0][0]
        if row := next((row for row in table.rows if any(row.cells[width:])), None):
            advice = f"put a cell that holds {quote(table.separator)} in double quotes"
            raise GridError(f"line {row.number} has more cells than the others: {advice}")
    long = [row for row, word in words if word.count(" ") > 3]
    lone = [row for row in long if len(row.filled) == 1]
    if roles.clue is not None and lone and len(long) <= 1 + len(words) // 4:
        raise GridError(
            f"line {lone[0].number}, {quote(lone[0].filled[0])}, may be the rest of a clue: "
            "put each word and its clue on one line, and end a heading with a colon"
        )
    spaces = [re.sub(r" *\(.*\)", "", word[:300]).count(" ") for _, word in words]
    are_alike = min(spaces) > 1 and (len(set(spaces)) == 1 or min(spaces) > 2)
    are_long = 2 * sum(count > 3 for count in spaces) > len(spaces)
    if not table.separator and not table.page.is_table and (are_alike or are_long):
        raise ask(
            f"{quote(words[0][1])} may be one phrase, several words, or a word and its clue with "
            "no colon between them",
            when("each line is one phrase", format="lines"),
            when("spaces separate the words", format="spaces"),
        )


def _check_for_headings(table: Table, col: int) -> None:
    """Among words with clues, a line that has none and is set in capitals may head a part."""
    clued = [row.cell(col) for row in table.rows if len(row.filled) > 1][:MAX_PUZZLE_WORDS]
    for row in table.rows[1:-1][:MAX_PUZZLE_WORDS]:
        if len(row.filled) == 1 and len(clued) > 2 and stands_out(row.filled[0], clued[:50]):
            doubt = f"line {row.number}, {quote(row.filled[0])}, may be a heading: "
            advice = "end it with a colon if it is, or else give ", Option("column", col + 1)
            raise GridError(Message(doubt, *advice))


def _entries(columns: Columns, roles: Roles, *, by_block: bool) -> Iterator[Entry]:
    """With `by_block`, each block between blank lines that has no name is a list of its own."""
    rows = columns.table.rows
    if roles.has_themes_on_top:
        top, *rows = [columns.header, *rows] if columns.header.cells else rows
        for col in roles.words:
            words = filter(None, (row.cell(col) for row in rows))
            yield from (Entry(word, "", top.cell(col), col) for word in words)
        return
    has_lists = roles.theme is not None and columns.holds_lists(roles.words[0])
    blocks, theme = blocks_of(rows), ""
    by_block = by_block and all(sum(len(row.filled) for row in block) > 2 for block in blocks)
    for number, block in enumerate(blocks):
        for row in block:
            theme = row.cell(roles.theme) or theme  # A merged cell is filled only once.
            name, clue = theme or row.heading, row.cell(roles.clue)
            cells = [cell for col in roles.words if (cell := row.cell(col))]
            for word in re.split(" *[,;] *", ",".join(cells)) if has_lists else cells:
                if word:
                    yield Entry(word, clue, name, number if by_block and not name else 0)


def _without_marks(entries: list[Entry]) -> list[Entry]:
    """Without footnote marks, and without a bullet that touches every word."""
    check_readable(CELL_END.join(cell for entry in entries for cell in entry[:3]))
    if len(entries) > 1 and {entry.word[0] for entry in entries} in ({"-"}, {"*"}):
        entries = [entry._replace(word=entry.word[1:]) for entry in entries if entry.word[1:]]
    marked = (e.word for e in entries if not e.word.isalpha() and _FOOTNOTE.search(e.word))
    if example := next(marked, None):
        notify(f"dropped the footnote marks after words such as {quote(example)}")
        entries = [entry._replace(word=_FOOTNOTE.sub("", entry.word)) for entry in entries]
    return entries


def _literal_list(literal: Literal, options: ReadOptions) -> tuple[str, Value]:
    """The title, and the value that holds the words: a list, or an object of clues or lists."""
    values = literal.case(replace(options, case=None))
    names = {name.lower() for name in values.members}
    is_uniform = len(names) > 1 and len(set(map(type, values.members.values()))) == 1
    if is_uniform and not names & {*KNOWN_NAMES, "", "version"}:
        return "", values.members
    title, words = values.get("title"), values.get("words")
    if not isinstance(words, dict):
        words = values.main(("words",), "the words")
    listed: Value = [*words.split("\n")] if isinstance(words, str) else words
    return title if isinstance(title, str) else "", listed


def _literal_entries(value: Value) -> list[Entry]:
    """Strings, objects with a "word", or an object of clues or of lists."""
    if isinstance(value, dict) and "word" not in value:
        return [
            entry._replace(theme=name) if isinstance(member, list) else Entry(name, entry.word)
            for name, member in value.items()
            for entry in _literal_entries(member)
        ]
    entries = []
    for number, item in enumerate(value if isinstance(value, list) else [value]):
        fields = {name.lower(): one for name, one in item.items()} if isinstance(item, dict) else {}
        word = fields.get("word", item[0] if isinstance(item, list) and len(item) == 1 else item)
        if not isinstance(word, str | None):
            raise GridError(f"entry {number} of the words must be a string, not {quote(word)}")
        clue = next(filter(None, map(fields.get, ("clue", "hint", "definition"))), "")
        entries.append(Entry(" ".join(tidy(word or "").split()), str(clue)))
    return [entry for entry in entries if entry.word]


def _grouped(entries: list[Entry], title: str, themes: bool) -> Iterator[WordList]:
    if not entries:
        raise GridError(
            f"there are no words in {quote(title)}" if title else "there are no words here"
        )
    groups: dict[tuple[str, int], list[Entry]] = {}
    for entry in entries:
        groups.setdefault((entry.theme.casefold(), entry.block), []).append(entry)
    for group in groups.values() if themes else [entries]:
        name = group[0].theme if themes or len(groups) == 1 else ""
        clues = {entry.word: entry.clue for entry in reversed(group) if entry.clue}
        yield WordList(name or title, _distinct(entry.word for entry in group), clues)


def _distinct(words: Iterable[str]) -> list[str]:
    words = list(words)
    _check_count(len(words))
    if words and len(longest := max(words, key=len)) > MAX_WORD_LENGTH:
        limit = f"{MAX_WORD_LENGTH:,} characters"
        raise GridError(f"the word {quote(longest)} is past the limit of {limit}")
    return list(dict.fromkeys(words))


def _check_count(entries: int) -> None:
    if entries > MAX_LINES:
        raise GridError(f"the list is past the limit of {MAX_LINES:,} words")
