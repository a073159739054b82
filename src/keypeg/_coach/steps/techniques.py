"""The techniques that need no supposition. Each finds new facts, and can say why.

A technique's `cost` says how hard it is for a person to see. Those in this file use one row or
none. A peg is *right* if it earns a key peg of either kind, and *in place* if it earns a black one.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from keypeg._coach.steps.facts import Facts, Grid, bits, union
from keypeg._coach.steps.voice import Voice, amount, counted, listed, number, places_named

FAILS = Facts(1, 1)  # What a technique finds when the facts contradict its rows.
_MOST_SPELLED_OUT = 5  # With more pegs than this out of place, a sentence does not list them.


class Count(NamedTuple):
    """A row's claim that exactly `number` of the facts in `mask` are true. That is its count of
    pegs in place if `placed`, and otherwise its count of right pegs."""

    row: int
    placed: bool
    mask: int
    number: int

    def left(self, facts: Facts) -> tuple[int, int]:
        """The facts still open, and how many of those are true."""
        yes, no = facts
        return self.mask & ~(yes | no), self.number - (self.mask & yes).bit_count()

    def said(self, voice: Voice) -> str:
        return f"{voice.row(self.row)} has {voice.has(self.number, self.placed)}"


class Technique(ABC):
    name: str
    cost: float

    def __init__(self, grid: Grid, *rows: int) -> None:
        self.grid = grid
        self.rows = rows

    @abstractmethod
    def find(self, facts: Facts) -> Facts | None:
        """The new facts that follow, None if there are none, or `FAILS`."""

    @abstractmethod
    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        """Why the facts were found, as the part of a sentence that comes before "so"."""

    def conclusion(self, facts: Facts, found: Facts, voice: Voice) -> str:
        return voice.statement(found, facts, self.rows)

    def failure(self, facts: Facts, voice: Voice) -> str:
        """Why it found `FAILS`, or "" if that needs no explaining."""
        return ""


def news(facts: Facts, yes: int = 0, no: int = 0) -> Facts | None:
    """Those of these facts that are new, or `FAILS` if one is known not to hold."""
    if yes & facts.no or no & facts.yes:
        return FAILS
    found = Facts(yes & ~facts.yes, no & ~facts.no)
    return found if found.known else None


class _OneCount(Technique):
    def __init__(self, grid: Grid, count: Count) -> None:
        super().__init__(grid, count.row)
        self._count = count
        # For each color that the guess repeats, the facts that count its pegs.
        shares = () if count.placed else (count.mask & copies for copies in grid.copies)
        self._doubles = [share for share in shares if share.bit_count() > 1]


class AccountedFor(_OneCount):
    """Once a count is reached, the row's other pegs are wrong."""

    def __init__(self, grid: Grid, count: Count) -> None:
        super().__init__(grid, count)
        self.name, self.cost = "accounted for", 2.0
        if not count.number:
            self.name, self.cost = ("none in place", 1.5) if count.placed else ("nothing right", 1)

    def find(self, facts: Facts) -> Facts | None:
        unknown, need = self._count.left(facts)
        if need < 0:
            return FAILS
        if need:  # A repeated color cannot have more right pegs than are still to be found.
            unknown = sum(sum([*bits(unknown & share)][need:]) for share in self._doubles)
        return Facts(0, unknown) if unknown else None

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        count = self._count
        if not (sure := count.mask & facts.yes):
            return count.said(voice)
        things = voice.things(sure, self.rows)
        if sure.bit_count() < count.number:
            return f"{count.said(voice)}, counting {things}"
        return f"{count.said(voice)}, and {'they are' if count.number > 1 else 'that is'} {things}"

    def conclusion(self, facts: Facts, found: Facts, voice: Voice) -> str:
        count = self._count
        is_whole_row = count.placed and not count.number and found.no == count.left(facts)[0]
        if is_whole_row and found.no.bit_count() > _MOST_SPELLED_OUT:
            return f"each {voice.noun} of {voice.row(count.row)} is ruled out of its own place"
        return super().conclusion(facts, found, voice)

    def failure(self, facts: Facts, voice: Voice) -> str:
        count = self._count
        sure = (count.mask & facts.yes).bit_count()
        return f"it would have {voice.has(sure, count.placed)}, not {amount(count.number)}"


