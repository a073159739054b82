"""Makes the book in src/keypeg/_search/book.

docs/architecture.md lists the commands that made the book that ships with keypeg.

A tree that is not proven only ever gets better: each run merges what it finds with what is there,
and saves after every part, so a run may be ended at any time.
"""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Sequence
from typing import Any

from recording.proofs import RIVAL, proof_in
from recording.store import ROOT

import keypeg
from keypeg import Game, Goal, Limit, Node, Position, Tree
from keypeg._candidates.position import candidates_of
from keypeg._coach.hill_climb import hill_climb
from keypeg._core import NEVER, Constraints, Kind
from keypeg._deadline import Deadline
from keypeg._io import files
from keypeg._model.tree import depth_of
from keypeg._search.optimal import reserve
from keypeg._search.runs.long_run import LongRun
from keypeg._search.runs.preorder import plan_of
from keypeg._search.session import Session

BOOK = ROOT / "src" / "keypeg" / "_search" / "book"
INDEX = BOOK / "index.json"
SUPER = Game(5, 8)
PROVABLE = 400  # Parts of 5x8 up to this size are proven in seconds.
NO_CAP = 99
LISTS = "wordle", "wordle hard mode", "nerdle"
OPENINGS_KEPT = 4
WORST = 7  # The fewest guesses within which 5x8 can always be won.


def record(section: str, key: str, entry: dict[str, Any]) -> None:
    index: Any = json.loads(INDEX.read_text()) if INDEX.exists() else {"version": 1}
    index.setdefault(section, {})[key] = entry
    files.write_text(INDEX, [json.dumps(index, indent=1, sort_keys=True), "\n"])


def save(
    name: str,
    tree: Tree,
    *,
    proven: bool = False,
    proven_after: Sequence[str] = (),
    whole: bool = True,
) -> None:
    """`proven_after` has the replies to its first guess from which the tree is proven best."""
    verdict = keypeg.verify(tree) if whole else keypeg.Verdict(valid=True)
    assert verdict.valid, verdict.reason
    # A line for each branch of the root lets a hint parse only the one that it needs.
    lines = [
        f"{black}{white}:{keypeg.format_tree(Tree(tree.game, node), 'braces').strip()}"
        for (black, white), node in sorted(tree.root.branches.items())
    ]
    opening = keypeg.format_tree(Tree(tree.game, Node(tree.root.guess)), "braces").strip()
    files.write_text(BOOK / name, [f"{{{opening}:{{\n", ",\n".join(lines), "\n}}\n"])
    facts: dict[str, Any] = {"total": verdict.total, "worst": verdict.worst, "proven": proven}
    if proven_after and not proven:
        facts["proven_after"] = sorted(proven_after)
    print(f"{name}: {facts}", flush=True)
    facts["after"] = second_moves(tree, whole=whole)
    record("trees", name, {"game": str(tree.game), "guess": tree.root.guess, **facts})


def second_moves(tree: Tree, *, whole: bool) -> dict[str, list[str | int | None]]:
    """For each first reply: the next guess, and the total and the worst case from there."""
    after: dict[str, list[str | int | None]] = {}
    for reply, node in tree.root.branches.items():
        branch = Tree(tree.game, node, [(tree.root.guess, reply)])
        verdict = keypeg.verify(branch) if whole else keypeg.Verdict(valid=True)
        after[str(reply)] = [node.guess, verdict.total, verdict.worst and depth_of(node)]
    return after


def load(name: str) -> Node | None:
    return keypeg.read_tree(BOOK / name, SUPER).root if (BOOK / name).exists() else None


def parts_of(position: Position, guess: str) -> dict[keypeg.Reply, Position]:
    parts = sorted(position.split(guess).items(), key=lambda item: item[1].remaining)
    return {reply: part for reply, part in parts if not part.won}


def best_of(position: Position, nodes: list[Node | None], left: int) -> tuple[int, Node | None]:
    """The best tree within `left` guesses that can be pieced together from these, and its total."""
    best: tuple[int, Node | None] = NEVER, None
    given = [node for node in nodes if node and left > 0]
    for guess in dict.fromkeys(node.guess for node in given):
        total, merged = position.remaining, Node(guess)
        for reply, part in parts_of(position, guess).items():
            children = [node.branches.get(reply) for node in given if node.guess == guess]
            cost, child = best_of(part, children, left - 1)
            total += cost
            if child:
                merged.branches[reply] = child
        if total < best[0]:
            best = total, merged
    return best


def widen(position: Position, goal: Goal, width: int, limit: Limit) -> Node | None:
    """As `solve` does, but up to a width, and with no time spent on a proof."""
    session = Session(position, limit)
    run = LongRun(session, goal, reserve(session, goal))
    run.run(None, widest=width)
    return session.codec.node(plan) if (plan := run.plan) else None


def make_proven(limit: Limit) -> None:
    for name in "4x7", "4x8", "bulls-and-cows":
        result = keypeg.solve(Game.parse(name), limit=limit)
        assert result.tree
        save(f"{name}.braces", result.tree, proven=result.proven)


def make_super(opening: str, width: int, limit: Limit) -> None:
    name, start = f"5x8-{opening}.braces", Position(SUPER)
    root = load(name) or widen(start, Goal(first=opening), 1, limit)
    assert root
    for reply, part in parts_of(start, opening).items():
        began = time.monotonic()
        if part.remaining <= PROVABLE:
            tree = keypeg.solve(part, limit=limit).tree
            found = tree.root if tree else None
        else:
            found = widen(part, Goal(), width, limit)
        before, _ = best_of(part, [root.branches[reply]], NO_CAP)
        total, node = best_of(part, [root.branches[reply], found], NO_CAP)
        print(
            f"{part}: {part.remaining} codes, {before} to {total}, "
            f"{time.monotonic() - began:.0f} s",
            flush=True,
        )
        if node and (total < before or not (BOOK / name).exists()):
            root.branches[reply] = node
            save(name, Tree(SUPER, root))


