"""Load the word lists in `languages`, and look up what a word can mean."""

import functools
import itertools
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from keypeg._notation.kinds import Kind

_FOLDER = os.path.join(os.path.dirname(__file__), "languages")
ENGLISH = "english"
SHADES = ("light", "dark", "pale", "sky", "hot")
HAN = "\u3400-\u9fff"  # Chinese has no spaces, so each of these characters is a token.
_PIECE = re.compile(rf"[0-9]+|[^\W0-9_{HAN}]+|[^\s'_-]")


class Meaning(NamedTuple):
    kinds: frozenset[Kind] = frozenset()
    number: int | None = None  # The value of a number or an ordinal.
    label: str = ""  # The count that it names in a reply.


@functools.lru_cache(maxsize=1 << 12)
def fold(text: str) -> str:
    """The text without case or accents."""
    letters = unicodedata.normalize("NFD", text.casefold()) if len(text) < 100 else text
    return "".join(itertools.filterfalse(unicodedata.combining, letters))


def key_of(entry: str) -> str:
    """The form in which an entry is looked up: folded, with one space between its pieces."""
    return " ".join(map(fold, _PIECE.findall(entry))) or entry


def entries(text: str) -> Iterator[str]:
    """Yield every entry in one list of a language's file.

    >>> list(entries("digit/s, need/s to be"))
    ['digit', 'digits', 'need to be', 'needs to be']
    """
    for entry in text.split(","):
        words = (word.split("/") for word in entry.split())
        forms = ([stem + ending for ending in ("", *endings)] for stem, *endings in words)
        yield from map(" ".join, itertools.product(*forms))


@functools.cache
def languages() -> list[str]:
    """The name of every file in the folder, with English first."""
    names = {name.removesuffix(".toml") for name in os.listdir(_FOLDER) if name.endswith(".toml")}
    return [ENGLISH, *sorted(names - {ENGLISH})]


@functools.cache
def table(language: str) -> dict[str, dict[str, str]]:
    with open(os.path.join(_FOLDER, f"{language}.toml"), "rb") as file:
        return tomllib.load(file)


@functools.cache
def words_of(language: str) -> dict[str, Meaning]:
    words: dict[str, Meaning] = {}
    for section, groups in table(language).items():
        for name, text in groups.items():
            is_valued = section in (Kind.NUMBER, Kind.ORDINAL, Kind.HUE, Kind.LABEL)
            kind = Kind(section if is_valued else f"{section}.{name}")
            for at, key in enumerate(map(key_of, entries(text))):
                kinds, number, label = words.get(key, Meaning())
                # A color can name a key peg, unless it is abbreviated.
                if kind is Kind.LABEL or (kind is Kind.HUE and (at == 0 or len(key) > 3)):
                    kinds, label = kinds | {Kind.LABEL}, name
                words[key] = Meaning(kinds | {kind}, int(name) if name.isdigit() else number, label)
    return words


@functools.cache
def pieces_of(language: str) -> set[str]:
    """The single words that its entries are made of."""
    return {piece for entry in words_of(language) for piece in entry.split()}


def first_unknown(text: str) -> str:
    """Return the first word of the text that no language has, or "" if there is none."""
    for word in filter(str.isalpha, _PIECE.findall(text)):
        if not any(fold(word) in pieces_of(language) for language in languages()):
            return str(word)
    return ""


@functools.lru_cache(maxsize=16)
def lexicon(
    language: str, colors: tuple[str, ...], marks: tuple[str, ...]
) -> tuple[dict[str, Meaning], frozenset[str]]:
    """Merge English, another language and the writer's own names, each outranking the one before.
    Also return the beginnings of the entries of several words, so the lexer knows when to read on.
    """
    words = words_of(ENGLISH) | words_of(language)
    shaded = (f"{shade} {hue}" for shade in SHADES for hue in (*table(ENGLISH)["colors"], "grey"))
    for key in map(key_of, (*shaded, *colors)):
        if not key.isdecimal() or key[1:]:
            usual = words.get(key, Meaning())
            words[key] = usual._replace(kinds=usual.kinds | {Kind.HUE})
    named = {*map(key_of, marks)}  # With "near" and "miss" as marks, "near miss" is two.
    words = {key: meaning for key, meaning in words.items() if named.isdisjoint(key.split())}
    for mark in (key for key in map(key_of, marks) if not key.isdecimal()):
        for key in mark, mark.removesuffix("s") or mark, mark + "s" * (len(mark) > 1), mark + "es":
            kinds = words.get(key, Meaning()).kinds & {Kind.HUE}
            words[key] = Meaning(kinds | {Kind.LABEL}, None, mark)
    starts = (key[:at] for key in words for at, char in enumerate(key) if char == " ")
    return words, frozenset(starts)
