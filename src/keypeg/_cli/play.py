"""`keypeg play`."""

from __future__ import annotations

import contextlib
import random
from dataclasses import replace

import click

import keypeg
from keypeg._candidates.position import with_reading
from keypeg._cli import advice as show
from keypeg._cli import options
from keypeg._cli.board import game_lines
from keypeg._cli.dialogue import Console, Dialogue
from keypeg._cli.flags import worded
from keypeg._cli.output import finish, good, wrap
from keypeg._cli.pegs import legend, pegs
from keypeg._cli.request import Request
from keypeg._cli.review import reason_lines, review_lines, reviewed
from keypeg._coach.codemaker import Codemaker, ending_of, rows_on_board
from keypeg._coach.review.answer import grades_data
from keypeg._errors import IllegalError, InputError
from keypeg._model.game import preset_of
from keypeg._model.game_rows import (
    code_noun,
    is_false_equation,
    peg_noun,
    why_illegal,
    why_not_hard,
    why_refused,
)
from keypeg._model.presets import WORDLE
from keypeg._model.rule_base import USUAL_NAMES
from keypeg._notation import shipped
from keypeg._report import data
from keypeg._report.phrases import count
from keypeg._search.goal import limit_of

_COMMANDS = ("hint", "why", "board")
_WHY_SECONDS = 3  # The player is waiting, so `why` gets less time than the final review.
_SEEDS = 1_000_000  # A random seed is below this, so that it is short enough to type again.


@click.command(cls=options.Command)
@options.position_options
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same secret.")
@click.option(
    "--adversary",
    is_flag=True,
    help="Play against a codemaker who picks no secret, and always gives the least helpful reply "
    "that fits the rows so far.",
)
@click.option(
    "--secret",
    "chosen",
    is_flag=False,
    flag_value="",
    metavar="[CODE]",
    help="Let a friend set the secret. If no code follows, keypeg asks for one and hides what is "
    "typed.",
)
@options.consistent_option
@options.tries_option("How many guesses you get. [default: depends on the game; 10 for 4x6]")
def play(
    request: Request,
    seed: int | None,
    adversary: bool,
    chosen: str | None,
    consistent: bool,
    tries: int | None,
) -> None:
    """Break a secret code before the rows run out.

    At each turn, type a guess or a command. "hint" suggests a guess, "why" tells you how good your
    last guess was, "why CODE" says which row rules a code out, "board" shows the rows, and "quit"
    gives up. At the end you see the secret and a review of your game.

    A guess that the game refuses does not cost a turn. If a command is also a word that you could
    play, as in Wordle, put a colon before it, like :board.

    \b
    Examples:
      keypeg play
      keypeg play -g super --adversary
      keypeg play -g wordle --hard
      keypeg play --consistent --secret 3632
    """
    reading = request.reading
    console = Console(to_stderr=request.as_json, encoding=request.encoding)
    if chosen is None:
        seed = random.randrange(_SEEDS) if seed is None else seed
    elif adversary or seed is not None:
        raise InputError(f"--secret cannot be used with --{'adversary' if adversary else 'seed'}")
    else:
        chosen = _checked_secret(request, chosen) if chosen else _ask_for_secret(request, console)
    tries = tries or reading.tries or rows_on_board(request.game or "", reading.game)
    start = _start(request, chosen) if chosen else request.position
    codemaker = Codemaker(start, seed or 0, adversary=adversary, secret=chosen)
    game = _Game(request, start, console, codemaker, tries, consistent)
    status = game.run()

    position, reading = game.position, game.reading
    secret = codemaker.secret(position)
    ending = ending_of(position, tries) or "quit"
    opening = {
        "won": good(f"You won in {count(len(position.rows), 'guess')}."),
        "lost": "The rows ran out.",
        "quit": "The game ends here.",
    }[ending]
    text = reading.spell(secret)
    shown = pegs(reading, secret) + f" ({text})" * (len(text) > len(secret))
    console.say(["", f"{opening} The secret was {shown}"])
    if not reading.game.is_secret(secret):  # Said any earlier, this would give the secret away.
        console.say(wrap(shipped.note_on_answer(secret)))
        reading = replace(reading, game=position.game)
    if not (adversary or chosen):
        console.say([f"To get the same secret again, add --seed {seed}."])
    review = None
    if position.rows and not status:
        try:
            graded, status = reviewed(with_reading(position, reading), request.limit)
            console.say(["", *review_lines(reading, graded)])
            review = grades_data(graded)
        except keypeg.TooLargeError as error:
            console.tell(f"No review: {worded(error)}.")
    answer = {
        "status": ending,
        **data.board(keypeg.Reading(position.game, position.rows)),
        "secret": secret,
        "seed": seed,
        "review": review,
    }
    finish(request.as_json, answer, [], status)


def _start(request: Request, secret: str) -> keypeg.Position:
    """The position to play from. In Wordle, a secret that keypeg's list lacks is added to it."""
    position = request.position
    if preset_of(position.game) != WORDLE or position.game.is_secret(secret):
        return position
    return keypeg.Position(shipped.with_answer(position.game, secret), position.rows)


