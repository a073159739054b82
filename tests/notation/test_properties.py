"""Any rows read back from any notation, and no text gives anything but a reading or an error."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from word_lists import read_words

from keypeg._errors import KeypegError, TooLargeError
from keypeg._model.game import Game
from keypeg._model.rows import Reply, Row
from keypeg._notation import Reading, read_rows

NAMES = "red green blue yellow orange purple white black".split()
NUMBERS = "no one two three four five six".split()
PEGS = ["12345678", "ABCDEFGH", "RGBYOPWK", NAMES, "🔴🟢🔵🟡🟠🟣⚪⚫", "🟥🟩🟦🟨🟧🟪⬜⬛"]
REPLIES = [
    "{b}b{w}w",
    "{b} {w}",
    "{b}{w}",
    "({b}, {w})",
    "{b}A{w}B",
    "W={w} B={b}",
    "{B} bulls and {W} cows",
    "{w} white, {b} black",
    "{b} exact / {w} misplaced",
    "{T} digits are right, {B} of them in the right place",
    "{b} bien placés, {w} mal placés",
    "{w} falsch platziert und {b} richtig platziert",
    "{b} toros y {w} vacas",
    "{w} brancos, {b} pretos",
    "{w}볼 {b}스트라이크",
    "{letters}",
    "{circles}",
]
LINES = [
    "{code} {reply}",
    "{n}. {code}: {reply}",
    "Guess {n}: {code} -> {reply}",
    "- {code}\t{reply}",
    "Round {n}\nEnter your guess: {code}\nOutcome: {reply}",
]
OPTIONS = [{}, {"game": "4x6"}, {"game": "lock"}, {"game": "fallout"}, {"words": ["bake", "cake"]}]
OPTIONS += [{"marks": ("gear", "#")}, {"colors": ("cat", "light blue")}, {"length": 4}]
OPTIONS += [{"per_slot": True}, {"total_only": True}]
PIECES = """
    1122 1 0 2 12 b w 1b0w red black white RRGG guess turn one is correct but not placed all the
    rest of both none Likeness= 0xF4F0 TRAIN BAKE CAKE Entry denied ATTEMPTS LEFT 1.0 sep= ⚫ 🔴 ²
    🟩 🟨 ⬛ 🔒 * Game: colors repeats to 4x6 {"guess": } [ ] example said left first bien placé 볼
    , ; : = | - + ? _ " ( ) # > . ß İ