def shortened(position: Position, node: Node, limit: Limit) -> Node:
    """The tree, kept within WORST guesses wherever that adds nothing to its total."""
    if len(position.rows) + depth_of(node) <= WORST:
        return node
    if position.remaining > PROVABLE:
        parts = parts_of(position, node.guess).items()
        return Node(node.guess, {r: shortened(part, node.branches[r], limit) for r, part in parts})
    capped = keypeg.solve(position, Goal(max_guesses=WORST), limit).tree
    return best_of(position, [capped.root if capped else None, node], NO_CAP)[1] or node


def take_proof(limit: Limit) -> None:
    """Merge the proofs' strategies into the trees, and mark those that meet their lower bounds."""
    proof, _ = proof_in(ROOT / "results" / "5x8.checkpoint", SUPER, Goal())
    rival, _ = proof_in(ROOT / "results" / f"5x8-{RIVAL}.checkpoint", SUPER, Goal(first=RIVAL))
    codec, start = proof.codec, Position(SUPER)
    for guess, branch in (proof.branches | rival.branches).items():
        opening = codec.decode(guess)
        if (root := load(name := f"5x8-{opening}.braces")) is None:
            continue
        found = codec.node(plan_of(codec, proof.codes, branch.plan.preorder))
        bounds = {codec.replies[reply]: part.supported for reply, part in branch.parts.items()}
        total, met = SUPER.size, []
        for reply, part in parts_of(start, opening).items():
            cost, node = best_of(part, [root.branches[reply], found.branches[reply]], NO_CAP)
            assert node
            root.branches[reply], total = node, total + cost
            met += [str(reply)] * (cost == bounds[reply])
        proven = total == proof.supported
        root = shortened(start, root, limit) if proven else root
        save(name, Tree(SUPER, root), proven=proven, proven_after=met)


def make_consistent(limit: Limit) -> None:
    for opening in sorted(keypeg.rank(SUPER), key=lambda row: -row.entropy):
        total, after = SUPER.size, {}
        for reply, part in parts_of(Position(SUPER), opening.guess).items():
            began = time.monotonic()
            result = keypeg.solve(part, Goal(consistent=True), limit)
            assert result.proven
            assert result.total
            total += result.total
            after[str(reply)] = [result.guess, result.total]
            print(f"{part}: {result.total}, {time.monotonic() - began:.0f} s", flush=True)
        record("consistent", opening.guess, {"game": str(SUPER), "total": total, "after": after})


def make_first_moves(game: Game, width: int, limit: Limit) -> None:
    """The first two guesses of a search of this width; or, for width 0, the best by estimate."""

    def by_estimate(position: Position) -> str:
        if position.remaining == 1:
            return position.candidates[0]
        session = Session(position, limit)
        session.reserve(probes=True)
        [(guess, _, _), *_] = session.engine.moves(session.codes, Constraints(width=8), NEVER)
        return session.codec.decode(guess)

    start = Position(game)
    if width:
        root = widen(start, Goal(), width, limit)
        assert root
        root = Node(root.guess, {reply: Node(node.guess) for reply, node in root.branches.items()})
    else:
        first = by_estimate(start)
        root = Node(
            first,
            {reply: Node(by_estimate(part)) for reply, part in parts_of(start, first).items()},
        )
    save(f"{game}-first-moves.braces", Tree(game, root), whole=False)


def make_openings(game: Game, width: int, limit: Limit) -> None:
    """Follow the most promising openings with a search of this width, and keep the best."""
    start, won = Position(game), {}
    codec, secrets = Session(start, limit).codec, candidates_of(start).find(Deadline())
    climbs = (hill_climb(secrets, Deadline(), probes=True, kind=k) for k in (None, Kind.PARTS))
    for opening in dict.fromkeys(codec.decode(code) for climb in climbs for code in climb):
        branches = []
        for reply, part in parts_of(start, opening).items():
            session = Session(part, limit)
            session.reserve(probes=part.remaining > 2)
            constraints = session.constraints().with_width(width)
            constraints = constraints if part.remaining > 2 else constraints.with_free(0)
            plan = session.engine.plan(session.codes, constraints)
            branches.append((codec.replies.index(reply), plan))
        plan = codec.plan(codec.encode(opening), game.is_secret(opening), branches)
        won[plan.total, -game.weight(opening), opening] = plan.distribution(weighted=True)
        print(f"{opening}: {plan.total / start.weight:.4f}", flush=True)
    best = {key[-1]: won[key] for key in sorted(won)[:OPENINGS_KEPT]}
    record("openings", str(game), {"game": str(game), "won": best})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "what", choices=["proven", "5x8", "5x8-proof", "consistent", "6x9", "7x10", *LISTS]
    )
    parser.add_argument("--opening", default="11223")
    parser.add_argument(
        "--width", type=int, default=4, help="guesses tried at each position; a power of two"
    )
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    limit = Limit(jobs=arguments.jobs, memory=4 << 30)
    if arguments.what == "proven":
        make_proven(limit)
    elif arguments.what == "5x8":
        make_super(arguments.opening, arguments.width, limit)
    elif arguments.what == "5x8-proof":
        take_proof(limit)
    elif arguments.what == "consistent":
        make_consistent(limit)
    elif arguments.what in LISTS:
        make_openings(Game.parse(arguments.what), arguments.width, limit)
    else:
        make_first_moves(Game.parse(arguments.what), arguments.width, limit)


if __name__ == "__main__":
    main()
