"""The examples in the docstrings and the docs, and the links between the docs."""

import doctest
import importlib
import re
import shlex
import shutil
from pathlib import Path

import pytest

from keypeg import Game, Position

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "keypeg"
MODULES = sorted(path for path in SOURCE.rglob("*.py") if path.name != "__main__.py")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def module_name(path):
    return ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


def test_docstring_examples():
    paths = [path for path in MODULES if ">>> " in path.read_text(encoding="utf-8")]
    modules = [importlib.import_module(module_name(path)) for path in paths]
    names = {"Game": Game, "Position": Position}  # Any example may use these.
    results = [doctest.testmod(module, globs=names | vars(module)) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert sum(result.failed for result in results) == 0


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


def blocks(page, language):
    return [
        block.split("```")[0]
        for block in page.read_text(encoding="utf-8").split(f"```{language}\n")[1:]
    ]


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples_in_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0
    )
    assert doctest.DocTestRunner().run(test).failed == 0


def copy_shipped_results(arguments):
    """An example runs in an empty folder, so it needs a copy of each shipped file that it names."""
    for name in arguments:
        if name.startswith("results/"):
            Path("results").mkdir(exist_ok=True)
            shutil.copy(ROOT / name, name)


@pytest.mark.parametrize("page", pages_with("console"))
def test_command_examples_in_the_docs(page, cli):
    for block in blocks(page, "console"):
        for example in block.split("$ keypeg ")[1:]:
            line, _, shown = example.partition("\n")
            arguments = shlex.split(line)
            copy_shipped_results(arguments)
            printed = cli("", *arguments, "--seconds", "60").out
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """The names by which GitHub lets a link point to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_in_the_docs(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []
