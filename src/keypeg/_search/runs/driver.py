"""The loop of a search: plan steps, hand them out, and record what they found."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Protocol

from keypeg import _core
from keypeg._core import NEVER
from keypeg._search.runs import tuning
from keypeg._search.runs.planner import Request, is_quick, patience
from keypeg._search.runs.proof import ProofNode, unsound
from keypeg._search.runs.schedule import Schedule
from keypeg._search.runs.steps import LocalPool, Outcome, Purpose, Step, thread_time
from keypeg._search.runs.tasks import Packer
from keypeg._search.session import ALL_WORK, Session

if TYPE_CHECKING:
    from keypeg._search.runs.checkpoint.saver import Saver


class WorkerPool(Protocol):
    """Whatever does the tasks: a `LocalPool` or a `Cluster`. `wait` returns those that ended."""

    @property
    def workers(self) -> int: ...
    @property
    def warnings(self) -> tuple[str, ...]: ...
    def has_room(self) -> bool: ...
    def submit(self, steps: list[Step], work: int) -> None: ...
    def wait(self) -> list[tuple[list[Step], list[Outcome]]]: ...


class Driver:
    """Runs a search. Its figures may be read from another thread while it runs.

    On one machine it makes every decision by counting work, so a run on one thread is the same
    every time. The only exception is that it splits a search which takes half of a deadline's time.
    """

    def __init__(
        self,
        session: Session,
        pool: WorkerPool,
        saver: Saver | None,
        *,
        sample: bool,
        before_planning: Callable[[], None],
    ) -> None:
        self.session, self.pool, self.saver = session, pool, saver
        self.sample, self._before_planning = sample, before_planning
        # This includes earlier runs.
        self.core_seconds = saver.checkpoint.seconds if saver else 0.0
        self.work = 0  # This counts only the present run.
        self.gained = False  # Whether this run has found anything that a checkpoint keeps.
        self.schedule: Schedule | None = None
        self._schedules: dict[ProofNode, Schedule] = {}
        self._local = isinstance(pool, LocalPool)
        self._packer = Packer(self._allowance)
        self._searching_seconds = 0.0  # This is the time that `work` took.
        self._until = math.inf
        self._interim_tasks = 0  # So many tasks for interim targets are under way.

    def run(self, root: ProofNode, work: float = math.inf, widest: int | None = None) -> None:
        """Search until the root is solved, its sample is done, or about so much more work is spent.

        With `widest`, there is only a race, which goes up to that width.
        """
        if root not in self._schedules:
            deadline = (self.session.limit.seconds or math.inf) * tuning.SECOND * self.session.jobs
            self._schedules[root] = Schedule(
                root, sample=self.sample, eager=not self._local, deadline=deadline, widest=widest
            )
        self.root, self._until = root, self.work + work
        self.schedule = schedule = self._schedules[root]
        self._packer.running.clear()  # Any task still running is for another root.
        try:
            while not root.reaches(NEVER):
                if self.session.due():
                    raise _core.Stopped
                self._before_planning()
                in_time, started = self.work < self._until, thread_time()
                schedule.estimate_if_due(self._workers)
                if in_time:
                    known = root.lower, root.total
                    self._hand_out(schedule)
                    # Planning alone can move them, if it makes a branch whose parts need no step.
                    if (root.lower, root.total) != known:
                        self.save(root, [root])
                idle = self.pool.has_room()  # A worker was left without a task.
                if idle and not self._packer.running:
                    is_over = self.sample or widest or not in_time or root.reaches(NEVER)
                    assert is_over, "a proof always has a next step"
                    return
                planning = thread_time() - started
                if ended := self.pool.wait():
                    self.core_seconds += planning
                    for steps, outcomes in ended:
                        self._packer.end(steps, outcomes, self._slice, self._workers, idle=idle)
                        self._interim_tasks -= steps[0].purpose == "interim"
                    self._record(schedule, [each for _, outcomes in ended for each in outcomes])
        finally:
            if self.sample:
                schedule.estimate()

    def _hand_out(self, schedule: Schedule) -> None:
        """Submit tasks, the most urgent first, until the pool has no more room."""
        most_interim = tuning.INTERIM_SHARE * self.pool.workers
        if not self.pool.has_room():
            return
        for purpose, requests in schedule.sources(interim=self._interim_tasks < most_interim):
            interim = purpose == "interim"
            for steps in self._tasks(requests, purpose):
                self._packer.begin(steps)
                self._interim_tasks += interim
                # Keep the task brief, since the cost of one part decides whether the next is split.
                is_brief = self._local and purpose == "proof" and steps[-1].kind == "bound"
                work = min(self._slice, tuning.COSTLY) if is_brief else self._slice
                self.pool.submit(steps, work)
                if not self.pool.has_room():
                    return
                if interim and self._interim_tasks >= most_interim:
                    break

    def _tasks(self, requests: Iterator[Request], purpose: Purpose) -> Iterable[list[Step]]:
        if self._local:
            return filter(None, [self._packer.local_task(requests, purpose)])
        return self._packer.remote_tasks(requests, self._slice, purpose)

    def _work_in(self, seconds: float, *, measured: bool = False) -> int:
        """The work that a task does in so many seconds.

        A local run assumes a fixed rate, so that it can be repeated exactly. A cluster needs the
        true rate, which varies from game to game, and so does a caller that asks for it `measured`.
        """
        rate: float = tuning.SECOND
        if measured or not self._local:
            assumed = tuning.ASSUMED_RATE_SECONDS
            rate = (self.work + assumed * rate) / (self._searching_seconds + assumed)
        return int(min(seconds * rate * (self.session.jobs if self._local else 1), ALL_WORK))

    @property
    def _workers(self) -> int:
        return max(self.pool.workers, 1)

    @property
    def _work_each(self) -> int:
        """The work that each worker has done in this run, on average."""
        return self.work // self._workers

    @property
    def _slice(self) -> int:
        """The slice for the next task. It grows as the run goes on."""
        remote = max(tuning.LEAST_REMOTE_SLICE, tuning.REMOTE_SLICE_A_WORKER * self._workers)
        least = tuning.LEAST_SLICE if self._local else self._work_in(remote)
        grown = 0 if self.sample else self._work_each // tuning.SLICES_A_RUN
        # While much work is left, long tasks spare the client. Near the end, short ones keep every
        # worker busy.
        if self.schedule and not self._local:
            grown = max(grown, self.schedule.work_left // self._workers // tuning.SLICES_LEFT)
        return min(max(grown, least), self._work_in(tuning.MOST_SLICE))

    @property
    def _most_allowance(self) -> int:
        """The greatest allowance. A search that spends it and makes no progress is split."""
        if self.sample:
            return self._work_in(tuning.LEAST_ALLOWANCE)
        return self._work_in(tuning.MOST_ALLOWANCE if self._local else tuning.MOST_REMOTE_ALLOWANCE)

    @property
    def _long_search(self) -> int:
        """The work after which a search is split because the run has a deadline."""
        seconds = self.session.limit.seconds or math.inf
        return self._work_in(tuning.DEADLINE_SHARE * seconds, measured=True)

    def _allowance(self, request: Request, purpose: Purpose) -> int:
        """The allowance for a step. It grows with the work that its purpose has had so far."""
        assert self.schedule
        turn = int(min(self._until - self.work, ALL_WORK))
        if request.kind == "list":  # A list of guesses cannot be made in pieces.
            return ALL_WORK
        if request.kind == "widen" or purpose == "race":
            return min(self._longest_widening, turn)
        grown = self.schedule.work // self._workers
        least = self._work_in(tuning.LEAST_ALLOWANCE)
        if purpose == "interim":
            grown, least = self.schedule.interim_work // 2, tuning.LEAST_SIDE_ALLOWANCE
        elif self.schedule.is_racing:
            grown, least = self.root.work // self._workers // 2, tuning.LEAST_SIDE_ALLOWANCE
        # Another worker would have to repeat the search from an empty table, and splitting it
        # costs several times its work. So on a cluster a search is cut short as late as possible.
        elif not self._local:
            least = self._most_allowance
        elif request.kind == "refute" and request.node.fitting:
            grown //= tuning.TURNS_A_RUN
        grown = max(grown, least)
        limits = self._most_allowance, self._long_search, patience(request.node, request.kind)
        return min(grown, turn, *limits)

    @property
    def _longest_widening(self) -> int:
        if self.sample:
            return self._work_in(tuning.MOST_SAMPLE_WIDENING)
        return ALL_WORK if self._local else self._most_allowance

    def _record(self, schedule: Schedule, outcomes: list[Outcome]) -> None:
        """Store the outcomes in their nodes, pass the news up to the root, and save it."""
        started = thread_time()
        # Each node that may have changed, with the guesses whose branches have.
        touched: dict[ProofNode, dict[bytes, None]] = {}
        for outcome in outcomes:
            step = outcome.step
            self.work += outcome.work
            self.core_seconds += outcome.seconds
            self._searching_seconds += outcome.seconds
            if (nodes := self.root.along(step.path)) is None:
                continue
            node = nodes[-1]
            if (node.constraints.left, node.fitting) != (step.terms.left, step.terms.fitting):
                continue
            gained = node.record(outcome)
            self.gained |= gained
            self._charge(schedule, nodes, outcome)
            if not outcome.finished:
                self._cut_short(node, outcome, gained=gained)
            for above, (guess, _) in zip(nodes, step.path, strict=False):
                touched.setdefault(above, {})[guess] = None
            touched.setdefault(node, {})
        upward = sorted(touched, key=lambda node: -len(node.path))
        for node in upward:
            node.back_up(outcomes[0].build, touched[node])
            if not node.sound:
                raise unsound()
        self.core_seconds += thread_time() - started
        self.save(self.root, upward)

    def save(self, root: ProofNode, nodes: Iterable[ProofNode]) -> None:
        if self.saver:
            self.core_seconds = self.saver.save(root, nodes, self.core_seconds)

    def _charge(self, schedule: Schedule, nodes: list[ProofNode], outcome: Outcome) -> None:
        """Add a step's work to the right account of each node on its path."""
        step, work = outcome.step, outcome.work + tuning.STEP_WORK
        if step.purpose == "interim":
            parts = sum(len(trial.bounds) for trial in outcome.trials)
            schedule.interim_work += work + parts * tuning.PART_WORK
            return
        # A small position is solved instead of being planned, so its work counts as widening. It
        # says little about what the proof will cost.
        is_small = len(nodes) > 1 and nodes[-1].size <= tuning.SMALL
        for node in nodes:
            node.seconds += outcome.seconds
            if step.kind == "widen" or step.purpose == "race" or is_small:
                node.widening_work += work
                node.widening_seconds += outcome.seconds
            else:
                node.work += work
        if outcome.trials:
            count = len(outcome.trials)
            earlier = tuning.GUESSES_AVERAGED if node.move_work else 0
            node.move_work = (earlier * node.move_work + outcome.work) / (earlier + count)

    def _cut_short(self, node: ProofNode, outcome: Outcome, *, gained: bool) -> None:
        """Decide what to do about a search that did not finish.

        It is split if it is too long for a run or for any allowance. Otherwise it is run again
        whole, since the core shares out slack better than `slack.targets`.
        """
        step, stopped = outcome.step, self.session.due()
        if step.kind == "widen":
            if stopped and self._too_long(outcome.work):
                node.width = max(node.width, step.width)
            elif not stopped and outcome.work >= self._longest_widening // 2:
                node.sketched, node.width = True, NEVER
        if step.kind in ("widen", "list"):
            return
        guess, _, work = outcome.trials[-1] if outcome.trials else (b"", (), outcome.work)
        spent = node.unfinished[guess] = node.unfinished.get(guess, 0) + work
        at_most = step.allowance >= tuning.NEARLY * self._most_allowance
        is_costly = self._is_spent(node, step, spent) and (guess or node.listable)
        if stopped:
            # Guesses that take turns lose their work together, so they are judged together.
            rivals = [each for each in node.unfinished if each and node.bound(each) < step.target]
            lost = {each: node.unfinished[each] for each in (guess and rivals) or [guess]}
            if self._too_long(sum(lost.values())):
                node.split_next = max(lost, key=lost.__getitem__)
        elif step.kind == "bound" and not node.path and is_quick(node) and not node.fitting:
            node.work = max(node.work, tuning.QUICK_PATIENCE)
        elif is_costly or (at_most and (self.sample or not self._local or not gained)):
            node.split = True
            if guess:
                node.branch(guess).is_needed = True

    def _is_spent(self, node: ProofNode, step: Step, spent: int) -> bool:
        """Whether a search that was cut short after so much work should not be run whole again."""
        late = step.allowance >= tuning.NEARLY * self._long_search
        return late or spent >= patience(node, step.kind)

    def _too_long(self, work: int) -> bool:
        return work > tuning.TOO_LONG_SHARE * self._work_each
