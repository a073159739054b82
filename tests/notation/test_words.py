"""Word lists and Fallout terminals."""

import itertools
import random

import pytest
from word_lists import read_words

from keypeg._errors import IllegalError, InputError, MalformedError, TooLargeError
from keypeg._model.game import MAX_WORDS, Game
from keypeg._model.symbols import LETTERS
from keypeg._notation import read_rows

WORDS = "BRAIN DRAIN GRAIN PAINT SAINT TRAIN".split()
LISTED = " ".join(WORDS).lower()
HIDDEN = "BANDAGE COTTAGE COURAGE HOSTAGE MESSAGE MILEAGE PASSAGE STORAGE VILLAGE".split()


def rows(reading):
    return [(guess, black) for guess, (black, _) in reading.rows]


def screen(seed, log=(), columns=2, beside=True, words=HIDDEN):
    """A terminal with the words at random places in 32 cells of 12 characters."""
    chance = random.Random(seed)
    dump = chance.choices("!\"#$%'()*+,-./:;<=>?@[\\]^_{|}", k=32 * 12)
    for slot, word in enumerate(chance.sample(words, len(words))):
        start = slot * 42 + chance.randrange(42 - len(word))
        dump[start : start + len(word)] = word
    cells = [f"0x{0xF4F0 + at:04X} {''.join(dump[at : at + 12])}" for at in range(0, 384, 12)]
    height = len(cells) // columns
    lines = [" ".join(cells[row::height]) for row in range(height)]
    entries = [f">{entry}" for entry in log]
    if beside:
        for row, entry in enumerate(entries, height - len(entries)):
            lines[row] += f" {entry}"
    return "\n".join(lines + entries * (not beside))


@pytest.mark.parametrize("game", [None, "fallout"])
@pytest.mark.parametrize(
    "text",
    [
        f"{LISTED}\ntrain Likeness=4\npaint Likeness=0",
        f"{LISTED} TRAIN=4b PAINT=0b",
        f"{LISTED} train 4 paint 0",
        f"Words: {', '.join(WORDS)}\nTRAIN: 4/5 correct\nPAINT - none",
        f"My vault terminal\n{LISTED}\nGuess 1: train (4)\nGuess 2: paint 0/5",
        f"{LISTED}\n>TRAIN\n>Entry denied.\n>Likeness=4\n>PAINT\n>Entry denied.\n>Likeness=0\n>",
        f"{LISTED}\ntrain 4 correct\npaint: no letters match",
        "words\n" + "\n".join(WORDS) + "\nTRAIN 4\nPAINT 0",
        "".join(f"{n}. {word}\n" for n, word in enumerate(WORDS, 1)) + "- TRAIN 4\n- PAINT 0",
        "Likeness,Word\n,BRAIN\n,DRAIN\n,GRAIN\n4,TRAIN\n0,PAINT\n,SAINT",
    ],
)
def test_a_list_and_its_rows(text, game):
    reading = read_rows(text, game)
    assert (reading.game, reading.tries) == (Game.from_words(WORDS), 4)
    assert rows(reading) == [("TRAIN", 4), ("PAINT", 0)]


def test_a_list_is_told_from_codes():
    assert len(read_rows("BAKE CAKE FAKE LAKE MAKE").game.words) == 5
    for text in "AABB ACDD BEEF", "blue blue pink pink gray":
        with pytest.raises(MalformedError, match=f"1: '{text}'"):
            read_rows(text)


def test_listed_words_may_be_those_of_replies():
    text = "BLACK WHITE ENTRY EXACT MATCH ERROR RIGHT"
    for separator in " \n":
        reading = read_rows(text.replace(" ", separator) + "\nWHITE 1", "fallout")
        assert (reading.game.words, rows(reading)) == (tuple(sorted(text.split())), [("WHITE", 1)])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train Likeness=", r"row 1 \(line 2\)"),
        ("train perhaps", "line 2"),
        ("train ?", r"row 1 \(line 2\)"),
        ("rain 3", r"row 1 \(line 2\): 'rain' has 4"),
        ("train 6", r"row 1 \(line 2\)"),
        ("train 3/7 correct", r"row 1 \(line 2\)"),
        ("train 2 1", r"row 1 \(line 2\).*black only"),
        (">TRAIN\n>Entry denied", r"row 1 \(line 2\)"),
        ("plain rain stain", "line 2: 'rain' has 4 letters"),
        ("rain", "line 2: 'rain' has 4 letters"),
    ],
)
def test_nothing_in_a_list_is_skipped(line, message):
    with pytest.raises(InputError, match=message):
        read_rows(f"{LISTED}\n{line}", "fallout")


def test_words_given_apart():
    reading = read_rows("train 4\nCRANE=2b", words=WORDS)
    assert (rows(reading), reading.tries) == ([("TRAIN", 4), ("CRANE", 2)], None)
    assert reading.game.black_only
    assert "'CRANE' is not one of the words" in reading.notes[0]
    assert reading.parse_row("paint likeness 1") == ("PAINT", (1, None))
    assert read_rows("", "fallout", words=WORDS).tries == 4
    assert read_rows("TRAIN 1 2", words=WORDS).rows[0].reply == (1, 2)
    assert not read_rows("", words=WORDS, reply="black-white").game.black_only
    with pytest.raises(MalformedError, match="row 2"):
        read_rows("train 4\nbrain", words=WORDS)
    with pytest.raises(IllegalError, match="needs its words"):
        read_rows("train 4", "fallout")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("beside", [True, False])
