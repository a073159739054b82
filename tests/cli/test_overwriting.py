"""No command destroys a file that it reads, that it also writes, or that holds a proof."""

import json
import os
import shlex
import subprocess
import sys
import zlib
from pathlib import Path

import click
import pytest

import keypeg
from keypeg._cli import main, options, overwriting
from keypeg._io import files

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, and /dev/stdout")

SAMPLES = Path(__file__).parents[1] / "samples"
SOLVER = "def choose(position):\n    return position.candidates[0]\n"
PYTHON = shlex.quote(sys.executable)


def header(**fields):
    text = json.dumps(fields)
    return f"{zlib.crc32(text.encode()):08x} {text}\n"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def folder(cli):
    """The current folder, with a file of every kind."""
    tree = keypeg.build_tree(keypeg.Game(2, 2), "simple")
    texts = {
        "words.txt": "cat cot dog",
        "game.csv": "11,1,0",
        "empty.txt": "",
        "me.py": SOLVER,
        "helper.py": "",
        "package/__init__.py": "raise SystemExit('The check must not run this.')",
        "package/mine.py": SOLVER,
        "dana.js": "// A solver.",
        "best.json": keypeg.format_tree(tree),
        "class/alice.csv": keypeg.format_tree(tree, "csv"),
        "class/bob.md": "# My strategy\n",
        "class/carol.svg": keypeg.format_tree(tree, "svg"),
        "class/empty.csv": "",
    }
    for name, text in texts.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture
def refused(cli, folder, monkeypatch):
    """Runs a command line that must be refused before any work, and returns its message."""

    def run(line):
        for work in "solve", "rank", "compare", "verify", "audit":
            monkeypatch.setattr(keypeg, work, lambda *_, **__: pytest.fail("the work began"))
        before = contents()
        ran = cli("", *shlex.split(line))
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
        assert contents() == before
        return ran.err

    return run


# A command line that lacks only the name of its output, and a file that the command reads.
INPUTS = [
    ("solve --words words.txt -o", "words.txt"),
    ("solve --file game.csv -o", "game.csv"),
    ("solve --file empty.txt --checkpoint", "empty.txt"),
    ("solve --strategy me.py -o", "me.py"),
    ("solve --strategy me.py:choose -o", "me.py"),
    ("solve --strategy me:choose -o", "me.py"),
    ("solve --strategy package.mine:choose -o", "package/mine.py"),
    ("solve --strategy package.mine:choose -o", "package/__init__.py"),
    ("solve --strategy best.json -o", "best.json"),
    ("rank --file game.csv -o", "game.csv"),
    ("rank --words words.txt --format csv -o", "words.txt"),
    ("verify best.json -o", "best.json"),
    ("verify class/alice.csv --file game.csv -o", "game.csv"),
    ("compare --strategy me.py --strategy class/alice.csv -o", "class/alice.csv"),
    ("compare --strategy class -o", "class/alice.csv"),
    ("compare --strategy class/ -o", "class/bob.md"),
    ("compare --strategy class -o", "class/empty.csv"),
    ("compare --strategy class --plot", "class/carol.svg"),
    (f'compare --program "{PYTHON} dana.js" --format csv -o', "dana.js"),
    (f'compare --program "{PYTHON} me.py --table=game.csv" -o', "game.csv"),
]


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize(("line", "path"), INPUTS)
def test_an_input_is_not_overwritten_by_any_of_its_names(refused, line, path, link):
    if link:
        link(path, path := f"link{Path(path).suffix}")
    message = refused(f"{line} ./{path}")
    assert f"would overwrite './{path}', which is also" in message


def test_a_file_that_a_folder_of_solvers_links_to_is_not_overwritten(refused):
    os.symlink("../game.csv", "class/erin.csv")
    assert "in the folder of solvers 'class'" in refused("compare --strategy class -o game.csv")


@pytest.mark.parametrize(
    "line", ["solve --strategy me.py", "compare --strategy class", "solve", "rank"]
)
def test_a_module_that_a_solver_may_import_is_not_overwritten(refused, line):
    assert "a solver may import" in refused(f"{line} --format csv -o helper.py")


@pytest.mark.parametrize("word", ["dana", "./dana"])
def test_a_file_that_a_program_names_without_its_suffix_is_not_overwritten(refused, word):
    assert "may run" in refused(f'compare --program "{PYTHON} {word}" --format csv -o dana.js')


def test_a_programs_grades_may_be_named_after_it(cli):
    for _ in range(2):
        ran = cli("compare -g 2x2 -o dana.csv --program", f"{PYTHON} dana")
        assert "saved as" in ran.out.lower()


@pytest.mark.parametrize(
    ("line", "other"),
    [
        ("solve --checkpoint new -o new", "the file for --checkpoint"),
        ("solve -o here/new --checkpoint new", "the file for --checkpoint"),
        ("solve --checkpoint new -o dangling", "the file for --checkpoint"),
        ("solve --checkpoint new -o new.lock", "the lock file for --checkpoint"),
        ("compare --plot new.svg --format csv -o new.svg", "the file for --"),
    ],
)
def test_two_outputs_cannot_share_a_file(refused, line, other):
    os.symlink(".", "here")
    os.symlink("new", "dangling")
    assert other in refused(line)


