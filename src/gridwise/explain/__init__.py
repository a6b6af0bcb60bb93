"""Lessons on the textbook methods: their steps, code and memory, replayed and narrated."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gridwise.explain.files import save_lesson
    from gridwise.explain.method import Lesson
    from gridwise.explain.topics import TOPICS, make_lesson
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {"Lesson": "method", "TOPICS": "topics", "make_lesson": "topics", "save_lesson": "files"},
    )

__all__ = ["TOPICS", "Lesson", "make_lesson", "save_lesson"]
