"""Reads a case of the corpus, and spells its result as the corpus does."""

from gridwise.bombs.formats import read_bomb_file
from gridwise.core.errors import GridError, Option
from gridwise.core.notices import collect_notices
from gridwise.formats.grids.letters import read_letters
from gridwise.formats.lists.reading import read_lists
from gridwise.formats.options import ReadOptions
from gridwise.formats.questions import Ambiguous
from gridwise.formats.source import Document
from gridwise.mines.formats.reading import read_board_file


def spelled(rows):
    return ["".join(row) if all(len(cell) == 1 for cell in row) else row for row in rows]


def filled(**values):
    return {name: value for name, value in values.items() if value not in (None, "", {})}


def grids(document, **use):
    found = read_letters(document, **use)
    rows, output = spelled(found.rows), found.example.output
    return filled(rows=rows, words=found.words, word=found.word, output=output)


def lists(document, **use):
    found = read_lists(document, **use)
    if use.get("clues") is False:
        return [{"words": one.words} for one in found]
    return [filled(**one._asdict()) for one in found]


def bombs(document):
    return [row.tobytes().decode() for row in read_bomb_file(document).codes]


def boards(document):
    data = read_board_file(document).board.to_dict()
    kept = {name: data.get(name) for name in ("symbols", "state", "mines", "start", "flags")}
    return filled(rows=spelled(data["board"]), **kept)


READERS = {"grids": grids, "lists": lists, "bombs": bombs, "boards": boards}


def read(kind, case, /, **more):
    """The result and the notices."""
    data = bytes.fromhex(case["hex"]) if "hex" in case else case["text"].encode()
    options = ReadOptions(**case.get("options", {}) | more)
    with collect_notices() as notices:
        document = Document(data, case.get("name", ""), options)
        return READERS[kind](document, **case.get("use", {})), notices


def answers(kind, case, /, **given):
    """Every result that following the options in the messages can lead to."""
    try:
        return [read(kind, case, **given)[0]]
    except Ambiguous as error:
        choices = [choice.options for choice in error.choices]
    except GridError as error:
        named = [part for part in error.message.parts if isinstance(part, Option)]
        choices = [{name: value} for name, value in named if value not in (None, ...)]
    new = [given | options for options in choices if options.keys() - given.keys()]
    return [result for options in new for result in answers(kind, case, **options)]
