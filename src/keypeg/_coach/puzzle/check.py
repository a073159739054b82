"""`check_puzzle`: whether an author's clues make a good puzzle."""

from __future__ import annotations

import contextlib
import random
from dataclasses import dataclass, replace

from keypeg._candidates.candidates import MAX_LISTED, Candidates
from keypeg._candidates.codec import codec_for
from keypeg._candidates.deadend import require_candidates
from keypeg._candidates.fewest_rows import fewest_rows
from keypeg._candidates.position import Position, candidates_of, reading_of
from keypeg._coach import tuning
from keypeg._coach.puzzle.make import draw_guess
from keypeg._coach.steps import Difficulty, steps_for
from keypeg._coach.why import possible_secret
from keypeg._deadline import Deadline
from keypeg._errors import TooLargeError, expect
from keypeg._model.game import FEW
from keypeg._model.game_rows import row_data, winning_row
from keypeg._model.rows import Row
from keypeg._notation import Reading
from keypeg._report import data
from keypeg._report.answer import Answer
from keypeg._search.goal import Limit, limit_of

_SECONDS = 10.0


@dataclass(frozen=True, kw_only=True)
class Mend:
    """With these `rows` added, only `secret` would fit."""

    secret: str
    rows: tuple[Row, ...]


@dataclass(frozen=True, kw_only=True)
class PuzzleCheck(Answer):
    """What a check of some clues found. Rows are counted from 1.

    - `remaining`: how many codes fit. `candidates` lists them if there are up to 30.
    - `spare`: the rows that could each be left out, one at a time, and let no other code fit.
      `untried` has the rows for which there was no time to find that out.
    - `winning_row`: the first row that gives the answer away by winning.
    - With one answer: the `secret`, the fewest rows found that are `enough`, and the `difficulty`
      unless time ran out.
    - With several: `mends`, for the intended answer or else for each of the first few.
    """

    position: Position
    remaining: int
    candidates: tuple[str, ...] | None
    spare: tuple[int, ...]
    untried: tuple[int, ...]
    winning_row: int | None
    secret: str | None = None
    enough: tuple[int, ...] | None = None
    difficulty: Difficulty | None = None
    mends: tuple[Mend, ...] = ()

    def _data(self) -> data.Data:
        mends = [
            {"secret": each.secret, "rows": [*map(row_data, each.rows)]} for each in self.mends
        ]
        status = "unique" if self.remaining == 1 else "several"
        own = {key: value for key, value in vars(self).items() if key != "position"}
        return {"status": status, **data.board(reading_of(self.position)), **own, "mends": mends}


def check_puzzle(
    position: Position, /, *, secret: str | None = None, limit: Limit | None = None
) -> PuzzleCheck:
    """Whether the rows have one answer, which are spare, and which clue would mend them.

    `secret` is the answer intended; a row that it does not fit is an `IllegalError`. Rows with no
    answer raise `ContradictionError`, which has their repairs.

    >>> found = check_puzzle(Position.parse("682=1b 614=1w 206=2w 738=0b 380=1w"))
    >>> found.secret, found.spare, found.difficulty
    ('042', (4, 5), 'easy')
    """
    expect(position, Position)
    game, limit = position.game, limit_of(limit, _SECONDS)
    intended = [] if secret is None else [possible_secret(position, secret, "answer")]
    deadline = Deadline(limit.seconds, limit.stop)
    require_candidates(position, deadline)
    left = candidates_of(position)
    codes = codec_for(game).decode_all(left.all_codes()[: FEW * game.pegs])
    stage = deadline.stage(tuning.SPARE_SHARE, least=tuning.LEAST_SPARE_SECONDS)
    spare = {index + 1: _is_spare(left, index, stage) for index in range(len(position.rows))}
    found = PuzzleCheck(
        position=position,
        remaining=left.held,
        candidates=tuple(codes) if left.held <= FEW else None,
        spare=tuple(row for row in spare if spare[row]),
        untried=tuple(row for row in spare if spare[row] is None),
        winning_row=winning_row(game, position.rows) or None,
    )
    if left.held > 1:
        secrets = intended or codes[: tuning.MOST_MENDS if left.held <= FEW else 1]
        mends = (_mend(left, each, deadline) for each in secrets)
        return deadline.finish(replace(found, mends=tuple(filter(None, mends))))
    stage = deadline.stage(tuning.ENOUGH_SHARE, most=tuning.MOST_ENOUGH_SECONDS)
    enough = fewest_rows(left, range(len(position.rows)), stage).numbers
    solution = steps_for(Reading(game, position.rows), deadline)
    rating = solution.difficulty if solution.complete or solution.difficulty == "hard" else None
    return deadline.finish(replace(found, secret=codes[0], enough=enough, difficulty=rating))


def _is_spare(left: Candidates, index: int, deadline: Deadline) -> bool | None:
    """Whether the same codes fit without this row, or None if time ran out."""
    if deadline.due():
        return None
    others = Candidates(left.game, left.rows[:index] + left.rows[index + 1 :])
    if left.held > FEW and left.game.size <= MAX_LISTED:
        with contextlib.suppress(TooLargeError):
            return others.exact_count() == left.held
    found = others.find_first(left.held + 1, deadline)
    return found.held == left.held if found.complete or found.held > left.held else None


def _mend(left: Candidates, secret: str, deadline: Deadline) -> Mend | None:
    """Add clues until only the secret fits, each time the one tried that leaves the fewest codes.
    Returns None if time runs out."""
    game, rng, rows = left.game, random.Random(0), []
    while left.held > 1:
        tries = min(tuning.MEND_GUESSES, tuning.MEND_SCORES // left.held + 2)
        drawn = (draw_guess(game, rng) for _ in range(tries))
        rivals = codec_for(game).decode_all(left.codes[: min(tries, FEW) * game.pegs])
        best = left
        for guess in dict.fromkeys([*drawn, *rivals]):
            if deadline.due():
                return None
            after = left.after(Row(guess, game.rule.score(guess, secret)))
            if guess != secret and after.held < best.held and (best := after).held == 1:
                break
        left = best
        rows.append(left.rows[-1])
    return Mend(secret=secret, rows=tuple(rows))
