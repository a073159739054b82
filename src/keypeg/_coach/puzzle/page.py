"""A sheet of puzzles as one HTML page to print. Every text from a user is escaped.

Every peg has its name and every reply is in words, so the sheet loses nothing in black and white.
"""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from keypeg._coach.puzzle.make import Puzzle
from keypeg._coach.puzzle.text import clue, has_sentences
from keypeg._coach.steps import Deduction, cited
from keypeg._io.svg import element
from keypeg._model.game import preset_of
from keypeg._model.game_rows import code_noun, peg_noun
from keypeg._model.rows import Reply, Row
from keypeg._model.rule_base import USUAL_NAMES
from keypeg._notation import Reading
from keypeg._notation.heading import is_lock, rules_of
from keypeg._report.paints import ink_for, paint_of

# Every sheet starts with this. A file that does not is someone's own, and is never replaced.
OPENING = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="keypeg puzzle">\n'

# The paper's size is left to the printer. Inline blocks are what every browser keeps on one page.
_STYLE = """
@page { margin: 14mm; }
html { color: #000; background: #fff; font: 10.5pt/1.35 system-ui, sans-serif; }
body { max-width: 190mm; margin: 0 auto; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 17pt; }
h2 { margin: 0 0 1mm; font-size: 11.5pt; break-after: avoid; }
p { margin: 1.5mm 0; }
small { font-size: inherit; font-weight: normal; color: #444; }
header { display: flex; justify-content: space-between; align-items: baseline; }
.name::after { content: ""; display: inline-block; width: 65mm; border-bottom: 0.2mm solid; }
.puzzle { display: inline-block; box-sizing: border-box; min-width: 50%; max-width: 100%;
  padding: 4mm 4mm 1mm 0; vertical-align: top; break-inside: avoid; }
.narrow .puzzle { width: 50%; }
table { border-collapse: collapse; }
th { padding-right: 1.5mm; font-weight: normal; color: #444; text-align: right; }
th, .peg { white-space: nowrap; }
.peg { padding: 0.4mm; text-align: center; }
.named .peg { padding: 0.4mm 1mm; font-size: 8.5pt; white-space: normal;
  overflow-wrap: break-word; vertical-align: top; }
.clue { padding-left: 2mm; font-size: 9.5pt; line-height: 1.15; overflow-wrap: normal; }
svg { display: block; width: 7mm; height: 7mm; margin: auto; font: bold 15px sans-serif; }
.named svg { width: 5mm; height: 5mm; }
.mark { display: block; padding-bottom: 2mm; font-weight: bold; line-height: 1; }
.blank td { padding-top: 2mm; }
.box { display: block; min-width: 6.5mm; height: 8mm; border: 0.3mm solid; }
.answers { break-before: page; }
.solutions { columns: 2; column-gap: 8mm; font-size: 9pt; }
.solutions section { padding-top: 3mm; break-inside: avoid; }
li small { display: inline-block; }
.key span { display: inline-block; margin-right: 5mm; }
ol { margin: 0; padding-left: 6mm; }
@media screen {
  body { padding: 8mm; }
  .answers { margin-top: 12mm; padding-top: 8mm; border-top: 0.3mm dashed; }
}
@media screen and (max-width: 180mm) {
  .narrow .puzzle { width: 100%; }
  .solutions { columns: 1; }
  .name { display: none; }
}
"""
_NARROW = 5  # Pegs. Up to this many, with no long names, two puzzles fit side by side.


def sheet_html(
    reading: Reading,
    puzzles: Sequence[Puzzle],
    solutions: Sequence[Deduction],
    seed: int,
    hues: Sequence[str] = (),
) -> str:
    """The whole page. `hues` names the paint of each color, and defaults to the reading's own."""
    game, pegs = reading.game, _Pegs(reading, hues or reading.hues)
    title = "Puzzles" if puzzles[1:] else "Puzzle"
    layout = "named" if pegs.are_named else "narrow" * (game.pegs <= _NARROW)
    words = () if preset_of(game) else game.words
    solved = enumerate(zip(puzzles, solutions, strict=True), 1)
    lines = [
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        element("title", f"{title}: {rules_of(reading)}"),
        f"<style>{_STYLE}</style>",
        f'<main class="{layout}">',
        f'<header><h1>{title}</h1><span class="name">Name </span></header>',
        element("p", _instructions(reading)),
        *([element("p", f"Choose from: {' '.join(words)}")] if words else []),
        # A space between two puzzles would push the second onto a line of its own.
        "".join(_puzzle(reading, pegs, *each) for each in enumerate(puzzles, 1)),
        '<section class="answers">',
        "<h1>Answers</h1>",
        element("p", f"Made by keypeg from seed {seed}. {_terms(reading)}".strip()),
        f'<p class="key">{_key(reading, puzzles)}</p>' * bool(puzzles[1:]),
        '<div class="solutions">',
        *(_solution(reading, number, *each) for number, each in solved),
        "</div>\n</section>\n</main>\n</html>\n",
    ]
    return OPENING + "\n".join(lines)


