"""A style is how one writer spells the colors of a game. `palette` has the other styles."""

from collections.abc import Sequence
from dataclasses import dataclass

from keypeg._errors import IllegalError, quote
from keypeg._model.game import Game
from keypeg._model.rows import BLANK
from keypeg._notation.sheet import Pegs, spelled


@dataclass(frozen=True)
class Style:
    """The plain style, in which each color is a number or a letter, in either case."""

    names: tuple[str, ...]  # One for each of the game's colors, in the game's order.
    joiner: str = ""  # What is written between two pegs.
    hues: tuple[str, ...] = ()  # The color that each name means, if the names are colors.
    is_given = False  # Whether the names are the caller's `colors`, so that no other may be used.

    def encode(self, game: Game, pegs: Pegs) -> str:
        """Turn a code that is written in this style into the game's symbols."""
        if game.words:
            return game.parse_code(spelled(pegs))
        if len(pegs) != game.pegs:
            count = f"{len(pegs)} peg{'s' * (len(pegs) != 1)}"
            raise IllegalError(f"{quote(spelled(pegs))} has {count}, but the game has {game.pegs}")
        return self._symbols(game, pegs)

    def _symbols(self, game: Game, pegs: Pegs) -> str:
        symbols = dict(zip(self.names, game.symbols, strict=True)) | {BLANK: BLANK}
        code = ""
        for peg in pegs:
            if not (symbol := symbols.get(peg) or symbols.get(peg.swapcase())):
                where = f"{quote(peg)} in {quote(spelled(pegs))}"
                names = self.joiner.join(self.names)
                raise IllegalError(f"{where} is not one of the symbols {names}")
            code += symbol
        return code

    def notes(self, game: Game) -> list[str]:
        """Tell the writer what was assumed about their colors."""
        names = self.joiner.join(self.names)
        if self.is_given or names.upper() == game.symbols.upper():
            return []
        return [f"{names} stand for {game.symbols}."]

    def with_new_colors(self, game: Game, pegs: Sequence[str], played: str) -> "Style":
        """Only a `Palette` can take in colors that it did not have."""
        return self


def own_style(game: Game) -> Style:
    return Style(tuple(game.symbols))
