"""Between the game's strings and the core's bytes."""

from __future__ import annotations

import functools
import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress

from keypeg import _core
from keypeg._errors import TooLargeError
from keypeg._model.game_rows import agrees
from keypeg._model.rows import Row
from keypeg._model.rules import Game, OwnGame
from keypeg._model.tree import Node

AnyEngine = _core.Engine | _core.TableEngine

_ALL_STEPS = 2**62
_OWN_BASE = 64  # An `OwnGame` numbers its codes in this base, with a byte for each digit.


class _Colors(dict[int, int]):
    def __missing__(self, symbol: int) -> int:
        """A blank, or a letter that no listed word has."""
        return _core.BLANK


class Codec:
    """`replies` go by their numbers in the core. The last, number `win`, wins. Of the others,
    `branches` can occur: with all other pegs in place, the last cannot be misplaced.

    A game that is `on_table` is searched by a `TableEngine`, and any other by an `Engine`.
    """

    has_given_replies = False  # Whether a table is all that there is, so the core cannot score.

    def __init__(self, game: Game) -> None:
        if game.pegs > _core.MAX_PEGS:
            raise TooLargeError(
                f"{game} is too large: the solver takes up to {_core.MAX_PEGS} pegs"
            )
        self.game, self.pegs = game, game.pegs
        self._symbols = dict(enumerate(game.symbols))
        self._colors = _Colors({ord(symbol): color for color, symbol in enumerate(game.symbols)})
        zero = -1 if game.leading_zero else game.symbols.index("0")
        words = self.encode_all(game.words)
        scoring = getattr(_core.Scoring, game.rule.scoring)
        self.replies = game.rule.replies(game.pegs)
        self.rules = _core.Rules(game.pegs, game.colors, game.repeats, scoring, zero, words)
        # In a browser `len` stops at 2^31, and 20 marked pegs have more replies than that.
        self.win = self.replies.__len__() - 1
        self.branches = self.win - len(game.rule.impossible(game.pegs))
        self.has_long_slots = bool(game.rule.marks) and game.pegs > _core.MAX_SLOT_PEGS
        # Guesses that a renaming of pegs and colors makes alike are then worth the same.
        self._is_symmetric = not (game.guesses or game.weights or game.hard)
        self.on_table = self.has_long_slots or not self._is_symmetric

    @functools.cached_property
    def estimate(self) -> Callable[[int, int], float]:
        """The core's estimate of a part's total, from its size and its reply."""
        return _core.Estimate(self.rules)

    def encode(self, code: str) -> bytes:
        return code.translate(self._colors).encode("latin-1")

    def encode_all(self, codes: Iterable[str]) -> bytes:
        return self.encode("".join(codes))

    def decode(self, code: bytes) -> str:
        return code.decode("latin-1").translate(self._symbols)

    def decode_all(self, codes: bytes) -> list[str]:
        text = self.decode(codes)
        return [text[start : start + self.pegs] for start in range(0, len(text), self.pegs)]

    def each(self, codes: bytes) -> list[bytes]:
        return [codes[start : start + self.pegs] for start in range(0, len(codes), self.pegs)]

    def count(self, codes: bytes) -> int:
        return len(codes) // self.pegs

    def weight(self, codes: bytes) -> int:
        """The weight of some secrets, which is their number in a game without weights."""
        return sum(self.weights(codes)) if self.game.weights else self.count(codes)

    def weights(self, codes: bytes) -> list[int]:
        """The weight of each of some secrets."""
        if not self.game.weights:
            return [1] * self.count(codes)
        return list(map(self._weight_of.__getitem__, self.each(codes)))

    @functools.cached_property
    def _weight_of(self) -> dict[bytes, int]:
        return {self.encode(code): self.game.weight(code) for code in self.game.codes()}

    def legal_guesses(self, constraints: _core.Constraints | None = None) -> list[bytes]:
        """The secrets and the further guesses, ascending. In hard mode, only those that the rows
        of the constraints allow. The game must be small enough to list."""
        codes = [*self.game.codes(), *self.game.guesses]
        for guess, number in constraints.rows if constraints else ():
            row, bars = (self.decode(guess), self.replies[number]), self.game.rule.why_not_hard
            codes = [code for code in codes if not bars(*row, code)]
        return sorted(self.each(self.encode_all(codes)))

    def distinct_guesses(
        self, codes: bytes, constraints: _core.Constraints, most: int, stop: _core.Stop
    ) -> dict[bytes, int] | None:
        """The guesses that the constraints allow for these candidates, ascending. Each comes with
        the number of equivalent guesses that it stands for. None if there are over `most`."""
        probes = constraints.free > 0
        if self._is_symmetric:
            found = _core.distinct_guesses(self.rules, codes, probes, most, stop)
            return found and dict(zip(self.each(found[0]), map(int, found[1]), strict=True))
        if (self.game.size + len(self.game.guesses) if probes else self.count(codes)) > most:
            return None
        return dict.fromkeys(self.legal_guesses(constraints) if probes else self.each(codes), 1)

    def constraints(
        self, rows: Iterable[Row], left: int = _core.UNLIMITED, free: int = _core.UNLIMITED
    ) -> _core.Constraints:
        """The constraints after some rows, with `left` guesses, of which `free` may be probes."""
        kept = rows if self.game.hard else ()
        played = [(self.encode(guess), self.replies.index(reply)) for guess, reply in kept]
        return _core.Constraints(left, free, 0, self.game.hard, played)

    def engine(
        self,
        codes: bytes,
        stop: _core.Stop,
        probes: bool,
        jobs: int,
        table_bytes: int,
        pruning: int = _core.ALL_PRUNING,
        seed: int = 0,
    ) -> AnyEngine:
        """The engine that suits the game, for these candidates. `pruning` is for an `Engine`."""
        if not self.on_table:
            return _core.Engine(self.rules, codes, stop, probes, jobs, table_bytes, pruning, seed)
        return _core.TableEngine(
            self.rules,
            codes,
            stop,
            probes,
            jobs,
            table_bytes,
            seed=seed,
            guesses=self.encode_all(self.game.guesses) if probes else b"",
            weights=self.weights(codes) if self.game.weights else (),
        )

    def plan(
        self, guess: bytes, wins: bool, branches: Sequence[tuple[int, _core.Plan]]
    ) -> _core.Plan:
        """A guess, whether it wins a secret, and a plan for each of its other replies."""
        return _core.Plan(self.rules, guess, wins, branches, self.weight(guess) if wins else 1)

    def clues(self, rows: Iterable[Row]) -> list[tuple[bytes, int, int | None] | tuple[bytes, str]]:
        return [
            (self.encode(guess), reply.slots) if reply.slots else (self.encode(guess), *reply)
            for guess, reply in dict.fromkeys(rows)
        ]

    def count_fitting(
        self, rows: Iterable[Row], most: int, stop: _core.Stop | None = None
    ) -> int | None:
        """How many secrets fit the rows. None if they are over `most`, or if it was stopped."""
        return _core.count_codes(self.rules, self.clues(rows), most, _ALL_STEPS, stop)

    def list_fitting(
        self, rows: Iterable[Row], count: int, stop: _core.Stop | None = None
    ) -> bytes:
        """The lowest secrets that fit the rows. There must be at least `count`."""
        return _core.list_codes(self.rules, self.clues(rows), count, stop)

    def survey(
        self, rows: Iterable[Row], most: int, wanted: int, stop: _core.Stop
    ) -> tuple[bytes, bool, float, bytes]:
        """The secrets that fit the rows, or a sample of them, as `_core.survey` gives it."""
        return _core.survey(self.rules, self.clues(rows), most, wanted, stop)

    def partition(self, codes: bytes, guess: bytes) -> dict[int, bytes]:
        """The codes that give each reply to the guess, by the reply's number."""
        return _core.partition(self.rules, codes, guess)

    def open_parts(self, codes: bytes, guess: bytes) -> tuple[dict[int, bytes], bool]:
        """The parts that a guess does not win, by reply, and whether it wins one."""
        parts = self.partition(codes, guess)
        return parts, parts.pop(self.win, None) is not None

    def part_sizes(
        self, codes: bytes, guesses: Sequence[bytes], jobs: int, stop: _core.Stop
    ) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        """For each legal guess: some replies' numbers, and how many of the codes give each. No
        code gives any other reply."""
        counted = _core.tabulate(self.rules, codes, b"".join(guesses), jobs, stop)
        table, start = memoryview(counted).cast("I"), 0
        for _ in guesses:
            if stop.due():
                raise _core.Stopped
            replies: Sequence[int] = range(self.win + 1)
            if self.has_long_slots:
                end = start + 1 + table[start]
                replies, start = table[start + 1 : end], end
            yield replies, table[start : start + len(replies)]
            start += len(replies)

    def part_weights(
        self, codes: bytes, guesses: Sequence[bytes], jobs: int, stop: _core.Stop
    ) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        """`part_sizes`, with each part's weight in place of its size."""
        if not self.game.weights:
            return self.part_sizes(codes, guesses, jobs, stop)
        weights = self.weights(codes)
        if self.has_long_slots or self.has_given_replies or sum(weights) >> 32:
            return self._measure_parts(codes, guesses, self.weight, stop)
        # The core counts the codes that have each bit in their weight. Long numbers then add up
        # those tables, 32 bits to a cell.
        each, joined, width, sums = self.each(codes), b"".join(guesses), self.win + 1, 0
        for bit in range(max(weights).bit_length()):
            if some := b"".join(compress(each, [weight >> bit & 1 for weight in weights])):
                counted = _core.tabulate(self.rules, some, joined, jobs, stop)
                sums += int.from_bytes(counted, sys.byteorder) << bit
        table = memoryview(sums.to_bytes(4 * width * len(guesses), sys.byteorder)).cast("I")
        return ((range(width), table[at : at + width]) for at in range(0, len(table), width))

    def _measure_parts(
        self,
        codes: bytes,
        guesses: Sequence[bytes],
        measure: Callable[[bytes], int],
        stop: _core.Stop,
    ) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        for guess in guesses:
            if stop.due():
                raise _core.Stopped
            parts = self.partition(codes, guess)
            yield [*parts], [*map(measure, parts.values())]

    def node(self, plan: _core.Plan) -> Node:
        branches = {self.replies[reply]: self.node(child) for reply, child in plan.branches}
        return Node(self.decode(plan.guess), branches)


