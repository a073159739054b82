"""The limits on input, each from both sides."""

import itertools
import json
import string
import unicodedata

import pytest
from word_lists import read_words

import keypeg
from keypeg import Game, Node, Reply, StrategyError, TooLargeError, Tree
from keypeg._formats import csv_lines
from keypeg._io import memory
from keypeg._model.game_data import game_data
from keypeg._notation.text import plain


def words(count):
    letters = itertools.product(string.ascii_uppercase, repeat=4)
    return " ".join(map("".join, itertools.islice(letters, count)))


@pytest.mark.parametrize(
    ("read", "text", "most"),
    [
        (keypeg.read_rows, lambda n: "1122=1b0w\n" * n, 1000),
        (keypeg.read_rows, lambda n: "1122 1 0\n" * n, 1000),
        (keypeg.read_rows, lambda n: "# note\n" * (n - 1) + "1122 1 0", 5000),
        (keypeg.read_rows, lambda n: "1122 1 0\n" + "#".ljust(n - 8, "x"), 100_000),
        (keypeg.read_rows, lambda n: "Guess,White,Black,".ljust(n, "x") + "\n1122,0,1", 1000),
        (read_words, words, 100_000),
        (read_words, "TRAIN BRAIN".ljust, 2_097_152),
    ],
    ids=["canonical rows", "rows", "lines", "board", "header", "words", "word list"],
)
def test_the_limits_on_rows_and_words(read, text, most):
    assert read(text(most))
    with pytest.raises(TooLargeError, match=f"over {most:,} "):
        read(text(most + 1))


@pytest.mark.parametrize("columns", [1024, 16_384])
def test_a_header_keeps_its_order_before_every_empty_column_of_a_sheet(columns):
    text = "".join(line + "," * columns + "\n" for line in ("Guess,White,Black", "1122,0,1"))
    assert keypeg.read_rows(text).rows == (("1122", (1, 0)),)


def test_a_long_run_of_accents_is_composed_in_short_pieces(monkeypatch):
    """Composing is quadratic in the length of a run."""
    normalize, lengths = unicodedata.normalize, []

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    assert plain("gru\u0308n " + "\u0301\u0323" * 1000).startswith("gr\xfcn ")
    assert max(lengths) <= 30


def as_json(game, tree, rows=()):
    head = {"format": "keypeg-strategy", "version": 1, "game": game_data(game), "rows": rows}
    return f'{json.dumps(head)[:-1]},"tree":{tree}}}'


def deep(name, guesses):
    """A strategy for 1x2 that keeps playing 1, and at last plays 2."""
    wasted = guesses - 1
    return {
        "json": as_json(
            Game(1, 2), '{"guess":"1","branches":{"0b0w":' * wasted + '"2"' + "}}" * wasted
        ),
        "braces": "{A:{00:" * wasted + "B" + "}}" * wasted,
        "knuth": "2(1:" + "1(1:" * (wasted - 1) + "1" + ";0)" * (wasted - 1) + ";1)",
        "csv": "1,1\n2," + "1," * wasted + "2\n",
    }[name]


@pytest.mark.parametrize("name", ["json", "csv", "braces", "knuth"])
def test_a_strategy_may_be_200_guesses_deep(cli, name):
    for other in keypeg.FORMATS:
        assert cli(f"verify {save(deep(name, 200))} --json -o out.{other}").data["worst"] == 200
        assert other in ("dot", "svg") or cli(f"verify out.{other} --json").data["worst"] == 200
    for guesses in 201, 5000, 100_000:
        run = cli(f"verify {save(deep(name, guesses))} -o out.json")
        assert (run.status, run.err.count("\n"), "200 guesses" in run.err) == (2, 1, True)


def save(text):
    with open("strategy", "w", encoding="utf-8") as file:
        file.write(text)
    return file.name


@pytest.mark.parametrize("name", keypeg.FORMATS)
def test_a_tree_that_is_too_deep_to_read_is_not_written(name):
    chain, loop = Node("2"), Node("1")
    loop.branches[Reply(0, 0)] = loop
    for _ in range(200):
        chain = Node("1", {Reply(0, 0): chain})
    for root in chain, loop:
        with pytest.raises(StrategyError, match="over 200 guesses"):
            keypeg.format_tree(Tree(Game(1, 2), root), name)


def test_the_first_secret_without_a_leading_zero_is_found_at_once():
    tree = Tree(Game(20, 10, leading_zero=False), Node("1" * 20))
    assert keypeg.verify(tree).secret == "1" + "0" * 19


def test_listing_the_secrets_after_rows_has_an_end(monkeypatch):
    monkeypatch.setattr("keypeg._model.tree._MAX_CHECKS", 10_000)
    rows = [{"guess": "0" * 20, "black": black, "white": None} for black in (1, 2)]
    with pytest.raises(TooLargeError, match="10,000 checks"):
        keypeg.verify(keypeg.parse_tree(as_json(Game(20, 10), f'"{"1" * 20}"', rows)))


def test_a_file_that_would_not_fit_in_memory_is_refused(cli, monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 60 << 20)
    assert cli(f"verify {save('A'.ljust(1 << 20))}").status == 0
    assert "over 1 MB" in cli(f"verify {save('A'.ljust(1 + (1 << 20)))}").err
    short_lines = save("1,1\n" * 200_000)
    assert "200,000 lines is too large" in cli(f"verify {short_lines}").err


def test_a_text_that_is_no_csv_is_refused_by_its_first_lines(monkeypatch):
    lines = (csv_lines.Line(number, ["junk"]) for number in range(1, 1000))
    monkeypatch.setattr(csv_lines, "_filled_lines", lambda *_: lines)
    with pytest.raises(keypeg.MalformedError, match="not json, braces, or a csv"):
        keypeg.parse_tree("junk")
    assert next(lines).number == 22


def test_a_csv_may_have_20_lines_of_titles():
    assert keypeg.verify(keypeg.parse_tree("Title\n" * 20 + "1,1\n2,1,2\n")).total == 3
    with pytest.raises(keypeg.MalformedError):
        keypeg.parse_tree("Title\n" * 21 + "1,1\n2,1,2\n")
