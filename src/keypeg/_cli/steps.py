"""Showing a deduction."""

from __future__ import annotations

from keypeg import Deduction
from keypeg._cli.output import wrap
from keypeg._coach.steps import cited, ending
from keypeg._notation import Reading


def step_lines(reading: Reading, deduction: Deduction) -> list[str]:
    lines, digits = [], len(str(len(deduction.steps)))
    for number, step in enumerate(deduction.steps, 1):
        source = f"[{cited(step)}]"
        text = f"{number:{digits}}. {step.text} {source}"
        lines += wrap(text, hanging=" " * (digits + 2), whole=[source])
    return lines + wrap(ending(reading, deduction))
