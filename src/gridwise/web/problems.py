"""The former names of errors.py, until the last two tasks use it."""

from gridwise.web.errors import RequestError as Problem
from gridwise.web.errors import errors_about as blaming
from gridwise.web.errors import sentence, sentences

__all__ = ["Problem", "blaming", "sentence", "sentences"]
