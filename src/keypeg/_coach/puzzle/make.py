"""`make_puzzle`: clues that leave one code, none of them spare."""

from __future__ import annotations

import datetime
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from keypeg._candidates.candidates import MAX_LISTED, Candidates
from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import Position
from keypeg._coach import tuning
from keypeg._coach.codemaker import any_code, random_secret
from keypeg._coach.puzzle.text import clue, puzzle_text
from keypeg._coach.steps import DIFFICULTIES, Difficulty, steps_for
from keypeg._coach.steps.facts import Grid
from keypeg._coach.steps.reach import reach
from keypeg._deadline import Deadline
from keypeg._errors import InputError, TooLargeError, expect, is_whole, quote
from keypeg._errors.messages import Remedy
from keypeg._model.game import Game
from keypeg._model.rows import Row
from keypeg._notation import Reading
from keypeg._notation.heading import is_lock, rules_of
from keypeg._report import data
from keypeg._report.answer import Answer
from keypeg._search.goal import Limit, limit_of

LOCK = Game.parse("lock")
_SECONDS = 30.0
_MOST_REORDERED = 3  # Pegs. In a total-only game, each other order of the secret needs a clue.
_BY_WEEKDAY: tuple[Difficulty, ...] = ("easy",) * 2 + ("medium",) * 3 + ("hard",) * 2


@dataclass(frozen=True, kw_only=True)
class Puzzle(Answer):
    """`rows` that only `secret` fits. None of them is spare, and none wins.

    `text` has the rules and the clues, without the answer. `seed` makes the same puzzle again,
    given the same game and the same request for a difficulty.
    """

    game: Game
    rows: tuple[Row, ...]
    secret: str
    difficulty: Difficulty
    text: str
    seed: int
    _reading: Reading = field(repr=False, compare=False)

    @property
    def position(self) -> Position:
        """The board with its clues, as `deduce` and `check_puzzle` take it."""
        return Position(self.game, self.rows)

    def _data(self) -> data.Data:
        return data.board(self._reading) | data.fields(self, "secret difficulty text seed")

    def _repr_svg_(self) -> str | None:
        """The picture leaves out the answer."""
        from keypeg._report.pictures import board

        reading = self._reading
        clues = [clue(reading, row.reply) * is_lock(reading) for row in self.rows]
        said = [f"One answer fits every clue: {rules_of(reading)}.", *self.game.words]
        return board(reading, said, clues)


def make_puzzle(
    game: Game | Reading = LOCK,
    /,
    *,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    limit: Limit | None = None,
) -> Puzzle:
    """A puzzle for a game of up to 100 million codes. A `Reading` lends its names for the colors.

    The `difficulty` is that of its steps (see `Deduction`), and is by default whichever comes.
    Raises `InputError` if the game yields no such puzzle.

    >>> puzzle = make_puzzle(seed=1, difficulty="medium")
    >>> from keypeg import Position
    >>> Position.parse(puzzle.text).candidates == (puzzle.secret,)
    True
    """
    reading, seed = checked_request(game, seed, difficulty)
    limit = limit_of(limit, _SECONDS)
    deadline = Deadline(limit.seconds, limit.stop)
    if puzzle := find_puzzle(reading, seed, difficulty, deadline):
        return puzzle
    reason = f"no {_wanted(reading.game, difficulty)} was found in time"
    raise deadline.fail(TooLargeError(reason, remedy=Remedy("allow more {}", seconds=None)))


def _wanted(game: Game, difficulty: Difficulty | None) -> str:
    return f"{difficulty or ''} puzzle of {game}".strip()