def test_words_wrap_over_rows_and_columns(seed, columns, beside):
    log = ["STORAGE", "Entry denied", "3/7 correct.", "COURAGE", "Entry denied", "4/7 correct.", ""]
    banner = (
        "ROBCO INDUSTRIES (TM) TERMLINK PROTOCOL\nENTER PASSWORD NOW\n\n2 ATTEMPT(S) LEFT: ■ ■\n"
    )
    reading = read_rows(banner + screen(seed, log, columns, beside))
    assert (list(reading.game.words), reading.tries) == (HIDDEN, 4)
    assert rows(reading) == [("STORAGE", 3), ("COURAGE", 4)]


def test_bracket_tricks_and_duds():
    log = "STORAGE|Entry denied.|Likeness=3|(#$)|Dud removed.|<.>|Allowance|replenished.|COTTAGE"
    text = screen(1, log.split("|"), words=[*HIDDEN[1:], "......."])
    reading = read_rows("Attempts Remaining: ■ ■ ■ ■\n" + text, "fallout")
    assert (list(reading.game.words), rows(reading)) == (HIDDEN[1:], [("STORAGE", 3)])
    assert reading.tries == read_rows(text).tries == 5
    assert "'COTTAGE', is read as the word under the cursor" in " ".join(reading.notes)


def test_a_terminal_that_was_opened():
    log = ["VILLAGE", "Exact match!", "Please wait", "while system", "is accessed."]
    assert rows(read_rows(screen(2, log))) == [("VILLAGE", 7)]


def test_rows_typed_below_an_earlier_screen():
    reading = read_rows(f"4 ATTEMPT(S) LEFT\n{screen(3)}\nSTORAGE=3b\nvillage 3")
    assert (rows(reading), reading.tries) == ([("STORAGE", 3), ("VILLAGE", 3)], 4)


def test_a_damaged_screen_is_refused():
    with pytest.raises(MalformedError, match=r"line \d+: 'VILAGE' has 6 letters"):
        read_rows(screen(4, words=[*HIDDEN[:-1], "VILAGE"]))


def test_word_files():
    for text in LISTED, "Word\n" + "\r\n".join(WORDS), f"# mine\n{WORDS}":
        assert read_words(text) == WORDS
    assert sorted(read_words(screen(5))) == HIDDEN
    for text, message in ("bake\nlake\nflake", "line 3"), ("bake l@ke", "line 1"), ("", "no words"):
        with pytest.raises(InputError, match=message):
            read_words(text)


def test_the_most_words():
    words = map("".join, itertools.product(LETTERS[12:], repeat=5))
    text = "\n".join(itertools.islice(words, MAX_WORDS))
    assert len(read_rows(text + "\nMMMMM 2").game.words) == MAX_WORDS
    with pytest.raises(TooLargeError):
        read_words(text + " TRAIN")


HEADERS = [
    "ROBCO INDUSTRIES (TM) TERMLINK PROTOCOL\nENTER PASSWORD NOW\n\n4 ATTEMPT(S) LEFT: ■ ■ ■ ■",
    "ROBCO INDUSTRIES (TM) TERMLINK PROTOCOL\n!!! WARNING: LOCKOUT IMMINENT !!!\n1 ATTEMPT(S) LEFT",
    "Welcome to ROBCO Industries (TM) Termlink\nPassword Required\nAttempts Remaining: █ █ █ █",
    "ROBCO INDUSTRIES UNIFIED OPERATING SYSTEM\nCOPYRIGHT 2075-2077 ROBCO INDUSTRIES\n-Server 1-",
    ">SET TERMINAL/INQUIRE\nRIT-V300\n>SET HALT RESTART/MAINT\nRETROS BIOS\n>RUN DEBUG/ACCOUNTS.F",
]


@pytest.mark.parametrize("size", range(4, 16))
def test_every_header_at_every_length(size):
    words = [(letter + "AERIOSTUNLEDAMP")[:size] for letter in "BCDFG"]
    for header in HEADERS:
        text = f"{header}\n{screen(size, [words[0], 'Entry denied', 'Likeness=3'], words=words)}"
        reading = read_rows(text, length=size if size % 2 else None)
        assert (list(reading.game.words), rows(reading)) == (words, [(words[0], 3)])


def test_a_list_may_begin_with_the_words_of_a_header():
    reading = read_rows("PASSWORD REQUIRED TERMINAL\n>TERMINAL\n>Likeness=1", "fallout")
    assert (reading.game.size, rows(reading)) == (3, [("TERMINAL", 1)])


def test_a_screen_as_a_list_keeps_its_words_when_a_length_is_given():
    assert sorted(read_words(screen(5), 7)) == HIDDEN
