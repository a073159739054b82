"""Boards as people write them: codes, replies, lines, colors, and the game that is assumed."""

import pickle
import subprocess
import sys

import pytest

from keypeg import _notation
from keypeg._errors import IllegalError, InputError, MalformedError, TooLargeError
from keypeg._model.game import Game
from keypeg._model.rows import Reply, Row
from keypeg._notation import MAX_TEXT, Reading, join_arguments, read_rows

BOARD = "1122=1b0w 1344=0b1w"


def rows(text, *game, **options):
    return " ".join(map(str, read_rows(text, *game, **options).rows))


def notes(text, *game, **options):
    return " ".join(read_rows(text, *game, **options).notes)


@pytest.mark.parametrize("game", [None, "4x6"])
@pytest.mark.parametrize(
    "text",
    [
        "1122=1b0w 1344=0b1w",
        "1122=1b, 1344 = 1W",
        "1122:1B0W\n1344:0B1W\n",
        "1122 1 0\r1344 0 1",
        "1122 1 0 1344 0 1",
        "1122 10; 1344 01",
        "1122 (1, 0)\n1344 (0, 1)",
        "1122-1-0\n1344-0-1",
        "1122 1.0\n1344 0.1",
        "1122 -> 1/0\n1344 => 0/1",
        "1122 → 1b\n1344 \u2014 1w",
        "1122 - B\n1344 - W",
        "1122 B 1344 W",
        "1122 +\n1344 -",
        "1122 X\n1344 O",
        "1122 b1 w0\n1344 w1 b0",
        "1 1 2 2 1 0\n1 3 4 4 0 1",
        "1 1 2 2 1 0 1 3 4 4 0 1",
        "1,1,2,2,1,0\n1,3,4,4,0,1",
        "1-1-2-2: 1,0\n1-3-4-4: 0,1",
        "[1, 1, 2, 2] [1, 0]\n[1, 3, 4, 4] [0, 1]",
        "[1][1][2][2] 1 black\n[1][3][4][4] 1 white",
        "1 1 2 2 1 black 0 white\n1 3 4 4 0 black 1 white",
        "1. 1122 1 0\n2. 1344 0 1",
        "1) 1122 1b 2) 1344 1w",
        "1. 1122 B, 2. 1344 W",
        "a) 1122 B\nb) 1344 W",
        "G1: 1122 B\nRound two: 1344 W",
        "Attempt 1/10: 1122 B\nAttempt 2 of 10: 1344 W",
        "A A B B 10 A C D D 01",
        "1 1122 1 0\n2 1344 0 1",
        "#1 1122 1 0\n#2 1344 0 1",
        "1: 1 1 2 2 1 0\n2: 1 3 4 4 0 1",
        "- 1122 1 0\n* 1344 0 1",
        "• **1122**: 1 black\n• `1344`: 1 white",
        "Guess 1: 1122, result: 1 black\nTurn #2 - 1344 - 1 white",
        "Guess 1 1 2 2 1 0\nGuess 1 3 4 4 0 1",
        "1st guess: 1122 B\n2nd guess: 1344 W",
        "I guessed 1122 and got one black\nThen I tried 1344 and got a white peg.",
        "Row 1: 1122 got 1 black, 0 white\nRow 2: 1344 got 0 black, 1 white",
        "Guess: 1122\nResult: 1 black\n\nGuess: 1344\nResult: 1 white",
        "1b0w 1122\n0b1w 1344",
        "1 0 1122\n0 1 1344",
        "B 1122\nW 1344",
        "(1, 0) 1 1 2 2\n(0, 1) 1 3 4 4",
        "1. one black: 1122\n2. one white - 1344",
        '[("1122", (1, 0)), ("1344", (0, 1))]',
        '{"guess": "1122", "black": 1, "white": 0}\n{"guess": "1344", "black": 0, "white": 1}',
        "```\n1122 1 0  # the usual start\n1344 0 1\n```",
        "\x1b[31m1122\x1b[0m 1 0\n1344 0 1",
        "\uff11\uff11\uff12\uff12\u3000\uff11\uff0c\uff10\n1344\uff1d\uff11\uff57",
        "1\ufe0f\u20e31\ufe0f\u20e32\ufe0f\u20e32\ufe0f\u20e3 ⚫\n1344 ⚪",
        "AABB 1 0\nacdd 0 1",
        "A A B B B\nA C D D W",
        "RRGG 1 0\nRBYY 0 1",
        "r r g g b\nr b y y w",
        "Red red green green: 1 black\nred, blue, yellow, yellow: 1 white",
        "red red green green 1 0 red blue yellow yellow 0 1",
        "red-red-green-green black\nred, blue, yellow and yellow: white",
        "red red green green black: 1 white: 0\nred blue yellow yellow black: 0 white: 1",
        "RedRedGreenGreen 1 0\nred blu yel yel 0 1",
        "redredgreengreen 1 0\nRBYY 0 1",
        "🔴🔴🟢🟢 ⚫\ufe0f\n🔴🔵🟡🟡 ⚪\ufe0f",
        "🔴🔴🟢🟢⚫\n🔴🔵🟡🟡⚪",
        "🟥 🟥 🟩 🟩 | ⬛\n🟥 🟦 🟨 🟨 | ⬜",
        "❤\ufe0f❤\ufe0f💚💚 🖤\n❤\ufe0f💙💛💛 🤍",
        "⚫ 🔴🔴🟢🟢\n⚪ 🔴🔵🟡🟡",
        "🔴🔴🟢🟢 ⚫ 🔴🔵🟡🟡 ⚪",
        "red red green green 1 0\n🔴🔵🟡🟡 0 1",
    ],
)
def test_one_board_in_many_notations(text, game):
    reading = read_rows(text, game)
    assert (reading.game, rows(text, game)) == (Game(4, 6), BOARD)


