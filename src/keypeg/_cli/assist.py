"""`keypeg assist`."""

from __future__ import annotations

import contextlib
from dataclasses import replace

import click

import keypeg
from keypeg import Position, Row
from keypeg._candidates.position import with_reading
from keypeg._cli import advice as show
from keypeg._cli import options, word_list
from keypeg._cli.board import game_lines
from keypeg._cli.deadend import dead_end_lines, likely_repairs
from keypeg._cli.dialogue import Console, Dialogue
from keypeg._cli.flags import worded
from keypeg._cli.output import finish, good, wrap, wrap_each
from keypeg._cli.pegs import has_colors, legend
from keypeg._cli.request import Request
from keypeg._cli.tiles import has_tiles
from keypeg._errors import InputError, quote
from keypeg._model.game_rows import is_false_equation, why_illegal, winning_row
from keypeg._model.presets import FALLOUT, FALLOUT_TRIES
from keypeg._model.rule_base import USUAL_NAMES
from keypeg._report import data
from keypeg._report.phrases import count

_COMMANDS = ("guess", "undo", "fix", "drop", "why", "board")
_WORD_COMMANDS = ("add", "dud", "reset")


@click.command(cls=options.Command)
@options.common_options
@options.hint_options
def assist(
    request: Request, strategy: str, consistent: bool, tries: int | None, why: str | None
) -> None:
    """Get a hint for each turn at your own board.

    keypeg suggests a guess, and you type the reply that it got. You can also type a guess of your
    own with its reply, and undo or correct any row. Colors may be typed as digits, initials or
    names. With -g fallout and no words, keypeg first asks for the words on the terminal.

    \b
    Examples:
      keypeg assist
      keypeg assist --colors red,teal,pink,gold,white,gray
      keypeg assist -g super "red red green green blue 1 2"
      keypeg assist -g wordle --hard
      keypeg assist -g fallout --file screen.txt
    """
    console = Console(to_stderr=request.as_json, encoding=request.encoding)
    is_fallout = (request.game or "").strip().lower() == FALLOUT
    if is_fallout and not (request.rows or request.file or request.words):
        reading = request.read(words=word_list.ask_for_words(console) or None)
    else:
        reading = request.reading
    asked = None if why is None else options.parse_code(reading, "--why", why)
    assistant = _Assistant(console, reading, request.limit, strategy, consistent, tries, asked)
    status = assistant.run()
    position = assistant.position
    state = "contradiction" if assistant.at_dead_end else "won" if position.won else "open"
    answer = {"status": state, **data.board(assistant.reading), "guess": assistant.guess}
    finish(request.as_json, answer, [], status or int(assistant.at_dead_end))


