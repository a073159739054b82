"""The names, initials and emoji of colors. Each color is known by its hue, its English name."""

import functools
import re

from keypeg._notation.wordlike import INITIALS

# Colors that the writer has not named are taken in this order.
HUES = (
    *"red green blue yellow orange purple white black pink brown".split(),
    *"cyan magenta violet teal silver lime gray gold navy maroon".split(),
)
INITIAL_OF = dict(zip(HUES, INITIALS, strict=False))
EMOJI = (  # Circles, squares and hearts, in the order of HUES.
    "🔴🟢🔵🟡🟠🟣⚪⚫🩷🟤",
    "🟥🟩🟦🟨🟧🟪⬜⬛🩷🟫",
    "❤💚💙💛🧡💜🤍🖤🩷🤎",
)
# Short forms that fit several colors, the usual one first.
AMBIGUOUS = {
    "b": ("blue", "black", "brown"),
    "bl": ("blue", "black"),
    "g": ("green", "gray", "gold"),
    "gr": ("green", "gray"),
    "p": ("purple", "pink"),
}

_OLDER_PICTURES = frozenset("⭐⚡♠♦♣☀☂☘❄☕⚽⚓")
_OTHER_NAMES = """
    amber aqua azure beige bronze burgundy charcoal chartreuse clear copper coral cream crimson
    emerald fuchsia indigo ivory khaki lavender lemon lilac mauve mint mustard ochre olive peach
    plum rose ruby salmon sapphire scarlet tan turquoise
""".split()
_SIGNS = (
    {initial.lower(): hue for hue, initial in INITIAL_OF.items()}
    | {emoji: hue for family in EMOJI for emoji, hue in zip(family, HUES, strict=False)}
    | {"●": "black", "○": "white", "♥": "red", "🩶": "gray", "🩵": "light blue"}
)


@functools.cache
def names_in(language: str) -> dict[str, str]:
    """A language's names of colors, each with its hue."""
    from keypeg._notation.lexicon import entries, fold, table

    colors = table(language).get("colors", {})
    return {fold(name): hue for hue, names in colors.items() for name in entries(names)}


@functools.lru_cache(maxsize=1 << 12)
def hue_of(peg: str, *, abroad: bool = True) -> str | None:
    """Return the color that a peg stands for. Any other picture, such as a fruit, stands for
    itself. If `abroad` is false, only English names are recognized.

    >>> [hue_of(peg) for peg in ("Grey", "K", "LightBlue", "grün", "7")]
    ['gray', 'black', 'light blue', 'green', None]
    """
    if len(peg) < 2 or peg.isdecimal():
        is_picture = "\U0001f300" <= peg <= "\U0001faff" or peg in _OLDER_PICTURES
        return _SIGNS.get(peg.lower(), peg if is_picture else None)
    # This import is late so that a board of digits does not load the languages.
    from keypeg._notation.lexicon import SHADES, fold, languages

    name = fold(peg)
    shade = next((each for each in SHADES if name.startswith(each) and name != each), "")
    name = name[len(shade) :].lstrip(" -_")
    hues = (names_in(language).get(name) for language in languages()[: None if abroad else 1])
    hue = name if name in (*HUES, *_OTHER_NAMES) else next(filter(None, hues), None)
    return hue and f"{shade} {hue}".lstrip()


def chat_picture(name: str) -> str:
    """The emoji that a chat spells as `:large_green_square:`, or else the name itself."""
    hues = [HUES.index(word) for word in name.strip(":").split("_") if word in HUES[:10]]
    return EMOJI["square" in name][hues[0]] if len(hues) == 1 else name


def misspelled_color(line: str) -> str | None:
    """In a line that names colors, find a word that is nearly a color, and return that color."""
    import difflib

    words = re.findall(r"[a-z]{3,}", line.lower())
    if sum(bool(hue_of(word)) for word in words) < 2:
        return None
    odd = (w for w in words if not hue_of(w.removesuffix("s")) and w not in ("blank", "row"))
    close = (near for word in odd for near in difflib.get_close_matches(word, HUES, 1, 0.7))
    return next(close, None)
