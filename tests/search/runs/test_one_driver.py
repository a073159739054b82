"""A search takes the same steps with and without a checkpoint, and on every run."""

import pytest

import keypeg
from keypeg import Game, Goal, Limit, Position
from keypeg._core import NEVER, Constraints
from keypeg._search.runs import steps, tuning
from keypeg._search.runs.planner import Planner
from keypeg._search.runs.preorder import Packed
from keypeg._search.runs.proof import ProofNode
from keypeg._search.session import Session

HARD = Game(3, 5, per_slot=True, hard=True, weights=[n % 5 for n in range(125)])


@pytest.fixture
def taken(monkeypatch):
    """The steps of every task. Each rule that is meant for a long proof applies at once."""
    tasks, submit = [], steps.LocalPool.submit

    def noted(pool, task, work):
        tasks.append((task, work))
        submit(pool, task, work)

    monkeypatch.setattr(steps.LocalPool, "submit", noted)
    for name in "QUICK_CODES HEAD_START INTERIM_DELAY COSTLY PATIENCE LONG_PROOF BOOK_WORK".split():
        monkeypatch.setattr(tuning, name, getattr(tuning, name) // 100)
    return tasks


@pytest.mark.parametrize(
    ("start", "goal"),
    [
        (Game(4, 7), Goal()),
        (Game(4, 6), Goal(first="1122", consistent_after=2)),
        (Game(4, 6), Goal(max_guesses=4)),
        (Game(3, 8), Goal(objective="worst")),
        (Position.parse("1123=0b1w", Game(4, 7)), Goal()),
        (HARD, Goal()),
    ],
)
def test_a_checkpoint_changes_no_step(start, goal, taken, tmp_path):
    plain = keypeg.solve(start, goal, Limit(jobs=1))
    without = taken.copy()
    taken.clear()
    saved = keypeg.solve(start, goal, Limit(jobs=1), checkpoint=tmp_path / "file")
    assert taken == without
    assert len(taken) > 2
    assert (saved, saved.nodes, saved.tree) == (plain, plain.nodes, plain.tree)
    assert saved.proven
    assert goal.objective == "worst" or keypeg.audit(tmp_path / "file").adds_up


def test_a_long_proof_solves_the_opening_that_will_be_best_and_not_the_leader(monkeypatch):
    monkeypatch.setattr(tuning, "LONG_PROOF", -1)
    session = Session(Position(Game(4, 6)), Limit(jobs=1))
    root = ProofNode(session.codec, (), session.codes, session.constraints())
    root.split, root.listed_under = True, NEVER
    root.moves = [session.codec.encode(guess) for guess in ("1122", "1123")]
    leader, rival = map(root.branch, root.moves)

    def asked(ahead):
        """The first request, if the leader is so far ahead with only one part left to solve."""
        for branch, total in (leader, 5700), (rival, 5700 + ahead):
            rest = total - root.weight
            for part in branch.by_size:
                own = rest if part is branch.by_size[-1] else part.size * 10 // 3
                part.plan, part.width, rest = Packed(own, b"", ()), tuning.FIRST_WIDTH, rest - own
                if branch is leader and part is not branch.by_size[-1]:
                    part.lower = own
            branch.add_up()
        root.plan = Packed(leader.total, b"", ())
        node, _, target, *_ = next(Planner(root).requests(root, NEVER))
        return session.codec.decode(node.path[0][0]), target == node.total

    assert asked(ahead=5) == ("1123", True)
    assert asked(ahead=50) == ("1122", True)


def test_a_proof_that_needs_no_step_is_saved_by_the_run_that_resumes_it(tmp_path):
    file = tmp_path / "file"
    keypeg.solve(Game(2, 2), limit=Limit(seconds=0), checkpoint=file)
    assert keypeg.solve(Game(2, 2), checkpoint=file).proven
    assert keypeg.audit(file, recheck="all", jobs=1).proven


def test_the_worst_case_of_thousands_of_anagrams_is_found():
    game = Game(14, 2, total_only=True)
    result = keypeg.solve(game, Goal(objective="worst"), Limit(jobs=1))
    assert (result.proven, result.worst >= 3432) == (True, True)


def test_even_a_short_range_of_games_warns_of_too_little_memory(cli):
    assert "smallest table" in cli("solve -g 2x2-3 --memory 10").err


def test_a_wide_search_races_its_moves_and_beats_a_narrow_one():
    position = Position.parse("1122=0b1w", Game(4, 10, symbols="1234567890"))
    session = Session(position, Limit(jobs=1))
    session.reserve(probes=True)
    narrow, wide = (
        session.engine.plan(session.codes, Constraints(width=width)) for width in (1, 8)
    )
    assert wide.size == position.remaining > 1000
    assert wide.total < narrow.total
