"""A board as SVG, for notebooks."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from keypeg._io.svg import INK, SOFT, element, picture, text_width
from keypeg._model.rows import Reply
from keypeg._notation import Reading
from keypeg._report.paints import ink_for, paint_of

# In pixels: the room for a peg, a key peg, a row of the board, a line of text, and a row's label.
_PEG, _KEY, _ROW, _LINE, _LEFT = 30, 13, 34, 19, 52
_PLAIN = 238, 242, 247  # The paint for a peg that has no color.
_KEYS = {"g": INK, "y": "#fff"}


def board(
    reading: Reading,
    sentences: Sequence[str],
    remarks: Sequence[str] = (),
    next_guess: tuple[str, str] | None = None,
) -> str | None:
    """The rows, each with its remark, above some sentences. `next_guess` has a guess and a remark.

    A game without pegs has no picture, and a notebook then shows its answer as text.
    """
    game = reading.game
    if not game.rule.has_pegs:
        return None
    rows: list[tuple[str, str, Reply | None, str]] = [
        (str(number), guess, reply, remarks[number - 1] if remarks else "")
        for number, (guess, reply) in enumerate(reading.rows, 1)
    ]
    if next_guess:
        rows.append(("next", next_guess[0], None, next_guess[1]))
    hues = () if game.words else reading.hues
    paints = dict(zip(game.symbols, map(paint_of, hues), strict=False))
    keys_at = _LEFT + _PEG * game.pegs + 10
    remarks_at = keys_at + _KEY * game.pegs + 8
    title, y = str(game), 22
    elements, width = [element("text", title, x=12, y=y, font_weight="bold")], text_width(title)
    for label, guess, reply, remark in rows:
        y += _ROW
        elements.append(element("text", label, x=_LEFT - 8, y=y, text_anchor="end", fill=SOFT))
        for place, symbol in enumerate(guess):
            x, paint = _LEFT + _PEG * place + _PEG // 2, paints.get(symbol) or _PLAIN
            fill, ink = f"rgb{paint}", f"rgb{ink_for(paint)}"
            elements.append(element("circle", cx=x, cy=y - 4, r=13, fill=fill, stroke=SOFT))
            elements.append(element("text", symbol, x=x, y=y, text_anchor="middle", fill=ink))
        if reply is not None:
            marks = reply.slots or ("g" * reply.black + "y" * (reply.white or 0)).ljust(game.pegs)
            for place, mark in enumerate(marks):
                x, size = keys_at + _KEY * place, 5 if mark in _KEYS else 1
                fill = _KEYS.get(mark, SOFT)
                elements.append(element("circle", cx=x, cy=y - 4, r=size, fill=fill, stroke=INK))
            remark = f"{game.rule.text(reply)}  {remark}"
        elements.append(element("text", remark.replace(" ", "\xa0"), x=remarks_at, y=y))
        width = max(width, remarks_at + text_width(remark))
    y += 14
    for line in textwrap.wrap(" ".join(sentences), max(50, width // 8)):
        y += _LINE
        elements.append(element("text", line, x=12, y=y))
        width = max(width, text_width(line))
    return picture(f"A board of {title}", width + 24, y + 12, elements)
