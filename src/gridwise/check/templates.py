"""A file to start from, made from a problem's text and signature."""

from gridwise.problems import find_problem
from gridwise.problems.page import answer_text, wrapped


def template(problem: str | int) -> str:
    """A Python file to start from: the statement, an example and an empty function."""
    found = find_problem(problem)
    example = found.examples()[0]
    given = [f"    {name} = {value!r}" for name, value in example.items()]
    told = wrapped(f"{found.text.statement}\n\nLimits: {found.text.limits}", 88)
    answer = f"    answer: {answer_text(found, example)}"
    stuck = f"Stuck? gridwise problems {found.name} --hint 1"
    text = "\n".join([*told, "", "Example:", *given, answer, "", stuck])
    imports = "\nfrom collections.abc import Iterator\n" if found.signature.is_streamed else ""
    return f'"""{text}\n"""\n{imports}\n\ndef {found.signature}:\n    pass\n'