class _Pegs:
    """Draws pegs. A name of one character goes on its peg, and a longer one below it."""

    def __init__(self, reading: Reading, hues: Sequence[str]) -> None:
        game = reading.game
        symbols = game.symbols
        self._names = dict(zip(symbols, reading.color_names, strict=False))
        self._is_round = not (game.words or is_lock(reading))
        self._paints = dict(zip(symbols, map(paint_of, hues), strict=False))
        self.are_named = any(name[1:] for name in self._names.values())

    def cell(self, symbol: str, mark: str) -> str:
        name = self._names.get(symbol, symbol)
        paint = (self._is_round and self._paints.get(symbol)) or (255, 255, 255)
        edge = {"fill": f"rgb{paint}", "stroke": "#444"}
        if self._is_round:
            drawn = element("circle", cx=13, cy=13, r=12, **edge)
        else:
            drawn = element("rect", x=1, y=1, width=24, height=24, rx=3, **edge)
        if not self.are_named:
            ink = f"rgb{ink_for(paint)}"
            drawn += element("text", name, x=13, y=18.5, text_anchor="middle", fill=ink)
        below = element("bdi", name) * self.are_named
        below += f'<span class="mark">{escape(mark)}</span>' * bool(mark)
        return f'<td class="peg"><svg viewBox="0 0 26 26">{drawn}</svg>{below}</td>'


def _instructions(reading: Reading) -> str:
    game = reading.game
    said = f"One {code_noun(game)} fits every row of a puzzle: {rules_of(reading)}."
    if has_sentences(reading):
        return said
    meaning = game.rule.legend or game.rule.meaning(peg_noun(game), reading.marks or USUAL_NAMES)
    return f"{said} {meaning}"


def _terms(reading: Reading) -> str:
    if reading.game.words:
        return ""
    return "“Right” means in the answer, in any place. “In place” means in its own place."


def _worded(reading: Reading, reply: Reply) -> str:
    if reading.marks and not has_sentences(reading):
        return reading.game.rule.in_words(reply, bool(reading.game.words), reading.marks)
    return clue(reading, reply)


def _row(reading: Reading, pegs: _Pegs, number: int, row: Row) -> str:
    marks = row.reply.slots or [""] * len(row.guess)
    cells = "".join(pegs.cell(*each) for each in zip(row.guess, marks, strict=True))
    said = "" if row.reply.slots else escape(_worded(reading, row.reply))
    return f'<tr><th scope="row">{number}</th>{cells}<td class="clue">{said}</td></tr>\n'


def _puzzle(reading: Reading, pegs: _Pegs, number: int, puzzle: Puzzle) -> str:
    rows = "".join(_row(reading, pegs, *each) for each in enumerate(puzzle.rows, 1))
    boxes = '<td class="peg"><span class="box"></span></td>' * reading.game.pegs
    return (
        f'<section class="puzzle">\n<h2>Puzzle {number} <small>{puzzle.difficulty}</small></h2>\n'
        f'<table>\n{rows}<tr class="blank"><td></td>{boxes}<td class="clue">Your answer</td></tr>\n'
        "</table>\n</section>"
    )


def _key(reading: Reading, puzzles: Sequence[Puzzle]) -> str:
    """Every answer at a glance, for marking."""
    return " ".join(
        f"<span><small>{number}.</small> <b>{escape(reading.spell(puzzle.secret))}</b></span>"
        for number, puzzle in enumerate(puzzles, 1)
    )


def _solution(reading: Reading, number: int, puzzle: Puzzle, solution: Deduction) -> str:
    steps = "".join(
        f"<li>{escape(step.text)} <small>[{cited(step)}]</small></li>\n" for step in solution.steps
    )
    heading = element("h2", f"Puzzle {number}: {reading.spell(puzzle.secret)}")
    return f"<section>\n{heading}\n<ol>\n{steps}</ol>\n</section>"
