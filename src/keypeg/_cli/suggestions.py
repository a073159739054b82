"""What to type instead, for the usual mistakes on a command line."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Iterable, Sequence

import click

import keypeg
from keypeg._errors import quote
from keypeg._model.presets import NAMES

# Options that other programs have. Each maps to our option for it, and to the advice to give if the
# command has that option.
_OTHER_NAMES = {
    "--pegs": ("--game", "Give pegs x colors, like -g 5x8."),
    "--resume": ("--checkpoint", "The same command with the same --checkpoint FILE resumes."),
    "-f": ("--file", "Did you mean --file?"),
    "-j": ("--jobs", "Did you mean --jobs?"),
    "--threads": ("--jobs", "Did you mean --jobs?"),
    "--timeout": ("--seconds", "Did you mean --seconds?"),
    "-v": ("--version", "Did you mean --version?"),
    "-V": ("--version", "Did you mean --version?"),
}


def _closest(word: str, names: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word.lower(), list(names), 1, 0.7)), None)


def unknown_command(words: Sequence[str], commands: Sequence[str]) -> str:
    name, *rest = words
    if name == "help":
        advice = f"Try: keypeg {''.join(f'{word} ' for word in rest[:1] if word in commands)}--help"
    elif name == "version":
        advice = "Try: keypeg --version"
    elif near := _closest(name, commands):
        advice = f"Did you mean {near}?"
    elif re.search(r"=|[0-9]{3}", name):
        advice = "Rows follow a command, like: keypeg hint 1122=1b1w"
    else:
        advice = f"Choose from {', '.join(commands)}."
    return f"No such command {quote(name)}. {advice}"


def unknown_option(name: str, context: click.Context) -> str:
    known = [text for option in context.command.get_params(context) for text in option.opts]
    ours, advice = _OTHER_NAMES.get(name, ("", ""))
    if ours not in known:
        bare = [text[2:] for text in known if text.startswith("--")]
        begun = [text for text in bare if len(name) > 3 and text.startswith(name[2:])]
        if near := next(iter(begun), None) or _closest(name.lstrip("-"), bare):
            advice = f"Did you mean --{near}?"
        elif context.parent is None:
            advice = "Options follow a command, like: keypeg hint --json"
        else:
            advice = f"See {context.command_path} --help."
    return f"No such option {quote(name)}. {advice}"


def misplaced_argument(arguments: Iterable[str]) -> str | None:
    """If an argument is not a row but the value of an option, say which option to put before it."""
    for word in arguments:
        if re.fullmatch(r"[0-9]{1,2}x[0-9]{1,2}", word) or word in NAMES:
            kind, option = "game", "-g"
        elif word in keypeg.STRATEGIES or re.search(r"\.py(:\w+)?$", word):
            kind, option = "strategy", "--strategy"
        elif os.path.isfile(word):
            kind, option = "file", "--file"
        else:
            continue
        known = click.get_current_context().command.params
        if any(option in each.opts for each in known):
            return f"{quote(word, 200)} is a {kind}, not a row; put {option} before it"
    return None


def listed_symbols(text: str) -> str | None:
    """If `--symbols` was given a list, such as `red,green,blue`, say how to write it instead."""
    words = re.findall(r"[^\s,;]+", text)
    if len(words) < 2:
        return None
    if max(map(len, words)) > 1:
        return "--symbols takes one character for each color; for names, use --colors"
    example = "".join(words) if len(set(words)) == len(words) else "RGBYOP"
    return f"--symbols takes one character for each color, like {example}"
