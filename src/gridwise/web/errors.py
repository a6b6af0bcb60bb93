"""Why a request fails, in the user's words and with the field that caused it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NotRequired

from typing_extensions import TypedDict

from gridwise.core.cells import Cell, json_cells
from gridwise.core.errors import GaveUp, GridError, Option
from gridwise.core.notices import MAX_NOTICES
from gridwise.core.text import capitalised
from gridwise.formats.questions import Ambiguous
from gridwise.web.wording import in_page_words


class ChoiceData(TypedDict):
    """One way to read a file, with the options that ask for it."""

    label: str
    options: dict[str, object]


class QuestionData(TypedDict):
    text: str
    choices: list[ChoiceData]


class ErrorDetails(TypedDict):
    """A sentence for the user, the field or option that caused it, and any cells that clash."""

    message: str
    field: str | None
    cells: list[list[int]]
    question: NotRequired[QuestionData]


class ErrorAnswer(TypedDict):
    error: ErrorDetails


class RequestError(Exception):
    """A request cannot be answered. `status` is that of HTTP."""

    def __init__(
        self,
        status: int,
        text: str,
        field: str | None = None,
        cells: Sequence[Cell] = (),
        question: QuestionData | None = None,
    ) -> None:
        super().__init__(status, text, field, cells, question)
        self.status, self.text, self.field, self.cells = status, text, field, cells
        self.question = question

    def to_dict(self) -> ErrorAnswer:
        cells = json_cells(self.cells)
        details: ErrorDetails = {"message": self.text, "field": self.field, "cells": cells}
        if self.question:
            details["question"] = self.question
        return {"error": details}


@contextmanager
def errors_about(field: str | None) -> Iterator[None]:
    """Raise the library's errors as a RequestError about the option they name, or else `field`."""
    try:
        yield
    except GridError as error:
        named = (part.keyword for part in error.message.parts if isinstance(part, Option))
        question = question_data(error) if isinstance(error, Ambiguous) else None
        text = question["text"] if question else sentence(error.message)
        raise RequestError(422, text, next(named, field), error.cells, question) from None
    except GaveUp as error:
        raise RequestError(422, sentence(f"gave up: {error}"), field) from None
    except MemoryError:
        raise RequestError(422, "There is not enough memory for this.", field) from None


def question_data(error: Ambiguous) -> QuestionData:
    """A reader's question in words alone, for a page to show as controls."""
    choices: list[ChoiceData] = [
        {"label": capitalised(case), "options": dict(options)} for case, options in error.choices
    ]
    return {"text": sentence(error.doubt), "choices": choices}


def sentence(message: str) -> str:
    """A message of the library as a page shows it, with options named as its controls are."""
    text = in_page_words(message)
    # A file's name at the start keeps its spelling.
    if "." not in text.partition(" ")[0]:
        text = capitalised(text)
    return text if text.endswith((".", "?")) else f"{text}."


def sentences(notices: Sequence[str]) -> list[str]:
    """The first few notices as sentences, each once."""
    return list(dict.fromkeys(map(sentence, notices)))[:MAX_NOTICES]
