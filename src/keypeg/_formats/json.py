"""The `json` format, which is the only one that holds the rules and the rows."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from keypeg._errors import InputError, MalformedError, quote
from keypeg._model.game import Game
from keypeg._model.game_data import format_level, game_data
from keypeg._model.game_rows import checked_reply, row_data, rows_text
from keypeg._model.reply_rules import REPLY_RULES
from keypeg._model.rows import Reply, Row
from keypeg._model.tree import MAX_DEPTH, Node, Tree

NAME = "keypeg-strategy"
# Version 2 added total-only and per-slot replies, and version 3 added guesses, weights, hard mode
# and blanks. A game is written in the first version that can hold it.
VERSION = 3
_ROWS_SHOWN = 12  # An error names its place in the tree by at most this many rows.

_REQUIRED_RULES = {"pegs": int, "colors": int, "repeats": bool, "symbols": str}
_SWITCHES = "leading_zero", "hard", "blanks", *REPLY_RULES
_LISTS = "words", "guesses", "weights"

T = TypeVar("T")
_KINDS = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}


def write(tree: Tree) -> Iterator[str]:
    def data(node: Node) -> object:
        if not node.branches:
            return node.guess
        branches = {
            tree.game.rule.text(reply): data(child)
            for reply, child in sorted(node.branches.items())
        }
        return {"guess": node.guess, "branches": branches}

    whole = {
        "format": NAME,
        "version": 1 + format_level(tree.game),
        "game": game_data(tree.game),
        "rows": [row_data(row) for row in tree.rows],
        "tree": data(tree.root),
    }
    yield json.dumps(whole, separators=(",", ":"), ensure_ascii=False) + "\n"


def parse(text: str) -> Tree:
    data = _load(text)
    if not isinstance(data, dict) or data.get("format") != NAME:
        raise MalformedError(f'this JSON is not a strategy: it lacks "format": "{NAME}"')
    if not 1 <= (version := _field(data, "version", int)) <= VERSION:
        raise MalformedError(
            f"the file has format version {quote(version)}, and this keypeg reads up to {VERSION}"
        )
    game, rows = _game(_field(data, "game", dict)), []
    for number, row in enumerate(_field(data, "rows", list), 1):
        try:
            rows.append(_row(game, row))
        except InputError as error:
            raise MalformedError(f"in the file, {error.reason}", row=number) from None
    if "tree" not in data:
        raise MalformedError('"tree" is missing')
    path: list[Row] = []
    try:
        return Tree(game, _node(game, data["tree"], path, {}), rows)
    except InputError as error:
        shown = rows_text(game, path[:_ROWS_SHOWN]) + " ..." * (len(path) > _ROWS_SHOWN)
        where = f"after {shown}" if path else "at its root"
        raise MalformedError(f"in the tree, {where}: {error.reason}") from None


def _load(text: str) -> object:
    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        found: dict[str, object] = {}
        for key, value in pairs:
            if key in found:
                raise MalformedError(f"the key {quote(key)} appears twice in one object")
            found[key] = value
        return found

    try:
        return json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or not text.rstrip().endswith(("}", "]"))
        why = "the JSON ends early; the file looks truncated" if cut else f"bad JSON: {error.msg}"
        raise MalformedError(why, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise MalformedError(
            f"the JSON is nested too deeply; a strategy is at most {MAX_DEPTH} guesses deep"
        ) from None
    except MalformedError:
        raise
    except ValueError:
        raise MalformedError("the JSON holds a number that is too long") from None


def _field(data: Any, key: str, kind: type[T]) -> T:
    value = data.get(key) if isinstance(data, dict) else None
    if type(value) is not kind:
        raise MalformedError(f'"{key}" must be {_KINDS[kind]}')
    return value


def _game(data: dict[str, Any]) -> Game:
    rules: dict[str, Any] = {key: _field(data, key, kind) for key, kind in _REQUIRED_RULES.items()}
    rules |= {key: _field(data, key, bool) for key in _SWITCHES if key in data}
    rules |= {key: _field(data, key, list) for key in _LISTS if key in data}
    for key in "words", "guesses":
        if not all(isinstance(each, str) for each in rules.get(key, ())):
            raise MalformedError(f'"{key}" must be a list of strings')
    return Game(**rules)


def _row(game: Game, data: Any) -> Row:
    black, is_white_unknown = _field(data, "black", int), data.get("white", 0) is None
    reply = Reply(black, None if is_white_unknown else _field(data, "white", int))
    if "slots" in data:
        reply = Reply.from_slots(data["slots"])
    return Row(game.parse_code(_field(data, "guess", str)), checked_reply(game, reply))


def _node(game: Game, data: object, path: list[Row], replies: dict[str, Reply]) -> Node:
    """After an error, `path` holds the rows that lead to it. `replies` is a cache, by text."""
    if len(path) >= MAX_DEPTH:
        raise MalformedError(f"it is over {MAX_DEPTH} guesses deep")
    if isinstance(data, str):
        return Node(game.parse_code(data))
    node = Node(game.parse_code(_field(data, "guess", str)))
    for text, child in _field(data, "branches", dict).items():
        if text not in replies:
            replies[text] = game.rule.parse(game.pegs, text)
            if not game.rule.is_complete(replies[text]):
                raise MalformedError(f"the reply {text} needs its white count")
        reply = replies[text]
        if reply in node.branches:
            raise MalformedError(f"the reply {reply} appears twice")
        path.append(Row(node.guess, reply))
        node.branches[reply] = _node(game, child, path, replies)
        path.pop()
    return node
