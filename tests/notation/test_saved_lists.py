"""Lists and tables with what a spreadsheet or a chat has added to them."""

from pathlib import Path

import pytest

from keypeg import MalformedError, read_rows


def hint(cli, options, text):
    Path("list.csv").write_text(text)
    return cli(f"hint {options} list.csv --json")


@pytest.mark.parametrize("length", ["", "--length 5"])
def test_a_sum_below_words_of_several_lengths_is_not_taken_for_a_word(cli, length):
    refused = hint(cli, f"{length} --words", "bake,1\ncrane,2\nslate,4\nTotal,7\n")
    assert refused.status == 2
    assert "line 4: in 'list.csv': it is the sum of the weights" in refused.err


def test_a_sum_is_left_out_with_the_words_of_its_length(cli):
    game = hint(cli, "--length 4 --words", "bake,1\ncake,2\nslate,4\nTotal,7\n").data["game"]
    assert (game["words"], game["weights"]) == (["BAKE", "CAKE"], [1, 2])


def test_weights_without_a_header_may_follow_a_line_that_names_the_separator(cli):
    game = hint(cli, "--words", "sep=;\nbake;1\ncake;4\n").data["game"]
    assert (game["words"], game["weights"]) == (["BAKE", "CAKE"], [1, 4])


def test_total_may_be_a_word_with_a_weight_of_its_own(cli):
    game = hint(cli, "--length 5 --words", "bake,?\ncrane,2\ntotal,3\n").data["game"]
    assert (game["words"], game["weights"]) == (["CRANE", "TOTAL"], [2, 3])


def test_weights_may_stand_in_a_code_fence(cli):
    game = hint(cli, "--words", "```csv\nword,weight\nbake,1\ncake,4\n```\n").data["game"]
    assert (game["words"], game["weights"]) == (["BAKE", "CAKE"], [1, 4])


@pytest.mark.parametrize("code", ["1112.0", '"1,112"', "1.112E+03"])
def test_a_weighted_code_may_be_formatted_as_a_number(cli, code):
    game = hint(cli, "-g 4x2 --weights", f"code,weight\n{code},5\nothers,1\n").data["game"]
    assert game["weights"] == [1, 5] + [1] * 14


def test_a_missing_first_guess_does_not_make_the_others_wrong():
    with pytest.raises(MalformedError, match="cannot read 'n/a' as a guess") as caught:
        read_rows("Guess,Black,White\nn/a,1,0\n1344,0,1\n")
    assert [str(row) for row in caught.value.reading.rows] == ["1344=0b1w"]


def test_a_code_with_a_dot_between_its_pegs_is_not_taken_for_a_number(cli):
    Path("dots.csv").write_text("code;weight\n1.0;5\nothers;1\n")
    Path("plain.csv").write_text("code;weight\n10;5\nothers;1\n")
    dots, plain = (
        cli(f"solve -g 2x3 --symbols 012 --weights {name}.csv --json").data["total"]
        for name in ("dots", "plain")
    )
    assert dots == plain
