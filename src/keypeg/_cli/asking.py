"""Questions about a text whose meaning is in doubt. A person is asked, and a script gets a list."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable

import click

from keypeg._cli.flags import as_flags
from keypeg._errors import InputError, printable
from keypeg._errors.messages import word_remedy
from keypeg._errors.questions import Answer, Question
from keypeg._model.game import FEW, Game, preset_of
from keypeg._model.game_changes import without_blanks
from keypeg._model.presets import FALLOUT
from keypeg._notation import Reading

_WIDTH = 96  # Characters of a doubtful line that are shown, which is about one line of a screen.
_CONTEXT = 20  # Of a longer line, this many characters before the doubtful text are shown.
_MOST_PLACES = 3  # A few examples are enough to answer a question about many lines.
_TYPED = {"line": "type the line again", "reply": "type a reply"}


def can_ask() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def read_asking(read: Callable[[], Reading], text: str, answers: dict[str, str]) -> Reading:
    """Ask questions until the text can be read, and put the answers where `read` will use them.

    The text is read again after each answer, since one answer may settle other questions too.
    """
    while True:
        try:
            reading = read()
        except InputError as error:
            if not error.questions:
                raise
            given = _ask(error.questions, text.splitlines(), answers)
            if given is None:
                raise
            answers |= given
        else:
            if answers and reading.rows:
                _say(f"The rows, to use again: {short_form(reading)}", "")
            return reading


def _say(*lines: str) -> None:
    click.echo("\n".join(map(printable, lines)), err=True)


def _ask(
    questions: tuple[Question, ...], lines: list[str], answers: dict[str, str]
) -> dict[str, str] | None:
    """Get the answer to the first question, or to all that are like it. `None` means to quit."""
    question = questions[0]
    alike = [each for each in questions if each.kind == "line" == question.kind]
    _say("", f"{question.error.reason[0].upper()}{question.error.reason[1:]}.")
    for line, start, end in question.places[:_MOST_PLACES]:
        shown = answers.get(f"line {line}", "".join(lines[line - 1 : line]))
        margin = max(start - _CONTEXT, 0) * (len(shown) > _WIDTH)
        _say(f"{line:>4} | {shown[margin : margin + _WIDTH]}")
        # Carets line up only below characters that are one column wide.
        if shown[start:end].strip() != shown.strip() and max(shown[:end], default="") < "\u1100":
            _say(f"     | {' ' * (start - margin)}{'^' * min(end - start, _WIDTH)}")
    _say(question.text + f" ({len(questions) - 1} more to come)" * (len(questions) > 1))
    # Letters pick the choices, since a number may be a reply.
    keys = dict(zip("abcdefghijklmnoprtuvwxyzABCDEFGHIJKLMNOP", question.choices, strict=False))
    keys = {"s" if choice.value == "skip" else key: choice for key, choice in keys.items()}
    _say(*(f"  {key}  {_worded(choice)}" for key, choice in keys.items()))
    _say(
        *[f"  *  take the first choice for all {len(alike)} such lines"] * (len(alike) > 1),
        "  q  quit",
    )
    prompt = f"Choose one, or {_TYPED[question.typed]}: " if question.typed else "Choose one: "
    while True:
        click.echo(prompt, err=True, nl=False)
        try:
            entered = sys.stdin.readline(2000)
        except UnicodeError:
            continue
        if not entered or (typed := entered.strip()) == "q":
            return None
        if typed == "*" and alike[1:]:
            return {each.id: each.choices[0].value for each in alike}
        if typed in keys or (typed and question.typed):
            return {question.id: keys[typed].value if typed in keys else typed}


def _worded(choice: Answer) -> str:
    return f"use {as_flags(choice.options)}" if choice.options else choice.text


def short_form(reading: Reading) -> str:
    """Write the rows as arguments, with `--game` if the game's name describes it fully."""
    game = reading.game
    name = str(game) if preset_of(game) or not (game.words or game.guesses or game.weights) else ""
    options = {"game": name} if name else {}
    if name and not game.words and (game.colors > 26 or game.symbols != game.parse(name).symbols):
        options["symbols"] = without_blanks(game).symbols
    lines = [f"{guess}={game.rule.text(reply)}" for guess, reply in reading.rows]
    if 1 < len(game.words) <= FEW and game == Game.from_words(game.words):  # A terminal's words.
        options, lines = {"game": FALLOUT}, [" ".join(game.words), *lines]
    return " ".join(filter(None, [as_flags(options), *map(shlex.quote, lines)]))


def listed(error: InputError) -> list[str]:
    """The lines that follow the first error: the other lines in doubt, and the rows read so far."""
    lines, told = [], {word_remedy(error.remedy, as_flags)}
    for number, question in enumerate(error.questions):
        numbers = sorted({place.line for place in question.places})
        if number or (numbers[1:] and question.kind != "rows"):
            remedy = word_remedy(question.error.remedy, as_flags)
            place = f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
            lines.append(f"{place}: {question.error.reason}" + f"; {remedy}" * (remedy not in told))
            told.add(remedy)
    if error.reading and error.reading.rows:
        lines.append(f"the rows that were read: {short_form(error.reading)}")
    return lines
