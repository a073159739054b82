"""The evidence in a checkpoint, bounds that have none, and the book's strategies."""

import json
import shutil
import zlib
from pathlib import Path

import pytest
from test_checkpoint import SAMPLE, line, solve_for, tiny_slices  # noqa: F401

import keypeg
from keypeg import Game, Goal, InputError, Limit, Position, _core
from keypeg._model.game_data import game_data
from keypeg._model.game_rows import rows_text
from keypeg._search.goal import goal_data
from keypeg._search.runs import evidence, steps, tuning

ROOT = Path(__file__).parents[3]
NOW = Limit(0)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.checkpoint"


def facts_in(file):
    lines = [text.split(b" ", 1) for text in file.read_bytes().splitlines()]
    assert all(int(check, 16) == zlib.crc32(text) for check, text in lines)
    return [json.loads(text) for _, text in lines]


def leaves_in(file):
    """By position and guess, the greatest bound of each part."""
    leaves = {}
    for fact in facts_in(file):
        for guess, bounds in fact.get("evidence", {}).items():
            known = leaves.setdefault(fact["at"], {}).get(guess, bounds)
            leaves[fact["at"]][guess] = list(map(max, known, bounds))
    return leaves


def parts_of(position, guess):
    parts = sorted(position.split(guess).items(), key=lambda item: (sum(item[0]), item[0].black))
    return [part for _, part in parts if not part.won]


@pytest.mark.parametrize("goal", [Goal(), Goal(max_guesses=4), Goal(consistent=True)])
@pytest.mark.usefixtures("tiny_slices")
def test_every_leaf_is_true_and_the_leaves_add_up(goal, file, monkeypatch):
    game, tasks = Game(3, 4), 3
    while not (result := solve_for(tasks, game, goal, file, monkeypatch)).proven:
        tasks *= 2
    assert result.has_evidence
    leaves, openings = leaves_in(file), []
    assert facts_in(file)[0]["depth"] == 2
    for opening in "111", "112", "123":
        openings.append(game.size)
        for position in parts_of(Position(game), opening):
            if position.remaining <= 2:
                openings[-1] += 2 * position.remaining - 1
                continue
            shown = leaves[rows_text(game, position.rows)]
            openings[-1] += position.remaining + min(map(sum, shown.values()))
            for guess, bounds in shown.items():
                for part, bound in zip(parts_of(position, guess), bounds, strict=True):
                    assert 0 < bound <= (keypeg.solve(part, goal).total or _core.NEVER)
    assert min(*openings, _core.NEVER) == (keypeg.solve(game, goal).total or _core.NEVER)


@pytest.mark.usefixtures("tiny_slices")
def test_each_leaf_names_the_build_that_showed_it(file, monkeypatch):
    solve_for(30, Game(4, 6), Goal(), file, monkeypatch)
    before = leaves_in(file)
    monkeypatch.setattr(steps, "this_build", lambda: evidence.Build("9.0", "worker"))
    assert keypeg.solve(Game(4, 6), checkpoint=file).total == 5625
    facts = facts_in(file)
    builds = {fact["source"]: fact["build"] for fact in facts if "source" in fact}
    assert builds == {_core.SOURCE: 0, "worker": 1}
    raised = 0
    for fact in (fact for fact in facts if "evidence" in fact and fact["at"] in before):
        for guess, bounds in fact["evidence"].items():
            old = before[fact["at"]][guess]
            if fact["build"] == 0:
                assert all(bound in (0, was) for bound, was in zip(bounds, old, strict=True))
            raised += fact["build"]
    assert raised


