"""The C++ core. Codes are bytes, one a peg, with colors from 0; a list of codes is their
concatenation, in ascending order. Only rows and `partition` take a guess with blanks.

Replies are numbered m * (m + 1) / 2 + black, for m matches. In a black-only game they go by black;
in a total-only game by m, with one more for the win; and in a per-slot game by a digit in base 3
for each peg (0 for no mark, 1 for yellow, 2 for green), the first peg's being the lowest.

A call that takes a `Stop` notices it within milliseconds, and raises `Stopped` unless it says
otherwise."""

import enum
from collections.abc import Sequence
from typing import type_check_only

SOURCE: str  # A digest of the C++ that this module was built from.
ASSERTIONS: bool  # Whether it checks its invariants, as the sanitizer builds do.
MAX_PEGS: int
MAX_SLOT_PEGS: int  # A per-slot game of more pegs has "long slots", which an `Engine` refuses.
BLANK: int
NEVER: int  # The total of a set that cannot keep its cap, and the budget that allows anything.
UNLIMITED: int
ALL_PRUNING: int  # One bit for each rule; see cpp/search/pruning/switches.hpp.
EVERYWHERE: int  # One more bit, for tests: the rules also apply to sets too small to repay them.
ALL_TABLE_PRUNING: int  # The same for a `TableEngine`; see cpp/table/tuning.hpp.
TABLE_SYMMETRY: int  # The one of those bits that is for symmetry.
MAX_REPLY_TABLE_BYTES: int  # A `TableEngine` refuses a game whose `reply_table_bytes` are more,
MAX_TABLE_SECRETS: int  # or that has more candidates,
MAX_WEIGHT: int  # or whose weights add up to more.

# A guess with black and white, or in a per-slot game with marks like "gy--y". A total is all white.
_Rows = Sequence[tuple[bytes, int, int | None] | tuple[bytes, str]]

class Stopped(Exception): ...

class Scoring(enum.Enum):
    BLACK_WHITE = 0
    BLACK_ONLY = 1
    TOTAL_ONLY = 2
    PER_SLOT = 3

class Rules:
    """No code starts with the color `zero`. `words`, if any, are the only codes."""

    def __init__(
        self,
        pegs: int,
        colors: int,
        repeats: bool,
        scoring: Scoring = ...,
        zero: int = -1,
        words: bytes = b"",
    ) -> None: ...

class Estimate:
    """About what a part totals, from its size and its reply."""

    def __init__(self, rules: Rules, /) -> None: ...
    def __call__(self, size: int, reply: int, /) -> float: ...

class Stop:
    def __init__(self, seconds: float) -> None: ...
    def request(self) -> None: ...
    def due(self) -> bool: ...

