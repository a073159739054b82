"""The reader's entry points."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from keypeg._errors import InputError, expect, quote
from keypeg._errors.messages import Note, Remedy
from keypeg._model.game import Game, preset_of
from keypeg._model.game_changes import with_guesses
from keypeg._model.game_names import list_preset_in
from keypeg._model.presets import FALLOUT, FALLOUT_TRIES, LIST_PRESETS, WORDLE
from keypeg._model.reply_rules import chosen_rules
from keypeg._model.weights import Weights
from keypeg._notation import shipped
from keypeg._notation.options import Options, checked_marks, checked_names
from keypeg._notation.reading import Reading
from keypeg._notation.settle import games, rows
from keypeg._notation.settle.convention import ORDERS, Convention, Order, marks_each_peg
from keypeg._notation.settle.fitting import in_digits
from keypeg._notation.sheet import COMMENT, MAX_TEXT, Sheet, check_size, of_length
from keypeg._notation.sources import scored, short
from keypeg._notation.wordlike import are_words


def read_rows(
    text: str,
    game: Game | str | None = None,
    *,
    repeats: bool | None = None,
    symbols: str = "",
    leading_zero: bool | None = None,
    black_only: bool | None = None,
    words: Sequence[str] | None = None,
    reply: Order | None = None,
    colors: Sequence[str] | None = None,
    marks: Sequence[str] | None = None,
    total_only: bool | None = None,
    per_slot: bool | None = None,
    length: int | None = None,
    guesses: Sequence[str] = (),
    weights: Weights = (),
    hard: bool = False,
    blanks: bool = False,
    secret: str | None = None,
    answers: Mapping[str, str] | None = None,
) -> Reading:
    """Read a board as people write it: rows, a table, lock clues, a word list or a terminal.

    `game` is a `Game`, a name for `Game.parse`, or `fallout`, whose words are those in the text.
    If none is given, the game is the one that the text points to: five-letter words with tiles
    choose `wordle`, and equations choose `nerdle` or `mini-nerdle`. Failing that, it is 4x6, a
    preset or the smallest game, whichever the rows fit first. `repeats`, `symbols`,
    `leading_zero`, `black_only`, `total_only` and `per_slot` change a game that is named or
    inferred. `words` makes a word game, which is black only unless the rows have white counts or
    `reply` is given. `reply` says what two bare numbers count: `black-white` (the default),
    `white-black` or `black-total`.

    `colors` names the board's colors in order, and so sets their number. `marks` names the black
    key peg, the white key peg and, optionally, a miss. `length` keeps only the words of that
    length. `guesses`, `weights`, `hard` and `blanks` mean what they mean in `Game`. If a `secret`
    is given, the text holds only guesses, and their replies are worked out.

    Assumptions are listed in the reading's `notes`. Text that cannot be read raises
    `MalformedError`, and a row against the rules `IllegalError`. Both name the row, and list every
    open `Question` in their `questions`. `answers` maps the ids of questions to their answers.

    >>> [str(row) for row in read_rows("1122 1 0\\n1344: one white").rows]
    ['1122=1b0w', '1344=0b1w']
    >>> reading = read_rows("682: one digit is right but in the wrong place")
    >>> str(reading.game), str(reading.rows[0])
    ('3x10', '682=0b1w')
    >>> read_rows("1122 1 0\\n1347 0 1", "4x6")
    Traceback (most recent call last):
    keypeg._errors.IllegalError: row 2: '7' in '1347' is not one of the symbols 123456; \
