"""The steps of a search, and the worker that does them."""

from __future__ import annotations

import contextlib
import functools
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from keypeg import _core
from keypeg._core import NEVER, UNLIMITED
from keypeg._search.runs.evidence import Build, this_build
from keypeg._search.runs.part import Part
from keypeg._search.runs.preorder import NO_PLAN, joined, pack
from keypeg._search.runs.tuning import SMALL
from keypeg._search.session import ALL_WORK, Session

StepKind = Literal["widen", "bound", "list", "refute"]
Purpose = Literal["proof", "race", "interim"]
Path = tuple[tuple[bytes, int], ...]  # The guesses from the start on, each with its reply's number.
PartBounds = tuple[tuple[int, int], ...]  # Replies, each with a lower bound for its part.
Unrefuted = tuple[bytes, list[_core.Plan]]  # A guess that beats the target, and its parts' plans.


def thread_time() -> float:
    """This thread's processor time. A browser has no such clock, but it has only one thread."""
    return time.monotonic() if sys.platform == "emscripten" else time.thread_time()


class Terms(NamedTuple):
    """What a step needs of a position's `Constraints`, in a form that can be sent to a worker."""

    left: int  # This many guesses are left.
    free: int  # This many of them may be probes.
    fitting: bool  # If this is true, any plan that keeps the cap will do.


class Step(NamedTuple):
    """A question about the position at the end of `path`. There are four kinds.

    - `widen`: Find a plan that totals under `target`, with a search of this `width`. With a width
      of 0, only make a sketch.
    - `bound`: Show that the total is at least `target`, or else find the best plan. In a large
      position with a cap and no plan yet, find any plan that keeps the cap.
    - `list`: List the guesses that might total under `target`. With a `width`, list only so many of
      the most promising.
    - `refute`: Show that each of the `guesses` totals at least `target`, or else find the best plan
      for one that does not. Each guess comes with the bounds already known for its parts.

    If the terms are `fitting`, any plan that keeps the cap counts as the best.
    """

    kind: StepKind
    path: Path
    terms: Terms
    target: int
    guesses: tuple[tuple[bytes, PartBounds], ...] = ()
    width: int = 0
    allowance: int = ALL_WORK
    purpose: Purpose = "proof"
    # These are the position's codes. A remote step leaves them out, and its worker finds them from
    # the path.
    codes: bytes = b""


class Trial(NamedTuple):
    """What a `refute` step found for one guess."""

    guess: bytes
    bounds: dict[int, int]  # A lower bound for each part, in order of reply.
    work: int


class Outcome:
    """What a step found, and what it cost."""

    def __init__(self, step: Step, build: Build) -> None:
        self.step, self.build = step, build
        self.work = 0
        self.seconds = 0.0  # This is processor time.
        self.finished = False  # False means that its last search was cut short.
        self.lower = 0
        self.plan = NO_PLAN
        # The listed guesses and their bounds, with the best first.
        self.moves: dict[bytes, int] = {}
        self.trials: list[Trial] = []  # There is one for each guess that there was time for.