@pytest.mark.parametrize(
    ("line", "stream"),
    [
        ("solve -g 2x2 --file - -o game.csv", "stdin"),
        ("solve -g 2x2 --file /dev/stdin -o game.csv", "stdin"),
        ("verify - -o game.csv", "stdin"),
        ("solve -g 2x2 -o game.csv", "stdout"),
        ("solve -g 2x2 -o /dev/stdout", "stdout"),
        ("solve -g 2x2 -o game.csv", "stderr"),
    ],
)
def test_a_file_that_the_shell_redirects_is_not_overwritten(folder, line, stream):
    with open("game.csv", "r" if stream == "stdin" else "a") as file:
        ran = subprocess.run(
            [sys.executable, "-m", "keypeg", *line.split()],
            **{"stderr": subprocess.PIPE, stream: file},
            text=True,
        )
    kept = Path("game.csv").read_text()
    assert (ran.returncode, kept.startswith("11,1,0")) == (2, True)
    assert "would overwrite" in (ran.stderr or kept)


PROOFS = [
    *((path.read_text(), "a checkpoint") for path in sorted(SAMPLES.glob("*.checkpoint"))),
    ('00000000 {"format":"keypeg-checkpoint","ver', "a checkpoint"),
    (header(checkpoint="0123", format="keypeg-recheck"), "a recheck record"),
]


@pytest.mark.parametrize(("text", "kind"), PROOFS, ids=range(len(PROOFS)))
def test_no_output_replaces_a_proof(refused, text, kind):
    tree = keypeg.read_tree("best.json")
    Path("proof.svg").write_text(text)
    os.symlink("proof.svg", "link.svg")
    lines = "solve -o", "verify best.json -o", "rank --format csv -o", "compare --plot"
    before = contents()
    for name in "proof.svg", "link.svg":
        for line in lines:
            assert f"it is {kind}, so it is left as it is" in refused(f"{line} {name}")
        with pytest.raises(keypeg.InputError, match=f"it is {kind}"):
            keypeg.write_tree(tree, name)
    assert contents() == before


def test_a_proof_that_appears_during_a_run_is_kept_and_so_is_the_strategy(cli, monkeypatch):
    def solve(*given, **options):
        real(keypeg.Game(2, 2), checkpoint="shared")
        return real(*given, **options)

    real = keypeg.solve
    monkeypatch.setattr(keypeg, "solve", solve)
    ran = cli("solve -g 2x3 -o shared")
    (draft,) = Path().glob("*.tmp")
    assert (ran.status, "it is a checkpoint; the new text is in" in ran.err) == (2, True)
    assert keypeg.audit("shared").valid
    assert keypeg.read_tree(draft).game == keypeg.Game(2, 3)


def test_a_recheck_record_is_replaced_only_by_another(tmp_path):
    path, newer = tmp_path / "record", header(format="keypeg-recheck", version=2)
    for text in header(format="keypeg-recheck"), newer:
        files.write_text(path, [text])
    with pytest.raises(keypeg.InputError, match="it is a recheck record"):
        files.write_text(path, [header(format="keypeg-checkpoint")])
    assert path.read_text() == newer


@pytest.mark.parametrize(
    "line",
    [
        "solve -g 2x2 --strategy knuth -o knuth",
        "solve -g 2x2 --strategy best.json -o other.json",
        "solve -g 2x2 --checkpoint proof -o best.json",
        "solve -g 2x2 -o /dev/null",
        "compare -g 2x2 --runs 1 --strategy one -o one/grades.csv --plot one/plot.svg",
        "compare -g 2x2 --runs 1 --strategy one -o one/grades.md",
    ],
)
def test_a_command_may_replace_what_it_saved_before(cli, folder, line):
    Path("one").mkdir()
    Path("one/me.py").write_text(SOLVER)
    for ran in cli(line), cli(line):
        assert (ran.status, "saved as" in ran.out.lower()) == (0, True)
    assert not list(Path().rglob("*.tmp"))


def test_every_command_that_names_a_file_checks_its_outputs():
    context = click.Context(main)
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        if any(isinstance(each.type, click.Path) for each in command.params):
            assert isinstance(command, options.Command), name


def test_every_option_that_names_a_file_is_known_to_be_read_or_written():
    context = click.Context(main)
    flags = {
        option.opts[-1]
        for name in main.list_commands(context)
        for option in main.get_command(context, name).params
        if isinstance(option, click.Option)
        and (isinstance(option.type, click.Path) or "FILE" in (option.metavar or ""))
    }
    assert flags - {*overwriting.REPLACED, *overwriting.RESUMED} == {
        "--file",
        "--words",
        "--guesses",
        "--weights",
        "--strategy",
    }
