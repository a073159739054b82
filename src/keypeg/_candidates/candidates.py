"""The codes that fit some rows. Only this file chooses how they are found.

There are three ways, tried in this order:

- a *walk* places one peg at a time, and counts or lists every code of a small game;
- a *survey* starts from the mixes that fit, and lists the codes if they are few or else samples;
- CP-SAT finds a few codes where a survey found none.
"""

from __future__ import annotations

import functools
import importlib.util
import sys
from collections.abc import Iterable

from keypeg._candidates.codec import codec_for
from keypeg._deadline import Deadline
from keypeg._errors import TooLargeError
from keypeg._errors.messages import Remedy
from keypeg._io import memory
from keypeg._model.game_rows import fits, winning_row
from keypeg._model.rows import Reply, Row
from keypeg._model.rules import Game

MAX_LISTED = 100_000_000
MAX_WALKED = 20_000_000  # A game of up to this many codes is walked in a fraction of a second,
_MAX_CHECKS = 200_000_000  # if its codes times its rows are no more than this.
_MAX_WALKED_SLOWLY = 1_000_000_000
MOST_TO_SEARCH = 200_000
SAMPLE = 20_000
LONG_SLOTS_SAMPLE = 4000  # With a mark on each of many pegs, parts are many and slow to count.


class Candidates:
    """`codes` are those found so far, ascending, and `complete` says that they are all.

    `count` is how many fit, where that is known. Otherwise `estimate` says about how many, if the
    codes are a fair sample, and is 0 if not. With no code found, `near` is something to guess.

    An instance changes only by learning its count or all of its codes. A sample is a new instance.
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
        """How many fit, as well as that is known."""
        return max(round(self.estimate), self.held) if self.count is None else self.count

    @property
    def rounded_estimate(self) -> int | None:
        """To two figures, where there is no count. It is never less than the codes held."""
        if self.count is not None or not (count := round(self.estimate)):
            return None
        return max(round(count, 2 - len(str(count))), self.held)

    @property
    def is_walkable(self) -> bool:
        size = self.game.size
        return bool(self.game.words) or (
            size <= MAX_WALKED and size * len(self.rows) <= _MAX_CHECKS
        )

    def has(self, code: bytes) -> bool:
        """Whether the code fits the rows. It need not be among the codes held."""
        return fits(self.game, self.rows, codec_for(self.game).decode(code))

    def exact_count(self, deadline: Deadline | None = None) -> int:
        """Raises `TooLargeError` if the codes cannot be counted, or not in time."""
        deadline, out_of_time = deadline or Deadline(), False
        if self._count_if_quick() is None:
            found = self._survey(deadline.stage(0.4, least=0.3, most=2), 1_000_000, 2000)
            fair = 0 < found.estimate < MAX_LISTED and self.game.size <= _MAX_WALKED_SLOWLY
            if not found.complete and (fair or self.game.size <= MAX_WALKED):
                codec, walk = codec_for(self.game), deadline.stage(0.5, least=0.2)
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
        """Raises `TooLargeError` unless they fit in memory, with `extra_bytes` for each."""
        if extra_bytes or not self.complete:
            count = self.exact_count()
            what = f"a list of {count:,} codes of {self.game}"
            memory.require(count * (self.game.pegs + extra_bytes), what, "add more rows")
            if count > MAX_LISTED:
                raise TooLargeError(
                    f"{what} is too large: the limit is {MAX_LISTED:,}; add more rows"
                )
            if not self.complete:
                self._learn(self._first(count))
        return self.codes

    def lowest(self, deadline: Deadline) -> bytes | None:
        """The lowest code, given that there is one; None if it is not found in time."""
        if self.complete:
            return self.codes[: self.game.pegs]
        codec = codec_for(self.game)
        return deadline.run(lambda: codec.list_fitting(self.rows, 1, deadline.stop))

    def find(
        self, deadline: Deadline, most: int = MOST_TO_SEARCH, sample: int = SAMPLE
    ) -> Candidates:
        """All of the codes, if there are up to about `most` and time allows; else a sample."""
        count = self._count_if_quick()
        if count is not None and (count <= most or self.game.words):
            self.all_codes()
            return self
        return self._survey(deadline, most, sample)

    def find_first(self, wanted: int, deadline: Deadline) -> Candidates:
        """`wanted` codes or more, or all if there are fewer, or else what time allowed."""
        if self.complete:
            return self
        if not self.is_walkable:
            found = self._survey(deadline, wanted - 1, wanted)
            if found.complete or found.held >= wanted or deadline.due():
                return found
            return self._survey(deadline, 20 * wanted, 20 * wanted)  # It drew one code twice.
        codec = codec_for(self.game)
        count = codec.count_fitting(self.rows, wanted - 1)
        codes = self._first(wanted if count is None else count)
        return Candidates(self.game, self.rows, codes, complete=count is not None)

    def find_with_cp_sat(self, deadline: Deadline, share: float) -> Candidates:
        """A few codes, or all. The share of the time is counted once CP-SAT has been loaded."""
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
        seconds = max(share * deadline.seconds_left, 0.1)
        from keypeg._candidates import cp_sat

        codes, complete = cp_sat.find(self.game, self.rows, deadline.stage(0, least=seconds))
        found = self.holding(b"".join(codes), complete=complete)
        found.from_cp_sat = True
        return found

    def conflicting_rows(self, deadline: Deadline) -> list[int]:
        """Where no code fits: the indexes of rows that are enough to show it, perhaps all."""
        if not self.from_cp_sat:
            return list(range(len(self.rows)))
        from keypeg._candidates import cp_sat

        return cp_sat.conflict(self.game, self.rows, deadline)

    def after(self, row: Row) -> Candidates:
        """Those after one more row. They are complete if these are, unless its reply is partial."""
        codec, rows = codec_for(self.game), (*self.rows, row)
        if not self.complete or row.reply not in codec.replies:
            return Candidates(self.game, rows)
        return Candidates(self.game, rows, self.giving(row), complete=True)

    def split(self, guess: str) -> dict[Reply, Candidates]:
        """Those after each reply that the guess can get."""
        self.all_codes()
        return {
            reply: Candidates(self.game, (*self.rows, Row(guess, reply)), codes, complete=True)
            for reply, codes in self.parts(guess).items()
        }

    def parts(self, guess: str) -> dict[Reply, bytes]:
        """The codes that are held, by their reply to the guess."""
        codec = codec_for(self.game)
        parts = codec.partition(self.codes, codec.encode(guess))
        return {codec.replies[number]: codes for number, codes in parts.items()}

    def giving(self, row: Row) -> bytes:
        """The codes held that give the row's reply. If that is partial, they are in no order."""
        codec = codec_for(self.game)
        if row.reply in codec.replies:
            by_number = codec.partition(self.codes, codec.encode(row.guess))
            return by_number.get(codec.replies.index(row.reply), b"")
        parts = self.parts(row.guess).items()
        return b"".join(codes for reply, codes in parts if self.game.rule.allows(row.reply, reply))

    def shares(self, guess: str) -> dict[Reply, float]:
        """The chance of each reply. If no codes are held, from a quick sample."""
        held = self if self.codes else self._survey(Deadline(0.05), 0, SAMPLE)
        counts = held.counts(guess)
        if self.game.weights and (codec := codec_for(self.game)).weight(held.codes):
            parts = held.parts(guess)
            counts = {reply: codec.weight(parts[reply]) for reply in counts}
        total = sum(counts.values())
        return {reply: count / total for reply, count in counts.items()}

    def counts(self, guess: str) -> dict[Reply, int]:
        """How many of the codes held give each reply, in order of reply. A sample is thinned where
        nearly every code has a reply of its own."""
        is_slow = codec_for(self.game).has_long_slots and not self.complete
        parts = (self.thinned(LONG_SLOTS_SAMPLE) if is_slow else self).parts(guess)
        ordered = sorted(parts, key=self.game.rule.order)
        return {reply: len(parts[reply]) // self.game.pegs for reply in ordered}

    def thinned(self, most: int) -> Candidates:
        """A random sample of the codes held, which stands for as many as these do."""
        if self.held <= most:
            return self
        import random

        pegs = self.game.pegs
        picked = sorted(random.Random(self.held).sample(range(self.held), most))
        codes = b"".join(self.codes[index * pegs : (index + 1) * pegs] for index in picked)
        return self.holding(codes, estimate=self.size)

    def holding(self, codes: bytes, *, complete: bool = False, estimate: float = 0) -> Candidates:
        """The same candidates, with these codes as their sample or as all of them."""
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

    def _first(self, count: int) -> bytes:
        return codec_for(self.game).list_fitting(self.rows, count)

    def _survey(self, deadline: Deadline, most: int, sample: int) -> Candidates:
        codec = codec_for(self.game)
        survey = functools.partial(codec.survey, self.rows, most, sample, deadline.stop)
        # A short survey needs no thread. One that Ctrl-C kept from beginning still gives `near`.
        surveyed = deadline.run(survey) if deadline.seconds_left > 0.1 else None
        codes, complete, estimate, near = surveyed or survey()
        found = self.holding(codes, complete=complete, estimate=estimate)
        found.near = near
        return found

    def _learn(self, codes: bytes) -> None:
        self.codes, self.count = codes, len(codes) // self.game.pegs
        self.complete = True  # Last, since another thread may be reading.


def has_cp_sat() -> bool:
    return importlib.util.find_spec("ortools") is not None


@functools.lru_cache(maxsize=16)
def _walk_and_count(game: Game, rows: frozenset[Row]) -> int | None:
    """A review, or a game in the web app, asks again about the same rows."""
    return codec_for(game).count_fitting(rows, MAX_LISTED)