""".split()


@st.composite
def boards(draw, games):
    game = draw(games)
    codes = st.text(game.symbols, min_size=game.pegs, max_size=game.pegs)
    secret = draw(codes)
    guesses = draw(st.lists(codes, min_size=1, max_size=5))
    return game, tuple(Row(guess, game.score(guess, secret)) for guess in guesses)


def write(reply, form):
    b, w = reply
    marks = {"letters": "B" * b + "W" * w or "-", "circles": "●" * b + "○" * w or "none"}
    return form.format(b=b, w=w, B=NUMBERS[b], W=NUMBERS[w], T=NUMBERS[b + w], **marks)


@settings(max_examples=220)
@given(
    boards(st.builds(Game, st.integers(3, 6), st.integers(2, 8))),
    st.sampled_from(PEGS),
    st.sampled_from(["", " ", ",", ", ", "-"]),
    st.sampled_from(REPLIES),
    st.sampled_from(LINES),
    st.sampled_from(["\n", "\r\n\r\n", "; "]),
)
def test_rows_read_back_from_any_notation(board, pegs, between, reply, line, end):
    game, rows = board
    end = "\n" if "\n" in line else end
    between = between or " " * (pegs is NAMES)
    codes = [[pegs[int(symbol) - 1] for symbol in row.guess] for row in rows]
    text = end.join(
        line.format(n=n, code=between.join(code), reply=write(row.reply, reply))
        for n, (code, row) in enumerate(zip(codes, rows, strict=True), 1)
    )
    reading = read_rows(text, game)
    assert [row.reply for row in reading.rows] == [row.reply for row in rows]
    names = dict(zip(game.symbols, reading.color_names, strict=True))
    assert [[names[symbol] for symbol in row.guess] for row in reading.rows] == codes


@given(
    boards(st.just(Game(4, 6))),
    st.permutations(["Turn", "Guess", "Black", "White", "Notes"]),
    st.sampled_from([",", ";", "\t", " | "]),
)
def test_columns_in_any_order(board, header, separator):
    lines = [header]
    for turn, (guess, (black, white)) in enumerate(board[1], 1):
        cells = {"Turn": turn, "Guess": guess, "Black": black, "White": white, "Notes": "hm"}
        lines.append([str(cells[name]) for name in header])
    assert read_rows("\n".join(map(separator.join, lines))).rows == board[1]


@given(boards(st.just(Game(4, 6))), st.sampled_from([",", ";", "\t", " | "]), st.randoms())
def test_numbered_rows_in_any_order_and_shape(board, separator, chance):
    records = [
        {"Turn": turn, "Guess": guess, "Black": black, "White": white}
        for turn, (guess, (black, white)) in enumerate(board[1], 1)
    ]
    chance.shuffle(records)
    table = [[*records[0]], *([*map(str, record.values())] for record in records)]
    texts = [json.dumps(records, indent=1), "\n".join(map(json.dumps, records))]
    for lines in [table, zip(*table, strict=True)][: len(records)]:
        texts.append("\n".join(map(separator.join, lines)))
    for text in texts:
        assert read_rows(text).rows == board[1]


@given(boards(st.just(Game(4, 6, per_slot=True))), st.sampled_from(["🟩🟨⬛", "🟩🟨⬜", "GY."]))
def test_tiles_read_back(board, tiles):
    game, rows = board
    table = str.maketrans("gy-", tiles)
    rows = (*rows, Row("1234", Reply.from_slots("-g-y")))
    reading = read_rows(
        "\n".join(f"{guess} {str(reply).translate(table)}" for guess, reply in rows)
    )
    assert (reading.game, reading.rows) == (game, rows)


def is_symbol(char):
    return char.isprintable() and not char.isspace() and char not in "=,;\"'_"


@given(st.lists(st.characters().filter(is_symbol), min_size=1, max_size=9, unique=True), st.data())
def test_a_printed_row_reads_back_in_any_symbols(symbols, data):
    game = Game(data.draw(st.integers(1, 12)), len(symbols), symbols="".join(symbols))
    guess = data.draw(st.text([*symbols, "_"], min_size=game.pegs, max_size=game.pegs))
    row = Row(
        guess, Reply(data.draw(st.integers(0, game.pegs)), data.draw(st.sampled_from([0, None])))
    )
    assert read_rows(f"{row} {row}", game).rows == (row, row)
    assert Reading(game).parse_row(str(row)) == row


@settings(max_examples=600)
@given(
    st.text(st.characters(exclude_categories=["Cs"]))
    | st.lists(st.sampled_from([*PIECES, *" " * 30, *"\n" * 8, "\t"])).map("".join),
    st.sampled_from(OPTIONS),
)
def test_any_text_gives_a_reading_or_an_error(text, options):
    plain = Reading(Game(4, 6))
    for parse in plain.parse_code, plain.parse_reply, plain.parse_row, plain.adapted_to, read_words:
        with contextlib.suppress(KeypegError):
            parse(text)
    try:
        shown = read_rows(text, **options).notes
    except KeypegError as error:
        shown = [str(error)]
    assert all(line.isprintable() for line in shown)


def test_the_work_on_a_text_is_bounded(monkeypatch):
    monkeypatch.setattr("keypeg._notation.tokens._MOST_STEPS", 20_000)
    clue = "682: two digits are right, but only one of them is in the right place\n"
    assert len(read_rows(clue * 100).rows) == 100
    with pytest.raises(TooLargeError, match="too many ways"):
        read_rows("1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1\n" * 100)
