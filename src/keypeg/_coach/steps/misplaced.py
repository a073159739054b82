"""The techniques that use a row's white count."""

from __future__ import annotations

from abc import abstractmethod

from keypeg._coach.steps.facts import Facts, Grid, bits, union
from keypeg._coach.steps.techniques import FAILS, Count, Technique, news
from keypeg._coach.steps.voice import Voice, amount, counted, listed, places_named


class _NoneMisplaced(Technique):
    """Once a row's whites are accounted for, its other pegs are in place or wrong."""

    name = "none misplaced"

    def __init__(self, grid: Grid, blacks: Count, total: Count) -> None:
        super().__init__(grid, total.row)
        self._whites = total.number - blacks.number
        # For each color of the guess: the facts that put it in place, and those that make it right.
        self._colors = {
            color: (blacks.mask & grid.by_color[color], total.mask & grid.copies[color])
            for color in grid.colors
            if total.mask & grid.copies[color]
        }

    def _misplaced(self, facts: Facts) -> dict[int, int]:
        """The whites that each color is sure to get."""
        return {
            color: sure
            for color, (places, copies) in self._colors.items()
            if (sure := (copies & facts.yes).bit_count() - (places & ~facts.no).bit_count()) > 0
        }

    def find(self, facts: Facts) -> Facts | None:
        misplaced = self._misplaced(facts)
        if (sure := sum(misplaced.values())) != self._whites:
            return FAILS if sure > self._whites else None
        found = [self._of_color(facts, color) for color in self._colors if color not in misplaced]
        return news(facts, union(each.yes for each in found), union(each.no for each in found))

    @abstractmethod
    def _of_color(self, facts: Facts, color: int) -> Facts:
        """What follows for a color that gets no white."""

    def _said(self, facts: Facts, voice: Voice, recalled: Facts) -> str:
        said = f"{voice.row(self.rows[0])} has {counted(self._whites, 'misplaced ' + voice.noun)}"
        if misplaced := self._misplaced(facts):
            said += f", which must be the {listed(voice.names[color] for color in misplaced)}"
        if recalled.known:
            said += f", and {voice.statement(recalled, self.grid.start, self.rows)}"
        return said

    def failure(self, facts: Facts, voice: Voice) -> str:
        sure = counted(sum(self._misplaced(facts).values()), f"misplaced {voice.noun}")
        return f"it would have {sure}, not {amount(self._whites)}"


class InPlaceOrOut(_NoneMisplaced):
    """If such a color cannot be where the row has it, it is out. If it is in, it must be there."""

    cost = 2.5

    def _of_color(self, facts: Facts, color: int) -> Facts:
        places, copies = self._colors[color]
        if not (room := places & ~facts.no):
            return Facts(0, self.grid.copies[color])
        return Facts(room if (copies & facts.yes).bit_count() == room.bit_count() else 0, 0)

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        present = moved = 0
        for color, (places, copies) in self._colors.items():
            present |= copies & facts.yes if found.yes & places else 0
            moved |= places if found.no & self.grid.copies[color] else 0
        return self._said(facts, voice, Facts(present, moved))


class NowhereElse(_NoneMisplaced):
    """Such a color stands only where the row has it, unless the code has more of it than the row.

    With a `color`, it looks at that one alone.
    """

    cost = 3.0

    def __init__(self, grid: Grid, blacks: Count, total: Count, color: int | None) -> None:
        super().__init__(grid, blacks, total)
        self._color = color

    def find(self, facts: Facts) -> Facts | None:
        """Counting the whites is slow, so first see whether there is anything to find."""
        if self._color is not None and not self._of_color(facts, self._color).no & ~facts.no:
            return None
        return super().find(facts)

    def _of_color(self, facts: Facts, color: int) -> Facts:
        places, copies = self._colors[color]
        could_be_extra = not places & facts.no and self.grid.copies[color] & ~copies & ~facts.no
        if could_be_extra or self._color not in (None, color):
            return Facts()
        return Facts(0, self.grid.by_color[color] & ~places)

    def reason(self, facts: Facts, found: Facts, voice: Voice) -> str:
        moved = 0 if self._color is None else self._colors[self._color][0] & facts.no
        return self._said(facts, voice, Facts(0, moved))

    def conclusion(self, facts: Facts, found: Facts, voice: Voice) -> str:
        grid, left = self.grid, ~facts.no & ~found.no
        clauses: list[str] = []
        for color, (places, _) in self._colors.items():
            if found.no & (mask := grid.by_color[color]):
                if mask & left & ~places or not mask & left:
                    return super().conclusion(facts, found, voice)
                where = places_named((grid.parts(bit)[1] for bit in bits(mask & left)), "or")
                clauses.append(f"{voice.names[color]} {'can be ' * (not clauses)}only in {where}")
        return listed(clauses)
