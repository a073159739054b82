"""Reply rules. Each is one object, `game.rule`, and no other code asks which one it is.

`Rule` is what any guessing game needs, whatever its replies are. `PegRule` adds what can be said
of replies that are made of key pegs, and its four subclasses are the rules that keypeg has.
"""

from __future__ import annotations

import enum
import functools
import itertools
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from keypeg._errors import IllegalError, ReplyError
from keypeg._errors.messages import Remedy
from keypeg._model.rows import BLANK, Reply, Row, TotalReply, check_reply, score, score_slots

R = TypeVar("R", bound=Hashable)
Names = tuple[str, str]  # What the player calls the black and the white key peg.
USUAL_NAMES = "black", "white"
MARKS = {"g": "green", "-": "gray", "y": "yellow"}


class Shortcut(enum.Flag):
    """What the search may skip under a rule. docs/reply-rules.md explains each."""

    NONE = 0
    SYMMETRY = enum.auto()  # Renaming colors or moving pegs keeps a guess's parts.
    MIXES = enum.auto()  # Guesses with the same colors differ only in their blacks.
    ANAGRAMS = enum.auto()  # No reply but the win tells anagrams apart.


class Rule(ABC, Generic[R]):
    """How a guess is answered. A reply may be any hashable value."""

    name = ""  # In a game's name. The usual rule has none.
    key: str | None = None  # The argument, flag and JSON key that chooses it.
    shortcuts = Shortcut.NONE
    has_many_replies = True  # Whether they are too many to give each a column of a table.
    has_hard_mode = False
    has_pegs = False  # Whether codes are rows of symbols, so that one can reason about their parts.
    marks = ""  # Those that each peg can get, if a reply marks the pegs one by one.

    def __repr__(self) -> str:
        return f"<Rule: {self.name or 'black and white'}>"

    @abstractmethod
    def score(self, guess: str, secret: str) -> R:
        """The reply that the guess gets. Both codes have been checked."""

    @abstractmethod
    def replies(self, pegs: int) -> Sequence[R]:
        """Every reply, in the order of their numbers. The last one wins."""

    @abstractmethod
    def wins(self, pegs: int, reply: R) -> bool:
        """Whether the reply says that the guess is the secret."""

    @abstractmethod
    def checked(self, pegs: int, reply: Any) -> R:
        """A caller's reply in this rule's own form. Raises `IllegalError` if it has none."""

    @abstractmethod
    def parse(self, pegs: int, text: str) -> R:
        """Read what `text` writes."""

    def text(self, reply: R) -> str:
        """The reply as rows and files write it."""
        return str(reply)

    def checked_for(self, pegs: int, guess: str, reply: Any) -> R:
        """`checked`, for the reply to this guess."""
        return self.checked(pegs, reply)

    @abstractmethod
    def order(self, reply: R) -> tuple[Any, ...]:
        """The key by which replies are sorted."""

    def why_impossible(self, row: Row) -> str:
        """Why no secret gives the row, if the row alone shows it."""
        return ""

    def is_complete(self, reply: R) -> bool:
        """Whether a reply that was played leaves nothing unknown."""
        return True

    def allows(self, given: R, reply: R) -> bool:
        """Whether a reply is the one that was played, which may be incomplete."""
        return given == reply

    def distance(self, given: R, reply: R) -> tuple[int, int]:
        """How large a mistake it would be to give one reply for the other."""
        return int(given != reply), 0

    def why_not_hard(self, played: str, reply: R, guess: str) -> str:
        """What hard mode asks of a guess after one row, if the guess does not do it."""
        return ""


