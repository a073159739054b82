"""`make_sheet`: several puzzles of one game, all different, each with its solution."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace

from keypeg._coach import tuning
from keypeg._coach.puzzle.make import LOCK, Puzzle, checked_request, find_puzzle
from keypeg._coach.steps import Deduction, Difficulty, steps_for
from keypeg._deadline import Deadline
from keypeg._errors import InputError, TooLargeError, is_whole, quote
from keypeg._errors.messages import Remedy
from keypeg._model.game import Game
from keypeg._model.game_rows import row_data
from keypeg._model.rows import Row
from keypeg._notation import Reading
from keypeg._report import data
from keypeg._report.answer import Answer
from keypeg._search.goal import Limit, limit_of

MOST_PUZZLES = 50
USUAL_COUNT = 10
_SECONDS = 60.0


@dataclass(frozen=True, kw_only=True)
class PuzzleSheet(Answer):
    """`puzzles` that all differ, and in the same order their `solutions`.

    `seed` makes the same sheet again, given the same game and the same request for a difficulty.
    """

    game: Game
    puzzles: tuple[Puzzle, ...]
    solutions: tuple[Deduction, ...]
    seed: int
    _reading: Reading = field(repr=False)

    def to_html(self) -> str:
        """A page to print, which needs no other file. The answers start on a new page."""
        from keypeg._coach.puzzle.page import sheet_html

        return sheet_html(self._reading, self.puzzles, self.solutions, self.seed)

    def _data(self) -> data.Data:
        puzzles = [
            {
                "rows": [*map(row_data, puzzle.rows)],
                **data.fields(puzzle, "secret difficulty text seed"),
                "steps": [*map(asdict, solution.steps)],
            }
            for puzzle, solution in zip(self.puzzles, self.solutions, strict=True)
        ]
        return data.board(self._reading) | {"seed": self.seed, "puzzles": puzzles}


def make_sheet(
    game: Game | Reading = LOCK,
    /,
    *,
    count: int = USUAL_COUNT,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    limit: Limit | None = None,
) -> PuzzleSheet:
    """From 1 to 50 puzzles, as `make_puzzle` makes them, within 60 seconds by default.

    No two have the same answer, unless the game has too few. The first is the one that
    `make_puzzle` gives for this seed, and a larger `count` only adds puzzles at the end.

    >>> sheet = make_sheet(count=3, seed=1, difficulty="easy")
    >>> len({puzzle.secret for puzzle in sheet.puzzles})
    3
    """
    check_count(count)
    reading, seed = checked_request(game, seed, difficulty)
    limit = limit_of(limit, _SECONDS)
    deadline = Deadline(limit.seconds, limit.stop)
    puzzles, solutions = [], []
    for puzzle in _different(reading, seed, difficulty, deadline):
        solution = steps_for(replace(reading, rows=puzzle.rows), deadline, share=1)
        if deadline.due():  # The steps may be cut short, and a sheet must not depend on the clock.
            break
        puzzles.append(puzzle)
        solutions.append(solution)
        if len(puzzles) == count:
            return PuzzleSheet(
                game=reading.game,
                puzzles=tuple(puzzles),
                solutions=tuple(solutions),
                seed=seed,
                _reading=reading,
            )
    fewer = Remedy("ask for fewer with {}", count=len(puzzles)) if puzzles else None
    if deadline.due():
        reason = f"only {len(puzzles)} of the {count} puzzles of {reading.game} were made in time"
        raise deadline.fail(
            TooLargeError(reason, remedy=fewer or Remedy("allow more {}", seconds=None))
        )
    kind = f"{difficulty or ''} puzzles".strip()
    reason = f"{reading.game} has too few different {kind}: keypeg found {len(puzzles)}"
    raise InputError(reason, remedy=fewer)


def check_count(count: int) -> None:
    if not (is_whole(count) and 1 <= count <= MOST_PUZZLES):
        raise InputError(f"a sheet has from 1 to {MOST_PUZZLES} puzzles, not {quote(count)}")


def _different(
    reading: Reading, seed: int, difficulty: Difficulty | None, deadline: Deadline
) -> Iterator[Puzzle]:
    """Puzzles with new answers, and once those run out, puzzles with new clues.

    The later seeds are drawn at random, so the sheets for seeds 1 and 2 have nothing in common.
    """
    rng = random.Random(f"sheet {seed}")
    answers, clues = set[str](), set[frozenset[Row]]()
    for needs_new_answer in True, False:
        repeats = 0
        while repeats < tuning.SHEET_REPEATS:
            used, seed, repeats = seed, int(rng.random() * 10**9), repeats + 1
            if needs_new_answer and len(answers) == reading.game.size:
                continue  # These seeds are drawn all the same, since the later ones depend on that.
            if (puzzle := find_puzzle(reading, used, difficulty, deadline)) is None:
                return
            is_repeat = frozenset(puzzle.rows) in clues
            if not (is_repeat or (needs_new_answer and puzzle.secret in answers)):
                answers.add(puzzle.secret)
                clues.add(frozenset(puzzle.rows))
                repeats = 0
                yield puzzle