REPLIES = {
    "2b1w": """
        2 1; 21; 2,1; 2/1; 2:1; 2-1; 2+1; 2 - 1; two one; 2b1w; 1w2b; 2B 1W; B2W1; b=2 w=1; 2k1w
        BBW; wbb; B B W; BB W; BBW-; BBW.; BBWX; XXO; xxo_; ++-; + + -; +2 -1; 2+ 1-; RRW; **o
        ●●○; ⚫⚫⚪; 🔴🔴⚪; ■■□; 2⚫ 1⚪; ⚫x2 ⚪x1; 🟢🟢🟡; 2A1B; 2B1C; 2H1B; 2S 1B; BBC
        2 black 1 white; one white and two blacks; 2 black pegs, 1 white peg; black black white
        Black: 2, White: 1; 2 black - 1 white; 2 red pins + 1 white pin; 2 bulls & a cow
        2 exact, 1 misplaced; 1 close, 2 correct; 2 hits 1 blow; Fermi Pico Fermi
        2 exact matches, 1 partial match; 3 correct, 2 exact; 2 black, 3 total; 2 green 1 yellow
        2 in the right place, 1 in the wrong place; 2 well placed, 1 misplaced
        right place: 2, wrong place: 1; 2 correct, 1 in the wrong position
        2 right color right place, 1 right color wrong place
        2 correct position, 1 correct color
        3 correct colors, 2 in the correct position; 2 exact 1 color; 2x black 1x white
        3 colors are right, 2 in the right place
        2 right, 1 misplaced, 1 wrong
    """,
    "0b0w": "-; --; ....; 0; 00; none; nothing; no pegs; Bagels; no bulls, no cows; all wrong",
    "1b0w": "1b; B; 1 black; 1A; 1 bull; one exact; 1 hit, 3 misses",
    "0b2w": "2w; WW; 2 cows; 2C; 2 misplaced; ○○",
    "1bxw": "1bxw; 1 ?; 1b?w; 1b ?; 1,?; 1 x; 1 black, white unknown; likeness 1",
    "4b0w": "4; 4 0; BBBB; all black; win; 4 black - solved!; correct!; all correct",
}


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        (text.strip(), reply)
        for reply, texts in REPLIES.items()
        for text in texts.strip().replace("\n", ";").split(";")
    ],
)
def test_replies(text, reply):
    assert rows(f"1234 {text}", "4x6") == rows(f"1234: {text}", "4x6") == f"1234={reply}"
    assert str(Reading(Game(4, 6)).parse_reply(text)) == reply


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1234 1A\n1243 2B", "1234=1b0w 1243=0b2w"),
        ("1234 1W\n1243 2B", "1234=0b1w 1243=2b0w"),
        ("1234 +-\n1243 --", "1234=1b1w 1243=0b2w"),
        ("1234 BW\n1243 --", "1234=1b1w 1243=0b0w"),
        ("1234 🟩⬛⬛⬛\n1243 ⬛⬛⬛⬛", "1234=g--- 1243=----"),
        ("1234 2 correct\n1243 1 misplaced", "1234=2b0w 1243=0b1w"),
    ],
)
def test_other_rows_decide_what_a_mark_means(text, expected):
    assert rows(text, "4x6") == expected


