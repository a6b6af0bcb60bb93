"""A list as the app shows it: text to edit, and a table with a role for each column."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from gridwise.core.errors import GridError
from gridwise.core.notices import collect_notices
from gridwise.formats.files import load
from gridwise.formats.lists.columns import Columns, Roles
from gridwise.formats.lists.header import without_header
from gridwise.formats.lists.separators import Style
from gridwise.formats.lists.tables import table_of
from gridwise.formats.pages import CELL_END, UNREADABLE, Page, split_cells
from gridwise.formats.questions import Ambiguous
from gridwise.formats.source import Document

Role: TypeAlias = Literal["word", "clue", "theme", "skip"]


class ListText(NamedTuple):
    text: str
    is_table: bool
    """It comes from a spreadsheet, so it is to be read as CSV is."""


class Preview(NamedTuple):
    rows: list[list[str]]
    """With the header, if there is one."""
    has_header: bool | None
    roles: list[Role] | None
    question: Ambiguous | None
    """It stands in for what is None."""


def list_text(document: Document) -> ListText | None:
    """The file as text, with tabs between cells. None unless it is one page."""
    with collect_notices():
        content = load(document)
    if not isinstance(content, list) or len(content) > 1 or content[0].columns is not None:
        return None
    lines = [_with_tabs(text) if CELL_END in text else text for _, text in content[0].lines]
    return ListText("\n".join(lines).strip("\n"), content[0].is_table)


def preview(document: Document, *, themes: bool, clues: bool | None) -> Preview | None:
    """What `read_lists` makes of the file, as far as it gets. None if that is no table."""
    with collect_notices(), suppress(GridError):
        if isinstance(content := load(document), list):
            return _preview(content[0], document, themes, clues)
    return None


def _preview(page: Page, document: Document, themes: bool, clues: bool | None) -> Preview:
    options, rows, has_header = document.options, list[list[str]](), None
    try:
        whole = table_of(page, options, themes=themes, clues=bool(clues))
        rows = [row.cells for row in whole.rows]
        table, header = without_header(whole, options, themes=themes)
        if not table.rows:
            return Preview(rows, header is not None, None, None)
        # Titles above a header are left out, but the box decides about a title in the first row.
        if header and header.number:
            rows = [row.cells for row in (header, *table.rows)]
        has_header = table.rows[0].number > whole.rows[0].number
        columns = Columns(table, header)
        roles = columns.roles(options, themes=themes, clues=clues)
    except Ambiguous as question:
        if not rows:
            lines = table_of(page, replace(options, format="lines"), themes=themes, clues=False)
            rows = [row.cells for row in lines.rows]
        return Preview(rows, has_header, None, question)
    if table.style is Style.RUNNING and len(rows) == 1:
        return Preview([[cell] for cell in rows[0]], has_header, ["word"], None)
    names = [_role(roles, col) for col in range(columns.width)]
    return Preview(rows, has_header or roles.has_themes_on_top, names, None)


def _role(roles: Roles, col: int) -> Role:
    if col in roles.words:
        return "word"
    return "clue" if col == roles.clue else "theme" if col == roles.theme else "skip"


def _with_tabs(line: str) -> str:
    """A tab after a cell alone keeps it whole, if it holds a comma or the like."""
    cells = ["" if cell[:1] == UNREADABLE else cell for cell in split_cells(line, CELL_END, 0)]
    cells = ['"' + cell.replace('"', '""') + '"' if '"' in cell else cell for cell in cells]
    is_plain = all(cell.replace(" ", "").isalnum() for cell in cells if cell)
    return "\t".join(cells) + ("\t" if len(cells) == 1 and not is_plain else "")
