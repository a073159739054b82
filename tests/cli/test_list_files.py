"""Files of words, guesses and weights, as people save them."""

import shutil
from pathlib import Path

import pytest
from word_lists import read_words

import keypeg
from keypeg import _core
from keypeg._model.weights import MAX_SEARCHED, ROUNDED_WEIGHT

SAMPLES = Path(__file__).parents[1] / "samples"
TREE = "bake BGGG1 cake GGGG2\nGGGG1\n"
EQUATIONS = "12+34=46\n15+27=42\n40-12=28\n9*8-2=70\n"


def verified(cli, words, more=""):
    Path("words.txt").write_text(words, encoding="utf-8")
    Path("tree.txt").write_text(TREE)
    return cli(f"verify tree.txt --per-slot --words words.txt {more}")


@pytest.mark.parametrize(
    "text",
    [
        "bake,1\ncake,4\n",
        "Word;Weight\r\nCAKE;1\r\n;\r\n\r\nBake;0,25\r\nbake;0,25\r\n",
        'My list\n\nid,frequency,word\n1,"0,2",bake\n2,"0,8",cake\n',
        "# mine\nbake\t20%\ncake\t80%\n",
        "bake   2e-1\ncake   0.8\n",
    ],
)
def test_weights_are_read_exactly(cli, text):
    answer = verified(cli, text, "--json").data
    assert (answer["game"]["weights"], answer["total"]) == ([1, 4], 9)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("bake,1\ncake\n", 2, "'cake' has no weight"),
        ("bake,1\ncake,-2\n", 2, "from 0 up"),
        ("bake,1\ncake,0,5\n", 2, "3 cells"),
        ("bake,1\ncake,2\nBAKE,3\n", 3, "another weight on line 1"),
        ("bake;1,200\ncake;30\n", 1, "thousands"),
        ("word,rank\nbake,1\ncake,2\n", 1, "name the columns"),
        ("70 bake\n30 cake\n", 1, "name the columns"),
        ("flake,1\nbrake,2\nTotal,3\n", 3, "the sum of the weights"),
        ("bake,1\nflake,2\n", 2, "5 letters"),
    ],
)
def test_a_bad_list_is_refused_by_file_line_and_cause(cli, text, line, cause):
    refused = verified(cli, text)
    message = " ".join(refused.err.split())
    assert refused.status == 2
    assert all(part in message for part in (f"line {line}", "words.txt", cause))


def test_guesses_must_have_the_length_of_the_secrets(cli):
    Path("more.txt").write_text("# mine\nflake\n")
    assert "line 2: in 'more.txt'" in verified(cli, "bake cake", "--guesses more.txt").err


def test_weights_for_pegs(cli):
    Path("games.csv").write_text("1,1\n2,1,2\n3,1,2,3\n")
    Path("odds.txt").write_text("3,10\n")
    assert "the secret 1 has no weight" in cli("verify games.csv -g 1x3 --weights odds.txt").err
    Path("odds.txt").write_text("3,10\nothers,1\n")
    assert cli("verify games.csv -g 1x3 --weights odds.txt --json").data["total"] == 33


def test_a_large_dictionary_loads_with_a_length(cli):
    answer = verified(cli, "understanding\n" * 400_000 + "bake\ncake\n", "--length 4 --json").data
    assert answer["game"]["words"] == ["BAKE", "CAKE"]


@pytest.mark.parametrize(
    "row", ["12+34=46 gy-y-ggy", "12+34=46=gy-y-ggy", "12+34=46 🟩🟨⬛🟨⬛🟩🟩🟨"]
)
def test_rows_of_equations(cli, row):
    Path("sums.txt").write_text(EQUATIONS)
    (read,) = cli(f"hint --per-slot --words sums.txt --json {row}").data["rows"]
    assert (read["guess"], read["slots"]) == ("12+34=46", "gy-y-ggy")


@pytest.mark.parametrize("name", ["best.json", "best.csv"])
def test_a_strategy_for_equations_reads_back(cli, name):
    Path("sums.txt").write_text(EQUATIONS)
    total = cli(f"solve --per-slot --words sums.txt -o {name} --json").data["total"]
    assert cli(f"verify {name} --per-slot --words sums.txt --json").data["total"] == total == 7


def test_a_checkpoint_with_blanks_is_for_no_other_game(cli):
    shutil.copy(SAMPLES / "checkpoint-v4.checkpoint", "run.checkpoint")
    assert "another game" in cli("solve -g 3x3 --checkpoint run.checkpoint").err
    assert cli("audit run.checkpoint --json").data["total"] == 73
    resumed = cli("solve -g 3x2 --blanks --checkpoint run.checkpoint --json").data
    assert (resumed["total"], resumed["proven"]) == (73, True)


