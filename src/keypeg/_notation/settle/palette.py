"""The styles in which pegs are the names, initials or emoji of colors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from keypeg._errors import IllegalError, MalformedError, quote
from keypeg._errors.messages import Note, Remedy
from keypeg._model.game import Game
from keypeg._model.rows import BLANK
from keypeg._notation.colors import AMBIGUOUS, EMOJI, HUES, INITIAL_OF, hue_of, names_in
from keypeg._notation.lexicon import entries, fold, languages, table
from keypeg._notation.settle.styles import Style
from keypeg._notation.sheet import Pegs, in_prose, spelled
from keypeg._notation.wordlike import COMMON_INITIALS, INITIALS


class GivenColors(Style):
    """The style of a board whose colors the caller has named."""

    is_given = True

    def _symbols(self, game: Game, pegs: Pegs) -> str:
        return "".join(self._symbol(game, peg) for peg in pegs)

    def _symbol(self, game: Game, peg: str) -> str:
        """A peg may be a name, a symbol of the game, the start of a name, or a name's hue."""
        names = [name.casefold() for name in self.names]
        if peg.casefold() in names:
            return game.symbols[names.index(peg.casefold())]
        if peg in game.symbols + BLANK and len(peg) == 1:
            return peg
        begun = [at for at, name in enumerate(names) if name.startswith(peg.casefold())]
        alike = [at for at, hue in enumerate(self.hues) if hue == hue_of(peg)]
        for places in begun, alike:
            if len(places) == 1:
                return game.symbols[places[0]]
        shown = quote(", ".join(self.names), 200)
        raise IllegalError(f"{quote(peg)} is not one of the colors {shown}")


@dataclass(frozen=True)
class Palette(Style):
    """The style of a board whose colors were worked out from its rows."""

    written: tuple[str, ...] = ()  # Each way in which the rows wrote a color.
    assumed: tuple[str, ...] = ()  # The hues that the text does not name.

    def _symbols(self, game: Game, pegs: Pegs) -> str:
        text, initials = spelled(pegs), {peg for peg in pegs if len(peg) == 1 and peg.isalpha()}
        if any(peg.swapcase() in initials for peg in initials) and not text.istitle():
            remedy = Remedy("if they are two colors, list all the colors with {}", symbols=None)
            raise MalformedError(f"{quote(text)} has a letter in both cases", remedy=remedy)
        return "".join(BLANK if peg == BLANK else self._symbol(game, peg) for peg in pegs)

    def _symbol(self, game: Game, peg: str) -> str:
        if (hue := self._hue(peg)) is None:
            raise IllegalError(f"{quote(peg)} is not a color")
        if hue in self.hues:
            return game.symbols[self.hues.index(hue)]
        shown = [name if name.isprintable() else quote(name) for name in self.names]
        raise IllegalError(f"{quote(peg)} is not one of the {len(shown)} colors {in_prose(shown)}")

    def _hue(self, peg: str) -> str | None:
        """B is blue, unless the writer also has Bu for blue, or writes out black in full."""
        usual = hue_of(peg)
        could_be = AMBIGUOUS.get(peg.lower())
        if not could_be:
            return usual
        present = [hue for hue in could_be if hue in self.hues]
        for other in self.written:
            hue = hue_of(other)
            in_full = other.lower() == hue or not other.isascii()
            twin = hue == usual and not in_full and other.lower() != peg.lower()
            rival = hue in could_be[1:] and in_full and len(present) > 1 and "K" not in self.written
            if (twin and peg in self.written) or rival:
                cause = f"{quote(peg)} could be {in_prose(could_be, 'or')}"
                raise MalformedError(cause, remedy=Remedy("write the color in full"))
        return present[0] if len(present) == 1 else usual

    def notes(self, game: Game) -> list[str]:
        notes = []
        if self.assumed:
            noun, verb = ("colors", "are") if len(self.assumed) > 1 else ("color", "is")
            hues = in_prose(self.assumed)
            notes.append(f"The {noun} that no row names {verb} taken to be {hues}.")
        if short := sorted({peg.lower() for peg in self.written} & AMBIGUOUS.keys()):
            meanings = in_prose([f"{form.capitalize()} as {self._hue(form)}" for form in short])
            remedy = Remedy("{} lists others", symbols=None)
            notes.append(Note(f"Initials are read as colors, {meanings}.", remedy=remedy))
        return notes

    def with_new_colors(self, game: Game, pegs: Sequence[str], played: str) -> Style:
        """Give each new color among the pegs the place of one that has not been played."""
        if all(map(hue_of, game.symbols)):
            return self
        named = {hue: peg for peg in pegs if (hue := hue_of(peg))}
        names, hues = list(self.names), list(self.hues)
        unplayed = (at for at, symbol in enumerate(game.symbols) if symbol not in played)
        free = [at for at in unplayed if hues[at] not in named]
        for hue, peg in named.items():
            if hue not in hues and free:
                place = free.pop()
                names[place], hues[place] = peg, hue
        joiner = self.joiner or (" " if max(map(len, names)) > 1 else "")
        return replace(self, names=tuple(names), joiner=joiner, hues=tuple(hues))