@pytest.mark.parametrize(
    "text",
    [
        *"1344; 1344=; =1b; 1344 maybe; 1344=1b1b; 1344=-1b; 1344 1 -1; 1344 1 0 1".split("; "),
        *"1344 1; 1344 ? 1; 1344 2 correct; 1344 ⚫⚪○○; 1344 -2".split("; "),
        *"1344 1 black 2; 134 maybe; 1 3 4 4; ACDD; 2. 1344; 13\x1b[2J44=1b".split("; "),
        *"maybe 1344 next; red gren red red 1 0; 1 black; ⚫⚪; 1344 1 0 or so".split("; "),
        "1344 1 0 win",
        *"1344 1 _; red red green green; 🔴🔴🟢🟢; red red red red green; RGBY1b0w".split("; "),
        "1344 1 0 (256 left)",
        "11 22 1 0",
        "1 3 4 1 0",
    ],
)
@pytest.mark.parametrize("game", [None, "4x6"])
def test_a_row_that_cannot_be_read_is_never_skipped(text, game):
    with pytest.raises(InputError, match=r"^row 2: ") as caught:
        read_rows(f"1122=1b\n{text}\n3526=1b2w", game)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("text", ["1122", "1122=", "=1b", "1122=maybe", "1122=1b1b", "1122=-1b"])
def test_an_unreadable_row_is_named_within_a_line(text):
    with pytest.raises(MalformedError, match=r"^row 2: "):
        read_rows(f"1234=1b; {text}")


@pytest.mark.parametrize(
    ("text", "game", "message"),
    [
        ("1122=1b 1127=1b", "4x6", "row 2: '7' .*game='4x7' would fit"),
        ("AABG 1 0", "4x6", "row 1: 'G' .*game='4x7'"),
        ("0011 1 0", "4x6", "symbols='012345'"),
        ("11223 1 0", "4x6", "has 5 pegs.*game='5x6'"),
        ("1122=1b 134=1b", None, "row 2: '134' has 3 pegs"),
        ("My game\n\n1122 1 0\n134 0 1", None, r"row 2 \(line 4\): '134' has 3 pegs"),
        ("1 1 2 2: 1 0\n1 3 4: 1 0", "4x6", "row 2: '134' has 3 pegs"),
        ("1 1 2 2 3: 1", "4x6", "has 5 pegs"),
        ("🔴🔴🟢🟢⚫ ⚪", "4x6", "has 5 pegs"),
        ("1122 1 0\nACDD 0 1", None, "row 2: 'A'"),
        ("RRGG 1 0\nRRGX 1 0", "4x6", "row 2: 'X' is not a color"),
        ("RGBY 1 0\nOPWK 0 1", "4x6", "row 2: 'W' is not one of the 6 colors.*game='4x8'"),
        ("1234 3 1", None, "row 1: no secret gives 3b1w.*reply='white-black' would fit"),
        ("1122 1 1\n1234 2 3", None, "row 2: .*reply='black-total' would fit"),
        ("1234 BBWWW", None, "more key pegs"),
        ("1234 1 1", "4x6 black only", "black only"),
    ],
)
def test_errors_name_the_row_the_cause_and_the_remedy(text, game, message):
    with pytest.raises(IllegalError, match=message):
        read_rows(text, game)


@pytest.mark.parametrize(
    "title",
    [
        *"Sunday game; Game 1; GAME 12; Mastermind 2024; Puzzle #1234; Player A".split("; "),
        *"Best game ever; 4 pegs, 6 colors; colors 1-6; Exported 2024-03-01 10:15".split("; "),
        "Colors: red, green, blue, yellow, orange, purple",
        "# 1234 1 1",
        "_ _ _ _",
        "B = black, W = white",
    ],
)
@pytest.mark.parametrize("board", [BOARD, "AABB 1 0\nACDD 0 1"])
def test_titles_are_passed_over_and_noted(title, board):
    assert rows(f"{title}\n{board}") == BOARD
    assert f"Line 1, '{title[:20]}" in notes(f"{title}\n{board}")


