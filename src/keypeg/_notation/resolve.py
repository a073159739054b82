"""Choose among the parses of each sentence, so that the whole text is read in one dialect.

Each row narrows down the dialects that are possible. If several fit every row, four pegs is
preferred, and otherwise the writer is asked. Sentences that turn out to hold no row go to
`remarks`.
"""

from typing import NamedTuple

from keypeg._errors import MalformedError, quote
from keypeg._errors.messages import Remedy
from keypeg._errors.questions import Answer
from keypeg._model.symbols import capitals
from keypeg._notation.grammar import prose, rows, stated
from keypeg._notation.grammar.patterns import many, one
from keypeg._notation.grammar.replies import read_reply
from keypeg._notation.grammar.rows import Parse, Parser
from keypeg._notation.kinds import Kind as K
from keypeg._notation.lexicon import ENGLISH, fold, words_of
from keypeg._notation.marks import FIRST
from keypeg._notation.remarks import Remarks
from keypeg._notation.sheet import USUAL_PEGS, Form, Known, Sheet
from keypeg._notation.sources.lines import Sentence
from keypeg._notation.sources.tables import is_numeric, labeled
from keypeg._notation.tokens import Lexer, Tokens, has_any, span_of, written
from keypeg._notation.wordlike import are_words

_PARTING = one(K.EQUALS, K.COLON)
_HEADING = (prose.HEADING | prose.SECTION) + many(one(K.COLON, K.BULLET, K.DOT))


class Dialect(NamedTuple):
    """How many pegs a guess has, and whether a bare turn number stands right before them."""

    pegs: int
    has_turn_in_run: bool = False


def _dialect_of(parse: Parse) -> Dialect:
    return Dialect(len(parse.code.pegs), parse.has_turn_in_run)


def _guess(parse: Parse) -> str:
    return "".join(parse.code.pegs)


def resolve(sheet: Sheet, sentences: list[Sentence], lexer: Lexer) -> None:
    """Add the rows of the sentences to the sheet, and record or ask about all else."""
    known, found = lexer.known, [_parses(sentence, lexer) for sentence in sentences]
    if sheet.rows or any(not p.is_reply_first and _is_firm(p) for each in found for p in each):
        found = [[parse for parse in parses if not parse.is_reply_first] for parses in found]
    if any(parse.code.pegs[0].isdecimal() for parses in found for parse in parses):
        pairs = zip(sentences, found, strict=True)  # Among digits, circles are empty holes.
        found = [[] if prose.UNPLAYED.matches(each.tokens) else parses for each, parses in pairs]
    sure = [parses for parses in found if parses and not parses[0].code.is_word]
    if not (dialect := _dialect(sheet, sure or [*filter(None, found)], known)):
        return
    if dialect.has_turn_in_run:
        sheet.note("The first number of each row is read as its turn number.")
    codes = [row.pegs for row in sheet.rows] + [parses[0].code.pegs for parses in sure]
    is_lettered = not codes or any(peg.isalpha() for code in codes for peg in code)
    found = [_chosen(parses, dialect, known, is_lettered) for parses in found]
    of_words = known.words or are_words(codes) or any(p.code.is_word for ps in found for p in ps)
    remarks = Remarks(sheet, lexer, dialect.pegs if of_words or known.pegs else None, of_words)
    first_row, above = min((row.span.line for row in sheet.rows), default=1 << 30), list[Tokens]()
    for at, (sentence, parses) in enumerate(zip(sentences, found, strict=True)):
        tokens, below = sentence.tokens, [p for each in found[at + 1 : at + 3] for p in each]
        is_opening, is_first = tokens[0].line < first_row, any(not p.code.start for p in parses)
        if is_opening and prose.EXAMPLE.ends(tokens) and not is_first:
            sheet.pass_over(span_of(tokens), written(tokens), "an example")
        elif parses[1:]:
            remedy = Remedy("write one row to a line, with = before its reply")
            cause = f"{quote(written(tokens))} can be read in two ways"
            sheet.ask(MalformedError(cause, remedy=remedy), span_of(tokens))
        elif parses and not _is_heading(tokens, parses[0], below, len(sheet.rows) + 1, known):
            turn, first_row = rows.turn_in(above.pop()) if above else None, 0
            _add(sheet, tokens, parses[0], turn, remarks.section, known)
        else:
            is_bare = any(FIRST in p.rows[0].said.counts for p in below[:1] if found[at + 1])
            heads_counts = is_opening and is_bare and tokens[0].line not in sheet.labels
            remarks.take(sentence, is_opening, heads_counts)
            above = [tokens]
    remarks.check_comments()


