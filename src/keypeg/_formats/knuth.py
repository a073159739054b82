"""The `knuth` format, from Knuth's "The computer as Master Mind": `9(12: 1,2(23),1; 4A; 1)`.

`n(guess: ...)` means that n secrets are left, and gives the guess and the part for each reply.
`n(guess)` leaves out the parts, since none has more than two secrets. `n` alone is such a small
part. `nA` is a part that is written out further on, after `A =`.
"""

from __future__ import annotations

import itertools
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from keypeg._errors import IllegalError, MalformedError, StrategyError, quote
from keypeg._formats.infer import ALPHABETS, in_symbols_used, smallest_game
from keypeg._formats.tokens import Tokens
from keypeg._io import memory
from keypeg._model.game import Game
from keypeg._model.rows import Reply, Row
from keypeg._model.symbols import LETTERS
from keypeg._model.tree import MAX_DEPTH, Node, Tree, open_parts, secrets_after
from keypeg._model.verify import games, history

# This matches the root of the tree, which starts a line. Whatever comes before it is a title.
START = re.compile(r"^[ \t]*[0-9]+\s*\(\s*\w+\s*(?::\s*[0-9]|\*?\s*\)\s*\Z)", re.MULTILINE)
_COMMENT = re.compile(r"(?:#|```).*")
_GUESS = re.compile(r"\(\s*([^\W_]+)")
_MEMORY_PER_SECRET = 450  # Bytes. A short file can stand for a tree with very many secrets.
_LINE_WIDTH = 100


def check_fits(game: Game) -> None:
    if game.rule.marks or not game.symbols.isalnum():
        raise IllegalError(
            "knuth holds codes of letters and digits, and replies that are counts; use json or csv"
        )


def _replies(game: Game) -> list[list[Reply]]:
    """The replies as a file lists them, grouped by their blacks, with the most whites first."""
    possible = set(game.rule.replies(game.pegs)) - set(game.rule.impossible(game.pegs))
    ordered = sorted(possible, key=lambda reply: (reply.black, -(reply.white or 0)))
    return [list(group) for _, group in itertools.groupby(ordered, lambda reply: reply.black)]


def _finish(game: Game, secrets: list[str]) -> Node:
    """The node that a bare 1 or 2 stands for, which guesses the secrets lowest first."""
    parts = open_parts(game, secrets[0], secrets)
    return Node(secrets[0], {reply: Node(part[0]) for reply, part in parts.items()})


def write(tree: Tree) -> Iterator[str]:
    game, replies = tree.game, _replies(tree.game)
    labels = (
        "".join(letters)
        for length in itertools.count(1)
        for letters in itertools.product(LETTERS, repeat=length)
    )
    named: list[str] = []

    def text(node: Node, secrets: list[str], depth: int) -> str:
        size = len(secrets)
        if depth and size <= 2 and node == _finish(game, secrets):
            return str(size)
        parts = open_parts(game, node.guess, secrets)
        written = {
            reply: text(node.branches[reply], parts[reply], depth + 1)
            for reply in itertools.chain(*replies)
            if reply in parts
        }
        if {*written.values()} <= {"1", "2"}:
            return f"{size}({node.guess}{'*' * ('2' in written.values())})"
        written[replies[-1][0]] = str(int(node.guess in secrets))
        groups = (", ".join([written.get(reply, "0") for reply in group]) for group in replies)
        body = f"({node.guess}: {'; '.join(groups)})"
        if depth != 1:
            return f"{size}{body}"
        named.append(f"{(label := next(labels))} = {body}")
        return f"{size}{label}"

    root = text(tree.root, [guesses[-1] for guesses in games(tree)], 0)
    wrapper = textwrap.TextWrapper(_LINE_WIDTH, subsequent_indent="    ", break_long_words=False)
    yield "\n\n".join(map(wrapper.fill, [root, *named])) + "\n"


class _Entry(NamedTuple):
    """A part as it is written. It has a `label`, or a `guess`, or neither."""

    size: int
    offset: int
    label: str = ""
    guess: str = ""
    parts: tuple[_Entry, ...] = ()


def _body(text: str) -> str:
    """The text with its title and comments blanked, so that lines keep their numbers."""
    text = _COMMENT.sub("", text)
    start = found.start() if (found := START.search(text)) else 0
    return "\n" * text.count("\n", 0, start) + text[start:]


def _guesses(body: str) -> tuple[int, list[str]]:
    """The number of pegs, and the guesses of that length. A last `x` may be written for `*`."""
    words = _GUESS.findall(body) or [""]
    full = re.search(r"\(\s*([^\W_]+)\s*:", body)
    lengths = Counter(len(word.removesuffix("x")) for word in words)
    pegs = len(full[1]) if full else lengths.most_common(1)[0][0]
    return pegs, [word[:pegs] for word in words if word[pegs:] in ("", "x") and len(word) >= pegs]


def game_of(text: str) -> Game:
    """The guesses may not use every color, so the count of secrets decides how many there are."""
    body = _body(text)
    pegs, guesses = _guesses(body)
    game, size = smallest_game(pegs, guesses, guesses), body.partition("(")[0].strip()
    for order in *ALPHABETS, game.symbols:
        if order.startswith(game.symbols) or order == "0" + game.symbols:
            for colors, repeats in itertools.product(range(len(order) + 1), (True, False)):
                if set(game.symbols) <= set(order[:colors]) and (repeats or colors >= pegs):
                    other = Game(pegs, colors, repeats=repeats, symbols=order[:colors])
                    if str(other.size) == size:
                        return other
    return game


