"""Tables, and the ways in which spreadsheets and Windows save them."""

from pathlib import Path

import pytest

from keypeg._errors import InputError
from keypeg._io.files import decode
from keypeg._notation import read_rows

BOARD = "1122=1b0w 1344=0b1w"
TABLE = (Path(__file__).parents[1] / "samples" / "rows" / "board.csv").read_text(encoding="utf-8")


def rows(text, *game, **options):
    return " ".join(map(str, read_rows(text, *game, **options).rows))


def each_cell(change, separator=","):
    lines = (line.split(",") for line in TABLE.splitlines())
    return "\n".join(separator.join(map(change, cells)) for cells in lines)


def each_number(change, separator=","):
    return each_cell(lambda cell: change(int(cell)) if cell.isdigit() else cell, separator)


SAVED = {
    "as it is": TABLE,
    "semicolons": TABLE.replace(",", ";"),
    "tabs": TABLE.replace(",", "\t"),
    "spaces after commas": TABLE.replace(",", ", "),
    "aligned": each_cell("{:8}".format, ""),
    "quoted": each_cell('"{}"'.format),
    "kept as text": each_number('="{}"'.format),
    "decimals": each_number("{:.1f}".format),
    "decimal commas": each_number("{},0".format, ";"),
    "exponents": each_number("{:.3E}".format),
    "thousands": each_number('"{:,}"'.format),
    "thousands points": each_number(lambda n: f"{n:,}".replace(",", "."), ";"),
    "thousands spaces": each_number(lambda n: f"{n:,}".replace(",", "\u00a0"), ";"),
    "sep line": "sep=;\n" + TABLE.replace(",", ";"),
    "title": "Café game,,\n,,\n" + TABLE,
    "export details": "Exported,2024-03-01 10:15,\nAuthor,Zoë,\n" + TABLE,
    "two headers": "Move,Reply,Reply\n" + TABLE,
    "units": TABLE.replace("White\n", "White\n(code),(pegs),(pegs)\n"),
    "dashes for units": TABLE.replace("White\n", "White\n-,-,-\n"),
    "empty rows": TABLE.replace("\n", "\n,,\n \n"),
    "trailing separators": TABLE.replace("\n", ",\n"),
    "reversed": "\n".join(",".join(line.split(",")[::-1]) for line in TABLE.splitlines()),
    "index": "".join(f"{n - 1 if n else ''},{row}\n" for n, row in enumerate(TABLE.splitlines())),
    "capitals": TABLE.upper(),
    "fenced": f"```csv\n{TABLE}```\n",
    "no header": TABLE.partition("\n")[2],
    "no header, decimals": each_number("{:.1f}".format).partition("\n")[2],
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=repr)
def test_a_table_saved_again_reads_the_same(way, end):
    for encoding in "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32":
        data = SAVED[way].replace("\n", end).encode(encoding)
        assert rows(decode(data)) == BOARD + " 3526=1b2w"


