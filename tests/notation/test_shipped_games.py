"""The games whose lists ship with keypeg, and rows that are worked out from a secret."""

import subprocess
import sys
from dataclasses import replace

import pytest

from keypeg import Game, InputError, read_rows
from keypeg._model.game import preset_of
from keypeg._model.game_changes import with_secrets
from keypeg._model.game_data import format_level, game_data, shown_data
from keypeg._model.presets import LIST_PRESETS
from keypeg._notation.heading import heading_lines


def read(text, *game, **options):
    reading = read_rows(text, *game, **options)
    return str(reading.game), " ".join(map(str, reading.rows))


@pytest.mark.parametrize("name", LIST_PRESETS)
def test_a_preset_is_printed_and_read_back_by_its_name(name):
    reading = read_rows("", name, hard=True)
    game = reading.game
    assert ((game.pegs, game.size), reading.tries) == (LIST_PRESETS[name][:2], 6)
    assert repr(game) == f"Game.parse('{name} hard mode')"
    assert Game.parse(str(game)) == read_rows("\n".join(heading_lines(reading))).game == game
    assert (shown_data(game)["preset"], shown_data(game)["words"]) == (name, None)


def test_a_stored_game_holds_its_lists_and_a_changed_one_loses_the_name():
    game = Game.parse("wordle")
    assert (Game(**game_data(game)), format_level(game)) == (game, 2)
    assert preset_of(replace(game, weights=())) == preset_of(replace(game, per_slot=False)) == ""


def test_no_list_is_loaded_for_pegs():
    code = "import sys, keypeg; keypeg.read_rows('1122 1 0'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "keypeg._model.lists" not in loaded


@pytest.mark.parametrize(
    ("text", "game", "rows"),
    [
        ("crane ⬛🟨⬛⬛🟩", "wordle", "CRANE=-y--g"),
        ("1. green -g--y\n2. beach ⬛⬛⬛⬛⬛", "wordle", "GREEN=-g--y BEACH=-----"),
        ("crane=----- count=---y- every -----", "wordle", "CRANE=----- COUNT=---y- EVERY=-----"),
        ("crane ⬛⬛⬛⬛⬛ guess ⬛⬛⬛🟨⬛", "wordle", "CRANE=----- GUESS=---y-"),
        ("Today was tough\nGuess 1: crane bybbg", "wordle", "CRANE=-y--g"),
        ("48-32=16 🟪⬛⬛🟩⬛🟪⬛🟪", "nerdle", "48-32=16=y--g-y-y"),
        ("4*7=28🟩⬛🟪🟩⬛⬛\n9+8=17 bbpgbp", "mini-nerdle", "4*7=28=g-yg-- 9+8=17=--yg-y"),
    ],
)
def test_words_and_equations_with_tiles_choose_their_game_and_say_so(text, game, rows):
    assert read(text) == (game, rows)
    assert any(f"taken to be {game}," in note for note in read_rows(text).notes)


@pytest.mark.parametrize(
    ("text", "options", "game"),
    [
        ("crane -y--g", {"game": "5x26"}, "5x26 per slot"),
        ("crane -y--g", {"words": ["horse", "crane"]}, "2 words of 5 letters per slot"),
        ("crane -y--g", {"repeats": False}, "5x26 no repeats per slot"),
        ("crane ⬛🟨⬛⬛🟩", {"reply": "black-white"}, "5x26"),
        ("crane 1 1", {}, "5x26"),
        ("RGBYO -y--g", {}, "5x8 per slot"),
        ("crane -y--g", {"hard": True, "guesses": ["zzzzz"]}, "wordle hard mode with 1 more guess"),
        ("", {"game": "wordle", "words": ["horse", "crane"]}, "2 words of 5 letters per slot"),
    ],
)
def test_options_and_other_rows_outrank_that_choice(text, options, game):
    assert read(text, **options)[0] == game


def test_a_guess_that_the_list_lacks_is_still_a_row():
    reading = read_rows("crane -y--g\nzorse -gggg")
    assert (str(reading.game), len(reading.rows)) == ("wordle", 2)
    assert any("'ZORSE' is not in keypeg's list" in note for note in reading.notes)


