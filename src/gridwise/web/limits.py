"""What `gridwise web` allows. docs/internals/web.md states these."""

MAX_WEB_BODY_BYTES = 20 * 2**20

MAX_WEB_BODY_SECONDS = 60
"""The time that a request's body may take to arrive."""

MAX_WEB_TEXT = 1_000_000
"""Characters of a grid or a list that is sent as text."""

MAX_WEB_COLOURED = 100_000
"""Characters of code that the editor colours."""

MAX_WEB_SIDE = 200
"""Rows or columns of a new game, or of a grid that a page shows."""

MAX_WEB_MATCHES = 20_000
"""Words in one answer."""

MAX_WEB_STEPS = 50_000
"""Of each method in a lesson."""

MAX_WEB_JOBS = 6
"""Jobs that run at once, each in a process. Long jobs may take half of the places."""

MAX_WEB_WAITING = 60
"""Jobs of one sender that wait for a place."""

MAX_WEB_REQUESTS = 8
"""Requests about games that are answered at once for one player. More of them wait."""

MAX_WEB_SECONDS = 30

MAX_WEB_LONG_SECONDS = 600
"""The time limit of a long job: a file of puzzles, a book or a plan."""

MAX_WEB_GAMES = 20
"""One player's games in memory. Past that, the least recently used is saved and closed."""

MAX_WEB_GAMES_IN_ALL = 1000
"""All players' games in memory. Past that, those that have been idle for longest are closed."""
