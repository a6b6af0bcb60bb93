"""Schemathesis, against the tests' own server. GRIDWISE_EXAMPLES=100 makes it look harder."""

import os

import pytest
from hypothesis import Phase, given, settings

EXAMPLES = int(os.environ.get("GRIDWISE_EXAMPLES", 4))
# A valid request may ask for minutes of work.
SMALL = [("Sheet", "copies", 2), ("Several", "timeout", 1), ("Dice", "min_score", 20)] + [
    (shape, side, 12) for shape in ("Sheet", "Book", "Dice", "Level") for side in ("rows", "cols")
]


def test_every_route_is_marked_public_or_internal(api, server):
    paths = api.get(f"{server.url}/openapi.json").json()["paths"]
    tags = {path: route["tags"] for path, routes in paths.items() for route in routes.values()}
    assert all(some in (["public"], ["internal"]) for some in tags.values())
    promised = """health mines/analyze mines/read mines/review words/find words/solve words/board
        worksheets/file worksheets/book bombs/best bombs/plan"""
    assert all(tags[f"/api/{path}"] == ["public"] for path in promised.split())


@pytest.mark.slow
def test_no_request_gets_a_500(api, server):
    schemathesis = pytest.importorskip("schemathesis")
    from schemathesis.checks import not_a_server_error
    from schemathesis.specs.openapi.checks import response_schema_conformance

    document = api.get(f"{server.url}/openapi.json").json()
    shapes = document["components"]["schemas"]
    for shape, name, most in SMALL:
        field = shapes[shape]["properties"][name]
        field.get("anyOf", [field])[0]["maximum"] = most
    schema = schemathesis.openapi.from_dict(document)
    for result in schema.get_all_operations():
        operation = result.ok()
        for mode in schemathesis.GenerationMode:

            @settings(max_examples=EXAMPLES, phases=[Phase.generate])
            @given(operation.as_strategy(generation_mode=mode))
            def check(case):
                checks = [not_a_server_error, response_schema_conformance]
                case.call_and_validate(
                    base_url=server.url, headers=server.headers, checks=checks, timeout=120
                )

            if operation.body or mode is schemathesis.GenerationMode.POSITIVE:
                check()