class OnlyChoice(_OneCount):
    """When just enough of a row's pegs can be right, they all are."""

    name, cost = "only choice", 2.0

    def find(self, facts: Facts) -> Facts | None:
        unknown, need = self._count.left(facts)
        spare = unknown.bit_count() - need
        if spare < 0:
            return FAILS
        if spare:  # A repeated color must supply the right pegs that the other colors cannot.
            unknown = sum(sum([*bits(unknown & share)][:-spare]) for share in self._doubles)
        return Facts(unknown, 0) if unknown else None

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        count = self._count
        if not (wrong := count.mask & facts.no):
            return count.said(voice)
        denial = "they cannot include" if count.number > 1 else "it cannot be"
        return f"{count.said(voice)}, and {denial} {voice.things(wrong, self.rows, 'or')}"

    def failure(self, facts: Facts, voice: Voice) -> str:
        count = self._count
        most = (count.mask & ~facts.no).bit_count()
        has = f"{counted(most, voice.noun)} {'in place' if count.placed else 'right'}"
        return f"it would have {'at most ' * bool(most)}{has}, not {amount(count.number)}"


class OnlyRoom(_OneCount):
    """When just enough places can hold a row's right pegs, they hold nothing else."""

    name, cost = "only place", 3.0

    def _room(self, facts: Facts) -> tuple[int, int, list[int]]:
        """The number of right pegs that have no place yet, the facts that would place one of them,
        and the places of those facts."""
        grid, need, wanted = self.grid, self._count.number, 0
        for places, copies in zip(grid.by_color, grid.copies, strict=True):
            if guessed := (self._count.mask & copies).bit_count():
                pinned = (facts.yes & places).bit_count()
                need -= min(guessed, pinned)
                wanted |= places & ~facts.known if pinned < guessed else 0
        return need, wanted, [place for place, mask in enumerate(grid.by_place) if mask & wanted]

    def find(self, facts: Facts) -> Facts | None:
        need, wanted, places = self._room(facts)
        if len(places) != need:
            return FAILS if len(places) < need else None
        return news(facts, no=union(self.grid.by_place[place] for place in places) & ~wanted)

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        need, _, places = self._room(facts)
        if need == self.grid.pegs:
            return self._count.said(voice)
        which = "it" if need == 1 else "them"
        if need < self._count.number:
            which = "the one still to find" if need == 1 else f"the {number(need)} still to find"
        return f"{self._count.said(voice)}, and only {places_named(places)} can hold {which}"

    def conclusion(self, facts: Facts, found: Facts, voice: Voice) -> str:
        grid, left = self.grid, Facts(facts.yes, facts.no | found.no)
        places = [place for place, mask in enumerate(grid.by_place) if mask & found.no]
        colors = {color for place in places for color in grid.options(left, place)}
        if len(places) == grid.pegs > 1:
            return f"the code has only {listed(voice.names[color] for color in sorted(colors))}"
        return listed(f"place {p + 1} is {voice.either(grid.options(left, p))}" for p in places)

    def failure(self, facts: Facts, voice: Voice) -> str:
        return f"there is no room for {voice.has(self._count.number, False)}"


class OnlyPlace(Technique):
    """When a color has just enough places left for its pegs, it fills them."""

    name, cost = "only place", 1.0

    def __init__(self, grid: Grid, color: int) -> None:
        super().__init__(grid)
        self._color = color

    def find(self, facts: Facts) -> Facts | None:
        room = self.grid.by_color[self._color] & ~facts.no
        least = (self.grid.copies[self._color] & facts.yes).bit_count()
        return (
            Facts(room & ~facts.yes, 0) if room.bit_count() == least and room & ~facts.yes else None
        )

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        room = bits(self.grid.by_color[self._color] & ~facts.no)
        places = places_named(self.grid.parts(bit)[1] for bit in room)
        return f"only {places} can hold {voice.names[self._color]}"


class Marks(Technique):
    """What one kind of mark says in a per-slot reply."""

    name, cost = "marks", 1.0

    def __init__(self, grid: Grid, row: int, said: str, facts: Facts) -> None:
        super().__init__(grid, row)
        self._said = said
        self._facts = facts

    def find(self, facts: Facts) -> Facts | None:
        return news(facts, *self._facts)

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        return f"{voice.row(self.rows[0])} has {self._said}"


class NoWin(Technique):
    """In a total-only game, a full count that did not win rules out that one order."""

    name, cost = "no win", 2.0

    def __init__(self, grid: Grid, row: int, places: int) -> None:
        super().__init__(grid, row)
        self._places = places

    def find(self, facts: Facts) -> Facts | None:
        unsure = self._places & ~facts.yes
        return FAILS if not unsure else news(facts, no=unsure) if unsure.bit_count() == 1 else None

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        return f"{voice.row(self.rows[0])} did not win"

    def failure(self, facts: Facts, voice: Voice) -> str:
        return "it would have won"
