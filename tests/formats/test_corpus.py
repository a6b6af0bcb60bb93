"""Files as people save them, each with its right result: see corpus/README.md."""

import json
from pathlib import Path

import pytest

from gridwise import GridError
from tests.formats.corpus_cases import READERS, answers, read


def outcome(kind, case):
    try:
        result, notices = read(kind, case)
    except GridError as error:
        found = {"error": str(error)[: len(case.get("error", str(error)))]}
        is_answered = "result" in case and case["result"] in answers(kind, case)
        return found | ({"result": case["result"]} if is_answered else {})
    return {"result": result} | ({"notes": len(notices)} if notices else {})


@pytest.mark.parametrize("kind", READERS)
def test_each_file_is_read_or_refused_as_stated(kind):
    path = Path(__file__).with_name("corpus") / f"{kind}.jsonl"
    cases = [json.loads(line) for line in path.read_text(encoding="ascii").splitlines()]
    wrong = []
    for number, case in enumerate(cases, 1):
        expected = {key: case[key] for key in ("result", "notes", "error") if key in case}
        if (found := outcome(kind, case)) != expected:
            wrong.append(f"line {number}: {case}\n    gave {found}")
    assert cases
    assert not wrong, "\n".join(wrong[:10])