@pytest.mark.parametrize(
    ("text", "secret", "game", "rows"),
    [
        ("1122 1344\n3526", "3632", "4x6", "1122=1b0w 1344=0b1w 3526=1b2w"),
        ("11234", "63817", "5x8", "11234=0b2w"),
        ("red blue blue green", "red red green blue", "4x6", "1332=1b2w"),
        ("green, horse", "HORSE", "wordle", "GREEN=-yy-- HORSE=ggggg"),
        ("9+8=17", "4*7=28", "mini-nerdle", "9+8=17=--yg-y"),
    ],
)
def test_a_secret_gives_the_replies(text, secret, game, rows):
    assert read(text, secret=secret) == (game, rows)


@pytest.mark.parametrize(
    ("text", "game", "secret", "message"),
    [
        ("1122=1b0w", None, "3632", "^row 1: .*give only the guesses"),
        ("1122 1 0", None, "3632", "^row 2: .*give only the guesses"),
        ("crane bybbg", None, "horse", "^row 2: 'bybbg' looks like a reply"),
        ("1122 1192", "4x6", "3632", "^row 2: '9'"),
        ("1122", "4x6", "3639", "^the secret: '9'"),
        ("1234", "4x6 no repeats", "1123", "the secret 1123 repeats a color"),
        ("4*7=28", "mini-nerdle", "0+9=09", "the secret 0.9=09 is not in keypeg's list"),
        ("4*7=28", "mini-nerdle", "1+1=11", "^the secret: '1.1=11' is not a true equation"),
        ("1122", None, " ", "the secret is empty"),
    ],
)
def test_a_fault_beside_a_secret_is_named(text, game, secret, message):
    with pytest.raises(InputError, match=message):
        read_rows(text, game, secret=secret)


@pytest.mark.parametrize("game", [None, "wordle", "wordle hard mode"])
def test_an_unlisted_wordle_secret_joins_the_list(game):
    reading = read_rows("crane cyber", game, secret="cyber")
    assert reading.game.is_secret("CYBER")
    assert (reading.game.size, reading.tries) == (LIST_PRESETS["wordle"][1] + 1, 6)
    assert [*map(str, reading.rows)] == ["CRANE=gy--y", "CYBER=ggggg"]
    assert "CYBER is not in keypeg's list, so it is added" in reading.notes[-1]


def test_weights_stay_with_their_words_when_the_list_changes():
    game = Game.from_words(["bake", "cake", "make"], weights=[1, 2, 9])
    assert with_secrets(game, ["MAKE", "BAKE", "FAKE"]).weights == (1, 4, 9)


@pytest.mark.parametrize("options", [{}, {"hard": True}, {"guesses": ["cyber"]}])
def test_an_unlisted_word_that_won_joins_the_list(options):
    reading = read_rows("slate ----y\ncyber ggggg", **options)
    assert reading == replace(
        read_rows("slate cyber", secret="cyber", **options), notes=reading.notes
    )
    assert "CYBER is not in keypeg's list, so it is added" in reading.notes[-1]
    assert not read_rows("cyber gggg-", **options).game.is_secret("CYBER")
    assert not read_rows("cyber ggggg", "wordle", words=["slate", "crane"]).game.is_secret("CYBER")


@pytest.mark.parametrize("guess", ["4*7=29", "12/0=0", "1+2+34", "1=1=01", "4**1=4"])
def test_a_false_equation_is_no_guess(guess):
    with pytest.raises(InputError, match=r"^row 1: .* is not a true equation"):
        read_rows(f"{guess} ------", "mini-nerdle")


@pytest.mark.parametrize("guess", ["1-3=-2", "28=4*7", "08/2=4"])
def test_a_true_equation_that_the_list_lacks_still_counts(guess):
    assert "so it still counts" in read_rows(f"{guess} ------", "mini-nerdle").notes[-1]


def test_thousands_of_further_guesses_are_counted_with_a_comma():
    game = Game.from_words(["0000"], guesses=[f"{number:04}" for number in range(1, 1235)])
    assert "with 1,234 more guesses" in str(game)
