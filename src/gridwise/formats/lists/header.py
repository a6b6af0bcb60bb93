"""Decides whether a table's first rows are titles or a header. If they may be words, it asks."""

import re

from gridwise.core.errors import quote
from gridwise.formats.lists.names import CLUE, LIST, OTHER, THEME, THING, VAGUE, WORD, meaning_of
from gridwise.formats.lists.separators import Style, is_sentence
from gridwise.formats.lists.tables import (
    Row,
    Table,
    are_numbers,
    are_sentences,
    blocks_of,
    column_of,
    stands_out,
)
from gridwise.formats.options import ReadOptions
from gridwise.formats.questions import Ambiguous, ask, when

_SAMPLE = 50
_MOST_TITLES = 4


def without_header(table: Table, options: ReadOptions, *, themes: bool) -> tuple[Table, Row | None]:
    """The table without its titles and its header; and that header."""
    if table.page.columns is not None and not options.header:
        return table, Row(0, list(table.page.columns)) if any(table.page.columns) else None
    if options.header is False or not table.rows:
        return table, None
    if (at := _certain_header(table, options)) is not None:
        return _split_off_header(_as_headings(table, table.rows[:at]))
    titles = _titles(table, options, themes)
    table = _as_headings(table, titles)
    is_doubtful, first = _may_be_header(table), table.rows[0]
    if options.header and (is_doubtful or not titles):
        if len(first.filled) > 1:
            return _split_off_header(table)
        return _as_headings(table, [first, *_like_title(first, table.rows[1:])]), None
    # In a book, the tops of several columns may be themes: the columns' roles settle that.
    if is_doubtful and not (themes and len(first.filled) > 2):
        what = "a header" if len(first.filled) > 1 else "a title"
        raise _question(f"line {first.number} ({', '.join(map(quote, first.filled[:4]))})", what)
    return table, None


def _certain_header(table: Table, options: ReadOptions) -> int | None:
    """Its index. Only titles, or names for several columns, stand above it."""
    given = (options.column, options.clue_column, options.theme_column)
    names = {one.casefold() for one in given if isinstance(one, str) and not one.isdecimal()}
    widest = max(len(row.filled) for row in table.rows[:_SAMPLE])
    for at, row in enumerate(table.rows[: _MOST_TITLES + 1]):
        if {cell.casefold() for cell in row.cells} & names - {"all", "none"}:
            return at
        if _is_title_of_words(table, at) if len(row.filled) == 1 else _is_header(table, at):
            return at
        if len(row.filled) > 1 and (len(row.filled) == widest or not table.page.is_table):
            return at + 1 if _is_header(table, at + 1) and len(row.filled) < widest else None
    return None


def _is_title_of_words(table: Table, at: int) -> bool:
    """`Word list` over one column; or what a data frame saves over one."""
    row, below = table.rows[at], table.rows[at + 1 :][:_SAMPLE]
    meaning = meaning_of(row.filled[0])
    is_name = meaning == LIST or (meaning == WORD and table.page.is_table)
    is_list = table.style is Style.RUNNING or all(len(other.filled) == 1 for other in below)
    is_first = at == 0 and (bool(below) or table.page.is_table)
    return (is_name and is_list and is_first) or row.cells == ["", "0"]