def _checked_secret(request: Request, text: str) -> str:
    code = options.parse_code(request.reading, "--secret", text)
    start = _start(request, code)
    game = start.game
    if not game.is_secret(code):
        cause = "is only a legal guess" if game.is_legal(code) else why_illegal(game, code)
        raise IllegalError(f"--secret: {code} {cause}")
    if against := start.rows_against(code):
        raise IllegalError(f"--secret: {code} does not fit row {against[0]}")
    return code


def _ask_for_secret(request: Request, console: Console) -> str:
    """A refused secret is not shown in the error, since the next try may be nearly the same."""
    reading = request.reading
    console.say([*game_lines(reading), *legend(reading)])
    queried = ""  # An unlisted word may be a typing error that nobody saw, so it is typed twice.
    while (text := console.ask_unseen("Secret (it is not shown): ")) is not None:
        with contextlib.suppress(InputError):
            code = _checked_secret(request, text)
            if reading.game.is_secret(code) or code == queried:
                return code
            queried = code
            console.tell("That is not in keypeg's list. If you meant it, type it again.")
            continue
        kind = f"a listed {code_noun(reading.game)}" if reading.game.words else "a code"
        console.tell(f"That cannot be the secret. Type {kind}, like {_example(reading)}.")
    raise InputError("--secret: the input ended before a secret was given")


def _example(reading: keypeg.Reading) -> str:
    game = reading.game
    if game.words:
        return max(game.words, key=game.weight)
    return reading.spell((game.symbols * game.pegs).lstrip("0")[: game.pegs])


class _Game(Dialogue):
    def __init__(
        self,
        request: Request,
        start: keypeg.Position,
        console: Console,
        codemaker: Codemaker,
        tries: int,
        consistent: bool,
    ) -> None:
        super().__init__(console, request.reading, start, request.limit, _COMMANDS)
        self.codemaker = codemaker
        self.tries = tries
        self.consistent = consistent
        self.queried = ""  # The last word that was refused only because keypeg's list lacks it.

    def begin(self) -> None:
        self.console.say([*game_lines(self.reading), *legend(self.reading), "", *self._help(), ""])
        if self.position.rows:
            self.console.show_rows(self.board(), self.keyboard())

    def question(self) -> str | None:
        if ending_of(self.position, self.tries):
            return None
        return f"Guess {len(self.position.rows) + 1} of {self.tries}"

    def handle(self, command: str, text: str) -> None:
        console, position = self.console, self.position
        if command == "hint":
            advice = keypeg.hint(
                position, consistent=self.consistent, tries=self.tries, limit=self.limit
            )
            console.say(show.remaining_lines(self.reading, advice))
            console.say(show.guess_lines(self.reading, advice, consistent=self.consistent))
        elif command == "why" and text:
            console.tell(self.why(self.read_code(text)))
        elif command == "why":
            console.say(self._grade_last_guess())
        elif command == "board" and position.rows:
            console.show_rows(self.board(), self.keyboard())
        elif command:
            console.say([*legend(self.reading), *self._help()])
        elif refusal := self._refusal(guess := self.read_code(text)):
            console.tell(refusal)
        else:
            self.position = position.after(guess, self.codemaker.reply(position, guess))
            console.show_last_row(self.board(), self.keyboard() if self.question() else [])

    def _refusal(self, guess: str) -> str:
        """Say why the guess may not be played, or return "" if it may.

        keypeg's own lists lack some real words, so a player who types one twice may play it.
        """
        position, game = self.position, self.position.game
        if self.consistent and not position.is_consistent(guess):
            return f"{self.why(guess)} With --consistent, each guess must be a possible secret."
        listed = self.reading.game  # Unlike `game`, it lacks a secret that was added for this game.
        if game.is_legal(guess) or not preset_of(listed) or is_false_equation(game, guess):
            return why_refused(game, position.rows, guess)
        if (why := why_not_hard(game, position.rows, guess)) or guess == self.queried:
            return why
        self.queried = guess
        return f"{guess} {why_illegal(listed, guess)}. If you meant it, type it again to play it."

    def _grade_last_guess(self) -> list[str]:
        if not self.position.rows:
            return wrap("Make a guess first. After that, why tells you how good it was.")
        limit = limit_of(self.limit, _WHY_SECONDS)
        graded, _ = reviewed(with_reading(self.position, self.reading), limit)
        return reason_lines(self.reading, graded, [len(graded.moves)])

    def _help(self) -> list[str]:
        reading, game = self.reading, self.reading.game
        hint, why, board, leave = map(self.command_name, (*_COMMANDS, "quit"))
        meaning = game.rule.meaning(peg_noun(game), reading.marks or USUAL_NAMES)
        blanks = " The secret may have empty holes; type _ for one." * game.blanks
        how = f"Type a guess like {_example(reading)}, or {hint}, {why}, {board} or {leave}."
        return [*wrap(f"{how} {meaning}{blanks}"), *self.keyboard_help()]
