"""The route that carries a board's rows over to another rule for replies."""

from __future__ import annotations

from keypeg._model.game_rows import row_data
from keypeg._model.reply_rules import REPLY_RULES, USUAL_RULE
from keypeg._model.rows import Row
from keypeg._report.data import Data
from keypeg._web.query import Query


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
