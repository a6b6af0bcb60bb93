"""What a learner's solution is allowed. docs/check.md states these."""

MAX_SMALL_CASE_SECONDS = 2
"""Of CPU time, so that a busy machine changes no verdict."""

MAX_LARGE_CASE_SECONDS = 10

MAX_IDLE_SECONDS = 10
"""Of waiting for an answer from a process that is not computing."""

MAX_SOLUTION_MEMORY = 2**30

MAX_SOLUTION_DEPTH = 40_000
"""Nested calls: four for each cell of the largest flood, since `@cache` and `sum` count too."""

PLAIN_DEPTH = 1000
"""Python's own recursion limit."""

MAX_ANSWER_BYTES = 2**22

MAX_UNMEASURED_ROWS = 2500
"""Of a stream of rows. On a longer one, the memory that a solution gathers is measured."""

MAX_SHRINK_SECONDS = 8
"""Of the solution's CPU time, in the search for a smaller failing input."""

MAX_CONFINED_PROCESSES = 256
"""Threads count too, and Java and Go start some for each core."""

MAX_CONFINED_FILES = 1024
"""That one process has open."""

MAX_CONFINED_BYTES = 2**26
"""Of all that a confined solution writes, and of each file that its compiler writes."""

MAX_MARKING_SECONDS = 300
"""By the clock, for one submission. It ends one that waits a little before every answer."""

MAX_MARKING_MEMORY = 2**31
"""Of the checker and a submission together, also between the calls."""
