"""The results page, its data, and the checkpoints that go with it."""

import json
import re
import shlex
from fractions import Fraction
from pathlib import Path

import make_results
import pytest
from recording import page, proofs, searches, seventh, store, word_games

import keypeg
from keypeg import Game, Goal, Limit, Position, _core
from keypeg._core import NEVER
from keypeg._search import book
from keypeg._search.value.classes import classes_of

ROOT = Path(__file__).parent.parent
DATA = json.loads((ROOT / "results" / "results.json").read_text(encoding="utf-8"))
EQUATIONS = [name for name in DATA["word_games"] if name in word_games.PRESETS]
ENTRIES = [
    pytest.param(kind, entry, id=f"{name} {kind}")
    for name, run in DATA["runs"].items()
    for kind, entry in run.items()
    if "command" in entry
]


def test_the_page_is_made_from_the_data():
    assert page.page() == (ROOT / "docs" / "results.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("kind", "entry"),
    [
        each
        for each in ENTRIES
        if each.values[0] != "estimate" and each.values[1]["core_seconds"] < 0.5
    ],
)
def test_a_quick_result_comes_out_the_same(kind, entry):
    game = Game.parse(shlex.split(entry["command"])[3])
    result = keypeg.solve(game, Goal(objective=kind))
    assert (getattr(result, kind), result.lower_bound) == (entry["value"], entry["lower_bound"])


@pytest.mark.parametrize("name", DATA["values"])
def test_a_value_follows_from_its_mix_and_is_no_less_than_the_least_average(name):
    game, entry = Game.parse(name), DATA["values"][name]
    chances = [Fraction(each["chance"]) for each in entry["mix"]]
    averages = [
        sum(Fraction(each["chance"]) * each["totals"][index] for each in entry["mix"]) / len(codes)
        for index, codes in enumerate(classes_of(game))
    ]
    assert (sum(chances), max(averages)) == (1, Fraction(entry["value"]))
    if run := DATA["runs"].get(name):
        assert max(averages) >= Fraction(run["total"]["lower_bound"], game.size)


def test_a_quick_value_is_recorded_the_same(small_results, monkeypatch):
    run_tool(monkeypatch, "value", "4x4", "--jobs", 1, "--gigabytes", 1)
    entry = store.load()["values"]["4x4"]
    assert entry["lower_bound"] == entry["value"] == DATA["values"]["4x4"]["value"]


def test_every_total_in_the_table_of_games_is_proven():
    totals = [run["total"] for run in DATA["runs"].values() if "total" in run]
    assert {entry["value"] - entry["lower_bound"] for entry in totals} == {0}


def test_only_a_better_strategy_replaces_the_recorded_one(small_results, monkeypatch):
    """.ci/run replays the one for 6x9, which takes too long for a test."""
    run_tool(monkeypatch, "strategy", "3x4", "--jobs", 1, "--gigabytes", 1)
    tree = keypeg.read_tree(small_results.with_name("3x4.braces"), Game(3, 4))
    assert keypeg.verify(tree).total == store.load()["strategies"]["3x4"]["value"] == 206
    with pytest.raises(SystemExit, match="does not beat"):
        run_tool(monkeypatch, "strategy", "3x4", "--jobs", 1, "--gigabytes", 1)


def test_the_results_take_under_25_megabytes():
    assert sum(file.stat().st_size for file in (ROOT / "results").iterdir()) < 25_000_000


def test_no_result_contradicts_a_published_one():
    for name, published in DATA["published"].items():
        entry = DATA["word_games"].get(name) or DATA["runs"][name]["total"]
        assert entry["value"] <= published if "--" in name else entry["value"] == published


@pytest.mark.parametrize("name", searches.SHIPPED)
def test_a_shipped_strategy_replays_to_its_total(name):
    tree = keypeg.read_tree(ROOT / searches.file_of(name, ".braces"), Game.parse(name))
    assert keypeg.verify(tree).total == DATA["runs"][name]["total"]["value"]


def test_bulls_and_cows_with_five_digits_is_won_within_its_least_worst_case():
    name = "5x10 no repeats"
    tree = keypeg.read_tree(ROOT / searches.file_of(name, "-within-7.braces"), Game.parse(name))
    entry = DATA["runs"][name]["worst"]
    assert keypeg.verify(tree).worst == entry["value"] == entry["lower_bound"] == 7


def test_the_strategy_with_the_fewest_seventh_guesses_replays_to_its_figures():
    entry = DATA["seventh"][seventh.NAME]
    verdict = keypeg.verify(keypeg.read_tree(ROOT / seventh.FILE, Game.parse(seventh.NAME)))
    assert (list(verdict.distribution), verdict.total) == (entry["distribution"], entry["total"])
    assert verdict.distribution[6:] == (50,)  # Slovesnov's figure.


