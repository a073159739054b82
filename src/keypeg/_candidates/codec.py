"""A codec turns a game's strings into the core's bytes and back, and calls the core for it.

The core holds a code as a byte for each peg, and a list of codes as those bytes joined. It knows a
reply by its number. A *part* is the codes that give one reply to a guess.
"""

from __future__ import annotations

import functools
import sys
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress

from keypeg import _core
from keypeg._errors import TooLargeError
from keypeg._model.game import Game, OwnGame
from keypeg._model.game_rows import agrees
from keypeg._model.own_rule import MAX_PAIRS
from keypeg._model.rows import BLANK, Row
from keypeg._model.tree import Node

AnyEngine = _core.Engine | _core.TableEngine

_ALL_STEPS = 2**62  # A count is limited by time, and never by its steps.
_BYTE_VALUES = 64  # Each byte of a code is less than this, since the core takes no more colors.


class _Colors(dict[int, int]):
    def __missing__(self, symbol: int) -> int:
        """A blank matches nothing, and neither does a letter that no listed word has."""
        return _core.BLANK


class Codec:
    """The codec of a game whose rule the core can score.

    - `replies` lists the replies in the order of their numbers, and `win` is the last number.
    - `branches` counts the other replies that can occur.
    - `on_table` says whether the game is searched by a `TableEngine` rather than an `Engine`.
    - `has_long_slots` says whether replies mark so many pegs that they do not fit in a byte.
    """

    has_given_replies = False  # Whether Python must give the core its replies, as a table.

    def __init__(self, game: Game) -> None:
        if game.pegs > _core.MAX_PEGS:
            raise TooLargeError(
                f"{game} is too large: the solver takes up to {_core.MAX_PEGS} pegs"
            )
        self.game, self.pegs = game, game.pegs
        self.rules = self._core_rules()
        self.replies = game.rule.replies(game.pegs)
        # In a browser `len` stops at 2^31, and 20 marked pegs have more replies than that.
        self.win = self.replies.__len__() - 1
        self.branches = self.win - len(game.rule.impossible(game.pegs))
        in_core = not self.has_given_replies
        self.has_long_slots = in_core and bool(game.rule.marks) and game.pegs > _core.MAX_SLOT_PEGS
        # In a symmetric game, two guesses are worth the same if moving pegs and renaming colors
        # turns one into the other and keeps the candidates.
        self._is_symmetric = in_core and not (game.guesses or game.weights or game.hard)
        self.on_table = self.has_long_slots or not self._is_symmetric

    def _core_rules(self) -> _core.Rules:
        game = self.game
        scoring = getattr(_core.Scoring, game.rule.scoring)
        zero = -1 if game.leading_zero else game.symbols.index("0")
        words = self.encode_all(game.words)
        return _core.Rules(game.pegs, game.colors, game.repeats, scoring, zero, words)

    @functools.cached_property
    def _symbols(self) -> dict[int, str]:
        return {_core.BLANK: BLANK} | dict(enumerate(self.game.symbols))

    @functools.cached_property
    def _colors(self) -> _Colors:
        return _Colors({ord(symbol): color for color, symbol in enumerate(self.game.symbols)})

    @functools.cached_property
    def estimate(self) -> Callable[[int, int], float]:
        """A function that estimates a part's total guesses from its size and its reply's number."""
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
        """List the secrets and the further guesses in ascending order, leaving out any that hard
        mode bars after the constraints' rows. The game must be small enough to list."""
        codes = [*self.game.codes(), *self.game.guesses]
        for guess, number in constraints.rows if constraints else ():
            row, bars = (self.decode(guess), self.replies[number]), self.game.rule.why_not_hard
            codes = [code for code in codes if not bars(*row, code)]
        return sorted(self.each(self.encode_all(codes)))

    def distinct_guesses(
        self, codes: bytes, constraints: _core.Constraints, most: int, stop: _core.Stop
    ) -> dict[bytes, int] | None:
        """Find the guesses that the constraints allow for these candidates, in ascending order.

        Of guesses that are worth the same, only one is kept, and it is mapped to their number.
        If there would be over `most`, the result is `None`.
        """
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
        """Make the core's constraints after some rows. There are `left` guesses to go, and `free`
        of them may be probes, which are guesses that cannot win."""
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
        """Make the engine that suits the game and these candidates. Only `Engine` has `pruning`."""
        if not self.on_table:
            return _core.Engine(self.rules, codes, stop, probes, jobs, table_bytes, pruning, seed)
        probes = probes or self.has_given_replies  # It can total only the guesses in its table.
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
            replies=self._given_replies(codes, stop),
        )

    def _given_replies(self, codes: bytes, stop: _core.Stop) -> bytes | None:
        return None

    def plan(
        self, guess: bytes, wins: bool, branches: Sequence[tuple[int, _core.Plan]]
    ) -> _core.Plan:
        """Make a plan from a guess, whether it wins a secret, and a plan for each other reply."""
        return _core.Plan(self.rules, guess, wins, branches, self.weight(guess) if wins else 1)

    def clues(self, rows: Iterable[Row]) -> list[tuple[bytes, int, int | None] | tuple[bytes, str]]:
        return [
            (self.encode(guess), reply.slots) if reply.slots else (self.encode(guess), *reply)
            for guess, reply in dict.fromkeys(rows)
        ]

    def count_fitting(
        self, rows: Iterable[Row], most: int, stop: _core.Stop | None = None
    ) -> int | None:
        """Count the secrets that fit the rows. If over `most` fit or it is stopped, give `None`."""
        return _core.count_codes(self.rules, self.clues(rows), most, _ALL_STEPS, stop)

    def list_fitting(
        self, rows: Iterable[Row], count: int, stop: _core.Stop | None = None
    ) -> bytes:
        """List the lowest `count` secrets that fit the rows. There must be that many."""
        return _core.list_codes(self.rules, self.clues(rows), count, stop)

    def survey(
        self, rows: Iterable[Row], most: int, wanted: int, stop: _core.Stop
    ) -> tuple[bytes, bool, float, bytes]:
        """Find the secrets that fit the rows, or a sample. `_core.survey` explains the result."""
        return _core.survey(self.rules, self.clues(rows), most, wanted, stop)

    def partition(self, codes: bytes, guess: bytes) -> dict[int, bytes]:
        """Group the codes by the number of the reply that each gives to the guess."""
        return _core.partition(self.rules, codes, guess)

    def open_parts(self, codes: bytes, guess: bytes) -> tuple[dict[int, bytes], bool]:
        """Return the `partition` without the winning reply, and whether the guess can win."""
        parts = self.partition(codes, guess)
        return parts, parts.pop(self.win, None) is not None

    def part_sizes(
        self, codes: bytes, guesses: Sequence[bytes], jobs: int, stop: _core.Stop
    ) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        """For each guess, yield some replies' numbers and how many of the codes give each. No code
        gives any other reply. The guesses must be legal."""
        counted = _core.tabulate(self.rules, codes, b"".join(guesses), jobs, stop)
        table, start = memoryview(counted).cast("I"), 0
        for _ in _until(stop, guesses):
            replies: Sequence[int] = range(self.win + 1)
            if self.has_long_slots:
                end = start + 1 + table[start]
                replies, start = table[start + 1 : end], end
            yield replies, table[start : start + len(replies)]
            start += len(replies)

    def part_weights(
        self, codes: bytes, guesses: Sequence[bytes], jobs: int, stop: _core.Stop
    ) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        """Like `part_sizes`, but with each part's weight in place of its size."""
        if not self.game.weights:
            return self.part_sizes(codes, guesses, jobs, stop)
        weights = self.weights(codes)
        if self.has_long_slots or self.has_given_replies or sum(weights) >> 32:
            splits = (self.partition(codes, guess) for guess in _until(stop, guesses))
            return (([*parts], [*map(self.weight, parts.values())]) for parts in splits)
        # The core only counts, so it makes a table of counts for each bit of the weights, from the
        # codes that have that bit. Each table is read as one long integer with 32 bits to a cell,
        # so that one shift and one addition serve all of its cells.
        each, joined, width, sums = self.each(codes), b"".join(guesses), self.win + 1, 0
        for bit in range(max(weights).bit_length()):
            if some := b"".join(compress(each, [weight >> bit & 1 for weight in weights])):
                counted = _core.tabulate(self.rules, some, joined, jobs, stop)
                sums += int.from_bytes(counted, sys.byteorder) << bit
        table = memoryview(sums.to_bytes(4 * width * len(guesses), sys.byteorder)).cast("I")
        return ((range(width), table[at : at + width]) for at in range(0, len(table), width))

    def node(self, plan: _core.Plan) -> Node:
        branches = {self.replies[reply]: self.node(child) for reply, child in plan.branches}
        return Node(self.decode(plan.guess), branches)


