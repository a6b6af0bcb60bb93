"""Excel's workbooks, through openpyxl. A formula counts as the result that was saved with it."""

import io
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_SHEET_CELLS
from gridwise.formats.files.office import is_zip_with, sheet_page, unpacking, unreadable
from gridwise.formats.pages import Page

if TYPE_CHECKING:
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.workbook import Workbook

# Strict Open XML has other namespaces, and openpyxl finds no sheets in it.
_STRICT = b"http://purl.oclc.org/ooxml/%s/"
_USUAL = b"http://schemas.openxmlformats.org/%s/2006/"


def recognises(data: bytes) -> bool:
    return is_zip_with(data, b"xl/workbook.xml") and b"word/document.xml" not in data


def load(data: bytes) -> list[Page]:
    import openpyxl

    @cache
    def workbook(results: bool) -> "Workbook":
        stream = io.BytesIO(_in_usual_namespaces(data))
        return openpyxl.load_workbook(stream, read_only=True, data_only=results, keep_links=False)

    @cache
    def results(sheet: int) -> dict[tuple[int, int], "ReadOnlyCell"]:
        return {(cell.row, cell.column): cell for cell in _cells(workbook(True), sheet)}

    def texts(sheet: int) -> Iterator[tuple[int, int, str]]:
        for cell in _cells(workbook(False), sheet):
            if cell.data_type == "f":
                cell = results(sheet).get((cell.row, cell.column), cell)
            if text := _text(cell).strip():
                yield cell.row, cell.column, text

    with unpacking(data, "workbook"):
        return [
            sheet_page(sheet.title, texts(number), is_hidden=sheet.sheet_state != "visible")
            for number, sheet in enumerate(workbook(False).worksheets)
        ]


def _in_usual_namespaces(data: bytes) -> bytes:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _STRICT[:20] not in archive.read("xl/workbook.xml"):
            return data
        with zipfile.ZipFile(usual := io.BytesIO(), "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                part = archive.read(name)
                for space in (b"spreadsheetml", b"officeDocument"):
                    part = part.replace(_STRICT % space, _USUAL % space)
                copy.writestr(name, part)
    return usual.getvalue()


def _cells(workbook: "Workbook", number: int) -> Iterator["ReadOnlyCell"]:
    """The filled cells of a sheet."""
    from openpyxl.cell.read_only import ReadOnlyCell

    sheet = workbook.worksheets[number]
    sheet.reset_dimensions()  # Some programs declare a wrong size.
    seen = 0
    for row in sheet.iter_rows():
        # A row has a cell for each column up to the last one that has a style.
        if (seen := seen + len(row)) > 10 * MAX_SHEET_CELLS:
            raise GridError(f"the sheet is past the limit of {MAX_SHEET_CELLS:,} cells")
        for cell in row:
            # A formula whose result is empty text has a type and no value.
            if isinstance(cell, ReadOnlyCell) and (cell.value, cell.data_type) != (None, "n"):
                yield cell


def _text(cell: "ReadOnlyCell") -> str:
    value = cell.value
    if cell.data_type == "f":
        fault = "a formula with no saved result: open the workbook in a spreadsheet and save it"
        return unreadable(cell.row, cell.column, fault)
    if cell.data_type in ("d", "e"):
        held = f"{'a date' if cell.data_type == 'd' else 'the error'} {quote(str(value))}"
        return unreadable(cell.row, cell.column, f"{held}: format it as text and type it again")
    if isinstance(value, bool):
        return str(value).upper()  # A spreadsheet makes this of the word "true".
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "")
