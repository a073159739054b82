"""The searches of peg games. Each records what it found and how long it took."""

from __future__ import annotations

import contextlib
import lzma
import math
import shlex
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import keypeg
from keypeg import Game, Goal, Limit, _core
from keypeg._io import files
from keypeg._report.phrases import duration
from keypeg._search import session
from recording import store
from recording.proofs import facts_in
from recording.store import Entry

PLAIN_PRUNING = 0b10011  # The table, symmetry and reach; see cpp/search/pruning/switches.hpp.
# The games whose evidence and strategies stay in results/. A large checkpoint is kept packed.
PACKED = ("6x5", "6x6", "7x4", "8x3")
SHIPPED = ("4x10", "4x11", "4x12", "5x7", "5x10 no repeats", *PACKED)


def replayed(result: keypeg.Result) -> keypeg.Verdict:
    assert result.tree, "no strategy was found"
    verdict = keypeg.verify(result.tree)
    assert (verdict.total, verdict.worst) == (result.total, result.worst)
    return verdict


def file_of(name: str, suffix: str) -> Path:
    return Path("results", "-".join(name.replace("--", "").split()) + suffix)


@contextlib.contextmanager
def unpacked(file: Path) -> Iterator[None]:
    """If the block fails, the plain file stays, and the next run goes on from it."""
    packed = file.with_name(f"{file.name}.xz")
    if packed.exists() and not file.exists():
        files.write_text(file, [lzma.decompress(packed.read_bytes()).decode()])
    yield
    draft = packed.with_suffix(".tmp")
    draft.write_bytes(lzma.compress(file.read_bytes(), preset=9))
    draft.replace(packed)
    file.unlink()


def least_total(game: Game, goal: Goal, limit: Limit) -> None:
    options = ["--first", goal.first] if goal.first else []
    options += ["--consistent-after", str(goal.consistent_after)] if goal.consistent_after else []
    name = " ".join([str(game), *options])
    file = file_of(name, ".checkpoint")
    with unpacked(store.ROOT / file) if name in PACKED else contextlib.nullcontext():
        result = keypeg.solve(game, goal, limit, checkpoint=store.ROOT / file, progress=reporter())
    entry: Entry = {
        "value": replayed(result).total,
        "lower_bound": result.lower_bound,
        "opening": result.guess,
        "core_seconds": round(result.core_seconds or 0, 1),
        "command": shlex.join(
            ["keypeg", "solve", "-g", str(game), *options, "--checkpoint", file.as_posix()]
        ),
    }
    store.record(name, "total", entry)
    if name in SHIPPED and result.tree:
        keypeg.write_tree(result.tree, store.ROOT / file_of(name, ".braces"))
    elif result.proven:
        (store.ROOT / file).unlink()


def best_strategy(game: Game, limit: Limit, checkpoint: Path | None) -> None:
    """For a game that is too large to prove. Only the strategy goes in results/."""
    result = keypeg.solve(game, limit=limit, checkpoint=checkpoint, progress=reporter())
    verdict, known = replayed(result), store.load().get("strategies", {}).get(str(game))
    if known and known["value"] <= verdict.total:
        raise SystemExit(f"{verdict.total} does not beat the recorded total, {known['value']}")
    assert result.tree
    keypeg.write_tree(result.tree, store.ROOT / file_of(str(game), ".braces"))
    entry = {
        "value": verdict.total,
        "lower_bound": result.lower_bound,
        "opening": result.guess,
        "worst": verdict.worst,
        "core_seconds": round(result.core_seconds or time.process_time(), 1),
    }
    store.record_in("strategies", str(game), entry)


def least_worst(game: Game, limit: Limit) -> None:
    started = time.process_time()
    result = keypeg.solve(game, Goal(objective="worst"), limit)
    seconds = round(time.process_time() - started, 1)
    options = [] if result.proven else ["--seconds", f"{limit.seconds:g}"]
    entry = {
        "value": replayed(result).worst,
        "lower_bound": result.lower_bound,
        "opening": result.guess,
        "core_seconds": seconds,
        "command": shlex.join(
            ["keypeg", "solve", "-g", str(game), "--objective", "worst", *options]
        ),
    }
    store.record(str(game), "worst", entry)


