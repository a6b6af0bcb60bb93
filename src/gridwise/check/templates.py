"""A file to start from, made from a problem's text and signature."""

import json

from gridwise.check import languages
from gridwise.check.languages.wire import EMPTY_CELL
from gridwise.problems import Problem, find_problem
from gridwise.problems.page import answer_text, wrapped


def template(problem: str | int, *, language: str = "python") -> str:
    """A file to start from: the statement, an example and an empty function.

    `language` is python, javascript, java, cpp, c, go or rust.
    """
    found, other = find_problem(problem), languages.find_language(language)
    example = found.examples()[0]
    if other is None:
        given = [f"{name} = {value!r}" for name, value in example.items()]
        text = "\n".join(_description(found, given, answer_text(found, example)))
        is_streamed = found.signature.is_streamed
        imports = "\nfrom collections.abc import Iterator\n" if is_streamed else ""
        return f'"""{text}\n"""\n{imports}\n\ndef {found.signature}:\n    pass\n'
    languages.check_supported(found)
    given = [f"{name} = {json.dumps(value)}" for name, value in example.items()]
    lines = _description(found, given, json.dumps(found.expected(example)))
    if any("" in row for row in found.grid(example) or ()):
        lines += ["", f"In {other.title}, an empty cell comes as '{EMPTY_CELL}'."]
    comment = "".join(f"// {line}".rstrip() + "\n" for line in lines)
    return f"{comment}\n{other.template(found.signature)}"


def _description(problem: Problem, given: list[str], answer: str) -> list[str]:
    told = wrapped(f"{problem.text.statement}\n\nLimits: {problem.text.limits}", 88)
    example = [f"    {line}" for line in (*given, f"answer: {answer}")]
    return [
        *told,
        "",
        "Example:",
        *example,
        "",
        f"Stuck? gridwise problems {problem.name} --hint 1",
    ]
