"""Runs the text recogniser that comes in rapidocr's wheel, on one line of text at a time.

The model is run directly, since rapidocr's own call hides how likely the other letters were.
"""

import os
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, pairwise
from typing import Any

import cv2
import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.extras import require

HEIGHT = 48
"""Of a line, in pixels."""
STEP = 8
"""The model gives the odds of every character once for so many pixels."""
_GAP = 5
_NARROWEST = 12

Odds = dict[str, float]


@cache
def _model() -> tuple[Any, list[str]]:
    # Or else it reports to its maker from the moment that it is imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    onnxruntime, rapidocr = require("onnxruntime", "ocr"), require("rapidocr", "ocr")
    onnxruntime.disable_telemetry_events()  # Older builds for Windows ignore that variable.
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    model = files(rapidocr).joinpath("models", "PP-OCRv6_rec_small.onnx").read_bytes()
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    return session, ["", *session.get_modelmeta().custom_metadata_map["character"].split("\n"), " "]


def _run(ink: Array) -> Array:
    """For each step along a line, the odds of each character."""
    padded = np.pad(ink, ((0, 0), (STEP, STEP + -ink.shape[1] % STEP)))
    line = np.broadcast_to(1 - 2 * padded.astype(np.float32), (1, 3, *padded.shape))
    return np.asarray(_model()[0].run(None, {"x": np.ascontiguousarray(line)})[0][0])


def read_line(ink: Array) -> str:
    """The text of a line of any height, whose ink is from 0 to 1."""
    width = max(round(ink.shape[1] * HEIGHT / ink.shape[0]), 1)
    best = _run(cv2.resize(ink, (width, HEIGHT))).argmax(axis=1).tolist()
    characters = _model()[1]
    return "".join(characters[now] for before, now in pairwise([0, *best]) if now != before).strip()


def read_glyphs(glyphs: Sequence[Array]) -> list[list[Odds]]:
    """Glyphs of the line's height are set close, as a word. For each, the odds at its steps."""
    slots = []
    for glyph in glyphs:
        columns = np.flatnonzero(glyph.max(axis=0) > 0.25)
        tight = glyph[:, columns[0] : columns[-1] + 1] if len(columns) else glyph[:, :1]
        spare = max(_NARROWEST - tight.shape[1], 0) + _GAP
        slots.append(np.pad(tight, ((0, 0), (spare // 2, spare - spare // 2))))
    odds, characters = _run(np.hstack(slots)), _model()[1]
    ends = list(accumulate(slot.shape[1] for slot in slots))
    middles = np.arange(len(odds)) * STEP - STEP / 2
    owners = np.searchsorted(ends, middles).clip(0, len(slots) - 1)
    _even_out(owners, odds, len(slots))
    read: list[list[Odds]] = [[] for _ in slots]
    for owner, step in zip(owners, odds, strict=True):
        likely = np.flatnonzero(step[1:-1] > 0.002) + 1
        read[owner].append({characters[at]: float(step[at]) for at in likely})
    return read


def _even_out(owners: Array, odds: Array, count: int) -> None:
    """A narrow letter may be named a step early or late, beside its neighbour's name."""
    named = np.flatnonzero(odds[:, 0] + odds[:, -1] < 0.5)
    for empty in sorted(set(range(count)) - set(owners[named].tolist())):
        for neighbour, nearest in (empty + 1, 0), (empty - 1, -1):
            steps = named[owners[named] == neighbour]
            letters = odds[steps].argmax(axis=1)
            if len(set(letters)) > 1:
                owners[steps[letters == letters[nearest]]] = empty
                break
