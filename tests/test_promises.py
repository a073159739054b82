"""What programs rely on: public names, flags, routes and JSON keys.

samples/promises.txt has a line for each. A new feature adds to them; nothing is taken away.
"""

import dataclasses
import inspect
import json
import subprocess
import sys
import typing
import urllib.request
from pathlib import Path

import click
import pytest

import keypeg
from keypeg._cli import main
from keypeg._report.answer import Answer
from keypeg._web import query, routes

SAMPLES = Path(__file__).parent / "samples"
PROMISED = (SAMPLES / "promises.txt").read_text(encoding="utf-8")
ANSWERS = {
    "hint": "hint 1122=1b0w 1344=0b1w 3526=1b2w --why 1111 --tries 5 --seconds 60",
    "hint at a dead end": "hint 1122=1b0w 1122=2b0w",
    "hint with no guess": "hint -g 4x4 1234=1b1w --strategy pope",
    "hint --steps": "hint --steps -g 2x3 12=0b2w --seconds 60",
    "puzzle": "puzzle --seed 1",
    "puzzle --count": "puzzle --seed 1 --count 2",
    "puzzle --check": "puzzle --check 682=1b0w 206=0b2w",
    "review": "review 1122=1b0w",
    "play": "play --seed 1",
    "assist": "assist",
    "solve": "solve -g 3x3 112=1b0w",
    "solve --estimate": "solve -g 3x3 --estimate",
    "rank": "rank -g 2x2",
    "compare": "compare -g 3x3",
    "value": "value -g 2x3",
    "verify": f"verify {SAMPLES / 'strategy-v1.json'}",
    "audit": "audit proof.checkpoint",
}


def promised(kind):
    lines = [line.split(": ", 1) for line in PROMISED.splitlines()]
    return sorted(text for own, text in lines if own == kind)


def parameters(function):
    signature = inspect.signature(function)
    plain = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if not each.name.startswith("_") and each.name != "self"
    ]
    return str(inspect.Signature(plain))


def members(owner):
    """Those of its own that are public, and the fields that it has."""
    fields = dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ()
    own = [base for base in owner.__mro__[1:] if base.__module__ == Answer.__module__]
    names = [
        *vars(owner),
        *(name for base in own for name in vars(base)),
        *(field.name for field in fields),
    ]
    return {name: getattr(owner, name, None) for name in names if not name.startswith("_")}


def python_lines():
    made_by_users = "Game Goal Limit Node Position Reply Row StrategyError Tree".split()
    for name in keypeg.__all__:
        value = getattr(keypeg, name)
        if isinstance(value, tuple):
            yield from (f"{name} has {each}" for each in value)
            continue
        yield name + (
            parameters(value) if inspect.isfunction(value) or name in made_by_users else ""
        )
        if inspect.isclass(value) and not typing.get_origin(value):
            if issubclass(value, BaseException):
                yield from (f"{name} is a {base.__name__}" for base in value.__bases__)
            for own, member in members(value).items():
                is_method = inspect.isfunction(member) or inspect.ismethod(member)
                yield f"{name}.{own}{parameters(member) if is_method else ''}"


def flag_lines():
    for name in main.list_commands(click.Context(main)):
        for option in main.get_command(click.Context(main), name).params:
            choices = getattr(option.type, "choices", [""])
            for flag in option.opts:
                yield from (f"{name} {flag} {choice}".strip() for choice in choices)


def route_lines():
    for name in routes.PUBLIC:
        keys = [*query._BOARD_KEYS, *routes.ROUTES[name].keys.split()]
        yield from (f"/api/{name} takes {key}" for key in keys)


def keys_of(value, path=""):
    if isinstance(value, list):
        return set().union(*(keys_of(each, path) for each in value))
    if not isinstance(value, dict) or path.endswith(".parts"):
        return set()
    return set().union(
        *({f"{path}.{key}"} | keys_of(each, f"{path}.{key}") for key, each in value.items())
    )


@pytest.mark.parametrize(
    ("kind", "lines"), [("python", python_lines), ("flag", flag_lines), ("route", route_lines)]
)
def test_the_interface_is_as_promised(kind, lines):
    assert sorted(lines()) == promised(kind)


@pytest.mark.parametrize("name", ANSWERS)
def test_the_keys_of_an_answer_are_as_promised(cli, name):
    if name == "audit":
        cli("solve -g 3x3 112=1b0w --checkpoint proof.checkpoint")
    answer = cli(f"{ANSWERS[name]} --json", typed="1122\n1 0\n").data
    assert " ".join(sorted(key[1:] for key in keys_of(answer))) == "".join(promised(f"json {name}"))


@pytest.mark.parametrize("route", ["compare", "export", "sheet"])
def test_the_keys_that_only_the_api_has_are_as_promised(server, route):
    address, headers = f"http://127.0.0.1:{server.port}", {"Content-Type": "application/json"}
    request = urllib.request.Request(f"{address}/api/{route}", b'{"game": "3x3"}', headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        assert " ".join(sorted(json.load(response))) == "".join(promised(f"json /api/{route}"))


def test_a_program_written_against_the_first_release_prints_what_it_did(tmp_path):
    program = SAMPLES / "program_e125385.py"
    printed = subprocess.check_output([sys.executable, program], cwd=tmp_path, text=True)
    assert printed == program.with_suffix(".txt").read_text(encoding="utf-8")


def test_errors_have_their_attributes():
    with pytest.raises(keypeg.ContradictionError) as caught:
        keypeg.hint(keypeg.Position.parse("1122=1b0w 1122=2b0w"))
    common = {"reason": "no", "row": None, "line": None, "column": None, "remedy": None}
    assert set(vars(caught.value)) == {"position", "conflict", "repairs", "other_rules", *common}
    assert vars(keypeg.StrategyError("no", "1122")) == {"secret": "1122", **common}
    assert vars(keypeg.Note("no")).keys() == common.keys() - {"column"}
    assert vars(keypeg.Remedy("use {}", game="4x7")).keys() == {"text", "choices"}
    assert vars(keypeg.Interrupted(1)) == {"result": 1}


def test_every_public_class_and_function_has_a_docstring_of_its_own():
    for name in set(keypeg.__all__) - {"FORMATS", "STRATEGIES", "Strategy"}:
        value = getattr(keypeg, name)
        assert not value.__doc__.startswith(f"{name}("), name  # Which a dataclass would get.
        for own, member in members(value).items() if inspect.isclass(value) else ():
            assert not (inspect.isroutine(member) or type(member) is property) or member.__doc__, (
                own
            )
