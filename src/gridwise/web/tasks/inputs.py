"""A request's values as documents. They are always bytes, since the readers may open a str."""

import json
from typing import Any, TypeAlias

from gridwise.core.errors import GridError
from gridwise.reading.source import Document
from gridwise.web.errors import errors_about
from gridwise.web.limits import MAX_WEB_SECONDS, MAX_WEB_SIDE

GridInput: TypeAlias = str | list[list[str]]
"""Text in any format that gridwise reads, or rows of cells."""

SECONDS = MAX_WEB_SECONDS * 2 / 3
"""For a search, so that it gives up in its own words before its process is stopped."""


def typed(value: GridInput | list[str]) -> Document:
    if isinstance(value, str):
        return Document(value.encode(errors="replace") + b"\n", encoding="utf-8")
    return Document(json.dumps(value).encode(), format="json")


def uploaded(data: bytes, **reading: Any) -> Document:
    for name in "sheet", "column":
        reading[name] = name_or_number(reading[name])
    if reading["symbols"]:
        reading["symbols"] = reading["symbols"].split()
    return Document(data, **reading)


def name_or_number(value: str | None) -> str | int | None:
    return int(value) if value and value.isascii() and value.isdecimal() else value or None


def listed(value: str | list[str], field: str) -> list[str]:
    from gridwise.reading.wordlists import word_list

    with errors_about(field):
        words = word_list(document := typed(value))
    document.warn()
    return words


def check_sides(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_WEB_SIDE:
        raise GridError(
            f"this grid is {rows:,}x{cols:,}, and the web app takes {MAX_WEB_SIDE} cells a side: "
            "the gridwise command takes far more"
        )
