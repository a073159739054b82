"""The codes that fit some rows. Only this file chooses how they are found.

There are three ways, which are tried in this order.

- A *walk* builds codes one peg at a time. It counts or lists every code that fits in a small game.
- A *survey* first finds the mixes that fit, where a mix says how many pegs have each color. It then
  lists their codes if those are few, and otherwise draws a random sample.
- CP-SAT, a constraint solver, finds a few codes where a survey found none.
"""

from __future__ import annotations

import functools
import importlib.util
import sys
from collections.abc import Iterable

from keypeg._candidates.codec import codec_for
from keypeg._deadline import TICK_SECONDS, Deadline
from keypeg._errors import TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._io import memory
from keypeg._model.game import Game
from keypeg._model.game_rows import fits, winning_row
from keypeg._model.rows import Reply, Row

MAX_LISTED = 100_000_000  # No more codes than this are ever counted or listed.
MOST_TO_SEARCH = 200_000  # With more candidates than this, a search works from a sample.
SAMPLE = 20_000  # A sample has this many codes.
# With a mark on each of many pegs, replies are many and slow to count, so a sample is smaller.
LONG_SLOTS_SAMPLE = 4000

# A walk takes a fraction of a second if the game has at most `MAX_WALKED` codes, and its codes
# times its rows are at most `_MAX_CHECKS`. A slow walk is tried only for an exact count.
MAX_WALKED = 20_000_000
_MAX_CHECKS = 200_000_000
_MAX_WALKED_SLOWLY = 1_000_000_000

# An exact count starts with a survey, which settles it if the codes are few. Otherwise a small
# sample is enough to estimate whether a walk could finish.
_COUNTING_SURVEY_TIME = {"share": 0.4, "least": 0.3, "most": 2.0}
_COUNTING_SURVEY_MOST = 1_000_000
_COUNTING_SURVEY_SAMPLE = 2000
_COUNTING_WALK_TIME = {"share": 0.5, "least": 0.2}

_REDRAW_FACTOR = 20  # A sample that came out short is drawn again, this many times as large.
_SHARES_SECONDS = 0.05  # Rough chances will do for `shares`, so its sample gets little time.
_LEAST_CP_SAT_SECONDS = 0.1  # CP-SAT is the last resort, so it gets this even if the time is up.


