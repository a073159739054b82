"""`solve` on a range of games."""

from dataclasses import replace
from pathlib import Path

import pytest

import keypeg


def cells(run):
    """Of a table in CSV, without its headings."""
    return [line.split(",")[1:] for line in run.out.splitlines()[1:]]


def test_the_averages_are_goddards(cli):
    games = cli("solve -g 2-4x2-4 --json").data["games"]
    published = [2.000, 2.333, 2.813, 2.250, 2.704, 3.219, 2.750, 3.037, 3.535]
    assert [each["average"] for each in games] == pytest.approx(published, abs=0.00051)
    assert [(each["pegs"], each["colors"]) for each in games[2:4]] == [(2, 4), (3, 2)]
    assert all(each["proven"] for each in games)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("3x3-5 --objective worst", [["4", "4", "5"]]),
        ("2\u20133X2", [["8"], ["18"]]),
        ("2\u00d73..4", [["21", "45"]]),
        ("4x6-6 --consistent", [["5660"]]),
        ("4x6-6 --strategy knuth", [["5801"]]),
        ("4x6-6 --strategy knuth --objective worst", [["5"]]),
        ("2x3-4 --max-guesses 3", [["21", "impossible"]]),
        ("2-3x2 --no-repeats", [["3"], ["no game"]]),
        ("2-3x1 --no-repeats --blanks", [["3"], ["no game"]]),
        ("1x26-27 --strategy simple", [["351", "378"]]),
    ],
)
def test_the_options_apply_to_every_game(cli, arguments, expected):
    run = cli(f"solve --format csv -g {arguments}")
    assert (run.status, cells(run)) == (0, expected)


def test_rules_may_follow_the_range_and_the_table_may_be_saved(cli):
    run = cli("solve -o table.md -g", "2x2-3 black only")
    totals = [keypeg.solve(keypeg.Game(2, colors, black_only=True)).total for colors in (2, 3)]
    assert "(across): black only." in run.out
    assert Path("table.md").read_text().endswith("| 2 | {} | {} |\n".format(*totals))


def test_a_game_that_a_strategy_cannot_play_leaves_the_others(cli):
    run = cli("solve -g 2x2-3 --strategy savitt --format csv")
    assert (run.status, cells(run)) == (1, [["8", "failed"]])
    assert "2x3: savitt is only for two colors" in run.err


def test_no_time_gives_only_lower_bounds(cli):
    run = cli("solve -g 4x5-6 --seconds 0 --format csv")
    assert run.status == 1
    assert [cell.isdecimal() for cell in cells(run)[0]] == [False, False]


def test_ctrl_c_prints_what_is_done_and_marks_what_is_not_proven(cli, monkeypatch):
    solve = keypeg.solve

    def interrupted_at_2x3(game, *arguments, **options):
        result = solve(game, *arguments, **options)
        if game.colors == 3:
            raise keypeg.Interrupted(replace(result, proven=False, lower_bound=19))
        return result

    monkeypatch.setattr("keypeg._search.series.solve", interrupted_at_2x3)
    run = cli("solve -g 2x2-4")
    assert run.status == 130
    assert "8  19 to 21  not run" in run.out
    assert "A range is not proven" in run.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve -g 4-2x6", "runs backward; write it as 2-4"),
        ("solve -g 0-2x6", "from 1 to 20 pegs, not 0"),
        ("solve -g 2x2-99999", "from 1 to 64 colors"),
        ("solve -g 2-20x2-64", "the range is too large: 20x64"),
        ("solve -g 4x2-", "write it like 2-4x2-8"),
        ("solve -g 4-5x2-3 --no-repeats", "too few colors"),
        ("solve -g 2x2-3 12=1b0w", "takes no rows"),
        ("solve -g 2x2-3 --first 12", "takes no --first"),
        ("solve -g 2x2-3 --checkpoint proof", "takes no --checkpoint"),
        ("solve -g 2x2-3 --format braces", "not a strategy in braces"),
        ("solve -g 2x2-3 -o table.json", "FILE.csv or FILE.md"),
        ("solve -g 2x2-3 --strategy knuth --max-guesses 3", "needs the strategy optimal"),
        ("solve -g 2x2 --format markdown", "is for a range of games"),
        ("hint -g 2-4x6", "only solve takes one"),
        ("value -g 2x2-3", "only solve takes one"),
    ],
)
def test_refusals(cli, line, message):
    run = cli(line)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
