"""Showing a dead end, where no secret fits the rows, and the changes that would mend it."""

from __future__ import annotations

from keypeg import ContradictionError, Repair
from keypeg._candidates.wording import other_rule, repair
from keypeg._cli.flags import worded
from keypeg._cli.output import wrap
from keypeg._notation import Reading
from keypeg._report import phrases

_REPAIRS_SHOWN = 8  # With the board above them, this many still fit on one screen.


def likely_repairs(reading: Reading, error: ContradictionError) -> list[Repair]:
    """A win is seldom mistyped, so changes to a winning row are left out if there are others."""
    rows, pegs = reading.rows, reading.game.pegs
    others = [fix for fix in error.repairs if rows[fix.row - 1].reply.black < pegs]
    return (others or list(error.repairs))[:_REPAIRS_SHOWN]


def dead_end_lines(reading: Reading, error: ContradictionError) -> list[str]:
    lines, shown = wrap(phrases.sentence(error)), likely_repairs(reading, error)
    if len(shown) > 1:
        lines.append("Any one of these changes would mend it, the smallest first:")
    elif shown:
        lines.append("This change would mend it:")
    elif len(error.conflict) > 1:
        lines.append("No change to just one reply was found that would mend it.")
    for fix in shown:
        codes = map(reading.spell, fix.candidates or ())
        lines += wrap(repair(reading, fix), "  ", hanging="    ", whole=codes)
    if more := len(error.repairs) - len(shown):
        lines.append(f"  --json also lists {phrases.count(more, 'less likely change')}.")
    for other in error.other_rules:
        lines += wrap(worded(other_rule(other)))
    return lines
