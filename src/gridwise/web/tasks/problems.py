"""What the practice problems teach, for their pages."""

from collections.abc import Sequence

from gridwise.check import languages, template
from gridwise.core.errors import GridError
from gridwise.core.types import JsonObject
from gridwise.explain.colours import colours_of
from gridwise.problems import Problem, all_problems, find_problem
from gridwise.problems.page import summary
from gridwise.problems.text import Link
from gridwise.web.errors import sentence
from gridwise.web.tasks.drawings import drawn_example


def list_problems() -> JsonObject:
    """In teaching order, each with the names of its lessons, by which a link may ask for it."""
    problems = [summary(each) | {"topics": [*_lessons(each)]} for each in all_problems().values()]
    return {"problems": problems, "languages": languages.TITLES}


def _lessons(problem: Problem) -> dict[str, Sequence[str]]:
    return {topic.name: topic.methods for topic in problem.text.topics}


def problem_page(name: str) -> JsonObject:
    problem = find_problem(name)
    page = problem.to_dict()
    for example in page["examples"]:
        example["drawing"] = drawn_example(problem, example["input"])
    for approach in page["approaches"]:
        approach["colours"] = colours_of(approach["code"], "python")
    page["follow_ups"] = list(map(link_data, problem.text.follow_ups))
    page["related"] = list(map(link_data, problem.text.related))
    offered = (_language(problem, language) for language in languages.TITLES)
    return page | {"languages": list(filter(None, offered)), "lessons": _lessons(problem)}


def link_data(link: Link) -> JsonObject:
    """With the title of the problem that it leads to, if that is one of ours."""
    target = all_problems().get(link.problem or "")
    return vars(link) | {"title": target and target.text.title}


def _language(problem: Problem, name: str) -> JsonObject | None:
    """None if the problem cannot be solved in it."""
    try:
        text = template(problem.name, language=name, statement=False)
    except GridError:
        return None
    file = languages.file_name(problem, name)
    return {"name": name, "title": languages.TITLES[name], "template": text, "file": file}


def missing_tool(name: str) -> str | None:
    """What to install for this language, if anything."""
    try:
        if language := languages.find_language(name):
            language.needed_tool()
    except GridError as error:
        return sentence(error.message)
    return None


def colour(text: str, language: str) -> dict[str, str]:
    return {"colours": colours_of(text, languages.own_name(language))}