class PythonCodec(Codec):
    """The codec of a game whose rule only Python can score. The core gets a table of replies."""

    has_given_replies = True

    def _core_rules(self) -> _core.Rules:
        """To the core, the codes are then only a list of names, and its scoring is never used."""
        game = self.game
        if game.size * (game.size + len(game.guesses)) > MAX_PAIRS:
            raise TooLargeError(
                f"{game} is too large: its rule is scored in Python, which allows up to "
                f"{MAX_PAIRS:,} pairs of a guess and a secret"
            )
        secrets = self.encode_all(game.codes())
        return _core.Rules(game.pegs, _BYTE_VALUES, True, _core.Scoring.PER_SLOT, words=secrets)

    def _scorer(self, codes: bytes) -> Callable[[bytes], array[int]]:
        """Make a function that takes a guess, and gives the number of each code's reply."""
        secrets, score = self.decode_all(codes), self.game.rule.score
        numbers = {reply: number for number, reply in enumerate(self.replies)}

        def row(guess: bytes) -> array[int]:
            played = self.decode(guess)
            return array("H", [numbers[score(played, secret)] for secret in secrets])

        return row

    def _given_replies(self, codes: bytes, stop: _core.Stop) -> bytes:
        return b"".join(map(self._scorer(codes), _until(stop, self.legal_guesses())))

    @functools.cached_property
    def estimate(self) -> Callable[[int, int], float]:
        """Nothing is known about the replies, so the estimate goes by a part's size alone."""
        by_size = _core.Estimate(self.rules)
        return lambda size, _: by_size(size, 0)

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

    def _fitting(self, rows: Iterable[Row]) -> list[str]:
        secrets = list(self.game.codes())
        for row in rows:
            secrets = [secret for secret in secrets if agrees(self.game, row, secret)]
        return secrets

    def partition(self, codes: bytes, guess: bytes) -> dict[int, bytes]:
        parts: dict[int, list[bytes]] = {}
        for code, number in zip(self.each(codes), self._scorer(codes)(guess), strict=True):
            parts.setdefault(number, []).append(code)
        return {number: b"".join(parts[number]) for number in sorted(parts)}

    def part_sizes(
        self, codes: bytes, guesses: Sequence[bytes], jobs: int, stop: _core.Stop
    ) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        for row in map(self._scorer(codes), _until(stop, guesses)):
            sizes = Counter(sorted(row))
            yield [*sizes], [*sizes.values()]