@pytest.mark.usefixtures("small_results")
def test_the_fewest_long_games_are_recorded_with_their_strategy(monkeypatch):
    monkeypatch.setattr(seventh, "NAME", "2x4")
    monkeypatch.setattr(seventh, "TRIES", 2)
    seventh.record()
    won = keypeg.verify(keypeg.read_tree(store.ROOT / seventh.FILE, Game(2, 4))).distribution
    assert list(won) == store.load()["seventh"]["2x4"]["distribution"]
    assert sum(won[:2]) == 5  # Two guesses win one secret for each of the five replies.


def test_the_smallest_shipped_evidence_proves_its_total_and_no_other(monkeypatch):
    """.ci/run checks the others."""
    proofs.check("4x10")
    assert DATA["rechecks"]["4x10"]["rechecked"] == DATA["rechecks"]["4x10"]["leaves"]
    wrong = DATA | {"runs": {"4x10": {"total": {"value": 55631}}}}
    monkeypatch.setattr(store, "load", lambda: wrong)
    with pytest.raises(AssertionError, match="4x10"):
        proofs.check("4x10")


def test_the_page_reports_every_shipped_record():
    records = list((ROOT / "results").glob("*.recheck*"))
    assert {file.name.partition(".")[0] for file in records} == DATA["rechecks"].keys()
    assert max(file.stat().st_size for file in records) < 5_000_000


@pytest.fixture
def small_results(tmp_path, monkeypatch):
    """The tool, with a results folder that has only 4x6's total. Returns the data's path."""
    data = tmp_path / "results" / "results.json"
    data.parent.mkdir()
    data.write_text(json.dumps({"runs": {"4x6": {"total": DATA["runs"]["4x6"]["total"]}}}))
    monkeypatch.setattr(store, "ROOT", tmp_path)
    monkeypatch.setattr(store, "DATA", data)
    return data


def run_tool(monkeypatch, *arguments):
    monkeypatch.setattr("sys.argv", ["make_results.py", *map(str, arguments)])
    make_results.main()


@pytest.mark.parametrize("name", EQUATIONS)
def test_a_shipped_strategy_for_equations_replays_to_its_total(name):
    verdict = keypeg.verify(keypeg.read_tree(ROOT / "results" / f"{name}.csv", Game.parse(name)))
    entry = DATA["word_games"][name]
    assert (verdict.total, verdict.worst) == (entry["value"], entry["worst"])


@pytest.mark.parametrize("name", EQUATIONS)
def test_the_shipped_evidence_for_equations_adds_up(name):
    [file] = (ROOT / "results").glob(f"{name}*.checkpoint")
    small = name == "mini-nerdle"
    found = keypeg.audit(file, recheck="all" if small else 0, jobs=1)
    assert (found.adds_up, found.proven) == (True, small)
    assert found.total == DATA["word_games"][name]["value"]


def test_mini_nerdle_is_recorded_the_same(small_results, monkeypatch):
    run_tool(monkeypatch, "words", "mini-nerdle", "--jobs", 1, "--gigabytes", 1)
    entry, shipped = (data["word_games"]["mini-nerdle"] for data in (store.load(), DATA))
    assert entry | {"core_seconds": 0} == shipped | {"core_seconds": 0}


def test_the_command_for_wordle_proves_what_is_recorded(small_results, monkeypatch, cli):
    answers = [letter + "atch" for letter in "bchlmpw"]
    Path("answers-7.txt").write_text("\n".join(answers))
    Path("guesses-8.txt").write_text("\n".join([*answers, "clamp"]))
    monkeypatch.setattr(word_games, "WORDLES", {"tiny": word_games.Lists(7, 8, hard=True)})
    arguments = "words", "tiny", "--lists", ".", "--jobs", 1, "--gigabytes", 1
    run_tool(monkeypatch, *arguments)
    entry = store.load()["word_games"]["tiny"]
    assert cli("", *shlex.split(entry["command"])[1:], "--json").data["total"] == entry["value"]
    Path("guesses-8.txt").write_text("\n".join(answers))
    with pytest.raises(SystemExit, match="not as long"):
        run_tool(monkeypatch, *arguments)


def test_a_seeded_checkpoint_starts_from_the_whole_proof(small_results, monkeypatch):
    game, goal = Game(4, 6), Goal(first="1122")
    whole, seeded = (small_results.with_name(f"{name}.checkpoint") for name in ("4x6", "4x6-1122"))
    best = keypeg.solve(game, checkpoint=whole).total
    before = whole.read_bytes()
    run_tool(monkeypatch, "seed", game, "--first", "1122")
    assert whole.read_bytes() == before
    assert proofs.proof_in(seeded, game, goal)[0].supported >= best

    keypeg.solve(game, goal, checkpoint=seeded)
    proofs.record_proof(game, "1122")
    entry, audited = store.load()["runs"]["4x6 --first 1122"]["total"], keypeg.audit(seeded)
    total = keypeg.solve(game, goal).total
    assert entry["value"] == entry["lower_bound"] == audited.lower_bound == total

    with pytest.raises(SystemExit, match="left as it is"):
        run_tool(monkeypatch, "seed", game, "--first", "1122")
    with pytest.raises(SystemExit, match="no evidence"):
        run_tool(monkeypatch, "seed", game, "--first", "6655")