def test_a_puzzle_of_equations_reads_back(cli):
    Path("sums.txt").write_text(EQUATIONS)
    Path("puzzle.txt").write_text(cli("puzzle --per-slot --words sums.txt --seed 2").out)
    answer = cli("hint --file puzzle.txt --json").data
    assert (answer["game"]["words"], answer["remaining"]) == (sorted(EQUATIONS.split()), 1)


@pytest.mark.parametrize("length", ["", "--length 4"])
@pytest.mark.parametrize("line", ["{}={}", "{} ({})", "{} - {}", "{},1/{}", "{},${}", "{1}0 {0}"])
def test_weights_in_another_layout_are_never_dropped(cli, line, length):
    refused = verified(cli, f"{line.format('bake', 5)}\n{line.format('cake', 3)}\n", length)
    message = " ".join(refused.err.split())
    assert refused.status == 2
    assert all(part in message for part in ("line 1", "words.txt", "name the columns"))


def test_a_hunspell_dictionary_keeps_its_words_with_flags(cli):
    answer = verified(cli, "3\nbake/DSG\ncake\nflake/M\n", "--length 4 --json").data
    assert answer["game"]["words"] == ["BAKE", "CAKE"]


@pytest.mark.parametrize("command", ["verify tree.txt", "verify tree.txt --hard", "solve --hard"])
def test_tiles_in_a_tree_and_hard_mode_each_imply_marks(cli, command):
    Path("words.txt").write_text("bake\ncake\n")
    Path("tree.txt").write_text(TREE)
    answer = cli(f"{command} --words words.txt --json").data
    assert (answer["game"]["per_slot"], answer["total"]) == (True, 3)


def listed(cli, text, more=""):
    Path("words.txt").write_text(text, encoding="utf-8")
    answer = cli(f"hint --per-slot --words words.txt --json {more}").data
    return answer["game"]["words"], " ".join(answer["notes"])


@pytest.mark.parametrize("length", ["", "--length 5"])
@pytest.mark.parametrize("heading", ["words", "guess", "Names", "TITLE"])
def test_a_heading_as_long_as_the_words_is_noted_and_can_be_kept(cli, heading, length):
    words, notes = listed(cli, f"# mine\n{heading}\ncrane\nslate\n", length)
    assert words == ["CRANE", "SLATE"]
    assert f"'words.txt', line 2, '{heading}' is taken as a heading" in notes
    words, notes = listed(cli, f"{heading}\n{heading}\ncrane\nslate\n", length)
    assert (words, notes) == (sorted(["CRANE", "SLATE", heading.upper()]), "")


def test_a_heading_above_words_among_the_rows_is_asked_about_if_it_could_be_one(cli):
    Path("game.txt").write_text("words\ncrane\nslate\nhorse\n")
    refused = cli("hint --file game.txt --json")
    assert (refused.status, "'words' may be a heading or a word" in refused.err) == (2, True)
    Path("game.txt").write_text("Words\ncrane\nslate\nhorse\n")
    answer = cli("hint --file game.txt --json").data
    assert answer["game"]["words"] == ["CRANE", "HORSE", "SLATE"]
    assert any("Line 1, 'Words'" in note for note in answer["notes"])


@pytest.mark.parametrize("length", ["", "--length 5"])
@pytest.mark.parametrize(
    "line",
    ["crane: a large bird", "crane: heron", "crane - large", "crane,a large bird", "crane (large)"],
)
def test_a_remark_beside_a_word_is_refused(cli, line, length):
    refused = verified(cli, f"slate\nhorse\n{line}\n", length)
    assert refused.status == 2
    assert all(part in " ".join(refused.err.split()) for part in ("line 3", "words.txt"))


@pytest.mark.parametrize(
    "line", ["2. crane", "2.crane", "- crane", "['crane']", "crane # large", "List: crane"]
)
def test_a_length_reads_a_decorated_line_as_a_clean_one(cli, line):
    text = f"1. slate\n{line}\nit's\nhorse's\n"
    assert listed(cli, text, "--length 5") == (["CRANE", "SLATE"], "")


@pytest.mark.parametrize(("line", "cause"), [("ice cream", "is taken"), ("crane!", "left out")])
def test_a_length_notes_a_doubtful_line(cli, line, cause):
    notes = listed(cli, f"slate\nhorse\n{line}\n", "--length 5")[1]
    assert all(part in notes for part in ("'words.txt', line 3", cause))