class Constraints:
    """Guesses left, guesses that may be probes, and guesses tried at a node (0 for all).

    In `hard` mode, which only a `TableEngine` plays, the rows decide which guesses are legal.
    `rows` are those already played, each a guess and the number of its per-slot reply. They use up
    none of `left` or `free`, and are kept only in hard mode.
    """

    def __init__(
        self,
        left: int = ...,
        free: int = ...,
        width: int = 0,
        hard: bool = False,
        rows: Sequence[tuple[bytes, int]] = (),
    ) -> None: ...
    @property
    def left(self) -> int: ...
    @property
    def free(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def fitting(self) -> bool: ...
    @property
    def hard(self) -> bool: ...
    @property
    def rows(self) -> list[tuple[bytes, int]]: ...
    def after(self, guess: bytes, reply: int, /) -> Constraints:
        """The constraints once this row is played."""
    def next(self) -> Constraints:
        """`after` any row. It raises `ValueError` in hard mode, where the row matters."""
    def with_left(self, left: int, /) -> Constraints: ...
    def with_free(self, free: int, /) -> Constraints: ...
    def with_width(self, width: int, /) -> Constraints:
        """Ask for the least total, trying so many guesses at each position, or with 0, all."""
    def to_fit(self) -> Constraints:
        """Ask for any strategy that keeps the cap, whatever its total."""

class Kind(enum.Enum):
    NONE = 0
    LARGEST_PART = 1
    SQUARES = 2
    ENTROPY = 3
    PARTS = 4
    WEIGHTED_ENTROPY = 5

class Plan:
    """`won` is the weight of the secret that the guess wins, if it wins one. `size` counts the
    secrets and `weight` adds their weights. `total` counts each one's guesses times its weight."""

    def __init__(
        self,
        rules: Rules,
        guess: bytes,
        wins: bool,
        branches: Sequence[tuple[int, Plan]],
        won: int = 1,
    ) -> None: ...
    @property
    def guess(self) -> bytes: ...
    @property
    def wins(self) -> bool: ...
    @property
    def size(self) -> int: ...
    @property
    def weight(self) -> int: ...
    @property
    def total(self) -> int: ...
    @property
    def branches(self) -> list[tuple[int, Plan]]: ...
    def distribution(self, weighted: bool = False) -> list[int]:
        """How many secrets are won in 1, 2, ... guesses, or how much weight."""

@type_check_only
class _Search:
    """What both engines do. One thread at a time may call one, and `secrets` are always some of its
    candidates.

    A total under the budget is exact; any other is a lower bound. Calls raise `Stopped` once the
    stop is due or the work allowed is spent.
    """

    @property
    def work(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    @property
    def scores(self) -> int: ...
    def allow(self, work: int, /) -> None: ...
    def total(self, secrets: bytes, constraints: Constraints, budget: int, /) -> int: ...
    def total_after(
        self, secrets: bytes, constraints: Constraints, guess: bytes, budget: int, /
    ) -> int: ...
    def bound_parts(
        self,
        secrets: bytes,
        constraints: Constraints,
        asked: Sequence[tuple[bytes, dict[int, int]]],
        budget: int,
        allowance: int = ...,
        until: int = ...,
    ) -> list[tuple[bytes, dict[int, int], int, bool]]:
        """`total_after`, part by part, for some guesses that each come with the bounds known.

        For each guess that it began, it gives the guess, a lower bound for each reply that occurs
        and does not win, the work, and whether it finished. If it did, the bounds and the weight of
        the secrets add up to the budget or more, or else all are exact. A stop that comes once it
        has begun raises nothing, and gives the bounds reached.

        Each guess is allowed `allowance` more work, if that is given. No further guess begins once
        one is stopped or comes in under the budget, or the engine's work is past `until`."""
    def best(self, secrets: bytes, constraints: Constraints, /) -> tuple[int, bytes]: ...
    def fits(self, secrets: bytes, constraints: Constraints, /) -> bool: ...
    def plan(self, secrets: bytes, constraints: Constraints, /) -> Plan: ...
    def moves(
        self, secrets: bytes, constraints: Constraints, budget: int, /
    ) -> list[tuple[bytes, int, float]]:
        """Guesses, most promising first, each with a lower bound and an estimate for its parts."""
    def best_chance(
        self, secrets: bytes, constraints: Constraints, guess: bytes, /
    ) -> tuple[bytes, int, int]:
        """The guess (or if it is empty, the best), the least weight that is not won within the
        guesses left, and then the least total."""
    def greedy_guess(
        self,
        secrets: bytes,
        constraints: Constraints,
        kind: Kind,
        weights: Sequence[Sequence[float]],
        turn: int,
        sample: int,
        /,
    ) -> bytes: ...
    def greedy_plan(
        self,
        secrets: bytes,
        constraints: Constraints,
        kind: Kind,
        weights: Sequence[Sequence[float]],
        turn: int,
        sample: int,
        /,
    ) -> Plan: ...

class Engine(_Search):
    """The search with fused kernels, for a built-in rule where every secret weighs 1."""

    def __init__(
        self,
        rules: Rules,
        candidates: bytes,
        stop: Stop,
        probes: bool = True,
        threads: int = 1,
        table_bytes: int = ...,
        pruning: int = ...,
        seed: int = 0,
    ) -> None: ...

class TableEngine(_Search):
    """The search on a table of numbered replies, which it fills when it is made.

    The legal guesses are the codes of `rules` (its words, if it has any), the `candidates`, and
    any more `guesses`. These lists may overlap. Without `probes`, only candidates are guessed.
    `table_bytes` limits the memory for totals and bounds, which is apart from the replies.

    `weights` has a whole number, 0 or more, for each candidate; without it each weighs 1. Totals,
    bounds and estimates are then weighted. A secret that weighs nothing must still be won within
    the cap. One-step strategies take a part's weight as its size, and give ties to the heavier
    candidate. A call raises `OverflowError` if it cannot tell a total from `NEVER`.

    `replies` replaces the rule's scoring. It holds native 16-bit numbers under 65535: a row for
    each legal guess in ascending order, with one for each candidate. Codes are then only names, of
    `pegs` bytes that are each under `colors`. A guess wins exactly when it is the secret, whatever
    number stands there. Numbers under 254 make the search twice as fast.

    A guess that a call is given is played as it is, legal or not; with `replies`, it must have a
    row. `moves` lists one of the guesses that are worth the same, and none that is useless. In hard
    mode, the `secrets` must fit the rows. A game that is too large raises `ValueError` at once.
    """

    def __init__(
        self,
        rules: Rules,
        candidates: bytes,
        stop: Stop,
        probes: bool = True,
        threads: int = 1,
        table_bytes: int = ...,
        pruning: int = ...,
        seed: int = 0,
        guesses: bytes = b"",
        weights: Sequence[int] = (),
        replies: bytes | None = None,
    ) -> None: ...

def reply_table_bytes(
    rules: Rules, secrets: float, guesses: float, given_replies: bool = False
) -> float:
    """The memory that a `TableEngine` needs for the replies of so many secrets and guesses."""

def instruction_sets() -> list[str]: ...
def use_instruction_set(name: str, /) -> None: ...
def board_bytes(rules: Rules, candidates: float, probes: bool, /) -> float: ...
def count_codes(
    rules: Rules, rows: _Rows, most: int, steps: int, stop: Stop | None = None, /
) -> int | None:
    """How many codes fit. None if they are over `most`, or the steps ran out, or it was stopped."""

def list_codes(rules: Rules, rows: _Rows, count: int, stop: Stop | None = None, /) -> bytes: ...
def survey(
    rules: Rules, rows: _Rows, most: int, wanted: int, stop: Stop, /
) -> tuple[bytes, bool, float, bytes]:
    """Codes that fit, whether they are all, about how many fit (or 0), and a guess if none.
    Once stopped, it returns what it has."""

def partition(
    rules: Rules, secrets: bytes, guess: bytes, stop: Stop | None = None, /
) -> dict[int, bytes]: ...
def most_anagrams(rules: Rules, codes: bytes, stop: Stop, /) -> int:
    """The most codes that are anagrams of each other."""

def distinct_guesses(
    rules: Rules, secrets: bytes, probes: bool, most: int, stop: Stop, /
) -> tuple[bytes, list[float]] | None:
    """The lowest code of each class of equivalent guesses, and the classes' sizes."""

def tabulate(rules: Rules, secrets: bytes, guesses: bytes, threads: int, stop: Stop, /) -> bytes:
    """Native 32-bit part sizes, a row of replies for each guess. With long slots, each guess has
    instead its number of parts, then their replies, then their sizes."""
