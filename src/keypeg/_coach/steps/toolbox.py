"""The techniques that a board offers, and chains of them."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from keypeg._coach import tuning
from keypeg._coach.steps import combining, misplaced, techniques
from keypeg._coach.steps.facts import Facts, Grid, bits, union
from keypeg._coach.steps.techniques import FAILS, Count, Technique
from keypeg._coach.steps.voice import places_named
from keypeg._errors import InputError
from keypeg._model.reply_rules import MARKS
from keypeg._model.rows import Row


class Link(NamedTuple):
    """A use of a technique. Of the facts that it finds, only those in `kept` are taken."""

    technique: Technique
    kept: int = -1

    def find(self, facts: Facts) -> Facts | None:
        found = self.technique.find(facts)
        if found is None or found is FAILS:
            return found
        return found.only(self.kept) if found.known & self.kept else None


Chain = list[Link]
Cases = tuple[tuple[Facts, Chain], ...]  # Each case, with the chain that refutes it.
Enough = Callable[[Facts], bool]  # It says whether a chain has found enough.


def has_conflict(facts: Facts) -> bool:
    return bool(facts.conflict)


@dataclass(eq=False)
class Toolbox:
    """`simple` techniques use one row or none, and `combined` ones more. The simple ones are
    enough to test a whole code. `check` is called often, and raises when time is up."""

    grid: Grid
    simple: list[Technique]
    combined: list[Technique]
    check: Callable[[], object]

    def using(self, rows: Iterable[int], *, combined: bool = True) -> Toolbox:
        """The techniques that use no other rows than these."""
        within = frozenset(rows).issuperset
        return Toolbox(
            self.grid,
            [each for each in self.simple if within(each.rows)],
            [each for each in self.combined if within(each.rows)] if combined else [],
            self.check,
        )

    def by_row(self) -> list[Toolbox]:
        """A toolbox that uses only the rules, and then one for each row alone."""
        own: dict[tuple[int, ...], list[Technique]] = {(): []}
        for technique in self.simple:
            own.setdefault(technique.rows, []).append(technique)
        common = own.pop(())
        return [Toolbox(self.grid, common + more, [], self.check) for more in ([], *own.values())]

    def follow(self, facts: Facts) -> tuple[Facts, Chain]:
        """Apply the techniques until none finds more, or there is a conflict."""
        chain: Chain = []
        while not facts.conflict and (ready := self._ready(facts)):
            for technique in ready:
                if not facts.conflict and (found := technique.find(facts)):
                    facts = self.grid.add(facts, found)
                    chain.append(Link(technique))
        return facts, chain

    def _ready(self, facts: Facts) -> list[Technique]:
        """The techniques that find something. Combined ones are tried only if no simple one does,
        and one that finds a failure is returned alone."""
        self.check()
        ready = []
        for tier in self.simple, self.combined:
            for technique in tier:
                if (found := technique.find(facts)) is FAILS:
                    return [technique]
                if found:
                    ready.append(technique)
            if ready:
                break
        return ready

    def replay(self, facts: Facts, chain: Chain) -> Iterator[tuple[Link, Facts, Facts, Facts]]:
        """Each link that finds something, with the facts before it, those found and those after."""
        for link in chain:
            if not facts.conflict and (found := link.find(facts)):
                before, facts = facts, self.grid.add(facts, found)
                yield link, before, found, facts

    def end(self, facts: Facts, chain: Chain) -> Facts:
        """The facts that the chain leads to."""
        for link in chain:
            if not facts.conflict and (found := link.find(facts)):
                facts = self.grid.add(facts, found)
        return facts

    def reaches(self, after: Facts) -> Enough:
        """A test for facts that rule out as much in each place as these do."""
        ruled_out = after.no & self.grid.placed
        return lambda facts: not ruled_out & ~facts.no

    def refutes(self, cases: Cases) -> Enough:
        """A test for facts that leave only these cases, and in which each case fails."""
        grid = self.grid
        colors = union(case.yes for case, _ in cases) & grid.placed
        others = union(place for place in grid.by_place if place & colors) & ~colors
        return lambda facts: (
            not others & ~facts.no
            and all(self.end(grid.add(facts, case), chain).conflict for case, chain in cases)
        )

    def shorten(self, facts: Facts, chain: Chain, enough: Enough) -> Chain:
        """The chain without the links that it does not need in order to find `enough`."""
        chain = list(chain)
        states = [facts]
        for link in chain[:-1]:
            states.append(self.end(states[-1], [link]))
        for index in reversed(range(len(chain))):
            if enough(self.end(states[index], chain[index + 1 :])):
                del chain[index]
        return [link for link, *_ in self.replay(facts, chain)]

    def narrow(self, facts: Facts, chain: Chain, enough: Enough) -> Chain:
        """The chain with each link keeping only the facts that are needed to find `enough`."""
        chain = list(chain)
        for index, (link, before, found, _) in reversed([*enumerate(self.replay(facts, chain))]):
            chain[index] = link = link._replace(kept=found.known)
            for bit in reversed([*bits(found.known)]) if found is not FAILS else ():
                fewer = link._replace(kept=link.kept & ~bit)
                if enough(self.end(before, [fewer, *chain[index + 1 :]])):
                    chain[index] = link = fewer
        return chain


def toolbox_for(
    grid: Grid, rows: Sequence[Row], check: Callable[[], object], *, combined: bool = True
) -> Toolbox:
    if not grid.game.rule.has_deductions:
        raise InputError(f"there are no steps or puzzles for the rule {grid.game.rule.name}")
    simple: list[Technique] = [techniques.OnlyPlace(grid, color) for color in grid.colors]
    simple.append(combining.FillsCode(grid))
    if scarce := not grid.game.repeats:
        simple += [combining.TheRest(grid), combining.Reserved(grid)]
    counts: list[Count] = []
    first_index = {row: index for index, row in reversed([*enumerate(rows)])}  # A row may repeat.
    for row, index in first_index.items():
        check()
        if row.reply.slots:
            simple += _marks(grid, index, row)
            continue
        blacks, total = _counts(grid, index, row)
        counts += filter(None, (blacks, total))
        if total:
            simple += [techniques.OnlyRoom(grid, total), combining.FillsCode(grid, total)]
            simple += [combining.TheRest(grid, total)] * scarce
        if total and blacks:
            guessed = [color for color in grid.colors if total.mask & grid.copies[color]]
            simple.append(misplaced.InPlaceOrOut(grid, blacks, total))
            for color in [None] if scarce else guessed:
                simple.append(misplaced.NowhereElse(grid, blacks, total, color))
        elif total and total.number == grid.pegs:
            simple.append(techniques.NoWin(grid, index, _in_place(grid, row.guess)))
    counts.sort()
    for count in counts:
        simple += [techniques.AccountedFor(grid, count), techniques.OnlyChoice(grid, count)]
    simple.sort(key=lambda technique: (technique.cost, technique.rows))
    harder = sorted(_combined(grid, counts), key=lambda each: each.cost) if combined else []
    return Toolbox(grid, simple, harder, check)


def _combined(grid: Grid, counts: list[Count]) -> Iterator[Technique]:
    for placed, (size, most) in itertools.product((False, True), tuning.MOST_ROWS_COMBINED.items()):
        alike = [count for count in counts if count.placed == placed and count.number]
        for group in itertools.combinations(alike, size) if len(alike) <= most else ():
            yield combining.FillsCode(grid, *group)
            if not (placed or grid.game.repeats):
                yield combining.TheRest(grid, *group)
            if size == 2 and group[0].mask & group[1].mask:
                yield combining.Compare(grid, *group)
                yield combining.Compare(grid, *reversed(group))


def _in_place(grid: Grid, guess: str) -> int:
    colors = map(grid.game.symbols.find, guess)
    return union(grid.at(place, color) for place, color in enumerate(colors) if color >= 0)


def _counts(grid: Grid, index: int, row: Row) -> tuple[Count | None, Count | None]:
    """The row's blacks and its total, where the reply gives them."""
    (black, white), symbols = row.reply, grid.game.symbols
    copies = union(grid.up_to(color, row.guess.count(symbols[color])) for color in grid.colors)
    blacks = Count(index, True, _in_place(grid, row.guess), black)
    total = None if white is None else Count(index, False, copies, black + white)
    if black == grid.pegs:
        return blacks, None
    return blacks if grid.game.rule.sees_places else None, total


def _marks(grid: Grid, index: int, row: Row) -> Iterator[Technique]:
    """Green and yellow marks count a color's pegs, and a gray one says that there are no more."""
    marked = [*zip(map(grid.game.symbols.find, row.guess), row.reply.slots or "", strict=True)]
    green = yellow = gray = Facts()
    for place, (color, mark) in enumerate(marked):
        if color < 0:
            continue
        here = grid.at(place, color)
        least = grid.up_to(color, marked.count((color, "g")) + marked.count((color, "y")))
        if mark == "g":
            green = Facts(green.yes | here, 0)
        elif mark == "y":
            yellow = Facts(yellow.yes | least, yellow.no | here)
        else:
            gray = Facts(0, gray.no | here | grid.copies[color] & ~least)
    for name, facts in ("green", green), ("gray", gray), ("yellow", yellow):
        if places := [p for p, (_, mark) in enumerate(marked) if MARKS[mark] == name]:
            yield techniques.Marks(grid, index, f"{name} in {places_named(places)}", facts)
