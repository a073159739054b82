"""What a reply rule must do. A game's rule is `game.rule`, and no other code asks which it is.

`Rule` is what any guessing game needs, whatever its replies are. `PegRule` adds what is needed to
read and show replies that are made of key pegs. The rules themselves are in `reply_rules.py`.
"""

from __future__ import annotations

import enum
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, Generic, TypeVar

from keypeg._errors import IllegalError, ReplyError
from keypeg._errors.messages import Remedy
from keypeg._model.rows import Reply, Row, TotalReply, check_reply

R = TypeVar("R", bound=Hashable)
Names = tuple[str, str]  # These are what the player calls the black and the white key peg.
USUAL_NAMES = "black", "white"


class Shortcut(enum.Flag):
    """What the search may skip under a rule. docs/architecture.md explains each."""

    NONE = 0
    SYMMETRY = enum.auto()  # Renaming colors or moving pegs does not change how secrets split.
    MIXES = enum.auto()  # Guesses with the same colors get replies that differ only in blacks.
    ANAGRAMS = enum.auto()  # Only a win tells apart codes with the same colors in another order.


class Rule(ABC, Generic[R]):
    """How a guess is answered. A reply may be any hashable value."""

    name = ""  # It follows the size in a game's name: `4x6 black only`. The usual rule has none.
    shortcuts = Shortcut.NONE
    has_many_replies = True  # Whether replies are too many to give each a column of a table.
    has_hard_mode = False
    has_pegs = False  # Whether codes are rows of symbols, so that one can reason about their parts.
    marks = ""  # If a reply marks the pegs one by one, these are the marks that a peg can get.

    @property
    def key(self) -> str | None:
        """The name as an argument or a JSON key spells it. The usual rule has `None`."""
        return self.name.replace(" ", "_") or None

    def __repr__(self) -> str:
        return f"<Rule: {self.name or 'black and white'}>"

    @abstractmethod
    def score(self, guess: str, secret: str) -> R:
        """Return the reply that the guess gets. Both codes have already been checked."""

    @abstractmethod
    def replies(self, pegs: int) -> Sequence[R]:
        """List every reply. A reply's place here is its number, and the win must come last."""

    def impossible(self, pegs: int) -> Sequence[R]:
        """List any of `replies` that have a number, but that no guess can ever get."""
        return ()

    @abstractmethod
    def wins(self, pegs: int, reply: R) -> bool:
        """Whether the reply says that the guess is the secret."""

    @abstractmethod
    def checked(self, pegs: int, reply: Any) -> R:
        """Put a caller's reply in this rule's form, or raise `IllegalError` if it has none."""

    @abstractmethod
    def parse(self, pegs: int, text: str) -> R:
        """Read a reply that the method `text` wrote."""

    def text(self, reply: R) -> str:
        """Write a reply as it stands in rows and in files."""
        return str(reply)

    def checked_for(self, pegs: int, guess: str, reply: Any) -> R:
        """Like `checked`, where the guess that got the reply is known."""
        return self.checked(pegs, reply)

    @abstractmethod
    def order(self, reply: R) -> tuple[Any, ...]:
        """The key by which replies are sorted."""

    def why_impossible(self, row: Row) -> str:
        """Say why no secret can give the row, if that is plain at a glance, or else say nothing."""
        return ""

    def is_complete(self, reply: R) -> bool:
        """Whether a player's reply is whole. It is not if, say, its whites were forgotten."""
        return True

    def allows(self, given: R, reply: R) -> bool:
        """Whether `reply` could be the one that a player has `given`, perhaps only in part."""
        return given == reply

    def distance(self, given: R, reply: R) -> tuple[int, int]:
        """Measure the mistake of giving one reply for the other. Repairs are sorted by this."""
        return int(given != reply), 0

    def why_not_hard(self, played: str, reply: R, guess: str) -> str:
        """Say what hard mode demands after one row that the guess fails to do, if anything."""
        return ""


