"""Colours code with Pygments, which only reads it."""

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype

_PLAIN = "-"
_LETTERS = (
    (Comment.Preproc, "k"),
    (Comment, "c"),
    (String.Doc, "c"),
    (Keyword.Type, "t"),
    (Keyword.Constant, "n"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (String, "s"),
    (Number, "n"),
    (Name.Function, "f"),
    (Name.Class, "f"),
    (Name.Builtin, "t"),
)
"""The first that fits counts. player.css has a colour for each letter."""


def colours_of(text: str, language: str) -> str:
    """A letter for each unit of the text in UTF-16, which is how a page counts."""
    runs = []
    # Some rules match only a line that has its end.
    for _, token, part in get_lexer_by_name(language).get_tokens_unprocessed(f"{text}\n"):
        letter = next(
            (letter for kind, letter in _LETTERS if is_token_subtype(token, kind)), _PLAIN
        )
        runs.append(letter * (len(part.encode("utf-16-le", "surrogatepass")) // 2))
    return "".join(runs)[:-1]
