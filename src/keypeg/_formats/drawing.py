"""Drawing a tree as `svg`, or as `dot` for Graphviz. Neither format can be read back."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from keypeg._io.svg import SOFT, element, picture, text_width
from keypeg._model.tree import Node, Tree, depth_of, open_parts, secrets_after

_ROW, _BOX, _MARGIN = 26, 20, 12  # In pixels, the heights of a row and a box, and the margin.


class _Drawn(NamedTuple):
    reply: str
    guess: str
    branches: list[_Drawn]
    rest: str = ""  # Where the drawing stops early, this describes what is left out.


def _cut(tree: Tree, depth: int | None) -> _Drawn:
    """The part of the tree that is drawn, which ends after `depth` guesses."""
    game = tree.game

    def drawn(reply: str, node: Node, secrets: list[str], level: int) -> _Drawn:
        if level == depth and node.branches:
            rest = f"{len(secrets):,} left, won within {level + depth_of(node) - 1}"
            return _Drawn(reply, node.guess, [], rest)
        parts = open_parts(game, node.guess, secrets)
        branches = [
            drawn(game.rule.text(each), child, parts.get(each, []), level + 1)
            for each, child in sorted(node.branches.items())
        ]
        return _Drawn(reply, node.guess, branches)

    return drawn("", tree.root, list(secrets_after(game, tree.rows)) if depth else [], 1)


def dot(tree: Tree, depth: int | None) -> Iterator[str]:
    numbers = itertools.count(1)

    def lines(node: _Drawn, number: int) -> Iterator[str]:
        label = node.guess.replace("\\", "\\\\").replace("&", "&amp;")
        yield f'  n{number} [label="{label}{node.rest and ": "}{node.rest}"];\n'
        for child in node.branches:
            child_number = next(numbers)
            yield f'  n{number} -> n{child_number} [label="{child.reply}"];\n'
            yield from lines(child, child_number)

    yield "digraph strategy {\n  rankdir=LR;\n"
    yield "  node [shape=box, style=rounded, fontname=monospace];\n"
    yield from lines(_cut(tree, depth), 0)
    yield "}\n"


def svg(tree: Tree, depth: int | None) -> Iterator[str]:
    """The tree grows to the right. A guess is level with its first branch, and above the rest."""
    root = _cut(tree, depth)
    box = 12 + tree.game.pegs * max(map(text_width, tree.game.symbols))
    gap = 36 + max((text_width(child.reply) for child in root.branches), default=0)
    elements, width, y = [], 0, _MARGIN + _BOX // 2

    def draw(node: _Drawn, x: int) -> None:
        nonlocal width, y
        top, right = y, x + box
        outline = {"width": box, "height": _BOX, "rx": 5, "fill": "#eef2f7", "stroke": SOFT}
        elements.append(element("rect", "", x=x, y=y - _BOX // 2, **outline))
        elements.append(element("text", node.guess, x=x + box // 2, y=y + 4, text_anchor="middle"))
        if node.rest:
            elements.append(element("text", node.rest, x=right + 8, y=y + 4, fill=SOFT))
        width = max(width, right + 8 + text_width(node.rest))
        for child in node.branches:
            path = f"M{right} {top}h12V{y}h{gap - 12}"
            elements.append(element("path", d=path, fill="none", stroke=SOFT))
            elements.append(element("text", child.reply, x=right + 22, y=y - 4, font_size=11))
            draw(child, right + gap)
        y += 0 if node.branches else _ROW

    draw(root, _MARGIN)
    yield picture(f"A strategy for {tree.game}", width + _MARGIN, y - _BOX // 2 + 6, elements)
