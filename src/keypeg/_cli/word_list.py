"""A word game's list as it is typed and changed in `assist`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from keypeg._cli.dialogue import HELP, QUIT, Console
from keypeg._errors import InputError, quote
from keypeg._model.game import Game
from keypeg._model.game_changes import with_secrets
from keypeg._model.symbols import capitals
from keypeg._notation.sheet import is_equation
from keypeg._report.phrases import count, sentence

_HOW = (
    "Type the terminal's words, one or several to a line, and then an empty line. "
    "To correct them, type dud WORD or undo."
)


def ask_for_words(console: Console) -> list[str]:
    """Read words until an empty line, or a line with a number, which is left to be read as a row.

    A lone `help`, `undo` or `quit` is a command; `add quit` lists that word.
    """
    console.tell(_HOW)
    history: list[list[str]] = [[]]
    while True:
        words = history[-1]
        prompt = f"More words ({len(words)} so far): " if words else "Words: "
        line = console.ask(prompt, may_be_empty=bool(words))
        if not line:
            return words
        command, _, rest = line.lower().removeprefix(":").partition(" ")
        try:
            if (command in QUIT and not rest) or (words and re.search(r"\b[0-9]", line)):
                console.put_back(line)
                return words
            if command in HELP and not rest:
                console.tell(_HOW)
            elif command == "undo" and not rest:
                history = history[:-1] or [[]]
            elif command == "dud":
                history.append(_without(words, rest))
            else:
                history.append(_with(console, words, rest if command == "add" else line))
        except InputError as error:
            console.tell(sentence(error))


def with_words(console: Console, game: Game, text: str) -> Game:
    longer = with_secrets(game, _with(console, game.words, text))
    if game.weights and longer.size > game.size:
        console.tell("An added word is taken to be as likely as the average word.")
    return longer


def without_words(game: Game, text: str) -> Game:
    if not (words := _without(game.words, text)):
        raise InputError("that would leave no word")
    return with_secrets(game, words)


def _with(console: Console, words: Sequence[str], text: str) -> list[str]:
    """Add the typed words. One of the wrong length is reported, and the others are still added."""
    typed = _split(text, "add")
    size = len(words[0]) if words else Counter(map(len, typed)).most_common(1)[0][0]
    for word in typed:
        if len(word) != size:
            letters = count(len(word), "letter")
            console.tell(f"{word} is left out: it has {letters}, but the other words have {size}.")
    return list(dict.fromkeys([*words, *(word for word in typed if len(word) == size)]))


def _without(words: Sequence[str], text: str) -> list[str]:
    duds = _split(text, "dud")
    for word in duds:
        if word not in words:
            raise InputError(f"{quote(word)} is not one of the words")
    return [word for word in words if word not in duds]


def _split(text: str, command: str) -> list[str]:
    words = re.findall(r"[^\s,;]+", text)
    if not words:
        raise InputError(f"write it like: {command} WORD")
    for word in words:
        if not (word.isalpha() or is_equation(word)):
            raise InputError(f"{quote(word)} is not a word")
    return [capitals(word) for word in words]
