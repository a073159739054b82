"""Turn the written rows into the game's own, and ask about each one that is unclear or illegal."""

from collections import Counter
from dataclasses import replace

from keypeg._errors import IllegalError, InputError, MalformedError, amend, quote
from keypeg._errors.messages import Remedy
from keypeg._errors.questions import Answer
from keypeg._model.game import Game, preset_of
from keypeg._model.game_changes import without_blanks
from keypeg._model.game_rows import is_false_equation, why_illegal
from keypeg._model.rows import Reply, Row
from keypeg._notation.marks import BLACK, EMPTY, HOLES, TOTAL, WHITE, is_form_of
from keypeg._notation.reading import Reading
from keypeg._notation.settle import fitting
from keypeg._notation.settle.convention import VAGUE, Convention
from keypeg._notation.settle.styles import own_style
from keypeg._notation.sheet import SKIP, Doubt, Pegs, Sheet, Written, in_prose

# The answers to the question of what a mark counts, and the role that each gives the mark.
_MEANINGS = {
    Answer("black", "right, and in its place"): BLACK,
    Answer("white", "right, but misplaced"): WHITE,
    Answer("total", "right, in its place or not"): TOTAL,
    Answer("none", "nothing: it is a miss"): EMPTY,
}
_MOST_CHOICES = 30


def own_labels(sheet: Sheet, marks: tuple[str, ...]) -> dict[str, str]:
    """Give a role to each of the writer's own names for the key pegs, and to its initial.
    The caller's `marks` outrank a legend in the text, and answers outrank both."""
    labels = sheet.legend
    if marks:
        from keypeg._notation.lexicon import key_of

        labels = dict(zip(map(key_of, marks), (BLACK, WHITE, EMPTY), strict=False))
    initials = {name[0]: role for name, role in labels.items()}
    roles = {answer.value: role for answer, role in _MEANINGS.items()}
    answered = {
        name.removeprefix("mark "): roles[value]
        for name, value in sheet.answers.items()
        if name.startswith("mark ") and value in roles
    }
    return (initials if len(initials) == len(labels) > 1 else {}) | labels | answered


def keep_one_owner(sheet: Sheet) -> None:
    """If the rows belong to several players or games, keep one's rows, and ask whose they should
    be."""
    seen: Counter[object] = Counter()
    for at, row in enumerate(sheet.rows):  # A turn number that comes again starts another game.
        seen[row.owner, row.turn] += row.turn is not None and row.owner != f"p{row.turn}"
        if (times := seen[row.owner, row.turn]) > 1:
            sheet.rows[at] = row._replace(owner=f"{row.owner} list {times}".strip())
    owners = list(dict.fromkeys(row.owner for row in sheet.rows))
    plain = {owner.removesuffix("you").removesuffix("me").rstrip(", ") for owner in owners}
    if len(owners) < 2 or (len(plain) == 1 and len(owners) == 2 and plain & {*owners}):
        return
    names = {owner or "the unnamed rows": owner for owner in owners}
    if (answer := sheet.answers.get("rows")) in (*names, "all"):
        sheet.note(f"The rows that are read are those of {quote(answer)}, as was asked.")
        sheet.rows = [row for row in sheet.rows if answer == "all" or row.owner == names[answer]]
        return
    _ask_whose(sheet, [*names])
    sheet.rows = [row for row in sheet.rows if row.owner == owners[0]]


def put_in_order(sheet: Sheet) -> None:
    """Sort numbered rows by their numbers, or reverse the rows if the text says "newest first"."""
    numbered = [row for row in sheet.rows if row.turn is not None]
    ordered = sorted(numbered, key=lambda row: row.turn or 0)
    turns = [row.turn or 0 for row in numbered]
    counts_down = turns == sorted(turns, reverse=True) and turns[-1:] > [1] and numbered[0].is_bare
    if sheet.states("newest_first") and len(numbered) < 2:
        sheet.note("The text puts the newest row first, so the rows are taken from the bottom up.")
        sheet.rows.reverse()
    elif ordered != numbered and counts_down and not sheet.states("newest_first"):
        sheet.note(
            "The numbers before the rows count down, but not to 1, so the rows are taken in the "
            "order written. If they are turns, write 'newest first' above them."
        )
    elif ordered != numbered and len({*turns}) == len(turns):
        sheet.note("The rows are taken in the order of their numbers.")
        sheet.rows = [row if row.turn is None else ordered.pop(0) for row in sheet.rows]


