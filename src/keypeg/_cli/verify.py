"""`keypeg verify`. Like the replay itself, it never imports the core."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import click

import keypeg
from keypeg import Tree, Verdict, _formats
from keypeg._cli import options
from keypeg._cli.board import board_lines
from keypeg._cli.flags import worded
from keypeg._cli.output import WEIGHTS_COUNT, finish, good, summary, wrap
from keypeg._cli.request import Request
from keypeg._cli.saving import Destination
from keypeg._errors import InputError, StrategyError, amend, quote
from keypeg._errors.messages import Note, Remedy
from keypeg._model.game import Game
from keypeg._model.reply_rules import REPLY_RULES
from keypeg._model.rows import Row
from keypeg._notation import Reading, alphabet, read_rows
from keypeg._report import data


@click.command(cls=options.Command)
@click.argument("path", type=options.FILE, metavar="FILE")
@options.common_options
@options.saving_options()
def verify(
    request: Request,
    path: str,
    output: str | None,
    file_format: str | None,
    depth: int | None,
) -> None:
    """Check a strategy file, or convert it to another format.

    It plays the strategy against every secret, checks that each is found, and counts the guesses.
    It does not prove that the strategy is the best; solve does that.

    The file may be json, csv, braces, knuth, or a Wordle tree in columns. A csv file has a line for
    each secret, with the secret and then every guess, including the winning one.

    Only a json file says which game it is for. With the others, give --game unless the codes make
    it clear, and give the rows so far if the strategy starts in the middle of a game.

    \b
    Examples:
      keypeg verify my-games.csv
      keypeg verify best.json -o best.svg --depth 2
    """
    destination = Destination.of(output, file_format, depth, request.as_json)
    text = _formats.read_file(path, request.encoding)
    if '"format":"keypeg-checkpoint"' in text[:100]:
        raise InputError(
            f"{quote(path, 200)} is a checkpoint; add -o FILE to its solve command to save the "
            "strategy"
        )
    _refuse_second_file(request.rows)
    if _formats.sniff(text) == "json":
        stored = _with_own_rules(request, text)
        reading, tree, fault, verdict = _replay(Reading(stored.game), lambda: stored)
    else:
        reading, tree, fault, verdict = _by_likely_rules(request, text)
    if isinstance(fault, InputError):
        raise fault
    if destination:
        destination.check(reading.game)
    if request.colors or request.marks:
        named = read_rows("", reading.game, colors=request.colors, marks=request.marks)
        reading = replace(named, rows=reading.rows, notes=reading.notes)

    lines = [*board_lines(reading), ""]
    if fault or not (tree and verdict and verdict.distribution):
        assert fault
        verdict = Verdict(valid=False, secret=fault.secret, reason=worded(fault))
        lines += wrap(
            f"{'By these rules it fails' if fault.remedy else 'Invalid'}: {verdict.reason}."
        )
    else:
        lines.append(f"{good('Valid')}: it finds every secret.")
        lines += [WEIGHTS_COUNT] * bool(tree.game.weights)
        lines += summary(verdict.distribution, weighted=bool(tree.game.weights))
        lines += destination.save(lambda: tree) if destination else []
    answer = asdict(verdict) | data.board(reading)
    to_stderr = bool(destination and destination.is_stdout)
    finish(request.as_json, answer, lines, int(not verdict.valid), err=to_stderr)


def _with_own_rules(request: Request, text: str) -> Tree:
    """Read a json file. Any game, rules or rows on the command line must match those in it."""
    tree = keypeg.parse_tree(text)
    given = request.reading if request.game or request.lists else _read_in(request, tree.game)
    _formats.check_game(tree, given.game)
    own = Reading(tree.game)
    rows = tuple(
        Row(own.parse_code(guess if given.game == tree.game else given.spell(guess)), reply)
        for guess, reply in given.rows
    )
    _formats.check_rows(tree, rows)
    if request.symbols not in ("", tree.game.symbols):
        raise InputError(
            f"the file's symbols are {tree.game.symbols}, not {quote(request.symbols)}"
        )
    if any(getattr(tree.game, name) != value for name, value in request.rules.items()):
        raise InputError(f"the file holds a strategy for {tree.game}, not for that variant")
    return tree


def _read_in(request: Request, game: Game) -> Reading:
    """Read the text as rows of this game. It may describe the game too, as a word list does."""
    try:
        return read_rows(
            request.text, game, colors=request.colors, marks=request.marks, reply=request.reply
        )
    except InputError:
        request.check_arguments()
        with contextlib.suppress(InputError):
            if request.reading.game == game:
                return request.reading
        raise


def _refuse_second_file(arguments: tuple[str, ...]) -> None:
    """Without this check, the name of a second file would be taken for a title and ignored."""
    for argument in arguments:
        if re.fullmatch(r"\S+\.[a-z]{2,6}", argument):
            raise InputError(
                f"{quote(argument, 200)} is not a row; verify reads one file, and -o FILE "
                "converts it"
            )


class _Replay(NamedTuple):
    reading: Reading
    tree: Tree | None
    fault: InputError | StrategyError | None = None
    verdict: Verdict | None = None


def _replay(reading: Reading, parse: Callable[[], Tree]) -> _Replay:
    try:
        tree = parse()
    except (InputError, StrategyError) as error:
        return _Replay(reading, None, error)
    verdict = keypeg.verify(tree)
    fault = None if verdict else StrategyError(verdict.reason or "", verdict.secret)
    return _Replay(Reading(tree.game, tree.rows), tree, fault, verdict)


def _by_likely_rules(request: Request, text: str) -> _Replay:
    """Replay a file that holds no rules. If it fails, look for a variant that it is valid for."""

    def replay(game: Game) -> _Replay:
        return _replay(given, lambda: keypeg.parse_tree(text, game, rows=given.rows))

    if _formats.sniff(text) == "columns" and not (request.black_only or request.total_only):
        request = replace(request, per_slot=True)  # That format holds only tiles.
    stated = bool(request.game or request.rows or request.file or request.lists)
    given = _stated(request, text) if stated else Reading(_inferred(request, text))
    usual = replay(given.game)
    if not usual.fault:
        return usual
    for rules in _variants(given.game):
        if (other := replay(replace(given.game, **rules))).fault:
            continue
        # Per-slot replies tell more than the usual ones, so a solver that cheats by looking at the
        # secret may seem valid under them. That rule is therefore suggested, but never assumed.
        if stated or other.reading.game.rule.marks:
            amend(usual.fault, remedy=Remedy("it is valid with {}", rules))
            break
        reason = f"The file holds no rules. It fails for {given.game}, so it is read as above."
        note = Note(reason, remedy=Remedy("{} asks for that reading", rules))
        return other._replace(reading=replace(other.reading, notes=(note,)))
    return usual


def _variants(game: Game) -> list[dict[str, Any]]:
    """The changes of rule that a file's codes would not reveal, with the smallest first."""
    replies: list[dict[str, Any]] = [{}]
    if not game.rule.key:
        replies += [{name: True} for name in REPLY_RULES]
    can_bar_zero = game.leading_zero and "0" in game.symbols and game.colors > 1 and not game.words
    return replies[1:] + [rules | {"leading_zero": False} for rules in replies] * can_bar_zero


def _stated(request: Request, text: str) -> Reading:
    """The game and rows from the command line, in the symbols that the file would use."""
    reading = request.reading
    if _formats.sniff(text) == "braces":
        return reading
    own = str.maketrans(reading.game.symbols, alphabet(reading))
    rows = tuple(Row(guess.translate(own), reply) for guess, reply in reading.rows)
    return Reading(replace(reading.game, symbols=alphabet(reading)), rows)


def _inferred(request: Request, text: str) -> Game:
    game = _formats.game_of(text)
    symbols = request.symbols or game.symbols
    return replace(game, colors=len(symbols), symbols=symbols, **request.rules)
