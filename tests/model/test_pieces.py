"""A game's further guesses, weights, hard mode and blanks, and replies that cannot be corrupted."""

import copy
import itertools
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import keypeg
from keypeg import Game, IllegalError, InputError, Node, Position, Reply, Row, Tree
from keypeg._model.game_rows import why_unplayable
from keypeg._model.reply_rules import NAMED_RULES

SAMPLES = Path(__file__).parents[1] / "samples"
WORDS = ["cake", "bake", "lake"]
FULL = Game.from_words(WORDS, guesses=["club", "bake"], weights=[5, 1, 2], per_slot=True, hard=True)


@pytest.mark.parametrize("name", ["", *NAMED_RULES])
def test_a_rule_lists_writes_and_reads_every_reply_that_it_gives(name):
    game = Game.parse(f"3x4 {name}")
    rule, codes = game.rule, list(game.codes())
    given = {rule.score(*pair) for pair in itertools.product(codes, codes)}
    assert given == set(rule.replies(3)) - set(rule.impossible(3))
    assert {rule.parse(3, rule.text(reply)) for reply in given} == given
    assert [reply for reply in given if rule.wins(3, reply)] == [rule.replies(3)[-1]]


def test_a_reply_with_other_counts_has_no_marks():
    marked, total = Reply.parse("gy--"), Reply.parse("2t")
    assert repr(marked._replace(black=2)) == repr(marked._make((2, 1))) == repr(Reply(2, 1))
    assert str(total._replace(black=1)) == "1b2w"
    assert marked._replace(black=1).slots == copy.copy(marked).slots == "gy--"
    assert Reply.parse("0t") != Reply.parse("----") != Reply.parse("0t")
    with pytest.raises(AttributeError):
        marked._marks = "gggg"


@pytest.mark.parametrize("game", [FULL, Game(2, 3, blanks=True), Game(1, 3, weights=[3, 0, 1])])
def test_a_game_survives_copying(game):
    for same in eval(repr(game)), replace(game), pickle.loads(pickle.dumps(game)):
        assert (same, hash(same)) == (game, hash(game))


def test_secrets_guesses_and_weights():
    assert (FULL.guesses, FULL.weights) == (("CLUB",), (1, 5, 2))
    facts = [
        (FULL.is_secret(w), FULL.is_legal(w), FULL.weight(w)) for w in ("CAKE", "CLUB", "MAKE")
    ]
    assert facts == [(True, True, 5), (False, True, 0), (False, False, 0)]
    assert Game.from_words(WORDS, weights=dict.fromkeys(WORDS, 7)) == Game.from_words(WORDS)


@pytest.mark.parametrize(
    ("pieces", "why"),
    [
        ({"weights": [1, 2]}, "2 weights, for 3 secrets"),
        ({"weights": [1, 2, 0.5]}, "whole number"),
        ({"weights": [0, 0, 0]}, "every weight is 0"),
        ({"weights": {"bake": 1}}, "CAKE has no weight"),
        ({"weights": {"make": 1}}, "MAKE has a weight, but"),
        ({"guesses": ["flake"]}, "has 5 letters"),
        ({"hard": True}, "a mark on each peg"),
    ],
)
def test_bad_pieces_are_refused(pieces, why):
    with pytest.raises(IllegalError, match=why):
        Game.from_words(WORDS, **pieces)


@pytest.mark.parametrize(
    ("guess", "duty"), [("2113", "keep 1 in place 1"), ("1233", "use 2 2 times"), ("1232", "")]
)
def test_hard_mode_keeps_greens_and_every_marked_peg(guess, duty):
    game, rows = Game(4, 3, per_slot=True, hard=True), [Row.parse("1223=ggy-")]
    expected = duty and f"In hard mode {guess} must {duty}, because of row 1."
    assert why_unplayable(game, rows, guess) == expected
    assert why_unplayable(replace(game, hard=False), rows, guess) == ""


def test_blanks_are_one_more_color():
    game = Game.parse("3x3 blanks")
    assert (str(game), game.size) == ("3x3 blanks", 64)
    result = keypeg.solve(Position(game, [("1__", (1, 1))]))
    assert result.total == keypeg.solve(Position(Game(3, 4), [("144", (1, 1))])).total
    for name in "json", "csv", "braces":
        text = keypeg.format_tree(result.tree, name)
        assert keypeg.parse_tree(text, game, rows=result.tree.rows) == result.tree
    reading = keypeg.read_rows("red _ green: 1 black", "3x3", blanks=True)
    assert (reading.game, reading.spell(reading.rows[0].guess)) == (game, "red _ green")


def test_verify_weighs_its_total_and_takes_a_guess_that_is_no_secret():
    tree = keypeg.read_tree(SAMPLES / "strategy-v3.json")
    assert (tree.game, tree.root.guess) == (FULL, "CLUB")
    assert (keypeg.verify(tree).total, keypeg.verify(tree).distribution) == (16, (0, 8))
    assert keypeg.format_tree(tree) == (SAMPLES / "strategy-v3.json").read_text(encoding="utf-8")
    assert "not legal" in keypeg.verify(Tree(replace(FULL, guesses=()), tree.root)).reason


def test_verify_enforces_hard_mode():
    probe = Node("CLUB", {FULL.score("CLUB", word): Node(word) for word in FULL.words})
    root = Node("BAKE", {Reply.parse("-ggg"): probe})
    assert keypeg.verify(Tree(replace(FULL, hard=False), root)).total == 22
    assert "must keep A in place 2" in keypeg.verify(Tree(FULL, root)).reason


def test_a_tree_in_columns():
    text = "bake BGGG1 cake GGGG2\n                BGGG2 lake GGGG3\n     GGGG1\n"
    tree = keypeg.parse_tree(text)
    assert (tree.game, keypeg.verify(tree).total) == (Game.from_words(WORDS, per_slot=True), 6)
    with pytest.raises(InputError, match="line 2: BGGG4 answers guess 4"):
        keypeg.parse_tree(text.replace("BGGG2", "BGGG4"), tree.game)


def test_a_word_without_accents_finds_the_only_one_that_matches():
    game = Game.from_words(["árbol", "papás", "papas", "añejo", "anéjo"])
    assert [*map(game.parse_code, ["arbol", "papas", "anejo"])] == ["ÁRBOL", "PAPAS", "ANEJO"]
