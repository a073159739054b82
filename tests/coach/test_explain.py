"""What rows show about the secret, and what would mend a dead end."""

import itertools
import random

import naive
import pytest

import keypeg
from keypeg import ContradictionError, Game, Position, _core
from keypeg._candidates import fewest_rows
from keypeg._coach.hint.wording import enough


@pytest.mark.parametrize("game", [Game(4, 4), Game(3, 6, repeats=False)], ids=str)
def test_an_explanation_is_true_of_exactly_the_candidates(game):
    rng, codes = random.Random(str(game)), list(game.codes())
    for count in [1, 2, 3, 4, 6] * 6:
        secret = rng.choice(codes)
        rows = [(guess, naive.score(guess, secret)) for guess in rng.sample(codes, count)]
        fitting, known = naive.candidates(game, rows), keypeg.explain(Position(game, rows))
        assert [set(place) for place in known.places] == list(map(set, zip(*fitting, strict=True)))
        for symbol in game.symbols:
            counts = [code.count(symbol) for code in fitting]
            assert known.surely_in.count(symbol) == min(counts)
            assert (symbol in known.surely_out) == (max(counts) == 0)
        assert (known.enough is None) == (len(fitting) > 1)
        assert known.enough_proven == (len(fitting) == 1)
        if known.enough:
            assert naive.candidates(game, [rows[number - 1] for number in known.enough]) == [secret]
            for fewer in itertools.combinations(rows, len(known.enough) - 1):
                assert len(naive.candidates(game, fewer)) > 1


def dead_end(game, text):
    rows = [
        (guess, keypeg.Reply.parse(reply))
        for guess, reply in (row.split("=") for row in text.split())
    ]
    with pytest.raises(ContradictionError) as caught:
        keypeg.hint(Position(game, rows))
    return caught.value


@pytest.mark.parametrize(
    ("game", "text", "rule", "secret"),
    [
        (Game.parse("bulls-and-cows"), "1234=0b0w 5678=0b1w 7890=1b2w", "repeats", "9980"),
        (Game(2, 10, leading_zero=False), "12=1b0w 22=1b0w 30=0b1w 33=0b0w", "leading-zero", "02"),
        (Game(4, 6), "1122=0b1w 1344=1b0w 3526=2b1w 1462=1b1w 3632=0b4w", "white-black", "3632"),
        (Game(4, 6), "1122=1b1w 1344=0b1w 3526=1b3w 1462=1b2w", "black-total", "3632"),
        (Game(4, 6), "1122=0b0w 3344=0b0w 5566=1b0w 5555=1b0w", "one-more-color", "5777"),
    ],
)
def test_a_dead_end_says_which_other_rule_would_fit(game, text, rule, secret):
    others = {other.rule: other.position for other in dead_end(game, text).other_rules}
    assert others[rule].remaining > 0
    assert all(position.remaining > 0 for position in others.values())
    assert rule == "repeats" or secret in others[rule].candidates


def test_repairs_come_smallest_first_with_their_codes():
    error = dead_end(Game(4, 6), "1122=1b0w 1344=0b1w 3526=1b2w 1462=1b2w 3632=3b0w")
    slips = []
    for fix in error.repairs:
        rows = list(error.position.rows)
        guess, given = rows[fix.row - 1]
        rows[fix.row - 1] = guess, fix.reply
        assert list(fix.candidates) == naive.candidates(Game(4, 6), rows)
        slips.append(abs(given.black - fix.reply.black) + abs(given.white - fix.reply.white))
    assert len(set(slips)) > 1
    assert slips == sorted(slips)


def test_an_unknown_white_stays_unknown_in_a_repair():
    error = dead_end(Game(4, 6), "1111=2b0w 1111=1bxw")
    assert [(fix.row, str(fix.reply)) for fix in error.repairs] == [(1, "1b0w"), (2, "2bxw")]


def solved_board(game, rows):
    rng = random.Random(str(game))
    secret, *guesses = ("".join(rng.choices(game.symbols, k=game.pegs)) for _ in range(rows + 1))
    return Position(game, [(guess, naive.score(guess, secret)) for guess in guesses])


@pytest.mark.parametrize(("game", "rows"), [(Game(8, 10), 14), (Game(10, 12), 18)], ids=str)
def test_no_row_of_those_that_are_enough_can_be_dropped_in_a_large_game(game, rows, monkeypatch):
    monkeypatch.setattr(fewest_rows._Search, "smallest", lambda *_: None)  # As if out of time.
    position = solved_board(game, rows)
    known = keypeg.explain(position, limit=keypeg.Limit(60))
    kept = [position.rows[number - 1] for number in known.enough]
    assert (len(kept) < rows, known.enough_proven) == (True, False)
    assert Position(game, kept).candidates == position.candidates
    for fewer in itertools.combinations(kept, len(kept) - 1):
        assert Position(game, fewer).remaining > 1


def test_a_search_that_runs_out_of_time_is_not_taken_for_a_no(monkeypatch):
    position = solved_board(Game(8, 10), 14)
    assert position.remaining == 1
    monkeypatch.setattr(_core, "survey", lambda *_: (b"", False, 0, bytes(8)))
    known = keypeg.explain(position)
    assert (known.enough, known.enough_proven) == (None, False)
    assert enough(keypeg.Reading(position.game, position.rows), known) == []
