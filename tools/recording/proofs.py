"""The figures that are read from checkpoints and recheck records, with no search."""

from __future__ import annotations

import json
from pathlib import Path

import keypeg
from keypeg import Game, Goal, Position
from keypeg._candidates.codec import codec_for
from keypeg._candidates.position import candidates_of
from keypeg._io.lines import checked_line
from keypeg._search.goal import constraints_of, finite, goal_data
from keypeg._search.runs.checkpoint.file import Checkpoint
from keypeg._search.runs.preorder import plan_of
from keypeg._search.runs.proof import Branch, ProofNode, Roots
from recording import store
from recording.store import Entry

RIVAL = "11223"  # The opening of 5x8 that has a checkpoint of its own.
# The manual says that the second solver has proven every leaf again, except in these.
_SAMPLED = ("6x6",)


def proof_in(file: Path, game: Game, goal: Goal) -> tuple[ProofNode, float]:
    """A checkpoint's root and its seconds. The file is only read."""
    start = Position(game)
    first = codec_for(start.game).encode(goal.first) if goal.first else None
    roots = Roots(
        codec_for(start.game), candidates_of(start).all_codes(), constraints_of(goal, start), first
    )
    checkpoint = Checkpoint(file.resolve(strict=True), start, goal_data(goal), roots)
    checkpoint.read()
    return roots.main, checkpoint.seconds


def facts_in(checkpoint: Path) -> list[Entry]:
    """Its lines, without a last one that is torn. Only `solve` and `proof_in` check them."""
    *lines, _ = checkpoint.read_text(encoding="utf-8").split("\n")
    return [json.loads(line.partition(" ")[2]) for line in lines]


def seed(game: Game, first: str, source: Path, target: Path) -> None:
    """Start the checkpoint for one opening from what the whole game's has under that opening.

    The position after a row is the same whether or not the opening was forced, so its evidence and
    its plans carry over. Nothing about the start does: `solve` works that out from the positions.
    """
    whole, _ = proof_in(source, game, Goal())
    if (branch := whole.branches.get(whole.codec.encode(first))) is None:
        raise SystemExit(f"{source} has no evidence under the opening {first}")
    if target.exists():
        raise SystemExit(f"{target} exists, and is left as it is")
    header, *facts = facts_in(source)
    kept = [
        header | {"goal": goal_data(Goal(first=first))},
        *(fact for fact in facts if "source" in fact or fact.get("at", "").startswith(f"{first}=")),
        {"seconds": round(sum(part.seconds for part in branch.parts.values()), 3)},
    ]
    with target.open("x", encoding="utf-8", newline="\n") as file:
        file.writelines(map(checked_line, kept))


def parts_of(branch: Branch) -> list[list[object]]:
    """Each reply to a guess, with its codes, its lower bound and its best total."""
    return [
        [str(node.codec.replies[reply]), node.size, node.lower, finite(node.total)]
        for reply, node in sorted(branch.parts.items(), key=lambda item: item[1].size)
    ]


def record_proof(game: Game, first: str | None = None) -> ProofNode:
    """Record the total that a checkpoint in results/ shows. Returns its root."""
    name = f"{game} --first {first}" if first else str(game)
    file = f"results/{game}-{first}.checkpoint" if first else f"results/{game}.checkpoint"
    root, seconds = proof_in(store.ROOT / file, game, Goal(first=first))
    tree = keypeg.Tree(game, root.codec.node(plan_of(root.codec, root.codes, root.preorder)))
    assert keypeg.verify(tree).total == root.total
    total = {
        "value": root.total,
        "lower_bound": root.lower,
        "opening": tree.root.guess,
        "core_seconds": round(seconds, 1),
        "command": f"keypeg solve -g {name} --checkpoint {file}",
    }
    store.record(name, "total", total)
    return root


def refresh() -> None:
    game = Game(5, 8)
    root = record_proof(game)
    record_proof(game, RIVAL)
    openings = {
        root.codec.decode(guess): {
            "value": finite(branch.total),
            "lower_bound": root.bound(guess),
            "parts": parts_of(branch),
        }
        for guess, branch in root.branches.items()
    }
    store.record(str(game), "openings", openings)


def recheck_entry(found: keypeg.Audit) -> Entry:
    assert found.adds_up, found.reason
    return {
        "leaves": found.leaves,
        "searched": found.leaves - sum(group.trivial for group in found.groups),
        "rechecked": found.rechecked,
        "core_seconds": round(sum(group.seconds for group in found.groups), 1),
    }


def shipped(name: str) -> Path:
    """The file of this name in results/, which is packed if it is large."""
    plain = store.DATA.with_name(name)
    return plain if plain.exists() else plain.with_name(f"{name}.xz")


def audited(name: str) -> keypeg.Audit:
    return keypeg.audit(shipped(f"{name}.checkpoint"), record=shipped(f"{name}.recheck"))


def rechecks() -> None:
    names = {file.name.partition(".")[0] for file in store.DATA.parent.glob("*.recheck*")}
    entries = {name: recheck_entry(audited(name)) for name in names}
    with store.editing() as data:
        data["rechecks"] = entries


def check(name: str) -> None:
    """Fail unless the evidence and the record of this name show what the data says that they do."""
    data, found = store.load(), audited(name)
    assert recheck_entry(found) == data["rechecks"][name], name
    assert found.proven or name in _SAMPLED, name
    game, _, cap = name.replace("-no-repeats", " no repeats").partition("-within-")
    game, _, first = game.partition("-")
    run = data["runs"][f"{game} --first {first}" if first else game]
    assert game.split()[0] == f"{found.game['pegs']}x{found.game['colors']}", name
    claim = (None, run["worst"]["lower_bound"] - 1) if cap else (run["total"]["value"], None)
    assert (found.total, found.goal["max_guesses"]) == claim, name
