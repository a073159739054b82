"""Games that are made from another, by changing its lists or leaving out its blanks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from keypeg._model.game import Game
from keypeg._model.symbols import in_capitals, symbols_of


def without_blanks(game: Game) -> Game:
    """Return a game of the real colors alone. It is for naming them, since a blank has no name."""
    if not game.blanks:
        return game
    colors = game.colors - 1
    repeats = game.repeats or colors < game.pegs
    return Game(game.pegs, colors, repeats=repeats, symbols=game.symbols[:-1])


def with_guesses(game: Game, guesses: Iterable[str]) -> Game:
    """Add legal guesses to a game. In a word game, they may bring new letters."""
    if not game.words:
        return replace(game, guesses=(*game.guesses, *map(game.parse_code, guesses)))
    others = game.guesses + in_capitals(guesses)
    symbols = symbols_of(game.words + others)
    return replace(game, guesses=others, symbols=symbols, colors=len(symbols))


def with_secrets(game: Game, words: Sequence[str]) -> Game:
    """Replace a word game's secrets, which may bring new letters. If the game has weights, each new
    word gets their mean."""
    symbols = game.symbols + "".join(sorted(set("".join(words)) - set(game.symbols)))
    weights = {word: game.weight(word) for word in game.words} if game.weights else {}
    if weights:
        mean = max(1, sum(weights.values()) // len(weights))
        weights = {word: weights.get(word, mean) for word in words}
    return replace(game, words=tuple(words), weights=weights, symbols=symbols, colors=len(symbols))
