"""The problems that a solution can be checked on."""

import textwrap

from gridwise.check.problems.base import Problem
from gridwise.check.problems.bomb import Bomb
from gridwise.check.problems.generate import Generate
from gridwise.check.problems.reveal import Reveal
from gridwise.check.problems.word import Word, WordDiagonal
from gridwise.check.problems.words import Words
from gridwise.core.errors import GridError, quote

PROBLEMS = {
    problem.name: problem
    for problem in (Reveal(), Generate(), Word(), WordDiagonal(), Words(), Bomb())
}


def find_problem(name: str) -> Problem:
    if not isinstance(name, str) or name.lower() not in PROBLEMS:
        raise GridError(f"unknown problem {quote(name)}: expected one of {', '.join(PROBLEMS)}")
    return PROBLEMS[name.lower()]


def template(problem: str) -> str:
    """A Python file to start from: the statement, an example and an empty function."""
    found = find_problem(problem)
    example = found.examples()[0]
    given = [f"    {name} = {value!r}" for name, value in example.items()]
    paragraphs = [textwrap.fill(part, 88) for part in (*found.statement, f"Limits: {found.limits}")]
    answer = f"    answer: {found.expected(example)!r}"
    text = "\n\n".join([*paragraphs, "\n".join(["Example:", *given, answer])])
    return f'"""{text}\n"""\n\n\ndef {found.functions[0]}{found.signature}:\n    pass\n'
