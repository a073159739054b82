"""The labels of a reply's counts, and the families that key pegs come in.

A label is one of the constants below, a color, or a one-character mark. A mark's meaning depends on
its family: B is black beside W but white beside A, and a dash is an empty hole beside B but white
beside a plus.
"""

from collections.abc import Iterable

# Words of the text are kept in lower case, so a label with a capital cannot clash with one.
BLACK, WHITE, TOTAL, EMPTY = "In place", "Out of place", "total", "empty"
BULL, COW, MISPLACED = "bull", "cow", "Misplaced"
LIKENESS = "likeness"  # It counts blacks, and leaves the whites unknown.
FIRST, SECOND, LONE = "First", "Second", "Lone"  # These label bare numbers, as in "1 0" and "1".
CORRECT = "Correct"  # It is black, unless it stands beside a black count. Then it is like COLOR.
COLOR = "Right color"  # It is either the total or white.
DASHES = "Dashes"  # It flags a reply like `1122 - -`, whose first dash may be a separator.

Family = dict[str, str]  # It maps each mark to its role.
HOLES = frozenset([*"-._·❌✖✗✘", EMPTY])
_DARK = "● ⚫ ⬤ • ⬛ ■ ◼ ◾ ▪ ◆ ★ ♥ 🖤"
_LIGHT = "○ ⚪ ◯ ◦ ⬜ □ ◻ ◽ ▫ ◇ ☆ ♡ 🤍"
_PALE = "white gray silver yellow orange blue pink"
_GREEN = "🟩 🟢 💚 ✅ green g"
_MISSES = f"{_DARK} {_LIGHT} 🟥 🔴 🟫 🟤 🩶 🔲 🔳 gray black white brown b w x"


def _family(black: str, white: str, empty: str = "") -> Family:
    groups = (f"{' '.join(HOLES)} {empty}", EMPTY), (white, WHITE), (black, BLACK)
    return {mark: role for marks, role in groups for mark in marks.split()}


CROSSES = _family("x", "o")
PLAIN = _family(f"b k black {_DARK}", f"w white {_LIGHT}", "x")
SIGNS = _family("+", "-")
# These are the only key pegs that are usual in a game of words. Other marks there are tiles.
WORD_PEGS = _family("b k black ● ⚫", "w white ○ ⚪"), _family("b bull", "c cow")
# A text's key pegs are of the first family that has them all. docs/boards.md gives this order.
KEY_PEGS = (
    CROSSES,
    PLAIN,
    _family("r red 🔴 🟥 ❤ 📍", f"w white {_LIGHT}", "x"),
    _family("b", "c"),
    _family("a h s", "b"),
    _family("f", "p"),
    SIGNS,
    _family("*", "+"),
    _family("+", "o"),
    _family("*", "o"),
    *(_family(black, _PALE) for black in ("black", "red", "green")),
)
HIGH_CONTRAST = _family("🟧 🟠 orange", "🟦 🔵 blue", _MISSES)
TILES = (
    _family(_GREEN, "🟨 🟡 💛 yellow y", _MISSES),
    HIGH_CONTRAST,
    _family(_GREEN, "🟧 🟠 orange", _MISSES),
    _family(_GREEN, "🟪 🟣 purple p", _MISSES),  # Nerdle's.
    _family("2", "1", "0"),
)
SQUARES = frozenset("⬛⬜🟥🟫")  # These squares always mark a miss.
TILE_SQUARES = frozenset("⬛⬜🟩🟨🟧🟦")
TILE_NAMES = {"correct": "green", "present": "yellow", "absent": "gray"}
# Key pegs that may stand right beside a guess, although they could be colors.
USUAL_MARKS = frozenset([*"bkw●○⚫⚪⬛⬜🖤🤍-.", "black", "white", EMPTY])
# These are read only beside a number, as in "1S 2B", and never as marks on their own.
ONLY_COUNTED = frozenset("h s pink violet silver".split())
ONLY_TILES = frozenset("blue orange purple brown 🔵 🟣 🟤".split())
MARKS = frozenset(mark for family in KEY_PEGS + TILES for mark in family) - {EMPTY}


def families(labels: Iterable[str]) -> list[Family]:
    """Return the families that have every mark among these labels."""
    marks = MARKS.intersection(labels)
    return [family for family in KEY_PEGS + TILES if marks <= family.keys()]


def are_marks(text: str) -> bool:
    return MARKS.issuperset(text) and bool(families(text))


def is_form_of(word: str, name: str) -> bool:
    """Whether a word differs from a name only in its ending, as a plural does."""
    return len(name) > 3 and word.startswith(name[:-1]) and len(word) < len(name) + 3
