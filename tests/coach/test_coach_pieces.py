"""The coach against brute force, for every mix of rule, guess list, hard mode and weights."""

import itertools
import random
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

import pytest

import keypeg
from keypeg import Game, Limit, Position
from keypeg._coach.hint.wording import about_guess
from keypeg._coach.review.ranking import rank_choices
from keypeg._model.game_rows import why_unplayable
from keypeg._search import book

AMPLE = Limit(60, jobs=1)
RULES = {
    "black-white": {},
    "black-only": {"black_only": True},
    "total-only": {"total_only": True},
    "per-slot": {"per_slot": True},
    "hard": {"per_slot": True, "hard": True},
}
MIXES = list(itertools.product(RULES, [False, True], [False, True]))
LAKES = ["BAKE", "CAKE", "LAKE", "MAKE"]


def game_of(rule, has_guesses, has_weights):
    """Most of its secrets are one letter apart, so that probes matter."""
    rng = random.Random(str((rule, has_guesses, has_weights)))
    codes = ["".join(code) for code in itertools.product("ABCDEF", repeat=3)]
    words = sorted({*(f"{first}AB" for first in "ACDEF"), *rng.sample(codes, 4)})
    return Game(
        3,
        6,
        symbols="ABCDEF",
        words=tuple(words),
        guesses=tuple(rng.sample(codes, 7 * has_guesses)),
        weights=[rng.choice([1, 1, 2, 5, 30]) for _ in words] * has_weights,
        **RULES[rule],
    )


class Brute:
    """Tries every legal guess. An outcome is the weight not won in time, and the total."""

    def __init__(self, game, consistent=False):
        self.game, self.consistent = game, consistent
        self.best, self.score = cache(self.best), cache(game.score)

    def legal(self, secrets, rows):
        guesses = secrets if self.consistent else (*self.game.codes(), *self.game.guesses)
        return [guess for guess in guesses if not why_unplayable(self.game, rows, guess)]

    def after(self, secrets, rows, guess, left=None):
        parts = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                parts[self.score(guess, secret)].append(secret)
        lost, total = 0, sum(map(self.game.weight, secrets))
        for reply, part in parts.items():
            later = (*rows, keypeg.Row(guess, reply)) if self.game.hard else ()
            more = self.best(tuple(part), later, left - 1 if left and left > 1 else None)
            lost += sum(map(self.game.weight, part)) if left == 1 else more[0]
            total += more[1]
        return lost, total

    def best(self, secrets, rows, left=None):
        return min(
            self.after(secrets, rows, guess, left)
            for guess in self.legal(secrets, rows)
            if guess in secrets or len({self.score(guess, each) for each in secrets}) > 1
        )


def played(game):
    """Three rows, which may break hard mode."""
    rng = random.Random(str(game.words))
    guesses = rng.sample([*game.codes(), *game.guesses], 3)
    rows = [(guess, game.score(guess, "FAB")) for guess in guesses if guess != "FAB"]
    return [Position(game, rows[:count]) for count in range(len(rows) + 1)]


@pytest.mark.parametrize(("rule", "has_guesses", "has_weights"), MIXES)
def test_a_hint_is_what_brute_force_finds(rule, has_guesses, has_weights):
    game = game_of(rule, has_guesses, has_weights)
    brute = Brute(game)
    for position, left in itertools.product(played(game)[:3], [None, 1, 2, 3]):
        secrets, rows = position.candidates, position.rows
        advice = keypeg.hint(position, tries=left and left + len(rows), limit=AMPLE)
        lost, total = brute.best(secrets, rows, left)
        assert advice.proven
        assert not why_unplayable(game, rows, advice.guess)
        assert brute.after(secrets, rows, advice.guess, left)[0] == lost
        assert advice.win_chance == (left and (position.weight - lost) / position.weight)
        if left == 1:  # The total is then that of play without probes.
            continue
        assert (advice.total, advice.average) == (total, total / position.weight)
        for other in filter(None, [*advice.alternatives, advice.best_candidate]):
            assert not why_unplayable(game, rows, other.guess)
            if other.total_proven:
                assert other.total == brute.after(secrets, rows, other.guess, left)[1]
        legal = brute.legal(secrets, rows)
        ties = [g for g in legal if brute.after(secrets, rows, g, left) == (lost, total)]
        merits = {guess: (guess in secrets, game.weight(guess) * has_weights) for guess in ties}
        assert merits[advice.guess] == max(merits.values())
        hurried = keypeg.hint(position, limit=Limit(0, jobs=1))
        assert not why_unplayable(game, rows, hurried.guess)