def parse(text: str, game: Game, rows: tuple[Row, ...]) -> Tree:
    check_fits(game)
    body = _body(text)
    if not rows:
        game = in_symbols_used(game, set("".join(_guesses(body)[1])))
    parser = _Parser(body, game)
    with parser.placing_errors():
        root, named = parser.whole()
    needed = root.size * _MEMORY_PER_SECRET
    memory.require(needed, f"a tree of {root.size:,} secrets", "check one branch at a time")
    replies = list(itertools.chain(*_replies(game)))

    def node(entry: _Entry, secrets: list[str], path: list[str]) -> Node:
        def fault(why: str) -> StrategyError:
            where = history(game, secrets[0], path)
            return StrategyError(f"{where}, {why}", secrets[0], line=parser.line(entry.offset))

        if entry.size != len(secrets):
            raise fault(f"the file counts {entry.size} secrets, but there are {len(secrets)}")
        if len(path) >= MAX_DEPTH:
            raise MalformedError(f"the strategy is over {MAX_DEPTH} guesses deep")
        entry = named.get(entry.label, entry)
        if not entry.guess:
            if len(secrets) > 2:
                raise fault(f"{len(secrets)} secrets are left, and the file has no guess for them")
            return _finish(game, secrets)
        parts = open_parts(game, entry.guess, secrets)
        sizes = {reply: len(part) for reply, part in parts.items()}
        sizes[replies[-1]] = int(entry.guess in secrets)
        listed = entry.parts or [_Entry(sizes.get(reply, 0), entry.offset) for reply in replies]
        branches = {}
        for reply, part in zip(replies, listed, strict=True):
            if reply in parts:
                branches[reply] = node(part, parts[reply], [*path, entry.guess])
            elif part.size != sizes.get(reply, 0):
                raise fault(
                    f"the file counts {part.size} secrets for {entry.guess}="
                    f"{game.rule.text(reply)}, but there are {sizes.get(reply, 0)}"
                )
        return Node(entry.guess, dict(sorted(branches.items())))

    secrets = list(itertools.islice(secrets_after(game, rows), root.size + 1))
    if len(secrets) != root.size or not secrets:
        raise StrategyError(
            f"the file starts from {root.size:,} secrets, but {game} has "
            + ("more" if len(secrets) > root.size else f"{len(secrets):,}")
            + (" after these rows" if rows else "; if it starts in mid-game, give the rows")
        )
    return Tree(game, node(root, secrets, []), rows)


class _Parser(Tokens):
    """Reads the entries as they are written. It does not check their counts."""

    def __init__(self, body: str, game: Game) -> None:
        super().__init__(body, r"[^\W_]+", "()")
        self._game, self._any_code = game, replace(game, words=())
        self._replies = sum(map(len, _replies(game)))
        self._used: dict[str, int] = {}  # The offset at which each label is first used.

    def whole(self) -> tuple[_Entry, dict[str, _Entry]]:
        """The root, and the entry for each label."""
        root, named = self._entry(0), {}
        self.accept(".", ",")
        while label := self.token:
            if not label.isalpha():
                raise MalformedError(f"{quote(label)} follows the end of the strategy")
            if label in named:
                raise MalformedError(f"the label {label} is written out twice")
            self.advance()
            self.expect("=")
            if self.token.isdecimal():  # The size may be repeated here.
                self.advance()
            named[label] = self._guess(_Entry(0, self.offset), 1)
            self.accept(".", ",")
        for label, offset in self._used.items():
            if label not in named:
                self.offset = offset
                raise MalformedError(f"{label} is never written out; the file looks truncated")
        return root, named

    def _entry(self, depth: int) -> _Entry:
        if not (found := re.fullmatch("([0-9]{1,18})([A-Za-z]*)", self.token)):
            raise MalformedError(f"expected a count of secrets, not {quote(self.token)}")
        entry = _Entry(int(found[1]), self.offset, found[2])
        self.advance()
        if depth and not entry.label and self.token.isalpha():
            entry = entry._replace(label=self.token)
            self.advance()
        if entry.label:
            self._used.setdefault(entry.label, entry.offset)
        return self._guess(entry, depth) if self.token == "(" and not entry.label else entry

    def _guess(self, entry: _Entry, depth: int) -> _Entry:
        """The entry with the guess and the parts that follow it in brackets."""
        if depth >= MAX_DEPTH:
            raise MalformedError(f"the strategy is over {MAX_DEPTH} guesses deep")
        self.expect("(")
        word, pegs = self.token, self._game.pegs
        guess = self._any_code.parse_code(word[:pegs] if word[pegs:] == "x" else word)
        self.advance()
        self.accept("*", "x")
        parts: list[_Entry] = []
        while self.accept(",", ";") if parts else self.accept(":"):
            parts.append(self._entry(depth + 1))
        # Knuth lists the reply with one white and all other pegs black, which no secret gives.
        has_one_more = self._game.rule.impossible(pegs) and len(parts) == self._replies + 1
        if has_one_more and parts[-3].size == 0:
            del parts[-3]
        if self.token == ")" and len(parts) not in (0, self._replies):
            raise MalformedError(
                f"{guess} has {len(parts)} parts, but {self._game} has {self._replies} replies"
            )
        self.expect(")")
        return entry._replace(guess=guess, parts=tuple(parts))
