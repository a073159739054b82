import datetime
from pathlib import Path

import pytest

import keypeg
from keypeg import Game, Limit, Position, check_puzzle, make_puzzle, read_rows

LOCK = "682=1b0w 614=0b1w 206=0b2w 738=0b0w 380=0b1w"
WORDS = "raids rains train grain brain drain paint saint faint plain slain stain rants darts"
GAMES = [
    *map(Game.parse, ["lock", "4x10", "4x6"]),
    Game.from_words(WORDS),
    Game.from_words(WORDS, black_only=False),
    Game.from_words(WORDS, per_slot=True),
    Game.from_words(WORDS, total_only=True),
]


def fitting(game, rows):
    score = game.rule.score
    return [code for code in game.codes() if all(score(g, code) == reply for g, reply in rows)]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_puzzle_has_one_answer_and_no_spare_clue_and_its_text_reads_back(game):
    for seed in range(3):
        puzzle = make_puzzle(game, seed=seed)
        rows = puzzle.rows
        assert Position(game, rows).candidates == (puzzle.secret,)
        assert puzzle.secret not in [row.guess for row in rows]
        for index in range(len(rows)):
            assert Position(game, rows[:index] + rows[index + 1 :]).remaining > 1
        reading = read_rows(puzzle.text)
        assert (reading.game, reading.rows) == (game, rows)
        assert game.words or game.pegs < 3 or puzzle.secret not in puzzle.text


@pytest.mark.parametrize("rule", ["", "no repeats", "black only", "total only", "per slot"])
@pytest.mark.parametrize(
    ("size", "options"),
    [
        ("1x4", {}),
        ("2x2", {}),
        ("3x10 no leading zero", {}),
        ("3x4", {"symbols": "gybw"}),
        ("3x4", {"symbols": "<&@)"}),
        ("3x4", {"colors": ["light blue", "black", "white", "10"]}),
        ("3x4", {"colors": ["a (x)", "b)", "c", "d"], "symbols": "WXYZ"}),
    ],
)
def test_the_text_reads_back_whatever_the_rules_and_colors(size, options, rule):
    board = read_rows("", f"{size} {rule}", **options)
    for seed in range(3):
        puzzle = make_puzzle(board, seed=seed)
        for text in puzzle.text, puzzle.text.replace("\n", " \r\n"):
            again = read_rows(text)
            assert (again.game, again.rows, again.notes) == (board.game, puzzle.rows, ())
            assert again.color_names == board.color_names


def test_a_saved_puzzle_of_version_1_still_reads():
    sample = Path(__file__).parents[1] / "samples" / "puzzle-v1.txt"
    reading = read_rows(sample.read_text(encoding="utf-8"))
    assert (reading.game, reading.notes) == (Game(4, 4, per_slot=True), ())
    assert [*map(reading.spell, Position(reading.game, reading.rows).candidates)] == [
        "gold, gold, red, red"
    ]


def test_options_outrank_a_puzzles_first_line_and_lines_keep_their_numbers():
    text = "Puzzle: 3 pegs, 4 colors (1234), no repeats\n123: 1 black, 0 white\n"
    assert read_rows(text, black_only=False, repeats=True).game == Game(3, 4)
    assert read_rows(text, Game(3, 5)).game == Game(3, 5)
    with pytest.raises(keypeg.InputError, match="line 3"):
        read_rows(f"{text}129: 1 black, 0 white")


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_difficulty_is_that_of_the_steps(difficulty):
    for seed in range(4):
        puzzle = make_puzzle(seed=seed, difficulty=difficulty)
        assert fitting(puzzle.game, puzzle.rows) == [puzzle.secret]
        solution = keypeg.deduce(Position(puzzle.game, puzzle.rows), limit=Limit(60))
        assert puzzle.difficulty == solution.difficulty == difficulty


def test_a_seed_makes_the_same_puzzle_again():
    first = make_puzzle()
    assert make_puzzle(seed=first.seed) == first != make_puzzle(seed=first.seed + 1)