@pytest.mark.parametrize("baseline", ["consistent", "free"])
@pytest.mark.parametrize(("rule", "has_guesses", "has_weights"), MIXES)
def test_a_review_is_what_brute_force_finds(rule, has_guesses, has_weights, baseline):
    game = game_of(rule, has_guesses, has_weights)
    brute, positions = Brute(game, baseline == "consistent"), played(game)
    graded = keypeg.review(positions[-1], baseline=baseline, limit=AMPLE)
    assert graded.proven
    for position, move in zip(positions, graded.moves, strict=False):
        secrets, rows = position.candidates, position.rows
        assert move.total == brute.after(secrets, rows, move.guess)[1]
        assert move.best_total == brute.best(secrets, rows)[1]
        assert move.best_total == brute.after(secrets, rows, move.best_guess)[1]
        assert move.best_guess in brute.legal(secrets, rows)
        assert move.delta == Fraction(move.best_total - move.total, position.weight)
    assert len(graded.moves) + graded.average_left == graded.par - graded.delta - graded.luck
    assert all(note.reason for note in keypeg.annotate(graded))
    hurried = keypeg.review(positions[-1], baseline=baseline, limit=Limit(0, jobs=1))
    assert hurried.par >= graded.par


def test_weights_on_pegs_leave_no_two_guesses_alike():
    game = Game(2, 3, weights=[1, 1, 1, 1, 1, 1, 1, 20, 1])
    brute, start = Brute(game, consistent=True), Position(game)
    assert keypeg.hint(game, limit=AMPLE).guess == "32"
    [move] = keypeg.review(game, secret="32", guesses=["12"], limit=AMPLE).moves
    assert (move.best_guess, move.total) == ("32", brute.after(start.candidates, (), "12")[1])
    least = brute.best(start.candidates, ())[1]
    for code, _, delta in rank_choices(start, AMPLE).choices:
        assert delta == (least - brute.after(start.candidates, (), code)[1]) / start.weight


def test_candidates_that_all_weigh_nothing_count_as_equal():
    game = Game.from_words(LAKES, weights=[0, 0, 0, 1])
    advice = keypeg.hint(Position(game, [("MAKE", (3, None))]), limit=AMPLE)
    assert (advice.total, advice.average, advice.proven) == (None, 2, True)
    graded = keypeg.review(game, secret="cake", guesses=["make", "bake", "cake"], limit=AMPLE)
    assert (graded.par, graded.delta, graded.luck) == (1, 0, -2)
    said = about_guess(keypeg.hint(game, tries=2, limit=AMPLE))
    assert "The chance of winning within the 2 tries left is 100%." in said


def test_weights_too_large_to_search_are_rounded_and_prove_nothing():
    game = Game.from_words(LAKES, weights=[10**12 + 1, 10**12, 10**12, 7 * 10**12])
    advice = keypeg.hint(game, limit=AMPLE)
    assert (advice.guess, advice.total, advice.proven) == ("MAKE", None, False)
    assert advice.average == pytest.approx(1.6)
    graded = keypeg.review(game, secret="cake", guesses=["make", "cake"], limit=AMPLE)
    assert not graded.proven
    assert float(graded.par) == pytest.approx(1.6)


