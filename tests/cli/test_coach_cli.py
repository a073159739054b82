"""The commands for a person at a board: hint's extras, review, play and assist."""

import os
import pty
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

import keypeg
from keypeg import Game, Position

STUCK = "1122=1b0w 1344=0b1w 3526=1b2w 1462=1b2w 3632=3b0w"


def secret_of(cli, options):
    return cli(f"play {options} --json", typed="").data["secret"]


def test_why_names_the_row(cli):
    why = cli("hint 1122=1b0w 1344=0b1w --why 1356 --json").data["why"]
    assert (why["consistent"], why["rows_against"]) == (False, [2])
    assert "Row 2 rules out 1356" in why["reason"]
    assert "could be the secret" in cli("hint 1122=1b0w --why 1356").out
    assert "repeats a color" in cli("hint -g bulls-and-cows --why 1123").out
    assert cli("hint --why 123").status == 2


def test_a_reply_with_a_minus_is_not_an_option(cli):
    assert cli("hint 1122 +1 -1 --json").data["remaining"] == 208
    assert cli("hint 1122 -+ --json").data["remaining"] == 208


def test_one_code_left_names_the_rows_that_were_enough(cli):
    out = cli("hint 1111=2b0w 1122=0b4w").out
    assert "Row 2 was enough" in out
    assert "The secret: 2211" in out


def test_fallout_has_four_tries(cli):
    words = "BAKE CAKE FAKE LAKE MAKE RAKE TAKE WAKE LAME CAME"
    data = cli(f"hint -g fallout {words} --json").data
    assert (data["tries"], data["win_chance"]) == (4, 0.6)
    assert "is 60%" in cli(f"hint -g fallout {words}").out


def test_variants_reach_every_command(cli, tmp_path):
    (tmp_path / "words.txt").write_text("bake cake lake lame came\n")
    for options, row in [
        ("-g 3x3 --black-only", "112=1b"),
        ("-g 2x10 --no-leading-zero", "01=0b1w"),
        ("--words words.txt", "bake=3b"),
    ]:
        for command in "hint", "rank", "compare", "review", "solve -o tree.json":
            assert cli(f"{command} {options} {row}").status == 0, (command, options)
        assert cli("verify tree.json").status == 0
        assert cli(f"play {options}", typed="hint\n").status == 0
        assert cli(f"assist {options} {row}", typed="").status == 0
    assert set(cli("rank -g 2x2 --black-only --json").data["guesses"][0]["parts"]) == {
        "0b",
        "1b",
        "2b",
    }


def test_a_dead_end_offers_another_rule(cli):
    run = cli("review -g bulls-and-cows 1234=0b0w 5678=0b1w 7890=1b2w --json")
    assert (run.status, run.data["status"]) == (1, "contradiction")
    assert "repeats" in run.data["other_rules"]
    assert any("--game 4x10" in note for note in run.data["notes"])


def test_review_marks_estimates(cli):
    assert "~" in cli("review -g 6x9 112234=1b2w --seconds 0").out
    assert "~" not in cli("review 1122=1b0w --seconds 60").out


def test_a_won_game_ends_with_the_secret_and_a_review(cli):
    secret = secret_of(cli, "--seed 7")
    run = cli("play --seed 7", typed=f"1122\n\n12\nhint\nboard\n{secret}\n")
    assert run.status == 0
    for text in "has 2 pegs", "Next guess", "You won in 2 guesses", "Skill":
        assert text in run.out
    assert max(map(len, run.out.splitlines())) <= 80


def test_seeds_keep_their_secrets(cli):
    assert [secret_of(cli, f"--seed {seed}") for seed in (5, 6)] == ["4556", "5532"]


@pytest.mark.parametrize(
    ("options", "rows"), [("", 10), ("-g mini", 6), ("-g super", 12), ("--tries 2", 2)]
)
def test_the_rows_run_out(cli, options, rows):
    guess = "11111" if "super" in options else "1111"
    data = cli(f"play {options} --seed 5 --seconds 1 --json", typed=f"{guess}\n" * 20).data
    assert (data["status"], len(data["rows"]), len(data["review"]["moves"])) == ("lost", rows, rows)


