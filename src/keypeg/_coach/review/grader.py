"""The totals behind a review: from the book, estimated, looked ahead, or proven."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import groupby

from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import Position
from keypeg._coach import tuning
from keypeg._coach.anytime import AnytimeSearch
from keypeg._coach.effort import can_list_guesses, is_searchable, seconds_to_weigh
from keypeg._coach.odds import heaviest_first, in_game, two_guess_total
from keypeg._coach.review.alike import are_alike
from keypeg._coach.review.turns import Known, Subset, Turn, Value, turns_of
from keypeg._core import UNLIMITED
from keypeg._model.game_rows import why_unplayable
from keypeg._search import book
from keypeg._search.session import Session

_WON = Value(0, b"", proven=True)


@dataclass
class Grade(Turn):
    """A turn with the total of the guess that was played there, and the best guess's."""

    consistent: bool = True  # Whether the baseline is consistent play.
    best: Value = _WON
    played: int = 0  # The played guess's total, or 0 until there is one.
    proven: bool = True  # Whether both totals are proven.
    width: int = 1  # The width of its next look ahead.

    @property
    def average(self) -> Fraction:
        return Fraction(self.best.total, self.weight)

    def sets(self) -> list[Subset]:
        """The played guess's parts, smallest first, and then the whole."""
        return [*sorted(self.parts(), key=lambda part: len(part.codes)), self.whole]

    def add_up(self, values: list[Value]) -> None:
        """Work out both totals, given a value for each of the `sets`."""
        *parts, whole = values
        self.record(self.weight + sum(part.total for part in parts), whole)
        self.proven = all(value.proven for value in values)

    def record(self, played: int, best: Value) -> None:
        """Keep both totals, and make them agree. If the baseline allows the played guess, the best
        total cannot be higher than that guess's."""
        position, guess, codec = self.position, self.guess, codec_for(self.secrets.game)
        if guess and self._allows(guess):
            if played > best.total and are_alike(position, guess, codec.decode(best.guess)):
                played = best.total  # Two estimates of one guess can differ by chance.
            if best.proven:
                played = max(played, best.total)
            if played <= best.total:
                best = Value(played, codec.encode(guess), best.proven)
            # At worst the guess is wasted, unless hard mode makes it bind the later ones.
            if not (self.consistent or position.game.hard):
                played = min(played, best.total + self.weight)
        self.played, self.best, self.proven = played, best, False

    def _allows(self, guess: str) -> bool:
        if self.consistent:
            return self.position.is_consistent(guess)
        return not why_unplayable(self.secrets.game, self.secrets.rows, guess)


def grade_turns(session: Session, *, consistent: bool) -> list[Grade]:
    """A grade for the position before each row, and one for the position after the last."""
    grades = [Grade(**vars(turn), consistent=consistent) for turn in turns_of(session)]
    unfinished = grades[:-1] if session.position.won else grades
    # `for_search` may give turns different weights. Only turns with the same can share a search.
    for _, alike in groupby(reversed(unfinished), key=lambda grade: grade.secrets.game):
        _grade(session, [*alike][::-1], consistent=consistent)
    return grades


def _grade(session: Session, grades: list[Grade], *, consistent: bool) -> None:
    if grades[0].secrets.game is not session.position.game:
        session = session.within(grades[0].position)
    known: Known = {}
    for grade in grades:
        if grade.secrets.complete:
            sets = grade.sets()
            known |= _book_values(session, grade) | _tiny_values(session, sets)
            if all(each in known for each in sets):
                grade.add_up([known[each] for each in sets])
    search = _search_for(session, grades, known) if _can_prove_first(session, grades) else None
    if search:
        search.session.run(search.prove_the_small)
    if ungraded := [grade for grade in grades if not grade.played]:
        from keypeg._coach.review.rough import RoughTotals  # Most reviews need no estimate.

        rough = RoughTotals(session, known, consistent=consistent)
        for grade in ungraded:
            grade.record(*rough.of(grade))
    if search := search or _search_for(session, grades, known):
        search.session.run(search.run)


def _can_prove_first(session: Session, grades: list[Grade]) -> bool:
    """Whether there is time to try for a proof first, and still make estimates if it fails."""
    needed = max(seconds_to_weigh(grade.secrets, probes=not grade.consistent) for grade in grades)
    ample = tuning.AMPLE_SECONDS + tuning.AMPLE_WEIGHINGS * needed
    return session.position.game.size <= tuning.SMALL_GAME and session.seconds_left > ample


