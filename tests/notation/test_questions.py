"""What the reader does not know, it asks about, and every answer that it offers can be given."""

import pickle

import pytest

from keypeg import InputError, read_rows

FINNISH = """\
682 Yksi luku osuu ja paikka pitää
614 Yksi luku osuu, mutta paikka ei
738 Mikään ei osu
780 Yksi luku osuu, mutta paikka ei
"""


def rows(text, *game, **options):
    return " ".join(map(str, read_rows(text, *game, **options).rows))


def refusal(text, *game, **options):
    with pytest.raises(InputError) as caught:
        read_rows(text, *game, **options)
    return caught.value


def shown(text, question):
    return [text.splitlines()[line - 1][start:end] for line, start, end in question.places]


def test_a_phrase_that_recurs_is_asked_once():
    questions = refusal(FINNISH).questions
    assert [len(question.places) for question in questions] == [1, 2, 1]
    assert shown(FINNISH, questions[1]) == ["Yksi luku osuu, mutta paikka ei"] * 2
    answers = dict(zip((each.id for each in questions), ["1b0w", "0 1", "none"], strict=True))
    assert rows(FINNISH, answers=answers) == "682=1b0w 614=0b1w 738=0b0w 780=0b1w"


def test_an_answer_that_is_no_reply_is_asked_again():
    (question,) = refusal("682 ei osu").questions
    error = refusal("682 ei osu", answers={question.id: "7 7"})
    assert "the answer about 'ei osu'" in error.reason
    assert error.questions[0].id == question.id


def test_every_open_line_is_listed_with_the_rows_that_were_read():
    error = refusal("1122 1 0\nThe digits add up to 6\n1344: <2 black\n3526 1 2\n1462", "4x6")
    assert [question.places[0].line for question in error.questions] == [2, 3, 5]
    assert [*map(str, error.reading.rows)] == ["1122=1b0w", "3526=1b2w"]
    assert str(error) == str(error.questions[0].error)
    assert pickle.loads(pickle.dumps(error)).questions[1].places == error.questions[1].places


def test_places_are_in_the_text_as_it_was_given():
    text = "\x1b[1m1\ufe0f\u20e3122\x1b[0m \uff1a ei osu \u2026"
    assert shown(text, refusal(text).questions[0]) == ["ei osu"]


def test_a_line_may_be_typed_again_or_cut_down_to_its_row():
    text = "1122 1 0\nodds 7% | 1344 | 0A1B | 44"
    (question,) = refusal(text).questions
    assert (question.typed, question.choices[0].value) == ("line", "1344: 0A1B")
    assert rows(text, answers={question.id: question.choices[0].value}) == "1122=1b0w 1344=0b1w"
    assert rows(text, answers={question.id: "1234 1 1"}) == "1122=1b0w 1234=1b1w"


def test_two_marks_settle_the_third():
    text = "toast ACACC\nlemon AAPPA"
    assert [question.id for question in refusal(text).questions] == ["mark a", "mark c", "mark p"]
    assert rows(text, answers={"mark c": "black", "mark p": "white"}) == "TOAST=-g-gg LEMON=--yy-"


@pytest.mark.parametrize(
    "text",
    [
        "Ann: 1122 1 0\nBob: 1344 0 1",
        "Your guess: 1122\n1 black\nComputer guess: 1344\n1 white",
        "I guess 1122\n1 black\nYou guess 1344\n1 white",
        "Game 1\n1122 1 0\nGame 2\n1344 0 1",
        "Alice\n1122 1 0\nBob\n1344 0 1",
        "P1 1122 1 0\nP2 1344 0 1",
        "1. 1122 1 0\n1. 1344 0 1",
        "Player,Guess,Black,White\nAnn,1122,1,0\nBob,1344,0,1",
    ],
)
def test_two_players_are_not_one_game(text):
    (question,) = refusal(text).questions
    found = [rows(text, answers={question.id: choice.value}) for choice in question.choices]
    assert found == ["1122=1b0w", "1344=0b1w", "1122=1b0w 1344=0b1w"]


def test_two_dialects_that_both_fit_are_not_chosen_between():
    text = "1 1 1 2 2 1 0\n2 1 3 4 4 0 1"
    (question,) = refusal(text).questions
    found = [rows(text, answers={question.id: choice.value}) for choice in question.choices]
    assert found == ["1122=1b0w 1344=0b1w", "11122=1b0w 21344=0b1w"]
    assert rows(text, "4x6") == found[0]


DOUBTFUL = [
    *(f"1344 {reply}" for reply in "<2 black; >2 black; 2+ black; ~2 black; 2 black?".split("; ")),
    *(f"{word} 1344 0 1" for word in "not no skip wrong: ignore: ! Score Time".split()),
    *"1344.; ~~1344 0 1~~; 1344 BBOO; 1347 0 1; 1344 2; ✓ ~ ~; ++; White first; No red".split("; "),
    "The code is even",
    "There is no seven",
    "One digit is repeated",
    "It is a year",
    "Two pegs have the same color",
    "That row was wrong",
    "Lukujen summa kymmenen",
]


@pytest.mark.parametrize("line", DOUBTFUL)
def test_a_line_that_could_change_the_answer_is_one_step_from_an_answer(line):
    text = f"1122 1 0\n{line}\n3526 1 2"
    questions = refusal(text, "4x6").questions
    assert {place.line for question in questions for place in question.places} == {2}
    reading = read_rows(text, "4x6", answers={question.id: "skip" for question in questions})
    assert [*map(str, reading.rows)] == ["1122=1b0w", "3526=1b2w"]
    assert any("skipped" in note and note.line == 2 for note in reading.notes)


def test_an_answer_may_stand_for_an_option():
    (question,) = refusal("1122 1\n1344 2").questions
    assert [choice.options for choice in question.choices[:2]] == [
        {"black_only": True},
        {"total_only": True},
    ]
    assert rows("1122 1\n1344 2", answers={question.id: question.choices[1].value}) == (
        "1122=1t 1344=2t"
    )


@pytest.mark.parametrize(
    "answers", [{"line 1": "options: secret=1"}, {"line 1": "options: reply=x"}]
)
def test_an_answer_that_was_not_offered_is_refused(answers):
    with pytest.raises(InputError, match="is not an"):
        read_rows("1122 1", answers=answers)


def test_nothing_is_asked_after_a_win():
    assert rows("1122 1 0\n3632 4 0\nIt was 3632, found in 0.2 s") == "1122=1b0w 3632=4b0w"


def test_a_second_answer_about_a_line_keeps_the_options_of_the_first():
    answers = {}
    for _ in range(2):
        [question] = refusal("1347 3 1", "4x6", answers=answers).questions
        answers[question.id] = question.choices[0].value
    assert rows("1347 3 1", "4x6", answers=answers) == "1347=1b3w"


def test_the_offer_to_pick_words_of_one_letter_can_be_accepted():
    text = "A\nB\nZEBU"
    with pytest.raises(InputError) as caught:
        read_rows(text, "fallout")
    (question,) = caught.value.questions
    reading = read_rows(text, "fallout", answers={question.id: question.choices[0].value})
    assert reading.game.words == ("A", "B")
