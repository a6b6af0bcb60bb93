"""LibreOffice's spreadsheets, through odfdo. A cell counts as the text that it shows."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridwise.core.errors import quote
from gridwise.formats.files.office import is_zip_with, sheet_page, unpacking, unreadable
from gridwise.formats.pages import Page

if TYPE_CHECKING:
    from odfdo import Element

_ROWS = "descendant::table:table-row"
_CELLS = "table:table-cell|table:covered-table-cell"


def recognises(data: bytes) -> bool:
    return is_zip_with(data, b"application/vnd.oasis.opendocument.spreadsheet")


def load(data: bytes) -> list[Page]:
    import odfdo

    with unpacking(data, "workbook"):
        document = odfdo.Document(io.BytesIO(data))
        return [
            sheet_page(
                table.name or "", _texts(table), is_hidden=not document.get_table_displayed(n)
            )
            for n, table in enumerate(document.body.tables)
        ]


def _texts(table: "Element") -> Iterator[tuple[int, int, str]]:
    """The file stores a run of equal rows or cells once, and the empty ones run to a million."""
    for rows, row in _runs(table, _ROWS, "table:number-rows-repeated"):
        for cols, cell in _runs(row, _CELLS, "table:number-columns-repeated"):
            text = " ".join(part.inner_text for part in cell.get_elements("text:p")).strip()
            is_error = cell.get_attribute("calcext:value-type") == "error"
            if is_error or cell.get_attribute("office:value-type") in ("date", "time"):
                held = f"{'the error' if is_error else 'a date'} {quote(text)}"
                text = unreadable(rows[0], cols[0], f"{held}: format it as text and type it again")
            if text:
                yield from ((at, col, text) for at in rows for col in cols)


def _runs(parent: "Element", query: str, repeats: str) -> Iterator[tuple[range, "Element"]]:
    start = 1
    for element in parent.get_elements(query):
        run = range(start, start + max(1, int(element.get_attribute(repeats) or 1)))
        start = run.stop
        yield run, element
