"""The heading is the first line of a puzzle, and gives its game exactly. This module writes it and
reads it back. It also reads the line that the commands print above a board."""

import itertools
import re
from dataclasses import replace
from typing import Any

from keypeg._model.game import pieces_of, preset_of
from keypeg._model.game_changes import without_blanks
from keypeg._model.presets import FALLOUT, LIST_PRESETS
from keypeg._model.reply_rules import REPLY_RULES, chosen_rules
from keypeg._model.symbols import LETTERS, default_symbols
from keypeg._notation.options import Options, checked_names
from keypeg._notation.reading import Reading
from keypeg._notation.sheet import DIGITS, is_equation

_LEGENDS = "|".join(re.escape(rule.legend) for rule in REPLY_RULES.values() if rule.legend)
_NAMES = [rule.name for rule in REPLY_RULES.values()]
_RULES = "|".join(
    ["repeats allowed", "no repeats", "no leading zero", "blanks", "hard mode", *_NAMES]
)
_HEADING = (  # It is compiled on first use, which takes milliseconds.
    r"\s*(?:Puzzle|Game): (?:(?P<words>\d{1,6}) words of (?P<letters>\d\d?) letters?"
    rf"|(?P<preset>{'|'.join(LIST_PRESETS)}) \([\w, ]{{1,40}}\)"
    r"|(?P<pegs>\d\d?) (?:digits?, 0 to 9"
    r"|pegs?, (?P<colors>\d\d?) colors \((?P<names>.{1,3000})\)))"
    rf"(?:, symbols (?P<symbols>[^\s,]+))?(?P<rules>(?:, (?:{_RULES}))*)"
    rf"(?:\s+(?:{_LEGENDS}))?[ \t]*(?![^\r\n])"
)


def is_lock(reading: Reading) -> bool:
    game = reading.game
    return "".join(reading.color_names) == game.symbols == DIGITS and not game.words


def rules_of(reading: Reading) -> str:
    """Describe the game in the words that the heading uses.

    >>> from keypeg import Game
    >>> rules_of(Reading(Game(4, 6, repeats=False)))
    '4 pegs, 6 colors (123456), no repeats'
    """
    game, blankless = reading.game, without_blanks(reading.game)
    names = reading.color_names[: blankless.colors]
    plural = "s" * (game.pegs > 1)
    if preset := preset_of(game):
        facts = [f"{preset} ({game.size:,} secrets)"]
    elif game.words:
        facts = [f"{game.size} words of {game.pegs} letter{plural}"]
    elif is_lock(reading):
        facts = [f"{game.pegs} digit{plural}", "0 to 9"]
    else:
        is_named = names != tuple(blankless.symbols)
        listed = ", ".join(names) if is_named else blankless.symbols
        facts = [f"{game.pegs} peg{plural}", f"{blankless.colors} colors ({listed})"]
        is_usual = len(names) <= len(LETTERS) and blankless.symbols == default_symbols(len(names))
        if is_named and not is_usual:
            facts.append(f"symbols {blankless.symbols}")
    if not (game.repeats and game.words):
        facts.append("repeats allowed" if game.repeats else "no repeats")
    if not game.leading_zero:
        facts.append("no leading zero")
    facts += filter(None, [game.rule.name, *pieces_of(game)])
    return ", ".join(facts)


def heading_lines(reading: Reading) -> list[str]:
    """Write the heading, with any legend and word list below it. Weights and further guesses do not
    change a puzzle's answer, so they are left out."""
    import textwrap

    preset = preset_of(reading.game)
    game = replace(reading.game, guesses=(), weights=reading.game.weights if preset else ())
    reading = replace(reading, game=game)
    words = [] if preset else textwrap.wrap(" ".join(game.words), 80)
    return [f"Puzzle: {rules_of(reading)}", *filter(None, [game.rule.legend]), *words]


def _lists(line: str, letters: int) -> bool:
    """Whether a line below the heading still lists words, rather than being a row or a comment."""
    return not re.search("[:=#]", line) or all(
        len(word) == letters and is_equation(word) for word in line.split()
    )


def apply_heading(text: str, options: Options) -> tuple[str, Options]:
    """Blank out the heading's lines, and let it fill in the options that the caller left open.
    If the caller has named another game, the heading is ignored."""
    if not (found := re.match(_HEADING, text)):
        return text, options
    end, words, size = found.end(), None, None
    if found["words"]:
        lines, letters = text[end:].splitlines(keepends=True), int(found["letters"])
        listed = "".join(itertools.takewhile(lambda line: _lists(line, letters), lines))
        words, end = listed.split() or None, end + len(listed)
    else:
        size = found["preset"] or f"{found['pegs']}x{found['colors'] or 10}"
    body = re.sub(r"[^\r\n]", "", text[:end]) + text[end:]
    if options.game not in (None, size, FALLOUT if words else None):
        return body, options
    names, rules = found["names"] or "", found["rules"].split(", ")
    colors = names.split(", " if ", " in names else " ") if " " in names else []
    has_rule = bool(chosen_rules(options))
    stated: dict[str, Any] = {
        "game": size,
        "words": words,
        "repeats": False if "no repeats" in rules else None,
        "leading_zero": False if "no leading zero" in rules else None,
        **{key: rule.name in rules and not has_rule for key, rule in REPLY_RULES.items()},
    }
    return body, options._replace(
        symbols=options.symbols or found["symbols"] or ("" if colors else names),
        colors=options.colors or checked_names(colors, "colors"),
        hard=options.hard or "hard mode" in rules,
        blanks=options.blanks or "blanks" in rules,
        **{key: value for key, value in stated.items() if getattr(options, key) is None},
    )
