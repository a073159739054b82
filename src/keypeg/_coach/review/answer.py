"""What `review` answers."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from keypeg._candidates.position import Position, reading_of
from keypeg._model.game import Game
from keypeg._model.game_rows import reply_data
from keypeg._model.rows import Reply
from keypeg._report import data
from keypeg._report.answer import Answer
from keypeg._report.data import Data
from keypeg._report.phrases import signed

Baseline = Literal["consistent", "free"]
Label = Literal["optimal", "good", "inaccuracy", "mistake", "blunder"]
Parts = tuple[tuple[Reply, int], ...]

BASELINES: tuple[Baseline, ...] = "consistent", "free"
_LABELS: dict[Label, Fraction] = {  # The least delta of each.
    "optimal": Fraction(-5, 1000),
    "good": Fraction(-1, 10),
    "inaccuracy": Fraction(-1, 4),
    "mistake": Fraction(-1, 2),
}


@dataclass(frozen=True, kw_only=True)
class Move:
    """One row, graded.

    `remaining` codes fitted before it and `remaining_after` after. Where either could not be
    counted it is `None`, and `remaining_estimate` or `remaining_after_estimate` comes from a
    sample. The guess is `consistent` if it was a candidate; `rows_against` holds the numbers of the
    earlier rows that rule it out.

    `total` is the total of this guess when the baseline's play follows it, and `best_total` is that
    of the baseline's own `best_guess`. `delta` is the guesses gained on average: 0 for the best
    guess, and -1 for a wasted one. `luck` is the guesses that the reply saved over the average
    reply. Unless `proven`, all of these are estimates, though no total is below a known bound. With
    weights, a secret counts in them as often as its weight.

    `parts` and `best_parts` pair each reply to those two guesses with the number of codes that give
    it. Unless `parts_exact`, they are scaled up from a sample, or are empty if there was none.
    """

    guess: str
    reply: Reply
    remaining: int | None
    remaining_estimate: int | None
    remaining_after: int | None
    remaining_after_estimate: int | None
    consistent: bool
    rows_against: tuple[int, ...]
    total: int
    best_total: int
    best_guess: str
    delta: Fraction
    luck: Fraction
    proven: bool
    parts: Parts
    best_parts: Parts
    parts_exact: bool

    @property
    def label(self) -> Label:
        """`"optimal"`, `"good"`, `"inaccuracy"`, `"mistake"` or `"blunder"`."""
        return next((name for name, least in _LABELS.items() if self.delta >= least), "blunder")


@dataclass(frozen=True, kw_only=True)
class Annotation:
    """The `reason` for a move's grade, in a line or two.

    `hint_guess` is what `hint` would play there. It is given only if there was time to find it, its
    total is lower, and the review's best guess is not known to be as good when probes may follow.
    """

    reason: str
    hint_guess: str | None = None


@dataclass(frozen=True, kw_only=True)
class Review(Answer):
    """A game, graded up to its winning row.

    The baseline expects `par` guesses from the start, and `average_left` more from the last row on.
    Skill and luck account for the difference: `len(moves) + average_left == par - delta - luck`.
    `annotations` has the reason for each move's grade. A game made from a function has none.
    `is_rounded` says that the weights were too large to search with, so the grades are estimates.
    """

    position: Position
    baseline: Baseline
    moves: tuple[Move, ...]
    par: Fraction
    average_left: Fraction
    proven: bool
    is_rounded: bool
    annotations: tuple[Annotation, ...] = field(default=(), compare=False)

    @property
    def delta(self) -> Fraction:
        """The skill: the guesses gained by the choice of guesses."""
        return sum((move.delta for move in self.moves), Fraction())

    @property
    def luck(self) -> Fraction:
        """The guesses gained by the replies."""
        return sum((move.luck for move in self.moves), Fraction())

    def _data(self) -> Data:
        return data.position(reading_of(self.position)) | grades_data(self)

    def _repr_svg_(self) -> str | None:
        from keypeg._report.pictures import board

        reading, remarks = reading_of(self.position), []
        for move in self.moves:
            remark = f"{move.label:10} skill {signed(move.delta):>5}  luck {signed(move.luck):>5}"
            remark += f"  best {move.best_guess}" * (move.label != "optimal")
            remarks.append(remark + "  (estimate)" * (not move.proven))
        skill, luck = map(signed, (self.delta, self.luck))
        par = f"{'about ' * (not self.proven)}{float(self.par):.2f}"
        said = f"Skill {skill} and luck {luck}, against a par of {par} guesses."
        return board(replace(reading, rows=reading.rows[: len(self.moves)]), [said], remarks)


def move_data(game: Game, graded: Move, note: Annotation) -> Data:
    def parts(pairs: Parts) -> Data:
        return {game.rule.text(reply): size for reply, size in pairs}

    return (
        {name: value for name, value in vars(graded).items() if name != "reply"}
        | reply_data(graded.reply)
        | {"delta": float(graded.delta), "luck": float(graded.luck), "label": graded.label}
        | {"parts": parts(graded.parts), "best_parts": parts(graded.best_parts), **vars(note)}
    )


def grades_data(graded: Review) -> Data:
    """A review as JSON, without the keys that describe its board."""
    pairs = zip(graded.moves, graded.annotations, strict=True)
    return {
        "baseline": graded.baseline,
        "moves": [move_data(graded.position.game, *pair) for pair in pairs],
        **{name: float(getattr(graded, name)) for name in ("delta", "luck", "par", "average_left")},
        "proven": graded.proven,
    }
