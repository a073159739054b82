"""A dead end and the ways out of it, as JSON and as sentences."""

from keypeg._candidates.deadend import ContradictionError
from keypeg._candidates.repairs import OtherRule, Repair
from keypeg._errors.messages import Note, Remedy
from keypeg._model.game_rows import code_noun, reply_data
from keypeg._model.symbols import LETTERS, default_symbols
from keypeg._notation import Reading
from keypeg._report.data import Data, board
from keypeg._report.phrases import count, in_words, spell_all

_REPAIR_CODES_SHOWN = 4  # If a repair leaves more codes than this, they are only counted.
_RULES = {
    "repeats": "the secret may repeat a color",
    "leading-zero": "the secret may start with 0",
    "white-black": "black and white are swapped",
    "black-total": "the second number is a total that includes the blacks",
    "one-more-color": "the game has one more color",
}


def dead_end_data(reading: Reading, error: ContradictionError) -> Data:
    return {
        "status": "contradiction",
        **board(reading),
        "notes": [*reading.notes, *map(other_rule, error.other_rules)],
        "remaining": 0,
        "conflict": error.conflict,
        "repairs": [
            {
                "row": fix.row,
                **reply_data(fix.reply),
                "remaining": fix.remaining,
                "candidates": fix.candidates,
            }
            for fix in error.repairs
        ],
        "other_rules": [other.rule for other in error.other_rules],
    }


def repair(reading: Reading, fix: Repair) -> str:
    few = fix.candidates and fix.remaining <= _REPAIR_CODES_SHOWN
    noun = code_noun(reading.game)
    left = spell_all(reading, fix.candidates or ()) if few else count(fix.remaining, noun)
    return f"row {fix.row} to {in_words(reading.game, fix.reply, reading.marks)}, leaving {left}"


def other_rule(other: OtherRule) -> Note:
    game = other.position.game
    if other.rule in ("white-black", "black-total"):
        remedy = Remedy("{} reads bare numbers so", reply=other.rule)
    elif game.colors > len(LETTERS) or game.symbols != default_symbols(game.colors):
        remedy = Remedy("use {}", game=str(game), symbols=game.symbols)
    else:
        remedy = Remedy("use {}", game=str(game))
    return Note(f"The rows would fit if {_RULES[other.rule]}.", remedy=remedy)
