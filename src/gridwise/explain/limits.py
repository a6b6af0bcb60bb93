"""How much of a run is kept, drawn and saved. docs/explain.md states these."""

MAX_KEPT_FRAMES = 1000
"""Of a lesson, for stepping back."""

MAX_TRACED_CELLS = 2500
"""Of a set, queue or table that the tracer copies at every step, to draw it."""

MAX_STEP_BYTES = 2**26
"""Of one traced step as JSON, which may write every cell of a lesson's board."""

MAX_SAVED_STEPS = 200_000
"""Of a lesson in a picture or a text file, unless the user asks for another number."""

MAX_PLAYER_STEPS = 10_000
"""The same for a web page, which holds every step."""

MAX_GIF_FRAMES = 300

MAX_GIF_PIXELS = 120_000_000
"""Over all frames, which Pillow holds in memory at a byte per pixel."""

MAX_GIF_SHAPES = 250_000
"""Over all frames, since drawing them takes most of the time."""

MAX_GIF_SIDE = 560
"""Pixels along a grid, so that two methods side by side fit a screen."""
