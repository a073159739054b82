"""Saves a search in its checkpoint, with the evidence for every bound.

The search proves a cheap position in one piece, which gives no bound for each part of each guess.
Those bounds are worked out here. On one thread that is done with a second engine, since using the
search's own would fill its table and so change its later steps.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

from keypeg import _core
from keypeg._core import NEVER
from keypeg._search.runs import tuning
from keypeg._search.runs.checkpoint.file import Checkpoint
from keypeg._search.runs.proof import ProofNode, unsound
from keypeg._search.runs.steps import Outcome, Step, Worker, thread_time
from keypeg._search.session import ALL_WORK, Session

_TABLE_BYTES = 16 << 20  # The second engine does only cheap searches, so a small table will do.
_CLASS_BYTES, _LEAF_BYTES = 500, 32  # Python needs about this much for each class and each leaf.


class Saver:
    def __init__(self, checkpoint: Checkpoint, session: Session, *, is_local: bool) -> None:
        self.checkpoint, self._session = checkpoint, session
        self._worker = Worker(session) if is_local and session.jobs > 1 else None
        self._changed: dict[ProofNode, None] = {}
        held = [node.evidence.leaves for _, node in checkpoint.roots.walk() if node.evidence]
        rows = [len(row) for leaves in held for row in leaves.values()]
        second = 0 if self._worker or not held else session.board_bytes + _TABLE_BYTES
        session.make_room(_CLASS_BYTES * len(rows) + _LEAF_BYTES * sum(rows) + second)

    def save(self, root: ProofNode, nodes: Iterable[ProofNode], seconds: float) -> float:
        """Save these nodes, which must come children first. A stop keeps the evidence found by
        then.

        `seconds` is the processor time of all runs so far. It is returned with this call's time
        added.
        """
        self._changed, started = dict.fromkeys(nodes), thread_time()
        if self.checkpoint.roots.has_evidence and not (root.fitting and root.total < NEVER):
            with contextlib.suppress(_core.Stopped):
                for node in list(self._changed):
                    self._support(node, node.lower)
            root.add_up_evidence()
        seconds += thread_time() - started
        self.checkpoint.add(root, self._changed, seconds)
        return seconds

    def _support(self, node: ProofNode, lower: int) -> None:
        """Raise the node's evidence until it shows this bound. At the start, it must also show each
        opening's own bound."""
        if node.evidence and self._lacks(node, node.supported, lower):
            self._changed[node] = None
            short = [guess for guess, total in node.evidence.totals.items() if total < lower]
            for start in range(0, len(short), tuning.MOST_GUESSES):
                self._refute(node, short[start : start + tuning.MOST_GUESSES], lower)
        for guess, branch in node.openings.items():
            if self._lacks(node, branch.supported, bound := max(lower, node.bound(guess))):
                (trial,) = self._refute(node, [guess], bound).trials
                for reply, part in branch.parts.items():
                    self._support(part, trial.bounds[reply])
        node.add_up_evidence()

    def _lacks(self, node: ProofNode, supported: int, lower: int) -> bool:
        """Whether the evidence falls short. In a proof about a cap, only `NEVER` counts."""
        return supported < lower and (lower == NEVER or not node.fitting)

    def _refute(self, node: ProofNode, guesses: Sequence[bytes], lower: int) -> Outcome:
        asked = tuple((guess, node.leaves(guess)) for guess in guesses)
        step = Step("refute", node.path, node.terms, lower, asked, codes=node.codes)
        (outcome,) = self._second_worker().run([step], ALL_WORK)
        if outcome.plan.total < NEVER:
            raise unsound()
        node.record_leaves(outcome)
        node.add_up_evidence()
        if not outcome.finished or len(outcome.trials) < len(guesses):
            raise _core.Stopped
        return outcome

    def _second_worker(self) -> Worker:
        if self._worker is None:
            first = self._session
            second = Session(
                first.position, replace(first.limit, jobs=1, memory=None), first.ctrl_c
            )
            second.stop = first.stop
            second.reserve(probes=self.checkpoint.roots.constraints.free > 0, table=_TABLE_BYTES)
            self._worker = Worker(second)
        return self._worker
