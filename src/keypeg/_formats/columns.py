"""The format in which Wordle strategies are published. It is read, but not written.

A reply is written as its tiles, with B for no mark, and then the number of the guess that it
answers. The next guess follows it:

    bake BGGG1 cake GGGG2
         GGGG1
"""

import itertools
import re

from keypeg._errors import InputError, MalformedError, amend, quote
from keypeg._model.game import Game
from keypeg._model.rows import Reply, Row
from keypeg._model.tree import MAX_DEPTH, Node, Tree

START = re.compile(r"\s*(\S+)[ \t]+([BGY]+)([0-9]{1,3})(?!\S)")
_REPLY = re.compile(r"([BGY]+)([0-9]{1,3})")


def game_of(text: str) -> Game:
    """The secrets are the words that win, and every other word is a legal guess."""
    secrets, guesses, by_turn = [], [], dict[str, str]()
    for before, token in itertools.pairwise(text.split()):
        if found := _REPLY.fullmatch(token):
            if not _REPLY.fullmatch(before):
                guesses.append(before)
                by_turn[found[2]] = before
            if set(found[1]) == {"G"} and found[2] in by_turn:
                secrets.append(by_turn[found[2]])
    return Game.from_words(secrets, guesses=guesses, per_slot=True)


def parse(text: str, game: Game, rows: tuple[Row, ...]) -> Tree:
    """The number in a line's first reply says where the line belongs, so indentation is ignored."""
    start = START.match(text)
    assert start, "the format is known by its start"
    root = Node(game.parse_code(start[1]))
    first = int(start[3])  # A strategy that starts in mid-game may not count from 1.
    path = [root]
    for number, line in enumerate(text.splitlines(), 1):
        tokens = line.split()
        try:
            if tokens and not _REPLY.fullmatch(tokens[0]):
                _check_same(root, game.parse_code(tokens.pop(0)))
            for at in range(0, len(tokens), 2):
                _follow(game, path, first, *tokens[at : at + 2])
        except InputError as error:
            raise amend(error, line=number) from None
    return Tree(game, root, rows)


def _follow(game: Game, path: list[Node], first: int, written: str, guess: str = "") -> None:
    """Add one reply and the guess after it. `path` holds the nodes from the root to here."""
    if not (found := _REPLY.fullmatch(written)):
        raise MalformedError(f"{quote(written)} is not a reply; write it like BYBBG1")
    if not 0 <= (depth := int(found[2]) - first) < min(len(path), MAX_DEPTH):
        raise MalformedError(f"{written} answers guess {found[2]}, but there is no such guess")
    del path[depth + 1 :]
    reply = game.rule.checked(game.pegs, Reply.from_slots(found[1].replace("B", "-")))
    if game.rule.wins(game.pegs, reply):
        if guess:
            raise MalformedError(f"{quote(guess)} follows the win {written}")
    elif not guess:
        raise MalformedError(f"no guess follows {written}")
    else:
        code = game.parse_code(guess)
        path.append(path[-1].branches.setdefault(reply, Node(code)))
        _check_same(path[-1], code)


def _check_same(node: Node, guess: str) -> None:
    if node.guess != guess:
        raise MalformedError(f"it plays {guess} where an earlier line plays {node.guess}")