def test_notes_are_few_and_safe():
    assert read_rows(BOARD).notes == read_rows("1122 B\n1344 W").notes == ()
    assert "reply='white-black' or reply='black-total'" in notes("1122 1 2")
    assert "black-total" not in notes("1122 1 0")
    assert "does not change" in notes(BOARD, reply="white-black")
    assert "turn number" in notes("1 1 1 2 2 1 0", "4x6")
    many = read_rows("a \x1b[2J title\n" * 500 + BOARD).notes
    assert len(many) == 6
    assert all(note.isprintable() for note in many)


def test_the_order_of_bare_numbers():
    assert rows("1234 1 2", reply="white-black") == "1234=2b1w"
    assert rows("1234 1 2", reply="black-total") == "1234=1b1w"
    assert rows("1234 XOO", reply="white-black") == "1234=2b1w"
    assert read_rows("", reply="white-black").parse_reply("1 2") == (2, 1)
    with pytest.raises(InputError, match="order"):
        read_rows("", reply="backward")


@pytest.mark.parametrize(
    ("text", "options", "game"),
    [
        ("", {}, "4x6"),
        ("11223=1b", {}, "5x8"),
        ("1 1 2 2 3 1 0", {}, "5x8"),
        ("0123=1b", {}, "4x10 no repeats"),
        ("0012=1b", {}, "4x10"),
        ("682=1b", {}, "3x10"),
        ("1234 1A2B", {}, "4x10 no repeats"),
        ("123: Fermi Pico", {}, "3x10 no repeats"),
        ("Bulls and Cows\n1234 1 2", {}, "4x10 no repeats"),
        ("1234 1 bull", {"repeats": True}, "4x10"),
        ("1234: one digit is correct and well placed", {}, "4x10"),
        ("AAGH 1 0", {}, "4x8"),
        ("red green blue 1 0", {}, "3x6"),
        ("RGBY 1 0\nOPWW 0 1", {}, "4x7"),
        ("AABBCCDL=1b", {}, "8x12"),
        ("1234 1 0", {"leading_zero": False}, "4x10 no repeats no leading zero"),
        ("1234 1 0", {"repeats": False}, "4x6 no repeats"),
        ("1 2 3 4 2", {"black_only": True}, "4x6 black only"),
        ("XYZ 1 0", {"symbols": "WXYZ"}, "3x4"),
        ("82619 1 0", {"game": "lock"}, "5x10"),
        ("", {"game": "lock"}, "3x10"),
    ],
)
def test_the_game_that_is_assumed(text, options, game):
    reading = read_rows(text, **options)
    assert str(reading.game) == game
    if not options:
        assert any("`game`" in note for note in reading.notes) == (game != "4x6")


def test_variants_of_a_row():
    assert rows("12__ 2 0\n1 _ 3 _ 1 ?") == "12__=2b0w 1_3_=1bxw"
    assert rows("12-- 2 0\n..34: 0 1") == "12__=2b0w __34=0b1w"
    assert rows("red blank blue blank: 1 white") == "1_3_=0b1w"
    assert rows("1234 2\n1243 1b\n1111 1/4\n2222 0 0", black_only=True) == (
        "1234=2bxw 1243=1bxw 1111=1bxw 2222=0bxw"
    )
    assert rows("1 10 12 3: 1 0", "4x12") == "AJLC=1b0w"
    assert rows("(+)| 1 0\n+ + | ( 0 1", Game(4, 4, symbols="(+)|")) == "(+)|=1b0w ++|(=0b1w"


@pytest.mark.parametrize(
    ("text", "spelling", "alphabet"),
    [
        ("1122 1 0", "123456", "123456"),
        ("aabb 1 0", "abcdef", "abcdef"),
        ("RRGG 1 0", "RGBYOP", "RGBYOP"),
        ("BBGG 1 0", "RGBYOP", "RGBYOP"),
        ("kkww 1 0", "rgbywk", "rgbywk"),
        ("Red Red Grey Grey 1 0", "Red Green Blue Yellow Orange Grey", "123456"),
        ("black black white white 1 0", "red green blue yellow white black", "123456"),
        ("pink purple red red 1 0", "red green blue yellow pink purple", "123456"),
        ("red red light blue red 1 0", "red, green, blue, yellow, orange, light blue", "123456"),
        ("🟥🟥⬛⬛ 1 0", "🟥🟩🟦🟨🟧⬛", "123456"),
        ("🍎🍎🍌🍌 1 0", "🔴🟢🔵🟡🍎🍌", "123456"),
    ],
)
def test_answers_are_in_the_writers_colors(text, spelling, alphabet):
    reading = read_rows(text)
    assert (reading.spell("123456"), _notation.alphabet(reading)) == (spelling, alphabet)
    assert len(reading.color_names) == 6
    for code in "1234", "5665", "1_2_":
        assert reading.parse_code(reading.spell(code)) == reading.parse_code(code) == code
    assert pickle.loads(pickle.dumps(reading)) == reading