class _Assistant(Dialogue):
    def __init__(
        self,
        console: Console,
        reading: keypeg.Reading,
        limit: keypeg.Limit,
        strategy: str,
        consistent: bool,
        tries: int | None,
        why_code: str | None,
    ) -> None:
        commands = _COMMANDS + _WORD_COMMANDS * bool(reading.game.words)
        super().__init__(console, reading, Position(reading.game, reading.rows), limit, commands)
        self.history: list[tuple[Position, int | None]] = []  # Earlier positions and their tries.
        self.strategy_name, self.strategy = strategy, options.load_strategy(strategy)
        self.consistent = consistent
        self.tries = tries or reading.tries  # For the whole game, counting the rows played.
        self.tries_after_reset = tries or FALLOUT_TRIES
        self.why_code = why_code  # The code given with --why, which is checked at every turn.
        self.guess: str | None = None  # The guess that a reply typed alone answers.
        self.at_dead_end = False
        self.legend = legend(reading)

    def begin(self) -> None:
        notes = wrap_each(map(worded, self.reading.notes))
        self.console.say([*game_lines(self.reading), *self.legend, *notes, "", *self._help()])
        self._advise()

    def question(self) -> str | None:
        if self.position.won and not self.at_dead_end:
            return None
        return f"Reply to {self.reading.spell(self.guess)}" if self.guess else "Your move"

    def handle(self, command: str, text: str) -> None:
        game, rows = self.position.game, list(self.position.rows)
        if command == "undo":
            if not self.history and not rows:
                raise InputError("there is nothing to undo")
            self._show(
                *self.history.pop() if self.history else (Position(game, rows[:-1]), self.tries)
            )
        elif command == "add":
            self._change(Position(word_list.with_words(self.console, game, text), rows), self.tries)
        elif command == "dud":
            self._change(Position(word_list.without_words(game, text), rows), self.tries)
        elif command == "reset":
            if self.tries is None:
                raise InputError("there is no limit on the tries to reset")
            self.console.tell(f"The tries are reset: {self.tries_after_reset} left.")
            self._change(self.position, len(rows) + self.tries_after_reset)
        elif command in ("fix", "drop"):
            index, rest = self._row_index(command, text)
            rows[index : index + 1] = (
                [self._row(rest, rows[index].guess)] if command == "fix" else []
            )
            self._change(Position(game, rows), self.tries)
        elif command == "why":
            self.console.tell(self.why(self.read_code(text)))
        elif command == "board":
            self._advise()
        elif command == "guess" or (not command and self._is_guess(text)):
            if not command and self._is_reply(text):
                self.console.tell(f"That is taken as your guess. If it is a reply, type: = {text}")
            self._take_own_guess(text)
        elif command:
            self.console.say(self._help())
        elif self.at_dead_end:
            raise InputError("first correct the rows so far, with fix, drop or undo")
        else:
            self._change(Position(game, [*rows, self._row(text, self.guess)]), self.tries)

    def _take_own_guess(self, text: str) -> None:
        game = self.position.game
        self.reading = self._reading_for(text)
        self.guess = guess = self._checked(self.read_code(text))
        if game.words and not game.is_legal(guess):
            self.console.tell(
                f"{guess} {why_illegal(game, guess)}; add {guess} lists it. "
                "Its reply counts either way."
            )

    def _row_index(self, command: str, text: str) -> tuple[int, str]:
        number, _, rest = text.removeprefix("row ").partition(" ")
        number = number.rstrip(":.,")
        if not number.isdecimal() or (command == "fix") != bool(rest):
            example = f"fix 2 {self._example_reply()[0]}" if command == "fix" else "drop 2"
            raise InputError(f"write it like: {example}")
        if not 1 <= int(number) <= len(self.position.rows):
            raise InputError(f"there is no row {quote(number)}")
        return int(number) - 1, rest.strip().removeprefix("to ")

    def _is_guess(self, text: str) -> bool:
        """Whether the text is a guess alone, and not a reply or a whole row.

        Some texts, like `red red red red`, could be either a guess or a reply. They count as a
        guess, except for the short forms that the prompt asks for, such as `1 0` and `gggg`.
        """
        game = self.reading.game
        with contextlib.suppress(InputError):
            if not self._is_reply(text):
                return bool(self._reading_for(text).parse_code(text))
            is_short = text == game.rule.text(self.reading.parse_reply(text))
            is_counts = game.pegs < 3 and text.replace(" ", "").isdecimal()
            return not (is_short or is_counts) and game.is_legal(self.reading.parse_code(text))
        return False

    def _is_reply(self, text: str) -> bool:
        with contextlib.suppress(InputError):
            return bool(self.guess and self.reading.parse_reply(text))
        return False

    def _row(self, text: str, guess: str | None) -> Row:
        """Read the text as a reply to `guess`, or else as a whole row."""
        with contextlib.suppress(keypeg.MalformedError):
            if guess:
                return Row(guess, self.reading.parse_reply(text))
        reading = self._reading_for(text)
        row, self.reading = reading.parse_row(text), reading
        self._checked(row.guess)
        return row

    def _checked(self, guess: str) -> str:
        game = self.position.game
        if is_false_equation(game, guess):
            raise InputError(f"{quote(guess)} {why_illegal(game, guess)}")
        return guess

    def _reading_for(self, text: str) -> keypeg.Reading:
        positions = [self.position, *(position for position, _ in self.history)]
        played = (row.guess for position in positions for row in position.rows)
        return self.reading.adapted_to(text, played="".join(played))

    def _change(self, position: Position, tries: int | None) -> None:
        self.history.append((self.position, self.tries))
        self._show(position, tries)

    def _show(self, position: Position, tries: int | None) -> None:
        self.position, self.tries = position, tries
        self.reading = replace(self.reading, game=position.game, rows=position.rows)
        if (changed := legend(self.reading)) != self.legend:  # A word or a color is new.
            self.legend = changed
            self.console.say(changed)
        self._advise()

    def _advise(self) -> None:
        console, reading, position = self.console, self.reading, self.position
        self.guess, self.at_dead_end = None, False
        marked: tuple[int, ...] = ()
        try:
            lines = self._advice()
        except keypeg.ContradictionError as error:
            self.at_dead_end, marked = True, error.conflict
            lines = dead_end_lines(reading, error)
            example = f"fix {marked[-1]} {self._example_reply()[0]}"
            for fix in likely_repairs(reading, error)[:1]:
                example = f"fix {fix.row} {position.game.rule.text(fix.reply)}"
            others = "add WORD or undo" if position.game.words else "undo"
            lines.append(f"Correct a row, like {example}, or type {others}.")
        except (keypeg.StrategyError, keypeg.TooLargeError) as error:
            lines = wrap(f"No advice: {worded(error)}.")
        console.say([""])
        if position.rows:
            console.show_rows(self.board(marked), self.keyboard() or [""])
        console.say(lines)

    def _advice(self) -> list[str]:
        reading, position = self.reading, self.position
        advice = keypeg.hint(
            with_reading(position, reading),
            strategy=self.strategy,
            consistent=self.consistent,
            tries=self.tries,
            why=self.why_code,
            thorough=True,
            limit=self.limit,
        )
        if advice.guess is None:
            return [good(f"Won in {count(winning_row(position.game, position.rows), 'guess')}.")]
        self.guess = advice.guess
        return [
            *(wrap(advice.why.reason) if advice.why else []),
            *show.remaining_lines(reading, advice),
            *show.explanation_lines(reading, advice),
            *show.guess_lines(reading, advice, self.strategy_name, self.consistent),
        ]

    def _example_reply(self) -> tuple[str, str]:
        game = self.reading.game
        return game.rule.example(game.pegs, self.reading.marks or USUAL_NAMES)

    def _help(self) -> list[str]:
        game = self.reading.game
        code = self.reading.spell(next(game.codes()))
        reply, meaning = self._example_reply()
        room = max(18, len(f"  {code} {reply}"))
        name = self.command_name
        undo, why, board, ask, leave = map(name, ("undo", "why", "board", "help", "quit"))
        word_commands = [
            (name("add WORD"), "to list a word that is missing"),
            (name("dud WORD"), "to take a word off the list, such as a dud"),
            (name("reset"), "when the game gives your tries back"),
        ][: (2 + bool(self.tries and not has_tiles(game))) * bool(game.words)]
        return [
            *wrap(f"Play the guess and type its reply, like {reply} ({meaning}). Or type:"),
            f"  {code} {reply}".ljust(room) + "  a guess of your own, and its reply",
            f"  {name('fix')} 2 {reply}".ljust(room)
            + f"  to correct row 2; {name('drop')} 2 removes it",
            *(f"  {typed}".ljust(room) + f"  {effect}" for typed, effect in word_commands),
            *wrap(f"{undo}, {why} CODE, {board}, {ask} or {leave}", "  "),
            *self.keyboard_help(),
            *["Colors may be typed by name."] * has_colors(self.reading),
        ]
