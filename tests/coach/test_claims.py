"""Whatever a hint or a review calls proven is what `solve` finds, however its search was cut."""

import functools
import importlib
import random

import pytest

import keypeg
from keypeg import Game, Goal, Limit, Position

GAMES = [Game(4, 5), Game(5, 3), Game(4, 6, repeats=False), Game(3, 5, black_only=True)]
LIMITS = [Limit(0, jobs=1), Limit(0.01, jobs=1), Limit(60, jobs=1)]


@functools.cache
def least(position, first=None, *, consistent=False):
    return keypeg.solve(position, Goal(first=first, consistent=consistent), Limit(jobs=1)).total


def games_played(game):
    """Guesses close to the secret leave sets in which a probe beats every candidate."""
    rng, codes = random.Random(str(game)), list(game.codes())
    for _ in range(4):
        secret, position = rng.choice(codes), Position(game)
        close = [code for code in codes if game.rule.score(code, secret).black == game.pegs - 1]
        for guess in rng.choice(close), rng.choice(rng.choice([close, codes])):
            position = position.after(guess, game.score(guess, secret))
        yield position


@pytest.fixture(params=["every guess", "candidates only"])
def guesses_tried(request, monkeypatch):
    """A large game has too many guesses to list, and its search then tries only candidates."""
    if request.param == "candidates only":
        for name in "hint.choose", "review.grader":
            module = importlib.import_module(f"keypeg._coach.{name}")
            monkeypatch.setattr(module, "can_list_guesses", lambda _: False)


@pytest.mark.usefixtures("guesses_tried")
@pytest.mark.parametrize("consistent", [False, True])
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_each_claim_of_a_hint(game, consistent):
    claims = 0
    for played in games_played(game):
        for position in Position(game, played.rows[:1]), played:
            for limit in LIMITS * (not position.won):
                advice = keypeg.hint(position, consistent=consistent, limit=limit)
                best = least(position, consistent=consistent)
                assert advice.total == best if advice.proven else (advice.total or best) >= best
                for other in filter(None, [*advice.alternatives, advice.best_candidate]):
                    true = least(position, other.guess, consistent=consistent)
                    assert other.total == true or not other.total_proven
                    assert (other.total or true) >= true
                    claims += other.total_proven + advice.proven
    assert claims > 0


@pytest.mark.usefixtures("guesses_tried")
@pytest.mark.parametrize("baseline", ["consistent", "free"])
@pytest.mark.parametrize("game", GAMES[1:], ids=str)
def test_each_claim_of_a_review(game, baseline):
    consistent, claims = baseline == "consistent", 0
    for played in games_played(game):
        final = played.after(played.candidates[0], game.score(*played.candidates[:1] * 2))
        for limit in LIMITS:
            graded = keypeg.review(final, baseline=baseline, limit=limit)
            assert not graded.proven or all(move.proven for move in graded.moves)
            for number, move in enumerate(graded.moves):
                if move.proven:
                    position = Position(game, final.rows[:number])
                    parts = [part for part in position.split(move.guess).values() if not part.won]
                    after = sum(least(part, consistent=consistent) for part in parts)
                    assert move.total == position.remaining + after
                    assert move.best_total == least(position, consistent=consistent)
                    claims += 1
    assert claims > 0


def test_a_candidates_total_without_probes_is_not_proven_for_play_with_them():
    rows = "AAAAAAAA=7b0w GHIJKLLL=0b0w CDEFBAAA=3b1w DEFBCAAA=3b1w EFBCDAAA=3b1w FBCDEAAA=3b1w"
    advice = keypeg.hint(Position.parse(rows, Game(8, 12)), limit=Limit(5))
    assert advice.best_candidate.total == 13 or not advice.best_candidate.total_proven
    assert "1 guesses" not in advice.reasons[0]
