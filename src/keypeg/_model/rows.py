"""Replies and rows, and the plain scorer that states what a reply means."""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from keypeg._errors import IllegalError, MalformedError, ReplyError, is_whole, quote

BLANK = "_"  # An empty hole. It matches nothing, unless the game has blanks.
_MOST_NAMED = 20  # A message names up to this many rows. Of more, it names only the first few.
_FIRST_NAMED = 10
CACHED_REPLIES = 1 << 12  # Per-slot replies are slow to make, so this many are kept.
_SLOTS = re.compile("[gyGY-]+")


class Reply(NamedTuple):
    """The answer to a guess.

    `black` counts the pegs of the right color in the right place, and `white` those of a right
    color in a wrong place. `white` is `None` if it is not known, as in a black-only game.

    >>> str(Reply(1, 2)), str(Reply(1, None))
    ('1b2w', '1bxw')
    >>> Reply.parse("1b2w")
    Reply(black=1, white=2)

    A per-slot reply, as in Wordle, also has a mark for each peg in `slots`. It unpacks as its two
    counts, but equals only a reply with the same marks. In a total-only game the total is held in
    `white`, except that the win is all black.

    >>> tuple(Reply.parse("gy--y")), tuple(Reply.parse("3t"))
    ((1, 2), (0, 3))
    """

    black: int
    white: int | None

    def __str__(self) -> str:
        return f"{self.black}b{'x' if self.white is None else self.white}w"

    @property
    def slots(self) -> str | None:
        """The marks of a per-slot reply, such as `gy--y`. In any other reply this is `None`."""
        return None

    @classmethod
    def from_slots(cls, slots: str) -> Reply:
        """Make a per-slot reply: `g` (green) is in place, `y` (yellow) misplaced, and `-` neither.

        >>> str(Reply.from_slots("GY--y"))
        'gy--y'
        """
        if not isinstance(slots, str) or not _SLOTS.fullmatch(slots):
            raise MalformedError(f"{quote(slots)} is not a mark for each peg; write it like gy--y")
        return _slot_reply(slots.lower())

    @classmethod
    def from_total(cls, total: int) -> Reply:
        """Make the total-only reply to a guess that has `total` pegs in common, but does not win.

        >>> str(Reply.from_total(3))
        '3t'
        """
        if not is_whole(total) or total < 0:
            raise IllegalError(f"a total is a count, not {quote(total)}")
        return TotalReply(0, int(total))

    @classmethod
    def parse(cls, text: str) -> Reply:
        """Read `1b2w`, `1bxw` for an unknown white, `3t` for a total, or `gy--y` for slots.

        A count that is left out is zero.
        """
        if _SLOTS.fullmatch(text):
            return cls.from_slots(text)
        if re.fullmatch("[0-9]{1,3}[tT]", text):
            return cls.from_total(int(text[:-1]))
        found = re.fullmatch(r"(?:([0-9]{1,3})b)?(?:([0-9]{1,3}|x)w)?", text.lower())
        if not text or not found:
            raise MalformedError(f"{quote(text)} is not a reply; write it like 1b2w")
        return cls(int(found[1] or 0), None if found[2] == "x" else int(found[2] or 0))


class _Spelled(Reply):
    """The base of the replies that have a spelling of their own, such as `3t` or `gy--y`.

    Changing a count gives a plain `Reply`, since the spelling would no longer be true. These
    replies sort by their counts, and then by their marks.
    """

    __slots__ = ()

    @classmethod
    def _make(cls, counts: Iterable[Any]) -> Reply:  # type: ignore[override]
        return Reply._make(counts)

    def _replace(self, **counts: Any) -> Reply:  # type: ignore[override]
        changed = Reply(*self)._replace(**counts)
        return self if tuple(changed) == tuple(self) else changed

    __replace__ = _replace

    def __hash__(self) -> int:
        return hash(self.slots or tuple(self))

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, other) is True and self.slots == getattr(other, "slots", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: tuple[Any, ...]) -> bool:
        return _order(self) < _order(other)

    def __le__(self, other: tuple[Any, ...]) -> bool:
        return _order(self) <= _order(other)

    def __gt__(self, other: tuple[Any, ...]) -> bool:
        return _order(self) > _order(other)

    def __ge__(self, other: tuple[Any, ...]) -> bool:
        return _order(self) >= _order(other)