def test_the_puzzles_of_a_week_are_the_same_everywhere():
    """This also runs in WebAssembly, which has another Python and 32 bits."""
    week = [keypeg.daily_puzzle(datetime.date(2027, 1, day)) for day in range(4, 11)]
    assert [puzzle.difficulty[0] for puzzle in week] == [*"eemmmhh"]
    assert [" ".join(row.guess for row in puzzle.rows) for puzzle in week] == [
        "714 904 723 630 457",
        "603 185 459 054",
        "967 374 016",
        "018 604 157",
        "312 684 067 582",
        "082 431 657 419",
        "076 361 624 350",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-g 1x6 --difficulty hard", "no puzzle of one peg is hard"),
        ("-g 2x2 --difficulty hard", "there may be none; try another --difficulty or --game"),
        ("-g 4x10 --no-repeats --total-only", "a total says nothing of the order"),
        ("-g 3x1", "only one code"),
        ("-g 9x10", "too large"),
        ("--seconds 0", "in time; allow more --seconds"),
        ("--difficulty fiendish", "'fiendish' is not one of"),
        ("682=1b0w", "add --check"),
        ("--check", "needs the puzzle's rows"),
        ("--check 682=1b0w --seed 1", "leave out --check"),
        ("--secret 042", "goes with --check"),
        ("--daily -g 4x6", "--daily sets the game"),
        (f"--check {LOCK} --secret 043", "row 1: the answer 043 gives 0b0w to 682, not 1b0w"),
    ],
)
def test_a_request_that_cannot_be_met(cli, line, message):
    run = cli(f"puzzle {line}")
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("game", ["3x10 no repeats total only", "6x10 no leading zero total only"])
def test_a_total_only_game_has_a_puzzle(game):
    puzzle = make_puzzle(Game.parse(game), seed=1)
    assert puzzle.position.candidates == (puzzle.secret,)


def test_check_owns_up_to_what_it_had_no_time_for(cli, monkeypatch):
    monkeypatch.setattr("keypeg._deadline.Deadline.due", lambda _: True)
    out = cli("puzzle --check 682=1b0w 682=1b0w").out
    assert "no time to try the puzzle without rows 1 and 2" in out
    assert "No clue that would mend it was found in time" in out
    assert "No clue is spare" not in out


def test_check_names_the_spare_clues():
    found = check_puzzle(Position.parse(f"{LOCK} 682=1b0w"))
    assert (found.secret, found.spare, len(found.enough)) == ("042", (1, 4, 5, 6), 3)
    assert check_puzzle(Position.parse("042=3b0w")).winning_row == 1


@pytest.mark.parametrize(("rows", "secret"), [("682=1b0w 206=0b2w", None), ("738=0b0w", "555")])
def test_a_mend_leaves_one_answer(rows, secret):
    position = Position.parse(rows, Game.parse("lock"))
    found = check_puzzle(position, secret=secret)
    assert [mend.secret for mend in found.mends] == (
        [secret] if secret else [*found.candidates[:5]]
    )
    for mend in found.mends:
        assert fitting(position.game, position.rows + mend.rows) == [mend.secret]
        assert mend.secret not in [row.guess for row in mend.rows]


def test_what_is_printed_is_a_puzzle_that_its_steps_solve(cli, tmp_path):
    secret = cli("puzzle --seed 5 --json").data["secret"]
    printed = cli("puzzle --seed 5")
    assert secret not in printed.out + printed.err
    (tmp_path / "puzzle.txt").write_text(printed.out)
    assert f"So the answer is {secret}." in cli("hint --steps --file puzzle.txt").out
    checked = cli("puzzle --check --file puzzle.txt")
    assert (checked.status, checked.out.splitlines()[-1]) == (0, "No clue is spare.")


def test_check_fails_a_puzzle_without_exactly_one_answer(cli):
    several = cli("puzzle --check 682=1b0w 206=0b2w --secret 042")
    assert several.status == 1
    assert "It has 14 answers" in several.out
    assert "To leave only 042, add 1 clue:" in several.out
    none = cli(f"puzzle --check {LOCK} 042=0b0w --json")
    assert (none.status, none.data["status"]) == (1, "contradiction")
    assert none.data["repairs"]