class Candidates:
    """What is known so far of the codes that fit some rows.

    - `codes` holds those that have been found, in ascending order, as the core's bytes.
    - `complete` says whether `codes` holds every code that fits.
    - `count` is the number of codes that fit, or `None` if that is not known.
    - `estimate` is roughly that number if `codes` is a fair sample, and otherwise 0.
    - `near` is a code to guess if a survey found none that fits.

    An instance changes only when it learns its count or all of its codes. A sample is always a new
    instance.
    """

    def __init__(
        self,
        game: Game,
        rows: Iterable[Row] = (),
        codes: bytes = b"",
        *,
        complete: bool = False,
        estimate: float = 0,
    ) -> None:
        self.game = game
        self.rows = tuple(rows)
        self.codes = codes
        self.complete = complete
        self.count = self.held if complete else None if self.rows else game.size
        self.estimate = estimate
        self.near = b""
        self.from_cp_sat = False

    @property
    def held(self) -> int:
        """The number of codes in `codes`."""
        return len(self.codes) // self.game.pegs

    @property
    def size(self) -> int:
        """The number of codes that fit if that is known, and otherwise the best estimate."""
        return max(round(self.estimate), self.held) if self.count is None else self.count

    @property
    def rounded_estimate(self) -> int | None:
        """The estimate to two figures, but no less than `held`. With a count, it is `None`."""
        if self.count is not None or not (count := round(self.estimate)):
            return None
        return max(round(count, 2 - len(str(count))), self.held)

    @property
    def is_walkable(self) -> bool:
        """Whether trying every code of the game is quick."""
        size = self.game.size
        return bool(self.game.words) or (
            size <= MAX_WALKED and size * len(self.rows) <= _MAX_CHECKS
        )

    def has(self, code: bytes) -> bool:
        """Whether the code fits the rows. It need not be among the codes held."""
        return fits(self.game, self.rows, codec_for(self.game).decode(code))

    def exact_count(self, deadline: Deadline | None = None) -> int:
        """Count the codes, or raise `TooLargeError` if they are too many or time runs out."""
        if (count := self._count_if_quick()) is not None:
            return count
        deadline, out_of_time = deadline or Deadline(), False
        survey = deadline.stage(**_COUNTING_SURVEY_TIME)
        found = self._survey(survey, _COUNTING_SURVEY_MOST, _COUNTING_SURVEY_SAMPLE)
        may_finish = 0 < found.estimate < MAX_LISTED and self.game.size <= _MAX_WALKED_SLOWLY
        if not found.complete and (may_finish or self.game.size <= MAX_WALKED):
            codec, walk = codec_for(self.game), deadline.stage(**_COUNTING_WALK_TIME)
            self.count = walk.run(lambda: codec.count_fitting(self.rows, MAX_LISTED, walk.stop))
            out_of_time = walk.due()
        if self.count is None:
            raise deadline.fail(
                TooLargeError(
                    f"{self.game} is too large to count the codes that fit these rows"
                    f"{' in time' * out_of_time}; only hint and review work here",
                    remedy=Remedy("or allow more {}", seconds=None) if out_of_time else None,
                )
            )
        return self.count

    def all_codes(self, extra_bytes: int = 0) -> bytes:
        """List every code that fits. Raise `TooLargeError` unless there is memory for the list, and
        for the `extra_bytes` that the caller needs for each code."""
        if extra_bytes or not self.complete:
            count = self.exact_count()
            what = f"a list of {count:,} codes of {self.game}"
            memory.require(count * (self.game.pegs + extra_bytes), what, "add more rows")
            if count > MAX_LISTED:
                raise TooLargeError(
                    f"{what} is too large: the limit is {MAX_LISTED:,}; add more rows"
                )
            if not self.complete:
                self._learn(codec_for(self.game).list_fitting(self.rows, count))
        return self.codes

    def lowest(self, deadline: Deadline) -> bytes | None:
        """Find the lowest code, or return `None` if time runs out. Some code must fit."""
        if self.complete:
            return self.codes[: self.game.pegs]
        codec = codec_for(self.game)
        return deadline.run(lambda: codec.list_fitting(self.rows, 1, deadline.stop))

    def find(
        self, deadline: Deadline, most: int = MOST_TO_SEARCH, sample: int = SAMPLE
    ) -> Candidates:
        """Find all the codes if there are up to about `most` and time allows, or else a sample."""
        count = self._count_if_quick()
        if count is not None and (count <= most or self.game.words):
            self.all_codes()
            return self
        return self._survey(deadline, most, sample)

    def find_first(self, wanted: int, deadline: Deadline) -> Candidates:
        """Find at least `wanted` codes, or all if there are fewer. Time may cut that short."""
        if self.complete:
            return self
        if not self.is_walkable:
            found = self._survey(deadline, wanted - 1, wanted)
            if found.complete or found.held >= wanted or deadline.due():
                return found
            more = _REDRAW_FACTOR * wanted  # The sample is short because it drew a code twice.
            return self._survey(deadline, more, more)
        codec = codec_for(self.game)
        count = codec.count_fitting(self.rows, wanted - 1)
        codes = codec.list_fitting(self.rows, wanted if count is None else count)
        return Candidates(self.game, self.rows, codes, complete=count is not None)

    def find_with_cp_sat(self, deadline: Deadline, share: float) -> Candidates:
        """Find a few codes in a share of the time left. Loading CP-SAT does not use that up."""
        if not has_cp_sat():
            lack = f"{self.game} is too large to find a code that fits these rows without a "
            if sys.platform == "emscripten":
                raise TooLargeError(
                    f"{lack}constraint solver, which does not run in a browser; keypeg installed "
                    "on a computer has one"
                )
            raise TooLargeError(
                f"{lack}constraint solver; install keypeg's extra named huge (in its folder: "
                "pip install '.[huge]')",
                remedy=Remedy("or allow more {}", seconds=None),
            )
        seconds = max(share * deadline.seconds_left, _LEAST_CP_SAT_SECONDS)
        from keypeg._candidates import cp_sat

        codes, complete = cp_sat.find(self.game, self.rows, deadline.stage(0, least=seconds))
        found = self.holding(b"".join(codes), complete=complete)
        found.from_cp_sat = True
        return found

    def conflicting_rows(self, deadline: Deadline) -> list[int]:
        """Given that no code fits, return the indexes of some rows that are enough to show it."""
        if not self.from_cp_sat:
            return list(range(len(self.rows)))
        from keypeg._candidates import cp_sat

        return cp_sat.conflict(self.game, self.rows, deadline)

    def after(self, row: Row) -> Candidates:
        """Return the candidates after one more row. They are complete if these are, unless the row
        leaves its whites unknown."""
        codec, rows = codec_for(self.game), (*self.rows, row)
        if not self.complete or row.reply not in codec.replies:
            return Candidates(self.game, rows)
        return Candidates(self.game, rows, self.giving(row), complete=True)

    def split(self, guess: str) -> dict[Reply, Candidates]:
        """Return the candidates after each reply that the guess can get."""
        self.all_codes()
        return {
            reply: Candidates(self.game, (*self.rows, Row(guess, reply)), codes, complete=True)
            for reply, codes in self.parts(guess).items()
        }

    def parts(self, guess: str) -> dict[Reply, bytes]:
        """Group the codes held by the reply that each gives to the guess."""
        codec = codec_for(self.game)
        parts = codec.partition(self.codes, codec.encode(guess))
        return {codec.replies[number]: codes for number, codes in parts.items()}

    def giving(self, row: Row) -> bytes:
        """Return the codes held that fit the row. If its whites are unknown, they are unsorted."""
        codec = codec_for(self.game)
        if row.reply in codec.replies:
            by_number = codec.partition(self.codes, codec.encode(row.guess))
            return by_number.get(codec.replies.index(row.reply), b"")
        parts = self.parts(row.guess).items()
        return b"".join(codes for reply, codes in parts if self.game.rule.allows(row.reply, reply))

    def shares(self, guess: str) -> dict[Reply, float]:
        """Give the chance of each reply to the guess. With no codes held, draw a quick sample."""
        held = self if self.codes else self._survey(Deadline(_SHARES_SECONDS), 0, SAMPLE)
        counts = held.counts(guess)
        if self.game.weights and (codec := codec_for(self.game)).weight(held.codes):
            parts = held.parts(guess)
            counts = {reply: codec.weight(parts[reply]) for reply in counts}
        total = sum(counts.values())
        return {reply: count / total for reply, count in counts.items()}

    def counts(self, guess: str) -> dict[Reply, int]:
        """Count the codes held that give each reply, in the order of the replies. Where nearly
        every code has a reply of its own, only a part of a sample is counted."""
        is_slow = codec_for(self.game).has_long_slots and not self.complete
        parts = (self.thinned(LONG_SLOTS_SAMPLE) if is_slow else self).parts(guess)
        ordered = sorted(parts, key=self.game.rule.order)
        return {reply: len(parts[reply]) // self.game.pegs for reply in ordered}

    def thinned(self, most: int) -> Candidates:
        """Return the same candidates, with a random sample of at most `most` of the codes held."""
        if self.held <= most:
            return self
        import random

        pegs = self.game.pegs
        picked = sorted(random.Random(self.held).sample(range(self.held), most))
        codes = b"".join(self.codes[index * pegs : (index + 1) * pegs] for index in picked)
        return self.holding(codes, estimate=self.size)

    def holding(self, codes: bytes, *, complete: bool = False, estimate: float = 0) -> Candidates:
        """Return the same candidates with these codes, which are a sample unless `complete`."""
        if complete:
            self._learn(codes)
            return self
        sample = Candidates(self.game, self.rows, codes, estimate=estimate)
        sample.count, sample.near = self.count, self.near
        return sample

    def _count_if_quick(self) -> int | None:
        if self.count is None and (number := winning_row(self.game, self.rows)):
            secret = self.rows[number - 1].guess
            possible = fits(self.game, self.rows, secret)
            self._learn(codec_for(self.game).encode(secret) if possible else b"")
        if self.count is None and self.is_walkable:
            self.count = _walk_and_count(self.game, frozenset(self.rows))
        return self.count

    def _survey(self, deadline: Deadline, most: int, sample: int) -> Candidates:
        codec = codec_for(self.game)
        survey = functools.partial(codec.survey, self.rows, most, sample, deadline.stop)
        # A survey shorter than a tick needs no thread. If Ctrl-C came before the thread began, the
        # survey is called here as well: it then stops at once, but still gives `near`.
        surveyed = deadline.run(survey) if deadline.seconds_left > TICK_SECONDS else None
        codes, complete, estimate, near = surveyed or survey()
        found = self.holding(codes, complete=complete, estimate=estimate)
        found.near = near
        return found

    def _learn(self, codes: bytes) -> None:
        self.codes, self.count = codes, len(codes) // self.game.pegs
        self.complete = True  # This is set last, since another thread may be reading.


def has_cp_sat() -> bool:
    return importlib.util.find_spec("ortools") is not None


@functools.lru_cache(maxsize=16)
def _walk_and_count(game: Game, rows: frozenset[Row]) -> int | None:
    """This is cached because a review, or a game in the web app, asks about the same rows again."""
    return codec_for(game).count_fitting(rows, MAX_LISTED)