@pytest.mark.parametrize("resumable", [False, True])
def test_a_confirmation_gives_other_keys_to_every_engine(small_results, monkeypatch, resumable):
    engine, seeds = _core.Engine, []

    def watched(*arguments):
        seeds.append(arguments[7])
        return engine(*arguments)

    monkeypatch.setattr(_core, "Engine", watched)
    file = small_results.with_name("again.checkpoint") if resumable else None
    if resumable:
        with pytest.raises(SystemExit, match="not finished"):
            searches.confirm(Game(4, 6), Limit(0), file, plain=False)
        assert "other_keys" not in store.load()["runs"]["4x6"]
    searches.confirm(Game(4, 6), Limit(), file, plain=False)
    assert set(seeds) == {1}
    assert store.load()["runs"]["4x6"]["other_keys"]["value"] == 5625


def test_a_confirmation_takes_no_bound_that_other_keys_found(small_results):
    file = small_results.with_name("first.checkpoint")
    keypeg.solve(Game(4, 6), checkpoint=file)
    with pytest.raises(SystemExit, match="not found with hash seed 1"):
        searches.confirm(Game(4, 6), Limit(), file, plain=False)


def test_a_confirmation_that_disagrees_is_not_recorded(small_results):
    small_results.write_text(json.dumps({"runs": {"4x6": {"total": {"value": 5626}}}}))
    with pytest.raises(SystemExit, match="disagree"):
        searches.confirm(Game(4, 6), Limit(), None, plain=False)
    assert "other_keys" not in store.load()["runs"]["4x6"]


def test_the_opening_11223_has_the_evidence_that_the_page_reports():
    first = proofs.RIVAL
    found = keypeg.audit(ROOT / "results" / f"5x8-{first}.checkpoint")
    entry = DATA["runs"][f"5x8 --first {first}"]["total"]
    assert (found.lower_bound, found.total) == (entry["lower_bound"], entry["value"])


@pytest.fixture(scope="module")
def proof():
    return proofs.proof_in(ROOT / "results" / "5x8.checkpoint", Game(5, 8), Goal())[0]


def parts_after(proof):
    return {proof.codec.decode(guess): proofs.parts_of(b) for guess, b in proof.branches.items()}


def test_the_5x8_checkpoint_supports_the_page(proof):
    run = DATA["runs"]["5x8"]
    assert proof.supported == proof.total == run["total"]["value"] == run["total"]["lower_bound"]
    assert parts_after(proof) == {guess: each["parts"] for guess, each in run["openings"].items()}


def test_the_book_says_proven_just_where_it_meets_the_5x8_evidence(proof):
    start, file = Position(Game(5, 8)), ROOT / "results" / "5x8-11223.checkpoint"
    rival, _ = proofs.proof_in(file, Game(5, 8), Goal(first="11223"))
    parts = parts_after(proof) | parts_after(rival)
    for move in book.look_up(start, consistent=False):
        assert move.proven == (move.total == proof.supported)
        for reply, _, lower, _ in parts[move.guess]:
            position = start.after(move.guess, keypeg.Reply.parse(reply))
            [after] = book.look_up(position, consistent=False)
            assert after.total >= lower
            assert after.proven == (after.total == lower)


def test_the_5x8_proof_agrees_with_one_by_an_earlier_search(proof):
    sample = ROOT / "tests" / "samples" / "checkpoint-v1-5x8.checkpoint"
    earlier, _ = proofs.proof_in(sample, Game(5, 8), Goal(first="11223"))
    pairs = zip(parts_after(earlier)["11223"], parts_after(proof)["11223"], strict=True)
    exact = 0
    for (_, _, old_lower, old_total), (_, _, lower, total) in pairs:
        assert max(old_lower, lower) <= min(old_total, total)
        exact += old_lower == lower == total
    assert exact == 14


def test_the_worst_case_of_5x8_rests_on_the_rows_that_its_page_names():
    file = ROOT / "results" / "5x8-within-6.checkpoint"
    root, _ = proofs.proof_in(file, Game(5, 8), Goal(max_guesses=6))
    rows = {
        f"{root.codec.decode(guess)}={root.codec.replies[reply]}"
        for guess, branch in root.branches.items()
        for reply, part in branch.parts.items()
        if part.evidence and part.supported == NEVER
    }
    text = (ROOT / "docs" / "super-master-mind.md").read_text(encoding="utf-8")
    assert rows == set(re.findall(r"`(\d{5}=\db\dw)`", text))
    assert (root.supported, DATA["runs"]["5x8"]["worst"]["lower_bound"]) == (NEVER, 7)