class PegRule(Rule[Reply]):
    """A rule whose replies are key pegs, which `Reply` counts."""

    scoring: str  # Its twin in the core, as a name in `_core.Scoring`.
    counts: tuple[str, ...]  # The numbers that a player gives: "black", "white" or "total".
    legend = ""  # A sentence that a puzzle needs above its clues.
    loss = ""  # A sentence about what rows no longer say once they are carried over to this rule.
    in_first_formats = True  # Whether the first version of each stored format can hold it.
    has_many_replies = False
    has_pegs = True
    shortcuts = Shortcut.SYMMETRY | Shortcut.MIXES
    _how = "The small key pegs say how close you are, but not which pegs they are about."
    _key_pegs: tuple[str, ...] = ()  # The page's colors for a peg in place and a misplaced one.
    _word_tries: int | None = None  # The guesses that a word game gives, where there is a custom.

    @property
    def sees_places(self) -> bool:
        """Whether a reply depends on where the guess has its pegs."""
        return "total" not in self.counts

    @property
    def sees_misplaced(self) -> bool:
        """Whether a right color in a wrong place adds to a reply."""
        return self.counts != ("black",)

    def impossible(self, pegs: int) -> Sequence[Reply]:
        """Those of `replies` that have a number, but that no guess can get."""
        return ()

    def wins(self, pegs: int, reply: Reply) -> bool:
        return reply.black == pegs

    def order(self, reply: Reply) -> tuple[Any, ...]:
        return (*reply, reply.slots)

    def parse(self, pegs: int, text: str) -> Reply:
        return self.checked(pegs, Reply.parse(text))

    def from_marks(self, marks: str) -> Reply:
        """The reply that some key pegs give: `g` for in place, `y` for misplaced, `-` for none."""
        return Reply(marks.count("g"), marks.count("y"))

    def from_count(self, count: int) -> Reply | None:
        """The reply that is this one number, if one number is a whole reply."""
        return None

    def text(self, reply: Reply) -> str:
        """A tree made by hand may have plain pairs for replies."""
        return str(reply if isinstance(reply, Reply) else Reply(*reply))

    def checked(self, pegs: int, reply: Any) -> Reply:
        given = check_reply(pegs, reply)
        if given.slots and not self.marks:
            raise IllegalError(
                f"the reply {given} marks each peg, but the game's replies do not",
                remedy=Remedy("use {}", per_slot=True),
            )
        if isinstance(given, TotalReply) and "total" not in self.counts:
            raise IllegalError(
                f"the reply {given} is a total, but the game's replies are not",
                remedy=Remedy("use {}", total_only=True),
            )
        return self._own(pegs, given)

    def _own(self, pegs: int, reply: Reply) -> Reply:
        return reply

    def why_impossible(self, row: Row) -> str:
        is_plain = len(set(row.guess)) == 1 and BLANK not in row.guess
        return "a guess of one color gets no white" if is_plain and row.reply.white else ""

    def told(self, reply: Reply) -> tuple[int | None, int | None]:
        """How many pegs are in place, and how many are in common, as far as the reply tells."""
        return reply.black, None if reply.white is None else reply.black + reply.white

    def carried(self, pegs: int, old: PegRule, reply: Reply) -> Reply | None:
        """The reply that the same secret gives under this rule, if the old rule's reply tells."""
        if old.wins(pegs, reply):
            return self.replies(pegs)[-1]
        placed, common = old.told(reply)
        return self._from_counts(pegs, 0 if common == 0 else placed, common, reply.slots)

    @abstractmethod
    def _from_counts(
        self, pegs: int, placed: int | None, common: int | None, slots: str | None
    ) -> Reply | None: ...

    def distance(self, given: Reply, reply: Reply) -> tuple[int, int]:
        black, white = reply.black - given.black, (reply.white or 0) - (given.white or 0)
        # One key peg of the wrong color changes both counts, and is likelier than two mistakes.
        return abs(black) + abs(white), abs(black + white)

    def title(self, of_words: bool) -> str:
        """Its name in the line above a board."""
        return self.name

    @abstractmethod
    def in_words(self, reply: Reply, of_words: bool, names: Names = USUAL_NAMES) -> str:
        """The reply as a board shows it."""

    def clue(self, reply: Reply, of_words: bool) -> str:
        """The reply as a puzzle words it."""
        return self.in_words(reply, of_words)

    @abstractmethod
    def meaning(self, peg: str, names: Names = USUAL_NAMES) -> str:
        """A sentence that tells a new player what a reply says. `peg` is what a code is made of:
        color, letter or symbol."""

    @abstractmethod
    def example(self, pegs: int, names: Names = USUAL_NAMES) -> tuple[str, str]:
        """A reply to type, and what it says."""

    def drawing(self) -> dict[str, object]:
        """What the page needs to draw a reply, to ask for one, and to explain it."""
        return {
            "key": self.key,
            "counters": () if self.marks else self.counts,
            "marks": self.marks,
            "key_pegs": self._key_pegs,
            "has_hard_mode": self.has_hard_mode,
            "word_tries": self._word_tries,
            "how": self._how,
        }