class TotalReply(_Spelled):
    """A total. It equals `Reply(0, total)`, but is written like `3t`, and other games refuse it."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.white}t"

    def __repr__(self) -> str:
        return f"Reply.from_total({self.white})"


class _SlotReply(_Spelled):
    """A per-slot reply. Only `_slot_reply` makes one, so its counts always match its marks."""

    _marks: str

    def __new__(cls, black: int, white: int | None) -> Reply:  # type: ignore[misc]
        """`dataclasses.asdict` calls this with the counts alone, so it gets a plain `Reply`."""
        return Reply(black, white)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a reply cannot be changed")

    @property
    def slots(self) -> str:
        return self._marks

    def __str__(self) -> str:
        return self._marks

    def __repr__(self) -> str:
        return f"Reply.from_slots({self._marks!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _slot_reply, (self._marks,)

    def __hash__(self) -> int:
        return hash(self._marks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SlotReply) and self._marks == other._marks


def _order(reply: tuple[Any, ...]) -> tuple[Any, ...]:
    return (*reply, getattr(reply, "slots", None) or "")


@functools.lru_cache(maxsize=CACHED_REPLIES)
def _slot_reply(marks: str) -> Reply:
    reply = tuple.__new__(_SlotReply, (marks.count("g"), marks.count("y")))
    vars(reply)["_marks"] = marks
    return reply


class Row(NamedTuple):
    """A guess and the reply that it got.

    >>> Row.parse("1122=1b0w")
    Row(guess='1122', reply=Reply(black=1, white=0))
    >>> str(Row("1122", Reply(1, 0)))
    '1122=1b0w'
    """

    guess: str
    reply: Reply

    def __str__(self) -> str:
        return f"{self.guess}={self.reply}"

    @classmethod
    def parse(cls, text: str) -> Row:
        """Read a row that is written like `1122=1b0w`. For any other notation, use `read_rows`."""
        guess, _, reply = text.strip().rpartition("=")
        if not guess or not reply:
            raise MalformedError(f"{quote(text)} is not a row; write it like 1122=1b0w")
        return cls(guess, Reply.parse(reply))


RowLike = tuple[str, tuple[int, int | None]]


def rows_named(numbers: Iterable[int]) -> str:
    """Name rows for a message, as `row 1` or `rows 1, 2 and 4`. A long list is cut short."""
    *others, last = map(str, numbers)
    if len(others) >= _MOST_NAMED:
        return (
            f"rows {', '.join(others[:_FIRST_NAMED])} and {len(others) + 1 - _FIRST_NAMED:,} more"
        )
    return f"rows {', '.join(others)} and {last}" if others else f"row {last}"


_counted_reply = functools.cache(Reply)  # Looking a reply up is quicker than making it again.


def score(guess: str, secret: str) -> Reply:
    """Black counts equal pegs. White counts the other pegs that can be paired by color."""
    black = sum(map(operator.eq, guess, secret))
    paired = 0
    for symbol in guess:
        if symbol in secret:
            secret = secret.replace(symbol, "", 1)
            paired += 1
    return _counted_reply(black, paired - black)


def score_slots(guess: str, secret: str) -> Reply:
    """Equal pegs are marked first. The secret's other pegs are then paired from the left."""
    unpaired = [theirs for ours, theirs in zip(guess, secret, strict=True) if ours != theirs]
    marks = ""
    for ours, theirs in zip(guess, secret, strict=True):
        if ours == theirs:
            marks += "g"
        elif ours in unpaired:
            unpaired.remove(ours)
            marks += "y"
        else:
            marks += "-"
    return _slot_reply(marks)


def check_reply(pegs: int, reply: tuple[int, int | None]) -> Reply:
    """Check that a caller's reply is two counts that a code of so many pegs could get."""
    if (
        not isinstance(reply, tuple | list)
        or len(reply) != 2
        or not (is_whole(reply[0]) and (reply[1] is None or is_whole(reply[1])))
        or min(int(reply[0]), int(reply[1] or 0)) < 0
    ):
        raise IllegalError(f"a reply is two counts, black and white, not {quote(reply)}")
    if not isinstance(reply, _Spelled):
        reply = Reply(int(reply[0]), None if reply[1] is None else int(reply[1]))
    if reply.slots and len(reply.slots) != pegs:
        raise IllegalError(f"the reply {reply} has {len(reply.slots)} marks, for {pegs} pegs")
    if reply.black + (reply.white or 0) > pegs:
        raise ReplyError(f"the reply {reply} has more key pegs than the code's {pegs}", str(reply))
    return reply
