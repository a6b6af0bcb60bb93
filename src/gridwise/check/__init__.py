"""Tests a learner's own solution of a classic problem, and says why it fails."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gridwise.check.problems import template
    from gridwise.check.report import Report
    from gridwise.check.solutions import check_program, check_solution
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "Report": "report",
            "check_program": "solutions",
            "check_solution": "solutions",
            "template": "problems",
        },
    )

__all__ = ["Report", "check_program", "check_solution", "template"]
