"""A file to start from, made from a problem's text and signature."""

import json

from gridwise.check import languages
from gridwise.check.languages.wire import EMPTY_CELL
from gridwise.problems import Problem, find_problem
from gridwise.problems.page import answer_text, wrapped


def template(problem: str | int, *, language: str = "python", statement: bool = True) -> str:
    """A file to start from: the statement with an example, if wanted, and an empty function.

    `language` is python, javascript, java, cpp, c, go or rust.
    """
    found, other = find_problem(problem), languages.find_language(language)
    example = found.examples()[0]
    if other is None:
        given = [f"{name} = {value!r}" for name, value in example.items()]
        text = "\n".join(_description(found, given, answer_text(found, example)))
        head = f'"""{text}\n"""\n' if statement else ""
        if found.signature.is_streamed:
            head += "\nfrom collections.abc import Iterator\n"
        return f"{head}\n\ndef {found.signature}:\n    pass\n".lstrip()
    languages.check_supported(found)
    given = [f"{name} = {json.dumps(value)}" for name, value in example.items()]
    lines = _description(found, given, json.dumps(found.expected(example))) if statement else []
    if any("" in row for row in found.grid(example) or ()):
        note = f"In {other.title}, an empty cell comes as '{EMPTY_CELL}'."
        lines += ["", note] if lines else [note]
    comment = "".join(f"// {line}".rstrip() + "\n" for line in lines)
    return f"{comment}\n{other.template(found.signature)}".lstrip()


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
