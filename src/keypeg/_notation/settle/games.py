"""Choose the game. The options count first, then the rules that the text states, then the rows."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from keypeg._errors import IllegalError, InputError, MalformedError, expect, quote
from keypeg._errors.messages import Note, Remedy
from keypeg._model.game import MAX_PEGS, Game
from keypeg._model.presets import FALLOUT, PRESETS
from keypeg._model.symbols import LETTERS
from keypeg._notation import shipped
from keypeg._notation.marks import LONE, TOTAL
from keypeg._notation.options import Options
from keypeg._notation.settle.convention import Convention
from keypeg._notation.settle.fitting import fewest_colors, fits, in_digits
from keypeg._notation.sheet import DIGITS, USUAL_COLORS, USUAL_PEGS, Pegs, Sheet, Stated
from keypeg._notation.wordlike import are_words, is_plain_word

LOCK = "lock"
_CLASSIC = "classic"
_BULLS_AND_COWS = "bulls-and-cows"
_BULLS = "bulls", "cows"
_VARIANTS = frozenset({"repeats", "leading_zero"})


class _Proposal(NamedTuple):
    """A game to try, with the reason that the writer is given if the rows fit it."""

    reason: str
    size: str
    name: str = ""
    symbols: str = ""


def given(game: Game | str | None, options: Options) -> tuple[str | None, Game | None]:
    """Return the game's name, and the game as far as it is known without reading the text."""
    name = game.strip().lower() if isinstance(game, str) else None
    if isinstance(game, str):
        game = None if name in (LOCK, FALLOUT) else options.parse_game(game)
    elif game is not None:
        expect(game, Game, str)
        if options.rules != Options().rules:
            raise InputError("a Game has its own rules; give its name instead, to change them here")
    if options.words is None:
        return name, game
    listed = Game.from_words(options.words)
    if game is not None and game.pegs != listed.pegs:
        raise IllegalError(f"the words have {listed.pegs} letters, but the game is {game}")
    return name, listed


def choose(
    name: str | None, game: Game | None, sheet: Sheet, convention: Convention, options: Options
) -> Game:
    """Let the text decide whatever `given` left open."""
    listed = Game.from_words(sheet.words) if sheet.words and not game else game
    options = _with_reply_rule(options, listed, sheet, convention)
    if listed and listed.words:
        chosen = _word_game(listed, name, sheet, convention, options)
        if not (game or name):
            shown = chosen if chosen.rule.sees_misplaced else f"{FALLOUT} ({chosen})"
            sheet.note(f"The text lists words, so the game is taken to be {shown}.")
        return chosen
    rules = _rules(sheet, game.pegs if game else _pegs(sheet))
    may_be_shipped = not (name or rules) and options.per_slot and options.allows_shipped_list
    if may_be_shipped and (preset := shipped.preset_of_codes([*map("".join, sheet.codes)])):
        sheet.note(shipped.note_on(preset))
        return options.parse_game(preset)
    if name and (name != LOCK or not sheet.rows):
        chosen, symbols = options.parse_game(name), _symbols(rules, sheet.codes)
        for rule in sorted(rules.keys() & _VARIANTS):  # A size such as 4x6 leaves these open.
            if getattr(options, rule) is None and not rules[rule].value and name not in PRESETS:
                with contextlib.suppress(InputError):
                    chosen = replace(chosen, **{rule: rules[rule].value})
        if len(symbols) == chosen.colors and not options.symbols:
            chosen = replace(chosen, symbols=symbols)
    else:
        for rule in rules.keys() & _VARIANTS:
            if getattr(options, rule) is None:
                options = options._replace(**{rule: rules[rule].value})
        chosen = _infer(name, sheet, convention, options, rules)
    sheet.note(*(_note_on_rule(rule, chosen) for rule in rules.values()))
    codes = sheet.codes
    may_be_words = convention.of_bulls_and_cows and codes and all(map(is_plain_word, codes))
    if may_be_words and chosen.colors < len(LETTERS) and not (name or options.symbols or rules):
        remedy = Remedy("{} allows every letter", game=f"{chosen.pegs}x{len(LETTERS)}")
        sheet.note(Note(f"The guesses may be words, but the game is {chosen}.", remedy=remedy))
    return chosen


def _with_reply_rule(
    options: Options, game: Game | None, sheet: Sheet, convention: Convention
) -> Options:
    """Make the game total only if every reply is a total, unless the caller chose a rule."""
    if options.sets_reply_rule(game):
        return options
    if convention.labels == {LONE} and sheet.states("total_only"):
        reason = "The text speaks of letters in common, so the game is taken to be total only."
        sheet.note(Note(reason, remedy=Remedy("{} counts those in place", black_only=True)))
        return options._replace(total_only=True)
    if convention.labels == {TOTAL}:
        sheet.note("Each reply is only a total, so the game is taken to be total only.")
        return options._replace(total_only=True)
    return options


