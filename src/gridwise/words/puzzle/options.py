"""The options of puzzles, worksheets and books, for the library, the command and the API alike.

The first paragraph under a field is its help in the command; any other is for Python alone.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypedDict

from gridwise.core.arrays import MaskLike
from gridwise.core.types import FilePath

Case: TypeAlias = Literal["upper", "lower"]
CoverScheme: TypeAlias = Literal["ocean", "forest", "berry", "sunshine", "charcoal"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
Filler: TypeAlias = Literal["words", "alphabet", "none"]
Format: TypeAlias = Literal["pdf", "html", "png", "svg", "txt", "csv", "json"]
Listing: TypeAlias = Literal["words", "clues", "first-letters", "none"]
Paper: TypeAlias = Literal["a4", "letter"]
PaperStock: TypeAlias = Literal["white", "cream"]
MaskRows: TypeAlias = MaskLike | Sequence[str]


@dataclass(frozen=True, kw_only=True)
class PuzzleOptions:
    """How a word list is made into a puzzle."""

    rows: int | None = None
    """The number of rows. By default the grid is a snug fit."""
    cols: int | None = None
    """The number of columns."""
    pick: int | None = None
    """Draw this many words from a longer list, other ones for each copy."""
    difficulty: Difficulty | None = None
    """easy is right and down, medium adds two diagonals, and hard (the default) has all 8.

    For a script that is read from the right, left takes the place of right."""
    directions: Iterable[str] | None = None
    """In place of a difficulty, directions such as right, down and up-left."""
    winding: bool = False
    """Words bend, along side-by-side cells that no other word uses."""
    overlap: bool = True
    """Whether words may cross."""
    filler: Filler = "words"
    """What fills the gaps: the words' own letters, the alphabet, or none if winding."""
    shape: str | MaskRows | None = None
    """circle, diamond, heart, star or triangle.

    Or the rows of a mask, which is scaled to fit the words."""
    mask: MaskRows | FilePath | None = None
    """Your own shape: a file with a picture, or with a drawing in # and dots.

    Or rows of true and false, or of text. Any but a picture sets the size, if none is given."""
    message: str = ""
    """A message to hide in the first cells that no word uses."""
    case: Case | None = None
    """Capitals or small letters. The default is capitals.

    Only `make_puzzle` and `make_puzzles` by default leave a list that is all in small letters as
    it is, so that the words that you gave them can be searched for in the grid."""
    accents: bool = True
    """Whether the grid has accents. The list stays as it was typed."""
    language: str | None = None
    """A code such as es, for its headings, capitals, alphabet and rude words."""
    avoid: Iterable[str] | None = None
    """More words that the filler must not spell."""
    seed: int | None = None
    """The same seed gives the same result."""
    instructions: str | None = None
    """A line of your own under the title."""


@dataclass(frozen=True, kw_only=True)
class PageOptions:
    """How a puzzle looks, on a worksheet and in a book alike."""

    listing: Listing | None = None
    """List words, clues (the default, if there are any), first-letters or none."""
    grid_lines: bool = False
    """Draw lines between the cells."""
    large_print: bool = False
    """Use large type."""
    font: FilePath | bytes | None = None
    """A .ttf, .otf or .ttc file, used for every letter that it has."""


@dataclass(frozen=True, kw_only=True)
class SheetOptions(PageOptions):
    """How puzzles are written as worksheets."""

    paper: Paper = "a4"
    """The size of a page."""
    answers: bool | None = None
    """Mark the words, or give none away. By default a PDF has answer pages, and text
    has the words beside their clues.

    A .html or .json file always holds the answers, and so refuses False."""
    grid_only: bool = False
    """Just the grid, in black and grey, as a .svg or a .png of 300 dpi."""


@dataclass(frozen=True, kw_only=True)
class BookOptions(PageOptions):
    """How puzzles are laid out as a book."""

    trim: str = "6x9"
    """The size of a page: 8.5x11 or any WxH in inches; 152x229mm; A4 or A5."""
    title: str = ""
    """The book's title."""
    subtitle: str = ""
    """A line under the book's title."""
    author: str = ""
    """The name on the title page and the cover."""
    copyright: str = ""
    """A line for the foot of page 2. The default is ©, the year and the author."""
    contents: bool = False
    """Add a table of contents."""
    solutions: int | None = None
    """Solutions to a page: 6 (the default), 4 (in large print), 2 or 1; 0 for none."""
    paper_stock: PaperStock = "white"
    """The paper that it is printed on, which sets the width of the spine."""
    cover_scheme: CoverScheme = "ocean"
    """The colours of the cover."""
    cover_image: FilePath | bytes | None = None
    """A picture of at least 300 dpi that fills the front, in place of a puzzle."""
    back_text: str = ""
    """The text on the back of the cover. It keeps its line breaks."""


# A type checker can take the keywords of `**options` only from a TypedDict. These follow the
# dataclasses, and a test holds them to that.


class PuzzleKeywords(TypedDict, total=False):
    """Without `rows` and `cols`, which `make_puzzle` also takes by position."""

    pick: int | None
    difficulty: Difficulty | None
    directions: Iterable[str] | None
    winding: bool
    overlap: bool
    filler: Filler
    shape: str | MaskRows | None
    mask: MaskRows | FilePath | None
    message: str
    case: Case | None
    accents: bool
    language: str | None
    avoid: Iterable[str] | None
    seed: int | None
    instructions: str | None


class SizedPuzzleKeywords(PuzzleKeywords, total=False):
    rows: int | None
    cols: int | None


class _PageKeywords(TypedDict, total=False):
    listing: Listing | None
    grid_lines: bool
    large_print: bool
    font: FilePath | bytes | None


class SheetKeywords(_PageKeywords, total=False):
    paper: Paper
    answers: bool | None
    grid_only: bool


class BookKeywords(SizedPuzzleKeywords, _PageKeywords, total=False):
    trim: str
    title: str
    subtitle: str
    author: str
    copyright: str
    contents: bool
    solutions: int | None
    paper_stock: PaperStock
    cover_scheme: CoverScheme
    cover_image: FilePath | bytes | None
    back_text: str