def drop_skipped(sheet: Sheet) -> None:
    """Leave out the rows with a phrase or a mark that the writer has answered to skip."""
    rows, sheet.rows = sheet.rows, []
    for row in rows:
        names = [row.said.phrase_id, *(f"mark {label}" for label in row.said.counts)]
        if SKIP in map(sheet.answers.get, names):
            sheet.pass_over(row.span, kind=SKIP)
        else:
            sheet.rows.append(row)


def reading_of(sheet: Sheet, game: Game, convention: Convention, names: tuple[str, ...]) -> Reading:
    """Read every row that can be read, and add a doubt to the sheet for each of the others. `names`
    are the colors, if the caller named them."""
    blankless = without_blanks(game)
    if names and (game.words or len(names) != blankless.colors):
        remedy = None if game.words else Remedy("{} would fit", game=f"{game.pegs}x{len(names)}")
        raise IllegalError(f"{len(names)} colors are named, but the game is {game}", remedy=remedy)
    codes = [_with_leading_zeros(row, game, sheet) for row in sheet.rows]
    replies = [
        row.said for row in sheet.rows if not (row.said.phrase or convention.unknown(row.said))
    ]
    listed = next((rule.value for rule in sheet.stated if rule.name == "listed"), ())
    if names:
        from keypeg._notation.settle.palette import given_style

        style = given_style(names)
    else:
        style = fitting.style_of(blankless, codes, listed)
    is_own = style == own_style(blankless)
    reading = Reading(game, _style=None if is_own else style, _convention=convention)
    # A remedy looks at all the rows, so it is found once for each size of guess, or 0 for replies.
    rows, remedies = list[Row](), dict[int, Remedy | None]()
    _ask_about_labels(sheet, convention)
    for number, (written, pegs) in enumerate(zip(sheet.rows, codes, strict=True), 1):
        guess, reply = "", None
        try:
            guess = style.encode(blankless, pegs)
            if is_false_equation(game, guess):
                raise IllegalError(f"{quote(guess)} {why_illegal(game, guess)}")
            if written.said.phrase:
                reply = _phrase_reply(sheet, written, number, reading)
            elif not convention.unknown(written.said):
                reply = convention.reply(written.said, game)
        except InputError as error:
            if (size := 0 if guess else len(pegs)) not in remedies:
                if guess:
                    others = convention.alternatives(replies, game)
                    remedies[size] = Remedy("{} would fit", *others) if others else None
                else:
                    remedies[size] = fitting.remedy(blankless, codes, pegs, bool(names))
            remedy = (guess and remedies[size]) or error.remedy or remedies[size]
            sheet.ask(amend(error, row=number, remedy=remedy), written.span)
            continue
        rows += [Row(guess, reply)] if reply else []
        if reply and game.rule.wins(game.pegs, reply):
            _forgive_remarks(sheet, written)
    sheet.note(*style.notes(blankless), *convention.notes(replies, game))
    if game.words and (unlisted := [row.guess for row in rows if not game.is_legal(row.guess)]):
        more = f", nor are {len(unlisted) - 1} more" * (len(unlisted) > 1)
        still = " The real game allows more guesses, so it still counts." * bool(preset_of(game))
        sheet.note(f"The guess {quote(unlisted[0])} {why_illegal(game, unlisted[0])}{more}.{still}")
    return replace(reading, rows=tuple(rows), notes=sheet.notes, tries=sheet.tries)