class BlackWhite(PegRule):
    """Mastermind's own rule. A row that was played may leave its whites unknown."""

    scoring = "BLACK_WHITE"
    counts = _key_pegs = USUAL_NAMES
    loss = "The replies are now counts, which do not say which place they are about."
    score = staticmethod(score)

    def replies(self, pegs: int) -> Sequence[Reply]:
        return [Reply(black, both - black) for both in range(pegs + 1) for black in range(both + 1)]

    def impossible(self, pegs: int) -> Sequence[Reply]:
        return [Reply(pegs - 1, 1)]

    def is_complete(self, reply: Reply) -> bool:
        return reply.white is not None

    def allows(self, given: Reply, reply: Reply) -> bool:
        return given.black == reply.black if given.white is None else given == reply

    def _from_counts(
        self, pegs: int, placed: int | None, common: int | None, slots: str | None
    ) -> Reply | None:
        if placed is None:
            return None
        return Reply(placed, None if common is None else common - placed)

    def in_words(self, reply: Reply, of_words: bool, names: Names = USUAL_NAMES) -> str:
        whites = "unknown" if reply.white is None else reply.white
        return f"{reply.black} {names[0]}, {whites} {names[1]}"

    def clue(self, reply: Reply, of_words: bool) -> str:
        if reply.white is None:
            return f"likeness {reply.black}" if of_words else f"{reply.black} black, ? white"
        return self.in_words(reply, of_words)

    def meaning(self, peg: str, names: Names = USUAL_NAMES) -> str:
        return (
            f"{names[0].capitalize()} counts the right colors in the right place, "
            f"and {names[1]} those in the wrong place."
        )

    def example(self, pegs: int, names: Names = USUAL_NAMES) -> tuple[str, str]:
        return "1 0", f"one {names[0]}, no {names[1]}"


class BlackOnly(PegRule):
    """Fallout's likeness: the number of pegs in the right place."""

    name, key, scoring = "black only", "black_only", "BLACK_ONLY"
    counts = _key_pegs = ("black",)
    loss = "The replies now count only what is in the right place."

    def score(self, guess: str, secret: str) -> Reply:
        return Reply(sum(map(str.__eq__, guess, secret)), None)

    def replies(self, pegs: int) -> Sequence[Reply]:
        return [Reply(black, None) for black in range(pegs + 1)]

    def from_count(self, count: int) -> Reply:
        return Reply(count, None)

    def text(self, reply: Reply) -> str:
        return f"{reply[0]}b"

    def _own(self, pegs: int, reply: Reply) -> Reply:
        if reply.white:
            message = f"the reply {reply} has whites, but the game is black only"
            raise ReplyError(message, str(reply))
        return Reply(reply.black, None)

    def _from_counts(
        self, pegs: int, placed: int | None, common: int | None, slots: str | None
    ) -> Reply | None:
        return None if placed is None else Reply(placed, None)

    def title(self, of_words: bool) -> str:
        return "likeness only" if of_words else self.name

    def in_words(self, reply: Reply, of_words: bool, names: Names = USUAL_NAMES) -> str:
        return f"likeness {reply.black}" if of_words else f"{reply.black} {names[0]}"

    def meaning(self, peg: str, names: Names = USUAL_NAMES) -> str:
        if peg != "color":
            return f"The likeness counts the {peg}s in the right place."
        return f"{names[0].capitalize()} counts the right colors in the right place."

    def example(self, pegs: int, names: Names = USUAL_NAMES) -> tuple[str, str]:
        return "1", "one in place"


