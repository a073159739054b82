"""`bound_parts`, which refutes guesses one part at a time for a long proof."""

import random

import naive
import pytest
from core.engines import SMALL, engine_for, random_set, solver_for

from keypeg import Game, Position
from keypeg._candidates.codec import codec_for
from keypeg._core import ALL_PRUNING, EVERYWHERE, NEVER, Constraints


@pytest.mark.parametrize(("game", "most"), SMALL, ids=str)
def test_the_bounds_of_a_guesss_parts_hold_and_add_up(game, most):
    rng, solver, codec = random.Random(f"parts {game}"), solver_for(game), codec_for(game)
    secrets = random_set(game, rng, most)
    for guess in rng.choices(solver.codes, k=10):
        totals = {
            codec.replies.index(reply): solver.total(tuple(part))
            for reply, part in naive.parts(guess, secrets).items()
            if part != [guess]
        }
        total = len(secrets) + sum(totals.values())
        budget = total + rng.randint(-3, 1)
        known = {reply: totals[reply] - rng.randint(0, 1) for reply in list(totals)[:2]}
        engine, codes = engine_for(game, secrets, pruning=ALL_PRUNING + EVERYWHERE)
        [(_, bounds, _, finished)] = engine.bound_parts(
            codes, Constraints(), [(codec.encode(guess), known)], budget
        )
        assert finished
        assert bounds.keys() == totals.keys()
        assert all(known.get(reply, 1) <= bounds[reply] <= totals[reply] for reply in totals)
        assert len(secrets) + sum(bounds.values()) >= min(budget, total)


@pytest.mark.parametrize("threads", [1, 3])
def test_threads_bound_guesses_until_one_beats_the_budget_or_the_work_is_spent(threads):
    game = Game(4, 5)
    secrets = Position.parse("1122=1b1w", game).candidates
    engine, codes = engine_for(game, secrets, threads=threads)
    guesses = [codec_for(game).encode(code) for code in secrets]
    totals = {guess: engine.total_after(codes, Constraints(), guess, NEVER) for guess in guesses}
    asked, least = [(guess, {}) for guess in guesses], min(totals.values())

    def bound(budget, **limits):
        engine, _ = engine_for(game, secrets, threads=threads)
        tried = engine.bound_parts(codes, Constraints(), asked, budget, **limits)
        return {guess: len(secrets) + sum(bounds.values()) for guess, bounds, _, _ in tried}

    assert list(reached := bound(least)) == guesses
    assert all(least <= reached[guess] <= totals[guess] for guess in guesses)
    assert min(bound(least + 1).values()) == least
    assert 1 <= len(bound(NEVER)) <= threads
    assert 1 <= len(bound(least, until=0)) <= threads


def test_a_stop_keeps_the_bounds_that_were_shown_and_no_planned_ones():
    game = Game(4, 7)
    guess, (engine, codes) = codec_for(game).encode("1122"), engine_for(game, game.codes())
    [(_, totals, _, _)] = engine.bound_parts(codes, Constraints(), [(guess, {})], NEVER)
    budget, reached, finished = game.size + sum(totals.values()), [{}], False
    while not finished:
        engine, _ = engine_for(game, game.codes())
        engine.allow(100_000 * 2 ** len(reached))
        [(_, bounds, _, finished)] = engine.bound_parts(
            codes, Constraints(), [(guess, reached[-1])], budget
        )
        assert all(reached[-1].get(part, 1) <= bounds[part] <= totals[part] for part in totals)
        reached.append(bounds)
    assert len(reached) > 4
    assert bounds == totals
