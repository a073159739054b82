"""Choosing the next step: the easiest argument that narrows a place, from the fewest rows.

An argument starts from the places alone. Whatever else it needs, such as that a color is in, it
shows again from the rows that it cites.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from keypeg._coach import tuning
from keypeg._coach.steps.facts import Facts, bits
from keypeg._coach.steps.search import Search
from keypeg._coach.steps.toolbox import Cases, Chain, Link, Toolbox, has_conflict
from keypeg._model.rows import Row


@dataclass(frozen=True)
class Argument:
    """A `chain` of techniques that leads from the facts `before` to those `after`.

    If something is `supposed`, the argument refutes it in one of three ways. The chain may end in a
    conflict. Or it may leave some `cases`, each of which has a chain of its own that does. With no
    chain and no cases, a search showed that no code fits the `rows`.
    """

    before: Facts
    after: Facts
    rows: tuple[int, ...]
    chain: Chain
    supposed: Facts | None = None
    cases: Cases = ()

    @property
    def links(self) -> Chain:
        return [*self.chain, *(link for _, chain in self.cases for link in chain)]

    @property
    def cost(self) -> float:
        return sum(link.technique.cost for link in self.links) + len(self.rows)


def _rows_of(links: Iterable[Link]) -> tuple[int, ...]:
    return tuple(sorted({row for link in links for row in link.technique.rows}))


class Ladder:
    """It tries ever harder kinds of argument: from one row, from several, by a supposition, by
    cases, and last by a search."""

    def __init__(self, toolbox: Toolbox, rows: Sequence[Row]) -> None:
        self._toolbox = toolbox
        self._grid = toolbox.grid
        self._search = Search(toolbox, rows)
        self._by_row = toolbox.by_row()
        self._doubt_later: dict[Facts, float] = {}

    def next_argument(self, facts: Facts) -> Argument | None:
        """The easiest next step, or None if the rows say no more about any place."""
        for toolboxes in self._by_row, [self._toolbox]:
            found = [each for toolbox in toolboxes for each in self._chains(toolbox, facts)]
            if best := self._first_frugal(sorted(found, key=self._hardness), self._again_direct):
                return best
        return self._indirect(facts)

    def _indirect(self, facts: Facts) -> Argument | None:
        """The easiest step that supposes something."""
        search, add = self._search, self._grid.add
        # Find one code first, since nothing that is true of it can be refuted.
        search.is_possible(facts, search.every_row)
        guesses = [
            each for each in self._suppositions(facts) if not search.has_met(add(facts, each))
        ]
        refuted = []
        for supposed in guesses:
            end, chain = self._toolbox.follow(add(facts, supposed))
            if end.conflict:
                refuted.append(self._refutation(facts, supposed, chain))
        refuted.sort(key=self._worth)
        for start in range(0, len(refuted), tuning.SUPPOSITIONS_COMPARED):
            batch = map(self._shortest, refuted[start : start + tuning.SUPPOSITIONS_COMPARED])
            if best := self._first_frugal(sorted(batch, key=self._worth), self._again_indirect):
                return best
        false = [g for g in guesses if not search.is_possible(add(facts, g), search.every_row)]
        searched = [self._refutation(facts, supposed, [], search.every_row) for supposed in false]
        searched.sort(key=self._worth)
        by_cases = filter(None, (self._by_cases(self._toolbox, each) for each in searched))
        return self._first_frugal(by_cases, self._again_indirect) or next(
            map(self._with_fewest_rows, searched), None
        )

    def without_spare(self, steps: list[Argument]) -> list[Argument]:
        """Drop each step without which the later ones still work, and end in the same places."""
        goal = steps[-1].after if steps else Facts()
        for index in reversed(range(len(steps) - 1)):
            self._toolbox.check()
            facts, later = steps[index].before, []
            for step in steps[index + 1 :]:
                if not (again := self._replayed(step, facts)):
                    break
                later.append(again)
                facts = self._grid.places_only(again.after)
            else:
                steps = steps[:index] + later if self._toolbox.reaches(goal)(facts) else steps
        return steps

    def _replayed(self, argument: Argument, facts: Facts) -> Argument | None:
        """The same argument from fewer facts, if it still shows all that it did."""
        grid, end = self._grid, self._toolbox.end
        if supposed := argument.supposed:
            middle = end(grid.add(facts, supposed), argument.chain)
            is_refuted = self._toolbox.refutes(argument.cases) if argument.cases else has_conflict
            if not is_refuted(middle):
                return None
            after = grid.add(facts, Facts(supposed.no, supposed.yes))
        else:
            after = end(facts, argument.chain)
        is_whole = not argument.after.no & ~argument.before.no & ~after.no & grid.placed
        return replace(argument, before=facts, after=after) if is_whole else None

    def _hardness(self, argument: Argument) -> tuple[float, float, tuple[int, ...]]:
        return argument.cost, self._grid.doubt(argument.after), argument.rows

    def _worth(self, argument: Argument) -> float:
        """A key that sorts the best supposition first. It adds to the cost the doubt that is left,
        both at once and after the plain steps that the supposition makes possible."""
        doubt, after = self._grid.doubt, argument.after
        if after not in self._doubt_later:
            self._doubt_later[after] = doubt(self._toolbox.follow(after)[0])
        later = tuning.LATER_DOUBT_COST * self._doubt_later[after]
        return argument.cost + tuning.DOUBT_COST * doubt(after) + later

    def _first_frugal(
        self,
        arguments: Iterable[Argument],
        again: Callable[[Toolbox, Argument], Argument | None],
    ) -> Argument | None:
        """The first argument that cites no more rows than it needs. If fewer rows would do, `again`
        tries to remake it from those, and it is passed over if that fails."""
        for first in arguments:
            argument: Argument | None = first
            while argument:
                if (fewer := self._fewer_rows(argument)) is None:
                    return argument
                argument = again(self._toolbox.using(fewer), argument)
        return None

    def _fewer_rows(self, argument: Argument) -> Sequence[int] | None:
        if len(argument.rows) == 1 and self._grid.game.repeats:
            return None
        ruled_out = argument.after.no & ~argument.before.no & self._grid.placed
        return self._search.fewer_rows(argument.before, ruled_out, argument.rows)

    def _chains(self, toolbox: Toolbox, facts: Facts) -> Iterator[Argument]:
        """An argument for each technique that can narrow a place. Facts that narrow no place are
        collected on the way as lemmas, and each argument keeps those that it needs."""
        grid, known = self._grid, facts
        lemmas: Chain = []
        unused = [*toolbox.simple, *toolbox.combined]
        learned = True
        while learned:
            toolbox.check()
            learned = False
            for technique in list(unused):
                if found := technique.find(known):
                    if (after := grid.add(known, found)).conflict:
                        return
                    if after.no & ~facts.no & grid.placed:
                        toolbox.check()
                        unused.remove(technique)
                        chain = toolbox.shorten(
                            facts, [*lemmas, Link(technique)], toolbox.reaches(after)
                        )
                        yield Argument(facts, after, _rows_of(chain), chain)
                    else:
                        known, learned = after, True
                        lemmas.append(Link(technique))

    def _again_direct(self, toolbox: Toolbox, argument: Argument) -> Argument | None:
        return min(self._chains(toolbox, argument.before), key=self._hardness, default=None)

    def _suppositions(self, facts: Facts) -> Iterator[Facts]:
        """The suppositions that would narrow a place if they were refuted."""
        grid = self._grid
        for places, copies in zip(grid.by_color, grid.copies, strict=True):
            another = next(bits(copies & ~facts.known), 0)
            if another and (places & ~facts.known).bit_count() > 1:
                yield Facts(another, 0)
        for place in grid.by_place:
            for bit in bits(place & ~facts.known):
                yield Facts(bit, 0)
                if (place & ~facts.known).bit_count() > 2:
                    yield Facts(0, bit)

    def _refutation(
        self, facts: Facts, supposed: Facts, chain: Chain, rows: Sequence[int] | None = None
    ) -> Argument:
        after = self._grid.add(facts, Facts(supposed.no, supposed.yes))
        cited = _rows_of(chain) if rows is None else tuple(rows)
        return Argument(facts, after, cited, chain, supposed)

    def _start(self, argument: Argument) -> Facts:
        return self._grid.add(argument.before, argument.supposed or Facts())

    def _shortest(self, argument: Argument) -> Argument:
        chain = self._toolbox.shorten(self._start(argument), argument.chain, has_conflict)
        return replace(argument, chain=chain, rows=_rows_of(chain))

    def _again_indirect(self, toolbox: Toolbox, argument: Argument) -> Argument | None:
        end, chain = toolbox.follow(self._start(argument))
        if end.conflict:
            return self._shortest(replace(argument, chain=chain, cases=()))
        return self._by_cases(toolbox, argument) if argument.cases else None

    def _by_cases(self, toolbox: Toolbox, argument: Argument) -> Argument | None:
        """The easiest split of a supposition into cases that each fail."""
        start = self._start(argument)
        middle, shared = toolbox.follow(start)
        if middle.conflict:
            return None
        found = []
        for cases in self._splits(middle):
            chains = []
            for case in cases:
                end, chain = toolbox.follow(self._grid.add(middle, case))
                if not end.conflict:
                    break
                chains.append((case, chain))
            else:
                found.append(replace(argument, chain=[], cases=tuple(chains)))
        if not found:
            return None
        shortened = tuple(
            (case, toolbox.shorten(self._grid.add(middle, case), chain, has_conflict))
            for case, chain in min(found, key=lambda each: each.cost).cases
        )
        shared = toolbox.shorten(start, shared, toolbox.refutes(shortened))
        argument = replace(argument, chain=shared, cases=shortened)
        return replace(argument, rows=_rows_of(argument.links))

    def _splits(self, facts: Facts) -> Iterator[list[Facts]]:
        """The ways to split into cases: by whether a color has another peg, or by a place."""
        for copies in self._grid.copies:
            if another := next(bits(copies & ~facts.known), 0):
                yield [Facts(another, 0), Facts(0, another)]
        for place in self._grid.by_place:
            if 0 < (place & ~facts.known).bit_count() <= tuning.MOST_CASES:
                yield [Facts(bit, 0) for bit in bits(place & ~facts.known)]

    def _with_fewest_rows(self, argument: Argument) -> Argument:
        while (fewer := self._fewer_rows(argument)) is not None:
            argument = replace(argument, rows=tuple(fewer))
        return argument
