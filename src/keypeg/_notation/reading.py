"""The `Reading` is what a text was taken to mean. It can also read more text in the same way."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING

from keypeg._errors import InputError, MalformedError, expect, quote
from keypeg._errors.messages import Note, Remedy
from keypeg._model.game import Game
from keypeg._model.game_changes import without_blanks
from keypeg._model.rows import BLANK, Reply, Row
from keypeg._model.symbols import has_signs
from keypeg._notation.settle.convention import Convention
from keypeg._notation.settle.fitting import style_of
from keypeg._notation.settle.styles import Style, own_style
from keypeg._notation.sheet import MAX_BOARD, Known, Pegs, Said, Span, Written, check_size, known_of

if TYPE_CHECKING:
    from keypeg._notation.tokens import Lexer, Tokens


@dataclass(frozen=True)
class Reading:
    """A game and its rows as `read_rows` found them, with the writer's way of naming colors.

    `rows` are in the game's symbols. `notes` are sentences for the writer: what was assumed, what
    was passed over, and which option reads the text another way. `tries` is the number of guesses
    in the whole game, where the text or the game sets one. `marks` are the writer's names for the
    black and the white key peg, if any were given.

    >>> from keypeg._notation import read_rows
    >>> reading = read_rows("red red green green: 1 black")
    >>> str(reading.rows[0])
    '1122=1b0w'
    >>> reading.spell("1344")
    'red blue yellow yellow'
    >>> str(reading.parse_row("red blue yellow yellow: one white"))
    '1344=0b1w'
    """

    game: Game
    rows: tuple[Row, ...] = ()
    _: KW_ONLY
    notes: tuple[Note, ...] = ()
    tries: int | None = None
    marks: tuple[str, str] | None = None
    _style: Style | None = field(default=None, repr=False)
    _convention: Convention = field(default=Convention(), repr=False, compare=False)

    @property
    def color_names(self) -> tuple[str, ...]:
        """The writer's name for each color, in the game's order."""
        names = (self._style or own_style(self._blankless)).names
        return names + (BLANK,) * self.game.blanks

    @property
    def hues(self) -> tuple[str, ...]:
        """The English name of each color, or "" where it is not known."""
        from keypeg._notation.colors import HUES, hue_of

        blank = ("",) * self.game.blanks
        if self._style and self._style.hues:
            return self._style.hues + blank
        named = [hue_of(name) or "" for name in self.color_names[: self._blankless.colors]]
        known = [hue for hue in named if hue]
        if 4 * len(known) >= 3 * len(named) and len(set(known)) == len(known):
            return tuple(named) + blank
        return (*HUES, *[""] * len(named))[: len(named)] + blank

    def spell(self, code: str) -> str:
        """Write a code that is in the game's symbols as the writer would."""
        if self._style is None:
            return code
        names = dict(zip(self._blankless.symbols, self._style.names, strict=True))
        return self._style.joiner.join(names.get(symbol, symbol) for symbol in code)

    def parse_code(self, text: str) -> str:
        """Turn a code, in the writer's style or in the game's symbols, into the game's symbols.

        If the rows set no style, any style is read, and colors have their usual places: red first.
        """
        return self._encode(self._pegs(text))

    def parse_reply(self, text: str) -> Reply:
        """Read a reply in any notation. Bare numbers are in the same order as in the rows."""
        said = self._said(text, " ")
        if said is None:
            remedy = Remedy(f"write it like {self._known.example}")
            raise MalformedError(f"{quote(text)} is not a reply", remedy=remedy)
        return self._reply(said)

    def parse_row(self, text: str) -> Row:
        """Read a guess and its reply, as `parse_code` and `parse_reply` do."""
        pegs, said = self._row(text)
        return Row(self._encode(pegs), self._reply(said))

    def adapted_to(self, text: str, *, played: str | None = None) -> Reading:
        """Return the reading to go on with, now that the writer has typed this code or row.

        A reading with no style yet takes the style of the text. `played` has the symbols that must
        keep their meaning. If it is given, a new color takes the place of one that is not played.

        >>> Reading(Game(4, 6)).adapted_to("RRGG").spell("3456")
        'BYOP'
        """
        game, style = self._blankless, self._style
        for pegs in self._guesses(text):
            if style is None:
                with contextlib.suppress(InputError):
                    found = style_of(game, [pegs])
                    found.encode(game, pegs)
                    return self if found == own_style(game) else replace(self, _style=found)
            elif played is not None:
                return replace(self, _style=style.with_new_colors(game, pegs, played))
        return self

    def _guesses(self, text: str) -> Iterator[Pegs]:
        """Yield the guess in the text, read first as a code and then as a row, if its size fits."""
        for read in self._pegs, lambda text: self._row(text)[0]:
            with contextlib.suppress(InputError):
                if len(pegs := read(text)) == self.game.pegs:
                    yield pegs

    @property
    def _blankless(self) -> Game:
        return without_blanks(self.game)

    @property
    def _known(self) -> Known:
        style = self._style
        return known_of(
            self.game, style.names if style and style.is_given else (), self.marks or ()
        )

    def _said(self, text: str, gap: str) -> Said | None:
        from keypeg._notation.grammar.replies import read_reply, read_strange

        known, guess = self._known._replace(symbols=""), ("?",) * self.game.pegs
        for tokens, _ in self._tokens(text, known, gap):
            if said := read_reply(tokens, guess, known):
                return said
            if self._convention.own and (said := read_strange(tokens, guess, known)):
                return said
        return None

    def _tokens(self, text: str, known: Known, gap: str = "") -> Iterator[tuple[Tokens, Lexer]]:
        """Cut the text in English, and then in each language that knows its other words."""
        from keypeg._notation.kinds import Kind
        from keypeg._notation.lexicon import languages, pieces_of
        from keypeg._notation.text import plain
        from keypeg._notation.tokens import Lexer

        expect(text, str)
        check_size(len(text), MAX_BOARD)
        text, lexer = gap + plain(text, known.symbols).replace("\n", " ").strip(), Lexer(known)
        yield (tokens := lexer.tokens(text)), lexer
        unknown = {token.key for token in tokens[:100] if token.has(Kind.UNKNOWN)}
        for language in languages()[1:] if unknown else ():
            if not unknown.isdisjoint(pieces_of(language)):
                yield (lexer := Lexer(known, language)).tokens(text), lexer

    def _is_literal(self, text: str) -> bool:
        expect(text, str)
        game = self.game
        is_equation = bool(game.words) and has_signs(game.symbols) and has_signs(text)
        return len(text) == game.pegs and (is_equation or {*game.symbols, BLANK}.issuperset(text))

    def _pegs(self, text: str) -> Pegs:
        if self._is_literal(text):
            return tuple(text)
        from keypeg._notation.grammar.codes import whole_code

        codes = (whole_code(tokens, self._known) for tokens, _ in self._tokens(text, self._known))
        if not (code := next(filter(None, codes), None)):
            remedy = Remedy(f"write it like {self._example}")
            raise MalformedError(f"{quote(text)} is not a code", remedy=remedy)
        return code.pegs

    def _row(self, text: str) -> tuple[Pegs, Said]:
        from keypeg._notation.grammar.rows import Parser

        expect(text, str)
        guess, _, reply = text.strip().rpartition("=")
        if self._is_literal(guess) and (said := self._said(reply, "=")):
            return tuple(guess), said
        for tokens, lexer in self._tokens(text, self._known):
            parses = Parser(tokens, lexer).parses()
            if not parses and self._convention.own:
                parses = Parser(tokens, lexer, lenient=True).parses()
            single = [p for p in parses if not (p.rows[1:] or p.has_turn_in_run)]
            fitting = [parse for parse in single if len(parse.code.pegs) == self.game.pegs]
            for parse in fitting or [parse for parse in single if not parse.code.is_word]:
                if not parse.rows[0].said.phrase:
                    return parse.rows[0][:2]
        remedy = Remedy(f"write it like {self._example} {self._known.example}")
        raise MalformedError(f"{quote(text)} is not a guess and its reply", remedy=remedy)

    @property
    def _example(self) -> str:
        game = self.game
        return self.spell(game.words[0] if game.words else (game.symbols * game.pegs)[: game.pegs])

    def _encode(self, pegs: Pegs) -> str:
        game, style = self._blankless, self._style
        if style is not None:
            try:
                return style.encode(game, pegs)
            except InputError:
                if style.is_given or not set(game.symbols + BLANK).issuperset(pegs):
                    raise
        style = style_of(game, [pegs])
        if style.hues:
            from keypeg._notation.settle.palette import usual_style

            style = usual_style(game, pegs)
        return style.encode(game, pegs)

    def _reply(self, said: Said) -> Reply:
        row, known = Written(("?",) * self.game.pegs, said, Span(0, 0, 0, 0)), self._known
        convention = self._convention.settled([row], known.marks_each_peg, known.words)
        return convention.reply(said, self.game)


def alphabet(reading: Reading) -> str:
    """Return the writer's symbols if they are single digits or letters, or else the game's."""
    names = "".join(reading.color_names)
    plain = len(names) == reading.game.colors and names.isascii() and names.isalnum()
    return names if plain else reading.game.symbols
