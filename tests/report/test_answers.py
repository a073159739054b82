"""Answers as dicts, tables and pictures."""

import csv
import io
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest
from jupyter_client.manager import start_new_kernel

import keypeg
from keypeg import Game, Limit, Position, _core
from keypeg._coach.hint.wording import about_guess
from keypeg._coach.review.wording import review_remarks, review_summary

ROWS = "1122=1b0w 1344=0b1w 3526=1b2w"
NAME = "=<b>|*a*\x1b&"


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("hint --tries 5", lambda position: keypeg.hint(position, tries=5)),
        ("review", keypeg.review),
        ("solve", keypeg.solve),
        ("rank", keypeg.rank),
        ("compare", keypeg.compare),
        ("puzzle --check", keypeg.check_puzzle),
    ],
)
def test_to_dict_is_the_commands_json(cli, command, call):
    printed, own = cli(f"{command} {ROWS} --json").data, call(Position.parse(ROWS)).to_dict()
    work = dict.fromkeys({"seconds", "nodes", "scores"} & own.keys())
    assert own | work == printed | work


def test_an_estimate_has_the_commands_json(cli):
    printed = cli("solve -g 3x3 --estimate --objective worst --jobs 1 --json").data
    goal = keypeg.Goal(objective="worst")
    own = keypeg.estimate_proof(Game(3, 3), goal, Limit(jobs=1)).to_dict()
    for answer in own, printed:
        del answer["estimate"]["core_seconds"]
    assert own == printed


def test_a_result_has_the_commands_notes():
    result = keypeg.solve(Game(5, 8), keypeg.Goal(consistent=True), Limit(0))
    assert "from 11223 can reach a total of 179929" in result.to_dict()["notes"][0]


def test_a_comparison_with_a_failed_solver_has_the_commands_json_and_keeps_its_notes(cli):
    Path("class").mkdir()
    Path("class/ann.py").write_text("def choose(position): return 1 / 0")
    Path("class/Eve.java").touch()
    printed = cli("compare -g 2x2 --strategy class --json").data
    own = keypeg.compare(Game(2, 2), keypeg.Solver.from_file("class/ann.py"), built_in=True)
    assert (printed["status"], printed["secret"]) == ("failed", "11")
    assert printed["notes"][0].startswith("Not graded in 'class': Eve.java.")
    printed["strategies"][0]["seconds"] = own["ann.py"].seconds
    assert own.to_dict() == printed | {"notes": []}


def test_an_answer_about_a_reading_has_its_notes_and_its_names_for_colors(cli):
    text = "red red green green 1 0\nred blue yellow yellow 0 1"
    reading = keypeg.read_rows(text)
    advice, graded = keypeg.hint(reading, why="1356"), keypeg.review(reading, limit=Limit(60))
    notes = {"notes": [*reading.notes]}  # The command words their remedies as flags.
    assert advice.to_dict() == cli("hint --why 1356 --json", text).data | notes
    assert graded.to_dict() == cli("review --json", text).data | notes
    assert advice.to_dict()["guess_text"] == reading.spell(advice.guess) != advice.guess
    assert pickle.loads(pickle.dumps(advice)).to_dict() == advice.to_dict()


WEIGHTED = Game.from_words(["bake", "cake", "lake", "make"], weights=[10**12, 1, 1, 2])
JOBS = {
    "hint": lambda: keypeg.hint(Position.parse(ROWS), why="1111", tries=5),
    "hint with one code left": lambda: keypeg.hint(Position.parse(f"{ROWS} 1462=1b1w")),
    "hint with weights": lambda: keypeg.hint(WEIGHTED, tries=4),
    "review": lambda: keypeg.review(Position.parse(ROWS)),
    "review with weights": lambda: keypeg.review(WEIGHTED, secret="cake", guesses=["make"]),
    "deduce": lambda: keypeg.deduce(Position.parse(ROWS)),
    "rank": lambda: keypeg.rank(Game(3, 3)),
    "solve": lambda: keypeg.solve(Game(3, 3)),
    "estimate_proof": lambda: keypeg.estimate_proof(Game(3, 3)),
    "compare": lambda: keypeg.compare(Game(3, 3)),
    "value": lambda: keypeg.value(Game(2, 3)),
    "make_puzzle": lambda: keypeg.make_puzzle(seed=1),
    "make_sheet": lambda: keypeg.make_sheet(count=2, seed=1),
    "check_puzzle": lambda: keypeg.check_puzzle(Position.parse(ROWS)),
}
SENTENCES = {
    keypeg.Hint: [about_guess],
    keypeg.Review: [review_summary, review_remarks],
}


@pytest.mark.parametrize("job", JOBS)
def test_showing_an_answer_computes_nothing(job, monkeypatch):
    """Every search needs a deadline, and every count or split of the codes needs the core."""
    answer = JOBS[job]()
    if job == "solve":
        assert answer.tree  # A result unpacks its tree on first use, since a large one is slow.
    for name in "Stop Engine TableEngine count_codes list_codes survey partition tabulate".split():
        monkeypatch.setattr(_core, name, lambda *_, name=name, **__: pytest.fail(f"used {name}"))
    assert answer.to_dict()
    for method in "_repr_svg_", "_repr_markdown_", "to_csv", "to_markdown", "to_html":
        assert not hasattr(answer, method) or getattr(answer, method)()
    for say in SENTENCES.get(type(answer), []):
        assert all(say(answer))