class Worker:
    """Does steps with one engine, whose transposition table is kept from each to the next."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._clock = thread_time if session.jobs == 1 else time.process_time

    def run(self, steps: Sequence[Step], work: int) -> Iterator[Outcome]:
        """Do the steps, but begin no search after so much work. A stop keeps what was found."""
        engine = self.session.engine
        until = engine.work + work
        for step in steps:
            yield self._do(step, until)
            if engine.work > until or self.session.stop.due():
                return

    def _do(self, step: Step, until: int) -> Outcome:
        session, started, before = self.session, self._clock(), self.session.engine.work
        codec, constraints = session.codec, session.constraints()
        codes = step.codes or session.codes
        for guess, reply in step.path:
            codes = step.codes or codec.partition(codes, guess)[reply]
            constraints = constraints.after(guess, reply)
        constraints = constraints.with_left(step.terms.left).with_free(step.terms.free)
        part = Part(session.engine, codec, codes, constraints)
        outcome = Outcome(step, this_build())
        with contextlib.suppress(_core.Stopped), session.allowance(step.allowance):
            if step.kind == "refute":
                self._refute(outcome, part, until)
            else:
                self._search(outcome, part)
            outcome.finished = True
        if part.plan and (step.kind != "widen" or part.plan.total < step.target):
            outcome.plan = pack(codec, part.plan)
        outcome.lower, outcome.work = part.lower, session.engine.work - before
        outcome.seconds = self._clock() - started
        return outcome

    def _search(self, outcome: Outcome, part: Part) -> None:
        step = outcome.step
        fitting = step.terms.fitting
        if step.kind == "list":
            listed = part.engine.moves(
                part.codes, part.constraints.with_width(step.width), step.target
            )
            outcome.moves = {guess: bound for guess, bound, _ in listed}
        elif step.kind == "widen":
            # With no plan yet, a sketch comes first, because its total gives a wide search
            # something to beat. A search of width 1 needs none, unless it finds no plan that keeps
            # the cap.
            if step.target == NEVER and (step.width != 1 or fitting):
                part.sketch()
            if step.width and not (fitting and part.plan):
                part.widen(step.width, step.target)
            if step.target == NEVER and step.width == 1 and not (fitting or part.plan):
                part.sketch()
        elif fitting:
            part.fit()
        elif step.target < NEVER or part.constraints.left == UNLIMITED:
            part.raise_bound(step.target)
        # A larger position is widened before it is solved.
        elif part.fit() and part.codec.count(part.codes) <= SMALL:
            part.raise_bound(NEVER)

    def _refute(self, outcome: Outcome, whole: Part, until: int) -> None:
        """Refute the guesses. If one gives a better plan, the target falls, so the step ends."""
        find = self._fit_each if outcome.step.target == NEVER else self._bound_each
        if (better := find(outcome, whole, until)) is not None:
            guess, plans = better
            outcome.plan = joined(guess, whole.weight, [pack(whole.codec, each) for each in plans])
            if outcome.plan.total >= NEVER:
                raise OverflowError

    def _bound_each(self, outcome: Outcome, whole: Part, until: int) -> Unrefuted | None:
        """Bound each guess's parts until they add up to the target, or are all known exactly."""
        step, engine = outcome.step, whole.engine
        asked = [(guess, dict(known)) for guess, known in step.guesses]
        tried = engine.bound_parts(
            whole.codes, whole.constraints, asked, step.target, max(step.allowance, 1), until
        )
        short = [each for each in tried if whole.weight + sum(each[1].values()) < step.target]
        # With threads, several guesses may be left short of the target. The last trial decides how
        # the step ends, so the best finished guess goes last, or else the one that took the most
        # work.
        short.sort(key=lambda each: (each[3], -sum(each[1].values()) if each[3] else each[2]))
        outcome.trials += (Trial(*each[:3]) for each in tried if each not in short)
        outcome.trials += (Trial(*each[:3]) for each in short)
        if not short:
            return None
        guess, _, _, finished = short[-1]
        if not finished:
            raise _core.Stopped
        parts, _ = whole.codec.open_parts(whole.codes, guess)
        after = whole.constraints.after
        return guess, [engine.plan(codes, after(guess, reply)) for reply, codes in parts.items()]

    def _fit_each(self, outcome: Outcome, whole: Part, until: int) -> Unrefuted | None:
        """Refute each guess by showing that it breaks the cap."""
        step, engine = outcome.step, whole.engine
        for guess, known in step.guesses:
            before, bounds = engine.work, dict(known)
            engine.allow(step.allowance)
            try:
                if (plans := self._fit(whole, guess, bounds)) is not None:
                    return guess, plans
            finally:
                outcome.trials.append(Trial(guess, bounds, engine.work - before))
            if engine.work > until or self.session.stop.due():
                break
        return None

    def _fit(self, whole: Part, guess: bytes, bounds: dict[int, int]) -> list[_core.Plan] | None:
        """Find a part that cannot keep the cap, or else return a plan for each."""
        engine, after = whole.engine, functools.partial(whole.constraints.after, guess)
        parts, _ = self.session.codec.open_parts(whole.codes, guess)
        for reply in parts:
            bounds.setdefault(reply, 0)
        for reply in sorted(parts, key=lambda reply: -len(parts[reply])):
            if not engine.fits(parts[reply], after(reply)):
                bounds[reply] = NEVER
                return None
        return [engine.plan(parts[reply], after(reply).to_fit()) for reply in parts]


class LocalPool:
    """The pool of this process. It does one task at a time, on all of the session's threads."""

    workers = 1
    warnings: tuple[str, ...] = ()

    def __init__(self, session: Session) -> None:
        self._worker = Worker(session)
        self._task: tuple[list[Step], int] | None = None

    def has_room(self) -> bool:
        return self._task is None

    def submit(self, steps: list[Step], work: int) -> None:
        self._task = steps, work

    def wait(self) -> list[tuple[list[Step], list[Outcome]]]:
        if self._task is None:
            return []
        (steps, work), self._task = self._task, None
        return [(steps, list(self._worker.run(steps, work)))]