JOINED = [f"bake{sign}cake" for sign in "/-.+&_#\\\u2014\uff0c\u200b"]


@pytest.mark.parametrize(
    "line",
    [*JOINED, "bake/DSG", "bake2", "1bake", "*bake*", "ba\xadke", "\x1b[1mbake\x1b[0m"],
)
def test_a_word_that_is_left_out_is_named_with_its_line(cli, line):
    words, notes = listed(cli, f"lake\nflake\n{line}\nmake\n", "--length 4")
    assert words == ["LAKE", "MAKE"]
    assert "'words.txt', line 3, the word 'bake' in " in notes


@pytest.mark.parametrize(
    ("text", "length", "line", "word"),
    [
        ("lake,1\nbake/cake,2\nmake,3\n", "--length 4", 2, "bake"),
        ("word,weight\nlake,1\nto bake,2\nmake,3\n", "--length 4", 3, "bake"),
        ("bake,1\nword,weight\nlake,1\nmake,3\n", "", 1, "bake"),
        ("3\nlake/S\nmake/cake\n", "--length 4", 3, "cake"),
        ("3\nlake/S\nmake/S, cake\n", "--length 4", 3, "cake"),
        ("3\nLAKE\nMAKE/CAKE\n", "--length 4", 3, "CAKE"),
        ("lake\nname: make\n", "--length 4", 2, "name"),
        ("lake\nbake cake: make\n", "", 2, "bake"),
        ("lake\nbake:\nmake\n", "", 2, "bake"),
        ("lake\n1+11\nmake\n", "--length 4", 2, "1+11"),
    ],
)
def test_no_layout_loses_a_word_in_silence(cli, text, length, line, word):
    words, notes = listed(cli, text, length)
    assert words == ["LAKE", "MAKE"]
    assert f"'words.txt', line {line}, the word '{word}' " in notes


def test_one_note_names_the_lines_of_all_the_words_that_are_left_out(cli):
    assert "as is one on line 4;" in listed(cli, "lake\nbake!\nmake\ncake!\n", "--length 4")[1]
    notes = listed(cli, "lake\nmake\n" + "bake/cake\n" * 30, "--length 4")[1]
    assert f"on lines {', '.join(map(str, range(4, 24)))} and 9 more;" in notes


def test_a_guess_that_is_left_out_is_named_too(cli):
    Path("more.txt").write_text("take\nbake/cake\n")
    notes = listed(cli, "lake\nmake\n", "--length 4 --guesses more.txt")[1]
    assert "'more.txt', line 2, the word 'bake' in 'bake/cake' is left out" in notes


@pytest.mark.parametrize("text", ["flake\nbake/cake\n", "flake,1\nbake/cake,2\n"])
def test_if_every_word_would_be_left_out_the_error_names_a_line(cli, text):
    refused = verified(cli, text, "--length 4")
    assert refused.status == 2
    assert "line 2: in 'words.txt': 'bake/cake' holds more" in " ".join(refused.err.split())


@pytest.mark.parametrize(
    "text",
    [
        "4\nlake/SM\nmake/DRSZ po:verb\nflake/DSGM\n1st/p\nE/SMYH\n",
        "lake\nmake\nbake's\nthey'll\nO'Neil\nlake!\n# cake\nflake # rake\n",
        "lake\nmake\nbake'cake\nentr\u2019acte\n",
        "3\nlake/S\nmake/S\nentr'acte/M\n",
        'word,note,weight\nlake,"see #3 or #b",1\nmake,a #,2\n',
        "word,weight,note\nlake,1,blue\nmake,2,\nflake,3,snow\n",
    ],
)
def test_flags_endings_comments_and_other_columns_need_no_note(cli, text):
    assert listed(cli, text, "--length 4") == (["LAKE", "MAKE"], "")


@pytest.mark.parametrize("length", ["", "--length 5"])
@pytest.mark.parametrize(
    "text",
    [
        "\ufb02ame\ncrane\nslate\n",
        "\ufb02ame,1\ncrane,2\nslate,3\n",
        "crane, slate, flame.",
        "crane. slate. flame.",
        "crane # a bird\nslate\t#stone\nflame # since 2024\n",
        "#5-letter words\ncrane\nslate\nflame\n",
        "#1 CRANE\n#2 SLATE\n#3 FLAME\n",
        "crane\n#196: slate # stone\nflame\n",
        "My list:\ncrane\nslate\nflame\n",
    ],
)
def test_a_list_of_one_length_reads_alike_with_and_without_a_length(cli, text, length):
    assert listed(cli, text, length) == (["CRANE", "FLAME", "SLATE"], "")