def test_a_finished_file_is_saved_the_same_again(file):
    keypeg.solve(Game(4, 6), checkpoint=file)
    before = file.read_bytes()
    assert keypeg.solve(Game(4, 6), checkpoint=file).proven
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("limit", "most", "depth"),
    [("CLASSES", 60, 1), ("CLASSES", 3, 0), ("SCORES", 60 * 256, 1), ("SCORES", 3 * 256, 0)],
)
def test_a_position_with_too_many_guesses_has_less_evidence(limit, most, depth, file, monkeypatch):
    start = Position.parse("1122=1b0w")
    with monkeypatch.context() as patch:
        patch.setattr(evidence, f"_MOST_{limit}", most)
        solve_for(1, start, Goal(), file, monkeypatch)
    result = keypeg.solve(start, checkpoint=file)
    assert (result.total, result.proven) == (keypeg.solve(start).total, True)
    assert (facts_in(file)[0]["depth"], result.has_evidence) == (depth, depth > 0)
    assert list(leaves_in(file)) == [""] * depth
    checked = keypeg.audit(file)
    assert (checked.valid, checked.adds_up) == (True, depth > 0)
    assert depth or "no evidence" in checked.reason


def test_version_1_bounds_never_become_evidence(file, cli):
    forged = [
        {"at": "1123=0b2w", "lower": 0, "width": 1, "guesses": {"9000": ["2244"]}},
        {"at": "1123=0b2w 2345=1b1w", "lower": 9000, "width": 1},
        {"at": "1123=0b2w 2344=0b1w 3415=1b1w", "lower": 9000, "width": 1},
    ]
    file.write_bytes(SAMPLE.read_bytes() + b"".join(map(line, forged)))
    for seconds in 0, 0, 60, 0:
        done = cli(f"solve --checkpoint {file} --seconds {seconds}")
        assert "no evidence" in " ".join(done.out.split())
        facts = facts_in(file)
        assert facts[0]["version"] == 2
        assert any("inherited" in fact for fact in facts)
        assert all(max(b) < 999 for at in leaves_in(file).values() for b in at.values())
    assert "Proven, if the checkpoint's bounds hold:" in done.out
    answer = cli(f"solve --checkpoint {file} --json").data
    assert (answer["proven"], answer["has_evidence"]) == (True, False)
    assert "version 1" in answer["notes"][0]
    claims = [fact["lower"] for fact in facts if fact.get("at") == "" and "lower" in fact]
    assert claims < [answer["total"]]


def test_version_1_work_is_not_done_again(file):
    old = ROOT / "tests" / "samples" / "checkpoint-v1-5x8.checkpoint"
    goal = Goal(first="11223")
    shutil.copy(old, file)
    lower = facts_in(old)[1]["lower"]
    for _ in range(2):
        result = keypeg.solve(Game(5, 8), goal, NOW, checkpoint=file)
        assert (result.lower_bound, result.total, result.has_evidence) == (lower, 178307, False)


@pytest.mark.parametrize("version", [1, 2])
def test_a_forged_proof_of_5x8_is_refused(version, file, cli):
    about = {"game": game_data(Game(5, 8)), "rows": [], "goal": goal_data(Goal())}
    header = {"format": "keypeg-checkpoint", "version": version, **about}
    start = line(header | {"depth": 2} if version == 2 else header)
    file.write_bytes(forged := start + line({"at": "", "lower": 178401, "width": 0}))
    done = cli(f"solve -g 5x8 --checkpoint {file} --seconds 0")
    assert (done.status, "is damaged" in done.err, "178401" in done.err) == (2, True, True)
    assert file.read_bytes() == forged


