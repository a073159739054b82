"""What `hint` answers."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Literal

from keypeg._candidates.position import Position, reading_of
from keypeg._coach.explain import Explanation
from keypeg._coach.multipv import Method
from keypeg._coach.why import Why
from keypeg._model.game_rows import code_noun
from keypeg._report import data
from keypeg._report.answer import Answer
from keypeg._report.phrases import count


@dataclass(frozen=True, kw_only=True)
class Alternative:
    """A guess, and the guesses still needed on `average` if it is played, itself included.

    `total` is that of the best strategy found that starts with it, and `total_proven` says that
    no strategy that starts with it totals less. Both numbers are `None` if there was no time to
    find a whole strategy. If tries were given, `win_chance` is that of winning within them, and
    the total is compared only with those of strategies that win as often.

    With weights, a secret counts as often as its weight in all of these. If the weights had to be
    rounded, or the candidates all weigh nothing, there is an average but no total.
    """

    guess: str
    consistent: bool
    total: int | None
    average: float | None
    total_proven: bool
    win_chance: float | None = None


@dataclass(frozen=True, kw_only=True)
class Hint(Answer):
    """The next guess, with the numbers of an `Alternative`; or no guess, if the game is won.

    `proven` means that a complete search showed no guess to be better. `method` says how the guess
    was chosen: `"exact"`, `"book"`, `"look-ahead"`, `"one-step"`, `"sample"`, `"constraints"` (any
    code that fits) or `"strategy"` (the one asked for).

    `alternatives` are the runners-up, best first, and `reasons` are sentences. Where the guess is
    a probe, `best_candidate` is there to compare it with. Where the candidates could not be
    counted, `remaining` is `None`, and `remaining_estimate` comes from a sample. `tries` is as
    it was given.

    `candidates` lists up to 30 codes that remain, likeliest first, and is `None` if there are more.
    In a game with weights, `chances` has the likeliest 30 with their chances. The `explanation` is
    `None` where the codes were not listed. `why` is about the code that was asked about, if any.
    """

    position: Position
    status: Literal["open", "won"] = "open"
    remaining: int | None
    remaining_estimate: int | None = None
    guess: str | None = None
    consistent: bool | None = None
    total: int | None = None
    average: float | None = None
    win_chance: float | None = None
    proven: bool = False
    method: Method = "exact"
    alternatives: tuple[Alternative, ...] = ()
    best_candidate: Alternative | None = None
    reasons: tuple[str, ...] = ()
    tries: int | None = None
    candidates: tuple[str, ...] | None = None
    chances: dict[str, float] | None = field(default=None, hash=False)
    explanation: Explanation | None = field(default=None, compare=False)
    why: Why | None = None

    def _data(self) -> data.Data:
        reading = reading_of(self.position)
        return {
            "status": self.status,
            **data.board(reading),
            **data.fields(self, "remaining remaining_estimate candidates chances guess"),
            "guess_text": self.guess and reading.spell(self.guess),
            **data.fields(self, "consistent total average proven method tries win_chance"),
            "alternatives": [asdict(other) for other in self.alternatives],
            "best_candidate": self.best_candidate and asdict(self.best_candidate),
            "reasons": self.reasons,
            "explanation": self.explanation and asdict(self.explanation),
            "why": self.why and asdict(self.why),
        }

    def _repr_svg_(self) -> str | None:
        from keypeg._report.pictures import board

        reading = reading_of(self.position)
        if self.guess is None:
            return board(reading, ["Won."])
        said = [f"{how_many_remain(self)}. Next guess: {self.guess}.", *self.reasons]
        if self.average is not None:
            said.append(f"Expect {self.average:.3f} more guesses, this one included.")
        verdict = "proven best" if self.proven else "not proven best"
        return board(reading, said, next_guess=(self.guess, verdict))


def how_many_remain(advice: Hint) -> str:
    """How many codes remain, with no full stop, since a list of them may follow."""
    if advice.remaining is None and advice.remaining_estimate:
        return f"About {advice.remaining_estimate:,} codes remain"
    if advice.remaining is None:
        return "The codes that remain could not be counted"
    noun = code_noun(advice.position.game)
    return f"{count(advice.remaining, noun)} remain{'s' * (advice.remaining == 1)}"
