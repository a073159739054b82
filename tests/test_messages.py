"""Errors and notes are data, and each interface words their remedies for itself."""

import ast
import copy
import json
import pickle
import re
import shlex
import urllib.error
import urllib.request
from pathlib import Path

import click
import pytest

import keypeg
from keypeg import IllegalError, Note, Position, Remedy, read_rows
from keypeg._cli import main
from keypeg._web import remedies

SOURCE = Path(keypeg.__file__).parent
COMMANDS = [main.get_command(None, name) for name in main.list_commands(click.Context(main))]
FLAGS = {flag for command in COMMANDS for option in command.params for flag in option.opts}
FLAG = re.compile(f"({'|'.join(flag for flag in FLAGS if flag.startswith('--'))})(?![\\w-])")
# Each is refused, with a remedy that has a value.
REFUSED = [
    ("1122 1 0\n1347 0 1", "4x6"),
    ("0011 1 0", "4x6"),
    ("1234 3 1", "4x6"),
    ("1122 1", "4x6"),
]
NOTED = ["1122 1 2", "1122 XO", "RGBY 1b", "1278=1b0w", "1234=0b0w 5566=0b0w"]


def post(server, path, **request):
    address, headers = f"http://127.0.0.1:{server.port}{path}", {"Content-Type": "application/json"}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(
            urllib.request.Request(address, json.dumps(request).encode(), headers)
        )
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        return json.load(response)


@pytest.fixture(scope="module")
def nodes():
    """The statements, calls and constants of every module outside the command line."""
    return [
        (path.name, node)
        for path in SOURCE.rglob("*.py")
        if "_cli" not in path.relative_to(SOURCE).parts
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Expr | ast.Call | ast.Constant)
    ]


def test_only_the_command_line_names_a_flag(nodes):
    """A docstring is no message, so it may."""
    docstrings = {node.value for _, node in nodes if isinstance(node, ast.Expr)}
    strings = [
        (name, node.value)
        for name, node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
    ]
    for path in SOURCE.rglob("*.js"):
        # A whole string such as "--pegs" is a variable of the style sheet.
        strings += [(path.name, re.sub(r'"--\w+"', "", path.read_text(encoding="utf-8")))]
    assert [(name, found[0]) for name, text in strings if (found := FLAG.search(text))] == []


def test_every_argument_that_a_remedy_names_has_a_flag(nodes):
    names = {
        keyword.arg.replace("_", "-")
        for _, node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Remedy"
        for keyword in node.keywords
        if keyword.arg
    }
    assert "game" in names
    assert [name for name in names if not FLAGS & {f"--{name}", f"--no-{name}"}] == []


def test_every_control_that_a_remedy_names_is_on_the_page():
    page = "".join(path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.js"))
    assert [label for label in remedies._CONTROLS.values() if f'"{label}"' not in page] == []


def test_one_error_in_four_wordings(server, cli):
    text = "# Monday\n1122 1 0\n1347 0 1"
    with pytest.raises(IllegalError) as caught:
        read_rows(text, "4x6")
    error = caught.value
    assert (error.row, error.line, error.remedy.choices) == (2, 3, ({"game": "4x7"},))
    start = f"row 2 (line 3): {error.reason}; "
    assert error.args == (str(error),) == (start + "game='4x7' would fit",)
    assert cli("hint -g 4x6", text).err == (
        f"keypeg: {start}--game 4x7 would fit\n"
        "keypeg: the rows that were read: --game 4x6 1122=1b0w\n"
    )
    refusal = post(server, "/api/hint", text=text, game="4x6")
    assert (len(refusal.pop("questions")), len(refusal.pop("read")["rows"])) == (1, 1)
    assert refusal == {
        "error": start + '"game": "4x7" would fit',
        "field": "text",
        "row": 2,
        "line": 3,
        "remedies": [{"text": '"game": "4x7"', "request": {"game": "4x7"}}],
    }
    page = post(server, "/_page/read", text=text, game="4x6")
    assert page["error"] == start + "“Game: 4x7” would fit"


@pytest.mark.parametrize(("text", "game"), REFUSED)
def test_a_remedy_works_in_each_interface(server, cli, text, game):
    with pytest.raises(keypeg.InputError) as caught:
        read_rows(text, game)
    assert not FLAG.search(str(caught.value))
    assert read_rows(text, **{"game": game, **caught.value.remedy.choices[0]}).rows

    refusal = cli(f"hint -g {game}", text).err
    flags = shlex.split(re.search(r"--\S+( \S+(?= would| or))?", refusal)[0])
    assert cli(f"hint -g {game} --seconds 0", *flags, text).status == 0

    for path in "/api/hint", "/_page/hint":
        request = {"text": text, "game": game, "seconds": 0}
        answer = post(server, path, **request)
        assert not FLAG.search(json.dumps(answer))
        assert post(server, path, **request | answer["remedies"][0]["request"])["guess"]


@pytest.mark.parametrize("text", NOTED)
def test_notes_name_flags_on_the_command_line_alone(server, cli, text):
    assert FLAG.search(cli("hint --seconds 0", text).out)
    assert FLAG.search(" ".join(cli("hint --seconds 0 --json", text).data["notes"]))
    for path in "/api/hint", "/_page/hint":
        notes = " ".join(post(server, path, text=text, seconds=0)["notes"])
        assert re.search("“" if "page" in path else '"', notes)
        assert not FLAG.search(notes)


def test_the_web_leaves_out_a_remedy_that_it_cannot_offer():
    error = keypeg.TooLargeError("no room", remedy=Remedy("give less {}", memory=None))
    for for_page in True, False:
        assert keypeg._errors.word_error(error, remedies.wording(for_page=for_page)) == ("no room")


def test_compare_refuses_before_it_plays_and_names_no_option_that_it_lacks(cli, monkeypatch):
    rows = "0123456=0b0w 7777777=2b0w"
    monkeypatch.setattr("keypeg._io.memory.available", lambda: 50 << 20)
    assert "--consistent would fit" in cli("solve -g 7x10 --strategy knuth", rows).err
    monkeypatch.delattr("keypeg._search.compare.solve")
    assert cli("compare -g 7x10", rows).err.endswith("; add rows, or choose a smaller game\n")


def test_notes_are_strings_with_fields():
    notes = read_rows("My game\n1122 1 2").notes
    assert all(isinstance(note, Note) and isinstance(note, str) for note in notes)
    assert [note.line for note in notes if "My game" in note] == [1]
    (remedy,) = [note.remedy for note in notes if note.remedy]
    assert remedy.choices == ({"reply": "white-black"}, {"reply": "black-total"})


def test_a_position_names_the_row_at_fault():
    with pytest.raises(IllegalError, match=r"^row 2: ") as caught:
        Position(keypeg.Game(4, 6), [("1122", (1, 0)), ("1111", (0, 1))])
    assert caught.value.row == 2


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_fields_survive_copying(clone):
    remedy = Remedy("use {}", game="4x7")
    for message in (
        IllegalError("no", row=2, line=3, remedy=remedy),
        keypeg.StrategyError("no", "1122", line=3),
        Note("No.", line=3, remedy=remedy),
    ):
        twin = clone(message)
        assert (type(twin), str(twin)) == (type(message), str(message))
        assert repr(vars(twin)) == repr(vars(message))


def test_errors_are_built_as_any_exception_is():
    assert [str(IllegalError(*args)) for args in ([], ["no"], ["no", 2])] == ["", "no", "('no', 2)"]
    assert IllegalError("no", 2).args == ("no", 2)
