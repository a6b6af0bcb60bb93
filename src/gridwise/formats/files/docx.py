"""Word's documents, through python-docx. Headings and bullets become those of Markdown."""

import io
from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from gridwise.formats.files.office import is_zip_with, unpacking
from gridwise.formats.pages import Page, sheet_line
from gridwise.formats.text import tidy

if TYPE_CHECKING:
    from docx.table import Table
    from docx.text.paragraph import Paragraph


def recognises(data: bytes) -> bool:
    return is_zip_with(data, b"word/document.xml")


def load(data: bytes) -> list[Page]:
    import docx
    from docx.table import Table

    with unpacking(data, "document"):
        document = docx.Document(io.BytesIO(data))
        # Looking a style up is slow, so each is named once.
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        lines: list[str] = []
        for part in document.iter_inner_content():
            lines += _table_lines(part) if isinstance(part, Table) else _lines(part, styles)
        return [Page(list(enumerate(lines, 1)), is_table=bool(document.tables))]


def _lines(paragraph: "Paragraph", styles: dict[str, str]) -> list[str]:
    text, element = tidy(paragraph.text), paragraph._element
    style = styles.get(element.style or "", "")
    if not text.strip():
        return [""]
    if style.startswith(("heading", "title", "subtitle")):
        return ["# " + " ".join(text.split())]
    if element.xpath("w:pPr/w:numPr") or style.startswith(("list bullet", "list number")):
        return [f"• {line}" for line in text.split("\n")]
    if "\t" not in text and all(run.bold for run in paragraph.runs if run.text.strip()):
        return [f"**{line.strip()}**" for line in text.split("\n") if line.strip()]
    return text.split("\n")


def _table_lines(table: "Table") -> Iterator[str]:
    for row in table.rows:
        # A merged cell is listed once for each column that it covers.
        texts = [
            "" if before is not None and cell._tc is before._tc else cell.text.strip()
            for before, cell in zip([None, *row.cells], row.cells, strict=False)
        ]
        if texts and "\n" in texts[0]:  # Each cell holds a column of words.
            yield from map(sheet_line, zip_longest(*map(str.splitlines, texts), fillvalue=""))
        else:
            yield sheet_line(texts)
