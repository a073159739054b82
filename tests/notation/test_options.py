"""The writer's own colors and key pegs, the other reply rules, and picking words by length."""

import itertools
from dataclasses import replace

import pytest
from word_lists import read_words

from keypeg import InputError, Row, read_rows
from keypeg._coach.puzzle.text import puzzle_text

WORDS = "BRAVE GRAPE TRACE PLANT MOULD".split()


def rows(text, *game, **options):
    return " ".join(map(str, read_rows(text, *game, **options).rows))


def test_colors_by_any_names():
    reading = read_rows(
        "cat cat teal light blue 1 0\n1223=1w", colors=["cat", "teal", "light blue"]
    )
    assert (str(reading.game), *map(str, reading.rows)) == ("4x3", "1123=1b0w", "1223=0b1w")
    assert reading.hues == ("", "teal", "light blue")
    assert reading.parse_code(reading.spell("3121")) == reading.parse_code("LCTC") == "3121"
    with pytest.raises(InputError, match="'red' is not one of"):
        reading.parse_code("red red cat cat")


def test_marks_by_any_names():
    reading = read_rows("1234 2 cows 0 bulls", marks=("cow", "bull"))
    assert (str(reading.rows[0]), reading.marks) == ("1234=2b0w", ("cow", "bull"))
    assert reading.parse_reply("2 bulls, 1 cow") == (1, 2)


@pytest.mark.parametrize(
    "options",
    [
        {"colors": ["red", "Red"]},
        {"colors": ["red", ""]},
        {"colors": ["red", "teal"], "game": "4x6"},
        {"marks": ["cow"]},
        {"length": 5},
        {"length": 9, "words": WORDS},
    ],
)
def test_options_that_cannot_be_followed(options):
    with pytest.raises(InputError):
        read_rows("", **options)


def test_totals_and_slots():
    assert rows("1122 4\n1344=1t\n2211 win", total_only=True) == "1122=4t 1344=1t 2211=4b0w"
    assert rows("PLANT 2", words=WORDS, total_only=True) == "PLANT=2t"
    assert rows("1234=gy--\n1243: gyyy", per_slot=True) == "1234=gy-- 1243=gyyy"
    assert rows("EAF: gyy", per_slot=True) == "516=gyy"
    assert rows("PLANT ⬛⬛🟩⬛🟨", words=WORDS) == "PLANT=--g-y"


@pytest.mark.parametrize("words", [["lake", "bake/cake", "make"], "lake\nbake/cake\nmake"])
def test_a_word_that_a_length_leaves_out_is_noted(words):
    (note,) = read_rows("", words=words, length=4).notes
    assert "line 2, the word 'bake' in 'bake/cake' is left out" in note


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize("words", ["crane\n# cakes\nslate", "crane # a large bird\nslate"])
def test_words_in_a_string_may_have_comments(words, length):
    reading = read_rows("", words=words, length=length)
    assert (reading.game.words, reading.notes) == (("CRANE", "SLATE"), ())


def test_words_of_one_length():
    assert read_words("bake, cake\nlake") == ["BAKE", "CAKE", "LAKE"]
    assert read_words("a\nbake\nit's\nflake\nLake\nlake", 4) == ["BAKE", "LAKE"]
    assert read_rows("", words=["bake", "flake"], length=5).game.words == ("FLAKE",)


@pytest.mark.parametrize(
    ("marks", "reply"),
    [
        ("gear,tumbler", "1 tumbler, 2 Gears"),
        ("cherry,berry", "2 cherries 1 berry"),
        ("right,wrong", "2 right, 1 wrong"),
        ("position,color", "color: 1, position: 2"),
        ("full hit,half hit", "2 full hits, 1 half hit"),
        ("white,black", "white white black"),
        ("cow,bull", "2C 1B"),
        ("+,-", "- ++-"),
        *((f"{black},{white}", black * 2 + white) for black, white in ("OX", "!?", "#o", "🐂🐄")),
    ],
)
def test_marks_in_any_form(marks, reply):
    black, white = marks = marks.split(",")
    for text in f"1234 {reply}", f"Guess: 1234\n{reply}", f"Guess,{white},{black}\n1234,1,2":
        assert rows(text, marks=marks) == "1234=2b1w"


@pytest.mark.parametrize(
    ("symbols", "hues"),
    [("WYOA", ("white", "yellow", "orange", "")), ("WYAE", ("red", "green", "blue", "yellow"))],
)
def test_labels_that_are_mostly_initials_mean_those_colors(symbols, hues):
    assert read_rows("", symbols=symbols).hues == hues


@pytest.mark.parametrize("words", [None, WORDS])
@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("plant bbgby", "--g-y"),
        ("plant: absent, absent, correct, absent, present", "--g-y"),
        ("plant " + ":black_large_square:" * 4 + ":large_green_square:", "----g"),
        ("Wordle 196 X/6*\n⬜⬜🟩⬜🟨 PLANT", "--g-y"),
        ("P L A N T ⬛⬛🟧⬛🟦", "--g-y"),
        ("plant\n⬛⬛🟩⬛🟧", "--g-y"),
        *((f"plant {miss * 5}", "-----") for miss in "⬛⬜⚫b-"),
    ],
)
def test_tiles_choose_a_mark_for_each_peg(text, slots, words):
    reading = read_rows(text, words=words)
    assert (reading.game.per_slot, *map(str, reading.rows)) == (True, f"PLANT={slots}")
    assert any("its own place; if the marks are in no order," in note for note in reading.notes)


@pytest.mark.parametrize(
    "options",
    [
        {"game": "3x10"},
        {"game": "1x5"},
        {"game": "4x12", "black_only": True},
        {"game": "4x6", "symbols": "RGBYOP", "repeats": False},
        {"game": "3x4", "symbols": "+-*/", "per_slot": True},
        {"game": "4x10", "leading_zero": False, "total_only": True},
        {"game": "3x3", "colors": ["cat", "light blue", "owl"]},
        {"words": WORDS},
        {"words": WORDS, "per_slot": True},
        {"words": WORDS, "black_only": False},
    ],
)
def test_a_printed_puzzle_reads_back(options):
    empty = read_rows("", **options)
    first, second, secret = itertools.islice(empty.game.codes(), 3)
    played = tuple(Row(guess, empty.game.score(guess, secret)) for guess in (first, second))
    again = read_rows(puzzle_text(replace(empty, rows=played)))
    assert (again.game, again.rows, again.color_names) == (empty.game, played, empty.color_names)


@pytest.mark.parametrize(
    ("text", "game", "names"),
    [
        ("3 digits, 0 to 9, repeats allowed", "3x10", "0 1 2 3 4 5 6 7 8 9"),
        (
            "4 pegs, 6 colors (RGBYOP), no repeats, per slot",
            "4x6 no repeats per slot",
            "R G B Y O P",
        ),
        ("2 pegs, 3 colors (red teal gray), repeats allowed", "2x3", "red teal gray"),
    ],
)
def test_the_line_above_a_printed_board_reads_back(text, game, names):
    reading = read_rows(f"Game: {text}")
    assert (str(reading.game), " ".join(reading.color_names)) == (game, names)


def test_options_win_over_a_heading():
    text = "Game: 4 pegs, 6 colors (123456), repeats allowed, black only\n1234 1"
    assert str(read_rows(text, repeats=False, total_only=True).game) == "4x6 no repeats total only"
    assert str(read_rows(text + " 0", "4x8").game) == "4x8"
