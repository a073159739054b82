"""Verdicts on the clues of an author, and on the answer of someone who solves a puzzle."""

from __future__ import annotations

from keypeg._coach.puzzle.check import PuzzleCheck
from keypeg._coach.puzzle.text import clue
from keypeg._coach.why import Why
from keypeg._model.rows import rows_named
from keypeg._notation import Reading
from keypeg._report import phrases


def on_answer(reading: Reading, why: Why) -> str:
    """Why an answer to a puzzle is wrong, in the words of its clues; or that it is right."""
    game, spelled = reading.game, reading.spell(why.code)
    if not game.is_secret(why.code):
        return why.reason
    if why.consistent:
        return f"{spelled} is right."
    number = why.rows_against[0]
    instead = clue(reading, game.score(reading.rows[number - 1].guess, why.code))
    return f"Not {spelled}. If it were, clue {number} would say: {instead}."


def verdict(reading: Reading, found: PuzzleCheck) -> list[str]:
    """What a check found, except for the mends."""
    if found.secret is not None:
        said = [f"It has one answer: {reading.spell(found.secret)}."]
        said += [f"It is {found.difficulty}."] * bool(found.difficulty)
    else:
        listed = phrases.spell_all(reading, found.candidates or ())
        said = [f"It has {found.remaining:,} answers{f': {listed}' if listed else '.'}"]
        said += ["No clue that would mend it was found in time."] * (not found.mends)
    if found.winning_row:
        said.append(f"Row {found.winning_row} wins, which gives the answer away.")
    if found.untried:
        said.append(f"There was no time to try the puzzle without {rows_named(found.untried)}.")
    if not found.spare:
        return said + ["No clue is spare."] * bool(reading.rows and not found.untried)
    spare = rows_named(found.spare).capitalize()
    if len(found.spare) == 1:
        return [*said, f"{spare} is spare."]
    if found.enough is None:
        return [*said, f"{spare} are each spare, but perhaps not all at once."]
    if len(found.enough) + len(found.spare) == len(reading.rows):
        return [*said, f"{spare} are spare."]
    enough = f"{rows_named(found.enough)} {'are' if found.enough[1:] else 'is'} enough"
    return [*said, f"{spare} are each spare, but not all at once: {enough}."]
