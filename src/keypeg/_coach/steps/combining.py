"""The techniques that set the counts of several rows against each other or against the code."""

from __future__ import annotations

import itertools

from keypeg._coach.steps.facts import Facts, Grid, union
from keypeg._coach.steps.techniques import FAILS, Count, Technique
from keypeg._coach.steps.voice import Voice, counted, listed, number, places_named


class Compare(Technique):
    """Two rows share some pegs, so a difference in their counts comes from the others."""

    name, cost = "compare rows", 4.5  # It is harder to see than two rows used in turn.

    def __init__(self, grid: Grid, more: Count, fewer: Count) -> None:
        super().__init__(grid, more.row, fewer.row)
        self._more, self._fewer = more, fewer
        self._gained, self._lost = more.mask & ~fewer.mask, fewer.mask & ~more.mask
        self._gap = more.number - fewer.number

    def find(self, facts: Facts) -> Facts | None:
        yes, no = facts
        widest = (self._gained & ~no).bit_count() - (self._lost & yes).bit_count()
        if widest != self._gap:
            return FAILS if widest < self._gap else None
        found = Facts(self._gained & ~(yes | no), self._lost & ~(yes | no))
        return found if found.known else None

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        more, fewer = self._more, self._fewer
        first, second = voice.row(more.row), voice.row(fewer.row)
        said = f"{more.said(voice)} and {second} has {number(fewer.number)}"
        if not self._gap:
            said = f"{first} and {second} both have {voice.has(more.number, more.placed)}"
        gained, lost = self._gained & ~facts.no, self._lost & facts.yes
        if gained and not (lost or found.no):
            return f"{said}. Only {voice.things(gained, self.rows)} can make that difference"
        right = "in place" if more.placed else "right"
        lead = "Whatever"
        if wrong := self._gained & facts.no:
            lead = f"With {voice.things(wrong, self.rows)} ruled out, whatever"
        apart = f", apart from {voice.things(gained, self.rows)}," if gained else ""
        said += f". {lead} is {right} in {first}{apart} is {right} in {second} too"
        if lost:
            return f"{said}. With {voice.things(lost, self.rows)}, that uses up its count"
        return f"{said}. That uses up its count"

    def failure(self, facts: Facts, voice: Voice) -> str:
        return "their counts could not differ as they do"


class _Sum(Technique):
    name = "add up"

    def __init__(self, grid: Grid, *counts: Count) -> None:
        super().__init__(grid, *(count.row for count in counts))
        self.cost = 2.0 + 1.5 * len(counts)
        self._counts = counts
        self._placed = any(count.placed for count in counts)
        self._all = grid.placed if self._placed else grid.counted

    def _left(self, facts: Facts) -> tuple[int, list[int], int]:
        """The number of the code's pegs that are not yet known, each row's open facts, and how many
        of those facts must be true."""
        unknown, need = [], 0
        for count in self._counts:
            mask, number = count.left(facts)
            unknown.append(mask)
            need += number
        return self.grid.pegs - (self._all & facts.yes).bit_count(), unknown, need

    def _rows_have(self, voice: Voice) -> str:
        total = sum(count.number for count in self._counts)
        has = "has" if len(self.rows) == 1 else "together have"
        return f"{listed(map(voice.row, self.rows))} {has} {voice.has(total, self._placed)}"

    def _shared(self, facts: Facts) -> int:
        pairs = itertools.combinations(self._counts, 2)
        return union(first.mask & second.mask for first, second in pairs) & ~facts.no

    def _others(self, facts: Facts, voice: Voice) -> str:
        """The code's known pegs that the rows lack."""
        others = self._all & facts.yes & ~union(count.mask for count in self._counts)
        return voice.things(others, ()) if others else ""


class FillsCode(_Sum):
    """When rows account for every peg of the code, the code has no peg that they lack."""

    def find(self, facts: Facts) -> Facts | None:
        free, unknown, need = self._left(facts)
        covered = twice = overlap = 0
        for mask in unknown:
            twice |= covered & mask
            overlap += (covered & mask).bit_count()
            covered |= mask
        if need - overlap != free:
            return FAILS if need - overlap > free else None
        found = Facts(twice, self._all & ~facts.known & ~covered)
        return found if found.known else None

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        others = self._others(facts, voice)
        if not self._counts:
            return f"{others} fill the code"
        said = self._rows_have(voice)
        if shared := self._shared(facts):
            said += f", and only {voice.things(shared, self.rows)} can count in more than one"
        return f"{said}. {f'With {others}, that' if others else 'That'} fills the code"

    def failure(self, facts: Facts, voice: Voice) -> str:
        return f"the code would need more than {counted(self.grid.pegs, voice.noun)}"


class TheRest(_Sum):
    """The pegs that rows do not account for come from the colors that they lack."""

    def find(self, facts: Facts) -> Facts | None:
        free, unknown, need = self._left(facts)
        others = self._all & ~facts.known & ~union(unknown)
        if others.bit_count() != free - need:
            return FAILS if others.bit_count() < free - need else None
        return Facts(others, 0) if others else None

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        free, _, need = self._left(facts)
        if not self._counts:
            return f"only {counted(self.grid.pegs, voice.noun)} are left"
        said, others = self._rows_have(voice), self._others(facts, voice)
        if shared := self._shared(facts) & facts.yes:
            said += f", with {voice.things(shared, self.rows)} counted in more than one"
        lead = f"Besides {others}, the" if others else "The"
        return f"{said}. {lead} code needs {number(free - need)} more, and just that many are left"

    def failure(self, facts: Facts, voice: Voice) -> str:
        return f"too few {voice.noun}s would be left to fill the code"


class Reserved(Technique):
    """Without repeats, places that have just enough colors between them use them all."""

    name, cost = "reserved", 3.0

    def _group(self, facts: Facts) -> tuple[list[int], Facts] | None:
        grid = self.grid
        # The masks are shifted so that a color has the same bit in every place.
        options = {p: (grid.by_place[p] & ~facts.no) >> p for p in grid.open_places(facts)}
        for colors in options.values():
            places = [place for place, others in options.items() if not others & ~colors]
            if len(places) >= colors.bit_count():
                elsewhere = union(colors << place for place in options if place not in places)
                if len(places) > colors.bit_count():
                    return places, FAILS
                if elsewhere & ~facts.no:
                    return places, Facts(0, elsewhere & ~facts.no)
        return None

    def find(self, facts: Facts) -> Facts | None:
        group = self._group(facts)
        return group and group[1]

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        places, _ = self._group(facts) or ([], None)
        colors = sorted({color for place in places for color in self.grid.options(facts, place)})
        names = listed(voice.names[color] for color in colors)
        return f"{places_named(places)} have only {names} to share"

    def failure(self, facts: Facts, voice: Voice) -> str:
        places, _ = self._group(facts) or ([], None)
        return f"{places_named(places)} would have too few {voice.noun}s to share"