def _parses(sentence: Sentence, lexer: Lexer) -> list[Parse]:
    """Return the sentence's parses as rows, dropping any that are better read as something else. If
    it has none, try again and allow a reply that is not understood."""
    tokens, parses, known = sentence.tokens, sentence.parses, lexer.known
    is_counted = any(parse.rows[0].said.is_labeled for parse in parses)
    if tokens[0].line == tokens[-1].line and not is_counted and stated.listed_colors(tokens, known):
        return []
    if stated.RULES["listed"].matches(tokens) and not known.words:  # "Colors 1-6".
        return []
    sure = [parse for parse in parses if not parse.code.is_word]
    tiled = []
    for parse in parses:  # Colors after a word, one for each letter, are its tiles.
        code, marks = parse.code, parse.rows[0].said.marks
        is_tiled = len(marks) == len(code.pegs) == (known.pegs or len(marks))
        word = tokens[code.start]
        may_be_peg = sure and word.has(K.HUE)
        may_be_label = "".join(marks).isdigit() and (word.text.istitle() or not word.has(K.UNKNOWN))
        if code.is_word and is_tiled and (known.marks_each_peg or not (may_be_peg or may_be_label)):
            tiled.append(parse)
    if tiled:  # In "crane: gray yellow gray gray green", the guess is CRANE and not GRAY.
        longest = max(len(parse.code.pegs) for parse in tiled)
        return [parse for parse in tiled if len(parse.code.pegs) == longest]
    has_code = any(not code.is_word and code.pegs[2:] for code in sentence.guesses)
    # A bare "You won" is not the guess YOU with a winning reply.
    if sure or (parses and not has_code):
        is_win = parses[0].rows[0].said.form is Form.WIN and not _PARTING.occurs(tokens)
        return sure or ([] if is_win and read_reply(tokens, ("",) * 4, known) else parses)
    if not sentence.guesses or (has_code and prose.statements(tokens, known, True)[1]):
        return []
    unclear = Parser(tokens, lexer, lenient=True).parses()
    return [parse for parse in unclear if not parse.code.is_word or _is_strange_row(parse, known)]


def _is_strange_row(parse: Parse, known: Known) -> bool:
    """Whether a word is a guess, although what follows it is not understood."""
    said, word = parse.rows[0].said, _guess(parse)
    if said.form is Form.MARKS:
        return len(said.marks) == len(word) and (len(said.counts) > 1 or not word.istitle())
    is_listed = len(known.listed) < 1000 and capitals(word) in known.listed
    return (is_listed and not word.istitle()) or (word.isupper() and len(said.counts) > 1)


def _is_plain(parse: Parse) -> bool:
    """Whether the guess is a word that has no meaning to the reader, unlike "round"."""
    return fold(_guess(parse)) not in words_of(ENGLISH)


def _is_firm(parse: Parse) -> bool:
    return parse.rows[0].said.is_firm(len(parse.code.pegs))


def _dialect(sheet: Sheet, found: list[list[Parse]], known: Known) -> Dialect | None:
    """Return the dialect that fits every row, or ask which it is. Words that may belong to a title
    are left out of the choice."""
    if found and found[0][0].code.is_word:
        firm = [*filter(None, ([*filter(_is_firm, parses)] for parses in found))]
        found = firm or [parses for parses in found if not _guess(parses[0]).istitle()] or found
    # The first numbers of the rows may be turns only if they count up or down.
    turns = [next((p.rows[0].turn for p in each if p.has_turn_in_run), None) for each in found]
    series = [list(range(first, first + len(turns))) for first in (0, 1)]
    are_turns = (turns in series or turns[::-1] in series) and (known.pegs or turns[1:])
    left: set[Dialect] = set()
    for parses in found:
        own = {_dialect_of(parse) for parse in parses if are_turns or not parse.has_turn_in_run}
        left = left & own or left or own
    answer = sheet.answers.get("pegs", "")[:2]
    sizes = known.pegs, answer.isdecimal() and int(answer), *(len(r.pegs) for r in sheet.rows[:1])
    if given := next(filter(None, sizes), None):
        return min((each for each in left if each.pegs == given), default=Dialect(given))
    if len(left) < 2 or Dialect(USUAL_PEGS) in left:
        return left.pop() if len(left) == 1 else Dialect(USUAL_PEGS)
    advice = "put a colon after each turn number and = before each reply, or give {}"
    cause = "nothing shows where a guess starts and ends"
    error = MalformedError(cause, remedy=Remedy(advice, game=None))
    choices = (Answer(str(size), f"{size} pegs") for size in sorted({each.pegs for each in left}))
    question = {"kind": "pegs", "id": "pegs", "text": "How many pegs are in a guess?"}
    sheet.ask(error, found[0][0].rows[0].span, *choices, **question)
    return None