def _search_for(session: Session, grades: list[Grade], known: Known) -> _GradeSearch | None:
    grades = [
        g for g in grades if not (g.played and g.proven) and is_searchable(session, g.secrets)
    ]
    if not grades:
        return None
    start = _without_probes(grades[0]) if grades[0].consistent else grades[0].position
    return _GradeSearch(session.within(start), grades, known)


def _without_probes(turn: Turn) -> Position:
    """The turn's position in a game without further guesses or hard mode. They change nothing for
    consistent play, and a game without them has a quicker engine."""
    game = turn.secrets.game
    if not (game.guesses or game.hard):
        return turn.position
    return in_game(turn.position, replace(game, guesses=(), hard=False))


def _book_values(session: Session, grade: Grade) -> Known:
    """The values that the book has for the grade's position, and for the played guess's parts."""
    position, known = grade.position, {}
    look_up = partial(book.look_up, consistent=grade.consistent)
    if len(position.rows) <= tuning.DEEPEST_IN_BOOK and look_up(position):
        for each in position, *(position.split(grade.guess).values() if grade.guess else []):
            for move in look_up(each)[:1]:
                if move.total and not each.won:
                    guess = session.codec.encode(move.guess)
                    known[Subset.of(each)] = Value(move.total, guess, move.proven)
    return known


def _tiny_values(session: Session, sets: list[Subset]) -> Known:
    """The values of the sets that have one or two codes, which need no search."""
    game, known = session.codec.game, {}
    for subset in sets:
        if session.codec.count(subset.codes) <= 2:
            first = heaviest_first(game, subset.codes)[0]
            known[subset] = Value(two_guess_total(game, subset.codes), first, proven=True)
    return known


class _GradeSearch(AnytimeSearch):
    """It proves the grades from the last one back, since later turns have fewer candidates. Between
    attempts at a proof, it improves the unproven grades by looking ahead."""

    def __init__(self, session: Session, grades: list[Grade], known: Known) -> None:
        super().__init__(session, tuning.REVIEW_SLICE)
        self._grades = grades
        self._known = known
        consistent = grades[0].consistent
        self._probes = not consistent and can_list_guesses(session)
        self._tries_every_guess = self._probes or consistent
        session.reserve(probes=self._probes)

    @property
    def done(self) -> bool:
        return not self._grades

    def prove_the_small(self) -> None:
        """Try for a proof before any estimate is made. It gets its work in one piece, since a
        search that is cut short must repeat some of it."""
        with self.session.allowance(tuning.FIRST_PROOF_WORK):
            self.prove()

    def estimate(self) -> None:
        """The grades have estimates already, so begin by proving the small ones."""
        self.prove_for_a_slice()

    def widen(self, width: int) -> None:
        """Each grade widens at its own pace, so that a large one holds up no other."""
        for grade in reversed(self._grades):
            with self.session.allowance(self.slice // tuning.WIDENING_A_SLICE):
                while grade.width <= tuning.MOST_REVIEW_WIDTH:
                    self._search(grade, grade.width)
                    grade.width *= 2

    def next_slice(self, widening: int) -> int:
        return 2 * self.slice

    def prove(self) -> None:
        while self._grades:
            self._search(self._grades[-1], 0)
            self._grades.pop()

    def _search(self, grade: Grade, width: int) -> None:
        grade.add_up([self._value(subset, width) for subset in grade.sets()])

    def _value(self, subset: Subset, width: int) -> Value:
        """Search with this width. A width of 0 tries every guess, and so gives a proof."""
        if (known := self._known.get(subset)) and (known.proven or width):
            return known
        codec = self.session.codec
        constraints = codec.constraints(subset.rows, free=UNLIMITED if self._probes else 0)
        total, guess = self.session.engine.best(subset.codes, constraints.with_width(width))
        proven = width == 0
        if proven and not self._tries_every_guess:
            from keypeg._search.optimal import beats_every_probe  # It is slow to import.

            proven = beats_every_probe(total, codec.weight(subset.codes))
        if proven:
            self._known[subset] = Value(total, guess, proven)
        return Value(total, guess, proven)