def two_player_value(game: Game, limit: Limit) -> None:
    """`keypeg.value` replays the codebreaker's mix itself."""
    started = time.process_time()
    found = keypeg.value(game, limit=limit)
    if found.value is None:
        raise SystemExit("no strategy was found; give it more --seconds")
    options = [] if found.proven else ["--seconds", f"{limit.seconds:g}"]
    entry = {
        "value": str(found.value),
        "lower_bound": str(found.lower_bound),
        "weights": {each.example: each.weight for each in found.classes},
        "mix": [{"chance": str(each.chance), "totals": each.totals} for each in found.mix],
        "core_seconds": round(time.process_time() - started, 1),
        "command": shlex.join(["keypeg", "value", "-g", str(game), *options]),
    }
    store.record_in("values", str(game), entry)


def estimate(game: Game, goal: Goal, limit: Limit) -> None:
    """The sample's seconds are of the processor, so a busy machine takes as large a one."""
    seconds, stop, started = limit.seconds or 60, threading.Event(), time.process_time()

    def watch(_: keypeg.Progress) -> None:
        if time.process_time() > started + seconds:
            stop.set()

    cost = keypeg.estimate_proof(game, goal, Limit(math.inf, jobs=1, stop=stop), progress=watch)
    name = f"{game}{' --consistent' * goal.consistent}"
    entry = {
        "core_seconds": cost.core_seconds and round(cost.core_seconds, 1),
        "sample_seconds": round(time.process_time() - started),
        "complete": cost.complete,
        "command": f"keypeg solve -g {name} --estimate --seconds {seconds:g} --jobs 1",
    }
    store.record(name, "estimate", entry)


def confirm(game: Game, limit: Limit, checkpoint: Path | None, *, plain: bool) -> None:
    """Prove a total again, under other hash keys and perhaps with less pruning.

    With a checkpoint it can be resumed. The file then names the keys in each build, so that no
    other bound counts.
    """
    kind, keys = ("plain", 2) if plain else ("other_keys", 1)
    started, mark = time.process_time(), f" with hash seed {keys}"
    if checkpoint and checkpoint.exists():
        sources = [fact["source"] for fact in facts_in(checkpoint) if "source" in fact]
        if not all(source.endswith(mark) for source in sources):
            raise SystemExit(f"{checkpoint} has bounds that were not found{mark}")
    with (
        patch.object(session, "HASH_SEED", keys),
        patch.object(session, "PRUNING", PLAIN_PRUNING if plain else session.PRUNING),
        patch.object(_core, "SOURCE", _core.SOURCE + mark),
    ):
        result = keypeg.solve(game, limit=limit, checkpoint=checkpoint, progress=reporter())
    if not result.proven:
        raise SystemExit(f"not finished: the total is from {result.lower_bound} to {result.total}")
    if checkpoint and not result.has_evidence:
        raise SystemExit(f"{checkpoint} has bounds with no evidence, whose keys are unknown")
    if replayed(result).total != (known := store.load()["runs"][str(game)]["total"]["value"]):
        raise SystemExit(f"the proofs disagree: this one has {result.total}, and the first {known}")
    seconds = result.core_seconds or time.process_time() - started
    store.record(str(game), kind, {"value": result.total, "core_seconds": round(seconds, 1)})


def reporter() -> Callable[[keypeg.Progress], None]:
    """Prints both bounds once a minute."""
    due = 60.0

    def report(now: keypeg.Progress) -> None:
        nonlocal due
        if now.seconds >= due:
            due = now.seconds + 60
            spent = duration(now.core_seconds or time.process_time())
            print(f"{now.lower_bound} to {now.upper_bound}, after {spent} of CPU time", flush=True)

    return report