def test_a_numbered_word_is_picked_by_its_length(cli):
    assert listed(cli, "lake\nflake\n#3 bake\nmake\n", "--length 4") == (
        ["BAKE", "LAKE", "MAKE"],
        "",
    )


@pytest.mark.parametrize("length", [None, 8])
def test_equations_may_be_numbered(length):
    assert read_words("#1 12+34=46\n#2 15+27=42 # easy\n", length) == ["12+34=46", "15+27=42"]


def test_a_ligature_does_not_shorten_a_word():
    assert read_words("\ufb02ames\ncrane\n", 5) == ["CRANE"]


def test_a_letter_that_may_count_as_two_is_kept_as_one_or_noted(cli):
    words, notes = listed(cli, "vr\u0133er\n\u0133zer\nkraan\n", "--length 5")
    assert words == ["KRAAN", "VR\u0132ER"]
    assert "line 2, the word '\u0133zer' is left out" in notes


def test_the_notes_on_one_line_name_what_is_taken_and_what_is_not(cli):
    words, notes = listed(cli, "crane, slate, horse!", "--length 5")
    assert words == ["CRANE", "SLATE"]
    assert "'crane' in 'crane, slate, horse!' is taken as a word" in notes
    assert "'horse' in 'crane, slate, horse!' is left out; if it belongs" in notes


def test_a_note_says_that_letters_are_taken_as_flags(cli):
    notes = listed(cli, "3\nlake/S\nmake/cake\nbake!\n", "--length 4")[1]
    assert "'cake' in 'make/cake' follows a slash, so it is taken as Hunspell flags;" in notes
    assert "line 4, the word 'bake' in 'bake!' is left out;" in notes


@pytest.mark.parametrize("length", ["", "--length 5"])
@pytest.mark.parametrize(
    "text",
    [
        "Five-letter words:\ncrane\nslate\n",
        "My words:\ncrane\nslate\n",
        "My words\nword,weight\ncrane,1\nslate,2\n",
        "words: crane, slate",
        "My words: crane, slate",
    ],
)
def test_a_note_says_that_a_title_or_a_label_is_taken_as_a_heading(cli, text, length):
    words, notes = listed(cli, text, length)
    assert words == ["CRANE", "SLATE"]
    assert f"'words' in '{text.splitlines()[0]}' is taken as part of a heading;" in notes
    assert "left out" not in notes


def test_accents_are_composed_to_the_end_of_a_long_line(cli):
    assert listed(cli, "lake " * 300 + "e\u0301tat", "--length 4") == (["LAKE", "\xc9TAT"], "")


@pytest.mark.parametrize("command", ["hint", "review BAKE=-ggg", "solve"])
@pytest.mark.parametrize("first", ["0.00043196544276457883", "0.000431965442765"])
def test_weights_at_full_precision_are_rounded_and_noted(cli, command, first):
    Path("words.txt").write_text(f"bake,{first}\ncake,1.2e-05\nlake,1e-14\nmake,0\n")
    line = f"{command} --per-slot --words words.txt"
    weights = cli(f"{line} --json").data["game"]["weights"]
    assert weights[0] / weights[1] == pytest.approx(float(first) / 1.2e-05, rel=1e-4)
    assert weights[2:] == [1, 0]
    said = " ".join(cli(line).out.split())
    assert f"add up to {sum(weights):,}. Every total and proof is for these rounded" in said


def test_weights_for_pegs_are_rounded_with_the_others_counted(cli):
    Path("odds.txt").write_text("11,0.1234567\n12,1e-300\nothers,0.9\n")
    weights = cli("solve -g 2x3 --weights odds.txt --json").data["game"]["weights"]
    assert weights[1] == 1
    assert abs(sum(weights) - ROUNDED_WEIGHT) < len(weights)
    assert MAX_SEARCHED == _core.MAX_WEIGHT


@pytest.mark.parametrize("length", [None, 4, 5])
@pytest.mark.parametrize(
    "text",
    ["bake\ncake\nbake\n", "\nBAKE\nCAKE", "word\nbake\ncake", "turn\nbake\ncake", "bake\ncakes"],
)
def test_the_quick_way_through_a_plain_list_changes_nothing(text, length, monkeypatch):
    def outcome():
        try:
            return read_words(text, length)
        except keypeg.InputError as error:
            return str(error)

    quickly = outcome()
    monkeypatch.setattr("keypeg._lists.read._plain_words", lambda text, length: [])
    assert outcome() == quickly