def given_style(names: tuple[str, ...]) -> Style:
    return GivenColors(names, _joiner(names), tuple(hue_of(name) or "" for name in names))


def _joiner(names: Sequence[str]) -> str:
    if any(" " in name for name in names):
        return ", "
    return " " if any(len(name) > 1 for name in names) else ""


def are_colors(pegs: Sequence[str], alphabet: str) -> bool:
    """Whether these pegs name colors, rather than being letters of `alphabet`."""
    if any(hue_of(peg) for peg in pegs if len(peg) > 1 or not peg.isascii()):
        return True
    letters = [peg.upper() for peg in pegs]
    if set(letters) == {"B", "G"} and len(alphabet) <= 10:
        return True
    initials = sum(letter in INITIALS for letter in letters)
    common = sum(letter in COMMON_INITIALS for letter in letters)
    if initials == len(letters) and set(letters) & set("RYOPW"):
        common = initials
    return common > max(sum(letter in alphabet for letter in letters), len(letters) // 2)


def color_style(game: Game, pegs: Sequence[str], listed: Sequence[str] = ()) -> Style:
    """Each color takes its usual place if the game has it, and otherwise a place left free."""
    named: dict[str, str] = {}
    for peg in pegs:
        if hue := hue_of(peg):
            named.setdefault(hue, peg)
    first = [*dict.fromkeys(filter(None, map(hue_of, (*listed, *pegs))))]
    hues = _hues_of_symbols(game, named) or _arrange(first[: game.colors], game.colors)
    model = next(iter(named.values()), "red")
    language = max(
        languages(), key=lambda name: sum(fold(peg) in names_in(name) for peg in named.values())
    )
    names = tuple(named.get(hue) or _name(hue, model, language) for hue in hues)
    if model.isalpha():
        names = tuple(_in_case_of(model, name) for name in names)
    assumed = tuple(hue for hue in hues if hue not in first)
    return Palette(names, _joiner(names), hues, tuple(dict.fromkeys(pegs)), assumed)


def usual_style(game: Game, pegs: Sequence[str]) -> Style:
    """Give the game the colors that it has when no row names any, starting with red."""
    named = {hue: peg for peg in pegs if (hue := hue_of(peg))}
    hues = _hues_of_symbols(game, named) or _arrange([], game.colors)
    return Palette(hues, " ", hues)


def _hues_of_symbols(game: Game, named: dict[str, str]) -> tuple[str, ...]:
    """Return the colors that the game's own symbols stand for, if they are like RGBYOP."""
    hues = [hue_of(symbol) or "" for symbol in game.symbols]
    if not all(hues) or len(set(hues)) < len(hues):
        return ()
    for index, symbol in enumerate(game.symbols):
        could_be = [hue for hue in AMBIGUOUS.get(symbol.lower(), ()) if hue in named]
        if len(could_be) == 1 and could_be[0] not in hues:
            hues[index] = could_be[0]
    return tuple(hues)


def _arrange(named: list[str], colors: int) -> tuple[str, ...]:
    if colors > len(HUES):
        cause = f"a game of {colors} colors has too many to name"
        raise IllegalError(cause, remedy=Remedy("use its symbols"))
    chosen = [*named, *(hue for hue in HUES if hue not in named)][:colors]
    usual = HUES[:colors]
    unusual = (hue for hue in chosen if hue not in usual)
    others = iter(sorted(unusual, key=lambda hue: (*HUES, hue).index(hue)))
    return tuple(hue if hue in chosen else next(others) for hue in usual)


def _name(hue: str, model: str, language: str) -> str:
    """Write a hue as an emoji, an initial or a name, whichever `model` is."""
    if not model[0].isalpha():
        family = next((family for family in EMOJI if model in family), EMOJI[0])
        return dict(zip(HUES, family, strict=False)).get(hue, hue)
    name = next(entries(table(language).get("colors", {}).get(hue, hue)))
    return INITIAL_OF.get(hue, name) if len(model) == 1 else name


def _in_case_of(model: str, name: str) -> str:
    if model.islower():
        return name.lower()
    return name.upper() if model.isupper() and len(model) > 1 else name.title()
