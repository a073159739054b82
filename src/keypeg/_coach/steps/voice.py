"""Facts and rows in the puzzle's own words: digits, letters or colors."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from keypeg._coach.steps.facts import Facts, Grid, bits
from keypeg._notation import Reading

_NUMBERS = "no one two three four five six seven eight nine ten".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_MOST_NAMED = 5  # If a place loses more colors than this, a sentence names those that it keeps.


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def amount(count: int) -> str:
    return number(count) if count else "none"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(0, "digit"), counted(2, "digit")
    ('no digit', 'two digits')
    """
    return f"{number(count)} {noun}{'s' * (count > 1)}"


def listed(items: Iterable[object], word: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {word} {last}" if others else last


def places_named(places: Iterable[int], word: str = "and") -> str:
    numbers = [place + 1 for place in places]
    return f"place{'s' * (len(numbers) > 1 and word == 'and')} {listed(numbers, word)}"


def noun_of(reading: Reading) -> str:
    """The word for one symbol of the writer's codes: digit, letter or peg."""
    names = reading.color_names
    if all(name.isdecimal() for name in names):
        return "digit"
    letters = "".join(names).upper()
    is_alphabet = len(letters) == len(names) and list(letters) == sorted(letters)
    return "letter" if reading.game.words or (is_alphabet and letters.isalpha()) else "peg"


class Voice:
    """The phrases for one board. Rows are counted from 0 in its arguments, and from 1 in text."""

    def __init__(self, reading: Reading, grid: Grid) -> None:
        self._reading = reading
        self._grid = grid
        self.names = reading.color_names
        self.noun = noun_of(reading)

    def row(self, row: int) -> str:
        """A row is named by its guess, unless that is long or could be taken for a plain word."""
        spelled = self._reading.spell(self._reading.rows[row].guess)
        is_short = 1 < len(spelled) <= 10 and not (" " in spelled or spelled.islower())
        return spelled if is_short else f"row {row + 1}"

    def has(self, count: int, placed: bool) -> str:
        """A reply's count in words, such as `two digits in place`."""
        if placed:
            return f"{counted(count, self.noun)} in place"
        return f"{counted(count, self.noun)} right" if count else "nothing right"

    def things(self, mask: int, rows: tuple[int, ...], word: str = "and") -> str:
        """The facts as pegs of these rows, such as `the 6 and two 1s` or `the 6 in place 2`."""
        grid, indexes = self._grid, defaultdict(list)
        for color, index in map(grid.parts, self._in_order(mask, rows)):
            indexes[color].append(index)
        named = self._placed_things if mask & grid.placed else self._counted_things
        return listed((named(color, found, rows, word) for color, found in indexes.items()), word)

    def _placed_things(
        self, color: int, places: list[int], rows: tuple[int, ...], word: str
    ) -> str:
        name, symbol = self.names[color], self._reading.game.symbols[color]
        if len(rows) != 1 or len(places) < self._reading.rows[rows[0]].guess.count(symbol):
            return f"the {name} in {places_named(places, word)}"
        if len(places) > 1 and word == "or":
            return f"{'any' if places[2:] else 'either'} {name}"
        return self._several(color, len(places))

    def _counted_things(
        self, color: int, indexes: list[int], _rows: tuple[int, ...], word: str
    ) -> str:
        """In a denial, which joins with `or`, ruling out one peg of a color covers any more."""
        if word == "or":
            indexes = indexes[:1]
        if not indexes[0]:
            return self._several(color, len(indexes))
        ordinals = listed(map(_ordinal, indexes))
        return f"{'an' if ordinals[0] == 'e' else 'a'} {ordinals} {self.names[color]}"

    def _several(self, color: int, count: int) -> str:
        return f"{number(count)} {self._plural(color)}" if count > 1 else f"the {self.names[color]}"

    def _plural(self, color: int) -> str:
        name = self.names[color]
        return name + ("'s" if len(name) == 1 and name.isalpha() else "s")

    def _in_order(self, mask: int, rows: tuple[int, ...]) -> list[int]:
        """The facts, in the order in which a reader meets them in the rows."""
        written = "".join(self._reading.rows[row].guess for row in rows)
        written += self._reading.game.symbols

        def key(bit: int) -> tuple[int, int]:
            color, index = self._grid.parts(bit)
            first = written.index(self._reading.game.symbols[color])
            return (index, first) if bit & self._grid.placed else (first, index)

        return sorted(bits(mask), key=key)

    def statement(self, found: Facts, before: Facts, rows: tuple[int, ...] = ()) -> str:
        """New facts as clauses: `0 is in and 7 and 3 are out`."""
        grid = self._grid
        clauses = [
            f"place {place + 1} is {self.names[color]}"
            for color, place in map(grid.parts, self._in_order(found.yes & grid.placed, rows))
        ]
        clauses += self._present(found.yes & grid.counted, rows)
        clauses += self._absent(found.no & grid.counted, rows)
        clauses += self._not_at(found.no & grid.placed, before, rows)
        if len(clauses) == 2 and any(" and " in clause or " or " in clause for clause in clauses):
            return ", and ".join(clauses)
        return listed(clauses)

    def _present(self, mask: int, rows: tuple[int, ...]) -> list[str]:
        by_times = defaultdict(list)
        for color, index in dict(map(self._grid.parts, self._in_order(mask, rows))).items():
            by_times[index + 1].append(self.names[color])
        return [
            f"{listed(names)} {'are' if names[1:] else 'is'} in"
            + ("" if times == 1 else " twice" if times == 2 else f" {number(times)} times")
            for times, names in sorted(by_times.items())
        ]

    def _absent(self, mask: int, rows: tuple[int, ...]) -> list[str]:
        lowest: dict[int, int] = {}
        for color, index in map(self._grid.parts, self._in_order(mask, rows)):
            lowest.setdefault(color, index)
        out = [self.names[color] for color, index in lowest.items() if not index]
        extra = [f"{_ordinal(i)} {self.names[color]}" for color, i in lowest.items() if i]
        clauses = [f"{listed(out)} {'are' if out[1:] else 'is'} out"] if out else []
        return clauses + ([f"there is no {listed(extra, 'or')}"] if extra else [])

    def _not_at(self, mask: int, before: Facts, rows: tuple[int, ...]) -> list[str]:
        """Clauses that rule colors out of places, grouped by color or by place to be fewest."""
        grid = self._grid
        by_color, by_place = defaultdict(list), defaultdict(list)
        for color, place in map(grid.parts, self._in_order(mask, rows)):
            by_color[color].append(place)
            by_place[place].append(color)
        if len(by_color) < len(by_place):
            return [
                f"{self.names[color]} is not in {places_named(places, 'or')}"
                for color, places in by_color.items()
            ]
        clauses = []
        for place, colors in by_place.items():
            left = [color for color in grid.options(before, place) if color not in colors]
            if left and len(colors) > 1 and (len(left) <= len(colors) or colors[_MOST_NAMED:]):
                clauses.append(f"place {place + 1} is {self.either(left)}")
            else:
                clauses.append(f"place {place + 1} is not {self.either(colors)}")
        return clauses

    def either(self, colors: Iterable[int]) -> str:
        return listed((self.names[color] for color in colors), "or")

    def conflict(self, facts: Facts) -> str:
        """What is wrong with these facts, as words to follow "leaves"."""
        grid, bit = self._grid, facts.conflict & -facts.conflict
        color, index = grid.parts(bit)
        if bit & grid.placed:
            return f"nothing that fits place {index + 1}"
        if (grid.by_color[color] & ~facts.no).bit_count() <= index:
            return f"no place for {self.things(bit, ())}"
        return f"too many {self._plural(color)}"


def _ordinal(index: int) -> str:
    return _ORDINALS[index] if index < len(_ORDINALS) else f"{index + 1}th"
