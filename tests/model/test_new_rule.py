"""A new reply rule is one class and one entry, and needs no C++."""

import json

import pytest

import keypeg
from keypeg import Game, IllegalError, InputError, Limit, Position, Reply, TooLargeError
from keypeg._model.reply_rules import NAMED_RULES
from keypeg._model.rows import score
from keypeg._model.rule_base import USUAL_NAMES, PegRule

AMPLE = Limit(seconds=60)
ROWS = [("112", (0, 1)), ("234", (0, 2))]


class OnlyWhites(PegRule):
    name = "only whites"

    def score(self, guess, secret):
        reply = score(guess, secret)
        return reply if guess == secret else Reply(0, reply.white)

    def replies(self, pegs):
        return [*(Reply(0, white) for white in range(pegs + 1)), Reply(pegs, 0)]

    def in_words(self, reply, of_words, names=USUAL_NAMES):
        return "a win" if reply.black else f"{reply.white} {names[1]}"

    def meaning(self, peg, names=USUAL_NAMES):
        return f"The reply counts the right {peg}s in the wrong place."


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setitem(NAMED_RULES, OnlyWhites.name, OnlyWhites())
    return Game.parse("3x4 only whites")


@pytest.fixture
def twin(game):
    """The same game, made from a function."""
    return Game.from_function(game.codes(), game.score)


def test_the_name_chooses_the_rule(game):
    assert game.score("123", "132") == (0, 2)
    assert Game.parse(str(game)) == eval(repr(game)) == game != Game(3, 4)
    assert Game.parse(str(game), per_slot=True) == Game(3, 4, per_slot=True)
    with pytest.raises(IllegalError, match="not black only and only whites"):
        Game.parse("3x4 only whites black only")


def test_solve_agrees_with_the_same_game_made_from_a_function(game, twin):
    result = keypeg.solve(game)
    assert result.proven
    assert result.total == keypeg.verify(result.tree).total == keypeg.solve(twin).total
    assert result.total > keypeg.solve(Game(3, 4)).total


def test_hint_and_review_agree_with_it_too(game, twin):
    ours, theirs = Position(game, ROWS), Position(twin, ROWS)
    fitting = [code for code in game.codes() if all(game.score(g, code) == r for g, r in ROWS)]
    assert list(ours.candidates) == fitting
    assert keypeg.hint(ours, limit=AMPLE).total == keypeg.solve(theirs).total
    grades = [
        [(move.delta, move.label) for move in keypeg.review(each, limit=AMPLE).moves]
        for each in (ours, theirs)
    ]
    assert grades[0] == grades[1]


def test_the_command_line_takes_the_name(game, cli):
    answer = json.loads(cli("hint", "-g", str(game), "112=1w", "234=2w", "--json").out)
    assert answer["game"]["reply_rule"] == "only whites"
    assert answer["remaining"] == Position(game, ROWS).remaining


def test_a_blank_matches_nothing(game):
    fitting = [code for code in game.codes() if game.score("1__", code) == (0, 1)]
    assert list(Position(game).split("1__")[Reply(0, 1)].candidates) == fitting


def test_what_the_rule_cannot_do_is_refused(game):
    with pytest.raises(IllegalError, match="row 1: 1b1w is not a reply of the rule only whites"):
        Position(game, [("123", (1, 1))])
    with pytest.raises(TooLargeError, match="scored in Python"):
        keypeg.hint(Game.parse("5x8 only whites"))
    with pytest.raises(InputError, match="cannot hold the rule only whites"):
        keypeg.format_tree(keypeg.solve(game).tree, "json")


def test_nothing_reasons_as_if_the_replies_were_black_and_white(game, twin):
    with pytest.raises(InputError, match="no steps or puzzles"):
        keypeg.deduce(Position(game, ROWS))
    for each in game, twin:
        with pytest.raises(InputError, match="own reply rules"):
            keypeg.value(each)
    graded = keypeg.review(Position(game, [("112", (0, 1)), ("121", (0, 0)), ("113", (0, 1))]))
    reasons = " ".join(note.reason for note in graded.annotations)
    assert "reorders" not in reasons
    assert "asks again" not in reasons


class NearMiss(OnlyWhites):
    """Its white counts the pegs that are off by one, so the last peg can get one."""

    name = "near miss"

    def score(self, guess, secret):
        gaps = [abs(int(ours) - int(theirs)) for ours, theirs in zip(guess, secret, strict=True)]
        return Reply(gaps.count(0), gaps.count(1))

    def replies(self, pegs):
        return [Reply(b, w) for b in range(pegs + 1) for w in range(pegs - b + 1)]


def test_a_rule_may_give_a_reply_that_mastermind_never_does(monkeypatch, cli):
    monkeypatch.setitem(NAMED_RULES, NearMiss.name, NearMiss())
    name = "3x5 near miss"
    fitting = Position.parse("424=2b1w", Game.parse(name)).candidates
    assert fitting == ("324", "414", "423", "425", "434", "524")
    total = cli("solve -o saved.braces --json -g", name).data["total"]
    assert cli("verify saved.braces --json -g", name).data["total"] == total
    with pytest.raises(InputError, match="the last cannot be misplaced"):
        Position.parse("424=2b1w", Game(3, 5))
    with pytest.raises(InputError, match=r"may be followed by .*near miss"):
        Game.parse("3x5 nearmiss")