@pytest.mark.parametrize("game", [None, "4x6"])
@pytest.mark.parametrize(
    "text",
    [
        "white,black,guess\n0,1,1122\n1,0,1344",
        "Guess White Black\n1122 0 1\n1344 1 0",
        "Guess W B\n1 1 2 2 0 1\n1 3 4 4 1 0",
        "Guess Wrong place Right place\n1122 0 1\n1344 1 0",
        "white, black\n1122 0 1\n1344 1 0",
        "Guess (white/black)\n1122 0/1\n1344 1/0",
        "Guess,Result (white/black)\n1122,0/1\n1344,1/0",
        "| Turn | Guess | Black | White |\n|---|:-:|---|---|\n"
        "| 1 | 1 1 2 2 | 1 | 0 |\n| 2 | 1 3 4 4 | 0 | 1 |",
        "| # | **Guess** | ⚪ | ⚫ |\n|-|-|-|-|\n| 1 | `1122` | 0 | 1 |\n| 2 | 1344 | 1 | 0 |",
        "┌──────┬──────┐\n│ Code │ Keys │\n├──────┼──────┤\n"
        "│ 1122 │ B │\n│ 1344 │ W │\n└──────┴──────┘",
        "Attempt;Try;Feedback\n1;1122;1b0w\n2;1344;0b1w\n3;;",
        "Guess,Code,Black,White\n1,1122,1,0\n2,1344,0,1",
        "Clue,Code,Hint\n1,1122,1 black\n2,1344,1 white",
        'guess,reply\n"1,1,2,2","1,0"\n"1,3,4,4","0,1"',
        "guess,reply\n1122,1,0\n1344,0,1",
        "guess,reply\n1122,10\n1344,1",
        "Guess,Black,White\n1,1,2,2,1,0\n1,3,4,4,0,1",
        "Turn,Peg 1,Peg 2,Peg 3,Peg 4,White pegs,Black pegs\n1,1,1,2,2,0,1\n2,1,3,4,4,1,0",
        "p1\tp2\tp3\tp4\tw\tb\nred\tred\tgreen\tgreen\t0\t1\nred\tblue\tyellow\tyellow\t1\t0",
        "Turn,1,2,3,4,Black,White\n1,1,1,2,2,1,0\n2,1,3,4,4,0,1",
        "A,B,C,D,W,B\n1,1,2,2,0,1\n1,3,4,4,1,0",
        "Guess,,,,White,Black\nR,R,G,G,0,1\nR,B,Y,Y,1,0",
        "Guess,Misplaced,Correct\n1122,0,1\n1344,1,0",
        "Guess,Total,Exact\n1122,1,1\n1344,1,0",
        "Guess,Right color wrong place,Right color right place\n1122,0,1\n1344,1,0",
        "Guess,White (wrong place),Black (right place)\n1122,0,1\n1344,1,0",
        "guess,num_white,blackPegs\n1122,0,1\n1344,1,0",
        "Guess,Black,White\n1122,1,\n1344,,1",
        "Guess,Black,White\n1122,1,-\n1344,-,1\nTotal,1,1",
        "Date,Guess,Black,White,Left,Notes\n2024-03-01,1122,1,0,256,hm\n2024-03-01,1344,0,1,44,",
    ],
)
def test_a_header_says_what_each_column_is(text, game):
    reading = read_rows(text, game)
    assert (str(reading.game), rows(text, game)) == ("4x6", BOARD)
    assert any("is read as a header" in note for note in reading.notes)


@pytest.mark.parametrize("slip", ["NaN", "112"])
def test_a_slip_in_the_first_row_does_not_set_the_game(slip):
    with pytest.raises(InputError, match=r"^row 1 ") as caught:
        read_rows(f"Guess,Black,White\n{slip},1,0\n1344,0,1\n3526,1,2")
    assert len(caught.value.reading.rows) == 2


def test_a_row_is_not_taken_for_a_header():
    assert rows("- A A B\t2b0w\n- A B B\t1b0w") == "112=2b0w 122=1b0w"
    assert rows("1,2,3,4,B,W\n1,2,4,3,B,W") == "1234=1b1w 1243=1b1w"


def test_what_a_table_leaves_out_is_noted():
    reading = read_rows("Guess,Black,Aika\n1122,1,25")
    assert str(reading.rows[0]) == "1122=1bxw"
    assert "'Aika' is passed over" in reading.notes[0]
    assert "unknown" in reading.notes[1]


@pytest.mark.parametrize(
    ("name", "answer", "row"),
    [
        ("Valkoinen", "white", "1122=1b2w"),
        ("Valkoinen", "none", "1122=1bxw"),
        ("Correct", "total", "1122=1b1w"),
        ("Correct", "white", "1122=1b2w"),
    ],
)
def test_a_column_that_may_be_the_other_count_is_asked_about(name, answer, row):
    with pytest.raises(InputError, match="not known what") as caught:
        read_rows(text := f"Guess,Well placed,{name}\n1122,1,2")
    assert rows(text, answers={caught.value.questions[0].id: answer}) == row


@pytest.mark.parametrize("header", ["", "Guess,Cows,Bulls\n"])
@pytest.mark.parametrize("game", [None, "bulls-and-cows"])
def test_a_lost_leading_zero_comes_back(header, game):
    reading = read_rows(f"{header}123,1,1\n4789,0,0", game)
    assert [row.guess for row in reading.rows] == ["0123", "4789"]
    assert any("leading zero" in note for note in reading.notes)


@pytest.mark.parametrize(
    "row",
    """
    134,0,1 NaN,0,1 n/a,0,1 #REF!,0,1 ,0,1 1.34E+03,0,1 1344,, 1344,0, 1344,one-ish,1 1344,-1,0
    """.split(),
)
@pytest.mark.parametrize("game", [None, "4x6"])
def test_a_damaged_row_is_named(row, game):
    with pytest.raises(InputError, match=r"^row 2 \(line 3\): "):
        read_rows(f"Guess,Black,White\n1122,1,0\n{row}\n3526,1,2", game)
