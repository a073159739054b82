"""keypeg ships the lists of Wordle and Nerdle. This module recognizes rows from those games."""

import re
from collections.abc import Sequence

from keypeg._errors.messages import Note, Remedy
from keypeg._model.game import Game
from keypeg._model.game_changes import with_secrets
from keypeg._model.presets import LIST_PRESETS, WORDLE
from keypeg._notation.sheet import is_equation
from keypeg._notation.wordlike import are_words

_EQUATION_ROW = (
    r"(?<!\S)([0-9]{1,4}(?:[-+*/][0-9]{1,4}){1,3}=[0-9]{1,4})\W{0,3}?[-gybp🟩🟨🟪⬛⬜]{6}"
)


def preset_of_equations(text: str) -> str:
    """Return the preset that the text's rows of equations belong to, or "". This must be known
    before the text is cut into tokens, which would take an equation apart.

    >>> preset_of_equations("4*7=28 g--g-y"), preset_of_equations("1122 g-y-")
    ('mini-nerdle', '')
    """
    has_signs = "=" in text and any(sign in text for sign in "+-*/")
    found = has_signs and re.search(_EQUATION_ROW, text[:2000].lower().replace("\ufe0f", ""))
    return preset_of_codes([found[1]]) if found else ""


def preset_of_codes(codes: Sequence[str]) -> str:
    """Return the preset whose words or equations these guesses look like, or ""."""
    for name, preset in LIST_PRESETS.items():
        if {*map(len, codes)} != {preset.pegs}:
            continue
        if name != WORDLE:
            return name if all(map(is_equation, codes)) else ""
        if all(code.isascii() and code.isalpha() for code in codes):
            are_spoken = are_words([tuple(code) for code in codes])
            return name if are_spoken or {*map(str.upper, codes)} <= {*preset.load()[0]} else ""
    return ""


def note_on(preset: str) -> Note:
    """Tell the writer that a preset was chosen for them."""
    kind = "five-letter words" if preset == WORDLE else "equations"
    return Note(
        f"The guesses are {kind}, so the game is taken to be {preset}, with keypeg's own list.",
        remedy=Remedy("{} chooses another", {"game": None}, {"words": None}),
    )


def with_answer(game: Game, word: str) -> Game:
    """Add the word to the game's secrets. If it is one already or cannot be one, do nothing."""
    if len(word) != game.pegs or not set(word) <= set(game.symbols) or game.is_secret(word):
        return game
    return with_secrets(game, [*game.words, word])


def note_on_answer(word: str) -> str:
    """Tell the writer that `with_answer` has added a word."""
    return f"The secret {word} is not in keypeg's list, so it is added at the mean weight."