def test_black_and_white_as_colors_and_as_key_pegs():
    assert rows("black black white white: 1 black 0 white") == "6655=1b0w"
    assert rows("black black white white black white") == "6655=1b1w"
    assert rows("⚫⚫⚪⚪ ⚫⚪") == "6655=1b1w"


def test_ambiguous_initials():
    assert "B as blue and P as purple" in notes("RBPP 1 0")
    assert rows("B B Bk Bk 1 0") == "3366=1b0w"
    assert rows("black red red red 1 0", symbols="RGBYOW") == "BRRR=1b0w"
    for text in "black red red red 1 0\nBRRR 1 0", "B Bl R R 1 0", "RbBG 1 0":
        with pytest.raises(MalformedError, match=r"could be|both cases"):
            read_rows(text, "4x6")


def test_text_beside_the_rows():
    plain = Reading(Game(4, 6))
    for code in "1134", "1 1 3 4", "aacd", "RRBY", "red, red, blue, yellow", "🔴🔴🔵🟡":
        assert plain.parse_code(code) == "1134"
        assert plain.parse_row(f"{code} one white") == Row("1134", Reply(0, 1))
    named = read_rows("black black white white 1 0")
    assert named.parse_code("white black red red") == named.parse_code("WKRR") == "5611"
    for reading, code in (plain, "white red red red"), (named, "pink red red red"), (plain, "112"):
        with pytest.raises(IllegalError):
            reading.parse_code(code)
    for parse in plain.parse_code, plain.parse_reply, plain.parse_row:
        for text in "", "what now?":
            with pytest.raises(MalformedError):
                parse(text)


def test_a_reading_takes_a_style_once():
    plain = Reading(Game(4, 6))
    assert plain.adapted_to("1122") is plain.adapted_to("undo it") is plain
    named = plain.adapted_to("black red red red 1 0")
    assert named.spell("1236") == named.adapted_to("AABB").spell("1236") == "red green blue black"


@pytest.mark.parametrize(
    "arguments",
    [
        ["1122=1b0w", "1344=0b1w"],
        "1122 1 0 1344 0 1".split(),
        ["1122 1 0", "1344 0 1"],
        ["1122", "1 black", "0 white", "1344=1w"],
        ["1 1 2 2", "1 0", "1 3 4 4", "0 1"],
        "red red green green 1 0 red blue yellow yellow 0 1".split(),
        ["red red green green", "1 black", "red blue yellow yellow", "1 white"],
    ],
)
def test_arguments_quoted_or_not(arguments):
    assert rows(join_arguments(arguments)) == BOARD


@pytest.mark.parametrize(
    "text",
    ["x" * (MAX_TEXT + 1), "1122=1b " * 1001, "1122 1 0\n" * 1001, "title " * 20_000, "x\n" * 5001],
    ids=["text", "canonical rows", "rows", "board", "lines"],
)
def test_limits(text):
    with pytest.raises(TooLargeError):
        read_rows(text)


def test_canonical_rows_import_no_grammar():
    script = (
        "import sys; from keypeg._notation import read_rows; read_rows('1122=1b0w');"
        "read_rows('salet -y---');"
        "print(*(name for name in sys.modules if name.startswith('keypeg._notation.')))"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "reading" in loaded
    assert not any(name in loaded for name in ("grammar", "tokens", "tables", "terminal", "colors"))


def test_a_hint_for_canonical_rows_loads_no_language_and_nothing_for_dead_ends_or_proofs():
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from keypeg._cli import main; main(['hint', '1122=1b1w'])"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "keypeg._coach.hint" in loaded
    assert not any(name in loaded for name in ("lexicon", ".repairs", "_search.result"))
