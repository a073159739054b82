"""A game as JSON holds it, in stored files and in answers."""

from dataclasses import fields

from keypeg._errors import InputError
from keypeg._model.game import Game, preset_of
from keypeg._model.reply_rules import REPLY_RULES

_PIECES = "guesses", "weights", "hard", "blanks"
# The first versions of the stored formats lack these fields.
_LATER_FIELDS = *(key for key, rule in REPLY_RULES.items() if rule.format_level != 0), *_PIECES


def game_data(game: Game) -> dict[str, object]:
    """Return the game's fields, for JSON.

    A stored game is compared with this as a whole. So a field that the first formats lack is left
    out unless it is set, and old files still match.
    """
    data = {each.name: getattr(game, each.name) for each in fields(game)}
    if data.pop("_flagless_rules"):
        data["reply_rule"] = game.rule.name
    return {name: value for name, value in data.items() if value or name not in _LATER_FIELDS}


def shown_data(game: Game) -> dict[str, object]:
    """Return `game_data` for an answer, with a preset's name in place of its long lists.

    A stored file must hold the lists themselves, since a later release may ship others.
    """
    if not (preset := preset_of(game)):
        return game_data(game)
    lists = dict.fromkeys(["words", *["weights"] * bool(game.weights)])
    return game_data(game) | lists | {"preset": preset}


def format_level(game: Game) -> int:
    """Say how many versions past its first a stored format must be, to hold the game.

    Total-only and per-slot replies need 1. Guesses, weights, hard mode and blanks need 2.
    """
    if game.rule.format_level is None:
        raise InputError(
            f"a json strategy or a checkpoint cannot hold the rule {game.rule.name}; a strategy "
            "can be saved as csv or braces"
        )
    return 2 if any(getattr(game, piece) for piece in _PIECES) else game.rule.format_level