def _word_game(
    game: Game, name: str | None, sheet: Sheet, convention: Convention, options: Options
) -> Game:
    """Give a word game its rules. It is black only, unless an option or a reply says more."""
    if options.symbols:
        remedy = Remedy("{} does not apply", symbols=None)
        raise IllegalError("a word game's symbols are its letters", remedy=remedy)
    whites = name != FALLOUT and any(convention.counts_whites(row.said) for row in sheet.rows)
    usual = not (whites or options.reply or options.total_only or options.per_slot)
    rules: dict[str, Any] = {
        "black_only": usual if options.black_only is None else options.black_only,
        "total_only": bool(options.total_only),
        "per_slot": bool(options.per_slot),
        "repeats": options.repeats is not False,
        "leading_zero": options.leading_zero is not False,
    }
    is_same = all(getattr(game, rule) == value for rule, value in rules.items())
    return game if is_same else replace(game, **rules)


def _rules(sheet: Sheet, pegs: int) -> dict[str, Stated]:
    """Collect the rules that the text states, and ask about any that disagree.

    A number that equals the number of pegs describes the code, and any other describes the colors.
    So with four pegs, "a code of 4 colors" does not count the colors, and "6 different colors" does
    not forbid repeats.
    """
    sized = {rule.span for rule in sheet.stated if rule.name == "pegs" and rule.value == pegs}
    rules: dict[str, Stated] = {}
    for rule in sheet.stated:
        if rule.name == "distinct" and rule.value == pegs:
            rule = rule._replace(name="repeats", value=False)
        rule = rule._replace(name="colors") if rule.name == "distinct" else rule
        is_count, fewest = rule.name == "colors", 2 if rule.span in sized else pegs
        is_size = is_count and rule.value == pegs and rule.span not in sized
        if is_size or rule.name not in ("colors", "listed", *_VARIANTS):
            continue
        is_single = rule.name != "listed"  # Several lists may differ, and the first one counts.
        is_odd = is_count and not fewest <= rule.value <= len(LETTERS)
        if is_odd or (rules.setdefault(rule.name, rule).value != rule.value and is_single):
            error = MalformedError(f"{quote(rule.text)} does not agree with the rest of the text")
            for each in {rule, rules.get(rule.name, rule)}:
                sheet.ask(error, each.span, kind="rule", is_remark=True)
    return rules


def _symbols(rules: dict[str, Stated], codes: Sequence[Pegs]) -> str:
    """Return the digits that the stated colors are written in, or "" for the usual symbols."""
    used = {peg for code in codes for peg in code}
    if "listed" in rules:
        listed = "".join(rules["listed"].value)
        is_used = len(listed) == len(rules["listed"].value) and (used & {*listed} or not used)
        return listed if is_used and listed.isdecimal() else ""
    return DIGITS[: rules["colors"].value] if "colors" in rules and "0" in used else ""


def _note_on_rule(rule: Stated, game: Game) -> Note:
    said = f"Line {rule.span.line} says {quote(rule.text.strip())}"
    if rule.name == "listed":
        is_applied = game.colors == len(rule.value)
    else:
        is_applied = getattr(game, rule.name) == rule.value
    if is_applied:
        overriding = Remedy("{} overrides it", game=None)
        if rule.value is False:  # Giving a size would not bring repeats or leading zeros back.
            overriding = Remedy("take it out if it does not hold")
        return Note(f"{said}, which is applied.", line=rule.span.line, remedy=overriding)
    applying = Remedy("{} applies it", {rule.name: False}) if rule.value is False else None
    return Note(f"{said}, but the game is {game}.", line=rule.span.line, remedy=applying)


def _infer(
    name: str | None,
    sheet: Sheet,
    convention: Convention,
    options: Options,
    rules: dict[str, Stated],
) -> Game:
    """Choose a game of pegs by the options, the stated colors, or the first proposal that fits."""
    pegs = _pegs(sheet)
    if own := options.colors or options.symbols:
        return options.parse_game(f"{pegs}x{10 if name else len(own)}")
    codes = [row.pegs for row in sheet.rows if len(row.pegs) == pegs]
    titles = " ".join(text for _, text, _ in sheet.passed).lower()
    of_bulls = not name and (convention.of_bulls_and_cows or all(w in titles for w in _BULLS))
    colors = rules["colors"].value if "colors" in rules else 0
    colors = len(rules["listed"].value) if "listed" in rules else colors
    if colors and not are_words(codes, of_bulls):
        variant = " no repeats" if of_bulls and in_digits(codes) and colors >= pegs else ""
        with contextlib.suppress(InputError):
            stated = options._replace(symbols=_symbols(rules, codes)[:colors])
            return stated.parse_game(f"{pegs}x{colors}{variant}")
    if name:
        return options.parse_game(f"{pegs}x10")
    proposals = list(_proposals(codes, pegs, of_bulls, sheet.speaks_of_digits))
    if of_bulls and in_digits(codes) and _needs_repeats(sheet, convention, Game(pegs, 10)):
        proposals.insert(
            0, _Proposal("Only a secret with repeats gives these replies", f"{pegs}x10")
        )
    # A mistyped letter among digits must not choose the game.
    if in_digits(codes[:1]) and not _mixed_symbols(codes):
        codes = [code for code in codes if in_digits([code])]
    for proposal in proposals:
        with contextlib.suppress(InputError):
            game = options._replace(symbols=proposal.symbols).parse_game(proposal.size)
            if game.pegs == pegs and fits(game, codes):
                if proposal.reason:
                    sheet.note(_note_on_proposal(proposal, game, codes))
                return game
    # Each row that does not fit is asked about.
    return options.parse_game(f"{pegs}x{USUAL_COLORS}")