class TotalOnly(PegRule):
    """Jotto's rule: the pegs in common. They count as white, and only the win is all black."""

    name, key, scoring = "total only", "total_only", "TOTAL_ONLY"
    counts = ("total",)
    loss = "The replies are now totals, which do not say what is in the right place."
    in_first_formats = False
    shortcuts = Shortcut.SYMMETRY | Shortcut.ANAGRAMS
    _how = (
        "The number counts the colors that are right, in any place. Only the secret itself wins, "
        "so a full count may be the right colors in another order."
    )

    def score(self, guess: str, secret: str) -> Reply:
        reply = score(guess, secret)
        return reply if guess == secret else TotalReply(0, reply.black + (reply.white or 0))

    def replies(self, pegs: int) -> Sequence[Reply]:
        return [*map(Reply.from_total, range(pegs + 1)), Reply(pegs, 0)]

    def from_count(self, count: int) -> Reply:
        return Reply.from_total(count)

    def text(self, reply: Reply) -> str:
        return super().text(reply) if reply[0] else f"{reply[1]}t"

    def _own(self, pegs: int, reply: Reply) -> Reply:
        if reply.black == pegs:
            return Reply(pegs, 0)
        if reply.black or reply.white is None:
            raise IllegalError(
                f"the reply {reply} counts blacks, but the game is total only",
                remedy=Remedy(f"give the total, like {reply.black + (reply.white or 0)}t"),
            )
        return TotalReply(0, reply.white)

    def why_impossible(self, row: Row) -> str:
        return ""

    def told(self, reply: Reply) -> tuple[int | None, int | None]:
        return reply.black or None, reply.black or reply.white

    def _from_counts(
        self, pegs: int, placed: int | None, common: int | None, slots: str | None
    ) -> Reply | None:
        return None if common is None else Reply.from_total(common)

    def distance(self, given: Reply, reply: Reply) -> tuple[int, int]:
        return super().distance(given, reply)[1], abs(reply.black - given.black)

    def in_words(self, reply: Reply, of_words: bool, names: Names = USUAL_NAMES) -> str:
        return "a win" if reply.black else f"{reply.white} in common"

    def meaning(self, peg: str, names: Names = USUAL_NAMES) -> str:
        return f"The reply counts the {peg}s in common, wherever they are."

    def example(self, pegs: int, names: Names = USUAL_NAMES) -> tuple[str, str]:
        return "1", "one in common; type win if it is the secret"