def test_the_plot_has_each_strategys_distribution():
    results = keypeg.compare(Game(4, 6), ["knuth"])
    svg, won = ElementTree.fromstring(results._repr_svg_()), results["knuth"].distribution
    widths = [float(rect.get("width")) for rect in svg.findall("{*}rect")[1 : len(won) + 1]]
    assert [width / sum(widths) for width in widths] == pytest.approx(
        [count / 1296 for count in won], abs=0.001
    )
    assert {"62", "533", "694"} <= {*texts(results._repr_svg_())}


def test_a_puzzle_has_the_commands_json_and_a_picture_without_its_answer(cli):
    puzzle = keypeg.make_puzzle(seed=1)
    own = puzzle.to_dict() | keypeg.deduce(puzzle.position).to_dict()
    assert own == cli("puzzle --seed 1 --steps --json").data
    drawn = "".join(texts(puzzle._repr_svg_()))
    assert all(row.guess in drawn for row in puzzle.rows)
    assert puzzle.secret not in drawn


def test_comparisons_and_rankings_are_still_a_dict_and_a_list():
    results, ranking = keypeg.compare(Game(2, 2)), keypeg.rank(Game(2, 2))
    assert (results, ranking) == (dict(results), list(ranking))
    for answer in results, ranking:
        assert pickle.loads(pickle.dumps(answer)).to_csv() == answer.to_csv()


def test_compare_has_gurs_table(cli):
    rows = csv.DictReader(io.StringIO(cli("compare --format csv").out))
    table = {row["strategy"]: (int(row["total"]), int(row["6 or more"])) for row in rows}
    published = {"simple": (7471, 853), "knuth": (5801, 0), "entropy": (5722, 12)}
    published |= {"expected-size": (5696, 3), "most-parts": (5668, 7)}
    assert (
        table.items() >= (published | {"optimal-within-5": (5626, 0), "optimal": (5625, 1)}).items()
    )


def test_rank_marks_the_totals_that_are_the_books(cli):
    line = "rank -g 5x8 --exact --consistent --symbols ABCDEFGH"
    assert "from the book" in cli(f"{line} -o table.md").out
    rows = [row.split(" | ") for row in Path("table.md").read_text().splitlines()[2:]]
    assert ([row[8] for row in rows], rows[4][0], rows[4][7]) == (["book"] * 7, "| AABBC", "179929")
    searched = cli(f"{line} --no-book --seconds 0 --json").data["guesses"]
    assert {(row["total"], row["from_book"]) for row in searched} == {(None, False)}


@pytest.mark.parametrize("options", ["-o table.xlsx", "--format csv --json", "-o absent/table.csv"])
def test_a_table_with_nowhere_to_go_is_refused(cli, options):
    assert [cli(f"{command} -g 2x2 {options}").status for command in ("rank", "compare")] == [2, 2]


def test_a_users_text_stays_text():
    def lowest(position):
        return position.candidates[0]

    lowest.__name__ = NAME
    game, shown = Game(2, 3, symbols="<&@"), NAME.replace("\x1b", " ")
    results = keypeg.compare(game, [lowest])
    assert list(csv.reader(io.StringIO(results.to_csv())))[1][0] == f"'{shown}"
    assert r"| =\<b\>\|\*a\* \& | \<\< |" in results.to_markdown()
    assert any(
        text.startswith(f"{shown}: total") for text in filter(None, texts(results._repr_svg_()))
    )
    assert "\n'@" in keypeg.rank(Game(2, 3, symbols="@<&")).to_csv()
    position = Position(game).after("<&", (1, 0))
    for answer in position, keypeg.hint(position), keypeg.review(position):
        assert {"<", "&"} <= {*texts(answer._repr_svg_())}


def test_a_huge_position_is_drawn_without_a_count():
    assert texts(Position(Game(20, 26))._repr_svg_()) == ["20x26"]


def test_the_library_has_the_secret_and_the_adversary_of_play(cli):
    assert cli("play --seed 5 --json", typed="quit\n").data["secret"] == keypeg.random_secret(
        Game(4, 6), 5
    )
    row = cli("play --adversary --json", typed="1123\nquit\n").data["rows"][0]
    assert keypeg.adversary_reply(Game(4, 6), "1123") == (row["black"], row["white"])
    position = Position.parse(ROWS)
    assert {keypeg.random_secret(position, seed) for seed in range(60)} == {*position.candidates}


def test_a_real_kernel_shows_pictures():
    manager, client = start_new_kernel(startup_timeout=120)
    shown = []

    def keep(message):
        shown.extend(filter(None, [message["content"].get("data")]))

    code = f"""import keypeg
p = keypeg.Position.parse({ROWS!r})
display(p, keypeg.hint(p), keypeg.review(p), keypeg.compare(p), keypeg.solve(p))
keypeg.rank(p, consistent=True)"""
    try:
        reply = client.execute_interactive(code, output_hook=keep, timeout=120)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert reply["content"]["status"] == "ok"
    *pictures, ranking = shown
    words = "7 codes left", "proven best", "Skill", "optimal: total", "0b"
    for picture, word in zip(pictures, words, strict=True):
        assert word in " ".join(filter(None, texts(picture["image/svg+xml"]))).replace("\xa0", " ")
    assert ranking["text/markdown"].startswith("| guess |")
