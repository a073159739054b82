"""Whether written codes fit a game, in which style, and what to suggest if they do not."""

from collections.abc import Sequence

from keypeg._errors import InputError
from keypeg._errors.messages import Remedy
from keypeg._model.game import MAX_PEGS, Game
from keypeg._model.rows import BLANK
from keypeg._model.symbols import LETTERS
from keypeg._notation.settle.styles import Style, own_style
from keypeg._notation.sheet import DIGITS, USUAL_COLORS, Pegs, spelled
from keypeg._notation.wordlike import are_words

_MOST_LIKELY_LETTERS = 20  # Codes that need more letters than this may be initials of colors.


def style_of(game: Game, codes: Sequence[Pegs], listed: Pegs = ()) -> Style:
    """Choose the style that suits these codes best, even if it does not suit them all. `listed` has
    any colors that the text says the board has."""
    pegs = [peg for code in codes for peg in code if peg != BLANK]
    symbols = set(game.symbols)
    if game.words or symbols.issuperset(pegs):
        return own_style(game)
    lower = all(peg.islower() for peg in pegs if peg.isalpha())
    lettered = LETTERS.startswith(game.symbols.upper())
    if pegs[0].isdecimal():
        if lettered or (game.symbols == DIGITS and "10" in pegs):
            numbers = tuple(str(number) for number in range(1, game.colors + 1))
            return Style(numbers, " " * (game.colors > 9))
        return own_style(game)
    alphabet = LETTERS[: game.colors] if game.symbols.isdecimal() else game.symbols
    pegs = [peg for peg in pegs if not peg.isdecimal()]
    if not set(alphabet).issuperset(pegs) or set(pegs) == {"B", "G"}:
        from keypeg._notation.settle import palette

        may_be_colors = lettered or alphabet != game.symbols or not spelled(tuple(pegs)).isalpha()
        if may_be_colors and palette.are_colors(pegs, alphabet.upper()):
            return palette.color_style(game, pegs, listed)
    if not pegs[0].isalpha():
        return own_style(game)
    if lower and len(set(alphabet.lower())) == len(alphabet.lower()) == game.colors:
        alphabet = alphabet.lower()
    return Style(tuple(alphabet))


def in_digits(codes: Sequence[Pegs]) -> bool:
    return all(peg.isdecimal() or peg == BLANK for code in codes for peg in code)


def fewest_colors(codes: Sequence[Pegs], pegs: int, fewest: int) -> int | None:
    """Return the smallest number of colors, from `fewest` up, with which the codes fit."""
    sizes = range(fewest, 11 if in_digits(codes) else len(LETTERS) + 1)
    colors = next((colors for colors in sizes if fits(Game(pegs, colors), codes)), None)
    if colors and colors > _MOST_LIKELY_LETTERS and not style_of(Game(pegs, colors), codes).hues:
        # Initials of colors with one typo among them are not letters of the alphabet.
        return None if style_of(Game(pegs, USUAL_COLORS), codes).hues else colors
    return colors


def fits(game: Game, codes: Sequence[Pegs]) -> bool:
    try:
        style = style_of(game, codes)
        for code in codes:
            style.encode(game, code)
    except InputError:
        return False
    return True


def remedy(game: Game, codes: Sequence[Pegs], refused: Pegs, is_named: bool) -> Remedy:
    """Say what to do about the `refused` code. `is_named` means the caller named the colors."""
    pegs = len(refused)
    if game.words:
        return Remedy(f"give a word of {game.pegs} letters")
    is_odd = any(len(code) != pegs for code in codes) or (pegs < 3 and len(codes) < 2)
    if pegs < game.pegs and is_odd:
        return Remedy(f"give all {game.pegs}, with {BLANK} for an empty hole")
    if pegs > game.pegs and (is_odd or pegs > MAX_PEGS):
        return Remedy(f"give {game.pegs}, and then the reply")
    if is_named and in_digits(codes):
        digits = "".join(map("".join, codes))
        if "0" in digits or pegs != game.pegs or max(digits) > str(game.colors):
            return Remedy("{} would fit", game=f"{pegs}x10", colors=())
    if is_named and pegs == game.pegs:
        return Remedy("list every color with {}", colors=None)
    if is_named:
        return Remedy("{} would fit", game=f"{pegs}x{game.colors}")
    codes = [code for code in codes if len(code) == pegs]
    used, from_zero = {peg for code in codes for peg in code} - {BLANK}, DIGITS[: game.colors]
    if pegs == game.pegs and "0" in used and used <= set(from_zero):
        return Remedy("{} would fit", symbols=from_zero)
    is_usual = game.symbols == Game(1, min(game.colors, len(LETTERS))).symbols
    colors = len(LETTERS) if are_words(codes) else fewest_colors(codes, pegs, game.colors)
    is_another_game = (pegs, colors) != (game.pegs, game.colors)
    if colors and is_another_game and (is_usual or colors == game.colors):
        return Remedy("{} would fit", game=f"{pegs}x{colors}")
    return Remedy("write all the guesses in one way, or list their symbols with {}", symbols=None)
