"""The routes for a board: reading it, hints, playing, and grades."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from keypeg import _core
from keypeg._candidates.deadend import ContradictionError
from keypeg._candidates.wording import dead_end_data, other_rule, repair
from keypeg._coach.codemaker import replay, rows_on_board
from keypeg._coach.hint import hint as find_hint
from keypeg._coach.hint.answer import how_many_remain
from keypeg._coach.hint.outlook import outlook_of, with_earlier_guess
from keypeg._coach.hint.wording import about_guess, enough
from keypeg._coach.review import review as grade
from keypeg._coach.review.answer import BASELINES
from keypeg._coach.review.ranking import rank_choices
from keypeg._coach.review.wording import review_remarks, review_summary
from keypeg._errors import InputError
from keypeg._model.game import Game, pieces_of, preset_of
from keypeg._model.game_data import game_data
from keypeg._model.game_rows import code_noun, row_data
from keypeg._model.presets import LIST_PRESETS
from keypeg._model.reply_rules import REPLY_RULES, USUAL_RULE
from keypeg._model.rows import Row
from keypeg._model.symbols import MAX_COLORS
from keypeg._notation import Reading, alphabet
from keypeg._notation.sheet import MAX_ROWS
from keypeg._report import data, phrases
from keypeg._report.answer import data_of
from keypeg._report.data import Data
from keypeg._report.paints import PAINTED, hue_named, ink_for, paint_of
from keypeg._web.query import Query, in_field

# A player is waiting for these, so by default they get less time than on the command line.
_REVIEW_SECONDS = 5
_CHOICES_SECONDS = 3


def read(query: Query) -> Data:
    reading = query.reading
    # A link can hold a preset's name. It would silently lose any other lists or special rules.
    is_preset = _preset(reading.game) and not reading.game.guesses
    if not is_preset and (pieces := pieces_of(reading.game)):
        raise InputError(f"the page cannot show a game that has this: {', '.join(pieces)}")
    return drawn(reading, *map(query.strings, ("colors", "marks", "hues")))


def drawn(
    reading: Reading, names: Sequence[str] = (), marks: Sequence[str] = (), more: Sequence[str] = ()
) -> Data:
    """All that the page needs to draw a board. It also gets the paints for the hues in `more`."""
    game, preset = reading.game, _preset(reading.game)
    hues = [hue or hue_named(name) for hue, name in zip_longest(reading.hues, names, fillvalue="")]
    mark_hues = [hue_named(name) for name in marks]
    shown = {"rule": game.rule.drawing(), "noun": code_noun(game)}
    return {
        **data.board(reading),
        "game": game_data(game) | shown | ({"words": (), "weights": ()} if preset else {}),
        "name": str(game),
        "preset": preset or None,
        "alphabet": alphabet(reading),
        "hues": hues,
        "mark_hues": mark_hues,
        "paints": {
            hue: [f"#{bytes(color).hex()}" for color in (paint, ink_for(paint))]
            for hue in (*PAINTED, *hues, *mark_hues, *more)
            if (paint := paint_of(hue))
        },
        "tries": reading.tries,
        "most": {"pegs": _core.MAX_PEGS, "colors": MAX_COLORS, "tries": MAX_ROWS},
    }


def _preset(game: Game) -> str:
    """The name of the preset whose list of words the game uses, or "".

    The game may have another reply rule than the preset, and one more word, as its secret.
    """
    if name := preset_of(game):
        return name
    for name, preset in LIST_PRESETS.items():
        if game.pegs == preset.pegs and len(game.words) - preset.size in (0, 1):
            words, weights = preset.load()
            is_same = all(map(game.is_secret, words)) and (
                not game.weights or tuple(map(game.weight, words)) == weights
            )
            return name * is_same
    return ""


def score(query: Query) -> Data:
    """The replies that a secret gives to the guesses in the text."""
    return {"rows": [row_data(row) for row in query.reading.rows]}


def recount(query: Query) -> Data:
    """Rewrite each row's reply for another rule.

    `rows` is `None` if some old reply does not determine its new one. `loss` says what the new
    replies no longer tell.
    """
    key = query.choice("rule", (None, *REPLY_RULES))
    game, rows = query.position.game, query.position.rows
    rule = REPLY_RULES[key] if key else USUAL_RULE
    replies = [rule.carried(game.pegs, game.rule, row.reply) for row in rows]
    kept = [Row(row.guess, reply) for row, reply in zip(rows, replies, strict=True) if reply]
    if len(kept) < len(rows):
        return {"rows": None, "loss": None}
    pairs = zip(rows, kept, strict=True)
    says_less = any(
        old.reply != new.reply for old, new in pairs if not game.rule.wins(game.pegs, old.reply)
    )
    return {
        "rows": [row_data(row) for row in kept],
        "loss": rule.loss if says_less and rule.loss else None,
    }


def hint(query: Query) -> Data:
    reading, position, tries = query.reading, query.position, query.tries()
    strategy, consistent = query.strategy(), query.flag("consistent")
    asked, limit = query.code("why"), query.limit(None)
    with in_field("strategy"):
        advice = find_hint(
            position,
            strategy=strategy,
            consistent=consistent,
            tries=tries,
            why=asked,
            thorough=True,
            limit=limit,
        )
    shown = query.get("shown", str)
    earlier = with_earlier_guess(advice, shown) if shown else None
    advice = earlier or advice
    answer = data_of(advice)
    if not query.for_page:
        return answer
    return {
        **answer,
        **data_of(outlook_of(advice)),
        "summary": [
            f"{how_many_remain(advice)}.",
            *(enough(reading, advice.explanation) if advice.explanation else []),
        ],
        "sentences": advice.reasons
        if earlier or not advice.guess
        else about_guess(advice, strategy, consistent),
    }


def dead_end(query: Query, error: ContradictionError) -> Data:
    reading = query.reading
    answer = dead_end_data(reading, error)
    if not query.for_page:
        return answer
    return {
        **answer,
        "summary": [phrases.sentence(error)],
        "sentences": [f"Change {repair(reading, fix)}" for fix in error.repairs],
        "other_boards": [
            {
                "sentence": other_rule(other).reason.removesuffix("."),
                "name": str(other.position.game),
                **data.board(Reading(other.position.game, other.position.rows)),
            }
            for other in error.other_rules
        ],
    }


def review(query: Query) -> Data:
    baseline = query.choice("baseline", BASELINES)
    limit = query.limit(_REVIEW_SECONDS)
    with in_field("rows"):
        graded = grade(query.position, baseline=baseline, thorough=True, limit=limit)
    if not query.for_page:
        return data_of(graded)
    return data_of(graded) | {
        "summary": review_summary(graded),
        "sentences": review_remarks(graded),
    }


def choices(query: Query) -> Data:
    return data_of(rank_choices(query.position, query.limit(_CHOICES_SECONDS)))


def play(query: Query) -> Data:
    """The seed and the guesses are the whole game, so the server keeps nothing."""
    reading, position = query.reading, query.position
    game, seed = position.game, query.get("seed", int) or 0
    adversary = query.flag("adversary")
    tries = query.tries() or rows_on_board(query.get("game", str) or "", game)
    with in_field("rows"):
        if position.rows:
            raise InputError("a game is given by its guesses, not by rows")
    with in_field("played"):
        played = replay(
            game,
            query.strings("played"),
            seed=seed,
            adversary=adversary,
            tries=tries,
            quits=query.flag("quit"),
            seconds_left=query.countdown(),
        )
    return {
        "status": played.status,
        **data.board(replace(reading, rows=played.position.rows)),
        "tries": tries,
        "secret": played.secret,
    }
