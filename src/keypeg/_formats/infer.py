"""Working out the game of a strategy file that does not state it."""

from collections.abc import Collection
from dataclasses import replace

from keypeg._errors import MalformedError, quote
from keypeg._errors.messages import Remedy
from keypeg._model.game import Game
from keypeg._model.presets import LIST_PRESETS
from keypeg._model.rows import BLANK
from keypeg._model.symbols import LETTERS

# Symbols are taken to come from the first of these that has them all.
ALPHABETS = "123456789", "0123456789", LETTERS, LETTERS.lower()


def shipped_game(pegs: int, secrets: Collection[str]) -> Game | None:
    """The preset, such as nerdle, whose list has exactly these secrets."""
    listed = {*map(str.upper, secrets)}
    for name, preset in LIST_PRESETS.items():
        if (pegs, len(listed)) == (preset.pegs, preset.size) and listed == set(preset.load()[0]):
            return Game.parse(name)
    return None


def smallest_game(pegs: int, codes: Collection[str], secrets: Collection[str]) -> Game:
    """The smallest game that has these codes. It bars repeats if no secret has one."""
    blanks = any(BLANK in code for code in secrets)
    used = set("".join(codes)) - set(BLANK * blanks)
    symbols = "".join(sorted(used))
    if alphabet := next((each for each in ALPHABETS if used <= set(each)), ""):
        whole = alphabet[: max(map(alphabet.index, used)) + 1]
        are_initials = alphabet == LETTERS and 2 * len(used) <= len(whole)  # Such as RGBY.
        symbols = symbols if are_initials else whole
    # Only a game with more colors than there are digits would mix letters with them.
    elif not (symbols.isalpha() or symbols.isdigit() or (symbols.isalnum() and len(symbols) > 10)):
        raise MalformedError(
            f"cannot tell the game from the symbols {quote(symbols)}",
            remedy=Remedy("give {}", game=None, symbols=None),
        )
    has_repeat = any(len(set(code)) < len(code) for code in secrets)
    repeats = has_repeat or not 1 < pegs <= len(symbols) + blanks
    return Game(pegs, len(symbols), repeats=repeats, symbols=symbols, blanks=blanks)


def in_symbols_used(game: Game, used: set[str]) -> Game:
    """The same game in the symbols that a file uses, which may be 0 to 5 rather than 1 to 6."""
    are_own = set("".join(used).lower()) == set(game.symbols.lower())
    if are_own or game.words or not game.leading_zero or len(used) != game.colors:
        return game
    return replace(game, symbols="".join(sorted(used)))
