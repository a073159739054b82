"""The lists that ship with keypeg, and the tool that makes them."""

import ast
import operator
import re
import runpy
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

from keypeg._model import lists

ROOT = Path(__file__).parents[2]
TOOL = ROOT / "tools" / "make_words.py"
SHIPPED = Path(lists.__file__).parent
SCOWL = Path("/usr/share/dict/scowl")
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


@pytest.fixture(scope="module")
def tool():
    return SimpleNamespace(**runpy.run_path(str(TOOL)))


@pytest.fixture(scope="module")
def weights():
    return dict(zip(*lists.five_letter_words(), strict=True))


def value_of(node):
    if isinstance(node, ast.Constant):
        return Fraction(node.value)
    return OPERATORS[type(node.op)](value_of(node.left), value_of(node.right))


def test_the_words_are_sorted_and_have_five_capitals():
    words, _ = lists.five_letter_words()
    marked = re.findall("obscure (.*)", (SHIPPED / "words-5.txt").read_text("ascii"))
    obscure = set(" ".join(marked).split())
    assert (len(words), len(obscure)) == (11448, 4733)
    assert list(words) == sorted(set(words))
    assert all(re.fullmatch("[A-Z]{5}", word) for word in words)
    assert obscure < set(words)


def test_the_weights_leave_room_for_totals_in_30_bits(weights):
    assert min(weights.values()) == 1
    assert 6 * sum(weights.values()) < 2**27


def test_rare_and_inflected_words_weigh_less(weights):
    assert weights["HOUSE"] > weights["PILAF"] > weights["ASKED"] > weights["BOOKS"]
    assert min(weights[word] for word in ("GLASS", "FOCUS", "BREED")) > weights["PILAF"]


def test_offensive_words_are_left_out(tool, weights):
    assert {len(word) for word in tool.OFFENSIVE} == {5}
    assert not {word.upper() for word in tool.OFFENSIVE} & weights.keys()


def test_the_notice_is_among_the_license_files():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert "src/keypeg/_model/lists/LICENSE-scowl" in project["license-files"]
    notice = (SHIPPED / "LICENSE-scowl").read_text("utf-8")
    for holder in "Kevin Atkinson", "Princeton University", "J Ross Beresford", "Geoff Kuenning":
        assert holder in notice


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_the_tool_weighs_a_small_source(tool, tmp_path, encoding):
    files = {
        "english-words.10": "book books ask asked try tries breed Paris cat's longer",
        "american-words.20": "color",
        "british-words.10": "fibre",
        "english-words.35": f"éclat {min(tool.OFFENSIVE)}",
        "english-words.70": "bree color",
        "english-words.80": "zoppo",
        "english-words.95": "aalii",
        "english-abbreviations.10": "assoc",
        "special-hacker.50": "xterm books",
    }
    for name, words in files.items():
        (tmp_path / name).write_text(words.replace(" ", "\n"), encoding)
    assert tool.words_text(tmp_path).splitlines() == [
        "5000 known BREED COLOR",
        "4000 known ECLAT",
        "1750 known FIBRE",
        "150 known ASKED",
        "10 obscure XTERM ZOPPO",
        "10 known BOOKS TRIES",
    ]


def test_the_tool_refuses_a_folder_without_scowl(tmp_path):
    command = [sys.executable, TOOL, tmp_path, "--output", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "lacks SCOWL's file english-words.10" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not SCOWL.is_dir(), reason="Debian's package scowl is not installed")
def test_scowl_gives_the_shipped_words(tool):
    shipped = (SHIPPED / "words-5.txt").read_text("ascii")
    assert tool.words_text(SCOWL).splitlines() == shipped.splitlines()


@pytest.mark.parametrize(("length", "count"), [(6, 206), (8, 17723)])
def test_the_equations_are_true_and_keep_the_rules(length, count):
    equations = lists.equations(length)
    assert len(set(equations)) == len(equations) == count
    for equation in equations:
        assert len(equation) == length
        assert re.fullmatch(r"[1-9]\d*([-+*/][1-9]\d*)+=(0|[1-9]\d*)", equation)
        left, right = equation.split("=")
        assert value_of(ast.parse(left, mode="eval").body) == int(right), equation


@pytest.mark.parametrize("length", [6, 8])
def test_the_tool_gives_the_shipped_equations(tool, length):
    assert tuple(tool.equations(length)) == lists.equations(length)
