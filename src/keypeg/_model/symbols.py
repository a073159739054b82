"""The symbols that codes are written in, and the letters of words."""

from collections.abc import Iterable

from keypeg._errors import IllegalError, expect
from keypeg._errors.messages import Remedy

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
SIGNS = "+-*/="  # A word that is an equation may hold these beside its digits.
MAX_COLORS = 64  # The core takes no more.


def default_symbols(colors: int) -> str:
    if colors > len(LETTERS):
        raise IllegalError(
            f"a game of {colors} colors has no usual symbols",
            remedy=Remedy("give them with {}", symbols=None),
        )
    return (
        "123456789"[:colors] if colors < 10 else "0123456789" if colors == 10 else LETTERS[:colors]
    )


def has_signs(symbols: str) -> bool:
    """Whether words of these symbols may be equations."""
    return not set(symbols).isdisjoint(SIGNS)


def symbols_of(words: tuple[str, ...]) -> str:
    """Choose a word game's symbols: A to Z if they suffice, or else those that the words use."""
    used = set("".join(words))
    if len(used) > MAX_COLORS:
        raise IllegalError(
            f"the words have {len(used)} different letters; the most is {MAX_COLORS}"
        )
    return LETTERS if used <= set(LETTERS) else "".join(sorted(used))


def in_capitals(words: Iterable[str]) -> tuple[str, ...]:
    """Put words in capitals. They may also be given as one string, with spaces between them."""
    listed = words.split() if isinstance(words, str) else words
    return tuple(w.upper() if type(w) is str and w.isascii() else capitals(w) for w in listed)


def capitals(word: str) -> str:
    """Put a word in capitals, except for a letter such as ß, whose capital is two letters."""
    expect(word, str)
    upper = word.upper()
    if len(upper) == len(word):
        return upper
    return "".join(char if len(char.upper()) > 1 else char.upper() for char in word)


def other_case(symbols: str) -> dict[int, str]:
    """Make a table for `str.translate` that puts letters in the case that the symbols have."""
    pairs = ((symbol.swapcase(), symbol) for symbol in symbols)
    return {
        ord(other): symbol for other, symbol in pairs if len(other) == 1 and other not in symbols
    }


def by_plain_spelling(words: Iterable[str], symbols: str) -> dict[str, str]:
    """Map each spelling without accents to its word, unless several words share that spelling."""
    if symbols.isascii():
        return {}
    import unicodedata

    bare = {ord(symbol): unicodedata.normalize("NFD", symbol) for symbol in symbols}
    bare = {own: text[0] for own, text in bare.items() if unicodedata.combining(text[-1])}
    alike: dict[str, list[str]] = {}
    for word in words:
        alike.setdefault(word.translate(bare), []).append(word)
    return {plain: found[0] for plain, found in alike.items() if len(found) == 1}