class OwnCodec(Codec):
    """The codec of a game that is made from a function. Its replies are looked up in a table."""

    def __init__(self, game: OwnGame) -> None:
        self.game, self.pegs, self._table = game, game.pegs, game.own_rule.table
        self._names = [*game.own_rule.codes]
        digits = range(game.pegs - 1, -1, -1)
        self._codes = {
            name: bytes(place // _OWN_BASE**digit % _OWN_BASE for digit in digits)
            for place, name in enumerate(self._names)
        }
        self._place = {code: place for place, code in enumerate(self._codes.values())}
        secrets = self.encode_all(game.words)
        self.rules = _core.Rules(game.pegs, _OWN_BASE, True, _core.Scoring.PER_SLOT, words=secrets)
        self.replies = game.rule.replies(game.pegs)
        self.win = self.branches = len(self.replies) - 1
        self.on_table = self.has_given_replies = True
        self.has_long_slots = self._is_symmetric = False

    @functools.cached_property
    def estimate(self) -> Callable[[int, int], float]:
        """Nothing is known about a reply but the size of its part."""
        by_size = _core.Estimate(self.rules)
        return lambda size, _: by_size(size, 0)

    def encode(self, code: str) -> bytes:
        return self._codes[code]

    def encode_all(self, codes: Iterable[str]) -> bytes:
        return b"".join(map(self.encode, codes))

    def decode(self, code: bytes) -> str:
        return self._names[self._place[code]]

    def decode_all(self, codes: bytes) -> list[str]:
        return [*map(self.decode, self.each(codes))]

    def count_fitting(
        self, rows: Iterable[Row], most: int, stop: _core.Stop | None = None
    ) -> int | None:
        count = len(self._fitting(rows))
        return count if count <= most else None

    def list_fitting(
        self, rows: Iterable[Row], count: int, stop: _core.Stop | None = None
    ) -> bytes:
        return self.encode_all(self._fitting(rows)[:count])

    def survey(
        self, rows: Iterable[Row], most: int, wanted: int, stop: _core.Stop
    ) -> tuple[bytes, bool, float, bytes]:
        return self.encode_all(self._fitting(rows)), True, 0, b""

    def _fitting(self, rows: Iterable[Row]) -> Sequence[str]:
        secrets: Sequence[str] = self.game.words
        for row in rows:
            secrets = [secret for secret in secrets if agrees(self.game, row, secret)]
        return secrets

    def partition(self, codes: bytes, guess: bytes) -> dict[int, bytes]:
        row, parts = self._table[self._place[guess]], dict[int, list[bytes]]()
        for code in self.each(codes):
            parts.setdefault(row[self._place[code]], []).append(code)
        return {number: b"".join(parts[number]) for number in sorted(parts)}

    def part_sizes(
        self, codes: bytes, guesses: Sequence[bytes], jobs: int, stop: _core.Stop
    ) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        return self._measure_parts(codes, guesses, self.count, stop)

    def engine(
        self,
        codes: bytes,
        stop: _core.Stop,
        probes: bool,
        jobs: int,
        table_bytes: int,
        pruning: int = _core.ALL_PRUNING,
        seed: int = 0,
    ) -> AnyEngine:
        """It always holds every guess, since it can total only those that have a row."""
        places = [self._place[code] for code in self.each(codes)]
        rows = [self._table[self._place[guess]] for guess in self.legal_guesses()]
        if len(places) < self.game.size:
            rows = [array("H", map(row.__getitem__, places)) for row in rows]
        return _core.TableEngine(
            self.rules,
            codes,
            stop,
            True,
            jobs,
            table_bytes,
            seed=seed,
            guesses=self.encode_all(self.game.guesses),
            weights=self.weights(codes) if self.game.weights else (),
            replies=b"".join(rows),
        )


@functools.lru_cache(maxsize=16)
def codec_for(game: Game) -> Codec:
    return OwnCodec(game) if isinstance(game, OwnGame) else Codec(game)
