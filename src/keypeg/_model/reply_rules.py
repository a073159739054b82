"""The reply rules that keypeg has.

To add one, write a subclass of `PegRule` here, and list it in `NAMED_RULES` at the end.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from keypeg._errors import IllegalError, ReplyError
from keypeg._errors.messages import Remedy
from keypeg._model.rows import BLANK, CACHED_REPLIES, Reply, Row, TotalReply, score, score_slots
from keypeg._model.rule_base import USUAL_NAMES, Names, PegRule, Shortcut

MARKS = {"g": "green", "-": "gray", "y": "yellow"}


class _UsualCounts(PegRule):
    """The base of the rules in which black, and any white, mean what they do in Mastermind."""

    has_deductions = True

    def why_impossible(self, row: Row) -> str:
        is_plain = len(set(row.guess)) == 1 and BLANK not in row.guess
        return "a guess of one color gets no white" if is_plain and row.reply.white else ""

    def told(self, reply: Reply) -> tuple[int | None, int | None]:
        return reply.black, None if reply.white is None else reply.black + reply.white


class BlackWhite(_UsualCounts):
    """Mastermind's own rule. A row that was played may leave its whites unknown."""

    scoring, format_level = "BLACK_WHITE", 0
    shortcuts = Shortcut.SYMMETRY | Shortcut.MIXES
    _key_pegs = USUAL_NAMES
    loss = "The replies are now counts, which do not say which place they are about."
    score = staticmethod(score)

    def replies(self, pegs: int) -> Sequence[Reply]:
        return [Reply(black, both - black) for both in range(pegs + 1) for black in range(both + 1)]

    def impossible(self, pegs: int) -> Sequence[Reply]:
        return [Reply(pegs - 1, 1)]

    def _own(self, pegs: int, reply: Reply) -> Reply:
        return reply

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


class BlackOnly(_UsualCounts):
    """A reply counts only the pegs in the right place. Fallout calls that the likeness."""

    name, has_flag = "black only", True
    scoring, format_level = "BLACK_ONLY", 0
    shortcuts = Shortcut.SYMMETRY | Shortcut.MIXES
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
    """Jotto's rule counts the pegs in common. They are held as whites, but the win is all black."""

    name, has_flag = "total only", True
    scoring, format_level = "TOTAL_ONLY", 1
    has_deductions = True
    counts = ("total",)
    loss = "The replies are now totals, which do not say what is in the right place."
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


class PerSlot(_UsualCounts):
    """Wordle's rule gives each peg a mark of its own."""

    name, has_flag = "per slot", True
    scoring, format_level = "PER_SLOT", 1
    marks = "-yg"
    legend = "Each place gets a mark: g is in place, y is misplaced, and - is neither."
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
        """Counts alone are accepted if they show that every peg has the same mark."""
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
    """Every per-slot reply. There may be too many to list, so each is worked out on demand.

    A reply's number has a digit in base three for each peg, the first peg's being the lowest. For
    speed, the digits are turned into marks five at a time.
    """

    def __init__(self, pegs: int) -> None:
        self._pegs = pegs
        self._fives = ["".join(marks)[::-1] for marks in itertools.product(PerSlot.marks, repeat=5)]
        self._reply = functools.lru_cache(maxsize=CACHED_REPLIES)(self._work_out)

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
# These are all the other rules, by their names. A new rule is one more entry here.
NAMED_RULES: dict[str, PegRule] = {
    rule.name: rule for rule in (BlackOnly(), TotalOnly(), PerSlot())
}
# These are the rules that also have a field of `Game`, a flag and a JSON key, by that key.
REPLY_RULES = {str(rule.key): rule for rule in NAMED_RULES.values() if rule.has_flag}


def chosen_rules(options: object) -> list[PegRule]:
    """List the rules that are switched on in a game or in options with the same attributes."""
    return [rule for key, rule in REPLY_RULES.items() if getattr(options, key)]
