"""The classes of secret. Two secrets are in one class if a symmetry turns one into the other."""

from __future__ import annotations

from keypeg._candidates.codec import codec_for
from keypeg._model.game import Game
from keypeg._model.rule_base import Shortcut
from keypeg._search.symmetry import PROBE, symmetry_classes


def classes_of(game: Game) -> list[list[str]]:
    """Each class begins with its lowest code, and the classes are in the order of those codes."""
    if Shortcut.SYMMETRY not in game.rule.shortcuts:
        return [[code] for code in game.codes()]
    codec = codec_for(game)
    secrets = dict.fromkeys(map(codec.encode, game.codes()), 1)
    labels = dict.fromkeys(map(codec.encode, game.guesses), PROBE) | secrets
    return [[*map(codec.decode, codes)] for codes in symmetry_classes(game, secrets, labels)]