class OwnCodec(PythonCodec):
    """The codec of a game from `Game.from_function`.

    Such a game has no pegs, so a code's bytes are the digits of its place in the game's list. Its
    replies are looked up in the table that its rule already holds.
    """

    def __init__(self, game: OwnGame) -> None:
        self._table, self._names = game.own_rule.table, [*game.own_rule.codes]
        digits = range(game.pegs - 1, -1, -1)
        self._codes = {
            name: bytes(place // _BYTE_VALUES**digit % _BYTE_VALUES for digit in digits)
            for place, name in enumerate(self._names)
        }
        self._place = {code: place for place, code in enumerate(self._codes.values())}
        self._secrets = self.encode_all(game.words)
        super().__init__(game)

    def encode(self, code: str) -> bytes:
        return self._codes[code]

    def encode_all(self, codes: Iterable[str]) -> bytes:
        return b"".join(map(self.encode, codes))

    def decode(self, code: bytes) -> str:
        return self._names[self._place[code]]

    def decode_all(self, codes: bytes) -> list[str]:
        return [*map(self.decode, self.each(codes))]

    def _scorer(self, codes: bytes) -> Callable[[bytes], array[int]]:
        if codes == self._secrets:
            return lambda guess: self._table[self._place[guess]]
        places = [self._place[code] for code in self.each(codes)]
        return lambda guess: array("H", map(self._table[self._place[guess]].__getitem__, places))


def _until(stop: _core.Stop, guesses: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the guesses, but raise `Stopped` as the core would once the stop is due."""
    for guess in guesses:
        if stop.due():
            raise _core.Stopped
        yield guess


@functools.lru_cache(maxsize=16)
def codec_for(game: Game) -> Codec:
    if isinstance(game, OwnGame):
        return OwnCodec(game)
    return Codec(game) if game.rule.scoring else PythonCodec(game)
