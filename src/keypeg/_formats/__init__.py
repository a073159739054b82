"""Reading and writing strategy files. Each format has a module, and this one chooses among them."""

import os
import re
from collections.abc import Iterable, Iterator

from keypeg._errors import IllegalError, InputError, MalformedError, expect, is_whole, quote
from keypeg._formats import braces, columns, csv, drawing, json, knuth
from keypeg._io import files, memory
from keypeg._model.game import Game
from keypeg._model.game_rows import checked_rows
from keypeg._model.rows import RowLike
from keypeg._model.tree import Tree, check_depth

FORMATS = ("json", "csv", "braces", "dot", "knuth", "svg")
_WRITERS = {"json": json.write, "csv": csv.write, "braces": braces.write, "knuth": knuth.write}
_DRAWINGS = {"dot": drawing.dot, "svg": drawing.svg}
# These formats do not state their game, so each has a `game_of` as well as a `parse`.
_READERS = {"csv": csv, "braces": braces, "knuth": knuth, "columns": columns}
_SUFFIXES = {f".{name}": name for name in FORMATS} | {".txt": "braces", ".gv": "dot"}
_PICTURES = ".png .jpg .jpeg .gif .webp .bmp .tif .tiff .pdf .ps .eps .svgz".split()
_MEMORY_PER_BYTE = 60  # In the densest format, a byte of the file becomes this many in the tree.
_MAX_TITLE = 4000  # A file in Knuth's notation must start within this many characters.


def format_tree(tree: Tree, format: str = "json", *, depth: int | None = None) -> str:
    """The tree as text, in one of `FORMATS`. `dot` and `svg` may stop after `depth` guesses.

    >>> from keypeg import build_tree
    >>> print(format_tree(build_tree(Game(1, 3), "simple"), "csv"), end="")
    1,1
    2,1,2
    3,1,2,3
    """
    return "".join(_written(tree, format, depth))


def write_tree(
    tree: Tree, path: files.FilePath, format: str | None = None, *, depth: int | None = None
) -> None:
    """Write the tree atomically. The format defaults to the file's suffix, else `json`.

    A checkpoint or a recheck record is never replaced: that raises `InputError`.
    """
    files.check_output(path)
    files.write_text(path, _written(tree, format or format_of(path), depth))


def _written(tree: Tree, format: str, depth: int | None) -> Iterator[str]:
    expect(tree, Tree)
    check_format(format, tree.game, depth)
    check_depth(tree.root)
    return _DRAWINGS[format](tree, depth) if format in _DRAWINGS else _WRITERS[format](tree)


def parse_tree(text: str, game: Game | None = None, *, rows: Iterable[RowLike] = ()) -> Tree:
    """Read a tree in `json`, `csv`, `braces`, `knuth` or Wordle's columns; the text shows which.

    Only `json` holds the rules and the rows. In the other formats, the game defaults to the
    smallest one that has the file's codes, and the strategy starts from the empty board unless
    `rows` are given. `StrategyError` is raised if the games in a csv are not one strategy, or if a
    count in `knuth` is wrong. To check that the tree wins every game, use `verify`.

    >>> tree = parse_tree("{AA:{10:{AB:{02:BA}},00:BB}}")
    >>> tree.game, tree.root.guess
    (Game(2, 2), '11')
    """
    expect(text, str)
    text = text.removeprefix("\ufeff")
    format = sniff(text)
    if format != "json":
        game = game or game_of(text)
        tree: Tree = _READERS[format].parse(text, game, checked_rows(game, rows))
        return tree
    tree = json.parse(text)
    if game is not None:
        check_game(tree, game)
        if game.symbols != tree.game.symbols:
            raise IllegalError(f"the file's symbols are {tree.game.symbols}, not {game.symbols}")
    check_rows(tree, rows)
    return tree


def check_game(tree: Tree, game: Game) -> None:
    """Refuse a tree that is for another game. The two games may use different symbols."""
    if (str(game), game.words) != (str(tree.game), tree.game.words):
        raise IllegalError(f"the file holds a strategy for {tree.game}, not for {game}")
    for name in "guesses", "weights":
        if getattr(game, name) != getattr(tree.game, name):
            raise IllegalError(f"the file holds its own {name}, and they differ from those given")


def check_rows(tree: Tree, rows: Iterable[RowLike]) -> None:
    if checked_rows(tree.game, rows) not in ((), tree.rows):
        raise IllegalError("the file holds its own rows, and they differ from those given")


def sniff(text: str) -> str:
    """The name of the format that the text is in."""
    start = text.lstrip()
    if not start:
        raise MalformedError("the strategy file is empty")
    if start.startswith(("digraph", "<svg", "<?xml")):
        raise MalformedError(
            "dot and svg files are for drawing and cannot be read back; use json, csv, braces or "
            "knuth"
        )
    if re.match(r'\[|\{\s*(["}]|\Z)', start):
        return "json"
    if (found := columns.START.match(start)) and len(found[1]) == len(found[2]):
        return "columns"
    if knuth.START.search(text[:_MAX_TITLE]):
        return "knuth"
    bare_code = start.rstrip().isalpha() and start.rstrip().isupper()
    return "braces" if start[0] == "{" or bare_code else "csv"


def game_of(text: str) -> Game:
    """The game of a file that holds no rules, as far as the file's codes show it."""
    game: Game = _READERS[sniff(text)].game_of(text)
    return game


def read_tree(
    path: files.FilePath,
    game: Game | None = None,
    *,
    rows: Iterable[RowLike] = (),
    encoding: str | None = None,
) -> Tree:
    """Read a strategy file as `parse_tree` does. Its encoding is detected unless one is given."""
    return parse_tree(read_file(path, encoding), game, rows=rows)


def read_file(path: files.FilePath, encoding: str | None) -> str:
    return files.read_text(path, memory.available() // _MEMORY_PER_BYTE, encoding)


def format_of(path: files.FilePath) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if suffix in _PICTURES:
        raise InputError(f"a tree is drawn as .svg or .dot, not as {suffix}; convert one of those")
    return _SUFFIXES.get(suffix, "json")


def check_format(format: str, game: Game, depth: int | None = None) -> None:
    """Refuse a format that is unknown, cannot hold this game, or cannot stop at this depth."""
    if format not in FORMATS:
        raise InputError(f"{quote(format)} is not a format; choose from {', '.join(FORMATS)}")
    if depth is not None and format not in _DRAWINGS:
        raise InputError(f"only svg and dot can stop at a depth; {format} holds the whole tree")
    if depth is not None and not (is_whole(depth) and depth >= 1):
        raise InputError(f"the depth must be a whole number of at least 1, not {quote(depth)}")
    if format in ("braces", "knuth"):
        _READERS[format].check_fits(game)