class PerSlot(PegRule):
    """Wordle's rule: a mark for each peg."""

    name, key, scoring = "per slot", "per_slot", "PER_SLOT"
    counts = USUAL_NAMES
    marks = "-yg"
    legend = "Each place gets a mark: g is in place, y is misplaced, and - is neither."
    in_first_formats = False
    has_many_replies = has_hard_mode = True
    shortcuts = Shortcut.SYMMETRY
    _how = "Each peg gets a key peg of its own, in the same order."
    _key_pegs = "green", "yellow"
    _word_tries = 6
    score = staticmethod(score_slots)

    def replies(self, pegs: int) -> Sequence[Reply]:
        return _SlotReplies(pegs)

    def impossible(self, pegs: int) -> Sequence[Reply]:
        return [Reply.from_slots(("g" * peg + "y").ljust(pegs, "g")) for peg in range(pegs)]

    def from_marks(self, marks: str) -> Reply:
        return Reply.from_slots(marks)

    def _own(self, pegs: int, reply: Reply) -> Reply:
        """Counts will do where all the marks are the same."""
        if reply.slots:
            return reply
        if reply.black == pegs:
            return Reply.from_slots("g" * pegs)
        if reply.black == 0 and reply.white in (0, pegs):
            return Reply.from_slots(("y" if reply.white else "-") * pegs)
        raise IllegalError(
            f"the reply {reply} has only counts, but the game is per slot",
            remedy=Remedy(f"give a mark for each peg, like {'gy'.ljust(pegs, '-')[:pegs]}"),
        )

    def why_impossible(self, row: Row) -> str:
        if why := super().why_impossible(row):
            return why
        unmarked = set()
        for symbol, mark in zip(row.guess, row.reply.slots or "", strict=True):
            if mark == "y" and symbol in unmarked:
                return (
                    f"yellows go from the left, but a later {symbol} has one where an earlier "
                    "has none"
                )
            if mark == "-":
                unmarked.add(symbol)
        return ""

    def why_not_hard(self, played: str, reply: Reply, guess: str) -> str:
        """Greens stay in place, and each marked symbol is used as often as it was marked."""
        marked = [*zip(played, reply.slots or "", strict=True)]
        for place, (symbol, mark) in enumerate(marked):
            if mark == "g" and guess[place] != symbol:
                return f"keep {symbol} in place {place + 1}"
        for symbol, times in Counter(symbol for symbol, mark in marked if mark != "-").items():
            if guess.count(symbol) < times:
                return f"use {symbol}" + f" {times} times" * (times > 1)
        return ""

    def _from_counts(
        self, pegs: int, placed: int | None, common: int | None, slots: str | None
    ) -> Reply | None:
        slots = "-" * pegs if common == 0 else slots
        return Reply.from_slots(slots) if slots else None

    def distance(self, given: Reply, reply: Reply) -> tuple[int, int]:
        wrong = sum(map(str.__ne__, given.slots or "", reply.slots or ""))
        return wrong, super().distance(given, reply)[1]

    def in_words(self, reply: Reply, of_words: bool, names: Names = USUAL_NAMES) -> str:
        return f"{reply.slots} ({reply.black} in place, {reply.white} misplaced)"

    def clue(self, reply: Reply, of_words: bool) -> str:
        return ", ".join(MARKS[mark] for mark in reply.slots or "")

    def meaning(self, peg: str, names: Names = USUAL_NAMES) -> str:
        return f"Each {peg} is marked g if it is in place, and y if it belongs elsewhere."

    def example(self, pegs: int, names: Names = USUAL_NAMES) -> tuple[str, str]:
        slots = "gy".ljust(pegs, "-") if pegs > 2 else "g-"[:pegs]
        return slots, "g in place, y misplaced, - neither"


class _SlotReplies(Sequence[Reply]):
    """Every per-slot reply, as a number in base three. There may be too many to list."""

    def __init__(self, pegs: int) -> None:
        self._pegs = pegs
        self._fives = ["".join(marks)[::-1] for marks in itertools.product(PerSlot.marks, repeat=5)]
        self._reply = functools.lru_cache(maxsize=1 << 12)(self._work_out)

    def _work_out(self, number: int) -> Reply:
        fives = [self._fives[number // 3**peg % 3**5] for peg in range(0, self._pegs, 5)]
        return Reply.from_slots("".join(fives)[: self._pegs])

    def __len__(self) -> int:
        return int(3**self._pegs)

    def __getitem__(self, number: int) -> Reply:  # type: ignore[override]
        return self._reply(range(3**self._pegs)[number])

    def __contains__(self, reply: object) -> bool:
        return isinstance(reply, Reply) and len(reply.slots or "") == self._pegs

    def __iter__(self) -> Iterator[Reply]:
        return map(self._reply, range(3**self._pegs))

    def index(self, reply: Reply) -> int:  # type: ignore[override]
        return sum(PerSlot.marks.index(mark) * 3**peg for peg, mark in enumerate(reply.slots or ""))


USUAL_RULE: PegRule = BlackWhite()
# The other rules, by the argument, flag and JSON key that chooses each.
REPLY_RULES: dict[str, PegRule] = {
    str(rule.key): rule for rule in (BlackOnly(), TotalOnly(), PerSlot())
}


def chosen_rules(options: object) -> list[PegRule]:
    """The rules that are set among some options, which have an attribute for each key."""
    return [rule for key, rule in REPLY_RULES.items() if getattr(options, key)]