def _needs_repeats(sheet: Sheet, convention: Convention, game: Game) -> bool:
    """Whether some reply has more key pegs than its guess has different digits."""
    replies = convention.all_replies([row.said for row in sheet.rows], game) or []
    pairs = zip(sheet.rows, replies, strict=False)
    return any(reply.black + (reply.white or 0) > len({*row.pegs}) for row, reply in pairs)


def _proposals(
    codes: list[Pegs], pegs: int, of_bulls: bool, of_digits: bool
) -> Iterator[_Proposal]:
    """Yield the games to try, the likeliest first."""
    if symbols := _mixed_symbols(codes):
        reason = f"The guesses mix digits and letters, {symbols[0]} to {symbols[-1]}"
        yield _Proposal(reason, f"{pegs}x{len(symbols)}", symbols=symbols)
    if are_words(codes, of_bulls):
        yield _Proposal("The guesses are words, and may have any letter", f"{pegs}x{len(LETTERS)}")
    is_numeric = in_digits(codes[:1])
    if is_numeric and of_bulls:
        yield _Proposal(
            "The text speaks of bulls and cows", f"{pegs}x10 no repeats", _BULLS_AND_COWS
        )
    if is_numeric and of_digits:
        yield _Proposal("The clues speak of digits", f"{pegs}x10", LOCK)
    yield _Proposal("", _CLASSIC)
    reason = "The rows do not fit 4x6" if codes else "The options do not fit 4x6"
    for name in PRESETS:
        if name not in (_CLASSIC, LOCK, _BULLS_AND_COWS):
            yield _Proposal(reason, name, name)
    if is_numeric:
        if all(len(set(code)) == len(code) for code in codes):
            yield _Proposal(reason, _BULLS_AND_COWS, _BULLS_AND_COWS)
        yield _Proposal(reason, f"{pegs}x10", LOCK)
    elif colors := fewest_colors(codes, pegs, USUAL_COLORS):
        yield from (_Proposal(reason, f"{pegs}x{count}") for count in (colors, max(colors, pegs)))


def _mixed_symbols(codes: Sequence[Pegs]) -> str:
    """Return the symbols of guesses that mix digits and letters, or "" if that may be a typo."""
    texts = ["".join(code) for code in codes]
    mixed = sum(text.isalnum() and not (text.isalpha() or text.isdecimal()) for text in texts)
    letters = "".join(filter(str.isalpha, "".join(texts)))
    is_slip = mixed < 2 and 2 * mixed <= len(codes) and not (mixed and len({*letters}) > 4)
    if is_slip or {*letters.upper()} <= {*"OIL"}:
        return ""
    symbols = DIGITS + (LETTERS[:6] if max(letters.upper()) <= "F" else LETTERS)
    return symbols.lower() if letters.islower() else symbols


def _note_on_proposal(proposal: _Proposal, game: Game, codes: list[Pegs]) -> str:
    choice = "{} chooses another"
    if proposal.name in (LOCK, _BULLS_AND_COWS) and codes:
        colors = fewest_colors(codes, game.pegs, USUAL_COLORS)
        if colors and (colors < 10 or not game.repeats):
            choice += f", such as {game.pegs}x{colors}"
    shown = f"{proposal.name} ({game})" if proposal.name else str(game)
    remedy = Remedy(choice, **{"symbols" if proposal.symbols else "game": None})
    return Note(f"{proposal.reason}, so the game is taken to be {shown}.", remedy=remedy)


def _pegs(sheet: Sheet) -> int:
    """Return the first size that two neighboring guesses share, so that a typo does not set it. A
    spreadsheet drops leading zeros, so in one it is the longest size if half the guesses have it.
    """
    sizes = [len(row.pegs) for row in sheet.rows if len(row.pegs) <= MAX_PEGS]
    sizes = sizes or [
        rule.value for rule in sheet.stated if rule.name == "pegs" and rule.value <= MAX_PEGS
    ]
    agreed = [size for size, below in itertools.pairwise(sizes) if size == below]
    longest = max(sizes, default=0)
    is_common = 2 * sizes.count(longest) >= len(sizes) > 0
    if is_common and all(row.is_numeric for row in sheet.rows):
        return longest
    return next(iter(agreed or sizes), USUAL_PEGS)