def _forgive_remarks(sheet: Sheet, win: Written) -> None:
    """Once the last row has won, nothing that follows can change the answer."""
    if win is sheet.rows[-1] and win.span == max(row.span for row in sheet.rows):
        for doubt in [each for each in sheet.doubts if each.spans[0] > win.span and not each.id]:
            sheet.doubts.remove(doubt)
            sheet.pass_over(doubt.spans[0])


def _with_leading_zeros(row: Written, game: Game, sheet: Sheet) -> Pegs:
    lost = game.pegs - len(row.pegs)
    if not row.is_numeric or lost <= 0 or "0" not in game.symbols:
        return row.pegs
    sheet.note("Short guesses in the table are given the leading zeros that a spreadsheet drops.")
    return ("0",) * lost + row.pegs


def _ask_whose(sheet: Sheet, names: list[str]) -> None:
    shown = in_prose([quote(name) for name in names][:6])
    error = MalformedError(
        f"the rows may be of different players or games: {shown}",
        remedy=Remedy("keep only one player's rows, or write them all in one way"),
    )
    choices = [Answer(name, f"those of {quote(name)}") for name in names][:_MOST_CHOICES]
    choices.append(Answer("all", "all of them, as one game"))
    first, *others = sorted({row.owner: row.span for row in reversed(sheet.rows)}.values())
    question = "rows", "Whose rows are they?", "rows"
    sheet.doubts.append(Doubt(error, (*others, first), tuple(choices), *question))


def _phrase_reply(sheet: Sheet, row: Written, number: int, reading: Reading) -> Reply | None:
    """Return the reply that the writer says a phrase means. If there is none yet, ask for it."""
    from keypeg._notation.lexicon import first_unknown  # Plain rows load no language.

    shown, rule, pegs = quote(row.said.phrase, 80), reading.game.rule, reading.game.pegs
    unknown = first_unknown(row.said.phrase)
    cause = f", because keypeg does not know the word {quote(unknown)}" if unknown else ""
    error: InputError = MalformedError(f"cannot read {shown} as a reply{cause}")
    try:
        if (answer := sheet.answers.get(row.said.phrase_id)) is not None:
            return reading.parse_reply(answer)
    except InputError as wrong:
        error = amend(wrong, f"the answer about {shown}")
    every = rule.replies(pegs) if pegs < 7 and not rule.has_many_replies else []
    possible = sorted({*every} - {*rule.impossible(pegs)}, key=rule.order)
    of_words, spans = bool(reading.game.words), row.said.spans or (row.span,)
    choices = tuple(Answer(rule.text(each), rule.in_words(each, of_words)) for each in possible)
    question = "phrase", f"What does {shown} count?", row.said.phrase_id
    sheet.doubts.append(Doubt(amend(error, row=number), spans, choices, *question))
    return None


def _ask_about_labels(sheet: Sheet, convention: Convention) -> None:
    """Ask what each unknown label counts. A plural and its singular are one label."""
    found = [
        (n, row, label)
        for n, row in enumerate(sheet.rows, 1)
        for label in convention.unknown(row.said)
    ]
    labels = sorted({label for *_, label in found}, key=lambda label: (len(label), label))
    stems = {
        label: next((s for s in labels[:20] if is_form_of(label, s)), label) for label in labels
    }
    names = tuple(dict.fromkeys(stems.values()))
    remedy = Remedy("name the black and the white key peg, and any miss, with {}", marks=None)
    if {*names} & VAGUE:
        orders = {"reply": "black-total"}, {"reply": "black-white"}
        remedy = Remedy("say whether it includes the black count with {}", *orders)
    elif len(pair := tuple(sorted({*names, *convention.roles} - HOLES))) == 2:
        remedy = Remedy("name black, then white, with {}", {"marks": pair}, {"marks": pair[::-1]})
    for number, row, label in found:
        shown = quote(stems[label])
        error = MalformedError(f"it is not known what {shown} counts", row=number, remedy=remedy)
        choices = tuple(each for each in _MEANINGS if each.value != "total" or not row.said.marks)
        question = "mark", f"What does {shown} count?", f"mark {stems[label]}"
        sheet.doubts.append(Doubt(error, row.said.spans or (row.span,), choices, *question))