def find_puzzle(
    reading: Reading, seed: int, difficulty: Difficulty | None, deadline: Deadline
) -> Puzzle | None:
    """A puzzle for a request that has been checked, or None if time ran out."""
    found = None
    with deadline.run_here() as check:
        found = _Maker(reading.game, random.Random(seed), deadline, check).find(difficulty)
    if found is None and deadline.due():
        return None
    if found is None:
        wanted = _wanted(reading.game, difficulty)
        remedy = Remedy("try another {}", {"difficulty": None}, game=None) if difficulty else None
        reason = f"no {wanted} was found in {tuning.ATTEMPTS} attempts, and there may be none"
        raise InputError(reason, remedy=remedy)
    secret, rows, rating = found
    clues = replace(reading, rows=rows)
    return Puzzle(
        game=reading.game,
        rows=rows,
        secret=secret,
        difficulty=rating,
        text=puzzle_text(clues),
        seed=seed,
        _reading=clues,
    )


def daily_puzzle(day: datetime.date | None = None, /, *, limit: Limit | None = None) -> Puzzle:
    """The 3-digit lock of that day, or of today in UTC. It is easy on Monday and Tuesday, and
    hard at the weekend."""
    day = day or today()
    expect(day, datetime.date)
    seed, difficulty = daily_request(day)
    return make_puzzle(seed=seed, difficulty=difficulty, limit=limit)


def daily_request(day: datetime.date) -> tuple[int, Difficulty]:
    """The seed and the difficulty of that day's lock."""
    return day.year * 10_000 + day.month * 100 + day.day, _BY_WEEKDAY[day.weekday()]


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def checked_request(
    given: Game | Reading, seed: int | None, difficulty: str | None
) -> tuple[Reading, int]:
    """The game as a reading with no rows, and the seed, which is drawn if none was given."""
    expect(given, Game, Reading)
    reading = replace(given, rows=()) if isinstance(given, Reading) else Reading(given)
    game = reading.game
    if seed is not None and not is_whole(seed):
        raise InputError(f"a seed is a whole number, not {quote(seed)}")
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise InputError(f"{quote(difficulty)} is not one of {', '.join(DIFFICULTIES)}")
    if game.size > MAX_LISTED:
        raise TooLargeError(f"{game} is too large: a puzzle has up to {MAX_LISTED:,} codes")
    if game.hard:
        raise InputError("a puzzle has no hard mode, since its clues come in no order")
    if game.size == 1:
        raise InputError(f"{game} has only one code, so there is nothing to work out")
    if game.pegs == 1 and difficulty in ("medium", "hard"):
        raise InputError(f"no puzzle of one peg is {difficulty}: each clue only rules a color out")
    if _has_many_orders(game) and not game.repeats:
        raise InputError(
            f"{game} makes no puzzle: a total says nothing of the order, so each other order of "
            "the secret would need a clue of its own"
        )
    if game.words and difficulty == "hard":
        raise InputError("no puzzle of words is hard: crossing words off always solves it")
    return reading, random.randrange(1_000_000) if seed is None else int(seed)


def _has_many_orders(game: Game) -> bool:
    return not game.rule.sees_places and not game.words and game.pegs > _MOST_REORDERED


def draw_guess(game: Game, rng: random.Random) -> str:
    """A random guess. With many colors, as in a lock, it repeats none, which reads better."""
    if game.words:
        return game.words[int(rng.random() * game.size)]
    return any_code(game, rng, repeats=game.colors < 2 * game.pegs)


