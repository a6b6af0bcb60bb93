"""The filled rows of the sheets of an .xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, TypeAlias

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES
from gridwise.reading.decoding import tidy
from gridwise.reading.source import Document

Rows: TypeAlias = list[tuple[int, list[str]]]
"""From the first filled row to the last, with their numbers, each from column A on."""

# Strict Open XML has other namespaces, and openpyxl finds no sheets in it.
_STRICT = b"http://purl.oclc.org/ooxml/%s/"
_USUAL = b"http://schemas.openxmlformats.org/%s/2006/"


def read_sheets(document: Document, *, several: bool = False) -> list[tuple[str, Rows]]:
    """The chosen sheet with its name; with `several` and no choice, each filled one."""
    try:
        data = _checked_archive(document.data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            import openpyxl

            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            sheets = _chosen(workbook.worksheets, document.sheet, several)
            return [(sheet.title, _rows(sheet)) for sheet in sheets]
    except (GridError, MemoryError):
        raise
    except Exception as error:  # Each layer under openpyxl has errors of its own.
        raise GridError(f"this workbook is damaged or cut off: {quote(str(error), 80)}") from None


def _checked_archive(data: bytes) -> bytes:
    # zipfile never unpacks more than the size that an entry declares.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise GridError(
                f"unpacked, this workbook is past the limit of {MAX_WORKBOOK_BYTES >> 20} MiB"
            )
        names = archive.namelist()
        if not any(name.startswith("xl/") for name in names):
            raise GridError(
                "this is a zip archive or a document, not an .xlsx workbook: "
                "save the grid or list as .xlsx, .csv or plain text"
            )
        if "xl/workbook.xml" not in names or _STRICT[:20] not in archive.read("xl/workbook.xml"):
            return data
        with zipfile.ZipFile(usual := io.BytesIO(), "w") as copy:
            for name in dict.fromkeys(names):
                part = archive.read(name)
                for space in (b"spreadsheetml", b"officeDocument"):
                    part = part.replace(_STRICT % space, _USUAL % space)
                copy.writestr(name, part)
        return usual.getvalue()


def _chosen(sheets: list[Any], choice: str | int | None, several: bool) -> list[Any]:
    if choice is not None:
        by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
        by_name = {sheet.title.strip().casefold(): sheet for sheet in sheets}
        choices = by_number if isinstance(choice, int) else by_number | by_name
        if (wanted := str(choice).strip().casefold()) not in choices:
            raise GridError(f"there is no sheet {quote(choice)}, only {_titles(sheets)}")
        return [choices[wanted]]
    filled = [sheet for sheet in sheets if sheet.sheet_state == "visible" and any(_cells(sheet))]
    if len(filled) > 1 and not several:
        fault = f"several sheets are filled ({_titles(filled)})"
        raise GridError(Message(fault, ": choose one with ", Option("sheet", ...)))
    if not filled:
        raise GridError("the workbook is empty")
    return filled


def _titles(sheets: list[Any]) -> str:
    return ", ".join(quote(sheet.title) for sheet in sheets[:10]) + ", ..." * (len(sheets) > 10)


def _cells(sheet: Any, *, results: bool = False) -> Iterator[dict[str, Any]]:
    """The filled cells. `iter_rows` would also make every empty one up to the last with a style."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as xml:
        parser = WorkSheetParser(
            xml, sheet._shared_strings, results, book.epoch, book._date_formats
        )
        for _, row in parser.parse():
            # A formula whose result is empty text has a type and no value.
            yield from (c for c in row if c["value"] is not None or c["data_type"] == "str")


def _rows(sheet: Any) -> Rows:
    """A formula counts as the result that the spreadsheet saved with it."""
    texts: dict[int, dict[int, str]] = {}
    results, height, width = None, 0, 0
    for cell in _cells(sheet):
        row, col = place = cell["row"], cell["column"]
        if cell["data_type"] == "f":
            if results is None:
                results = {(c["row"], c["column"]): c for c in _cells(sheet, results=True)}
            cell = results.get(place, cell)
        if text := _cell_text(cell):
            texts.setdefault(row, {})[col] = text
            height, width = max(height, row), max(width, col)
            if height * width > MAX_SHEET_CELLS:
                raise GridError(f"the sheet is past the limit of {MAX_SHEET_CELLS:,} cells")
    rows = ((row, texts.get(row, {})) for row in range(min(texts, default=1), height + 1))
    return [(row, [cells.get(col + 1, "") for col in range(width)]) for row, cells in rows]


def _cell_text(cell: dict[str, Any]) -> str:
    value, kind = cell["value"], cell["data_type"]
    if kind in ("f", "d", "e"):
        from openpyxl.utils import get_column_letter

        fault = "a formula with no saved result: open the workbook in a spreadsheet and save it"
        if kind != "f":
            held = "a date" if kind == "d" else "the error"
            fault = f"{held} {quote(str(value))}: format it as text and type it"
        raise GridError(
            f"cell {get_column_letter(cell['column'])}{cell['row']} holds {fault} again"
        )
    if isinstance(value, bool):
        return str(value).upper()  # A spreadsheet makes this of the word "true".
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value).replace("_x000D_", "")).strip()