def test_the_adversary_is_honest_and_holds_out(cli):
    position = Position(Game(4, 6))
    while not position.won:
        guesses = [
            *(row.guess for row in position.rows),
            keypeg.hint(position, strategy="knuth").guess,
        ]
        data = cli("play --adversary --json", typed="\n".join(guesses)).data
        position = Position(
            Game(4, 6), [(r["guess"], (r["black"], r["white"])) for r in data["rows"]]
        )
        assert data["secret"] in position.candidates
    assert len(position.rows) == 5


def test_assist_takes_replies_own_guesses_and_corrections(cli):
    typed = "1 0\nundo\n1122 1 0\n1344\n0 1\n3526=1b2w\n1462 1 2\n3632 3 0\nfix 4 2 0\n4 0\n"
    run = cli("assist --json", typed=typed)
    assert "rows 2, 4 and 5 contradict" in run.err
    assert (run.status, run.data["status"]) == (0, "won")
    assert [row["guess"] for row in run.data["rows"]] == "1122 1344 3526 1462 3632 3662".split()


def test_the_legend_follows_the_initials(cli):
    assert "B  blue   G  green" in cli("assist --symbols RBGYWK", typed="").out


def test_assist_learns_the_colors_of_a_real_board(cli):
    typed = (
        "red red blue blue 1 white\ngreen green yelow red 1 2\ngreen green yellow red 1 2\n"
        "green yellow red white 2 2\nblack black red red\n1 0\ncyan cyan red red 0 0\n"
    )
    out = cli("assist", typed=typed).out
    assert "mean yellow?" in out
    assert " 3   G  Y  R  W " in out
    assert " 4   K  K  R  R " in out
    assert "K  black   W  white" in out  # The legend follows.
    assert "'cyan' is not one of the 6 colors" in out


def test_no_line_ends_inside_a_code_of_named_colors(cli):
    rows = "red red blue blue 0 1", "green green yellow red 1 2"
    listed = cli("hint", *rows).out.split("21 codes remain:\n")[1].split("\n\n")[0]
    assert [len(code.split()) for code in re.split(r"\s{2,}", listed.strip())] == [4] * 21


def test_a_dead_end_does_not_doubt_a_win_if_it_need_not(cli):
    out = cli("review -g 5x8 11234=0b2w 25566=0b1w 37781=1b2w 63817=5b").out
    assert "row 3 to 0 black, 4 white" in out
    assert "row 4 to" not in out


def test_assist_survives_bad_lines_and_may_start_stuck(cli):
    typed = b"3 1\nfix\nfix 9 1 0\n\xff\xfe\x00\n\x1b[2J\nwhy 1\n" + b"1" * 9000 + b"\ndrop 5\n"
    run = cli(f"assist {STUCK} --json", typed=typed)
    assert (run.data["status"], len(run.data["rows"])) == ("open", 4)
    assert "\x1b" not in run.err
    assert cli(f"assist {STUCK}", typed="").status == 1


@pytest.mark.parametrize("no_color", ["", "1"])
@pytest.mark.parametrize("command", ["play", "assist"])
def test_a_real_terminal_has_colors_unless_told_not_to_and_ends_on_ctrl_c(command, no_color):
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "keypeg", command],
        stdin=theirs,
        stdout=theirs,
        stderr=subprocess.PIPE,
        env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm-256color"},
    ) as process:
        os.close(theirs)
        screen = b""
        while not re.search(rb"(Guess 1 of 10|Reply to \d+): ", screen):
            screen += os.read(ours, 4096)
        # A signal just before the read begins is seen only after it.
        while psutil.Process(process.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                continue
        assert (process.returncode, process.stderr.read()) == (130, b"")
    os.close(ours)
    assert (b"48;5;" in screen) == (not no_color)
