"""The guarantees of a puzzle, checked by reading every line, and word lists in many scripts."""

from collections import Counter
from itertools import product

from gridwise.words.puzzle.directions import STEPS
from gridwise.words.puzzle.languages import offensive_words

SEA = [
    *("sea turtle", "octopus", "whale", "dolphin", "starfish", "crab", "lobster", "seahorse"),
    *("jellyfish", "coral", "shark", "walrus", "Blue Tang", "plankton", "eel", "man-o'-war"),
]
SCRIPTS = {
    "fr": ["élève", "château", "Noël", "cœur", "garçon", "Việt Nam"],
    "pl": ["żółw", "łódź", "gęś", "źrebię", "książka", "słońce"],
    "tr": ["istanbul", "ılık", "İzmir", "çiçek", "ağaç", "kuş"],
    "el": ["γάτα", "σκύλος", "θάλασσα", "ήλιος", "προϊόν"],
    "ru": ["ёжик", "медведь", "собака", "йогурт", "щука"],
    "he": ["שלום", "ילדים", "בית ספר", "חתול", "עִבְרִית"],
    "ar": ["مدرسة", "كتاب", "قلم رصاص", "سلام", "مُعَلِّم"],
    "hi": ["नमस्ते", "किताब", "विद्यालय", "क्षत्रिय", "कृष्ण", "कुर्सी"],
}


def bare(word):
    return word.replace(" ", "").replace("-", "")


def places(grid, words):
    """Each word's sets of cells."""
    found = {word: set() for word in words}
    longest = max(map(len, found))
    for row, col, (down, right) in product(range(len(grid)), range(len(grid[0])), STEPS.values()):
        text, cells = "", []
        while 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col]:
            text += grid[row][col]
            cells.append((row, col))
            if text in found:
                found[text].add(frozenset(cells))
            if len(text) >= longest:
                break
            row, col = row + down, col + right
    return found


def step(answer):
    (row, col), after = answer.cells[:2]
    return after[0] - row, after[1] - col


def spread(puzzle):
    """How many more words the busiest direction has than the quietest."""
    counts = Counter(map(step, puzzle.answers))
    used = [counts[STEPS[name]] for name in puzzle.directions]
    return max(used) - min(used)


def check(puzzle, avoid=()):
    grid, answers = puzzle.grid, puzzle.answers
    own = [frozenset(answer.cells) for answer in answers]
    found = places(grid, [bare(answer.word) for answer in answers])
    for answer, place in zip(answers, own, strict=True):
        assert "".join(grid[row][col] for row, col in answer.cells) == bare(answer.word)
        assert place in found[bare(answer.word)]
        assert len(place) == 1 or step(answer) in [STEPS[name] for name in puzzle.directions]
        assert not any(place < other for other in own), f"{answer.word} has no place of its own"
        for seen in found[bare(answer.word)]:
            assert any(seen <= other for other in own), f"{answer.word} is seen twice"
    rude = [case(word) for word in (*offensive_words(), *avoid) for case in (str.upper, str.lower)]
    for word, sightings in places(grid, rude).items():
        for seen in sightings:
            assert any(seen <= other for other in (*own, set(puzzle.message_cells))), word
