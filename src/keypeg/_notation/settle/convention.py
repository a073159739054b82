"""Decide what each label in a text's replies counts. One family of marks serves the whole text."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from keypeg._errors import IllegalError, InputError, MalformedError, quote
from keypeg._errors.messages import Choice, Note, Remedy
from keypeg._model.game import Game
from keypeg._model.game_rows import checked_reply
from keypeg._model.rows import Reply
from keypeg._model.symbols import LETTERS
from keypeg._notation import marks as m
from keypeg._notation.marks import BLACK, EMPTY, TOTAL, WHITE
from keypeg._notation.sheet import Form, Said, Written, in_prose

Order = Literal["black-white", "white-black", "black-total"]
ORDERS: dict[Order, tuple[str, str]] = {
    "black-white": (BLACK, WHITE),
    "white-black": (WHITE, BLACK),
    "black-total": (BLACK, TOTAL),
}
NAMES = {BLACK: "black", WHITE: "white", TOTAL: "black and white together", EMPTY: "no key peg"}
_ROLES = {m.BULL: BLACK, m.LIKENESS: BLACK, m.COW: WHITE, m.MISPLACED: WHITE, m.DASHES: EMPTY}
_ROLES |= {role: role for role in NAMES}
_SLOTS = {BLACK: "g", WHITE: "y", EMPTY: "-"}
VAGUE = {m.COLOR, m.CORRECT}
# Dark and light marks, which tiles use for a miss.
_PALE = {mark for mark, role in m.TILES[0].items() if role == EMPTY} - m.HOLES
_ONE_COUNT = {"black_only": True}, {"total_only": True}


def marks_each_peg(rows: Sequence[Written], of_words: bool) -> bool:
    """Whether the replies are tiles, with a mark for each place, rather than loose key pegs."""
    marked = [row.said.marks for row in rows if row.said.marks]
    full = [row.said.marks for row in rows if len(row.said.marks) == len(row.pegs)]
    used = {mark for marks in marked for mark in marks}
    tiles = next((family for family in m.TILES if used <= family.keys()), {})
    slots = ["".join(_SLOTS[tiles[mark]] for mark in marks) for marks in marked if tiles]
    is_colored, has_miss = any(each.strip("-") for each in slots), "-" in "".join(slots)
    if of_words:  # After words, only sorted black and white or bulls and cows are key pegs.
        are_sorted = all(len([*groupby(marks)]) == len({*marks}) for marks in marked)
        are_pegs = are_sorted and len(used) > 1 and any(used <= each.keys() for each in m.WORD_PEGS)
        is_whole = bool(full) and (full == marked or not used.isdisjoint(m.SQUARES))
        is_alike = len(used) > 1 or (len(full) == len(rows) and bool(tiles))
        return (is_colored and has_miss) or (is_whole and is_alike and not are_pegs)
    if not (is_colored and full and (has_miss or full == marked)):
        return False
    # Circles that always come in the order green, yellow, blank may be key pegs.
    return not all(re.fullmatch("g*y*-*", each) for each in slots) or bool(used & {*"🟩🟨🟧🟦gy"})


@functools.lru_cache(maxsize=64)
def _family(marks: frozenset[str], slots: bool, of_words: bool, are_full: bool) -> m.Family:
    """Return the family of these marks, or an empty one if no convention decides.

    `are_full` says that every reply with a dark or light mark has a mark for each peg. Only then,
    or with `slots`, can such marks be misses.
    """
    fitting, shown = m.families(marks), marks - m.HOLES
    tiles = next((family for family in fitting if family in m.TILES), {})
    misses = {mark for mark in shown if tiles.get(mark) == EMPTY}
    if tiles and (slots or are_full or not misses):
        are_squares = misses & m.SQUARES and (slots or of_words)
        if shown - misses or are_squares or (slots and of_words and len(misses) < 2):
            return tiles
    family = next((family for family in fitting if family not in m.TILES), {})
    has_holes = any(family.get(mark) == EMPTY for mark in marks)
    # After a word, the only clear key pegs are ones like ●○·.
    is_clear = has_holes or family is m.PLAIN
    is_clear &= not of_words or (has_holes and family is m.PLAIN and not "".join(shown).isascii())
    return family if is_clear or not (slots and shown) else {}


class Convention(NamedTuple):
    """The meaning of the labels in one text. `settled` works it out, and `reply` applies it."""

    order: Order | None = None  # The order of two bare numbers, if the caller gave it.
    own: Mapping[str, str] = {}  # The roles that the writer has given to labels.
    labels: frozenset[str] = frozenset()  # Every label in the text.
    roles: Mapping[str, str] = {}  # The role of each label, where it is known.
    family: Mapping[str, str] = {}

    def settled(self, rows: Sequence[Written], slots: bool, of_words: bool) -> "Convention":
        """Extend the convention to cover these rows. With `slots`, a reply marks each peg."""
        labels = self.labels.union(*(row.said.counts for row in rows))
        rows = [row for row in rows if not self._is_short(row.said)]
        used = {label for row in rows for label in row.said.counts}
        own = {label: role for label in used if (role := self._own_role(label))}
        marks = frozenset(used - own.keys()) & m.MARKS
        pale = (row for row in rows if not _PALE.isdisjoint(row.said.counts))
        family = self.family  # A reply that is typed later is of the same family, if it can be.
        if not (marks <= family.keys() and self.labels - m.HOLES):
            family = _family(marks, slots, of_words, all(r.said.total == len(r.pegs) for r in pale))
        dashes = {row.said.counts.get("-") for row in rows if row.said.marks} - {None}
        if not slots and labels <= {"-", m.LONE, m.DASHES} and len(dashes) > 1:
            family = m.SIGNS  # Dashes that differ in number are key pegs, and not empty holes.
        if family is m.CROSSES and self.order == "white-black":
            family = m.CROSSES | {"x": WHITE, "o": BLACK}
        roles = dict.fromkeys(marks & m.HOLES - {"-"}, EMPTY)
        taken = {*own.values()} - {EMPTY}
        for mark in marks & family.keys():
            if mark in "bw" or family[mark] not in taken:
                roles[mark] = family[mark]
        if {BLACK, WHITE} <= {*self.own.values()}:  # Then one other mark in full replies is a miss.
            others = {mark for row in rows for mark in row.said.marks} - own.keys()
            is_full = all(len(row.said.marks) == len(row.pegs) for row in rows)
            is_miss = is_full and len(others) == 1 and EMPTY not in self.own.values()
            roles |= dict.fromkeys(others if is_miss else others & m.HOLES, EMPTY)
        for row in rows:  # Two marks in one reply cannot have the same role, so ask about them.
            given = {label: roles[label] for label in row.said.counts if label in roles}
            for label, role in given.items():
                if [*given.values()].count(role) > 1 and (slots or role != EMPTY):
                    del roles[label]
        roles |= self._vague_roles(rows) | own
        return self._replace(labels=labels, roles=roles, family=family)

    def _is_short(self, said: Said) -> bool:
        """Whether the reply is like 1b0w, whose meaning does not depend on the other rows."""
        return said.is_labeled and said.counts.keys() == {*"bw"} and not self.own.keys() >= {*"bw"}

    def _own_role(self, label: str) -> str | None:
        """Return the role that the writer gave this label, another form of it, or its color."""
        if label in self.own or label in _ROLES or not self.own:
            return self.own.get(label)
        from keypeg._notation.colors import hue_of

        alike = (name for name in self.own if m.is_form_of(label, name))
        return self.own.get(next(alike, "" if label.isascii() else hue_of(label) or ""))

    def _vague_roles(self, rows: Sequence[Written]) -> dict[str, str]:
        """Beside a black count, "right color" may count the whites or the total. Choose one if the
        numbers rule out the other, or if it makes no difference."""
        labels, may_be_total, may_be_white, differ = set[str](), True, True, False
        for pegs, said, *_ in rows:
            if len(said.counts) == 2 and said.counts.keys() & {BLACK, m.BULL, "b", "black"}:
                for label in said.counts.keys() & VAGUE:
                    black = said.total - (count := said.counts[label] or 0)
                    may_be_total &= black <= count
                    may_be_white &= said.total <= len(pegs) and (black, count) != (len(pegs) - 1, 1)
                    labels, differ = labels | {label}, differ or black > 0
        if may_be_total and may_be_white and differ and not self.order:
            return {}
        is_total = self.order == "black-total" if self.order else may_be_total
        return dict.fromkeys(labels, TOTAL if is_total else WHITE)

    def role(self, label: str, said: Said) -> str | None:
        """Which count a label gives, or `None` if that is an open question."""
        if self._is_short(said):
            return m.PLAIN[label]
        if label in (m.FIRST, m.SECOND):
            return ORDERS[self.order or "black-white"][label == m.SECOND]
        if label in VAGUE or label == m.LONE:
            others = {self.role(other, said) for other in said.counts.keys() - VAGUE - {m.LONE}}
            if label != m.COLOR and BLACK not in others:
                return BLACK
            return self.roles.get(label) if BLACK in others or m.CORRECT in said.counts else TOTAL
        return self.roles.get(label) or _ROLES.get(label)

    def unknown(self, said: Said) -> list[str]:
        return [label for label in said.counts if not self.role(label, said)]

    @property
    def of_bulls_and_cows(self) -> bool:
        is_pico = "p" in self.labels and self.family not in m.TILES
        return is_pico or bool(self.labels & {m.BULL, m.COW, *"acfs"})

    def reply(self, said: Said, game: Game) -> Reply:
        """Turn a written reply into the game's own, from its marks, its one count or its two."""
        if unknown := self.unknown(said):
            raise MalformedError(f"it is not known what {quote(unknown[0])} counts")
        roles = {label: self.role(label, said) or "" for label in said.counts}
        if m.DASHES in roles and roles.get("-") == WHITE:
            remedy = Remedy("put : or = after the guess")
            raise MalformedError("the first dash may or may not be a key peg", remedy=remedy)
        if (said.marks[1:] or {*said.marks} - m.HOLES) and {*roles.values()} <= _SLOTS.keys():
            slots = "".join(_SLOTS[roles[mark]] for mark in said.marks)
            return checked_reply(game, game.rule.from_marks(slots))
        (label, count), *others = [*said.counts.items()] or [(EMPTY, 0)]
        is_alone = label in (m.LONE, m.CORRECT, TOTAL) and not others
        if count is not None and (is_alone or said.form is Form.FRACTION):
            reply = game.rule.from_count(count)
            if reply and (label != TOTAL or reply.white is not None):
                return checked_reply(game, reply)
            if is_alone and label != TOTAL and count not in (0, game.pegs):
                self._check_alone(label, count, game)
        counted = [label for label in roles if roles[label] != EMPTY]
        counts = {roles[label]: said.counts[label] for label in counted}
        has_holes = any(len(label) == 1 and label.isascii() for label in roles.keys() - counted)
        if len(counts) < len(counted) or (has_holes and said.is_labeled):
            raise MalformedError("the reply needs one black count and one white count")
        is_likeness = m.LIKENESS in said.counts
        if said.form is Form.FRACTION and game.words:
            counts = {BLACK: count}
        return checked_reply(game, _black_and_white(counts, is_likeness))

    def _check_alone(self, label: str, count: int | None, game: Game) -> None:
        """Refuse one count in a game that needs two, unless the text shows that it is black."""
        if label == m.LONE:
            text = "give black and white, like 1 0 (1 ? if white is unknown), or use {}"
            remedy = Remedy(text, *_ONE_COUNT)
            if game.symbols == LETTERS and not game.words:
                text = "list the possible words above the rows, or use {}"
                remedy = Remedy(text, {"words": None}, *_ONE_COUNT)
            raise MalformedError("one number is not a whole reply", remedy=remedy)
        if not (game.words or (self.labels & {m.MISPLACED, m.COW} and TOTAL not in self.labels)):
            raise MalformedError(
                f"the reply does not say whether the {count} correct are in the right place",
                remedy=Remedy("if no reply does, use {}", *_ONE_COUNT),
            )

    def counts_whites(self, said: Said) -> bool:
        """Whether the reply gives a white count, even if that is 0."""
        roles = {self.role(label, said) for label, n in said.counts.items() if n is not None}
        return bool(roles & {WHITE, TOTAL}) and said.form is not Form.FRACTION

    def all_replies(self, replies: Sequence[Said], game: Game) -> list[Reply] | None:
        try:
            return [self.reply(said, game) for said in replies]
        except InputError:
            return None

    def alternatives(self, replies: Sequence[Said], game: Game) -> list[Choice]:
        """Return each order of counts that makes every reply possible, and changes some reply."""
        others = {order: self._replace(order=order).all_replies(replies, game) for order in ORDERS}
        same = None, self.all_replies(replies, game)
        return [{"reply": order} for order, other in others.items() if other not in same]

    def notes(self, replies: Sequence[Said], game: Game) -> Iterator[str]:
        """Say which convention was followed where another is possible, and how to get the other."""
        usual = self.roles.keys() & self.family.keys() - self.own.keys()
        marks = {self.roles[mark]: mark for mark in sorted(usual) if self.roles[mark] != EMPTY}
        is_counted = not game.rule.from_marks("-").slots and not game.rule.from_count(0)
        if self.family is m.HIGH_CONTRAST and BLACK in marks:
            remedy = Remedy("write 🟨 for misplaced")
            yield Note("Orange tiles are read as in place, as in high contrast.", remedy=remedy)
        elif is_counted and "-" in usual and self.labels <= {*"+-", m.LONE, m.DASHES}:
            meant, other = ("white key pegs", "o") if WHITE in marks else ("empty holes", "-")
            remedy = Remedy("{} reads them the other way", marks=("+", other))
            yield Note(f"Dashes are read as {meant}.", remedy=remedy)
        elif is_counted and marks and self.family is not m.PLAIN and not self.of_bulls_and_cows:
            meant = in_prose([f"{mark!r} as {NAMES[role]}" for role, mark in marks.items()])
            swapped = (marks[WHITE], marks[BLACK]) if len(marks) == 2 else None
            remedy = Remedy("{} swaps them", marks=swapped)
            yield Note(f"Key pegs are read in any order, {meant}.", remedy=remedy)
        is_ordered = self.labels & {m.FIRST, *VAGUE, *"xo"} or self.family in m.TILES
        if self.order and replies and not is_ordered:
            remedy = Remedy("{} does not change them", reply=None)
            yield Note("The replies have their own labels.", remedy=remedy)
        if m.FIRST in self.labels and is_counted and not self.order:
            others = self.alternatives(replies, game)
            another = Remedy("{} reads them another way", *others) if others else None
            yield Note("Bare numbers are read as black, then white.", remedy=another)
        if is_counted and any(said.counts == {m.LONE: 0} for said in replies):
            yield "A lone 0 is read as no black and no white."


def _black_and_white(counts: dict[str, int | None], is_likeness: bool) -> tuple[int, int | None]:
    black, total = counts.get(BLACK, 0), counts.get(TOTAL)
    white = counts.get(WHITE, None if is_likeness or TOTAL in counts else 0)
    if total and BLACK not in counts:
        if white is None:
            cause = "the reply does not say how many are in the right place"
            raise MalformedError(cause, remedy=Remedy("write it like 1 black, 2 in total"))
        black = total - white
    if black is None:
        raise MalformedError("only the white count may be unknown")
    if total is not None and (not 0 <= black <= total or white not in (None, total - black)):
        raise IllegalError(f"the reply's counts do not agree with its total, {total}")
    return black, white if total is None else total - black
