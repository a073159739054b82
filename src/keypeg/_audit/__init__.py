"""A checker of a proof's evidence. It shares only errors and file handling with the search.

The evidence is a lower bound for each of many small sets of secrets, which are called the leaves.
Read the modules in this order: scoring, rules, reader, replay, classes, leaves, sums, order,
workers, record and recheck. The second solver, which proves leaves again, is in cpp/audit.
"""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from keypeg._audit import reader
from keypeg._audit.recheck import LeafGroup, Recheck
from keypeg._audit.record import Record
from keypeg._audit.replay import replay
from keypeg._audit.rules import NEVER, WrongEvidence
from keypeg._audit.sums import Sums
from keypeg._errors import InputError, Interrupted, is_whole, quote
from keypeg._io.files import name_of
from keypeg._io.processors import cores

__all__ = ["Audit", "LeafGroup", "audit"]

NO_WORKERS = "The cluster has no workers."
_INHERITED = "Some bounds come from a file of version 1. They have no evidence, and do not count."
_MAX_JOBS = 1024  # More threads than this are taken for a mistake.


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What a checkpoint's evidence shows, for the `game`, `rows` and `goal` of its first line.

    - `valid` means that nothing in the file was found to be wrong.
    - `adds_up` means that the evidence reaches the strategy's total or, if there is no `total`,
      shows that no strategy keeps the cap. Leaves that were not rechecked are taken on trust.
    - `proven` means that the evidence adds up, and that every leaf was proven again.
    - `total` is the total of the file's strategy, replayed against every secret.
    - `lower_bound` is what the evidence supports. It is `None` if the evidence is wrong, or if no
      strategy keeps the cap.
    - `leaves` counts the bounds that the evidence rests on, and `groups` counts them by size.
    - `rechecked` counts the leaves that were proven again. This run proved `rechecked_now` of
      them, and took the other `from_record` from the record.
    - `seconds_left` is roughly how long the rest of the recheck would take, if that is known.
    - `reason` says why the evidence does not add up.
    - `builds` are the builds of keypeg that wrote the evidence. `solvers` are the builds of the
      second solver that proved leaves, each named by a digest of its source.
    """

    valid: bool = True
    adds_up: bool = False
    proven: bool = False
    total: int | None = None
    lower_bound: int | None = None
    leaves: int = 0
    rechecked: int = 0
    rechecked_now: int = 0
    from_record: int = 0
    seconds_left: float | None = None
    reason: str | None = None
    groups: tuple[LeafGroup, ...] = ()
    builds: tuple[dict[str, str], ...] = ()
    solvers: tuple[str, ...] = ()
    game: dict[str, Any]
    rows: list[dict[str, Any]]
    goal: dict[str, Any]
    notes: tuple[str, ...] = ()


def audit(
    path: str | os.PathLike[str],
    *,
    recheck: int | Literal["all"] = 0,
    seed: int = 0,
    seconds: float | None = None,
    jobs: int | None = None,
    record: str | os.PathLike[str] | None = None,
    scheduler: Any = None,
    progress: Callable[[Audit], None] | None = None,
) -> Audit:
    """Check the evidence in a checkpoint of `solve`, with code that shares nothing with the search.

    It replays the strategy, works out the classes of guesses, and adds up the bounds of the leaves.
    A second solver then proves `recheck` of the leaves again, chosen by `seed`, for at most
    `seconds`. It uses `jobs` threads, by default one for each core, or else the workers of a Dask
    `scheduler`, which is an address or a client. Meanwhile `progress` is given the answer so far
    about ten times a second, and Ctrl-C raises `Interrupted`.

    `record` is a file that keeps each leaf that is proven, so that a later run need not prove it.

    Wrong evidence gives an answer that is not `valid`. `InputError` is raised if the file is not a
    checkpoint, or has a goal that cannot be checked.
    """
    if recheck != "all" and not (is_whole(recheck) and recheck >= 0):
        raise InputError(f"recheck must be a number of leaves or 'all', not {quote(recheck)}")
    if not is_whole(seed):
        raise InputError(f"the seed must be a whole number, not {quote(seed)}")
    if seconds is not None and not seconds > 0:
        raise InputError(f"the time limit must be over 0 seconds, not {quote(seconds)}")
    if jobs is not None and not (is_whole(jobs) and 1 <= jobs <= _MAX_JOBS):
        raise InputError(f"jobs must be a number from 1 to {_MAX_JOBS:,}, not {quote(jobs)}")
    if scheduler is not None and not recheck:
        raise InputError("only a recheck uses a scheduler, and no recheck was asked for")
    if record is not None and not recheck and not os.path.exists(record):
        raise InputError(f"there is no record {name_of(record)}; only a recheck makes one")

    header, lines = reader.read(path)
    start, goal = reader.start(header)
    found = Audit(game=header["game"], rows=header["rows"], goal=header["goal"])
    has_evidence = header["version"] != 1 and header["depth"] != 0
    try:
        facts = reader.facts(header, lines) if has_evidence else reader.Facts()
        kept = None if record is None else Record(record, header, facts)
        if not has_evidence:
            is_old = header["version"] == 1
            cause = "the file is of version 1" if is_old else "the position is too large"
            reason = f"{cause}, so its bounds have no evidence"
            return replace(found, lower_bound=start.floor(None), reason=reason)
        notes = (_INHERITED,) * facts.inherited
        found = replace(found, builds=tuple(facts.builds.values()), notes=notes)
        plays = {} if facts.strategy is None else replay(facts.strategy, start, goal, facts.depth)
        found = replace(found, total=plays[""].total if plays else None)
        sums = Sums(facts, plays, start, goal)
    except WrongEvidence as error:
        return _wrong(found, error)

    lower = None if sums.root.total == NEVER else sums.root.total
    leaves = sum(len(each.sizes()) for each in sums.leaves)
    found = replace(found, adds_up=lower == found.total, lower_bound=lower, leaves=leaves)
    if not found.adds_up:
        gap = sums.root.gap if plays else f"it has no strategy, and {sums.root.gap}"
        found = replace(found, reason=f"the proof is unfinished: {gap}")

    work = Recheck(sums.leaves, kept)

    def so_far() -> Audit:
        groups = tuple(work.groups())
        rechecked = sum(each.rechecked for each in groups)
        from_record = sum(each.from_record for each in groups)
        return replace(
            found,
            proven=found.adds_up and rechecked == found.leaves,
            rechecked=rechecked,
            rechecked_now=rechecked - from_record,
            from_record=from_record,
            seconds_left=work.seconds_left(),
            groups=groups,
            solvers=tuple(work.solvers()),
            notes=found.notes + (NO_WORKERS,) * work.lacks_workers,
        )

    try:
        work.check_record()
        if count := found.leaves if recheck == "all" else int(recheck):
            report = (lambda: progress(so_far())) if progress else (lambda: None)
            threads = int(jobs or cores())
            work.run(count, int(seed), seconds or math.inf, threads, scheduler, report)
    except WrongEvidence as error:
        return _wrong(so_far(), error)
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    return so_far()


def _wrong(found: Audit, error: WrongEvidence) -> Audit:
    return replace(
        found,
        valid=False,
        adds_up=False,
        proven=False,
        seconds_left=None,
        lower_bound=None,
        reason=str(error),
    )