def test_a_named_strategy_has_a_chance_by_weight():
    game = Game.from_words(LAKES, weights=[1, 1, 1, 7])
    assert keypeg.hint(game, strategy="knuth", tries=2, limit=AMPLE).win_chance == 0.8


def test_the_likeliest_candidates_come_first(cli, tmp_path):
    (tmp_path / "list").write_text("bake,1\ncake,2\nlake,1\nmake,6\n")
    data = cli("hint --black-only --words list --why cake --json").data
    assert data["candidates"] == ["MAKE", "CAKE", "BAKE", "LAKE"]
    assert data["chances"] == {"MAKE": 0.6, "CAKE": 0.2, "BAKE": 0.1, "LAKE": 0.1}
    assert data["why"]["reason"] == "CAKE fits every row. Its chance is 20%."


def test_a_verdict_says_which_guesses_it_covers():
    def verdict(**pieces):
        advice = keypeg.hint(Game.from_words(LAKES, per_slot=True, **pieces), limit=AMPLE)
        return about_guess(advice)[-1]

    assert verdict().startswith("Proven best among these words: no listed word needs")
    assert verdict(guesses=["CLAM"], hard=True).startswith("Proven best: no legal guess in hard")


def test_a_row_that_breaks_hard_mode_is_named():
    game = Game.from_words(LAKES, per_slot=True, guesses=["CLAM"], hard=True)
    graded = keypeg.review(game, secret="make", guesses=["bake", "clam"], limit=AMPLE)
    said = "Row 2 breaks hard mode: it had to keep A in place 2, because of row 1."
    assert keypeg.annotate(graded)[1].reason.startswith(said)
    assert said in keypeg.hint(graded.position).reasons


def test_the_codemaker_draws_by_weight():
    game = Game(1, 3, weights=[0, 1, 9])
    drawn = Counter(keypeg.random_secret(game, seed) for seed in range(300))
    assert drawn["1"] == 0 < 5 * drawn["2"] < drawn["3"]
    assert keypeg.adversary_reply(game, "3").black == 0


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"guesses": ["bake"]}, "without the secret"),
        ({"secret": "wake", "guesses": ["bake"]}, "WAKE cannot be the secret"),
        ({"secret": "bake"}, "no rows to review"),
    ],
)
def test_a_review_needs_a_secret_of_the_game_and_some_guesses(given, message):
    with pytest.raises(keypeg.InputError, match=message):
        keypeg.review(Game.from_words(LAKES), **given)


def test_a_puzzle_has_a_secret_drawn_by_weight_and_no_hard_mode():
    game = Game(3, 4, weights=[0] * 27 + [1] + [0] * 36)
    puzzle = keypeg.make_puzzle(game, seed=1)
    assert Position.parse(puzzle.text).candidates == (puzzle.secret,) == ("234",)
    with pytest.raises(keypeg.InputError, match="no hard mode"):
        keypeg.make_puzzle(Game(3, 4, per_slot=True, hard=True))


def test_a_dead_end_suspects_the_list_before_a_reply():
    position = Position(Game.from_words(LAKES), [("BAKE", (1, None))])
    with pytest.raises(keypeg.ContradictionError, match=r"missing from the list, or else a reply"):
        keypeg.hint(position)


def test_a_dead_end_with_weights_on_pegs_tries_other_rules():
    game = Game(2, 3, repeats=False, weights=[1, 2, 3, 4, 5, 6])
    with pytest.raises(keypeg.ContradictionError) as caught:
        keypeg.hint(Position(game, [("12", (1, 0)), ("21", (1, 0))]))
    assert "repeats" in [other.rule for other in caught.value.other_rules]


@pytest.mark.parametrize("name", ["wordle", "wordle hard mode", "nerdle"])
def test_a_shipped_list_opens_from_the_book(name):
    game = Game.parse(name)
    advice = keypeg.hint(game, tries=6)
    assert advice.method == "book"
    assert game.is_legal(advice.guess)
    for move in book.look_up(Position(game), consistent=False):
        assert sum(move.won) == Position(game).weight
