"""The lessons of `explain`."""

from typing import Any

from gridwise.web.problems import blaming
from gridwise.web.tasks import progress
from gridwise.web.tasks.bombs import map_in
from gridwise.web.tasks.inputs import listed, typed
from gridwise.web.tasks.words import letters_in


def list_topics() -> list[dict[str, Any]]:
    from gridwise.explain.topics import EXAMPLES, TOPICS

    return [{"name": name, "about": TOPICS[name], "example": EXAMPLES[name]} for name in TOPICS]


def record_lesson(topic: str, grid: Any, words: Any, **given: Any) -> dict[str, Any]:
    from gridwise.explain.topics import find_topic, make_lesson

    with blaming("topic"):
        name, _ = find_topic(topic)
    is_letters = name in ("word", "trie")
    if grid is not None:
        grid = map_in(typed(grid)) if name == "bomb" else letters_in(typed(grid))[0]
    if words is not None:
        words = listed(words, "words")
    with blaming("count" if grid is None else "grid"):
        lesson = make_lesson(topic, grid, words=words, ignore_case=is_letters, **given)
        return lesson.to_dict(progress=progress.stage("Running the steps"))