def _chosen(parses: list[Parse], dialect: Dialect, known: Known, is_lettered: bool) -> list[Parse]:
    """Keep the distinct parses that are in the dialect. If there are none, keep a row of another
    size, so that it is refused later with a clear error."""
    parses = [parse for parse in parses if is_lettered or not parse.code.is_word]
    fitting = [parse for parse in parses if _dialect_of(parse) == dialect]
    fitting = fitting or [parse for parse in parses if _dialect_of(parse) == Dialect(dialect.pegs)]
    if not fitting:
        whole = [parse for parse in parses if not (parse.code.is_cut or parse.has_turn_in_run)]
        words = [parse for parse in whole if _is_plain(parse) and not _guess(parse).istitle()]
        return [parse for parse in whole if not parse.code.is_word or parse in words][:1]
    # If either of two words may be the guess, as in "Guess 1 TRAIN 4", prefer one that has no other
    # meaning or is in the game's list. Failing that, take the last.
    latest = max(parse.code.start for parse in fitting)
    plain = [parse for parse in fitting if _is_plain(parse)]
    listed = [p for p in fitting if capitals(_guess(p)) in known.listed and not _guess(p).istitle()]
    kept = plain + listed or [parse for parse in fitting if parse.code.start == latest]
    return list({repr(rows.meaning_of(parse.rows)): parse for parse in kept}.values())


def _is_heading(tokens: Tokens, parse: Parse, below: list[Parse], turn: int, known: Known) -> bool:
    """Whether a line such as "Round 2" is a heading rather than a row.

    If one number can be a whole reply, it may be a row. It is then a heading only if it numbers the
    next row and is written unlike the guesses below, or if its word is not in the game's list.
    """
    if not parse.code.is_word or not _HEADING.matches(tokens):
        return False
    if parse.rows[0].said.marks and (known.marks_each_peg or not _guess(parse).istitle()):
        return False  # As in "level 01002".
    is_next = tokens[-1].number == turn or tokens[0].has(K.TITLE)
    is_unlike = is_next and any(not _guess(other).istitle() for other in below)
    is_unlisted = known.words and capitals(_guess(parse)) not in known.listed
    return not known.one_count or (_guess(parse).istitle() and (is_unlike or is_unlisted))


def _add(
    sheet: Sheet, tokens: Tokens, parse: Parse, turn: int | None, section: str, known: Known
) -> None:
    """Add the parse's rows to the sheet. `turn` comes from a heading above the first of them."""
    lead = tokens[: parse.code.start] if parse.code.end < len(tokens) else ()
    if lead and not rows.LEAD.matches(lead):
        sheet.stated += prose.statements(lead, known, True)[0]
    if has_any(lead, K.UNKNOWN):
        sheet.note(f"What stands before a guess is passed over: {quote(written(lead))}.")
    for row in parse.rows:
        is_solid = parse.code.between is None and row.pegs[0] != "0"
        row = row._replace(
            said=labeled(row.said, sheet.labels.get(row.span.line, ())),
            owner=", ".join(filter(None, [section, row.owner])),
            is_numeric=is_solid and is_numeric(sheet.lines[row.span.line]),
        )
        sheet.add(row._replace(turn=turn, is_bare=False) if row.turn is None else row)
        if row.said.speaker:
            sheet.note(f"What stands before a reply is passed over: {quote(row.said.speaker)}.")
        turn = None