class PegRule(Rule[Reply]):
    """A rule whose replies are key pegs, which `Reply` counts.

    A new rule needs a `name` and four methods: `score`, `replies`, `in_words` and `meaning`. The
    rest has defaults that assume nothing about it. Its win must be `Reply(pegs, 0)`, which no
    other guess may get, and the two counts of a reply may add up to at most `pegs`.
    """

    # If the core can score the rule too, this is its name in `_core.Scoring`. Otherwise Python
    # scores every pair of codes, which limits the size of a game.
    scoring = ""
    # Whether `key` is a field of `Game`, a flag and a key of the web's API. A rule without them is
    # chosen only by the game's name.
    has_flag = False
    # This says how many versions past its first a stored format must be, to hold the rule. With
    # `None`, no version can.
    format_level: int | None = None
    # Whether the coach's deductions hold for its replies. Steps and puzzles are made of them.
    has_deductions = False
    counts: tuple[str, ...] = USUAL_NAMES  # A player gives these: "black", "white" or "total".
    legend = ""  # A puzzle prints this sentence above its clues.
    loss = ""  # This sentence says what rows no longer tell, once the page converts them to it.
    has_many_replies = False
    has_pegs = True
    _how = "The small key pegs say how close you are, but not which pegs they are about."
    _key_pegs: tuple[str, ...] = ()  # The page's colors for a peg in place and a misplaced one.
    _word_tries: int | None = None  # By custom, a word game with this rule allows so many guesses.

    @property
    def sees_places(self) -> bool:
        """Whether a reply depends on where the guess has its pegs."""
        return "total" not in self.counts

    @property
    def sees_misplaced(self) -> bool:
        """Whether a right color in a wrong place adds to a reply."""
        return self.counts != ("black",)

    def wins(self, pegs: int, reply: Reply) -> bool:
        return reply.black == pegs

    def order(self, reply: Reply) -> tuple[Any, ...]:
        return (*reply, reply.slots)

    def parse(self, pegs: int, text: str) -> Reply:
        return self.checked(pegs, Reply.parse(text))

    def from_marks(self, marks: str) -> Reply:
        """Make a reply from key pegs, where `g` is in place, `y` is misplaced and `-` is none."""
        return Reply(marks.count("g"), marks.count("y"))

    def from_count(self, count: int) -> Reply | None:
        """Make a reply from one number, or return `None` if one number is not a whole reply."""
        return None

    def text(self, reply: Reply) -> str:
        # A tree that was made by hand may have plain pairs for replies.
        return str(reply if isinstance(reply, Reply) else Reply(*reply))

    def checked(self, pegs: int, reply: Any) -> Reply:
        given = check_reply(pegs, reply)
        if self.has_deductions and given[:] == (pegs - 1, 1) and not isinstance(given, TotalReply):
            why = "with all other pegs in place, the last cannot be misplaced"
            raise ReplyError(f"no secret gives {given}: {why}", str(given))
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
        """Finish `checked`, for a reply whose counts are in range."""
        if reply not in self.replies(pegs):
            raise ReplyError(f"{reply} is not a reply of the rule {self.name}", str(reply))
        return reply

    def told(self, reply: Reply) -> tuple[int | None, int | None]:
        """Count the pegs in place and the pegs in common. A count that is not told is `None`."""
        return None, None

    def carried(self, pegs: int, old: PegRule, reply: Reply) -> Reply | None:
        """Convert another rule's reply to this one's, or return `None` if it tells too little."""
        if old.wins(pegs, reply):
            return self.replies(pegs)[-1]
        placed, common = old.told(reply)
        return self._from_counts(pegs, 0 if common == 0 else placed, common, reply.slots)

    def _from_counts(
        self, pegs: int, placed: int | None, common: int | None, slots: str | None
    ) -> Reply | None:
        """Finish `carried`, from whatever the old reply told."""
        return None

    def distance(self, given: Reply, reply: Reply) -> tuple[int, int]:
        black, white = reply.black - given.black, (reply.white or 0) - (given.white or 0)
        # One key peg of the wrong color changes both counts, and is likelier than two mistakes.
        return abs(black) + abs(white), abs(black + white)

    def title(self, of_words: bool) -> str:
        """Name the rule in the line above a board. `of_words` says whether codes are words."""
        return self.name

    @abstractmethod
    def in_words(self, reply: Reply, of_words: bool, names: Names = USUAL_NAMES) -> str:
        """Word a reply as a board shows it, after "got". `of_words` is true in a word game."""

    def clue(self, reply: Reply, of_words: bool) -> str:
        """Word a reply as a clue in a puzzle."""
        return self.in_words(reply, of_words)

    @abstractmethod
    def meaning(self, peg: str, names: Names = USUAL_NAMES) -> str:
        """Tell a new player what a reply says, in a sentence. `peg` is the word for what a code is
        made of: "color", "letter" or "symbol".
        """

    def example(self, pegs: int, names: Names = USUAL_NAMES) -> tuple[str, str]:
        """Return a reply as a player would type it, and what it means."""
        reply = self.replies(pegs)[0]
        return self.text(reply), self.in_words(reply, False, names)

    def drawing(self) -> dict[str, object]:
        """Return what the page needs to draw a reply, to ask for one, and to explain it."""
        return {
            "key": self.key,
            "counters": () if self.marks else self.counts,
            "marks": self.marks,
            "key_pegs": self._key_pegs,
            "has_hard_mode": self.has_hard_mode,
            "word_tries": self._word_tries,
            "how": self._how,
        }
