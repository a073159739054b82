"""Steps for a game of words, which a person solves by crossing words off the list."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence

from keypeg._coach import tuning
from keypeg._coach.steps.voice import amount, counted, listed, number
from keypeg._model.game import Game
from keypeg._model.game_rows import agrees, code_noun
from keypeg._model.rows import Row, rows_named

_MOST_NAMED = 5  # A sentence counts more words than this, and does not list them.


def places_of(game: Game, words: Sequence[str]) -> tuple[str, ...]:
    columns = [set(column) for column in zip(*words, strict=True)]
    return tuple("".join(filter(column.__contains__, game.symbols)) for column in columns)


def cross_off(
    game: Game, rows: Sequence[Row], check: Callable[[], object]
) -> Iterator[tuple[tuple[int, ...], str, tuple[str, ...]]]:
    """For each step: its rows, counted from 1, its text, and the places after it. Each step uses
    the row that crosses off the most words."""
    fitting = {}
    for index, row in enumerate(rows, 1):
        check()
        fitting[index] = {word for word in game.words if agrees(game, row, word)}
    left, in_places = set(game.words), set(game.words)
    used: list[int] = []
    while fitting:
        check()
        index = min(fitting, key=lambda index: len(left & fitting[index]))
        if not (gone := left - fitting[index]):
            return
        left -= gone
        places = places_of(game, sorted(left))
        still = {word for word in in_places if all(map(str.__contains__, places, word))}
        # A step cites earlier rows only to rule out words that the places alone would allow.
        unexplained = in_places & fitting[index] - (left if len(left) <= _MOST_NAMED else still)
        earlier = next(
            cited
            for cited in _subsets(used)
            if not unexplained.intersection(*(fitting[other] for other in cited))
        )
        outcome = _outcome(sorted(left), sorted(gone), earlier, bool(used), code_noun(game))
        text = f"{_meaning(game, rows[index - 1])}. {outcome}."
        yield tuple(sorted((*earlier, index))), text, places
        in_places = still
        used.append(index)


def _subsets(used: list[int]) -> Iterator[tuple[int, ...]]:
    for size in range(len(used) if len(used) <= tuning.MOST_WORD_ROWS else 1):
        yield from itertools.combinations(sorted(used), size)
    yield tuple(sorted(used))


def _meaning(game: Game, row: Row) -> str:
    guess, (black, white) = row
    if black == game.pegs:
        return f"{guess} won"
    if slots := row.reply.slots:
        return f"{guess} shows: {'; '.join(_marks(guess, slots))}"
    if white is None:
        shared = f"exactly {number(black)}" if black else "none"
        return f"{guess} has likeness {black}, so the word has {shared} of its letters in place"
    if not black + white:
        return f"{guess} has nothing right, so the word has none of its letters"
    said = f"{guess} has {counted(black + white, 'letter')} right"
    return f"{said}, {amount(black)} in place" if game.rule.sees_places else said


def _marks(guess: str, slots: str) -> Iterator[str]:
    marked = [*zip(guess, slots, strict=True)]
    present = {letter for letter, mark in marked if mark != "-"}
    for place, (letter, mark) in enumerate(marked, 1):
        if mark == "g":
            yield f"place {place} is {letter}"
        elif mark == "y":
            yield f"{letter} is in but not in place {place}"
        elif letter in present:
            yield f"there is no further {letter}"
    if out := [*dict.fromkeys(letter for letter in guess if letter not in present)]:
        yield f"{listed(out)} {'are' if out[1:] else 'is'} out"


def _outcome(
    left: list[str], gone: list[str], earlier: tuple[int, ...], is_later: bool, noun: str
) -> str:
    among = f"Of the {len(left) + len(gone):,} {noun}s{' left' * is_later}"
    among += f" after {rows_named(earlier)}" if earlier else ""
    if len(left) <= _MOST_NAMED:
        return f"{among}, only {listed(left)} {'fit' if left[1:] else 'fits'}"
    if len(gone) <= _MOST_NAMED:
        return f"{among}, that rules out {listed(gone)}"
    return f"{among}, {len(left):,} fit"
