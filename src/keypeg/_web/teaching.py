"""The routes for learning: steps, puzzles, and a second try at a position."""

from __future__ import annotations

import datetime
from dataclasses import replace

from keypeg._candidates.deadend import require_candidates
from keypeg._coach.puzzle.check import check_puzzle
from keypeg._coach.puzzle.make import daily_puzzle, make_puzzle, today
from keypeg._coach.puzzle.page import sheet_html
from keypeg._coach.puzzle.sheet import USUAL_COUNT, check_count, make_sheet
from keypeg._coach.puzzle.text import clue
from keypeg._coach.puzzle.wording import on_answer, verdict
from keypeg._coach.review import review_guess
from keypeg._coach.review.answer import move_data
from keypeg._coach.steps import DIFFICULTIES, SECONDS, deduce, ending
from keypeg._coach.why import why_of
from keypeg._deadline import Deadline
from keypeg._errors import InputError, quote
from keypeg._notation.heading import rules_of
from keypeg._report import data
from keypeg._report.answer import data_of
from keypeg._report.data import Data
from keypeg._web.query import MAX_SECONDS, Query, in_field

_RETRY_SECONDS = 4  # A little less than a whole review gets, since only the last row is wanted.


def steps(query: Query) -> Data:
    found = deduce(query.position, limit=query.limit(SECONDS))
    return data_of(found) | {"ending": ending(query.reading, found)}


def new_puzzle(query: Query) -> Data:
    """Make a puzzle, and leave out its answer. With no seed, it is the puzzle of a day."""
    limit, seed, day = query.limit(MAX_SECONDS), query.get("seed", int), None
    if seed is None:
        with in_field("day"):
            day = _date(text) if (text := query.get("day", str)) else today()
        made = daily_puzzle(day, limit=limit)
    else:
        difficulty = query.choice("difficulty", (None, *DIFFICULTIES))
        made = make_puzzle(query.reading, seed=seed, difficulty=difficulty, limit=limit)
    return {
        **data.board(replace(query.reading, game=made.game, rows=made.rows)),
        "difficulty": made.difficulty,
        "day": day and day.isoformat(),
    }


def sheet(query: Query) -> Data:
    reading, count = query.reading, query.get("count", int)
    with in_field("count"):
        check_count(count := USUAL_COUNT if count is None else count)
    with in_field("rows"):
        if reading.rows:
            raise InputError("a sheet has new puzzles, so it takes no rows")
    hues, seed = query.strings("hues"), query.get("seed", int)
    difficulty, limit = query.choice("difficulty", (None, *DIFFICULTIES)), query.limit(MAX_SECONDS)
    made = make_sheet(reading, count=count, seed=seed, difficulty=difficulty, limit=limit)
    html = sheet_html(reading, made.puzzles, made.solutions, made.seed, hues)
    return data_of(made) | {"html": html}


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{quote(text)} is not a date; write it like 2027-01-31") from None


def puzzle(query: Query) -> Data:
    """Word the rows as a puzzle's clues, and judge the player's answer if there is one."""
    reading, position = query.reading, query.position
    require_candidates(position, Deadline(MAX_SECONDS, query.stop))
    if position.remaining > 1:
        raise InputError(f"these clues have {position.remaining:,} answers, and a puzzle has one")
    judged = None
    if text := query.get("answer", str):
        with in_field("answer"):
            code = reading.game.parse_code(text)
        why = why_of(reading, position, code)
        judged = {
            "right": why.consistent,
            "rows_against": why.rows_against,
            "reason": on_answer(reading, why),
        }
    return {
        "status": "unique",
        "rules": rules_of(reading),
        "clues": [clue(reading, row.reply) for row in position.rows],
        "verdict": judged,
    }


def check(query: Query) -> Data:
    secret = query.code("secret")
    with in_field("secret"):
        found = check_puzzle(query.position, secret=secret, limit=query.limit(MAX_SECONDS))
    return data_of(found) | {"sentences": verdict(query.reading, found)}


def retry(query: Query) -> Data:
    """Grade one guess at a position. The page does not show the reply that is made up for it."""
    position, limit = query.position, query.limit(_RETRY_SECONDS)
    game = position.game
    with in_field("rows"):
        if position.won:
            raise InputError("this game is won already")
    with in_field("guess"):
        guess = game.parse_code(query.get("guess", str) or "")
    graded = review_guess(position, guess, limit)
    return {"status": "open", "move": move_data(game, graded.moves[-1], graded.annotations[-1])}