class _Maker:
    """What it makes depends on the seed alone, and never on the clock."""

    def __init__(
        self, game: Game, rng: random.Random, deadline: Deadline, check: Callable[[], None]
    ) -> None:
        self._game, self._grid = game, Grid(game)
        self._rng = rng
        self._deadline, self._check = deadline, check
        self._most_rows = max(30, 3 * game.colors)

    def find(self, wanted: Difficulty | None) -> tuple[str, tuple[Row, ...], Difficulty] | None:
        """A secret, its clues and their difficulty. In a large enough game the first attempts are
        choosy: they refuse a puzzle with few clues, or a hard one that needs little supposing."""
        game = self._game
        is_roomy = game.size >= tuning.ROOMY_GAME and not (game.words or game.rule.marks)
        for attempt in range(tuning.ATTEMPTS):
            is_choosy = is_roomy and attempt < tuning.ATTEMPTS // 2
            secret = self._secret()
            rows = self._clues(secret, tuning.GENTLEST_OF.get(wanted or "", 1))
            if len(rows) < (tuning.LEAST_CLUES if is_choosy else 1):
                continue
            needs_doubt = is_choosy and wanted == "hard" and game.rule.sees_places
            least_doubt = tuning.HARD_DOUBT if needs_doubt else 0
            if rating := self._rating(rows, wanted, least_doubt):
                return secret, rows, rating
        return None

    def _secret(self) -> str:
        game, rng = self._game, self._rng
        if game.weights and not _has_many_orders(game):
            return random_secret(game, int(rng.random() * 2**53))
        if game.words:
            return draw_guess(game, rng)
        code = any_code(game, rng)
        if not _has_many_orders(game):
            return code
        # Each other order of the secret needs a clue, so make all of its pegs alike but one.
        odd = int(rng.random() * game.pegs)
        code = code[0] * odd + code[-1] + code[0] * (game.pegs - odd - 1)
        return code if game.is_secret(code) else self._secret()

    def _clues(self, secret: str, gentlest_of: int) -> tuple[Row, ...]:
        """Add clues until only the secret fits, and drop the spare ones. If that takes too many,
        return none."""
        rows: list[Row] = []
        while rival := self._rival(rows, secret):
            if len(rows) == self._most_rows:
                return ()
            rows.append(self._clue(secret, rival, gentlest_of))
        for row in sorted(rows, key=_whites, reverse=True):
            if not self._rival(others := [each for each in rows if each != row], secret):
                rows = others
        # Shuffle them. Each was drawn to rule out the lowest rival, which its order would betray.
        return tuple(sorted(rows, key=lambda _: self._rng.random()))

    def _rival(self, rows: Sequence[Row], secret: str) -> str | None:
        """Another code that fits the rows."""
        found = Candidates(self._game, rows).find_first(2, self._deadline)
        self._check()
        codes = codec_for(self._game).decode_all(found.codes)
        return next((code for code in codes if code != secret), None)

    def _clue(self, secret: str, rival: str, gentlest_of: int) -> Row:
        """A row that rules out the rival."""
        game, rows = self._game, []
        for _ in range(tuning.CLUE_DRAWS):
            guess = draw_guess(game, self._rng)
            reply = game.rule.score(guess, secret)
            if guess != secret and reply != game.rule.score(guess, rival):
                rows.append(Row(guess, reply))
                if len(rows) == gentlest_of:
                    break
        return min(rows, key=_whites, default=Row(rival, game.rule.score(rival, secret)))

    def _rating(
        self, rows: tuple[Row, ...], wanted: Difficulty | None, least_doubt: float
    ) -> Difficulty | None:
        """The puzzle's difficulty. It is None if that is not the one wanted, or if solving the
        puzzle takes more than suppositions without cases."""
        if not self._game.words:
            level, facts = None, self._grid.start
            for level in DIFFICULTIES[: DIFFICULTIES.index(wanted or "hard") + 1]:
                if level == "hard" and self._grid.doubt(facts) < least_doubt:
                    return None
                facts = reach(self._grid, rows, level, self._check, facts)
                if not self._grid.open_places(facts):
                    break
            # Every puzzle of such a game needs cases, to rule out the orders of its colors.
            may_use_cases = level == "hard" and not (
                self._game.rule.sees_places or self._game.repeats
            )
            if (self._grid.open_places(facts) and not may_use_cases) or wanted not in (None, level):
                return None
            if level == "hard":
                return level
        # The steps must also cite the fewest rows, which can call for a harder technique.
        rating = steps_for(Reading(self._game, rows), self._deadline.stage(1), share=1).difficulty
        self._check()
        return rating if wanted in (None, rating) else None


def _whites(row: Row) -> int:
    """How hard a clue is to use. Whites make it harder, and one with no key peg is the easiest."""
    return (row.reply.white or 0) - (not any(row.reply))
