"""How large a table each thread of a cluster may have."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import NamedTuple

from keypeg._candidates.position import Position
from keypeg._io.memory import format_bytes, table_bytes
from keypeg._search.runs.cluster.remote import Job, MemoryLimit, Report
from keypeg._search.session import PLAN_BYTES, board_bytes, thread_bytes

_SCRATCH = 2 << 20  # An engine takes so many bytes in any game, besides what grows with the game.
_MOST_HEADROOM = 256 << 20  # Half of a thread's spare memory is left free, up to this.
_LEAST_TABLE = 256 << 10  # A worker with no room for a table of this size is not used.
_GOOD_TABLE = 32 << 20  # The user is warned of a smaller table.

_NAMES_AND_REMEDIES = {
    "dask": ("memory limit", "start it with --memory-limit {}iB or more, or with fewer threads"),
    "cgroup": ("cgroup's limit", "give its job or container {}B or more, or run fewer threads"),
    "machine": ("machine's memory", "use one with {}B or more, or run fewer threads on it"),
    "process": ("process's limit", "raise its ulimit to {}B or more, or run fewer threads"),
}


class Sizes(NamedTuple):
    tables: dict[str, int]  # The bytes of each thread's table, by the worker's address.
    # For each worker with no room for a table, the reason and the remedy.
    too_small: dict[str, str]
    warnings: list[str]


def engine_bytes(position: Position, *, probes: bool) -> float:
    """The memory that each thread needs besides its table."""
    game_and_plan = board_bytes(position, probes=probes) + position.remaining * PLAN_BYTES
    return game_and_plan + thread_bytes(position, probes=probes) + _SCRATCH


def size_tables(job: Job, reports: dict[str, Report]) -> Sizes:
    """Each limit is shared equally among the threads of all the workers that are under it."""
    held: dict[MemoryLimit, dict[str, int]] = defaultdict(dict)
    threads: dict[MemoryLimit, int] = defaultdict(int)
    for report in reports.values():
        for limit in report.limits:
            held[limit][report.process] = report.held
            threads[limit] += report.threads
    taken = {limit: sum(processes.values()) for limit, processes in held.items()}
    share = {limit: (limit.size * limit.usable - taken[limit]) / threads[limit] for limit in held}

    def holds(limit: MemoryLimit, size: float) -> bool:
        overrun = limit.size * limit.overrun / threads[limit]
        return share[limit] > 0 and size <= share[limit] + overrun

    game, engine = job.position.game, engine_bytes(job.position, probes=job.probes)
    wanted = table_bytes(job.limit.memory, engine)
    good = wanted if job.limit.memory else _GOOD_TABLE
    sizes = Sizes({}, {}, [])
    for address, report in reports.items():
        limit = min(report.limits, key=share.__getitem__)
        spare = share[limit] - engine
        table = min(wanted, max(_LEAST_TABLE, _round_down(spare - min(spare / 2, _MOST_HEADROOM))))
        if lacking := [each for each in report.limits if not holds(each, engine + table)]:
            limit, table = lacking[0], 0
        else:
            sizes.tables[address] = table
        if table >= good:
            continue
        each = engine + good + min(good, _MOST_HEADROOM)
        name, remedy = _NAMES_AND_REMEDIES[limit.kind]
        remedy = remedy.format(_round_up((taken[limit] + threads[limit] * each) / limit.usable))
        what = f"{name} of {format_bytes(limit.size)}"
        what += f", shared by {threads[limit]} threads," if threads[limit] > 1 else ""
        if address not in sizes.tables:
            why = f"its {what} is too small for {game} beside what it already holds"
            sizes.too_small[address] = f"{why}; {remedy}"
            continue
        size = format_bytes(job.limit.memory or good)
        warning = f"a worker's {what} keeps its tables under {size}, which slows the search"
        warning += f"; {remedy}"
        if warning not in sizes.warnings:
            sizes.warnings.append(warning)
    return sizes


def _round_down(size: float) -> int:
    """Round to four binary digits, so that a small change in a worker's memory seldom makes it
    throw its table away."""
    whole = max(int(size), 0)
    dropped = max(whole.bit_length() - 4, 0)
    return whole >> dropped << dropped


def _round_up(size: float) -> str:
    """Round to a power of two, written like 512M, so that a warning's text seldom changes."""
    power = math.ceil(math.log2(size * 1.125))  # The factor makes up for `_round_down`.
    return f"{1 << power - 30}G" if power >= 30 else f"{1 << max(power - 20, 0)}M"
