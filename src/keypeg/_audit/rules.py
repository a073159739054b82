"""The audit's own statement of the game, a position and the goal.

A code is its index in `Game.codes`, and a set of codes is an ascending array of such indices. A
total adds up the guesses for each secret, times that secret's weight. The floor of a set is a lower
bound on its total that needs no search, since it follows from the set's size and weights.
"""

from __future__ import annotations

import functools
import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg._audit import scoring
from keypeg._audit.scoring import Colors, Replies
from keypeg._errors import MalformedError, TooLargeError

NEVER = 1 << 30  # The total of a set that no strategy wins within the cap.
MAX_CODES = 1 << 21  # The audit lists every legal guess in memory.
_FEW_REPLIES = 1 << 13  # Below this, a counter for each reply is quicker than a sort.
_BATCH = 1 << 17  # About this many replies are worked out at once, which fits a processor's cache.

Codes = NDArray[np.intp]


class WrongEvidence(Exception):
    """The file's evidence is wrong. The message says where."""


class Game:
    """The game that a checkpoint's first line states. The reader has checked its `rules`.

    `codes` has a row for each legal guess, lowest first, and `secrets` are some of those codes.
    `weights` has a number for each code, which is 0 if the code is not a secret.
    """

    def __init__(self, **rules: Any) -> None:
        self.rules = rules
        self.pegs: int = rules["pegs"]
        self.colors: int = rules["colors"]
        self.symbols: str = rules["symbols"]
        guesses, weights = rules.get("guesses", ()), rules.get("weights", ())
        self.hard = bool(rules.get("hard"))
        self.has_words, self.has_weights = bool(rules["words"]), bool(weights)
        # In a plain game, the legal guesses are always the secrets, and these all weigh the same.
        self.is_plain = not (guesses or weights or self.hard)
        # No secret starts with this color. It is 0 if a secret may start with any.
        self.zero = 0 if rules["leading_zero"] else self.symbols.find("0") + 1

        codes = self._secret_codes(most=MAX_CODES - len(guesses))
        if rules.get("per_slot") and self.pegs > scoring.MAX_MARKS:
            raise TooLargeError(f"cannot audit a per-slot game of over {scoring.MAX_MARKS} pegs")
        if sum(weights) >= NEVER:
            raise TooLargeError(f"cannot audit a game whose weights add up to {NEVER:,} or more")
        chosen = (rule for key, rule in scoring.RULES.items() if rules.get(key))
        self.rule = next(chosen, scoring.BlackWhite)(self.pegs)

        self.codes: Colors = codes[codes[:, 0] != self.zero]
        self.secrets: Codes = np.arange(len(self.codes))
        if guesses:
            both = np.concatenate([self.codes, [self.colors_of(guess) for guess in guesses]])
            self.codes, places = np.unique(both, axis=0, return_inverse=True)
            self.secrets = places.ravel()[self.secrets]
        self._sorted = self.codes.view(f"S{self.pegs}").ravel()
        # The same guesses come up at many positions.
        self.find, self.text = functools.cache(self._find), functools.cache(self._text)
        if weights and len(weights) != len(self.secrets):
            raise MalformedError("line 1 of the checkpoint is damaged: each secret needs a weight")
        self.weights = np.zeros(len(self.codes), np.int64)
        self.weights[self.secrets] = weights or 1

    def _secret_codes(self, most: int) -> Colors:
        """The secrets, lowest first, including any that start with a barred zero."""
        words, repeats = self.rules["words"], self.rules["repeats"]
        pegs, colors = self.pegs, self.colors
        if (len(words) or (colors**pegs if repeats else math.perm(colors, pegs))) > most:
            raise TooLargeError(
                f"the game {pegs}x{colors} is too large to audit: it has over {MAX_CODES:,} codes"
            )
        if words:
            return np.unique([self.colors_of(word) for word in words], axis=0)
        each = range(1, colors + 1)
        codes = itertools.product(*[each] * pegs) if repeats else itertools.permutations(each, pegs)
        return np.fromiter(itertools.chain.from_iterable(codes), np.uint8).reshape(-1, pegs)

    def colors_of(self, text: str) -> Colors:
        return np.array([self.symbols.find(symbol) + 1 for symbol in text], np.uint8)

    def _find(self, text: str) -> int | None:
        """The legal code with this text, if there is one."""
        if len(text) != self.pegs:
            return None
        colors = self.colors_of(text).tobytes()
        code = int(self._sorted.searchsorted(colors))
        return code if self.codes[code : code + 1].tobytes() == colors else None

    def _text(self, code: int) -> str:
        return "".join(self.symbols[color - 1] for color in self.codes[code].tolist())

    def row_text(self, guess: int, reply: int) -> str:
        return f"{self.text(guess)}={self.rule.text(reply)}"

    def turns(self, size: int) -> Codes:
        """For a set of this size, the earliest turn that can win its first, second, ... code.

        One guess wins at most one code and leaves at most `branches` parts, so d guesses win at
        most w(d) = 1 + branches * w(d - 1).
        """
        won = [0]
        while won[-1] < size:
            won.append(min(size, 1 + self.rule.branches * won[-1]))
        return np.repeat(np.arange(1, len(won)), np.diff(won))


