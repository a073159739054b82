"""Packs the requests of a search into tasks, each of about one slice of work."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from keypeg._search.runs import tuning
from keypeg._search.runs.planner import Request
from keypeg._search.runs.steps import Outcome, Path, Purpose, Step

# What a step is about: a position, and either a guess or a kind of step.
Subject = tuple[Path, bytes | str]
Allowance = Callable[[Request, Purpose], int]


class Packer:
    """Makes the tasks. It never starts a second step on a subject that is `running`, even if the
    target has changed."""

    def __init__(self, allowance: Allowance) -> None:
        self.running: set[Subject] = set()
        self._allowance = allowance
        self._local_guesses = tuning.MOST_GUESSES
        self._slices_a_task = 1.0

    def local_task(self, requests: Iterator[Request], purpose: Purpose) -> list[Step]:
        """Make the next task for this process.

        It costs nothing to send, and its results may change the next targets, so it is kept small.
        Outside the race, it covers no more than the parts of one guess, or the guesses of one
        position.
        """
        steps: list[Step] = []
        for request in requests:
            parent = [guess for guess, _ in request.node.path] if purpose != "race" else []
            if not steps:
                first_parent = parent
            elif parent != first_parent or request.kind in ("list", "refute"):
                break
            guesses = list(islice(request.guesses, self._local_guesses))
            if guesses or request.kind != "refute":
                steps.append(self._step(request, guesses, purpose, request.node.codes))
                if request.kind in ("list", "refute") or len(steps) == tuning.MOST_STEPS:
                    break
        return steps

    def remote_tasks(
        self, requests: Iterator[Request], work: int, purpose: Purpose
    ) -> Iterator[list[Step]]:
        """Make tasks for a cluster, each with about enough steps to fill a slice of `work`."""
        steps: list[Step] = []
        room = whole = work * self._slices_a_task
        for request in requests:
            for guesses, cost in self._pieces(request, work, whole):
                if steps and (cost > room or len(steps) == tuning.MOST_STEPS):
                    yield steps
                    steps, room = [], whole
                steps.append(self._step(request, guesses, purpose))
                room -= cost
        if steps:
            yield steps

    def _pieces(
        self, request: Request, work: int, most: float
    ) -> Iterator[tuple[list[bytes], float]]:
        """Cut a request into steps that are not yet running. Yield the guesses and the likely work
        of each, which is kept under `most` where the request can be cut."""
        node = request.node
        cost = work * (node.size / tuning.CODES_PROVEN_A_SLICE) ** tuning.SIZE_POWER
        if request.kind == "refute":
            each = max(node.move_work or cost / max(len(node.moves), 1), most / tuning.MOST_GUESSES)
            free = (guess for guess in request.guesses if (node.path, guess) not in self.running)
            while guesses := list(islice(free, max(int(most / each), 1))):
                yield guesses, each * len(guesses)
        elif (node.path, request.kind) not in self.running:
            planning = node.size * max(request.width, 1) * tuning.PLANNING_WORK
            yield [], planning if request.kind == "widen" else cost

    def _step(
        self, request: Request, guesses: list[bytes], purpose: Purpose, codes: bytes = b""
    ) -> Step:
        node, kind, target, _, width = request
        asked = tuple((guess, node.part_bounds(guess)) for guess in guesses)
        allowance = self._allowance(request, purpose)
        return Step(kind, node.path, node.terms, target, asked, width, allowance, purpose, codes)

    def begin(self, steps: list[Step]) -> None:
        self.running.update(_subjects(steps))

    def end(
        self, steps: list[Step], outcomes: list[Outcome], work: int, workers: int, *, idle: bool
    ) -> None:
        """Note that a task with a slice of `work` has ended, and adjust the size of later tasks.

        They shrink if it overran, or if a worker was `idle`, because the steps that a task never
        reaches are withheld from the other workers while it runs. Many tasks may end together, so
        each changes the size only a little. One task for each worker halves or doubles it.
        """
        self.running.difference_update(_subjects(steps))
        if outcomes and (tried := len(outcomes[-1].trials)):
            wanted = tuning.GUESSES_GROWTH * tried + tuning.SPARE_GUESSES
            self._local_guesses = min(wanted, tuning.MOST_GUESSES)
        spent = sum(outcome.work for outcome in outcomes)
        factor = 2 ** (1 / workers)
        if idle or spent > work:
            self._slices_a_task = max(self._slices_a_task / factor, 1)
        elif 2 * spent < work:
            self._slices_a_task = min(factor * self._slices_a_task, tuning.MOST_SLICES_A_TASK)


def _subjects(steps: list[Step]) -> Iterator[Subject]:
    for step in steps:
        yield from ((step.path, guess) for guess, _ in step.guesses)
        if not step.guesses:
            yield step.path, step.kind
