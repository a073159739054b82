"""The loop of the searches behind `hint` and `review`, which may be stopped at any moment.

A search first estimates, and then takes turns at widening and proving. Each round of widening has
twice the width of the one before. Between rounds the proof gets a *slice*, which is a fixed amount
of work. When that is spent, the transposition table keeps what the proof has learned. Slices are
not measured in seconds, so a run on one thread is the same every time.
"""

from __future__ import annotations

from abc import ABC, abstractmethod

from keypeg._search.session import Session

MAX_WIDTH = 4096


class AnytimeSearch(ABC):
    """Its answer may be read from another thread while it runs, and is sound at every moment."""

    def __init__(self, session: Session, first_slice: int) -> None:
        """`first_slice` is an amount of work. One core does about 300 million in a second."""
        self.session = session
        self.slice = first_slice
        self.width = 1

    def run(self) -> None:
        self.estimate()
        engine = self.session.engine
        while not self.done:
            before = engine.work
            self.widen(self.width)
            self.slice = self.next_slice(engine.work - before)
            self.prove_for_a_slice()
            self.width = min(2 * self.width, MAX_WIDTH)

    @property
    @abstractmethod
    def done(self) -> bool:
        """Whether more search could not change the answer."""

    @abstractmethod
    def estimate(self) -> None:
        """Find some answer at once."""

    @abstractmethod
    def widen(self, width: int) -> None:
        """Improve the answer, trying `width` guesses at each position."""

    @abstractmethod
    def prove(self) -> None:
        """Search every guess. This is cut short, and begun again, until a slice is long enough."""

    def next_slice(self, widening: int) -> int:
        """The proof's next slice, given the work that the last round of widening took."""
        return max(self.slice * (1 + (self.width > 1)), 2 * widening)

    def prove_for_a_slice(self) -> None:
        with self.session.allowance(self.slice):
            self.prove()