game='4x7' would fit
    """
    expect(text, str)
    check_size(len(text), MAX_TEXT)
    options = Options(
        game=game,
        repeats=repeats,
        symbols=symbols,
        leading_zero=leading_zero,
        black_only=black_only,
        total_only=total_only,
        per_slot=per_slot,
        hard=hard,
        blanks=blanks,
        reply=reply,
        colors=() if colors is None else checked_names(colors, "colors"),
        marks=() if marks is None else checked_marks(marks),
        words=words,
        length=length,
        guesses=guesses,
        weights=weights,
    )
    if answers:
        from keypeg._notation.questions import apply_answers

        text, options = apply_answers(text, options, answers)
    if options.reply is not None and options.reply not in ORDERS:
        orders = ", ".join(ORDERS)
        raise InputError(f"{quote(options.reply)} is not an order of reply; use one of {orders}")
    if secret is None:
        return _read(text, options)
    codes = scored.codes_in(text, secret)
    try:
        reading = _read(scored.as_rows(codes), options, codes)
    except InputError as error:
        raise scored.blamed(error, codes) from None
    return scored.scored(reading, codes)


def _read(text: str, options: Options, codes: Sequence[str] = ()) -> Reading:
    """If a secret was given, `codes` are the guesses and then that secret."""
    body = text
    if text.lstrip().startswith(("Puzzle:", "Game:")):
        from keypeg._notation.heading import apply_heading

        body, options = apply_heading(text, options)
    length, preset = options.length, ""
    options, notes_on_words = _with_word_options(options)
    has_no_game = options.game is None and options.words is None and length is None
    if has_no_game and options.allows_shipped_list:
        preset = shipped.preset_of_codes(codes) if codes else shipped.preset_of_equations(body)
    name, named = games.given(preset or options.game, options)
    if list_preset_in(name or "") and not chosen_rules(options):
        is_hard = name not in LIST_PRESETS  # The name is like "wordle hard mode".
        options = options._replace(per_slot=True, hard=options.hard or is_hard)

    known = options.known(named)._replace(length=length)
    known = known._replace(words=known.words or name == FALLOUT or bool(length and not named))
    sheet = Sheet(options.answers)
    if not short.read(sheet, body, known):
        from keypeg._notation.sources import layout

        may_list = not (name or known.symbols or known.colors)
        sheet = layout.read(body, known, options.answers, may_list)
    if preset:
        sheet.note(shipped.note_on(preset))
    sheet.note(*notes_on_words)
    reading = None
    try:
        reading = _settled(sheet, options, name, named, codes)
    except InputError:
        if not sheet.doubts:  # An open question may be the cause of the error, so it comes first.
            raise
    if sheet.doubts or not reading:
        from keypeg._notation.questions import error_of

        raise error_of(sheet, text, reading)
    marks = options.marks
    return replace(reading, marks=(marks[0], marks[1]) if marks else None)


def _with_word_options(options: Options) -> tuple[Options, list[Note]]:
    """Apply the options that concern a given list of words, and note any word that is left out."""
    if (words := options.words) is None:
        return options, []
    if options.weights and not isinstance(options.weights, Mapping):
        raise InputError("beside `words`, give the weights as a mapping from each word")
    if options.hard and not chosen_rules(options):
        options = options._replace(per_slot=True)  # No other rule has a hard mode.
    if isinstance(words, str):
        lines = [re.sub(COMMENT, "", line) for line in words.splitlines()]
        words = " ".join(lines).split()
    elif options.length is not None:
        lines = words = list(words)
    if options.length is None:
        return options._replace(words=words), []
    picked, notes = of_length(words, options.length), []
    if picked != words:  # Only a list from which something was dropped can have lost a word.
        from keypeg._notation.left_out import left_out, note_on

        if lost := left_out(enumerate(lines, 1), options.length, picked):
            note = note_on(lost)
            reason = f"In the list of words, line {note.line}, {note.reason}."
            notes.append(Note(reason, remedy=note.remedy))
    return options._replace(words=picked), notes


def _settled(
    sheet: Sheet, options: Options, name: str | None, named: Game | None, codes: Sequence[str]
) -> Reading:
    """Choose the game and the convention, and read the sheet's rows in them. `name` and `named`
    are what `games.given` returns."""
    if options.length is not None and options.words is None and not sheet.words:
        raise InputError("there is no word list to pick from", remedy=Remedy("give {}", words=None))
    rows.drop_skipped(sheet)
    rows.keep_one_owner(sheet)
    rows.put_in_order(sheet)

    known, is_exact = options.known(named), options.is_exact_game
    of_words = known.words or bool(sheet.words) or are_words(sheet.codes)
    of_words = of_words or bool(shipped.preset_of_codes([*map("".join, sheet.codes)]))
    if not (options.sets_reply_rule(named) or is_exact) and marks_each_peg(sheet.rows, of_words):
        options = options._replace(per_slot=True)
        reason = "As in Wordle, each mark in a reply describes the letter or peg in its own place."
        remedy = Remedy("if the marks are in no order, {} only counts them", reply="black-white")
        sheet.note(Note(reason, remedy=remedy))
    if options.colors and not named and sheet.speaks_of_digits and in_digits(sheet.codes):
        sheet.note("The clues speak of digits, so the names of colors are not used.")
        options = options._replace(colors=())
    slots = bool(options.per_slot or known.marks_each_peg)
    own = rows.own_labels(sheet, options.marks)
    convention = Convention(options.reply, own).settled(sheet.rows, slots, of_words)

    game = named if named and is_exact else games.choose(name, named, sheet, convention, options)
    game = _with_additions(game, sheet, options)
    is_terminal = name == FALLOUT or (sheet.words and not (name or game.rule.sees_misplaced))
    if is_terminal and sheet.tries is None:
        sheet.tries = FALLOUT_TRIES
    preset = list_preset_in(name or "") or preset_of(game)
    if preset and sheet.tries is None and len(sheet.rows) < LIST_PRESETS[preset].rows:
        sheet.tries = LIST_PRESETS[preset].rows
    if preset == WORDLE and (codes or options.words is None):
        secret = codes[-1] if codes else _winner(game, sheet, convention)
        game = _with_real_answer(game, secret, sheet)
    if sheet.legend and not options.marks:
        usual = Convention(options.reply).settled(sheet.rows, slots, of_words)
        if usual.roles != convention.roles:
            reason = "The key pegs are read as the text's legend says."
            sheet.note(Note(reason, remedy=Remedy("{} overrides it", marks=None)))
    return rows.reading_of(sheet, game, convention, options.colors)


def _with_additions(game: Game, sheet: Sheet, options: Options) -> Game:
    """Add any further guesses, weights, hard mode and blanks to the game."""
    game, hard = with_guesses(game, options.guesses) if options.guesses else game, options.hard
    if sheet.states("hard") and game.rule.has_hard_mode and not (options.is_exact_game or hard):
        sheet.note("The text speaks of hard mode, so it is applied.")
        hard = True
    pieces: dict[str, Any] = {"weights": options.weights, "hard": hard, "blanks": options.blanks}
    added = {piece: value for piece, value in pieces.items() if value}
    return replace(game, **added) if added else game


def _with_real_answer(game: Game, secret: str, sheet: Sheet) -> Game:
    """The shipped list lacks a few of the real game's answers, so a stated secret joins it."""
    longer = shipped.with_answer(game, secret.upper())
    if longer is not game:
        sheet.note(shipped.note_on_answer(secret.upper()))
    return longer


def _winner(game: Game, sheet: Sheet, convention: Convention) -> str:
    """Return the first guess that wins, or "". A bad reply is reported later, with its row."""
    for row in sheet.rows:
        with contextlib.suppress(InputError):
            if game.rule.wins(game.pegs, convention.reply(row.said, game)):
                return "".join(row.pegs)
    return ""


def is_screen(text: str) -> bool:
    """Whether a text is a Fallout terminal."""
    if len(text) > MAX_TEXT or "0x" not in text.lower():
        return False
    from keypeg._notation.sources import terminal
    from keypeg._notation.text import lines_of

    return terminal.is_screen(lines_of(text))


def join_arguments(arguments: Sequence[str]) -> str:
    """Join command-line arguments into a text. If each could be a row, each gets a line.

    >>> join_arguments(["1122", "1", "0"]), join_arguments(["1122 1 0", "1344=0b1w"])
    ('1122 1 0', '1122 1 0\\n1344=0b1w')
    """
    whole = all(len(argument.replace("=", " ").split()) > 1 for argument in arguments)
    return ("\n" if whole else " ").join(arguments)