def _is_header(table: Table, at: int) -> bool:
    """Is it certain? Two names for one thing, as in `word, palabra`, may be a card to learn."""
    row, *below = table.rows[at : at + _SAMPLE] or [Row(0, [])]
    meanings = [meaning_of(cell) for cell in row.filled]
    roles = {WORD if meaning == LIST else meaning for meaning in meanings} - {"", THING, VAGUE}
    cells = [cell for other in below for cell in other.filled]
    named_below = sum(meaning_of(cell) not in ("", THING, VAGUE) for cell in cells)
    if len(meanings) < 2 or not (below or table.page.is_table) or 4 * named_below > len(cells) > 4:
        return False
    if table.style is Style.RUNNING:
        return all(meanings) and WORD in roles and bool(roles & {CLUE, THEME})
    columns = [(cell, column_of(below, col)) for col, cell in enumerate(row.cells) if cell]
    for cell, under in columns:
        if len(under) > 1 and are_numbers(under) and not re.search(r"\d| .* ", cell):
            return True
    if len(roles) > 1 and roles != {THEME, OTHER}:
        return 2 * sum(map(bool, meanings)) >= len(meanings) or {WORD, CLUE} <= roles
    if all(meanings) and all(re.search(r"\d", cell) for cell in row.filled):
        return True  # as in "Week 1, Week 2"
    if THING in meanings and VAGUE not in meanings and all(meanings):
        return len({cell[:4].casefold() for cell in row.filled}) == len(meanings)
    over_clues = any(are_sentences(under) and " " not in cell for cell, under in columns)
    is_titled = table.page.is_table and all(cell[0].isupper() for cell in row.filled)
    return bool(roles & {WORD, CLUE}) and (over_clues or is_titled or len(meanings) > 2)


def _may_be_header(table: Table) -> bool:
    first, *below = table.rows[:_SAMPLE]
    meanings = [meaning_of(cell) for cell in first.filled]
    is_named = any(meaning not in ("", THING, VAGUE) for meaning in meanings)
    if len(first.filled) == 1:
        return (
            bool(below) and not first.heading and _may_be_title(first, below, table.page.is_table)
        )
    if table.style is Style.RUNNING or not below:
        return False
    columns = [(cell, column_of(below, col)) for col, cell in enumerate(first.cells) if cell]
    texts = [(cell, under) for cell, under in columns if under and not are_numbers([cell])]
    is_unlike = len(below) > 1 and bool(texts) and all(stands_out(*column) for column in texts)
    # Flash cards have two columns and no header, and a card may well begin with capitals.
    are_cards = len(first.filled) == 2 and not table.page.is_table and table.separator != "|"
    is_shouted = all(cell.isupper() or re.search(r"\d", cell) for cell in first.filled)
    is_over_clues = any(
        " " not in cell and len(under) > 2 and all(map(is_sentence, under)) for cell, under in texts
    )
    return (
        is_named
        or all(meanings)
        or is_over_clues
        or (any(meanings) and not are_cards)
        or (is_unlike and (any(meanings) or is_shouted or not are_cards))
    )


def _may_be_title(first: Row, below: list[Row], is_table: bool) -> bool:
    (cell,), others = first.filled, [row.filled[0] for row in below]
    is_name = bool(meaning_of(cell)) if is_table else cell.casefold() in ("word", "term")
    if is_name and 2 * sum(bool(meaning_of(other)) for other in others) < len(others):
        return True
    is_only = stands_out(cell, others) and not any(stands_out(other, others) for other in others)
    is_phrase = is_sentence(cell) and not any(" " in other for other in others)
    is_over_table = 4 * sum(len(row.filled) > 1 for row in below) > 3 * len(below)
    is_plural = cell.endswith("s") and " " in cell and not any(" " in other for other in others)
    is_unlike = is_only or is_phrase or is_plural or is_over_table
    return len(below) > 1 and cell[0].isalnum() and len(cell) > 1 and is_unlike


def _titles(table: Table, options: ReadOptions, themes: bool) -> list[Row]:
    """Rows of one cell whose place shows them to be titles."""
    blocks = _with_heads_joined(blocks_of(table.rows))
    titles = blocks.pop(0) if _is_title_block(blocks, options) else []
    rows = table.rows[len(titles) :]
    single = [at for at, row in enumerate(rows) if len(row.filled) == 1]
    are_over_many = all(len(rows[min(at + 1, len(rows) - 1)].filled) > 2 for at in single)
    if single[:1] == [0] and are_over_many and (len(single) > 1 or table.page.is_table):
        return titles + [rows[at] for at in single]
    heads = [block[0] for block in blocks if block[1:] and len(block[0].filled) == 1]
    if len(heads) < max(2, len(blocks)) or any(head.heading for head in heads):
        return titles
    are_unlike = all(_is_unlike(block[0], block[1:]) for block in blocks)
    if (themes and (are_unlike or options.header)) or (
        options.header and (are_unlike or not titles)
    ):
        return titles + heads
    if are_unlike or (themes and min(map(len, blocks)) > 2 and options.theme_column is None):
        raise _question(f"the first line of each block ({quote(heads[0].filled[0])})", "a heading")
    return titles


