"""Secrets and guesses that the shipped lists lack."""

import pytest


@pytest.mark.parametrize("command", ["hint", "review"])
def test_a_game_won_with_an_unlisted_word_is_no_dead_end(cli, command):
    done = cli(f"{command} slate=----y cyber=ggggg --seconds 0.1")
    assert done.status == 0
    assert "CYBER is not in keypeg's list, so it is added" in " ".join(done.out.split())


@pytest.mark.parametrize(("secret", "typed"), [("cyber", ""), ("", "cyber\ncyber\n")])
def test_play_takes_an_unlisted_secret_and_does_not_give_it_away(cli, secret, typed):
    done = cli(
        f"play -g wordle --seconds 0.1 --secret {secret}", typed=f"{typed}zorse\nzorse\ncyber\n"
    )
    before, after = " ".join(done.out.split()).split("You won in 2 guesses.")
    assert "is added" not in before
    assert "CYBER is not in keypeg's list, so it is added" in after


def test_play_explains_a_guess_when_the_secret_is_unlisted(cli):
    done = cli("play -g wordle --seconds 0.1 --secret cyber", typed="crane\nwhy\nquit\n")
    assert "Row 1, " in done.out.partition("The game ends here")[0]


def test_play_never_takes_a_false_equation_and_speaks_of_symbols(cli):
    done = cli(
        "play -g mini-nerdle --secret 4*7=28 --seconds 0.1", typed="4*7=29\n4*7=29\n4*7=28\n"
    )
    said = " ".join((done.out + done.err).split())
    assert said.count("4*7=29 is not a true equation.") == 2
    assert "You won in 1 guess." in said
    assert "Each symbol is marked" in said


def test_assist_refuses_a_false_equation_alone_or_in_a_row(cli):
    done = cli("assist -g mini-nerdle --seconds 0.1", typed="4*7=29\n4*7=29 ------\nquit\n")
    assert (done.out + done.err).count("'4*7=29' is not a true equation") == 2
