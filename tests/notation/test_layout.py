"""What surrounds the rows: legends, headings, labels and line breaks, and slips that hide a row."""

import pytest

from keypeg._errors import InputError
from keypeg._notation import read_rows

BOARD = "1122=1b0w 1344=0b1w"
WORDS = "bake cake fake lame"


def rows(text, *game, **options):
    return " ".join(map(str, read_rows(text, *game, **options).rows))


@pytest.mark.parametrize(
    "title",
    [
        "White = wrong place, Black = right place",
        "W = white, B = black",
        "Cows and Bulls",
        "white & black pegs",
        "1=red 2=green 3=blue 4=yellow",
        "Code: _ _ _ _",
    ],
)
def test_a_legend_sets_no_order(title):
    assert rows(f"{title}\n1122 1 0\n1344 0 1", "4x6") == BOARD
    assert rows(f"{title}\n1122 0 1\n1344 1 0", "4x6", reply="white-black") == BOARD


@pytest.mark.parametrize(
    "names",
    [
        "White markers,Black markers",
        "White ⚪,Black ⚫",
        "Wh,Bl",
        "Near misses,Direct hits",
        "Present,Correct",
        "Color only,Color and position",
        "White = wrong place,Black = right place",
        "Weiß,Schwarz",
        "White,Black,Empty",
    ],
)
def test_names_of_columns_set_the_order(names):
    assert rows(f"Guess,{names}\n1122,0,1\n1344,1,0") == BOARD


@pytest.mark.parametrize("game", [None, "4x6"])
@pytest.mark.parametrize(
    "text",
    [
        "Guess: 1122\nBlack: 1\nWhite: 0\n\nGuess: 1344\nBlack: 0\nWhite: 1",
        "1122\n1 black\n0 white\n1344\n0 black\n1 white",
        "1122\nB---\n1344\nW---",
        "Enter your guess: 1122\n1 0\nYour guess: 1344\n0 1",
        "My first guess was 1122, which got 1 black\n1344 gave me 1 white marker",
        "1122 [black, empty, empty, empty]\n1344 white none none none",
        "1122 black: one, white: none\n1344 black: none, white: one",
        "1122 1 dead 0 injured\n1344 0 dead 1 injured",
        "①1122 1 0\n② 1344 0 1",
        "①①②② 1 0\n① ③ ④ ④ 0 1",
        "1/10 1122 1 0\n2/10 1344 0 1",
        "1.1.2.2 1 0\n1.3.4.4 0 1",
        "Guess,WB\n1122,01\n1344,10",
        "Board: 1122 B\n1344 W",
        "Colors: red red green green B\nColors: red blue yellow yellow W",
        "Me: 1122\nHim: 1 0\nMe: 1344\nHim: 0 1",
    ],
)
def test_layouts(text, game):
    assert rows(text, game) == BOARD


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("682 One number is correct but\nwrongly placed", "682=0b1w"),
        ("682 One number is correct\nand well placed", "682=1b0w"),
        ("6 8 2\nOne number is\ncorrect but\nwrongly placed", "682=0b1w"),
        ("682 one is correct and well placed\nand one is misplaced", "682=1b1w"),
        ("682 one correct no. and well placed", "682=1b0w"),
        ("682 one number's correct but poorly placed", "682=0b1w"),
        ("682 one is correct but should be somewhere else", "682=0b1w"),
    ],
)
def test_clues(text, row):
    assert rows(text, "lock") == row


@pytest.mark.parametrize(
    "text",
    [
        "682 one is correct and well placed\nOne is correct but misplaced",
        "682 no digit is in the wrong place",
        "1122 1 black\n1 white",
        "red red green green B\nrde bleu yelow yelow BW",
        "red red green green B\nred bleu yelow red",
        "red bleu yelow red none\nred red green green B",
        "1122_1_0",
        "RGBYBW",
        "112233",
        "RRGG 1 0\nRBYZ 1 1",
        "B B Bu Bu 1 0",
        "cat cat dog dog 1 0\ncat fox owl owl 0 1",
        f"{WORDS}\nbake oops",
    ],
)
def test_a_doubtful_row_is_refused(text):
    with pytest.raises(InputError):
        read_rows(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{WORDS}\nbake none",
        f"{WORDS}\nbake: zero",
        f"{WORDS}\nI tried bake and got 0",
        f"{WORDS}\nGuess bake 0",
        f"Terminal 1\nNovice\n{WORDS}\nGuesses\nbake 0",
        "1 bake\n2 cake\n3 fake\n4 lame\nbake 0",
    ],
)
def test_no_other_word_joins_a_list(text):
    reading = read_rows(text, "fallout")
    assert sorted(reading.game.words) == WORDS.upper().split()
    assert [(row.guess, row.reply.black) for row in reading.rows] == [("BAKE", 0)]


def test_a_likeness_before_its_word_is_not_passed_over():
    with pytest.raises(InputError, match="'3 bake' has no reply"):
        read_rows(f"{WORDS}\n3 bake", "fallout")


@pytest.mark.parametrize("row", ["GUESS: 2", ">GUESS\n>Entry denied.\n>Likeness=2"])
def test_a_password_may_be_a_label(row):
    (played,) = read_rows(f"GUESS GRASS TRIES\n{row}", "fallout").rows
    assert (played.guess, played.reply.black) == ("GUESS", 2)


def test_key_pegs_below_digits_are_no_guess():
    assert rows("1234\nBBWW") == "1234=2b2w"


def test_any_pictures_are_colors():
    assert read_rows("⭐⭐🌙⚡ 1 0").color_names[-3:] == ("⭐", "🌙", "⚡")