def _is_title_block(blocks: list[list[Row]], options: ReadOptions) -> bool:
    """Is the first block a title, or a few lines of titles, set apart from the list?"""
    top, *rest = blocks
    below = [row for block in rest for row in (block[1:] if block[2:] else block)]
    if len(below) < 2 or len(top) > _MOST_TITLES or top[0].heading:
        return False
    if any(len(row.filled) > 1 or row.is_apart for row in top):
        return False
    are_unlike = all(_is_unlike(row, below) and not row.filled[0].islower() for row in top)
    if len(top) > 1:
        is_over_table = all(len(row.filled) > 1 for row in below)
        return are_unlike and (is_over_table or all(is_sentence(row.filled[0]) for row in top))
    if not are_unlike and options.header is None and all(block[1:] for block in rest):
        raise _question(f"line {top[0].number} ({quote(top[0].filled[0])})", "a title")
    return are_unlike or bool(options.header)


def _with_heads_joined(blocks: list[list[Row]]) -> list[list[Row]]:
    """Where a line alone and a longer block take turns, each such line begins its block."""
    start = len(blocks) % 2
    heads, bodies = blocks[start::2], blocks[start + 1 :: 2]
    if len(heads) < 2 or any(head[1:] for head in heads) or not all(body[1:] for body in bodies):
        return blocks
    return blocks[:start] + [head + body for head, body in zip(heads, bodies, strict=True)]


def _is_unlike(row: Row, below: list[Row]) -> bool:
    if len(row.filled) > 1:
        return False
    (cell,), others = row.filled, [other.filled[0] for other in below[:_SAMPLE]]
    is_phrase = " " in cell and not any(" " in other for other in others)
    is_over_table = all(len(other.filled) > 1 for other in below[:_SAMPLE])
    return is_phrase or is_over_table or stands_out(cell, others)


def _like_title(title: Row, rows: list[Row]) -> list[Row]:
    """Where a title heads a table, other rows of one cell in capitals head further parts of it."""
    cells = [row.filled[0] for row in rows if len(row.filled) > 1]
    single = [row for row in rows[:-1] if len(row.filled) == 1]
    is_table = 2 * len(single) < len(cells) and stands_out(title.filled[0], cells[:_SAMPLE])
    return [row for row in single if is_table and stands_out(row.filled[0], cells[:_SAMPLE])]


def _split_off_header(table: Table) -> tuple[Table, Row]:
    """A long table may repeat its header."""
    header, *rows = table.rows
    if len(header.filled) > 1:
        rows = [row for row in rows if row.filled != header.filled]
    return table._replace(rows=rows), header


def _as_headings(table: Table, titles: list[Row]) -> Table:
    names = {row.number: " ".join(row.filled) for row in titles}
    rows, heading, is_under_title = [], "", False
    for row in table.rows if names else ():
        if row.number not in names:
            rows.append(row._replace(heading=row.heading or heading))
        elif row.is_apart or not is_under_title:
            heading = names[row.number]
        is_under_title = row.number in names
    return table._replace(
        rows=rows or table.rows[len(names) :], headings=sorted([*table.headings, *names.items()])
    )


def _question(place: str, other: str) -> Ambiguous:
    yes, no = when(f"it is {other}", header=True), when("it is part of the list", header=False)
    return ask(f"{place} may be {other}", yes, no)
