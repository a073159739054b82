import itertools
import random
import threading

import pytest

import keypeg
from keypeg import Game, Limit, Position, Reply, Row, deduce, read_rows

LOCK = "682=1b0w 614=0b1w 206=0b2w 738=0b0w 380=0b1w"
WORDS = "raids rains train grain brain drain paint saint faint plain slain stain rants darts"
GAMES = [
    *map(Game.parse, ["1x4", "2x3", "3x10", "4x5", "6x2", "3x10 no leading zero"]),
    *map(Game.parse, ["3x6 no repeats", "4x4 no repeats", "4x7 no repeats", "4x4 black only"]),
    *map(Game.parse, ["3x5 total only", "4x4 per slot"]),
    Game.from_words(WORDS),
    Game.from_words(WORDS, black_only=False),
    Game.from_words(WORDS, per_slot=True),
]


def fitting(game, row, codes):
    def fits(reply):
        return reply.black == row.reply.black if row.reply.white is None else reply == row.reply

    return {code for code in codes if fits(game.rule.score(row.guess, code))}


def seeded_board(game, seed):
    """Random guesses, some with a blank, a repeat or an unknown white, down to a few codes."""
    rng, codes = random.Random(seed), list(game.codes())
    secret, left, rows = rng.choice(codes), set(codes), []
    while len(left) > (1, 1, 1, 8)[seed % 4] and len(rows) < 8:
        guess = rng.choice(codes)
        if rng.random() < 0.15 and not game.words:
            guess = guess[1:] + rng.choice("_" + guess)
        reply = game.score(guess, secret)
        if rng.random() < 0.1 and not (game.total_only or game.per_slot):
            reply = Reply(reply.black, None)
        rows.append(Row(guess, reply))
        left = fitting(game, rows[-1], left)
    return Position(game, rows)


def within(places, codes):
    return {code for code in codes if all(map(str.__contains__, places, code))}


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_each_step_follows_from_the_fewest_rows_and_the_places_before_it(game):
    for seed in range(8):
        position, codes = seeded_board(game, seed), set(game.codes())
        fit = [fitting(game, row, codes) for row in position.rows]
        found, before = deduce(position, limit=Limit(60)), codes
        assert game.words or len({step.places for step in found.steps}) == len(found.steps)
        for step in found.steps:
            after = within(step.places, codes)
            assert before.intersection(*(fit[row - 1] for row in step.rows)) <= after <= before
            if not game.words:
                for fewer in itertools.combinations(fit, len(step.rows) - 1) if step.rows else ():
                    assert not before.intersection(*fewer) <= after, (position, step)
            before = after
        left = codes.intersection(*fit)
        assert found.complete
        assert [*map(set, found.places)] == [*map(set, zip(*left, strict=True))]
        assert before == within(found.places, codes)


def test_the_well_known_lock():
    found = deduce(Position.parse(LOCK))
    assert [step.text for step in found.steps[:1] + found.steps[3:5]] == [
        "738 has nothing right, so 7, 3 and 8 are out.",
        "682 has one digit in place, and it cannot be the 6 or the 8, so place 3 is 2.",
        "682 has one digit right, and that is the 2, so 6 is out.",
    ]
    assert len(found.steps) <= 8
    assert (found.steps[-1].places, found.difficulty) == (("0", "4", "2"), "easy")


@pytest.mark.parametrize(
    ("game", "rows", "technique", "said"),
    [
        ("4x6", "1234=0b4w", "only place", "so the code has only 1, 2, 3 and 4."),
        ("4x6", "1234=1b0w 5123=0b0w", "only choice", "it cannot be the 1, the 2 or the 3"),
        ("3x10", "895=1b0w 698=0b1w", "none misplaced", "place 2 is not 9, so 9 is out."),
        ("4x10 no repeats", "0123=1b1w 4567=1b1w", "add up", "fills the code, so 8 and 9 are out."),
        ("4x10", "1234=1b1w 1235=1b0w", "compare rows", "apart from the 4, is right in 1235 too"),
        ("4x6", "1122=1b0w 1344=0b1w 3526=1b2w 1462=1b1w", "suppose", "and row 4 fails: it would"),
        ("3x10", "066=1b0w 266=1b0w 000=0b0w", "link rows", "and that is the 6, so 2 is out."),
        ("6x6", "123456=0b6w", "none in place", "each digit of 123456 is ruled out of its own"),
        ("4x4 per slot", "1123=gy--", "marks", "gray in places 3 and 4, so 2 and 3 are out."),
        ("2x4 total only", "12=2t", "only place", "so the code has only 1 and 2."),
    ],
)
def test_a_technique_in_words(game, rows, technique, said):
    steps = deduce(read_rows(rows, game)).steps
    assert any(step.technique == technique and said in step.text for step in steps), steps


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("red red green green 0 0", "Row 1 has nothing right, so red and green are out."),
        ("RGBY 0 2", "RGBY has no peg in place, so place 1 is not R,"),
        ("ABCD 0 2", "ABCD has no letter in place, so place 1 is not A,"),
        (f"{WORDS}\ntrain Likeness=4", "only BRAIN, DRAIN and GRAIN fit."),
    ],
)
def test_steps_use_the_writers_words(rows, said):
    assert said in deduce(read_rows(rows)).steps[0].text


def test_rows_that_no_code_fits_are_a_dead_end():
    with pytest.raises(keypeg.ContradictionError):
        deduce(Position.parse("1122=1b0w 1122=2b0w"))


def test_an_empty_board_has_no_steps():
    assert deduce(Game(2, 3)) == keypeg.Deduction(steps=(), places=("123", "123"), complete=True)


def test_a_stop_ends_it_and_is_owned_up_to():
    stop = threading.Event()
    stop.set()
    found = deduce(Position.parse(LOCK), limit=Limit(stop=stop))
    assert (found.steps, found.complete) == ((), False)


def test_the_command(cli):
    answer = cli(f"hint --steps {LOCK} --json").data
    assert answer["guess"] == "042"
    assert answer["steps"][0]["rows"] == [4]
    assert answer["steps"][0]["places"] == ["0124569"] * 3
    shown = cli(f"hint --steps {LOCK}").out
    assert "1. 738 has nothing right, so 7, 3 and 8 are out. [row 4]" in shown
    assert "So the answer is 042." in shown
    assert "The rows rule out nothing more" in cli("hint --steps 1122=0b0w").out
