"""Each command's help, and the examples in it."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import keypeg
from keypeg._cli import main

COMMANDS = main.list_commands(click.Context(main))


def examples(help_text):
    """The arguments of each. Two spaces set off a remark."""
    block = help_text.partition("Examples:\n")[2].partition("\n\n")[0]
    return [shlex.split(line.strip().split("  ")[0])[1:] for line in block.splitlines()]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder with the strategies and the proof that the examples name."""
    folder = tmp_path_factory.mktemp("saved")
    tree = keypeg.solve(keypeg.Game(2, 3), checkpoint=folder / "proof.checkpoint").tree
    for name in "best.json", "my-games.csv":
        keypeg.write_tree(tree, folder / name)
    return folder


@pytest.fixture
def files(cli, saved):
    """Those that the examples name."""
    shutil.copytree(saved, ".", dirs_exist_ok=True)
    Path("screen.txt").write_text("BAKE CAKE FAKE LAME CAME\n")
    Path("game.csv").write_text("guess,black,white\n11234,0,2\n")
    Path("mine.py").write_text("def choose(position):\n    return position.candidates[0]\n")
    Path("dana.js").write_text(re.search(r"const .*}\)\);", cli("compare -h").out, re.DOTALL)[0])
    Path("class").mkdir()
    shutil.copy("mine.py", "class")


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_command_has_examples_that_work(cli, command):
    found = examples(cli(f"{command} --help").out)
    assert found
    for name, *arguments in found:
        assert name == command or not command
        if name == "serve":  # It would not end.
            parent = click.Context(main, **main.context_settings)
            main.get_command(parent, name).make_context(name, arguments, parent)
            continue
        if "node dana.js" in arguments and not shutil.which("node"):
            continue
        seconds = "60" if name == "puzzle" else "0.2"  # A puzzle is whole or is an error.
        run = cli(name, *arguments, "--seconds", seconds, typed="")
        timed_out = run.status == 1 and re.search("Time ran out|No strategy was finished", run.out)
        assert run.status == 0 or timed_out, (arguments, run)
        assert "passed over" not in run.out


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_the_terminal_and_names_every_choice(cli, command):
    text = cli(f"{command} -h").out
    assert max(map(len, text.splitlines())) <= 80
    joined = re.sub(r"-\n +", "-", text)
    for option in main.get_command(click.Context(main), command).params:
        assert all(choice in joined for choice in getattr(option.type, "choices", ()))


def test_help_names_every_strategy(cli):
    joined = re.sub(r"-\n +", "-", cli("solve --help").out)
    assert all(name in joined for name in keypeg.STRATEGIES)


def test_no_arguments_is_help(cli):
    assert cli("") == cli("--help") == cli("-h")
    assert cli("").status == 0


def test_it_runs_as_a_module():
    run = subprocess.run(
        [sys.executable, "-m", "keypeg", "--version"], capture_output=True, text=True, check=True
    )
    assert run.stdout == f"keypeg {keypeg.__version__}\n"