class Parts(NamedTuple):
    """What is known without a search about the parts of some guesses.

    A part is the codes that give a guess one reply, other than the win. `per_guess` counts the
    parts of each guess. The other arrays have an entry for each part, by guess and then by reply.
    """

    per_guess: Codes
    reply: Codes
    size: Codes
    floor: Codes
    in_turn: Codes  # An upper bound, from guessing the codes one after another, heaviest first.

    def by_guess(self, values: Codes) -> list[list[int]]:
        """Cut an array that has an entry for each part into a list for each guess."""
        listed, ends = values.tolist(), self.per_guess.cumsum().tolist()
        return [listed[start:end] for start, end in itertools.pairwise([0, *ends])]


class Position:
    """The `codes` that fit some rows, and the guesses that hard mode has `allowed` since then.

    `allowed` is None if every guess of the game is.
    """

    def __init__(self, game: Game, codes: Codes, allowed: Codes | None = None) -> None:
        self.game, self.codes, self.allowed = game, codes, allowed
        self.weights = game.weights[codes]
        self.weight = int(self.weights.sum())
        self._secrets = scoring.Secrets(game.codes[codes], game.colors)

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def legal(self) -> Codes:
        """The guesses that the game allows here. They include every candidate."""
        return np.arange(len(self.game.codes)) if self.allowed is None else self.allowed

    def allowed_after(self, played: Colors, reply: int) -> Codes | None:
        if not self.game.hard:
            return None
        legal, marks = self.legal, self.game.rule.text(reply)
        return legal[scoring.keep_hard_mode(self.game.codes[legal], played, marks)]

    def after(self, played: Colors, replies: list[int]) -> Position:
        """The position after a guess that got one of these replies."""
        fits = np.isin(self.game.rule.replies(played, self._secrets), replies)
        return Position(self.game, self.codes[fits], self.allowed_after(played, replies[0]))

    def replies(self, guess: int | Codes) -> Replies:
        return self.game.rule.replies(self.game.codes[guess], self._secrets)

    def floor(self, left: int | None) -> int:
        """The floor of all the codes. It gives the earliest turns to the heaviest."""
        turns = self.game.turns(len(self))
        if left is not None and turns[-1] > left:
            return NEVER
        return min(NEVER - 1, int(np.sort(self.weights)[::-1] @ turns))

    def outline(self, guesses: list[int], left: int | None) -> Parts:
        """The parts of these guesses. Each part has `left` more guesses."""
        win, turns = self.game.rule.win, self.game.turns(len(self))
        by_sorting = self.game.has_weights or win >= _FEW_REPLIES
        outline = self._outline_by_sorting if by_sorting else self._outline_by_counting
        work = len(guesses) * (len(self) + (0 if by_sorting else win))
        batches = np.array_split(np.array(guesses, np.intp), 1 + work // _BATCH)
        outlines = [outline(self.replies(batch), turns) for batch in batches]
        parts = Parts(*map(np.concatenate, zip(*outlines, strict=True)))
        floors = parts.floor.clip(max=NEVER - 1)
        if left is not None:
            floors[turns[parts.size - 1] > left] = NEVER
        return parts._replace(floor=floors)

    def _outline_by_counting(self, replies: Replies, turns: Codes) -> Parts:
        counts = np.zeros((len(replies), self.game.rule.win), np.int64)
        for counted, given in zip(counts, replies, strict=True):
            counted[:] = np.bincount(given, minlength=len(counted))[: len(counted)]
        guess, reply = counts.nonzero()
        size = counts[guess, reply]
        per_guess = np.count_nonzero(counts, axis=1)
        return Parts(per_guess, reply, size, turns.cumsum()[size - 1], size * (size + 1) // 2)

    def _outline_by_sorting(self, replies: Replies, turns: Codes) -> Parts:
        # Each guess's row is sorted by reply, and then heaviest first.
        order = np.lexsort((np.broadcast_to(-self.weights, replies.shape), replies))
        replies = np.take_along_axis(replies, order, axis=1)
        is_open = replies != self.game.rule.win
        is_first = np.diff(replies, prepend=-1) != 0
        weights, starts = self.weights[order][is_open], np.flatnonzero(is_first[is_open])
        size = np.diff(starts, append=len(weights))
        ranks = np.arange(len(weights)) - np.repeat(starts, size)
        floor = np.add.reduceat(weights * turns[ranks], starts)
        in_turn = np.add.reduceat(weights * (ranks + 1), starts)
        per_guess = np.count_nonzero(is_first & is_open, axis=1)
        return Parts(per_guess, replies[is_open][starts], size, floor, in_turn)

    def parts(self, guess: int) -> dict[int, Codes]:
        """The codes that give each reply, in order. The code that is won is in no part."""
        replies = self.replies(guess)
        given = sorted(set(replies.tolist()) - {self.game.rule.win})
        return {reply: self.codes[replies == reply] for reply in given}


def add_up(weight: int, parts: list[int]) -> int:
    """A guess's bound, from the bounds of its parts. It is `NEVER` only if one of those is."""
    return NEVER if NEVER in parts else min(NEVER - 1, weight + sum(parts))


class Goal(NamedTuple):
    """The limits on a strategy from some position on. None means that there is no limit."""

    left: int | None  # How many more guesses are allowed.
    free: int | None  # How many of the next guesses need not be candidates.
    first: int | None  # The next guess is this one, whether or not it is a candidate.

    def after_guess(self) -> Goal:
        left, free = (None if n is None else max(0, n - 1) for n in (self.left, self.free))
        return Goal(left, free, None)

    def guesses(self, position: Position) -> Codes:
        """Every guess that may come next."""
        if self.first is not None:
            return np.array([self.first])
        return position.codes if self.free == 0 else position.legal
