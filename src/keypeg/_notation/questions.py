"""Turn a sheet's doubts into the questions that the writer sees, and apply the answers."""

import copy
import functools
import itertools
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from typing import Any

from keypeg._errors import InputError, amend, expect, quote
from keypeg._errors.messages import Choice, Remedy, as_arguments
from keypeg._errors.questions import Answer, Place, Question
from keypeg._model.game import Game
from keypeg._model.reply_rules import REPLY_RULES
from keypeg._notation.colors import misspelled_color
from keypeg._notation.options import Options
from keypeg._notation.reading import Reading
from keypeg._notation.sheet import MAX_BOARD, NO_ROW, SKIP, Doubt, Sheet, Span, check_size
from keypeg._notation.text import TERMINAL_COLOR, plain

_BREAK = re.compile("(\r\n|[\n\r\v\f\x85\u2028\u2029])")
_WITH = "options: "  # This begins an answer that sets options, such as "options: game=4x7".
_ASKED = {
    "line": "What should be done with this line?",
    "rule": "Does this line state a rule of the game?",
    "order": "Which count comes first?",
}
_MOST_SLIPS = 20  # Only this many lines are searched for a misspelled color.
# What the writer may type as an answer to each kind of question.
_TYPED = {"phrase": "reply", "line": "line", "rule": "line"}


def apply_answers(text: str, options: Options, given: Mapping[str, str]) -> tuple[str, Options]:
    """Replace the lines that were typed again, and put every answer into the options."""
    answers: dict[str, str] = {}
    expect(given, Mapping)
    for ids, value in given.items():
        expect(ids, str)
        expect(value, str)
        of_lines = ids.startswith(("line", "part"))
        if value.startswith(_WITH) and of_lines:
            options = options._replace(**dict(map(_option, value.removeprefix(_WITH).split("; "))))
            answers[_WITH + ids] = value.removeprefix(_WITH)
        else:
            answers |= dict.fromkeys(ids.split("; ") if of_lines else [ids], value)
    check_size(sum(map(len, answers.values())), MAX_BOARD, "the text of the answers")
    parts = _BREAK.split(text)
    for name, value in answers.items():
        if value != SKIP and (found := re.fullmatch("lines? ([0-9]{1,7})(?:-([0-9]{1,7}))?", name)):
            first, last = int(found[1]), int(found[2] or found[1])
            for number in range(max(first, 1), min(last, len(parts) // 2 + 1) + 1):
                parts[2 * number - 2] = " ".join(value.split()) * (number == first)
    return "".join(parts), options._replace(answers=answers)


def _option(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    if name in ("game", "symbols", "reply"):
        return name, value
    if name == "length" and value.isdecimal() and len(value) < 3:
        return name, int(value)
    if name in REPLY_RULES or name == "colors":
        return name, () if name == "colors" else True
    raise InputError(f"{quote(text)} is not an answer")


def _as_answer(choice: Choice, earlier: str | None) -> Answer:
    """Offer some options as an answer. A new answer about a line replaces the `earlier` one, so it
    repeats that one's options."""
    options = (
        name if value is True or value == () else f"{name}={value}"
        for name, value in choice.items()
    )
    value = _WITH + "; ".join(filter(None, [earlier, *options]))
    return Answer(value, f"use {as_arguments(choice)}", choice)


def error_of(sheet: Sheet, text: str, reading: Reading | None) -> InputError:
    """Make the error to raise. It describes the first open question, and carries them all."""
    alike: dict[object, list[Doubt]] = {}  # Doubts that one answer settles become one question.
    for doubt in sorted(sheet.doubts, key=lambda doubt: doubt.spans[0]):
        has_options = doubt.error.remedy and doubt.error.remedy.choices
        key = doubt.id or (has_options and doubt.error.reason) or doubt.spans
        alike.setdefault(key, []).append(doubt)
    usual = Remedy(f"write a row like {_example(reading or Reading(Game(4, 6)))}, or {NO_ROW}")
    starts, has_lines = sorted(row.span for row in sheet.rows), bool(_BREAK.search(text.strip()))
    finder, questions = _PlaceFinder(text), list[Question]()
    for first, *others in alike.values():
        spans, error = [span for doubt in (first, *others) for span in doubt.spans], first.error
        row = error.row or (None if first.is_remark else bisect_left(starts, spans[0]) + 1)
        may_be_slip = first.kind in ("line", "phrase") and len(questions) < _MOST_SLIPS
        color = may_be_slip and misspelled_color(sheet.lines.get(spans[0].line, "")[:200])
        remedy = Remedy(f"did you mean {color}?") if color else error.remedy or usual
        amend(error, row=row, line=spans[0].line if has_lines or not row else None, remedy=remedy)

        name = first.id or "; ".join(map(sheet.id_of, spans))
        can_type = bool(first.id) or (name.startswith("line") and not others)
        choices, typed = ([*first.choices], _TYPED.get(first.kind)) if can_type else ([], None)
        options = (each for each in remedy.choices if None not in each.values() and not first.id)
        choices += (_as_answer(each, sheet.answers.get(_WITH + name)) for each in options)
        if first.kind not in ("rows", "pegs"):
            choices.append(Answer(SKIP, "skip it"))
        places = tuple(place for span in spans for place in finder.places(span))
        asked = first.text or _ASKED[first.kind]
        questions.append(Question(name, first.kind, asked, places, tuple(choices), typed, error))
    whole: InputError = copy.copy(questions[0].error)
    whole.questions, whole.reading = tuple(questions), reading
    return whole


def _example(reading: Reading) -> str:
    game = reading.game
    code = max(game.words, key=game.weight, default=(game.symbols * game.pegs)[: game.pegs])
    return f"{reading.spell(code)} {game.rule.example(game.pegs)[0]}"


class _PlaceFinder:
    """Finds where a span of the plain lines stands in the original text."""

    def __init__(self, text: str) -> None:
        self._lines = _BREAK.split(text)[::2]
        self._columns = functools.cache(self._plain_columns)

    def places(self, span: Span) -> Iterator[Place]:
        for number in range(span.line, min(span.last, len(self._lines)) + 1):
            columns = self._columns(number)
            start = bisect_right(columns, span.start) if number == span.line and span.end else 0
            is_last = number == span.last and span.end
            if start < (end := bisect_right(columns, span.end) if is_last else len(columns)):
                yield Place(number, start, end)

    def _plain_columns(self, number: int) -> list[int]:
        """For each character of an original line, give the column at which it ends once plain."""
        line = TERMINAL_COLOR.sub(lambda found: "\u200b" * len(found[0]), self._lines[number - 1])
        widths = {char: len(plain(f"a{char}")) - 1 for char in {*line}}
        return list(itertools.accumulate(map(widths.__getitem__, line)))
