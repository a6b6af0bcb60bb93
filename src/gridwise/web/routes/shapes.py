"""The parts that requests and answers share."""

import re
from dataclasses import fields
from types import new_class
from typing import Annotated, Any

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema, create_model
from typing_extensions import TypedDict

from gridwise.core.limits import MAX_PUZZLE_TEXT
from gridwise.core.options import field_summary, take_options
from gridwise.formats.options import ReadOptions
from gridwise.formats.source import Document
from gridwise.web.errors import ErrorAnswer
from gridwise.web.limits import MAX_WEB_SIDE, MAX_WEB_TEXT

PUBLIC: dict[str, Any] = {"tags": ["public"]}
INTERNAL: dict[str, Any] = {"tags": ["internal"]}

Cell = Annotated[
    tuple[int, int],
    # Many tools cannot read the schema of a tuple.
    WithJsonSchema({"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}),
]
Side = Annotated[int, Field(ge=1, le=MAX_WEB_SIDE)]
Count = Annotated[int, Field(ge=0, le=MAX_WEB_SIDE**2)]
Seed = Annotated[int, Field(ge=0, lt=2**53, description="The same seed gives the same result.")]
Line = Annotated[str, Field(max_length=MAX_PUZZLE_TEXT)]
Text = Annotated[str, Field(max_length=MAX_WEB_TEXT)]
Grid = Annotated[
    Text
    | Annotated[
        list[Annotated[list[Line], Field(max_length=MAX_WEB_SIDE)]], Field(max_length=MAX_WEB_SIDE)
    ],
    Field(description="Rows of cells, or text in any format that gridwise reads. Never a path."),
]
Words = Annotated[
    Text | Annotated[list[Line], Field(max_length=MAX_WEB_TEXT)],
    Field(description="A list, or text in any format that gridwise reads. Never a path."),
]


class RequestBody(BaseModel):
    """A request's body. A misspelled field is refused."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Notices(TypedDict):
    notices: list[str]


def with_notices(answer: type) -> type:
    """The shape of a route's answer: its task's, with the notices that the job adds."""
    about = {"__doc__": answer.__doc__, "__module__": answer.__module__}
    return new_class(answer.__name__, (answer, _Notices), exec_body=lambda body: body.update(about))


def reading_fields(*names: str) -> dict[str, Any]:
    """These fields of the library's ReadOptions, or else all, as a request gives them."""
    types: dict[object, object] = {int | None: Count | None, bool | None: bool | None}
    declared = {field.name: types.get(field.type, Line | None) for field in fields(ReadOptions)}
    return {
        name: (declared[name], Field(None, description=field_summary(ReadOptions, name)))
        for name in names or declared
    }


class Reading(create_model("Options", **reading_fields())):  # type: ignore[misc]
    """How to read the file that is a request's body, as in `gridwise.read_grid`."""

    name: Line = Field("", description="Only its ending is used, to tell the format.")

    async def of(self, request: Request) -> dict[str, object]:
        """The arguments of a task that reads this request's file."""
        given = {name: None if value == "" else value for name, value in self.model_dump().items()}
        # As in `hidden=# flag=P`. A role with no symbol after it is that of a space.
        pairs = (given["symbols"] or "").split()
        given["symbols"] = [f"{pair} " if re.fullmatch(r"\w+=", pair) else pair for pair in pairs]
        name, options = given.pop("name") or "", take_options(ReadOptions, given)
        return {"document": Document(await request.body(), name, options), **given}


FILE_BODY: dict[str, Any] = {
    "openapi_extra": {
        "requestBody": {
            "required": True,
            "content": {
                "application/octet-stream": {"schema": {"type": "string", "format": "binary"}}
            },
        }
    }
}


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "model": ErrorAnswer,
        "description": "401 no token, 403 a foreign host or origin, 404 no such game, 409 not now, "
        "413 too large, 422 bad input or out of time, 429 too many jobs.",
    }
}
