"""The filled rows of one sheet of an .xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES
from gridwise.reading.decoding import tidy
from gridwise.reading.source import Document
from gridwise.reading.table import Line


def sheet_lines(document: Document) -> list[Line]:
    """Rows from the first filled one to the last, each from column A to its last filled cell."""
    try:
        _check_archive(document.data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            sheet = _choose_sheet(_open(document.data, results=False), document)
            return _read_sheet(sheet, document.data)
    except (GridError, MemoryError):
        raise
    except Exception as error:  # Each layer under openpyxl has errors of its own.
        raise GridError(f"this workbook is damaged or cut off: {quote(str(error), 80)}") from None


def _check_archive(data: bytes) -> None:
    # zipfile never unpacks more than the size that an entry declares.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise GridError(
                f"unpacked, this workbook is past the limit of {MAX_WORKBOOK_BYTES >> 20} MiB"
            )
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise GridError(
                "this is a zip archive or a document, not an .xlsx workbook: "
                "save the grid or list as .xlsx, .csv or plain text"
            )


def _open(data: bytes, *, results: bool) -> Any:
    import openpyxl

    return openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=results, keep_links=False
    )


def _choose_sheet(workbook: Any, document: Document) -> Any:
    sheets = workbook.worksheets
    if document.sheet is not None:
        wanted = str(document.sheet).strip().casefold()
        by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
        by_name = {sheet.title.strip().casefold(): sheet for sheet in sheets}
        choices = by_number if isinstance(document.sheet, int) else by_number | by_name
        if wanted not in choices:
            raise GridError(f"there is no sheet {quote(document.sheet)}, only {_titles(sheets)}")
        return choices[wanted]
    shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    filled = [sheet for sheet in shown if len(shown) == 1 or any(_filled_rows(sheet))]
    if len(filled) > 1:
        several = f"several sheets are filled ({_titles(filled)})"
        raise GridError(Message(several, ": choose one with ", Option("sheet", ...)))
    if not filled:
        raise GridError("the workbook is empty")
    return filled[0]


def _titles(sheets: list[Any]) -> str:
    return ", ".join(quote(sheet.title) for sheet in sheets[:10]) + ", ..." * (len(sheets) > 10)


def _filled_rows(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    sheet.reset_dimensions()  # Some programs declare a wrong size, and rows would be lost.
    seen = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        seen += len(row) or 1
        _check_cells(seen)
        if any(cell.value is not None for cell in row):
            yield number, row


def _read_sheet(sheet: Any, data: bytes) -> list[Line]:
    rows: dict[int, list[str]] = {}
    formulas: list[Any] = []
    width = 0
    for number, row in _filled_rows(sheet):
        formulas += [cell for cell in row if cell.data_type == "f"]
        rows[number] = ["" if cell.data_type == "f" else _cell_text(cell) for cell in row]
        width = max(width, max(cell.column for cell in row if cell.value is not None))
        _check_cells(number * width)
    if formulas:
        _fill_in_results(rows, formulas, _open(data, results=True)[sheet.title])
    numbers = range(min(rows), max(rows) + 1) if rows else ()
    return [Line(number, (rows.get(number, []) + [""] * width)[:width]) for number in numbers]


def _fill_in_results(rows: dict[int, list[str]], formulas: list[Any], sheet: Any) -> None:
    """A formula counts as the result that the spreadsheet saved with it."""
    sheet.reset_dimensions()
    results = {number: row for number, row in enumerate(sheet.iter_rows(), 1) if number in rows}
    for formula in formulas:
        result = results[formula.row][formula.column - 1]
        if result.value is None and result.data_type != "str":
            raise GridError(
                f"cell {formula.coordinate} holds a formula with no saved result: "
                "open the workbook in a spreadsheet and save it again"
            )
        rows[formula.row][formula.column - 1] = _cell_text(result)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type in ("d", "e"):
        raise GridError(
            f"cell {cell.coordinate} holds {'a date' if cell.data_type == 'd' else 'the error'} "
            f"{quote(str(value))}: format it as text and type it again"
        )
    if isinstance(value, bool):
        return str(value).upper()  # A spreadsheet makes this of the word "true".
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tidy(str(value).replace("_x000D_", "")).strip()


def _check_cells(count: int) -> None:
    if count > MAX_SHEET_CELLS:
        raise GridError(f"the sheet is past the limit of {MAX_SHEET_CELLS:,} cells")
