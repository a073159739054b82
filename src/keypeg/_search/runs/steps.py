"""The pieces of a search, and how one machine does them."""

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
Purpose = Literal["proof", "race", "interim"]  # The last is a target that raises the lower bound.
Path = tuple[tuple[bytes, int], ...]  # Guesses and the numbers of their replies, from the start.
PartBounds = tuple[tuple[int, int], ...]  # Replies, each with a lower bound for its part.
Unrefuted = tuple[bytes, list[_core.Plan]]  # A guess, and a plan for each of its parts.


def thread_time() -> float:
    """A browser has no clock for a thread, and only one thread."""
    return time.monotonic() if sys.platform == "emscripten" else time.thread_time()


class Terms(NamedTuple):
    """What a step needs of a position's `Constraints`, in a form that can be sent to a worker."""

    left: int  # This many guesses are left.
    free: int  # This many of them may be probes.
    fitting: bool  # If this is true, any plan that keeps the cap will do.


class Step(NamedTuple):
    """Something to find out about the position at the end of `path`.

    - `widen`: a plan that totals under `number`, trying `width` guesses at each position. With a
      width of 0, only a quick one.
    - `bound`: that its total is at least `number`, or else its best plan. For a large position
      with a cap and no plan yet, any plan that keeps the cap.
    - `list`: the guesses that might total under `number`; with a `width`, only the best so many.
    - `refute`: that each of the `guesses` totals at least `number`, or else its best plan.

    Where the constraints only ask whether the cap can be kept, any plan will do for the best.
    """

    kind: StepKind
    path: Path
    terms: Terms
    target: int
    guesses: tuple[tuple[bytes, PartBounds], ...] = ()
    width: int = 0
    allowance: int = ALL_WORK  # For one search, which is cut short after that much work.
    purpose: Purpose = "proof"
    codes: bytes = b""  # The position's, unless the worker must find them from the path.


class Trial(NamedTuple):
    guess: bytes
    bounds: dict[int, int]  # For its parts, in order of reply.
    work: int


class Outcome:
    def __init__(self, step: Step, build: Build) -> None:
        self.step, self.build = step, build
        self.work = 0
        self.seconds = 0.0  # Of processor time.
        self.finished = False  # If not, its last search was cut short.
        self.lower = 0
        self.plan = NO_PLAN
        self.moves: dict[bytes, int] = {}  # Most promising first, with their lower bounds.
        self.trials: list[Trial] = []  # Of the guesses that there was time for.


class Worker:
    """Does steps with one engine, whose transposition table is kept from each to the next."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._clock = thread_time if session.jobs == 1 else time.process_time

    def run(self, steps: Sequence[Step], work: int) -> Iterator[Outcome]:
        """After so much work, no further search begins. A stop keeps what was found by then."""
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
            # A first sketch is a budget for a wide search, and a narrow one may break the cap.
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
        elif part.fit() and part.codec.count(part.codes) <= SMALL:  # A larger one is widened first.
            part.raise_bound(NEVER)

    def _refute(self, outcome: Outcome, whole: Part, until: int) -> None:
        """An unrefuted guess gives a better plan. That ends the step, whose target is stale."""
        find = self._fit_each if outcome.step.target == NEVER else self._bound_each
        if (better := find(outcome, whole, until)) is not None:
            guess, plans = better
            outcome.plan = joined(guess, whole.weight, [pack(whole.codec, each) for each in plans])
            if outcome.plan.total >= NEVER:
                raise OverflowError

    def _bound_each(self, outcome: Outcome, whole: Part, until: int) -> Unrefuted | None:
        step, engine = outcome.step, whole.engine
        asked = [(guess, dict(known)) for guess, known in step.guesses]
        tried = engine.bound_parts(
            whole.codes, whole.constraints, asked, step.target, max(step.allowance, 1), until
        )
        short = [each for each in tried if whole.weight + sum(each[1].values()) < step.target]
        # Threads may leave several guesses unrefuted. The step ends with the one that matters most.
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
    """The pool of this process: one task at a time, shared among the session's threads."""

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
