"""The `braces` format of Code Golf question 31926: `{AB:{10:{AC:{10:AA,01:CB}},00:CC}}`.

Colors are letters from A, a reply is its two digits, the winning reply is left out, and a guess
with nothing after it is written without braces.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace

from keypeg._errors import IllegalError, MalformedError, quote
from keypeg._formats.infer import smallest_game
from keypeg._formats.tokens import Tokens
from keypeg._model.game import Game
from keypeg._model.game_rows import checked_reply
from keypeg._model.rows import Reply, Row
from keypeg._model.symbols import LETTERS
from keypeg._model.tree import MAX_DEPTH, Node, Tree

_MAX_PEGS = 9  # A reply has only one digit for each count.


def check_fits(game: Game) -> None:
    if game.pegs > _MAX_PEGS or game.colors > len(LETTERS) or game.rule.marks:
        raise IllegalError(
            f"braces holds up to {_MAX_PEGS} pegs and {len(LETTERS)} colors, and replies that are "
            f"counts, not {game}; use json or csv"
        )


def write(tree: Tree) -> Iterator[str]:
    letters = str.maketrans(tree.game.symbols, LETTERS[: tree.game.colors])

    def text(node: Node) -> str:
        guess = node.guess.translate(letters)
        if not node.branches:
            return guess
        branches = sorted(node.branches.items(), reverse=True)
        inner = ",".join(f"{black}{white or 0}:{text(child)}" for (black, white), child in branches)
        return f"{{{guess}:{{{inner}}}}}"

    yield text(tree.root) + "\n"


def game_of(text: str) -> Game:
    codes = re.findall("[A-Z]+", text)
    if not codes:
        raise MalformedError("the braces hold no code; codes are capital letters, like AABB")
    letters = LETTERS[: LETTERS.index(max("".join(codes))) + 1]
    return replace(smallest_game(len(codes[0]), [letters], codes), symbols="")


def parse(text: str, game: Game, rows: tuple[Row, ...]) -> Tree:
    check_fits(game)
    tokens = Tokens(text, r"\w+", "{}")
    lettered = Game(game.pegs, game.colors, symbols=LETTERS[: game.colors])
    symbols = str.maketrans(lettered.symbols, game.symbols)

    @functools.cache
    def reply_of(digits: str) -> Reply:
        if not re.fullmatch("[0-9][0-9]", digits):
            raise MalformedError(f"expected a reply of two digits, not {quote(digits)}")
        return checked_reply(game, Reply(int(digits[0]), int(digits[1])))

    def node(depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise MalformedError(f"the strategy is over {MAX_DEPTH} guesses deep")
        has_branches = tokens.accept("{")
        found = Node(lettered.parse_code(tokens.token).translate(symbols))
        tokens.advance()
        if not has_branches:
            return found
        tokens.expect(":{")
        while tokens.token != "}":
            if found.branches:
                tokens.expect(",")
            if (reply := reply_of(tokens.token)) in found.branches:
                raise MalformedError(f"the reply {tokens.token} appears twice")
            tokens.advance()
            tokens.expect(":")
            found.branches[reply] = node(depth + 1)
        tokens.expect("}}")
        return found

    with tokens.placing_errors():
        root = node(1)
        if tokens.token:
            raise MalformedError(f"{quote(tokens.token)} follows the end of the strategy")
    return Tree(game, root, rows)
