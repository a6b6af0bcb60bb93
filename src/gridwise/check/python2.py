"""Tells from an error that a solution is written for Python 2, which practice sites still offer."""

import re
from dataclasses import replace

from gridwise.check.report import Report

# What the message or the line of an error shows, and what Python 3 has in its place.
_IN_MESSAGE = {
    r"Missing parentheses in call to '(print|exec)'": r"write \1(...)",
    r"name 'xrange' is not": "write range",
    r"name 'raw_input' is not": "write input",
    r"name 'long' is not": "write int",
    r"name '(unicode|basestring)' is not": "write str",
    r"name 'unichr' is not": "write chr",
    r"name '(cmp|apply|execfile|izip|imap|ifilter)' is not": r"there is no \1",
    r"no attribute 'iter(items|keys|values)'": r"write \1()",
    r"no attribute 'has_key'": "write `key in table`",
    r"no attribute 'maxint'": "write sys.maxsize",
    r"'string' has no attribute '(letters|lowercase|uppercase)'": r"write string.ascii_\1",
    r"'itertools' has no attribute 'i(zip|map|filter)'": r"write \1",
    r"cannot import name 'i(zip|map|filter)'": r"write \1",
    r"No module named 'Queue'": "import queue",
    r"'cmp' is an invalid keyword|keyword argument 'cmp'": "sort with key=",
    r"leading zeros in decimal integer": "an octal number begins with 0o",
    r"parameters cannot be parenthesized": "unpack a tuple inside the function",
    r"multiple exception types must be parenthesized": "write `except Error as name`",
    r"'(map|filter|zip|dict_keys|dict_values|dict_items)' (?:object is not subscr|has no len)": (
        r"put list() around a \1"
    ),
    r"'range' object (does not support item assignment|has no attribute '(append|pop|remove)')": (
        "put list() around a range"
    ),
}
_IN_BAD_SYNTAX = {
    r"(^|:\s*)print\s+[^\s(=]": "write print(...)",
    r"<>": "write != for <>",
    r"\b\d+L\b": "a number has no L",
    r"^raise \w+,": "write raise Error(message)",
}
_FLOAT = re.compile(r"indices must be integers.*float|'float' object cannot be interpreted")


def explained(report: Report) -> Report:
    """The report of an error, with Python 2 as its likely mistake if it shows that."""
    if report.verdict != "error":
        return report
    sources = [(report.message, _IN_MESSAGE)]
    if report.message.startswith("SyntaxError"):
        sources.append((report.code or "", _IN_BAD_SYNTAX))
    for text, signs in sources:
        for sign, advice in signs.items():
            if found := re.search(sign, text):
                slip = f"This is Python 2, and the checker runs Python 3: {found.expand(advice)}."
                return replace(report, slip=slip)
    if _FLOAT.search(report.message):
        return replace(report, slip="A / gives a float, unlike in Python 2. Divide with //.")
    return report
