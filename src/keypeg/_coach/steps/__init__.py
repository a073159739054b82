"""`deduce`: the steps by which a person would work out the secret.

- A *fact* says that a place holds a color, or that the secret has a color at least so many times.
  `facts` keeps track of which are known to be true or false.
- A *technique* is one way to find new facts. They are in `techniques`, `misplaced` and `combining`.
- A *link* is one use of a technique, and a *chain* is a list of links. `toolbox` makes chains.
- An *argument* is a chain that rules out a color in some place. It may instead *suppose* a fact,
  and show that this leads to a *conflict*. `ladder` chooses the easiest argument, and `search`
  checks that it cites as few rows as possible.
- A *step* is an argument in words. `telling` makes its sentences from the phrases in `voice`.
- The *doubt* is the number of bits of information that the places still lack.

`reach` finds out how far the techniques get without making steps, which is enough to rate a puzzle.
A game of words is solved by crossing words off instead, in `words`.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Literal

from keypeg._candidates.deadend import require_candidates
from keypeg._candidates.position import Start, as_position, candidates_of, reading_of
from keypeg._coach import tuning
from keypeg._coach.steps import words
from keypeg._coach.steps.facts import Grid
from keypeg._coach.steps.ladder import Ladder
from keypeg._coach.steps.telling import Teller, technique_of
from keypeg._coach.steps.toolbox import toolbox_for
from keypeg._coach.steps.voice import Voice
from keypeg._deadline import Deadline
from keypeg._errors import needs_pegs
from keypeg._model.rows import rows_named
from keypeg._notation import Reading
from keypeg._report.answer import Answer
from keypeg._report.data import Data
from keypeg._search.goal import Limit, limit_of

SECONDS = 5.0

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = "easy", "medium", "hard"
_SUPPOSITIONS = "suppose", "cases", "search"


@dataclass(frozen=True, kw_only=True)
class Step:
    """One conclusion. It follows from `rows`, counted from 1, and the previous step's `places`.

    `places` has, for each place in the code, the symbols that it can still hold after this step.
    `technique` names the hardest technique that the step uses.
    """

    rows: tuple[int, ...]
    text: str
    places: tuple[str, ...]
    technique: str


@dataclass(frozen=True, kw_only=True)
class Deduction(Answer):
    """The `steps`, and the `places` where they end.

    If it is `complete`, the rows say no more about any place. Otherwise time ran out.
    """

    steps: tuple[Step, ...]
    places: tuple[str, ...]
    complete: bool

    @property
    def difficulty(self) -> Difficulty:
        """`hard` if a step supposes, else `medium` if one needs several rows, else `easy`."""
        if any(step.technique in _SUPPOSITIONS for step in self.steps):
            return "hard"
        return "medium" if any(step.rows[1:] for step in self.steps) else "easy"

    def _data(self) -> Data:
        return {"steps": [*map(asdict, self.steps)], "steps_complete": self.complete}


def deduce(start: Start, /, *, limit: Limit | None = None) -> Deduction:
    """How a person would work out the secret, or as much of it as the rows show.

    Given a `Reading`, the steps use its names for the colors. They get five seconds by default.

    >>> for step in deduce(Position.parse("12=0b0w 34=0b2w", Game(2, 4))).steps:
    ...     print(step.rows, step.text)
    (1,) 12 has nothing right, so 1 and 2 are out.
    (2,) 34 has no digit in place, so place 1 is not 3 and place 2 is not 4. That leaves 4 for \
place 1 and 3 for place 2.
    """
    position, limit = as_position(start), limit_of(limit, SECONDS)
    deadline = Deadline(limit.seconds, limit.stop)
    if candidates_of(position).find_first(1, deadline.stage(tuning.DEAD_END_SHARE)).count == 0:
        require_candidates(position, deadline)
    return deadline.finish(steps_for(reading_of(position), deadline))


def steps_for(reading: Reading, deadline: Deadline, share: float = tuning.STEPS_SHARE) -> Deduction:
    """The steps for rows that have been checked. They must be found in this `share` of the time,
    which leaves the rest for putting them in words."""
    if reading.game.words:
        return _word_steps(reading, deadline)
    grid, complete, steps = Grid(reading.game), False, []
    facts, arguments = grid.start, []
    with deadline.stage(share).run_here() as check:
        toolbox = toolbox_for(grid, reading.rows, check)
        ladder, teller = Ladder(toolbox, reading.rows), Teller(toolbox, Voice(reading, grid))
        # In a huge game, rows that contradict each other may come to light only here.
        while (argument := ladder.next_argument(facts)) and not argument.after.conflict:
            arguments.append(argument)
            facts = grid.places_only(argument.after)
        complete = argument is None
        arguments = ladder.without_spare(arguments)
    for index, argument in enumerate(arguments, 1):
        later = "".join(reading.rows[row].guess for each in arguments[index:] for row in each.rows)
        steps.append(
            Step(
                rows=tuple(row + 1 for row in argument.rows),
                text=teller.tell(argument, later),
                places=grid.places(argument.after),
                technique=technique_of(argument),
            )
        )
    return Deduction(steps=tuple(steps), places=grid.places(facts), complete=complete)


def _word_steps(reading: Reading, deadline: Deadline) -> Deduction:
    game, complete, steps = reading.game, False, []
    if not game.rule.has_pegs:
        raise needs_pegs()
    places = words.places_of(game, game.words)
    with deadline.run_here() as check:
        for rows, text, places in words.cross_off(game, reading.rows, check):
            steps.append(Step(rows=rows, text=text, places=places, technique="cross off"))
        complete = True
    return Deduction(steps=tuple(steps), places=places, complete=complete)


def cited(step: Step) -> str:
    """The name of what the step follows from: its rows, or the rules alone."""
    return rows_named(step.rows) if step.rows else "the rules"


def ending(reading: Reading, deduction: Deduction) -> str:
    """The sentence that follows the last step."""
    if all(len(colors) == 1 for colors in deduction.places):
        return f"So the answer is {reading.spell(''.join(deduction.places))}."
    if not deduction.complete:
        return "Time ran out before the next step was found."
    if deduction.steps:
        return "The rows rule out nothing more in any place."
    return "Nothing can be ruled out in any place yet."