@pytest.mark.parametrize(
    ("fact", "message"),
    [
        ({"at": "", "lower": 11000}, "line 3 claims .* 11000"),
        ({"at": "1123=0b0w", "lower": 900}, "claims"),
        ({"at": "1123=0b0w 4455=0b0w", "lower": 40}, "claims"),
        ({"at": "", "inherited": 11229}, "11228 beats"),
        ({"at": "1123=0b0w", "inherited": 9999}, "after 1123=0b0w"),
        ({"at": "1123=0b0w", "build": 5, "evidence": {}}, "does not fit"),
        ({"at": "1123=0b0w", "build": 0, "evidence": {"4455": [1]}}, "does not fit"),
        ({"at": "1123=0b0w", "build": 0, "evidence": {"1111": [1]}}, "does not fit"),
        ({"at": "", "build": 0, "evidence": {}}, "does not fit"),
        ({"build": 0, "keypeg": "1", "source": "other"}, "does not fit"),
        ({"strategy": "1123"}, "does not fit"),
    ],
)
def test_a_false_fact_is_refused(fact, message, file):
    keypeg.solve(Game(4, 7), limit=NOW, checkpoint=file)
    build = {"build": 0, "keypeg": "0.1.0", "source": "ours"}
    file.write_bytes(before := b"".join(map(line, [facts_in(file)[0], build, fact])))
    with pytest.raises(InputError, match=message):
        keypeg.solve(Game(4, 7), limit=NOW, checkpoint=file)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("start", "goal", "total"),
    [
        (Game(4, 7), Goal(), 11228),
        (Game(4, 7, symbols="ABCDEFG"), Goal(first="GBDD"), 11228),
        (Game(4, 7), Goal(max_guesses=6), 11228),
        (Game(4, 7), Goal(max_guesses=5), None),
        (Game(4, 7), Goal(consistent=True), None),
        (Position.parse("57227=1b2w", Game(5, 8)), Goal(), 10341),
    ],
)
def test_a_run_starts_from_the_book(start, goal, total, file):
    result = keypeg.solve(start, goal, NOW, checkpoint=file)
    assert result.total == total
    assert total is None or keypeg.verify(result.tree).total == total


def test_the_book_gives_the_least_worst_case_that_it_has(file):
    result = keypeg.solve(Game(4, 7), Goal(objective="worst"), NOW, checkpoint=file)
    assert result.worst == 6


def refuses(file, game, goal, fact, message):
    """In both versions."""
    about = {"game": game_data(game), "rows": [], "goal": goal_data(goal)}
    for version, key in (1, "lower"), (2, "inherited"):
        header = {"format": "keypeg-checkpoint", "version": version, **about, "depth": 2}
        false = {name.replace("BOUND", key): value for name, value in fact.items()} | {"width": 0}
        file.write_bytes(line(header) + line(false))
        with pytest.raises(InputError, match=message):
            keypeg.solve(game, goal, NOW, checkpoint=file)


def test_the_book_beats_a_bound_at_any_position_that_it_covers(file):
    game, root = Game(4, 7), keypeg.best_known(Game(4, 7)).root
    second = root.branches[0, 1].guess
    # Swapping the first two pegs, and two colors that 1123 lacks, keeps the position.
    renamed = (second[1] + second[0] + second[2:]).translate(str.maketrans("47", "74"))
    rows = f"1123=0b1w {renamed}=1b1w"
    total = keypeg.solve(Position.parse(rows, game)).total
    assert renamed != second
    refuses(file, game, Goal(), {"at": rows, "BOUND": total + 1}, f"after {rows}, .* {total} beats")
    capped = {"at": "", "left": 6, "BOUND": _core.NEVER}
    refuses(file, game, Goal(objective="worst"), capped, "none keeps the cap")


def test_the_books_consistent_totals_beat_a_bound(file):
    fact = {"at": "11223=1b1w", "BOUND": 25479}
    refuses(file, Game(5, 8), Goal(consistent=True, first="11223"), fact, "25478 beats")


def test_a_plan_beats_a_leaf(file, monkeypatch):
    monkeypatch.setattr(tuning, "QUICK_CODES", 0)  # So that each position has a plan of its own.
    keypeg.solve(Game(4, 6), checkpoint=file)
    plan = next(f["plan"] for f in facts_in(file) if f.get("at") == "1123=0b1w" and "plan" in f)
    parts = parts_of(Position.parse("1123=0b1w"), plan[:4])
    bounds = [keypeg.solve(parts[0]).total + 1] + [0] * (len(parts) - 1)
    with file.open("ab") as forged:
        forged.write(line({"at": "1123=0b1w", "build": 0, "evidence": {plan[:4]: bounds}}))
    with pytest.raises(InputError, match=f"after 1123=0b1w {plan[:4]}=0b0w, a known strategy"):
        keypeg.solve(Game(4, 6), checkpoint=file)
