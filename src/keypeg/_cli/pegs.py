"""Pegs in the terminal. Each has a colored background, and a label that works without color."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math

import click

from keypeg._cli.output import width, wrap
from keypeg._errors import InputError
from keypeg._notation import Reading, alphabet
from keypeg._report.paints import Paint, ink_for, paint_of

_MOST_WORDS_SHOWN = 200  # A longer list would push the instructions off the screen.
_BESIDE_PEGS = 40  # Columns that a row needs for its number and its reply.
_CUBE = (0, 95, 135, 175, 215, 255)  # The levels of red, green and blue in a 256-color terminal.


def has_colors(reading: Reading) -> bool:
    """Whether the symbols are colors with names, rather than digits or a word's letters."""
    game = reading.game
    usual = not game.words and game.colors <= 10 and not game.symbols.startswith("0")
    return usual or _is_named(reading)


def pegs(reading: Reading, code: str) -> str:
    """A code as a row of labeled pegs."""
    game = reading.game
    if game.words:
        return code
    pad = " " if 3 * game.pegs + _BESIDE_PEGS <= width() else ""
    drawn = {
        symbol: painted(f"{pad}{label}{pad}", hue)
        for symbol, label, hue in zip(game.symbols, _labels(reading), reading.hues, strict=True)
    }
    return "".join(drawn.get(symbol, f"{pad}{symbol}{pad}") for symbol in code)


def spelled(reading: Reading, code: str) -> str:
    """A code as the user writes it. If they write colors by name, each name is in its color."""
    text = reading.spell(code)
    if not _is_named(reading):
        return text
    hues, drawn = dict(zip(reading.game.symbols, reading.hues, strict=True)), ""
    for symbol in code:
        joiner, name, text = text.partition(reading.spell(symbol))
        drawn += joiner + painted(name, hues.get(symbol, ""))
    return drawn


def legend(reading: Reading) -> list[str]:
    game = reading.game
    if game.words:
        shown = game.size <= _MOST_WORDS_SHOWN
        return wrap(f"Words: {' '.join(game.words)}", hanging="  ") if shown else []
    names = reading.color_names if _is_named(reading) else reading.hues
    after = [f" {name} " * has_colors(reading) for name in names]
    keys = [
        painted(f" {label} ", hue) + text
        for label, hue, text in zip(_labels(reading), reading.hues, after, strict=True)
    ]
    each = max(1, (width() - 2) // (4 + max(map(len, after))))
    return [f" {' '.join(keys[i : i + each])}".rstrip() for i in range(0, len(keys), each)]


def _is_named(reading: Reading) -> bool:
    names = reading.color_names
    return max(map(len, names)) > 1 and any(len(n) > 1 and not n.isdecimal() for n in names)


def _labels(reading: Reading) -> str:
    """Label named colors by their initials, if typing each gives that color, or else by symbol."""
    from keypeg._notation.colors import INITIAL_OF

    game = reading.game
    if _is_named(reading):
        initials = [INITIAL_OF.get(hue, "?") for hue in reading.hues]
        with contextlib.suppress(InputError):
            if [reading.parse_code(each * game.pegs)[0] for each in initials] == [*game.symbols]:
                return "".join(initials)
    return alphabet(reading)


def painted(text: str, hue: str) -> str:
    if (paint := paint_of(hue)) is None:
        return text
    return click.style(text, fg=_nearest(ink_for(paint)), bg=_nearest(paint), bold=True)


@functools.cache
def _nearest(paint: Paint) -> int:
    """The nearest color of a 256-color terminal: from 16 on, a 6x6x6 cube and then 24 grays."""
    colors = [*itertools.product(_CUBE, repeat=3), *((gray,) * 3 for gray in range(8, 248, 10))]
    return 16 + colors.index(min(colors, key=lambda color: math.dist(color, paint)))
